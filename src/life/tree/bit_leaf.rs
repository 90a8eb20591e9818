//! The leaves of a tree of cells with two states, as rows of bits.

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
