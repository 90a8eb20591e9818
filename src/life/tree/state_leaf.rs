//! The leaves of a tree of cells with up to 256 states, as rows of bytes.

use super::bit_leaf::{BitLeaf, LeafRow};
use super::leaf::{Leaf, Merge, hash_words};

/// Each cell of these leaves is computed by itself, so they are smaller than leaves of bits. On
/// Golly's machines, leaves of 8x8 were a third slower.
const LEVEL: u32 = 2;
const SIDE: usize = 1 << LEVEL;

/// The states of four leaves, as one square with twice their side.
pub(crate) type StateSquare = [[u8; 2 * SIDE]; 2 * SIDE];

/// Element x of row y is the state of the cell at (x, y) from its top left.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(16))]
pub(crate) struct StateLeaf(pub [[u8; SIDE]; SIDE]);

impl StateLeaf {
    pub fn from_fn(state: impl Fn(usize, usize) -> u8) -> Self {
        Self(std::array::from_fn(|y| std::array::from_fn(|x| state(x, y))))
    }

    #[inline(always)]
    pub fn square_of([nw, ne, sw, se]: [&Self; 4]) -> StateSquare {
        let mut square = [[0; _]; _];
        for (rows, [left, right]) in square.chunks_mut(SIDE).zip([[nw, ne], [sw, se]]) {
            for (y, row) in rows.iter_mut().enumerate() {
                row[..SIDE].copy_from_slice(&left.0[y]);
                row[SIDE..].copy_from_slice(&right.0[y]);
            }
        }
        square
    }

    #[inline(always)]
    pub fn middle_of_square(square: &StateSquare) -> Self {
        let mut middle = Self::EMPTY;
        for (row, wide) in middle.0.iter_mut().zip(&square[SIDE / 2..]) {
            row.copy_from_slice(&wide[SIDE / 2..][..SIDE]);
        }
        middle
    }
}

impl Leaf for StateLeaf {
    const LEVEL: u32 = LEVEL;
    const EMPTY: Self = Self([[0; SIDE]; SIDE]);
    const FULL: Self = Self([[1; SIDE]; SIDE]);

    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    #[inline]
    fn hash(&self) -> u64 {
        hash_words(bytemuck::cast_slice(&self.0))
    }

    fn state(&self, x: usize, y: usize) -> u8 {
        self.0[y][x]
    }

    fn live(&self) -> BitLeaf {
        let mut live = BitLeaf::EMPTY;
        for (bits, row) in live.0.iter_mut().zip(&self.0) {
            *bits = row.iter().rfold(0, |bits, &state| bits << 1 | LeafRow::from(state != 0));
        }
        live
    }

    fn within(&self, mask: &BitLeaf) -> Self {
        Self::from_fn(|x, y| self.0[y][x] * mask.state(x, y))
    }

    fn merged(&self, other: &Self, merge: Merge) -> Self {
        Self::from_fn(|x, y| merge(self.0[y][x].into(), other.0[y][x].into()) as u8)
    }

    #[inline]
    fn middle_of(four: [&Self; 4]) -> Self {
        Self::middle_of_square(&Self::square_of(four))
    }
}
