//! The commands that move the camera.

use super::appearance::Appearance;
use crate::life::geometry::{CellPos, Point};
use crate::render::Navigator;
use crate::render::camera::PixelPos;
use crate::session::Status;

#[derive(Clone, Debug)]
pub(crate) enum CameraCommand {
    ZoomIn,
    ZoomOut,
    /// Multiplies the zoom by a factor, and keeps the point at this pixel in place.
    ZoomAbout(PixelPos, f64),
    Fit,
    Follow,
    /// Moves right and down by these shares of the window's height.
    Pan([f64; 2]),
    CentreOn(Point),
    GoToCell(CellPos),
}

impl CameraCommand {
    pub(super) fn apply(self, navigator: &mut Navigator, look: &mut Appearance, status: &Status) {
        match self {
            Self::ZoomIn => navigator.zoom_about(navigator.pixels.middle(), 2.0),
            Self::ZoomOut => navigator.zoom_about(navigator.pixels.middle(), 0.5),
            Self::ZoomAbout(pixel, factor) => navigator.zoom_about(pixel, factor),
            Self::Fit => navigator.fit(status.subject),
            Self::Follow => navigator.is_following ^= true,
            Self::Pan(by) => navigator.pan(by),
            Self::CentreOn(point) => navigator.centre_on(point),
            Self::GoToCell(cell) => {
                look.outlined_cell = Some(cell);
                navigator.fly_to_cell(cell);
            }
        }
    }
}
