//! A board with its past: edits, undo, rewinding, a journal, and other boards that run in step.
//!
//! The parts build on each other in this order:
//!
//! - A `Timeline` is an [`Origin`] and the edits made since. Any generation can be replayed from it.
//! - A `History` is a timeline with its checkpoints and its undo stack. It holds no board.
//! - A `RewindableBoard` is a board with its history. The board is either live or lost.
//! - A [`Session`] is a main board and the `Followers` that stay at its generation.
//! - A [`Runner`] owns a session and its autosave on a thread, and serves [`Request`]s.

mod advance;
mod autosave;
mod bookmark;
mod brush;
mod butterfly;
mod checkpoints;
mod comparison;
mod editor;
mod edits;
mod followers;
mod formation;
mod graph;
mod history;
mod journal;
mod looking;
mod origin;
mod presets;
mod requests;
mod rewindable;
mod runner;
mod seek;
mod settling;
mod state;
#[cfg(test)]
mod tests;
mod time_share;
mod timeline;
mod undo_stack;

pub(crate) use advance::{AdvanceSelection, advanced_alone};
pub(crate) use autosave::{
    Autosave, AutosaveLock, AutosaveQueue, DRAFT, abandoned_work, remove_autosave,
};
pub(crate) use bookmark::Bookmark;
pub(crate) use butterfly::SpreadButterfly;
pub(crate) use comparison::Variant;
pub(crate) use edits::{BoardEdit, BrushMode, PasteMode};
pub(crate) use followers::ForkPoint;
pub(crate) use formation::{FindFormation, Formation};
pub(crate) use graph::PopulationGraph;
pub(crate) use journal::JournalSummary;
pub(crate) use looking::{CheckShip, FindActivity, ReadAround};
pub(crate) use origin::{Origin, Start};
pub(crate) use presets::{PRESETS, Preset, rule_name};
pub(crate) use requests::{CopyPattern, Fork, ReadPattern, SessionAction};
pub(crate) use runner::{Controls, Request, Runner, Scenes, Speed, Status, Waker, guarded};
pub(crate) use settling::Onset;
pub(crate) use state::Session;
pub(crate) use time_share::TimeShare;
pub(crate) use timeline::{Change, EditVersion};
pub(crate) use undo_stack::{UndoDirection, UndoStack};
