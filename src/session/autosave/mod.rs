//! Crash-safe copies of unsaved work.

mod journals;
mod lock;
mod recorder;
mod writer;

pub(super) use journals::JournalQueue;
pub(crate) use lock::{AutosaveLock, DRAFT, abandoned_work, remove_autosave};
pub(super) use recorder::{AutosaveEvent, JournalRecorder};
pub(crate) use writer::{Autosave, AutosaveQueue};
