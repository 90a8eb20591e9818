//! The simulation. Everything above it sees an [`Engine`], and never how that stores its cells.

mod auto;
mod board;
pub(crate) mod calibration;
mod error;
mod field;
mod gpu;
mod hashlife;
mod interface;
mod kind;
mod soup;
#[cfg(test)]
mod tests;
mod texels;

pub use board::Board;
pub use error::BoardError;
pub(crate) use field::{
    Contrast, FAINTEST, FIELD_FORMAT, Fading, FieldRequest, Lattice, OLDEST, Viewport,
};
pub(crate) use gpu::{BoardBatch, BoardCells, BoardCounts, memory_for};
pub(crate) use interface::{Counts, Engine, Revision, SavedBoard, Snapshot};
pub(crate) use kind::EngineKind;
pub use soup::Soup;
pub(crate) use soup::SoupSpec;
