//! Conway's Game of Life, and many other cellular automata, on the GPU.
//!
//! [`load`] a [`Pattern`], put it on a [`Board`], [`Board::step`] it, then read it, [`save`] it or
//! [`save_picture`] of it.
//!
//! ```
#![doc = include_str!("../examples/soup.rs")]
//! ```

// Much of the library's internal API is used only by the program.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

// Each module uses only those that come before it, which `tests/layers.rs` checks. The blank lines
// stop rustfmt from sorting them.
mod life;

mod memory;

mod io;

mod gpu;

mod engine;

mod analysis;

mod render;

#[cfg(feature = "app")]
mod session;

#[cfg(feature = "app")]
mod annotation;

#[cfg(feature = "app")]
mod film;

#[cfg(feature = "app")]
mod tour;

#[cfg(feature = "app")]
mod viewer;

#[cfg(feature = "app")]
mod ui;

#[cfg(feature = "app")]
mod app;

#[cfg(feature = "app")]
mod cli;

pub use analysis::census::{Census, CensusError, ObjectKind, census};
pub use analysis::experiment::{Sweep, SweepRow, SweepRows};
pub use analysis::stability::Cycle;
#[cfg(feature = "app")]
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
