//! Positions, and the boards that hold them.

mod cells;
mod grid;
mod point;
mod twist;

pub use cells::{COORDINATE_LIMIT, CellPos, CellRect};
pub(crate) use grid::Edges;
pub use grid::{Grid, GridError, SIDE_LIMIT};
pub(crate) use point::Point;
pub(crate) use twist::Twist;
