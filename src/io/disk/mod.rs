//! Files as bytes, whatever they hold: opening them, replacing them atomically and comparing them.

mod atomic;
mod identity;
mod inputs;
mod paths;

pub(super) use atomic::BUFFER_BYTES;
pub(crate) use atomic::{AtomicFile, remove_unfinished_files};
pub(crate) use identity::is_same;
pub(crate) use inputs::InputFiles;
pub(super) use paths::Destination;
pub(crate) use paths::open;
