//! Crash-safe copies of unsaved work.

mod journals;
mod lock;
pub(super) mod schedule;
mod writer;

pub(super) use journals::JournalQueue;
pub(crate) use lock::{AutosaveLock, DRAFT, abandoned_work, remove_autosave};
pub(crate) use writer::{Autosave, AutosaveQueue};
