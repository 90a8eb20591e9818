//! The simulation.

pub(crate) mod calibration;
mod error;
#[cfg(test)]
mod tests;
mod tiles;

pub use error::BoardError;
pub use tiles::{Board, Soup};
pub(crate) use tiles::{
    Contrast, Revision, SLOTS_PER_DISPATCH, Snapshot, TILE_HEIGHT, TILE_WIDTH, TilePos, slot_ranges,
};
