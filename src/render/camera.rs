//! Maps cells to pixels and back.

use crate::life::geometry::{CellPos, CellRect, Point};

/// A position in a picture, in pixels from its top left corner.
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

    /// Returns the pixels per point for a picture that is laid out like a window of 1280x800
    /// points.
    pub fn default_ratio(self) -> f64 {
        (f64::from(self.width) / 1280.0).min(f64::from(self.height) / 800.0)
    }

    pub fn middle(self) -> PixelPos {
        PixelPos { x: f64::from(self.width) / 2.0, y: f64::from(self.height) / 2.0 }
    }
}

/// This zoom is far enough out to fit the whole plane.
pub(crate) const MIN_ZOOM: f64 = 1e-17;

/// A centre and a zoom. A camera is exact anywhere on the plane, because floating point, here and
/// in shaders, only ever holds an offset from something in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The point in the middle of the picture.
    pub centre: Point,
    /// Pixels per cell.
    pub zoom: f64,
}

impl Camera {
    pub fn on_cell(cell: CellPos, zoom: f64) -> Self {
        Self { centre: Point::corner_of(cell).moved([0.5; 2]), zoom }
    }

    /// Returns the camera at which `rect` fills `share` of the picture's width or height.
    pub fn fitting(rect: CellRect, pixels: Pixels, share: f64) -> Self {
        let width = rect.width as f64;
        let height = rect.height as f64;
        let zoom = share * (f64::from(pixels.width) / width).min(f64::from(pixels.height) / height);
        Self { centre: Point::middle_of(rect), zoom: zoom.max(MIN_ZOOM) }
    }

    pub fn at_most(self, zoom: f64) -> Self {
        Self { zoom: self.zoom.min(zoom), ..self }
    }

    pub fn point_at(self, pixel: PixelPos, pixels: Pixels) -> Point {
        let middle = pixels.middle();
        self.centre.moved([pixel.x - middle.x, pixel.y - middle.y].map(|offset| offset / self.zoom))
    }

    pub fn cell_at(self, pixel: PixelPos, pixels: Pixels) -> CellPos {
        self.point_at(pixel, pixels).cell()
    }

    /// Returns where the top left corner of `cell` is drawn.
    pub fn pixel_of(self, cell: CellPos, pixels: Pixels) -> PixelPos {
        let middle = pixels.middle();
        let [x, y] = Point::corner_of(cell).offset_from(self.centre);
        PixelPos { x: middle.x + x * self.zoom, y: middle.y + y * self.zoom }
    }

    /// Returns the camera with this zoom that shows `point` at `pixel`.
    pub fn pinned(point: Point, pixel: PixelPos, pixels: Pixels, zoom: f64) -> Self {
        let middle = pixels.middle();
        let back = [middle.x - pixel.x, middle.y - pixel.y].map(|offset| offset / zoom);
        Self { centre: point.moved(back), zoom }
    }

    /// Moves the camera by less than a pixel, so that at an integer zoom the cells' borders fall
    /// between pixels.
    pub fn snapped(self, pixels: Pixels) -> Self {
        let cell = self.cell_at(pixels.middle(), pixels);
        let PixelPos { x, y } = self.pixel_of(cell, pixels);
        Self::pinned(
            Point::corner_of(cell),
            PixelPos { x: x.round(), y: y.round() },
            pixels,
            self.zoom,
        )
    }

    /// Interpolates towards `goal`. The zoom changes geometrically, about the one point that both
    /// cameras draw in the same place, so a zoom about the pointer stays on the pointer.
    pub fn towards(self, goal: Self, part: f64) -> Self {
        // Measuring from the closer end keeps the rounding error under a pixel at every zoom on the
        // way.
        if goal.zoom > self.zoom {
            return goal.towards(self, 1.0 - part);
        }
        let zoom = self.zoom * (goal.zoom / self.zoom).powf(part);
        let span_change = 1.0 / goal.zoom - 1.0 / self.zoom;
        let is_pan = (span_change * self.zoom).abs() < 1e-6;
        let along = if is_pan { part } else { (1.0 / zoom - 1.0 / self.zoom) / span_change };
        Self { centre: self.centre_towards(goal, along), zoom }
    }

    /// Returns the camera after `part` of a flight's time. The flight starts and ends gently.
    pub fn flown_to(self, goal: Self, part: f64, pixels: Pixels) -> Self {
        match part {
            ..=0.0 => self,
            1.0.. => goal,
            _ => flown(self, goal, part * part * (3.0 - 2.0 * part), pixels),
        }
    }

    fn centre_towards(self, goal: Self, part: f64) -> Point {
        self.centre.moved(goal.centre.offset_from(self.centre).map(|offset| offset * part))
    }

    /// Returns the distance between the two centres, in cells.
    pub fn distance_to(self, other: Self) -> f64 {
        let [x, y] = self.centre.offset_from(other.centre);
        x.hypot(y)
    }
}

/// Follows van Wijk and Nuij's smooth zoom and pan, which covers a long way by zooming out first.
fn flown(from: Camera, to: Camera, part: f64, pixels: Pixels) -> Camera {
    let side = f64::from(pixels.height);
    let start_span = side / from.zoom;
    let end_span = side / to.zoom;
    let distance = from.distance_to(to);
    if distance < start_span.max(end_span) / 2.0 {
        return from.towards(to, part);
    }
    let angle = |span: f64, sign: f64| {
        -((end_span.powi(2) - start_span.powi(2) + sign * 4.0 * distance.powi(2))
            / (4.0 * span * distance))
            .asinh()
    };
    let first = angle(start_span, 1.0);
    let transformed = part * (angle(end_span, -1.0) - first);
    let along = start_span / (2.0 * distance) * transformed.sinh() / (first + transformed).cosh();
    // Only measuring from the nearer end places the camera exactly enough for its zoom.
    if along > 0.75 {
        return flown(to, from, 1.0 - part, pixels);
    }
    let zoom = from.zoom * (first + transformed).cosh() / first.cosh();
    Camera { centre: from.centre_towards(to, along), zoom }
}
