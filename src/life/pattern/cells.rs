//! A sparse set of live cells, bit-packed in square blocks or held as a quadtree.

use super::block::{BLOCK_BYTES, BLOCK_SIDE, Block, BlockPos, EMPTY_BLOCK, block_bounds, set_bits};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::tree::{BLOCK_LEVEL, BitLeaf, Forest, LEAF_LEVEL, Merge, Root, Tree};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;
use std::fmt;
use std::sync::{Arc, OnceLock};

type Blocks = FxHashMap<BlockPos, Box<Block>>;

struct SharedTree {
    tree: Tree,
    /// The same cells as blocks, once something has needed them in that form.
    blocks: OnceLock<Blocks>,
}

/// A tree is never expanded into more bytes of blocks than this. Work that would need more is
/// refused.
pub(crate) const MAX_EXPANSION_BYTES: u64 = 4 << 30;

/// This rectangle encloses any tree.
const EVERYWHERE: CellRect = CellRect::centred(i64::MAX, i64::MAX);

/// A set of live cells, each in a state from 1 to 255. Memory follows the occupied 64x64 blocks,
/// not the bounding box. Cells from a large macrocell file or from HashLife stay a quadtree, which
/// stores equal squares once.
#[derive(Clone, Default)]
pub struct Cells {
    // No block is empty, so equal sets have equal maps.
    blocks: Blocks,
    /// If the cells are held as a tree, `blocks` is empty.
    tree: Option<Arc<SharedTree>>,
    /// Set k holds the live cells whose state differs from 1 in bit k. The last set is never empty,
    /// so there are no sets while every cell is in state 1.
    pub(super) extra_planes: Vec<Cells>,
}

impl Cells {
    /// Returns an empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says whether there are no live cells.
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty() && self.tree.is_none()
    }

    /// Counts the live cells. A tree can hold more than fit in 64 bits.
    pub fn population(&self) -> u128 {
        let rows = self.blocks.values().flat_map(|block| block.iter());
        let in_blocks: u64 = rows.map(|row| u64::from(row.count_ones())).sum();
        self.tree().map_or(in_blocks.into(), |tree| tree.summary.population)
    }

    /// Returns the smallest rectangle around the live cells.
    pub fn bounds(&self) -> Option<CellRect> {
        if let Some(tree) = self.tree() {
            return tree.summary.bounds(tree.root);
        }
        self.blocks().filter_map(|(at, block)| block_bounds(at, block)).reduce(CellRect::union)
    }

    /// Says whether a cell is in any state but 0.
    pub fn contains(&self, cell: CellPos) -> bool {
        if let Some(Tree { forest, root, .. }) = self.tree() {
            let mut leaves = forest.nodes_in(*root, LEAF_LEVEL, CellRect::spanning(cell, cell));
            return leaves
                .any(|(corner, leaf)| cells_of(forest.leaf(leaf), corner).any(|it| it == cell));
        }
        let x = cell.x.rem_euclid(BLOCK_SIDE);
        let y = cell.y.rem_euclid(BLOCK_SIDE);
        self.block(BlockPos::containing(cell)).is_some_and(|block| block[y as usize] >> x & 1 == 1)
    }

    /// Puts a dead cell in state 1. A live cell keeps its state.
    pub fn insert(&mut self, cell: CellPos) {
        self.set_live(cell, true);
    }

    /// Adds or removes one cell. Like [`Self::update_block`], it leaves the extra planes alone.
    pub(super) fn set_live(&mut self, cell: CellPos, is_live: bool) {
        if self.tree.is_some() && !self.can_expand() {
            let merge: Merge =
                if is_live { |ours, one| ours | one } else { |ours, one| ours & !one };
            return self.combine(&Self::from_iter([cell]), merge);
        }
        let x = cell.x.rem_euclid(BLOCK_SIDE);
        let y = cell.y.rem_euclid(BLOCK_SIDE) as usize;
        self.update_block(BlockPos::containing(cell), |block| {
            block[y] = block[y] & !(1 << x) | u64::from(is_live) << x
        });
    }

    /// Returns the live cells, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = CellPos> + '_ {
        let in_blocks = self.blocks.iter().flat_map(|(at, block)| {
            let corner = at.rect().top_left();
            block.iter().zip(0..).flat_map(move |(&row, y)| {
                set_bits(row).map(move |x| corner + CellPos::new(x.into(), y))
            })
        });
        in_blocks.chain(self.tree().into_iter().flat_map(|Tree { forest, root, .. }| {
            let leaves = forest.nodes_in(*root, LEAF_LEVEL, EVERYWHERE);
            leaves.flat_map(|(corner, leaf)| cells_of(forest.leaf(leaf), corner))
        }))
    }

    /// Wraps a tree, which must not be empty.
    pub(super) fn holding_tree(tree: Tree) -> Self {
        Self {
            tree: Some(Arc::new(SharedTree { tree, blocks: OnceLock::new() })),
            ..Self::default()
        }
    }

    pub(super) fn expanded_from(forest: &Forest, root: Root) -> Self {
        let mut cells = Self::new();
        for (corner, node) in forest.nodes_in(root, BLOCK_LEVEL, EVERYWHERE) {
            let mut rows = [0; BLOCK_SIDE as usize];
            forest.draw(node, BLOCK_LEVEL, 0, &mut rows);
            cells.add_rows(corner, &rows);
        }
        cells
    }

    pub(crate) fn tree(&self) -> Option<&Tree> {
        self.tree.as_ref().map(|shared| &shared.tree)
    }

    /// Says whether the methods that work on blocks or rows may be used, since they expand a tree.
    pub(crate) fn can_expand(&self) -> bool {
        self.tree.is_none() || self.expanded_bytes() <= MAX_EXPANSION_BYTES
    }

    fn expanded(&self) -> &Blocks {
        let Some(SharedTree { tree, blocks }) = self.tree.as_deref() else { return &self.blocks };
        blocks.get_or_init(|| Self::expanded_from(&tree.forest, tree.root).blocks)
    }

    pub(crate) fn block(&self, at: BlockPos) -> Option<&Block> {
        self.expanded().get(&at).map(Box::as_ref)
    }

    /// Returns the occupied blocks, in no particular order.
    pub(crate) fn blocks(&self) -> impl ExactSizeIterator<Item = (BlockPos, &Block)> {
        self.expanded().iter().map(|(&at, block)| (at, block.as_ref()))
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.bytes_with(|tree| tree.forest.memory_bytes())
    }

    /// Returns about how much memory the cells would take as blocks. The count saturates.
    pub(crate) fn expanded_bytes(&self) -> u64 {
        self.bytes_with(|tree| tree.summary.blocks.saturating_mul(BLOCK_BYTES))
    }

    fn bytes_with(&self, from_forest: fn(&Tree) -> u64) -> u64 {
        let own = self.tree().map_or(self.blocks.len() as u64 * BLOCK_BYTES, from_forest);
        self.extra_planes
            .iter()
            .map(|set| set.bytes_with(from_forest))
            .fold(own, u64::saturating_add)
    }

    /// Returns the same cells, all in state 1.
    pub(crate) fn without_states(&self) -> Self {
        Self { blocks: self.blocks.clone(), tree: self.tree.clone(), extra_planes: Vec::new() }
    }

    /// Changes one block, which is made or dropped as needed. It leaves states alone, so a cell that
    /// it removes must be in state 1.
    pub(crate) fn update_block(&mut self, at: BlockPos, change: impl FnOnce(&mut Block)) {
        if let Some(shared) = self.tree.take() {
            self.blocks = Self::expanded_from(&shared.tree.forest, shared.tree.root).blocks;
        }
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

fn cells_of(leaf: &BitLeaf, corner: CellPos) -> impl Iterator<Item = CellPos> {
    leaf.0.into_iter().zip(0..).flat_map(move |(row, y)| {
        set_bits(row.into()).map(move |x| corner + CellPos::new(x.into(), y))
    })
}

/// Moves bit x to x + `by`.
const fn shift(row: u128, by: i64) -> u128 {
    if by >= 0 { row << by } else { row >> -by }
}

impl FromIterator<CellPos> for Cells {
    fn from_iter<I: IntoIterator<Item = CellPos>>(cells: I) -> Self {
        let mut set = Self::new();
        cells.into_iter().for_each(|cell| set.insert(cell));
        set
    }
}

impl PartialEq for Cells {
    fn eq(&self, other: &Self) -> bool {
        let has_same_set = match (self.tree(), other.tree()) {
            (None, None) => self.blocks == other.blocks,
            _ => {
                let mut forest = Forest::default();
                self.add_to_forest(&mut forest) == other.add_to_forest(&mut forest)
            }
        };
        has_same_set && self.extra_planes == other.extra_planes
    }
}

impl Eq for Cells {}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} cells in {:?}", self.population(), self.bounds())
    }
}
