//! Patterns on disk: loading by content, and saving atomically by extension.

pub(crate) mod collections;
mod error;
mod gzip;
mod load;
mod own_file;
mod save;
#[cfg(test)]
mod tests;

pub use error::FileError;
pub(crate) use error::read_error;
pub use load::load;
pub(crate) use load::load_with;
pub(crate) use own_file::OwnFile;
pub use save::save;
pub(crate) use save::{check_target, free_name_beside, save_with};
