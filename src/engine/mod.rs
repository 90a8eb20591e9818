//! The simulation. Code outside this module sees a [`Board`], and never how an engine stores cells.
//!
//! Each engine has a folder here, implements [`interface::Engine`], and is listed in [`kind`].

mod adapter_choice;
mod board;
pub(crate) mod calibration;
mod context;
mod cpu;
mod error;
mod field;
mod gpu;
mod hashlife;
mod host_fields;
mod interface;
mod kind;
mod opening_marker;
mod resources;
mod snapshot;
#[cfg(test)]
mod tests;
mod texels;
mod tile_grid;

pub(crate) use adapter_choice::AdapterChooser;
pub use board::Board;
pub(crate) use board::Revision;
pub use context::Context;
pub(crate) use cpu::{SquareStepper, Width};
pub use error::BoardError;
pub(crate) use field::{
    Contrast, FAINTEST, FIELD_FORMAT, Fading, FieldRequest, Lattice, OLDEST, Viewport,
};
pub(crate) use gpu::{BoardBatch, BoardCells, BoardCounts, memory_for};
pub(crate) use interface::{Counts, Source};
pub use kind::EngineKind;
pub(crate) use snapshot::{PendingSnapshot, Snapshot};
