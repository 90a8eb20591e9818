//! Pictures and films of a board, at any size, written as they are drawn.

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
use crate::render::camera::{Camera, Pixels};
use crate::render::{Scene, Tiling, View};
use std::path::Path;

/// The longest side of a picture. One frame of it is a gibibyte.
pub(crate) const MAX_PICTURE_SIDE: u32 = 16_384;

/// Why a picture or film could not be made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("cannot write {path}: {cause}")]
    Write { path: String, cause: String },
    #[error("a picture's sides must be from 1 to {MAX_PICTURE_SIDE} pixels, and its zoom above 0")]
    Size,
}

impl ExportError {
    pub(crate) fn check_size(Pixels { width, height }: Pixels) -> Result<(), Self> {
        let fits = [width, height].iter().all(|side| (1..=MAX_PICTURE_SIDE).contains(side));
        if fits { Ok(()) } else { Err(Self::Size) }
    }
}

/// What to draw. The default is 1280x800 pixels of cells, fitted to the board.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PictureOptions {
    pub width: u32,
    pub height: u32,
    /// The cell in the middle of the picture.
    pub centre: Option<CellPos>,
    /// Pixels per cell.
    pub zoom: Option<f64>,
    pub view: View,
}

impl Default for PictureOptions {
    fn default() -> Self {
        Self { width: 1280, height: 800, centre: None, zoom: None, view: View::Cells }
    }
}

impl PictureOptions {
    /// `subject` is fitted unless the options say otherwise.
    pub(crate) fn scene(&self, subject: Subject, tiling: Tiling) -> Result<Scene, ExportError> {
        let pixels = Pixels::new(self.width, self.height);
        if self.zoom.is_some_and(|zoom| !(zoom > 0.0 && zoom.is_finite())) {
            return Err(ExportError::Size);
        }
        let fitted = match subject {
            Subject::Board(rect) => tiling.fitting(rect, pixels, 1.0),
            Subject::Cells(rect) => tiling.fitting(rect.grown(1), pixels, 0.9).at_most(64.0),
        };
        let zoom =
            self.zoom.map_or(fitted.zoom, |zoom| zoom.clamp(crate::render::camera::MIN_ZOOM, 1e6));
        let camera =
            self.centre.map_or(Camera { zoom, ..fitted }, |cell| Camera::on_cell(cell, zoom));
        Ok(Scene { view: self.view, tiling, ..Scene::new(camera.snapped(pixels), pixels) })
    }
}

/// What a fitted picture frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Subject {
    /// A finite board, edge to edge.
    Board(CellRect),
    /// Live cells, with a margin.
    Cells(CellRect),
}

impl Subject {
    /// An empty plane, close enough to draw on.
    pub const NOTHING: Self = Self::Cells(CellRect::centred(24, 24));

    pub fn of(board: &mut Board) -> Result<Self, BoardError> {
        if !board.grid().is_finite() {
            board.counts()?;
        }
        Ok(Self::as_last_counted(board))
    }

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
    writer.add(
        PictureMaker::new(board.context().gpu()?, scene, false)?
            .draw(board, &Progress::default())?,
    )?;
    writer.finish()
}

impl From<GpuError> for ExportError {
    fn from(error: GpuError) -> Self {
        Self::Board(error.into())
    }
}
