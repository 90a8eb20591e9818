//! Numbers as people read them.

/// `1234567` as `1,234,567`.
pub(crate) fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Three figures and a metric prefix, such as `95.1 G`.
pub(crate) fn compact(number: f64) -> String {
    let power = ((number.max(1.0) * 1.0005).log10() / 3.0).floor().min(5.0);
    let scaled = number / 1000f64.powf(power);
    let decimals = if scaled >= 99.95 {
        0
    } else if scaled >= 9.995 || power == 0.0 {
        1
    } else {
        2
    };
    format!("{scaled:.decimals$}{}", ["", " k", " M", " G", " T", " P"][power as usize])
}
