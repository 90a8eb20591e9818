//! The symbols that people use for cells, and how a row is split into them.

use super::fields::separator_of;

const DEAD: &str = ".-_0·□";
const LIVE: &str = "Oo*#Xx1@■█";

/// `teem run --print` writes these symbols for the states, and `+` for any higher state.
pub(crate) const PRINTED_STATES: &[u8] = b".#23456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// A row is recognised by this many cells, so a long one may be cut off anywhere after them.
const CELLS_SAMPLED: usize = 1024;

pub(crate) fn is_dead(symbol: char) -> bool {
    DEAD.contains(symbol)
}

pub(crate) fn is_live(symbol: char) -> bool {
    LIVE.contains(symbol)
}

/// Returns the character between a row's cells, if it has one.
pub(crate) fn separator_in(row: &str) -> Option<char> {
    row.contains([' ', '\t', ',', ';']).then(|| separator_of(row))
}

/// Returns the fields of a row that has a separator. Only a run of spaces counts as a single
/// separator.
pub(crate) fn split_row(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let fields = row.trim_end_matches([separator, ' ']).split(separator);
    fields.filter(move |field| separator != ' ' || !field.is_empty()).map(str::trim)
}

/// Returns the symbol that a field stands for. Programs write `1.0`, `1.000e+00` or `True` for `1`.
pub(crate) fn symbol_of(field: &str) -> Option<char> {
    let field = field.trim_matches('"');
    if let Ok(symbol) = field.parse() {
        return Some(symbol);
    }
    let is_decimal = field.starts_with(['0', '1']) && field[1..].starts_with(['.', ',']);
    let number: Option<f64> = if is_decimal { field.replace(',', ".").parse().ok() } else { None };
    if number == Some(0.0) || field.eq_ignore_ascii_case("false") {
        Some('0')
    } else if number == Some(1.0) || field.eq_ignore_ascii_case("true") {
        Some('1')
    } else {
        None
    }
}

/// Returns the symbol of each cell of a row, or `None` for a field that is no cell.
pub(crate) fn symbols_in(row: &str) -> Vec<Option<char>> {
    match separator_in(row) {
        Some(separator) => split_row(row, separator).take(CELLS_SAMPLED).map(symbol_of).collect(),
        None => row.chars().take(CELLS_SAMPLED).map(Some).collect(),
    }
}

/// Says whether a line holds nothing but cells.
pub(crate) fn is_row(text: &str) -> bool {
    let symbols = symbols_in(text);
    let is_cell = |symbol: &Option<char>| symbol.is_some_and(|it| is_dead(it) || is_live(it));
    symbols.iter().all(is_cell) && !symbols.is_empty()
}

/// Says whether a line has both a dead and a live symbol, which a decoration does not.
pub(crate) fn has_both_kinds(text: &str) -> bool {
    text.contains(is_dead) && text.contains(is_live)
}

/// Says whether `teem run --print` could have written this line of cells.
pub(crate) fn is_printed_row(text: &str) -> bool {
    text.bytes().all(|byte| byte == b'+' || PRINTED_STATES.contains(&byte))
}

/// Says whether a line is a comment. One that starts with `#` is not, if it could be a row in which
/// `#` is the live cell.
pub(crate) fn is_comment(text: &str) -> bool {
    let is_row_symbol = |symbol: char| is_dead(symbol) || "#,; \t".contains(symbol);
    text.starts_with('!') || (text.starts_with('#') && !text.chars().all(is_row_symbol))
}
