//! A sparse set of live cells, bit-packed in square blocks.

use crate::life::geometry::{CellPos, CellRect};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::fmt;

/// The side of a block, in cells.
pub(crate) const BLOCK_SIDE: i64 = 64;

/// What one occupied block costs, with its share of the map.
pub(crate) const BLOCK_BYTES: u64 = 576;

/// Bit x of row y is the cell at (x, y) from the block's top left.
pub(crate) type Block = [u64; BLOCK_SIDE as usize];

pub(crate) const EMPTY_BLOCK: Block = [0; BLOCK_SIDE as usize];

/// A block's place among blocks. The order is reading order.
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

    /// Every block that `rect` touches.
    pub fn covering(rect: CellRect) -> impl Iterator<Item = Self> {
        let first = Self::containing(rect.top_left());
        let last = Self::containing(CellPos::new(rect.right() - 1, rect.bottom() - 1));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| Self { x, y }))
    }
}

/// A set of live cells, each in a state from 1 to 255. Memory follows the occupied 64x64 blocks,
/// not the bounding box.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Cells {
    // No block is empty, so equal sets have equal maps.
    blocks: FxHashMap<BlockPos, Box<Block>>,
    /// Set k has the cells whose state differs from 1 in bit k. The last is not empty, so there are
    /// none while every cell is in state 1.
    pub(super) deviations: Vec<Cells>,
}

impl Cells {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn population(&self) -> u64 {
        let rows = self.blocks.values().flat_map(|block| block.iter());
        rows.map(|row| u64::from(row.count_ones())).sum()
    }

    /// The smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<CellRect> {
        self.blocks().filter_map(|(at, block)| block_bounds(at, block)).reduce(CellRect::union)
    }

    pub fn contains(&self, cell: CellPos) -> bool {
        let (x, y) = (cell.x.rem_euclid(BLOCK_SIDE), cell.y.rem_euclid(BLOCK_SIDE));
        self.block(BlockPos::containing(cell)).is_some_and(|block| block[y as usize] >> x & 1 == 1)
    }

    /// Puts a dead cell in state 1.
    pub fn insert(&mut self, cell: CellPos) {
        let (x, y) = (cell.x.rem_euclid(BLOCK_SIDE), cell.y.rem_euclid(BLOCK_SIDE));
        self.update_block(BlockPos::containing(cell), |block| block[y as usize] |= 1 << x);
    }

    /// The live cells, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = CellPos> + '_ {
        self.blocks().flat_map(|(at, block)| {
            let corner = at.rect().top_left();
            block.iter().zip(0..).flat_map(move |(&row, y)| {
                set_bits(row).map(move |x| corner + CellPos::new(x.into(), y))
            })
        })
    }

    pub(crate) fn block(&self, at: BlockPos) -> Option<&Block> {
        self.blocks.get(&at).map(Box::as_ref)
    }

    /// The occupied blocks, in no particular order.
    pub(crate) fn blocks(&self) -> impl ExactSizeIterator<Item = (BlockPos, &Block)> {
        self.blocks.iter().map(|(&at, block)| (at, block.as_ref()))
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        let of_states: u64 = self.deviations.iter().map(Self::memory_bytes).sum();
        self.blocks.len() as u64 * BLOCK_BYTES + of_states
    }

    /// The same cells, all in state 1.
    pub(crate) fn without_states(&self) -> Self {
        Self { blocks: self.blocks.clone(), deviations: Vec::new() }
    }

    /// Changes one block, which is made or dropped as needed. It leaves states alone, so a cell that
    /// it removes must be in state 1.
    pub(crate) fn update_block(&mut self, at: BlockPos, change: impl FnOnce(&mut Block)) {
        let is_empty = |block: &Block| block.iter().all(|&row| row == 0);
        match self.blocks.entry(at) {
            Entry::Occupied(mut entry) => {
                change(entry.get_mut());
                if is_empty(entry.get()) {
                    entry.remove();
                }
            }
            Entry::Vacant(entry) => {
                let mut block = EMPTY_BLOCK;
                change(&mut block);
                if !is_empty(&block) {
                    entry.insert(Box::new(block));
                }
            }
        }
    }

    /// Copies the 128 columns that start at `corner` into `rows`; bit x is column x.
    pub(crate) fn read_rows(&self, corner: CellPos, rows: &mut [u128]) {
        rows.fill(0);
        let window = CellRect::new(corner.x, corner.y, 128, rows.len() as i64);
        for at in BlockPos::covering(window) {
            let Some(block) = self.block(at) else { continue };
            let offset = at.rect().top_left() - corner;
            for y in offset.y.max(0)..(offset.y + BLOCK_SIDE).min(window.height) {
                rows[y as usize] |= shift(block[(y - offset.y) as usize].into(), offset.x);
            }
        }
    }

    /// Adds the cells of `rows`, laid out as for [`Self::read_rows`].
    pub(crate) fn add_rows(&mut self, corner: CellPos, rows: &[u128]) {
        let window = CellRect::new(corner.x, corner.y, 128, rows.len() as i64);
        for at in BlockPos::covering(window) {
            let offset = at.rect().top_left() - corner;
            self.update_block(at, |block| {
                for y in offset.y.max(0)..(offset.y + BLOCK_SIDE).min(window.height) {
                    block[(y - offset.y) as usize] |= shift(rows[y as usize], -offset.x) as u64;
                }
            });
        }
    }
}

/// Moves bit x to x + `by`.
const fn shift(row: u128, by: i64) -> u128 {
    if by >= 0 { row << by } else { row >> -by }
}

/// The positions of the ones in `word`, lowest first.
pub(crate) fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros());
        word &= word.wrapping_sub(1);
        lowest
    })
}

fn block_bounds(at: BlockPos, block: &Block) -> Option<CellRect> {
    let columns = block.iter().fold(0, |columns, row| columns | row);
    let top = block.iter().position(|&row| row != 0)? as i64;
    let bottom = block.iter().rposition(|&row| row != 0)? as i64;
    let first = CellPos::new(columns.trailing_zeros().into(), top);
    let last = CellPos::new(columns.ilog2().into(), bottom);
    Some(CellRect::spanning(first, last).translated(at.rect().top_left()))
}

impl FromIterator<CellPos> for Cells {
    fn from_iter<I: IntoIterator<Item = CellPos>>(cells: I) -> Self {
        let mut set = Self::new();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds())
    }
}
