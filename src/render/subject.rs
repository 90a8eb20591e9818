//! What a fitted camera frames.

use crate::engine::{Board, BoardError};
use crate::life::geometry::CellRect;

/// The rectangle that a fitted picture frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum FitBounds {
    /// A finite board is framed from edge to edge.
    Board(CellRect),
    /// Live cells are framed with a margin.
    Cells(CellRect),
}

impl FitBounds {
    /// An empty plane is shown close enough to draw on.
    pub const NOTHING: Self = Self::Cells(CellRect::centred(24, 24));

    pub fn of(board: &mut Board) -> Result<Self, BoardError> {
        if !board.grid().is_finite() {
            board.counts()?;
        }
        Ok(Self::as_last_counted(board))
    }

    /// Uses the bounds from the last count, so it never waits for the engine.
    pub fn as_last_counted(board: &Board) -> Self {
        if board.grid().is_finite() {
            Self::Board(board.grid().extent())
        } else {
            board.latest_bounds().map_or(Self::NOTHING, Self::Cells)
        }
    }

    pub const fn rect(self) -> CellRect {
        let (Self::Board(rect) | Self::Cells(rect)) = self;
        rect
    }
}
