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

/// `16777216` as `16.8 million`. A smaller number than a million is given in full.
pub(crate) fn in_words(number: u64) -> String {
    let names = [("M", "million"), ("G", "billion"), ("T", "trillion"), ("P", "quadrillion")];
    let short = compact(number as f64);
    let name = names.iter().find(|(prefix, _)| number >= 1_000_000 && short.ends_with(prefix));
    name.map_or_else(|| grouped(number), |(prefix, name)| short.replace(prefix, name))
}

/// `1 cell`, `2 cells`.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Two figures, however small the share.
pub(crate) fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { (-1.0 - share.log10().floor()).max(0.0) } else { 0.0 };
    format!("{:.*}%", decimals as usize, 100.0 * share)
}

/// The largest of 1, 2, 5, 10, 20 and so on that is at most `number`.
pub(crate) fn round_below(number: f64) -> u64 {
    let number = (number as u64).max(1);
    let power = 10u64.pow(number.ilog10());
    power * [5, 2].into_iter().find(|&digit| digit <= number / power).unwrap_or(1)
}

#[test]
fn numbers_read_as_people_say_them() {
    assert_eq!(
        [999_999, 1 << 24, 1 << 32].map(in_words),
        ["999,999", "16.8 million", "4.29 billion"]
    );
    assert_eq!([1, 1000].map(|number| counted(number, "object")), ["1 object", "1,000 objects"]);
    assert_eq!([0.0, 0.0631, 0.5, 0.000_012].map(percent), ["0%", "6.3%", "50%", "0.0012%"]);
    assert_eq!([0.2, 19.9, 20.0, 730.0].map(round_below), [1, 10, 20, 500]);
}
