//! The smallest squares of a quadtree, as rows of bits.

pub(crate) type LeafRow = u16;
pub(crate) type SquareRow = u32;

pub(crate) const LEAF_SIDE: usize = LeafRow::BITS as usize;
pub(crate) const LEAF_LEVEL: u32 = LEAF_SIDE.ilog2();

/// The cells of four leaves, as one square with twice their side.
pub(crate) type Square = [SquareRow; 2 * LEAF_SIDE];

/// Bit x of row y is the cell at (x, y) from its top left.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(32))]
pub(crate) struct Leaf(pub [LeafRow; LEAF_SIDE]);

impl Leaf {
    pub const EMPTY: Self = Self([0; LEAF_SIDE]);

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

    #[inline]
    pub(super) fn hash(&self) -> u64 {
        let pairs: &[[u64; 2]] = bytemuck::cast_slice(&self.0);
        let salted = |(&[a, b], salt): (&[u64; 2], u64)| {
            mixed(a ^ salt.wrapping_mul(SALTS[0]), b ^ salt.wrapping_mul(SALTS[1]))
        };
        pairs.iter().zip(1..).map(salted).fold(0, u64::wrapping_add)
    }
}

/// These constants are taken from the digits of pi.
pub(super) const SALTS: [u64; 2] = [0x243f_6a88_85a3_08d3, 0xa409_3822_299f_31d1];

#[inline]
pub(super) fn mixed(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}
