//! Stores the nodes of quadtrees once each, so that equal squares have equal numbers.

use super::arena::Arena;
use super::bit_leaf::BitLeaf;
use super::index::{ENTRY_BYTES, Index};
use super::leaf::{Leaf, SALTS, mixed};
use super::node::{LEAF_FLAG, Node, Quarters};

/// A larger forest would have more nodes than can be numbered.
pub(crate) const MAX_FOREST_BYTES: u64 = 64 << 30;

/// HashLife's cached results for a branch. Each is the middle of the branch some generations later.
#[derive(Clone, Copy)]
pub(crate) struct Results {
    /// The first result is as far ahead as the branch determines. The other two are for shorter
    /// steps.
    pub nodes: [Node; 3],
    /// Each tag identifies the length of one of the two shorter steps.
    pub tags: [u16; 2],
}

impl Results {
    pub const UNKNOWN: Self = Self { nodes: [Node::UNKNOWN; 3], tags: [0; 2] };
}

/// A branch fills half a cache line, so finding it also fetches its results.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(super) struct Branch {
    pub quarters: Quarters,
    pub results: Results,
}

/// A store of nodes that many trees can share. Equal nodes are stored once (hash consing).
pub(crate) struct Forest<L = BitLeaf> {
    pub(super) leaves: Arena<L>,
    pub(super) branches: Arena<Branch>,
    pub(super) index: Index,
}

impl<L: Leaf> Default for Forest<L> {
    fn default() -> Self {
        let results = Results { nodes: [Node::EMPTY, Node::UNKNOWN, Node::UNKNOWN], tags: [0; 2] };
        Self {
            leaves: Arena::starting_with(L::EMPTY),
            branches: Arena::starting_with(Branch { quarters: [Node::EMPTY; 4], results }),
            index: Index::for_entries(0),
        }
    }
}

#[inline]
fn hash_quarters([nw, ne, sw, se]: Quarters) -> u32 {
    let pair = |low: Node, high: Node| u64::from(low.0) | u64::from(high.0) << 32;
    short_hash(mixed(pair(nw, ne) ^ SALTS[0], pair(sw, se) ^ SALTS[1]))
}

#[inline]
fn short_hash(hash: u64) -> u32 {
    (hash.wrapping_mul(SALTS[1]) >> 32) as u32
}

impl<L: Leaf> Forest<L> {
    pub const fn bytes_for(leaves: usize, branches: usize) -> u64 {
        leaves as u64 * (size_of::<L>() as u64 + ENTRY_BYTES)
            + branches as u64 * (size_of::<Branch>() as u64 + ENTRY_BYTES)
    }

    pub fn node_count(&self) -> usize {
        self.leaves.len() + self.branches.len() - 2
    }

    pub fn memory_bytes(&self) -> u64 {
        Self::bytes_for(self.leaves.len(), self.branches.len())
    }

    #[inline]
    pub fn leaf(&self, node: Node) -> &L {
        &self.leaves[node.place()]
    }

    #[inline]
    pub fn quarters(&self, node: Node) -> Quarters {
        self.branches[node.place()].quarters
    }

    #[inline]
    pub fn results(&mut self, node: Node) -> &mut Results {
        &mut self.branches[node.place()].results
    }

    pub fn forget_results(&mut self) {
        (1..self.branches.len()).for_each(|place| self.branches[place].results = Results::UNKNOWN);
    }

    #[inline]
    pub fn four_leaves(&self, [nw, ne, sw, se]: Quarters) -> [&L; 4] {
        [self.leaf(nw), self.leaf(ne), self.leaf(sw), self.leaf(se)]
    }

    #[inline]
    pub fn grandchildren(&self, [nw, ne, sw, se]: Quarters) -> [Quarters; 4] {
        [self.quarters(nw), self.quarters(ne), self.quarters(sw), self.quarters(se)]
    }

    #[inline]
    pub fn add_leaf(&mut self, leaf: &L) -> Node {
        if leaf.is_empty() {
            return Node::EMPTY;
        }
        let hash = short_hash(leaf.hash());
        let found = self.index.find(hash, |node| node.is_leaf() && self.leaf(node) == leaf);
        found.unwrap_or_else(|at| {
            let node = Node(LEAF_FLAG | self.leaves.push(*leaf) as u32);
            self.index.fill(at, hash, node);
            node
        })
    }

    #[inline]
    pub fn join(&mut self, quarters: Quarters) -> Node {
        self.join_hashed(quarters, hash_quarters(quarters))
    }

    /// Joins several branches. This is quicker than one at a time, since the reads from memory
    /// overlap.
    #[inline]
    pub fn join_all<const N: usize>(&mut self, all: [Quarters; N]) -> [Node; N] {
        let mut hashes = [0; N];
        let mut nodes = [Node::EMPTY; N];
        for (hash, &quarters) in hashes.iter_mut().zip(&all) {
            *hash = hash_quarters(quarters);
            self.index.prefetch(*hash);
        }
        for at in 0..N {
            nodes[at] = self.join_hashed(all[at], hashes[at]);
        }
        nodes
    }

    #[inline(always)]
    fn join_hashed(&mut self, quarters: Quarters, hash: u32) -> Node {
        if quarters == [Node::EMPTY; 4] {
            return Node::EMPTY;
        }
        let found =
            self.index.find(hash, |node| !node.is_leaf() && self.quarters(node) == quarters);
        found.unwrap_or_else(|at| {
            let branch = Branch { quarters, results: Results::UNKNOWN };
            let node = Node(self.branches.push(branch) as u32);
            self.index.fill(at, hash, node);
            node
        })
    }

    pub(super) fn index_branches(&mut self) {
        const AHEAD: usize = 16;
        let last = self.branches.len() - 1;
        for place in 1..=last {
            self.index.prefetch(hash_quarters(self.branches[last.min(place + AHEAD)].quarters));
            let hash = hash_quarters(self.branches[place].quarters);
            if let Err(at) = self.index.find(hash, |_| false) {
                self.index.fill(at, hash, Node(place as u32));
            }
        }
    }

    /// Returns the node that lies in the middle of these four, and has their level.
    #[inline]
    pub fn middle(&mut self, around: Quarters) -> Node {
        if around.iter().any(|node| node.is_leaf()) {
            return self.add_leaf(&L::middle_of(self.four_leaves(around)));
        }
        let [nw, ne, sw, se] = self.grandchildren(around);
        self.join([nw[3], ne[2], sw[1], se[0]])
    }
}
