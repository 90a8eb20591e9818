//! The errors of exporting.

use crate::engine::BoardError;
use crate::gpu::GpuError;
use crate::render::camera::Pixels;

/// The longest side of a picture, in pixels. A square frame of this side takes a gibibyte.
pub(crate) const MAX_PICTURE_SIDE: u32 = 16_384;

/// Why a picture or film could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The board could not be drawn.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The file could not be written.
    #[error("cannot write {path}: {cause}")]
    Write {
        /// The file's path, as it is shown to the user.
        path: String,
        /// What went wrong.
        cause: String,
    },
    /// The size or the zoom is out of range.
    #[error("a picture's sides must be from 1 to {MAX_PICTURE_SIDE} pixels, and its zoom above 0")]
    Size,
}

impl ExportError {
    pub(crate) fn check_size(Pixels { width, height }: Pixels) -> Result<(), Self> {
        let fits = [width, height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side));
        if fits { Ok(()) } else { Err(Self::Size) }
    }
}

impl From<GpuError> for ExportError {
    fn from(error: GpuError) -> Self {
        Self::Board(error.into())
    }
}
