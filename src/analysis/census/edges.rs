//! What a board's edges mean for boxes of cells.

use crate::life::geometry::{CellPos, CellRect, Grid};

/// Cells this far apart, on either axis, still share a neighbour.
pub(super) const INTERACTION_RANGE: i64 = 2;

/// Returns the part of `rect` that is on the board. Unbounded sides clip nothing.
pub(super) fn clip(grid: Grid, rect: CellRect) -> Option<CellRect> {
    let mut board = grid.extent();
    if grid.width() == 0 {
        board.x = rect.x;
        board.width = rect.width;
    }
    if grid.height() == 0 {
        board.y = rect.y;
        board.height = rect.height;
    }
    board.intersection(rect)
}

pub(super) fn is_inside(grid: Grid, rect: CellRect) -> bool {
    clip(grid, rect) == Some(rect)
}

/// Wraps a cell onto a torus. Past a dead or twisted edge, the cell is returned unchanged.
pub(super) fn wrapped(grid: Grid, cell: CellPos) -> CellPos {
    if grid.is_torus() { grid.wrap(cell).unwrap_or(cell) } else { cell }
}

/// Says whether something of this size stays out of range of its own far side.
pub(super) fn has_room_for(grid: Grid, size: CellPos) -> bool {
    let fits = |length: i64, side: u32| side == 0 || length + INTERACTION_RANGE <= side.into();
    fits(size.x, grid.width()) && fits(size.y, grid.height())
}

/// Returns the offsets of the copies of a torus that `rect` reaches. The first is the board itself.
pub(super) fn copy_offsets(grid: Grid, rect: CellRect) -> Vec<CellPos> {
    let mut copy_offsets = vec![CellPos::default()];
    if grid.is_torus() && !is_inside(grid, rect) {
        let width = i64::from(grid.width());
        let height = i64::from(grid.height());
        let shift = grid.shift();
        // A shift can put the neighbouring copy two places away along the other axis.
        for CellPos { x: across, y: down } in CellRect::new(-2, -2, 5, 5).cells() {
            let copy_offset =
                CellPos::new(across * width - down * shift.x, down * height - across * shift.y);
            if !copy_offsets.contains(&copy_offset)
                && clip(grid, rect.translated(-copy_offset)).is_some()
            {
                copy_offsets.push(copy_offset);
            }
        }
    }
    copy_offsets
}

/// Returns a box on the board that holds every cell within `margin` of `rect`, across seams too.
pub(super) fn surroundings(grid: Grid, rect: CellRect, margin: i64) -> CellRect {
    let grown = rect.padded(margin);
    let copies = copy_offsets(grid, grown).into_iter();
    copies
        .filter_map(|copy_offset| clip(grid, grown.translated(-copy_offset)))
        .fold(rect, CellRect::union)
}
