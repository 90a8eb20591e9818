//! Positions, and the boards that hold them.

mod cells;
mod grid;
mod twist;

pub use cells::{COORDINATE_LIMIT, CellPos, CellRect, ROW_LIMIT};
pub(crate) use grid::Edges;
pub use grid::{Grid, GridError, SIDE_LIMIT};
pub(crate) use twist::Twist;
