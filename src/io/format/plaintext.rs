//! Writes `.cells` files. [`super::text_grid`] reads them.

use super::output::Output;
use crate::life::geometry::CellRect;
use crate::life::pattern::{BLOCK_SIDE, BlockPos, Pattern, set_bits};
use std::io;

/// A board up to this many cells is written whole, so that it loads back where it was.
const WHOLE_BOARD_AREA: i64 = 1 << 24;
const AREA_LIMIT: i64 = 1 << 28;
/// Golly breaks longer lines into separate rows.
const WIDTH_LIMIT: i64 = 19_999;
const HEIGHT_LIMIT: i64 = 1 << 20;

/// Returns the rectangle that a text grid of this pattern shows.
pub(super) fn frame(pattern: &Pattern) -> CellRect {
    let board = pattern.grid.extent();
    let live = pattern.cells.bounds().unwrap_or(CellRect::centred(1, 1));
    let shows_whole_board = pattern.grid.is_finite()
        && is_writable(board)
        && board.encloses(live)
        && board.width * board.height <= WHOLE_BOARD_AREA.max(4 * live.width * live.height);
    if shows_whole_board { board } else { live }
}

fn is_writable(CellRect { width, height, .. }: CellRect) -> bool {
    width <= WIDTH_LIMIT && height <= HEIGHT_LIMIT && width * height <= AREA_LIMIT
}

pub(super) fn can_hold(pattern: &Pattern) -> bool {
    is_writable(frame(pattern))
}

pub(super) fn write(pattern: &Pattern, mut output: Output) -> io::Result<()> {
    let frame = frame(pattern);
    if !is_writable(frame) {
        return Err(io::Error::other(format!(
            "a {}x{} pattern is too large for plaintext, which holds at most {WIDTH_LIMIT} \
             columns, {HEIGHT_LIMIT} rows and {AREA_LIMIT} cells; use .rle, .mc or .teem",
            frame.width, frame.height
        )));
    }
    output.write_notes(&pattern.notes, ["!Name: ", "!Author: ", "!"])?;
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
        output.report((y + 1 - frame.y) as usize, frame.height as usize)?;
    }
    Ok(())
}
