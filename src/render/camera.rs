//! The map between cells and pixels.

use crate::life::geometry::{COORDINATE_LIMIT, CellPos, CellRect};

/// A place in a picture, in pixels from its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PixelPos {
    pub x: f64,
    pub y: f64,
}

/// The size of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Pixels {
    pub width: u32,
    pub height: u32,
}

impl Pixels {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    pub fn middle(self) -> PixelPos {
        PixelPos { x: f64::from(self.width) / 2.0, y: f64::from(self.height) / 2.0 }
    }
}

/// Far enough out to fit the whole plane.
pub(crate) const LEAST_ZOOM: f64 = 1e-10;

/// At the coordinate limit an `f64` still resolves 2^-15 of a cell. Shaders, whose `f32` would
/// not, are only ever given offsets from a nearby tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The point in the middle of the picture, in cells. Cell x spans x to x + 1.
    pub centre: [f64; 2],
    /// Pixels per cell.
    pub zoom: f64,
}

impl Camera {
    pub fn on_cell(cell: CellPos, zoom: f64) -> Self {
        Self { centre: [cell.x as f64 + 0.5, cell.y as f64 + 0.5], zoom }
    }

    /// Shows `rect` in `share` of the picture's width or height.
    pub fn fitting(rect: CellRect, pixels: Pixels, share: f64) -> Self {
        let (width, height) = (rect.width as f64, rect.height as f64);
        let zoom = share * (f64::from(pixels.width) / width).min(f64::from(pixels.height) / height);
        Self {
            centre: [rect.x as f64 + width / 2.0, rect.y as f64 + height / 2.0],
            zoom: zoom.max(LEAST_ZOOM),
        }
    }

    pub fn at_most(self, zoom: f64) -> Self {
        Self { zoom: self.zoom.min(zoom), ..self }
    }

    pub fn point_at(self, pixel: PixelPos, pixels: Pixels) -> [f64; 2] {
        let middle = pixels.middle();
        [
            self.centre[0] + (pixel.x - middle.x) / self.zoom,
            self.centre[1] + (pixel.y - middle.y) / self.zoom,
        ]
    }

    pub fn cell_at(self, pixel: PixelPos, pixels: Pixels) -> CellPos {
        Self::cell_holding(self.point_at(pixel, pixels))
    }

    pub fn cell_holding(point: [f64; 2]) -> CellPos {
        let reach = 2.0 * COORDINATE_LIMIT as f64;
        let [x, y] = point.map(|at| at.clamp(-reach, reach).floor() as i64);
        CellPos::new(x, y)
    }

    /// Where the top left corner of `cell` is drawn.
    pub fn pixel_of(self, cell: CellPos, pixels: Pixels) -> PixelPos {
        let middle = pixels.middle();
        PixelPos {
            x: middle.x + (cell.x as f64 - self.centre[0]) * self.zoom,
            y: middle.y + (cell.y as f64 - self.centre[1]) * self.zoom,
        }
    }

    /// The camera at this zoom that shows `point` at `pixel`.
    pub fn pinning(point: [f64; 2], pixel: PixelPos, pixels: Pixels, zoom: f64) -> Self {
        let offset = Self { centre: [0.0; 2], zoom }.point_at(pixel, pixels);
        Self { centre: [point[0] - offset[0], point[1] - offset[1]], zoom }
    }

    /// Moved by under a pixel, so that at a whole zoom the cells' borders fall between pixels.
    pub fn snapped(self, pixels: Pixels) -> Self {
        let cell = self.cell_at(pixels.middle(), pixels);
        let PixelPos { x, y } = self.pixel_of(cell, pixels);
        Self::pinning(
            [cell.x as f64, cell.y as f64],
            PixelPos { x: x.round(), y: y.round() },
            pixels,
            self.zoom,
        )
    }

    /// Part of the way to `goal`. Zoom changes by equal factors, about the one point that both
    /// cameras draw in the same place, so a zoom about the pointer keeps to the pointer.
    pub fn towards(self, goal: Self, part: f64) -> Self {
        let zoom = self.zoom * (goal.zoom / self.zoom).powf(part);
        let span_change = 1.0 / goal.zoom - 1.0 / self.zoom;
        let is_pan = (span_change * self.zoom).abs() < 1e-6;
        let along = if is_pan { part } else { (1.0 / zoom - 1.0 / self.zoom) / span_change };
        let between =
            |axis: usize| self.centre[axis] + (goal.centre[axis] - self.centre[axis]) * along;
        Self { centre: [between(0), between(1)], zoom }
    }

    /// How far apart the two centres are, in cells.
    pub fn distance_to(self, other: Self) -> f64 {
        (self.centre[0] - other.centre[0]).hypot(self.centre[1] - other.centre[1])
    }
}
