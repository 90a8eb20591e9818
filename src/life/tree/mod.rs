//! Quadtrees in which equal squares are stored once. A few thousand nodes can hold 10^30 cells.

mod algebra;
mod arena;
mod collect;
mod forest;
mod index;
mod leaf;
mod node;
mod root;
mod summary;
mod walk;

pub(crate) use algebra::Merge;
pub(crate) use forest::Forest;
pub(crate) use leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, LeafRow, SquareRow};
pub(crate) use node::{Node, Quarters};
pub(crate) use root::{BLOCK_LEVEL, CENTRE, MAX_LEVEL, Root};
pub(crate) use summary::{Summaries, Summary};
pub(crate) use walk::{NodeContents, quarter_offset};

/// One tree, in a forest of its own that has no other node.
pub(crate) struct Tree {
    pub forest: Forest,
    pub root: Root,
    pub summary: Summary,
}

impl Tree {
    pub fn copied_from(source: &Forest, root: Root, summary: Summary) -> Self {
        let mut forest = Forest::default();
        Self { root: forest.add_tree(source, root), forest, summary }
    }
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        let mut both = Forest::default();
        self.summary == other.summary
            && both.add_tree(&self.forest, self.root) == both.add_tree(&other.forest, other.root)
    }
}
