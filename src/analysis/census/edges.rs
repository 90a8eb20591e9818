//! What a board's edges mean for boxes of cells.

use crate::life::geometry::{CellPos, CellRect, Grid};

/// Cells this far apart, on either axis, still share a neighbour.
pub(super) const INTERACTION_RANGE: i64 = 2;

/// The part of `rect` that is on the board. Unbounded sides clip nothing.
pub(super) fn clip(grid: Grid, rect: CellRect) -> Option<CellRect> {
    let mut board = grid.extent();
    if grid.width() == 0 {
        (board.x, board.width) = (rect.x, rect.width);
    }
    if grid.height() == 0 {
        (board.y, board.height) = (rect.y, rect.height);
    }
    board.intersection(rect)
}

pub(super) fn is_inside(grid: Grid, rect: CellRect) -> bool {
    clip(grid, rect) == Some(rect)
}

/// The same cell on the board, or the cell itself past a dead or twisted edge.
pub(super) fn wrapped(grid: Grid, cell: CellPos) -> CellPos {
    grid.wrap(cell).filter(|_| grid.is_torus()).unwrap_or(cell)
}

/// Whether something of this size stays out of range of its own far side.
pub(super) fn has_room_for(grid: Grid, size: CellPos) -> bool {
    let fits = |length: i64, side: u32| side == 0 || length + INTERACTION_RANGE <= side.into();
    fits(size.x, grid.width()) && fits(size.y, grid.height())
}

/// The offsets of the copies of the board that `rect` reaches, the board itself first.
pub(super) fn laps(grid: Grid, rect: CellRect) -> Vec<CellPos> {
    let mut laps = vec![CellPos::default()];
    if grid.is_torus() && !is_inside(grid, rect) {
        let (width, height, shift) =
            (i64::from(grid.width()), i64::from(grid.height()), grid.shift());
        // A shift can put the neighbouring copy two laps away along the other axis.
        for (across, down) in (0..25).map(|index| (index % 5 - 2, index / 5 - 2)) {
            let lap =
                CellPos::new(across * width - down * shift.x, down * height - across * shift.y);
            if !laps.contains(&lap) && clip(grid, rect.translated(-lap)).is_some() {
                laps.push(lap);
            }
        }
    }
    laps
}

/// A box on the board that holds every cell within `margin` of `rect`, across seams too.
pub(super) fn surroundings(grid: Grid, rect: CellRect, margin: i64) -> CellRect {
    let grown = rect.grown(margin);
    let copies = laps(grid, grown).into_iter();
    copies.filter_map(|lap| clip(grid, grown.translated(-lap))).fold(rect, CellRect::union)
}
