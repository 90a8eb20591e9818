//! Finds the camera that fits a board or a pattern clear of the overlay.

use super::camera::{Camera, PixelPos, Pixels};
use super::{FitBounds, Split, Tiling};
use crate::life::geometry::{Grid, Point};

/// The closest zoom, in points per cell.
pub(super) const MAX_ZOOM: f64 = 64.0;

/// A small pattern is fitted no closer than this, in points per cell.
const PATTERN_ZOOM: f64 = 20.0;

/// How much of each side of the window the overlay covers, in points.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Insets {
    /// These are the left and the top.
    pub before: [f64; 2],
    /// These are the right and the bottom.
    pub after: [f64; 2],
}

/// The pane that something is to be fitted in.
#[derive(Clone, Copy)]
pub(super) struct Framing {
    pub pixels: Pixels,
    pub pixel_ratio: f64,
    pub tiling: Tiling,
}

impl Framing {
    fn fitting(self, subject: FitBounds, area: Pixels) -> Camera {
        let (share, closest) = match subject {
            FitBounds::Board(_) => (1.0, MAX_ZOOM),
            FitBounds::Cells(_) => (0.85, PATTERN_ZOOM),
        };
        self.tiling.fitting(subject.rect(), area, share).at_most(closest * self.pixel_ratio)
    }

    /// Leaves the same margin on opposite sides. A torus and its copies fill the whole pane.
    pub fn centred(self, subject: FitBounds, split: Split, grid: Grid) -> Camera {
        if !grid.periods().contains(&0) {
            return Camera::fitting(subject.rect(), self.pixels, 1.0)
                .at_most(MAX_ZOOM * self.pixel_ratio);
        }
        let clear = |side: u32, taken: f64| {
            (f64::from(side) - taken * self.pixel_ratio).max(f64::from(side) / 2.0) as u32
        };
        let [columns, rows] = split.shape().map(f64::from);
        let Pixels { width, height } = self.pixels;
        self.fitting(
            subject,
            Pixels::new(clear(width, 140.0 / columns), clear(height, 200.0 / rows)),
        )
    }

    /// Fits `subject` between the insets, as near to the middle of the window as it can be.
    pub fn within(self, insets: Insets, subject: FitBounds) -> Camera {
        let sides = [self.pixels.width, self.pixels.height].map(f64::from);
        let free = [0, 1].map(|axis| {
            let taken = [insets.before[axis], insets.after[axis]].map(|it| it * self.pixel_ratio);
            // In a tiny window the overlay has to cover some of the board.
            let shrink = (0.75 * sides[axis] / (taken[0] + taken[1])).min(1.0);
            taken[0] * shrink..sides[axis] - taken[1] * shrink
        });
        let [width, height] = free.each_ref().map(|span| ((span.end - span.start) as u32).max(1));
        let zoom = self.fitting(subject, Pixels::new(width, height)).zoom;
        let drawn = self.tiling.drawn_size(subject.rect());
        let [x, y] = [0, 1].map(|axis| {
            let half = drawn[axis] * zoom / 2.0;
            let margin =
                if let FitBounds::Cells(_) = subject { 8.0 * self.pixel_ratio } else { 0.0 };
            (sides[axis] / 2.0)
                .min(free[axis].end - half - margin)
                .max(free[axis].start + half + margin)
        });
        let pixel = self.tiling.unslanted(PixelPos { x, y }, self.pixels);
        Camera::pinned(Point::middle_of(subject.rect()), pixel, self.pixels, zoom)
    }
}
