//! Squares or hexagons. A camera knows only squares: for hexagons its picture is then slanted, so
//! that each row lies half a cell to the left of the one above, and the rows close up.

use super::camera::{Camera, PixelPos, Pixels};
use crate::life::geometry::{CellPos, CellRect, Point};
use crate::life::rule::{Neighbourhood, Rule};

/// From one row of hexagons to the next, in cells: the square root of 3, over 2.
pub(super) const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Tiling {
    #[default]
    Squares,
    Hexagons,
}

impl Tiling {
    pub fn of(rule: &Rule) -> Self {
        if rule.neighbourhood() == Neighbourhood::Hexagonal {
            Self::Hexagons
        } else {
            Self::Squares
        }
    }

    /// From the camera's picture to the one that is seen.
    pub fn slanted(self, pixel: PixelPos, pixels: Pixels) -> PixelPos {
        let (middle, down) = (pixels.middle(), pixel.y - pixels.middle().y);
        match self {
            Self::Squares => pixel,
            Self::Hexagons => PixelPos { x: pixel.x - down / 2.0, y: middle.y + down * ROW_PITCH },
        }
    }

    pub fn unslanted(self, pixel: PixelPos, pixels: Pixels) -> PixelPos {
        let (middle, down) = (pixels.middle(), (pixel.y - pixels.middle().y) / ROW_PITCH);
        match self {
            Self::Squares => pixel,
            Self::Hexagons => PixelPos { x: pixel.x + down / 2.0, y: middle.y + down },
        }
    }

    /// The top left and bottom right of all that the camera must draw to fill the picture.
    pub fn unslanted_corners(self, pixels: Pixels) -> [PixelPos; 2] {
        let far_corner = PixelPos { x: pixels.width.into(), y: pixels.height.into() };
        [PixelPos::default(), far_corner].map(|corner| self.unslanted(corner, pixels))
    }

    pub fn visible_cells(self, camera: Camera, pixels: Pixels) -> CellRect {
        let [first, last] = self.unslanted_corners(pixels).map(|at| camera.cell_at(at, pixels));
        CellRect::spanning(first, last)
    }

    /// Shows `rect` in `share` of the picture's width or height.
    pub fn fitting(self, rect: CellRect, pixels: Pixels, share: f64) -> Camera {
        let square = Camera::fitting(rect, pixels, share);
        let (width, height) =
            (rect.width.saturating_add(rect.height / 2), (rect.height as f64 * ROW_PITCH).ceil());
        let drawn = Camera::fitting(CellRect::centred(width, height as i64), pixels, share);
        if self == Self::Squares { square } else { Camera { zoom: drawn.zoom, ..square } }
    }

    /// The cell that is drawn at a point of the board.
    pub fn cell_at(self, point: Point) -> CellPos {
        let corner = Point::corner_of(point.cell());
        let [x, y] = point.offset_from(corner);
        let nearest_in = |row: f64| {
            let along = x - (y - row) / 2.0;
            let column = along.floor() + 0.5;
            ((along - column).hypot((y - row) * ROW_PITCH), [column, row])
        };
        let [above, below] = [0.5, 1.5].map(|on| nearest_in((y - 0.5).floor() + on));
        match self {
            Self::Squares => point.cell(),
            Self::Hexagons => {
                corner.moved((if above.0 < below.0 { above } else { below }).1).cell()
            }
        }
    }
}
