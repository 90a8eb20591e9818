//! Decides from its first lines whether a text is a grid, and which of those lines are its rows.

use crate::io::format::text::{
    Splitter, integer_pair, is_dead, is_live, is_number_row, is_pair, is_row, symbols_in,
};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Layout {
    /// `#` is the live cell, so a line that starts with it may be a row.
    pub(super) hash_is_live: bool,
    /// The first line gives the two sides, in either order.
    pub(super) size: Option<[i64; 2]>,
    /// The grid is the output of `teem run --print`, and may have states.
    pub(super) is_printed: bool,
}

impl Layout {
    pub const PRINTED: Self = Self { hash_is_live: true, size: None, is_printed: true };

    /// Returns the layout if `lines` are the start of a text grid.
    pub fn of(lines: &[&str]) -> Option<Self> {
        let size = size_line(lines);
        let rows = &lines[usize::from(size.is_some())..];
        // Two columns of numbers are coordinates, unless they are ones with spaces for dead cells.
        let is_pair = |row: &str| is_pair(row, &mut Splitter::default());
        let is_only_ones = rows.iter().all(|row| row.chars().all(|c| c == '1' || c == ' '));
        if is_pair(rows[0]) && (!is_only_ones || rows.iter().all(|row| is_pair(row))) {
            return None;
        }
        // A row with a mistake in it goes to the reader too, which names the mistake.
        let starts_as_row = rows[0]
            .starts_with(|c: char| c.is_ascii_digit() || ".Oo*#".contains(c))
            && rows[0].contains(['.', 'O', 'o', '*', '#'])
            && !is_number_row(rows[0], &mut Splitter::default());
        // If all the rows so far are dead, `#` may yet turn out to be the live cell.
        let hash_is_live = rows.iter().any(|row| row.contains('#') && !is_ruler(row, rows))
            || !rows.iter().any(|row| row.contains(is_live));
        let layout = Self { hash_is_live, size, is_printed: false };
        (is_row(rows[0]) || starts_as_row || is_only_ones).then_some(layout)
    }
}

pub(crate) fn could_be_ruler(line: &str) -> bool {
    // `#0` is a common slip for the `#O` that introduces an author.
    line.chars().all(|c| "#-_,;\" \t".contains(c) || (c == '0' && line.starts_with('#')))
}

/// Says whether `line` is only a decoration, such as `#####` or `-----`. Such a line is a row if
/// the other `lines` use its symbols for cells.
pub(crate) fn is_ruler(line: &str, lines: &[&str]) -> bool {
    let is_used = |symbol: char| {
        lines.iter().any(|other| !could_be_ruler(other) && is_row(other) && other.contains(symbol))
    };
    if !could_be_ruler(line) || lines.iter().all(|other| could_be_ruler(other)) {
        return false;
    }
    // If the other rows have only dots, `#` is the only symbol that can be alive.
    let has_other_live_symbol = |other: &&str| {
        !is_row(other) || symbols_in(other).into_iter().flatten().any(|c| c != '#' && is_live(c))
    };
    let is_live_row = line.chars().all(|c| c == '#' || c == ' ')
        && !lines.iter().any(has_other_live_symbol)
        && lines.iter().any(|other| other.contains('.'));
    let has_used_symbol = ['#', '-', '_'].into_iter().any(|it| line.contains(it) && is_used(it));
    let has_unused_dashes = ['-', '_'].into_iter().any(|it| line.contains(it) && !is_used(it));
    has_unused_dashes || !(is_live_row || has_used_symbol)
}

/// Returns the sides that the first line gives, if it is a line such as `10`, `5 8` or `5x8`.
fn size_line(lines: &[&str]) -> Option<[i64; 2]> {
    let [first, rows @ ..] = lines else { return None };
    let size = match first.parse() {
        Ok(side) => [side; 2],
        Err(_) => integer_pair(&first.replacen(['x', 'X', '×'], " ", 1)).map(|it| [it.x, it.y])?,
    };
    let next = rows.first()?;
    if !is_row(next) || is_pair(next, &mut Splitter::default()) {
        return None;
    }
    if !is_row(first) {
        return Some(size);
    }
    // `10` could be a row as well. It is the size if it is too short to be one of the rows below.
    let width = |row: &str| symbols_in(row).len();
    let has_dead_cells = rows.iter().any(|row| row.chars().any(is_dead));
    let is_rectangle = rows.iter().all(|row| !is_row(row) || width(row) == width(next));
    (has_dead_cells && is_rectangle && width(first) < width(next)).then_some(size)
}

/// Recognises a line such as `5k10h@!`, which moves the cursor of the program dblife. Like Golly,
/// Teem takes no position from it.
pub(crate) fn is_dblife_offset(text: &str) -> bool {
    let moves = text.strip_suffix("@!").or(text.strip_suffix('@'));
    moves.is_some_and(|moves| {
        moves.chars().all(|c| c.is_ascii_digit() || "hjkl- ".contains(c))
            && (text.ends_with('!') || moves.contains(['h', 'j', 'k', 'l']))
    })
}
