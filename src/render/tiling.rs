//! Lays cells out as squares, hexagons or triangles. A camera knows only squares. For hexagons its
//! picture is slanted, so that each row lies half a cell to the left of the one above, and the rows
//! close up. For triangles the rows are stretched, and each cell overlaps half of the next.

use super::camera::{Camera, PixelPos, Pixels};
use crate::life::geometry::{CellPos, CellRect, Grid, Point};
use crate::life::rule::{Neighbourhood, Rule};

/// The distance in cells between two rows of hexagons, which is half the square root of 3.
pub(super) const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tiling {
    #[default]
    Squares,
    Hexagons,
    /// Even triangles point down, and odd ones up. The grid says which cells are odd.
    Triangles(Grid),
}

impl Tiling {
    pub fn of(rule: &Rule, grid: Grid) -> Self {
        match rule.neighbourhood() {
            _ if rule.is_triangular() => Self::Triangles(grid),
            Neighbourhood::Hexagonal => Self::Hexagons,
            _ => Self::Squares,
        }
    }

    /// Returns how far each row lies to the left of the one above, and how far below it, in cells.
    pub(super) const fn slant_and_pitch(self) -> [f64; 2] {
        match self {
            Self::Squares => [0.0, 1.0],
            Self::Hexagons => [0.5, ROW_PITCH],
            Self::Triangles(_) => [0.0, 2.0 * ROW_PITCH],
        }
    }

    /// Maps a pixel of the camera's square picture to the picture that is seen.
    pub fn slanted(self, pixel: PixelPos, pixels: Pixels) -> PixelPos {
        let [slant, pitch] = self.slant_and_pitch();
        let down = pixel.y - pixels.middle().y;
        PixelPos { x: pixel.x - down * slant, y: pixel.y + down * (pitch - 1.0) }
    }

    pub fn unslanted(self, pixel: PixelPos, pixels: Pixels) -> PixelPos {
        let [slant, pitch] = self.slant_and_pitch();
        let down = (pixel.y - pixels.middle().y) / pitch;
        PixelPos { x: pixel.x + down * slant, y: pixel.y - down * (pitch - 1.0) }
    }

    /// Returns the top left and bottom right of all that the camera must draw to fill the picture.
    pub fn unslanted_corners(self, pixels: Pixels) -> [PixelPos; 2] {
        let far_corner = PixelPos { x: pixels.width.into(), y: pixels.height.into() };
        [PixelPos::default(), far_corner].map(|corner| self.unslanted(corner, pixels))
    }

    pub fn visible_cells(self, camera: Camera, pixels: Pixels) -> CellRect {
        let [first, last] = self.unslanted_corners(pixels).map(|at| camera.cell_at(at, pixels));
        CellRect::spanning(first, last)
    }

    /// Returns the camera at which `rect` fills `share` of the picture's width or height.
    pub fn fitting(self, rect: CellRect, pixels: Pixels, share: f64) -> Camera {
        let [width, height] = self.drawn_size(rect).map(|side| side as i64);
        let zoom = Camera::fitting(CellRect::centred(width, height), pixels, share).zoom;
        Camera { centre: Point::middle_of(rect), zoom }
    }

    /// Returns the width and height that `rect` is drawn with, at one pixel a cell.
    pub fn drawn_size(self, rect: CellRect) -> [f64; 2] {
        let [slant, pitch] = self.slant_and_pitch();
        let height = rect.height as f64;
        [rect.width as f64 + (height * slant).floor(), (height * pitch).ceil()]
    }

    /// Returns the cell that is drawn at a point of the board.
    pub fn cell_at(self, point: Point) -> CellPos {
        if self == Self::Squares {
            return point.cell();
        }
        let corner = Point::corner_of(point.cell());
        let [x, y] = point.offset_from(corner);
        if let Self::Triangles(grid) = self {
            let half_width = if grid.is_odd(point.cell()) { y } else { 1.0 - y };
            let beyond = if (x - 0.5).abs() > half_width { (x - 0.5).signum() } else { 0.0 };
            return point.cell() + CellPos::new(beyond as i64, 0);
        }
        let centre_in = |row: f64| [(x - (y - row) / 2.0).floor() + 0.5, row];
        let distance =
            |[column, row]: [f64; 2]| (x - (y - row) / 2.0 - column).hypot((y - row) * ROW_PITCH);
        let [above, below] = [0.5, 1.5].map(|down| centre_in((y - 0.5).floor() + down));
        corner.moved(if distance(above) < distance(below) { above } else { below }).cell()
    }
}
