//! The population, bounds and hash of a node's cells.

use super::forest::Forest;
use super::leaf::{Leaf, SALTS, mixed};
use super::node::Node;
use super::root::{BLOCK_LEVEL, Root};
use super::walk::{NodeContents, quarter_offset};
use crate::life::geometry::{CellPos, CellRect};
use rustc_hash::FxHashMap;
use std::convert::Infallible;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Summary {
    pub population: u128,
    /// The hash depends only on the cells, and not on the forest that they are in.
    pub hash: u64,
    /// The number of occupied squares of a block's size. It saturates.
    pub blocks: u64,
    /// The first and the last live column and row, from the node's top left.
    first: [u64; 2],
    last: [u64; 2],
}

impl Summary {
    /// Returns the bounding box. This must be the summary of `root`.
    pub fn bounds(&self, root: Root) -> Option<CellRect> {
        let CellPos { x, y } = root.corner();
        let [first, last] = [self.first, self.last].map(|[across, down]| {
            CellPos::new(x.wrapping_add_unsigned(across), y.wrapping_add_unsigned(down))
        });
        (self.population > 0).then(|| CellRect::spanning(first, last))
    }

    fn of_leaf(leaf: &impl Leaf) -> Self {
        let hash = leaf.hash();
        let leaf = leaf.live();
        let columns = leaf.0.iter().fold(0, |columns, row| columns | row);
        let rows = leaf.0.iter().rfold(0u32, |rows, &row| rows << 1 | u32::from(row != 0));
        Self {
            population: leaf.0.iter().map(|row| row.count_ones()).sum::<u32>().into(),
            hash,
            blocks: 1,
            first: [columns.trailing_zeros().into(), rows.trailing_zeros().into()],
            last: [columns.ilog2().into(), rows.ilog2().into()],
        }
    }

    fn of_branch(level: u32, quarters: [Self; 4]) -> Self {
        let mut whole = Self { first: [u64::MAX; 2], ..Self::default() };
        for (quarter, part) in quarters.iter().enumerate() {
            whole.hash = mixed(whole.hash ^ part.hash ^ SALTS[0], SALTS[1]);
            whole.population = whole.population.saturating_add(part.population);
            whole.blocks =
                if level > BLOCK_LEVEL { whole.blocks.saturating_add(part.blocks) } else { 1 };
            if part.population == 0 {
                continue;
            }
            for (axis, offset) in quarter_offset(quarter, level).into_iter().enumerate() {
                whole.first[axis] = whole.first[axis].min(offset + part.first[axis]);
                whole.last[axis] = whole.last[axis].max(offset + part.last[axis]);
            }
        }
        whole
    }
}

/// A cache of summaries. It is valid for as long as the forest's nodes keep their numbers.
pub(crate) struct Summaries(FxHashMap<Node, Summary>);

impl Default for Summaries {
    fn default() -> Self {
        Self(FxHashMap::from_iter([(Node::EMPTY, Summary::default())]))
    }
}

impl Summaries {
    pub fn memory_bytes(&self) -> u64 {
        (self.0.capacity() * size_of::<(Node, Summary)>()) as u64
    }

    pub fn of<L: Leaf>(&mut self, forest: &Forest<L>, root: Root) -> Summary {
        let Ok(summary) = forest.fold_with(root, &mut self.0, &mut |contents| {
            Ok::<_, Infallible>(match contents {
                NodeContents::Leaf(leaf) => Summary::of_leaf(leaf),
                NodeContents::Branch { level, quarters } => Summary::of_branch(level, quarters),
            })
        });
        summary
    }

    /// Counts a node's cells in squares with a side of 2^`grain`. `add` gets the column and row of
    /// each occupied square, and its count.
    pub fn count_squares<L: Leaf>(
        &mut self,
        forest: &Forest<L>,
        root: Root,
        grain: u32,
        mut add: impl FnMut([u64; 2], f32),
    ) {
        forest.visit_squares(root, [0; 2], grain, &mut |[x, y], part| {
            if part.level <= grain {
                return add([x, y], self.of(forest, part).population as f32);
            }
            let ones = (1 << (1 << grain)) - 1;
            for (rows, down) in
                forest.leaf(part.node).live().0[..L::SIDE].chunks(1 << grain).zip(y..)
            {
                let mut columns = rows.iter().fold(0, |columns, row| columns | row);
                while columns != 0 {
                    let across = columns.trailing_zeros() >> grain;
                    let square = ones << (across << grain);
                    let count: u32 = rows.iter().map(|row| (row & square).count_ones()).sum();
                    add([x + u64::from(across), down], count as f32);
                    columns &= !square;
                }
            }
        });
    }
}
