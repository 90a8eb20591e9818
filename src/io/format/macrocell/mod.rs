//! Golly's macrocell format: a quadtree in which equal squares are written once.
//!
//! A node of level k is a square of side 2^k. The root is centred on the origin, but one row down:
//! its south-east quarter starts at (0, 1).

mod read;
mod tree;
mod write;

pub(super) use read::read;
pub(super) use write::write;

/// An 8x8 square, held in a `u64` with one byte a row.
const LEAF_LEVEL: u8 = 3;

/// A square the size of a block of cells.
const BLOCK_LEVEL: u8 = crate::life::pattern::BLOCK_SIDE.ilog2() as u8;

/// The place of each child within its parent, in the order they are written.
const QUARTERS: [(u8, u8); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
