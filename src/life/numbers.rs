//! Formats and parses numbers as people write them.

/// Formats `1234567` as `1,234,567`.
pub(crate) fn grouped(number: impl Into<u128>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), large % 1000),
    }
}

/// Parses a whole number, which may be written like `2^40` or `1.5e9`.
pub(crate) fn parse_count(text: &str) -> Result<u64, &'static str> {
    const ADVICE: &str = "expected a whole number, such as 5000, 2^40 or 1e9";
    const TOO_LARGE: &str = "that is more than the limit of 2^64 - 1";
    let whole = |text: &str| {
        text.parse::<u64>().map_err(|error| match error.kind() {
            std::num::IntErrorKind::PosOverflow => TOO_LARGE,
            _ => ADVICE,
        })
    };
    let power = |base: u64, exponent: u64| base.checked_pow(exponent.try_into().ok()?);
    if let Some((base, exponent)) = text.split_once('^') {
        return power(whole(base)?, whole(exponent)?).ok_or(TOO_LARGE);
    }
    let Some((figures, exponent)) = text.split_once(['e', 'E']) else { return whole(text) };
    let (units, decimals) = figures.split_once('.').unwrap_or((figures, ""));
    let decimals = decimals.trim_end_matches('0');
    let zeros = whole(exponent)?.checked_sub(decimals.len() as u64).ok_or(ADVICE)?;
    let figures = whole(&format!("{units}{decimals}"))?;
    power(10, zeros).and_then(|power| power.checked_mul(figures)).ok_or(TOO_LARGE)
}

/// Formats a number with three figures and a metric prefix, such as `95.1 G`.
pub(crate) fn compact(number: f64) -> String {
    if number >= 999.5e15 {
        return format!("{number:.2e}");
    }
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

/// Formats `16777216` as `16.8 million`. A number below a million is given in full, and one past
/// the quadrillions is written like `1.57e21`.
pub(crate) fn in_words(number: impl Into<u128>) -> String {
    let number = number.into();
    let names = [("M", "million"), ("G", "billion"), ("T", "trillion"), ("P", "quadrillion")];
    let short = compact(number as f64);
    let name = names.iter().find(|(prefix, _)| number >= 1_000_000 && short.ends_with(prefix));
    match name {
        Some((prefix, name)) => short.replace(prefix, name),
        None if number < 1_000_000 => grouped(number),
        None => short,
    }
}

/// Formats a number in full if it is short enough for a label, and in words otherwise.
pub(crate) fn briefly(number: impl Into<u128>) -> String {
    match number.into() {
        short @ ..1_000_000_000 => grouped(short),
        long => in_words(long),
    }
}

/// Joins items as in "a, b and c". Returns `None` if there are none.
pub(crate) fn listed<T: ToString>(items: impl Iterator<Item = T>, word: &str) -> Option<String> {
    let items = Vec::from_iter(items.map(|item| item.to_string()));
    Some(match items.split_last()? {
        (only, []) => only.clone(),
        (last, others) => format!("{} {word} {last}", others.join(", ")),
    })
}

/// Formats a number with its noun, as in `1 cell` or `2 cells`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    let number = number.into();
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Formats a share as a percentage with two significant figures, however small it is.
pub(crate) fn percent(share: f64) -> String {
    let decimals = if share > 0.0 { (-1.0 - share.log10().floor()).max(0.0) } else { 0.0 };
    format!("{:.*}%", decimals as usize, 100.0 * share)
}

/// Returns the largest of 1, 2, 5, 10, 20 and so on that is at most `number`.
pub(crate) fn round_below(number: f64) -> u64 {
    let number = (number as u64).max(1);
    let power = 10u64.pow(number.ilog10());
    power * [5, 2].into_iter().find(|&digit| digit <= number / power).unwrap_or(1)
}

#[test]
fn numbers_read_as_people_say_them() {
    assert_eq!(
        [999_999u128, 1 << 24, 1 << 32, 1 << 70].map(in_words),
        ["999,999", "16.8 million", "4.29 billion", "1.18e21"]
    );
    assert_eq!([1u64, 1000].map(|number| counted(number, "object")), ["1 object", "1,000 objects"]);
    assert_eq!([0.0, 0.0631, 0.5, 0.000_012].map(percent), ["0%", "6.3%", "50%", "0.0012%"]);
    assert_eq!([0.2, 19.9, 20.0, 730.0].map(round_below), [1, 10, 20, 500]);
}

#[test]
fn counts_are_read_exactly_or_refused() {
    let exact = [
        ("2^63", 1 << 63),
        ("1e9", 1_000_000_000),
        ("1.50E+3", 1500),
        ("10^0", 1),
        ("1.234567890123456789e18", 1_234_567_890_123_456_789),
    ];
    exact.into_iter().for_each(|(text, count)| assert_eq!(parse_count(text), Ok(count)));
    for text in ["2^64", "2e19", "18446744073709551616", "2^99999999999"] {
        assert!(parse_count(text).unwrap_err().contains("limit"), "{text}");
    }
    for text in ["", "-1", "1.5", "1.25e1", "1e-3", "2^", "e9", "2^3^2"] {
        assert!(parse_count(text).unwrap_err().contains("whole number"), "{text}");
    }
}
