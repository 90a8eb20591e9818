//! Text grids, one row a line: `.cells` files, their 0/1 and `#` cousins, and dblife's counts.

use super::budget::Budget;
use super::canvas::{Canvas, Count};
use super::lines::{Line, Lines, is_hash_row};
use super::metadata::{Metadata, rule_line, write_notes};
use super::{Format, Omission, ReadError, report};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{BLOCK_SIDE, BlockPos, Pattern, set_bits};
use crate::life::progress::Progress;
use std::io::{self, Write};

/// A board up to this many cells is written whole, so that it loads back where it was.
const WHOLE_BOARD_AREA: i64 = 1 << 24;
const AREA_LIMIT: i64 = 1 << 28;
/// Golly breaks longer lines into separate rows.
const WIDTH_LIMIT: i64 = 19_999;
const HEIGHT_LIMIT: i64 = 1 << 20;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    /// `.` with `O`, `o` or `*`, where a line that starts with `#` is a comment.
    Letters,
    /// `#` is a live cell too.
    Hashes,
    /// `.` with `X` or `x`.
    Crosses,
    /// `0` and `1`.
    Digits,
}

pub(super) fn read(
    lines: &mut Lines,
    metadata: &mut Metadata,
    budget: &Budget,
    style: Style,
) -> Result<Pattern, ReadError> {
    metadata.set_format(Format::Plaintext);
    let mut canvas = Canvas::new(budget);
    let (mut y, mut width, mut height) = (0, 0, 0);
    let (mut first_indent, mut first_spaced_line, mut has_dead_cells) = (None, None, false);
    while let Some(line) = metadata.next_line(lines)? {
        let starts_live =
            style == Style::Hashes && !metadata.is_above_start(line) && is_hash_row(line.text);
        if let Some(rule) = rule_line(line.text) {
            metadata.set_rule(rule, line.number)?;
            metadata.omit(Omission::HeaderFields);
        } else if metadata.is_above_start(line) && is_dblife_offset(line.text) {
            metadata.omit(Omission::HeaderFields);
        } else if metadata.is_note(line) && !starts_live {
            metadata.add_note(line.text)?;
        } else if line.text.is_empty() {
            y += 1;
        } else {
            width = width.max(read_row(line, CellPos::new(0, y), style, &mut canvas)?);
            y += 1;
            height = y;
            has_dead_cells |= line.text.contains('.') || style == Style::Digits;
            if !has_dead_cells
                && (*first_indent.get_or_insert(line.indent) != line.indent
                    || line.text.contains(SEPARATORS))
            {
                first_spaced_line.get_or_insert(line.number);
            }
        }
    }
    if let Some(line) = first_spaced_line.filter(|_| !has_dead_cells) {
        return Err(ReadError::syntax(
            line,
            "spaces may be dead cells or only spacing; write dead cells as `.`",
        ));
    }
    Ok(metadata.take_centred_pattern(&canvas.finish()?, width, height))
}

/// A line such as `5k10h@!`, which moves dblife's cursor. Like Golly, Teem takes no position from it.
pub(super) fn is_dblife_offset(text: &str) -> bool {
    let moves = text.strip_suffix("@!").or(text.strip_suffix('@'));
    moves.is_some_and(|moves| moves.chars().all(|c| c.is_ascii_digit() || "hjkl- ".contains(c)))
}

/// Reads one row of cells from `start`, and gives the column after its last.
pub(super) fn read_row(
    line: Line,
    start: CellPos,
    style: Style,
    canvas: &mut Canvas,
) -> Result<i64, ReadError> {
    let (mut x, mut count) = (start.x, Count::default());
    let is_separator = |byte: u8| SEPARATORS.contains(&char::from(byte));
    // Separators count only where they come between every two cells.
    let is_spaced =
        line.text.as_bytes().windows(2).all(|pair| is_separator(pair[0]) || is_separator(pair[1]));
    for (at, symbol) in line.text.bytes().enumerate() {
        let is_live = match (symbol, style) {
            (b'0' | b'1', Style::Digits) => symbol == b'1',
            (b'.', Style::Letters | Style::Hashes | Style::Crosses) => false,
            (b'X' | b'x', Style::Crosses) => true,
            (b'O' | b'o' | b'*' | b'#', Style::Letters | Style::Hashes) => true,
            (b'0'..=b'9', Style::Letters | Style::Hashes) if !is_spaced => {
                count.push_digit(symbol, line.number)?;
                continue;
            }
            (b' ' | b'\t', _) if is_spaced => continue,
            // A spreadsheet's empty field would shift the rest of the row, so it is an error.
            (b',' | b';', _)
                if is_spaced
                    && line.text[..at].trim_end().ends_with(|c| !SEPARATORS.contains(&c)) =>
            {
                continue;
            }
            _ => {
                return Err(ReadError::unexpected(line.number, &line.text[at..], "a row of cells"));
            }
        };
        let from = CellPos::new(x, start.y);
        let length = count.advance(&mut x, line.number)?;
        if is_live {
            canvas.add_run(from, length, line.number)?;
        }
    }
    count.expect_none(line.number)?;
    Ok(x)
}

/// The rectangle that a text grid of this pattern shows.
fn frame(pattern: &Pattern) -> CellRect {
    let board = pattern.grid.extent();
    let live = pattern.cells.bounds().unwrap_or(CellRect::centred(1, 1));
    let is_modest = pattern.grid.is_finite()
        && is_writable(board)
        && board.encloses(live)
        && board.width * board.height <= WHOLE_BOARD_AREA.max(4 * live.width * live.height);
    if is_modest { board } else { live }
}

fn is_writable(CellRect { width, height, .. }: CellRect) -> bool {
    width <= WIDTH_LIMIT && height <= HEIGHT_LIMIT && width * height <= AREA_LIMIT
}

pub(super) fn can_hold(pattern: &Pattern) -> bool {
    is_writable(frame(pattern))
}

pub(super) fn keeps_position(pattern: &Pattern) -> bool {
    let frame = frame(pattern);
    frame == CellRect::centred(frame.width, frame.height)
}

pub(super) fn write(
    pattern: &Pattern,
    output: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    let frame = frame(pattern);
    if !is_writable(frame) {
        return Err(io::Error::other(format!(
            "a {}x{} pattern is too large for plaintext, which holds at most {WIDTH_LIMIT} \
             columns, {HEIGHT_LIMIT} rows and {AREA_LIMIT} cells; use .rle, .mc or .teem",
            frame.width, frame.height
        )));
    }
    write_notes(&pattern.notes, ["!Name: ", "!Author: ", "!"], output)?;
    let mut text = vec![b'\n'; frame.width as usize + 1];
    for y in frame.y..frame.bottom() {
        text[..frame.width as usize].fill(b'.');
        for at in BlockPos::covering(CellRect::new(frame.x, y, frame.width, 1)) {
            let word =
                pattern.cells.block(at).map_or(0, |block| block[y.rem_euclid(BLOCK_SIDE) as usize]);
            for x in set_bits(word) {
                text[(at.rect().x + i64::from(x) - frame.x) as usize] = b'O';
            }
        }
        output.write_all(&text)?;
        report(progress, (y + 1 - frame.y) as usize, frame.height as usize)?;
    }
    Ok(())
}
