//! The squares of cells over which a shaped soup's density is constant.

use std::ops::Range;

/// A weight is a share of the soup's density, out of this.
pub(super) const FULL_WEIGHT: u32 = 1 << 16;

/// A rectangle of the squares over which the density is constant.
pub(super) struct Samples {
    /// The side of a square in cells, which is a power of two.
    pub side: u32,
    /// The columns and rows of squares, counted from the soup's top left.
    pub ranges: [Range<u32>; 2],
}

impl Samples {
    pub fn count(&self) -> usize {
        self.ranges[0].len() * self.ranges[1].len()
    }

    /// Returns twice the coordinate of each square's centre on one axis, which is a whole number.
    pub fn doubled_centres(&self, axis: usize) -> impl Iterator<Item = u64> {
        self.ranges[axis].clone().map(|index| (2 * u64::from(index) + 1) * u64::from(self.side))
    }

    /// Cuts a soup's side into equal `parts`, and returns the part that holds each square's centre.
    pub fn parts(&self, axis: usize, soup_side: u32, parts: u32) -> Vec<u32> {
        let part = |doubled: u64| doubled * u64::from(parts) / (2 * u64::from(soup_side));
        self.doubled_centres(axis).map(|at| part(at).min(u64::from(parts) - 1) as u32).collect()
    }
}
