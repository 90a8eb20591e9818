//! The state of opening, saving and exporting files.

use super::own_files::OwnFiles;
use super::tasks::{Latest, Queue};
use crate::film::Picture;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::ExportFormat;
use crate::render::{Palette, View};
use crate::session::EditVersion;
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
    pub frame_rate: u32,
}

impl ExportRequest {
    /// Plans a film that lasts `seconds`, at about `rate` generations a second. Its frames are a whole
    /// number of generations apart, so that motion is even, and the frame rate makes up the difference.
    pub fn timed(pixels: Pixels, format: ExportFormat, seconds: f64, rate: f64) -> Self {
        let every = (rate / f64::from(format.default_frame_rate())).ceil().max(1.0);
        let frame_rate = (rate / every).round().max(1.0);
        let frames = (seconds * frame_rate).round().max(1.0) as u64;
        Self { pixels, frames, every: every as u64, frame_rate: frame_rate as u32 }
    }
}

/// All that decides how the preview of an export looks.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PreviewKey {
    pub pixels: Pixels,
    pub camera: Camera,
    pub look: (View, &'static Palette, bool),
    pub edit_version: EditVersion,
    /// A running board has none, because its preview is not renewed for each generation.
    pub generation: Option<u64>,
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
    pub export_preview: Option<Arc<Picture>>,
    pub(super) previewed: Option<PreviewKey>,
    pub(super) is_previewing: bool,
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
