//! Conway's Game of Life, and many other cellular automata, on the GPU.
//!
//! [`load`] a [`Pattern`], put it on a [`Board`], [`Board::step`] it, then read it, [`save`] it or
//! [`save_picture`] of it.
//!
//! ```
#![doc = include_str!("../examples/soup.rs")]
//! ```

// In layers: a module uses only those above it.
mod life;

mod memory;

mod io;

mod gpu;

mod engine;

mod analysis;

mod render;

mod session;

mod annotation;

mod film;

mod viewer;

mod ui;

mod app;

mod cli;

pub use cli::run_command_line;
pub use engine::{Board, BoardError, Context, EngineKind};
pub use gpu::{Backend, Gpu, GpuError, GpuOptions};
pub use io::files::{FileError, load, save};
pub use io::format::ReadError;
pub use io::tables::load_rule;
pub use life::geometry::{CellPos, CellRect, Grid, GridError};
pub use life::pattern::{Cells, DoesNotFit, Notes, Pattern};
pub use life::progress::{Cancelled, Progress};
pub use life::rule::{Rule, RuleError};
pub use life::soup::Soup;
pub use render::View;
pub use render::export::{ExportError, PictureOptions, save_picture};

#[cfg(test)]
mod testing;

// The CPU reference knows only the public API.
#[cfg(test)]
extern crate self as teem;
