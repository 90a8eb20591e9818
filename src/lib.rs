//! Conway's Game of Life, and every other Life-like rule, on the GPU.
//!
//! [`load`] a [`Pattern`], put it on a [`Board`], [`Board::step`] it, then read it, [`save`] it or
//! [`save_picture`] of it.
//!
//! ```
#![doc = include_str!("../examples/soup.rs")]
//! ```

// In layers: a module uses only those in the groups above its own.
mod geometry;
mod numbers;
mod progress;

mod camera;
mod rule;

mod pattern;

mod format;

mod files;
mod library;

mod census;
mod folders;
mod gpu;

mod engine;

mod calibration;
mod render;
mod stability;

mod export;

mod session;

mod viewer;

mod ui;

mod app;

mod cli;

pub use cli::run_command_line;
pub use engine::{Board, BoardError, Soup};
pub use export::{ExportError, PictureOptions, save_picture};
pub use files::{FileError, load, save};
pub use format::ReadError;
pub use geometry::{CellPos, CellRect, Grid, GridError};
pub use gpu::{Backend, Gpu, GpuError, GpuOptions};
pub use pattern::{Cells, DoesNotFit, Notes, Pattern};
pub use progress::Cancelled;
pub use render::View;
pub use rule::{Rule, RuleError};

#[cfg(test)]
#[path = "../tests/inside/mod.rs"]
mod tests;
