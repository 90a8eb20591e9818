//! Where a pattern goes on a board, and whether it fits.

use super::value::Pattern;
use crate::life::geometry::{CellPos, CellRect, Grid};
use std::fmt;

/// Some live cells lie outside the board. It displays the size of board that would hold them.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub struct DoesNotFit {
    live: CellRect,
    grid: Grid,
    pinned: bool,
}

impl fmt::Display for DoesNotFit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let CellRect { x, y, width, height } = self.live;
        let side = |length: u32| if length == 0 { "∞".to_owned() } else { length.to_string() };
        let board = format!("{}x{}", side(self.grid.width()), side(self.grid.height()));
        write!(f, "the pattern does not fit the {board} board: ")?;
        if !self.pinned {
            return write!(f, "it needs at least {width}x{height}");
        }
        // Boards are centred on the origin, so the farther edge sets the size.
        let needed = |start: i64, length: i64| {
            (-2 * i128::from(start)).max(2 * (i128::from(start) + i128::from(length)) - 1)
        };
        let needed = format!("{}x{}", needed(x, width), needed(y, height));
        write!(f, "it is {width}x{height} and fixed at ({x}, {y}), so it needs at least {needed}")
    }
}

impl Pattern {
    /// Puts the pattern on `grid`. A pattern that came with a position stays there. Any other is
    /// centred by the size that its file declared, and then moved as little as it takes to fit.
    /// Triangles may move by one more cell, so that each points the same way as before. An error
    /// changes nothing.
    pub fn place_on(&mut self, grid: Grid) -> Result<(), DoesNotFit> {
        let extent = grid.extent();
        let mut offset = match self.movable_box {
            Some(declared) => home(declared, grid) - declared.top_left(),
            None => CellPos::default(),
        };
        if let Some(live) = self.cells.bounds() {
            let pinned = self.movable_box.is_none();
            if !pinned {
                offset.x = offset.x.max(extent.x.saturating_sub(live.x));
                offset.x = offset.x.min(extent.right().saturating_sub(live.right()));
                offset.y = offset.y.max(extent.y.saturating_sub(live.y));
                offset.y = offset.y.min(extent.bottom().saturating_sub(live.bottom()));
            }
            if !extent.encloses(live.translated(offset)) {
                return Err(DoesNotFit { live, grid, pinned });
            }
            // On the finite grid that its file names, a pattern means what it does where Golly puts it.
            let keeps_parity =
                self.rule.is_triangular() && !(grid.is_finite() && grid == self.grid);
            if keeps_parity && grid.is_odd(offset) != self.grid.is_odd(CellPos::default()) {
                let steps =
                    [(1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| offset + CellPos::new(x, y));
                let fitting =
                    steps.into_iter().find(|&moved| extent.encloses(live.translated(moved)));
                offset = fitting.ok_or(DoesNotFit { live: live.padded(1), grid, pinned })?;
            }
        }
        if offset != CellPos::default() {
            self.cells = self.cells.translated(offset);
            self.movable_box = self.movable_box.map(|declared| declared.translated(offset));
        }
        self.grid = grid;
        Ok(())
    }

    /// Moves a pattern that came with no position so that its box starts on an even cell, as it does in
    /// Golly, where that box starts at (0, 0).
    pub(crate) fn start_on_even_cell(&mut self) {
        if let Some(declared) = self.movable_box
            && !self.grid.is_finite()
            && self.grid.is_odd(declared.top_left())
        {
            self.cells = self.cells.translated(CellPos::new(1, 0));
            self.movable_box = Some(declared.translated(CellPos::new(1, 0)));
        }
    }

    /// Places the pattern on a finite grid, and then swaps its live and dead cells.
    pub(crate) fn invert_on(&mut self, grid: Grid) -> Result<(), DoesNotFit> {
        self.place_on(grid)?;
        self.cells = self.cells.inverted_in(grid.extent());
        self.movable_box = None;
        Ok(())
    }
}

/// Returns the position at which Golly puts the top left of a declared box.
fn home(declared: CellRect, grid: Grid) -> CellPos {
    let centred = CellRect::centred(declared.width, declared.height);
    if grid.extent().encloses(centred) {
        centred.top_left()
    } else {
        CellRect::centred(grid.width().into(), grid.height().into()).top_left()
    }
}
