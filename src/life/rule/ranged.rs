//! The neighbourhoods and counts of Larger than Life rules.

use std::ops::RangeInclusive;

/// The GPU kernel reads a tile in halves, with a margin of this many cells on each side.
pub(crate) const MAX_RANGE: u32 = 24;

/// A rule with a wide neighbourhood. Its counts include the middle cell.
#[derive(Debug)]
pub(crate) struct Ranged {
    pub range: u32,
    /// The shape of the neighbourhood, as the letter after `N` in the rule string.
    pub(super) shape: char,
    pub births: Vec<RangeInclusive<u32>>,
    pub survivals: Vec<RangeInclusive<u32>>,
}

impl Ranged {
    /// Says whether the cell at this offset, which must be within range, is counted.
    pub fn counts(&self, x: i64, y: i64) -> bool {
        let range = i64::from(self.range);
        let is_on_axis = x == 0 || y == 0;
        let is_on_diagonal = x.abs() == y.abs();
        (x, y) == (0, 0)
            || match self.shape {
                'n' => x.abs() + y.abs() <= range,
                'c' => x * x + y * y <= range * range + range,
                '2' => x * x + y * y <= range * range,
                '+' => is_on_axis,
                'x' => is_on_diagonal,
                '*' => is_on_axis || is_on_diagonal,
                'h' => (x - y).abs() <= range,
                '#' => x.abs() == 1 || y.abs() == 1,
                'b' => (x + y) % 2 != 0,
                'd' => (x + y) % 2 == 0,
                _ => true,
            }
    }

    pub fn is_square(&self) -> bool {
        self.shape == 'm'
    }

    /// Returns the number of cells that are counted, which is the highest possible count.
    pub fn area(&self) -> u32 {
        let offsets = || -i64::from(self.range)..=self.range.into();
        offsets().map(|y| offsets().filter(|&x| self.counts(x, y)).count() as u32).sum()
    }
}
