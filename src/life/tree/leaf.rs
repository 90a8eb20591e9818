//! What a quadtree needs of its smallest squares. A leaf holds either one bit or one byte for each
//! cell.

use super::bit_leaf::{BitLeaf, LEAF_LEVEL, LEAF_SIDE, LeafRow};

/// A merge combines two words of cells, bit by bit. Where both bits are 0, the result must be 0.
pub(crate) type Merge = fn(u64, u64) -> u64;

pub(crate) trait Leaf: Copy + Eq + Send + Sync + 'static {
    const LEVEL: u32;
    const SIDE: usize = 1 << Self::LEVEL;
    const EMPTY: Self;
    /// A leaf in which every cell is alive.
    const FULL: Self;

    fn is_empty(&self) -> bool;

    fn hash(&self) -> u64;

    /// Returns the state of the cell at (`x`, `y`) from the top left.
    fn state(&self, x: usize, y: usize) -> u8;

    /// Returns the cells that are in any state but 0, at the top left of a [`BitLeaf`].
    fn live(&self) -> BitLeaf;

    /// Returns the cells whose positions are set in `mask`.
    fn within(&self, mask: &BitLeaf) -> Self;

    fn merged(&self, other: &Self, merge: Merge) -> Self;

    /// Returns the leaf that lies in the middle of these four.
    fn middle_of(four: [&Self; 4]) -> Self;
}

/// These constants are taken from the digits of pi.
pub(super) const SALTS: [u64; 2] = [0x243f_6a88_85a3_08d3, 0xa409_3822_299f_31d1];

#[inline]
pub(super) fn mixed(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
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

/// Hashes a leaf's cells, which are given as pairs of words.
#[inline]
pub(super) fn hash_words(pairs: &[[u64; 2]]) -> u64 {
    let salted = |(&[a, b], salt): (&[u64; 2], u64)| {
        mixed(a ^ salt.wrapping_mul(SALTS[0]), b ^ salt.wrapping_mul(SALTS[1]))
    };
    pairs.iter().zip(1..).map(salted).fold(0, u64::wrapping_add)
}
