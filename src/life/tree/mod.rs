//! Quadtrees in which equal squares are stored once. A few thousand nodes can hold 10^30 cells.

mod algebra;
mod arena;
mod bit_leaf;
mod collect;
mod forest;
mod index;
mod leaf;
mod motion;
mod node;
mod planes;
mod root;
mod state_leaf;
mod summary;
mod walk;

pub(crate) use bit_leaf::{BitLeaf, LEAF_LEVEL, LEAF_SIDE, LeafRow, SquareRow};
pub(crate) use forest::{Forest, MAX_FOREST_BYTES};
pub(crate) use leaf::{Leaf, Merge};
pub(crate) use node::{Node, Quarters};
pub(crate) use planes::Planes;
pub(crate) use root::{BLOCK_LEVEL, CENTRE, MAX_LEVEL, Root};
pub(crate) use state_leaf::{StateLeaf, StateSquare};
pub(crate) use summary::{Summaries, Summary};
pub(crate) use walk::{NodeContents, quarter_offset};

/// One tree, in a forest of its own that has no other node.
pub(crate) struct Tree<L = BitLeaf> {
    pub forest: Forest<L>,
    pub root: Root,
    pub summary: Summary,
}

impl<L: Leaf> Tree<L> {
    pub fn copied_from(source: &Forest<L>, root: Root, summary: Summary) -> Self {
        let mut forest = Forest::default();
        Self { root: forest.add_tree(source, root), forest, summary }
    }
}

impl<L: Leaf> PartialEq for Tree<L> {
    fn eq(&self, other: &Self) -> bool {
        let mut both = Forest::default();
        self.summary == other.summary
            && both.add_tree(&self.forest, self.root) == both.add_tree(&other.forest, other.root)
    }
}
