//! Blocks, the bit-packed squares of 64x64 cells in which a set of cells is stored.

use crate::life::geometry::{CellPos, CellRect};

pub(crate) const BLOCK_SIDE: i64 = 64;

/// The memory that one occupied block takes, including its share of the hash map.
pub(crate) const BLOCK_BYTES: u64 = 576;

/// Bit x of row y is the cell at (x, y) from the block's top left.
pub(crate) type Block = [u64; BLOCK_SIDE as usize];

pub(crate) const EMPTY_BLOCK: Block = [0; BLOCK_SIDE as usize];

/// The position of a block, counted in blocks. Positions sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct BlockPos {
    pub y: i64,
    pub x: i64,
}

impl BlockPos {
    pub const fn containing(cell: CellPos) -> Self {
        Self { x: cell.x.div_euclid(BLOCK_SIDE), y: cell.y.div_euclid(BLOCK_SIDE) }
    }

    pub const fn rect(self) -> CellRect {
        CellRect::new(self.x * BLOCK_SIDE, self.y * BLOCK_SIDE, BLOCK_SIDE, BLOCK_SIDE)
    }

    /// Returns every block that `rect` touches.
    pub fn covering(rect: CellRect) -> impl Iterator<Item = Self> {
        let first = Self::containing(rect.top_left());
        let last = Self::containing(CellPos::new(rect.right() - 1, rect.bottom() - 1));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self { x, y }))
    }

    /// Returns how many blocks `rect` touches. The count saturates.
    pub fn count_covering(rect: CellRect) -> u64 {
        let first = Self::containing(rect.top_left());
        let last = Self::containing(CellPos::new(rect.right() - 1, rect.bottom() - 1));
        (last.x.abs_diff(first.x) + 1).saturating_mul(last.y.abs_diff(first.y) + 1)
    }

    /// Returns the most memory that two-state cells within `rect` can take. The count saturates.
    pub fn bytes_covering(rect: CellRect) -> u64 {
        Self::count_covering(rect).saturating_mul(BLOCK_BYTES)
    }

    /// Returns the cells of this block that lie in `rect`.
    pub fn mask(self, rect: CellRect) -> Block {
        let mut mask = EMPTY_BLOCK;
        if let Some(part) = self.rect().intersection(rect) {
            let part = part.translated(-self.rect().top_left());
            let columns = (u64::MAX >> (BLOCK_SIDE - part.width)) << part.x;
            mask[part.y as usize..part.bottom() as usize].fill(columns);
        }
        mask
    }
}

/// Returns the positions of the ones in `word`, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Swaps rows with columns. It swaps the two off-diagonal quarters of the block, then those of each
/// quarter, and so on down to single cells.
pub(super) fn transpose(block: &mut Block) {
    for half in [32, 16, 8, 4, 2, 1] {
        let left_halves = u64::MAX / ((1 << half) + 1);
        for rows in block.chunks_exact_mut(2 * half) {
            let (upper, lower) = rows.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & left_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}

pub(super) fn block_bounds(at: BlockPos, block: &Block) -> Option<CellRect> {
    let columns = block.iter().fold(0, |columns, row| columns | row);
    let top = block.iter().position(|&row| row != 0)? as i64;
    let bottom = block.iter().rposition(|&row| row != 0)? as i64;
    let first = CellPos::new(columns.trailing_zeros().into(), top);
    let last = CellPos::new(columns.ilog2().into(), bottom);
    Some(CellRect::spanning(first, last).translated(at.rect().top_left()))
}
