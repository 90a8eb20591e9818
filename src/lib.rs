//! Conway's Game of Life, and many other cellular automata, on the GPU, on the CPU's vector units, or
//! with HashLife.
//!
//! - A [`Pattern`] is [`Cells`] with a [`Rule`], a [`Grid`] and a generation. [`load`] one from a
//!   file, parse it from a string, or take a [built-in](Pattern::builtin) one. [`save`] writes it.
//! - A [`Board`] runs a pattern or a random [`Soup`]. You can [step](Board::step) it,
//!   [run it until it is stable](Board::run_until_stable), [edit](Board::paste) it,
//!   [read](Board::read_pattern) it, and [save a picture](save_picture) of it.
//! - A [`Context`] holds what boards share: the memory cap, the [choice of engine](EngineKind), and
//!   a [`Gpu`] that is opened only when something needs it.
//! - [`census`] names and counts the objects of a pattern, and a [`Sweep`] runs many soups.
//! - Every call blocks until it is done. Those that can take long report to a [`Progress`], through
//!   which another thread can cancel them.
//!
//! This runs a soup on the GPU, and saves it as a file and as a picture:
//!
//! ```
#![doc = include_str!("../examples/soup.rs")]
//! ```
//!
//! This finds out what becomes of the R-pentomino, and needs no graphics driver:
//!
//! ```
//! use teem::{Board, Context, EngineKind, Pattern, Progress};
//!
//! let context = Context::default().with_engine(EngineKind::HashLife);
//! let pattern: Pattern = "x = 3, y = 3\nb2o$2o$bo!".parse()?;
//! let mut board = Board::new(&context, &pattern)?;
//! let progress = Progress::default();
//! let cycle = board.run_until_stable(10_000, &progress)?.expect("it settles sooner");
//! assert_eq!((board.generation(), cycle.period(), cycle.escaping_ships()), (1103, 2, 6));
//!
//! for kind in teem::census(&board.read_pattern()?, &progress)?.kinds {
//!     println!("{} x {} ({})", kind.count(), kind.title(), kind.motion());
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default feature `app` adds the window and the command line. A program that needs only the
//! library builds faster with `default-features = false`.

#![warn(missing_docs)]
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
