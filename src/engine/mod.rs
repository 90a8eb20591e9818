//! The simulation: a pool of bit-packed tiles on the GPU, and the host's table of them.

mod board;
pub(crate) mod calibration;
mod contrast;
mod error;
mod growth;
mod layout;
mod pacing;
mod passes;
mod pool;
mod snapshot;
mod soup;
mod stepping;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod transfer;

pub use board::Board;
pub(crate) use board::Revision;
pub(crate) use contrast::Contrast;
pub use error::BoardError;
pub(crate) use layout::{TILE_HEIGHT, TILE_WIDTH, TilePos};
pub(crate) use pool::{SLOTS_PER_DISPATCH, slot_ranges};
pub(crate) use snapshot::Snapshot;
pub use soup::Soup;
