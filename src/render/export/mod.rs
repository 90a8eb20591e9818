//! Exports pictures and films of a board at any size. Each frame is written as soon as it is drawn.

mod frames;
mod gif;
mod mp4;
mod picture;

pub(crate) use frames::{FrameWriter, Medium};
pub(crate) use picture::{PictureMaker, paste};

use crate::engine::{Board, BoardError};
use crate::gpu::GpuError;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::progress::Progress;
use crate::render::camera::{Camera, MIN_ZOOM, Pixels};
use crate::render::{Scene, Tiling, View};
use std::path::Path;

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

/// What [`save_picture`] draws. The default is 1280x800 pixels in [`View::Cells`], fitted to the
/// board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PictureOptions {
    /// The width in pixels, from 1 to 16,384.
    pub width: u32,
    /// The height in pixels, from 1 to 16,384.
    pub height: u32,
    /// The cell in the middle of the picture. The default is the middle of a finite board, or else
    /// of the live cells.
    pub centre: Option<CellPos>,
    /// Pixels per cell. The default fits a finite board, or else the live cells.
    pub zoom: Option<f64>,
    /// What the colours show.
    pub view: View,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { width: 1280, height: 800, centre: None, zoom: None, view: View::Cells }
    }
}

impl PictureOptions {
    /// Returns the scene for these options. What they leave out is chosen to fit `subject`.
    pub(crate) fn scene(&self, subject: Subject, tiling: Tiling) -> Result<Scene, ExportError> {
        let pixels = Pixels::new(self.width, self.height);
        if self.zoom.is_some_and(|zoom| !(zoom > 0.0 && zoom.is_finite())) {
            return Err(ExportError::Size);
        }
        let fitted = match subject {
            Subject::Board(rect) => tiling.fitting(rect, pixels, 1.0),
            Subject::Cells(rect) => tiling.fitting(rect.grown(1), pixels, 0.9).at_most(64.0),
        };
        let zoom = self.zoom.map_or(fitted.zoom, |zoom| zoom.clamp(MIN_ZOOM, 1e6));
        let camera =
            self.centre.map_or(Camera { zoom, ..fitted }, |cell| Camera::on_cell(cell, zoom));
        Ok(Scene { view: self.view, tiling, ..Scene::new(camera.snapped(pixels), pixels) })
    }
}

/// The rectangle that a fitted picture frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    /// A finite board is framed from edge to edge.
    Board(CellRect),
    /// Live cells are framed with a margin.
    Cells(CellRect),
}

impl Subject {
    /// An empty plane is shown close enough to draw on.
    pub const NOTHING: Self = Self::Cells(CellRect::centred(24, 24));

    pub fn of(board: &mut Board) -> Result<Self, BoardError> {
        if !board.grid().is_finite() {
            board.counts()?;
        }
        Ok(Self::as_last_counted(board))
    }

    /// Uses the bounds from the last count, so it never waits for the engine.
    pub fn as_last_counted(board: &Board) -> Self {
        match board.grid().is_finite() {
            true => Self::Board(board.grid().extent()),
            false => board.latest_bounds().map_or(Self::NOTHING, Self::Cells),
        }
    }

    pub const fn rect(self) -> CellRect {
        let (Self::Board(rect) | Self::Cells(rect)) = self;
        rect
    }
}

/// Draws the board as it is now into a PNG file.
pub fn save_picture(
    board: &mut Board,
    options: &PictureOptions,
    path: impl AsRef<Path>,
) -> Result<(), ExportError> {
    let scene = options.scene(Subject::of(board)?, Tiling::of(board.rule()))?;
    let mut writer = FrameWriter::create(path.as_ref(), Medium::Png, &scene, 1)?;
    let mut maker = PictureMaker::new(board.context().gpu()?, scene, false)?;
    writer.add(maker.draw(board, &Progress::default())?)?;
    writer.finish()
}

impl From<GpuError> for ExportError {
    fn from(error: GpuError) -> Self {
        Self::Board(error.into())
    }
}
