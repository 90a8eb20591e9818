//! The commands that move the camera, and when to offer to find something for it to look at.

use crate::life::geometry::{CellPos, Point};
use crate::render::camera::PixelPos;
use std::time::{Duration, Instant};

#[derive(Clone, Debug)]
pub(crate) enum CameraCommand {
    ZoomIn,
    ZoomOut,
    /// Multiplies the zoom by a factor, and keeps the point at this pixel in place.
    ZoomAbout(PixelPos, f64),
    Fit,
    Follow,
    /// Follows the ship under this pixel, if there is one.
    FollowShipAt(PixelPos),
    FindActivity,
    /// Moves right and down by these shares of the window's height.
    Pan([f64; 2]),
    CentreOn(Point),
    GoToCell(CellPos),
}

/// The view must stay empty for this long before the offer is made, so that it does not flicker.
const PATIENCE: Duration = Duration::from_millis(700);

/// Keeps track of how long the window has shown no live cell, on a board that has some.
#[derive(Default)]
pub(crate) struct EmptyView {
    since: Option<Instant>,
}

impl EmptyView {
    pub(super) fn note(&mut self, is_empty: bool) {
        self.since = is_empty.then(|| self.since.unwrap_or_else(Instant::now));
    }

    /// Returns the time until the offer is due, if the view is empty.
    pub fn offer_due_in(&self) -> Option<Duration> {
        self.since.map(|since| PATIENCE.saturating_sub(since.elapsed()))
    }
}
