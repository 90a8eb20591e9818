//! Why a pattern could not be loaded or saved.

use crate::io::format::ReadError;
use crate::io::printable::shown;
use crate::life::pattern::DoesNotFit;
use crate::life::progress::Cancelled;
use std::io;
use std::path::PathBuf;

/// Why a pattern could not be loaded or saved. It displays the path and the whole cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    /// The file could not be read as a pattern.
    #[error("cannot load {}: {cause}", shown(path))]
    Load {
        /// The file's path.
        path: PathBuf,
        /// Why reading failed.
        cause: ReadError,
    },
    /// The cells do not fit the grid that the file names.
    #[error("cannot load {}: {cause}", shown(path))]
    DoesNotFit {
        /// The file's path.
        path: PathBuf,
        /// The size that the cells need.
        cause: DoesNotFit,
    },
    /// The file could not be written, or its format cannot hold the pattern.
    #[error("cannot save {}: {cause}", shown(path))]
    Save {
        /// The file's path.
        path: PathBuf,
        /// Why writing failed.
        cause: io::Error,
    },
    /// The extension names no format that Teem writes.
    #[error(
        "cannot save {}: the extension must be .rle, .cells, .lif, .mc or .npy, each with an \
         optional .gz, or .teem",
        shown(path)
    )]
    UnknownExtension {
        /// The file's path.
        path: PathBuf,
    },
}

impl FileError {
    /// Says whether the work was stopped on request, and did not fail.
    pub fn is_cancelled(&self) -> bool {
        match self {
            Self::Load { cause, .. } => matches!(cause, ReadError::Cancelled),
            Self::Save { cause, .. } => {
                cause.get_ref().is_some_and(|cause| cause.is::<Cancelled>())
            }
            Self::DoesNotFit { .. } | Self::UnknownExtension { .. } => false,
        }
    }
}

/// Returns the reason why a pattern could not be read, if that is what `error` is.
pub(crate) fn read_error(error: &anyhow::Error) -> Option<&ReadError> {
    match error.downcast_ref() {
        Some(FileError::Load { cause, .. }) => Some(cause),
        _ => error.downcast_ref(),
    }
}
