//! Exports pictures and films of a board at any size. Each frame is written as soon as it is drawn.

mod error;
mod frames;
mod gif;
mod mp4;
mod picture;

pub use error::ExportError;
pub(crate) use error::MAX_PICTURE_SIDE;
pub(crate) use frames::{ExportFormat, FrameWriter};
pub(crate) use picture::{PictureMaker, paste};

use super::subject::FitBounds;
use crate::engine::Board;
use crate::life::geometry::CellPos;
use crate::life::progress::Progress;
use crate::render::camera::{Camera, MIN_ZOOM, Pixels};
use crate::render::{Scene, Tiling, View};
use std::path::Path;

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
    pub(crate) fn scene(&self, subject: FitBounds, tiling: Tiling) -> Result<Scene, ExportError> {
        let pixels = Pixels::new(self.width, self.height);
        if self.zoom.is_some_and(|zoom| !(zoom > 0.0 && zoom.is_finite())) {
            return Err(ExportError::Size);
        }
        let fitted = match subject {
            FitBounds::Board(rect) => tiling.fitting(rect, pixels, 1.0),
            FitBounds::Cells(rect) => tiling.fitting(rect.padded(1), pixels, 0.9).at_most(64.0),
        };
        let zoom = self.zoom.map_or(fitted.zoom, |zoom| zoom.clamp(MIN_ZOOM, 1e6));
        let camera =
            self.centre.map_or(Camera { zoom, ..fitted }, |cell| Camera::on_cell(cell, zoom));
        Ok(Scene { view: self.view, tiling, ..Scene::new(camera.snapped(pixels), pixels) })
    }
}

/// Draws the board as it is now into a PNG file.
pub fn save_picture(
    board: &mut Board,
    options: &PictureOptions,
    path: impl AsRef<Path>,
) -> Result<(), ExportError> {
    let scene = options.scene(FitBounds::of(board)?, Tiling::of(board.rule(), board.grid()))?;
    let mut writer = FrameWriter::create(path.as_ref(), ExportFormat::Png, &scene, 1)?;
    let mut maker = PictureMaker::new(board.context().gpu()?, scene, false)?;
    writer.add(maker.draw(board, &Progress::default())?)?;
    writer.finish()
}
