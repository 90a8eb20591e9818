//! The state of opening, saving and exporting files.

use super::own_files::OwnFiles;
use super::tasks::{Latest, Queue};
use crate::render::camera::Pixels;
use crate::tour::Tour;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub(crate) struct ExportRequest {
    pub pixels: Pixels,
    /// A picture has one frame, whatever this says.
    pub frames: u64,
    /// Frames are this many generations apart.
    pub every: u64,
}

/// What is to be done with a file that the user chooses.
#[derive(Clone, Debug)]
pub(crate) enum FilePurpose {
    Open,
    SoupImage,
    Save,
    Export(ExportRequest),
    Graph,
    SaveTour,
    FilmTour(Arc<Tour>, Pixels),
}

impl FilePurpose {
    /// Adds the default extension to a name that is to be written and has none.
    pub fn complete(&self, path: PathBuf) -> PathBuf {
        match self {
            _ if path.extension().is_some_and(|given| !given.is_empty()) || path.is_dir() => path,
            Self::Open | Self::SoupImage => path,
            Self::Save => path.with_extension("rle"),
            Self::Export(_) => path.with_extension("png"),
            Self::Graph => path.with_extension("csv"),
            Self::SaveTour => path.with_extension("toml"),
            Self::FilmTour(..) => path.with_extension("gif"),
        }
    }
}

#[derive(Default)]
pub(crate) struct Documents {
    pub own_files: OwnFiles,
    /// If the last open, save or export failed, this is the path that it was given.
    pub failed_path: Option<PathBuf>,
    /// This is false on Wayland, where winit does not pass on dropped files.
    pub takes_drops: bool,
    pub lacks_dialog: bool,
    /// The id of the last origin whose markings the user did not want to see.
    pub declined_markings: Option<u64>,
    pub(super) reading: Latest,
    /// Saves are written one at a time, so that the later of two is the one that stays.
    pub(super) saves: Queue,
}

impl Documents {
    /// Remembers that `path` could not be used, and hands the error back to be reported.
    pub(super) fn fail(&mut self, path: PathBuf, error: impl Into<anyhow::Error>) -> anyhow::Error {
        self.failed_path = Some(path);
        error.into()
    }
}
