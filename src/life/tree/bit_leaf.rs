//! The leaves of a tree of cells with two states, as rows of bits.

use super::leaf::{Leaf, Merge, hash_words};

pub(crate) type LeafRow = u16;
pub(crate) type SquareRow = u32;

pub(crate) const LEAF_SIDE: usize = LeafRow::BITS as usize;
pub(crate) const LEAF_LEVEL: u32 = LEAF_SIDE.ilog2();

/// The cells of four leaves, as one square with twice their side.
pub(crate) type Square = [SquareRow; 2 * LEAF_SIDE];

/// Bit x of row y is the cell at (x, y) from its top left.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct BitLeaf(pub [LeafRow; LEAF_SIDE]);

impl BitLeaf {
    /// Returns the part of `square` that starts at (`x`, `y`).
    #[inline]
    pub fn cut_from(square: &Square, x: usize, y: usize) -> Self {
        Self(std::array::from_fn(|row| (square[y + row] >> x) as LeafRow))
    }

    #[inline]
    pub fn square_of([nw, ne, sw, se]: [&Self; 4]) -> Square {
        let mut square = [0; _];
        for (rows, [left, right]) in square.chunks_mut(LEAF_SIDE).zip([[nw, ne], [sw, se]]) {
            for (y, row) in rows.iter_mut().enumerate() {
                *row = SquareRow::from(left.0[y]) | SquareRow::from(right.0[y]) << LEAF_SIDE;
            }
        }
        square
    }
}

impl Leaf for BitLeaf {
    const LEVEL: u32 = LEAF_LEVEL;
    const EMPTY: Self = Self([0; LEAF_SIDE]);
    const FULL: Self = Self([LeafRow::MAX; LEAF_SIDE]);

    #[inline]
    fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    #[inline]
    fn hash(&self) -> u64 {
        hash_words(bytemuck::cast_slice(&self.0))
    }

    fn state(&self, x: usize, y: usize) -> u8 {
        (self.0[y] >> x & 1) as u8
    }

    #[inline]
    fn live(&self) -> Self {
        *self
    }

    #[inline]
    fn within(&self, mask: &Self) -> Self {
        self.merged(mask, |cells, mask| cells & mask)
    }

    #[inline]
    fn merged(&self, other: &Self, merge: Merge) -> Self {
        Self(std::array::from_fn(|y| merge(self.0[y].into(), other.0[y].into()) as LeafRow))
    }

    #[inline]
    fn middle_of(four: [&Self; 4]) -> Self {
        Self::cut_from(&Self::square_of(four), LEAF_SIDE / 2, LEAF_SIDE / 2)
    }
}
