//! A pattern: cells, and everything else that a file says about them.

mod algebra;
mod block;
mod cells;
mod placement;
mod states;
#[cfg(test)]
mod tests;
mod trees;
mod value;

pub(crate) use algebra::Transform;
pub(crate) use block::{BLOCK_BYTES, BLOCK_SIDE, Block, BlockPos, set_bits};
pub use cells::Cells;
pub(crate) use cells::MAX_EXPANSION_BYTES;
pub use placement::DoesNotFit;
pub(crate) use trees::CellLeaf;
pub use value::{Notes, Pattern};
