//! Positions finer than a cell, which are as exact at the edge of the plane as at its middle.

use super::cells::{COORDINATE_LIMIT, CellPos, CellRect};

const FRACTION_BITS: u32 = 40;
const ONE: i128 = 1 << FRACTION_BITS;

/// A position in fixed point. Cell x spans from x to x + 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Point([i128; 2]);

impl Point {
    pub const fn corner_of(cell: CellPos) -> Self {
        Self([cell.x as i128 * ONE, cell.y as i128 * ONE])
    }

    pub fn middle_of(rect: CellRect) -> Self {
        let Self([x, y]) = Self::corner_of(rect.top_left());
        Self([x + i128::from(rect.width) * ONE / 2, y + i128::from(rect.height) * ONE / 2])
    }

    pub fn moved(self, cells: [f64; 2]) -> Self {
        let steps = cells.map(|along| (along * ONE as f64).round() as i128);
        Self([0, 1].map(|axis| self.0[axis].saturating_add(steps[axis])))
    }

    /// Returns the distance from `other` on each axis, in cells.
    pub fn offset_from(self, other: Self) -> [f64; 2] {
        [0, 1].map(|axis| self.0[axis].saturating_sub(other.0[axis]) as f64 / ONE as f64)
    }

    /// Returns the nearest point of the plane.
    pub fn on_plane(self) -> Self {
        let limit = i128::from(COORDINATE_LIMIT) * ONE;
        Self(self.0.map(|at| at.clamp(-limit, limit + ONE - 1)))
    }

    /// Returns the cell of the plane that holds this point, or else the nearest cell.
    pub fn cell(self) -> CellPos {
        let [x, y] = self.on_plane().0.map(|at| (at >> FRACTION_BITS) as i64);
        CellPos::new(x, y)
    }

    /// Returns the copy of this point that is nearest to `to`, where copies are `periods` apart. An
    /// axis with a period of 0 has no copies.
    pub fn nearest_copy(self, to: Self, periods: [i64; 2]) -> Self {
        Self([0, 1].map(|axis| match i128::from(periods[axis]) * ONE {
            0 => self.0[axis],
            period => {
                to.0[axis] + (self.0[axis] - to.0[axis] + period / 2).rem_euclid(period)
                    - period / 2
            }
        }))
    }
}
