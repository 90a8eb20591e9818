//! The roots of trees. A tree is centred as in a macrocell file, so its quarters meet at
//! [`CENTRE`].

use super::forest::Forest;
use super::leaf::Leaf;
use super::node::{Node, Quarters};
use crate::life::geometry::CellPos;
use rustc_hash::FxHashMap;

pub(crate) const CENTRE: CellPos = CellPos::new(0, 1);

/// A tree of this level holds the whole plane.
pub(crate) const MAX_LEVEL: u32 = 63;

/// A node of this level is the size of a block of cells.
pub(crate) const BLOCK_LEVEL: u32 = 6;

const MIN_LEVEL: u32 = BLOCK_LEVEL + 1;

/// A node with its level, which a node does not record itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Root {
    pub node: Node,
    pub level: u32,
}

impl Root {
    pub const EMPTY: Self = Self { node: Node::EMPTY, level: MIN_LEVEL };

    pub const fn corner(self) -> CellPos {
        let to_edge = -1 << (self.level - 1);
        CellPos::new(CENTRE.x + to_edge, CENTRE.y + to_edge)
    }
}

impl<L: Leaf> Forest<L> {
    /// Returns the same cells, in a tree of at least this level.
    pub fn widened(&mut self, mut root: Root, level: u32) -> Root {
        while root.level < level {
            let quarters = self.quarters(root.node);
            let wider = std::array::from_fn(|at| {
                let mut around = [Node::EMPTY; 4];
                around[3 - at] = quarters[at];
                self.join(around)
            });
            root = Root { node: self.join(wider), level: root.level + 1 };
        }
        root
    }

    /// Returns the same cells in the smallest tree that holds them, so that equal cells have equal
    /// roots.
    pub fn trimmed(&mut self, mut root: Root) -> Root {
        while root.level > MIN_LEVEL {
            let quarters = self.quarters(root.node);
            let is_only_inward = |at: usize| {
                let inner = self.quarters(quarters[at]);
                (0..4).all(|other| other == 3 - at || inner[other].is_empty())
            };
            if !(0..4).all(is_only_inward) {
                break;
            }
            root = Root { node: self.middle(quarters), level: root.level - 1 };
        }
        self.widened(root, MIN_LEVEL)
    }

    /// Builds a tree from nodes of one level. Each comes with its position, counted in such nodes
    /// from [`CENTRE`].
    pub fn root_over(&mut self, mut layer: Vec<([i64; 2], Node)>, mut level: u32) -> Root {
        loop {
            let is_root = layer.iter().all(|(at, _)| matches!(at, [-1..=0, -1..=0]));
            let mut parents: FxHashMap<[i64; 2], Quarters> = FxHashMap::default();
            for (at, node) in layer {
                // Only the root straddles the centre.
                let [x, y] = at.map(|along| along + i64::from(is_root));
                parents.entry([x >> 1, y >> 1]).or_insert([Node::EMPTY; 4])
                    [((y & 1) * 2 + (x & 1)) as usize] = node;
            }
            layer = parents.into_iter().map(|(at, quarters)| (at, self.join(quarters))).collect();
            level += 1;
            if is_root {
                let node = layer.first().map_or(Node::EMPTY, |only| only.1);
                return self.trimmed(Root { node, level });
            }
        }
    }
}
