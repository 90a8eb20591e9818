//! Converts between a tree of states and its *planes*, which are one tree of bits for each bit of a
//! state. Each distinct square is converted once.

use super::bit_leaf::{BitLeaf, LEAF_LEVEL, LeafRow};
use super::forest::Forest;
use super::leaf::Leaf;
use super::node::Node;
use super::root::Root;
use super::state_leaf::StateLeaf;
use super::walk::quarter_offset;
use rustc_hash::FxHashMap;
use std::array::from_fn;

const PLANES: usize = u8::BITS as usize;

/// The nodes of one square in each plane, from the lowest bit.
pub(crate) type Planes = [Node; PLANES];

impl Forest {
    /// Widens the roots of up to eight planes to one level, and returns their nodes and that level.
    pub fn aligned(&mut self, roots: &[Root]) -> (Planes, u32) {
        let level = roots.iter().map(|root| root.level).fold(Root::EMPTY.level, u32::max);
        let mut planes = [Node::EMPTY; _];
        for (node, &root) in planes.iter_mut().zip(roots) {
            *node = self.widened(root, level).node;
        }
        (planes, level)
    }
}

impl Forest<StateLeaf> {
    /// Makes a tree of states from its planes, which are in `from`.
    pub fn add_planes(&mut self, from: &mut Forest, roots: &[Root]) -> Root {
        let (planes, level) = from.aligned(roots);
        let mut memo = FxHashMap::from_iter([([Node::EMPTY; _], Node::EMPTY)]);
        Root { node: self.join_planes(from, planes, level, &mut memo), level }
    }

    fn join_planes(
        &mut self,
        from: &Forest,
        planes: Planes,
        level: u32,
        memo: &mut FxHashMap<Planes, Node>,
    ) -> Node {
        if let Some(&known) = memo.get(&planes) {
            return known;
        }
        let node = if level == LEAF_LEVEL {
            let used = planes.iter().rposition(|node| !node.is_empty()).map_or(0, |last| last + 1);
            self.add_square(&planes.map(|node| from.leaf(node))[..used], level, [0; 2])
        } else {
            let quarters = from_fn(|at| {
                let quarter = planes.map(|node| from.quarters(node)[at]);
                self.join_planes(from, quarter, level - 1, memo)
            });
            self.join(quarters)
        };
        memo.insert(planes, node);
        node
    }

    /// Makes a node from the square at `corner` of one leaf's planes.
    fn add_square(&mut self, planes: &[&BitLeaf], level: u32, corner: [u64; 2]) -> Node {
        if level == StateLeaf::LEVEL {
            let [left, top] = corner.map(|along| along as usize);
            return self.add_leaf(&StateLeaf::from_fn(|x, y| {
                planes.iter().rfold(0, |state, plane| state << 1 | plane.state(left + x, top + y))
            }));
        }
        let quarters = from_fn(|at| {
            let [x, y] = quarter_offset(at, level);
            self.add_square(planes, level - 1, [corner[0] + x, corner[1] + y])
        });
        self.join(quarters)
    }

    /// Adds the planes of a tree of states to `into`.
    pub fn split_planes(&self, root: Root, into: &mut Forest) -> [Root; PLANES] {
        let mut memo = FxHashMap::from_iter([(Node::EMPTY, [Node::EMPTY; _])]);
        self.split(root, into, &mut memo).map(|node| into.trimmed(Root { node, ..root }))
    }

    fn split(&self, root: Root, into: &mut Forest, memo: &mut FxHashMap<Node, Planes>) -> Planes {
        if let Some(&known) = memo.get(&root.node) {
            return known;
        }
        let planes = if root.level == LEAF_LEVEL {
            let mut leaves = [BitLeaf::EMPTY; PLANES];
            self.visit_squares(root, [0; 2], 0, &mut |[left, top], part| {
                for (row, y) in self.leaf(part.node).0.iter().zip(top as usize..) {
                    for (bit, leaf) in leaves.iter_mut().enumerate() {
                        let with =
                            |bits: LeafRow, state: &u8| bits << 1 | LeafRow::from(state >> bit & 1);
                        leaf.0[y] |= row.iter().rfold(0, with) << left;
                    }
                }
            });
            leaves.map(|leaf| into.add_leaf(&leaf))
        } else {
            let level = root.level - 1;
            let quarters =
                self.quarters(root.node).map(|node| self.split(Root { node, level }, into, memo));
            from_fn(|bit| into.join(quarters.map(|planes| planes[bit])))
        };
        memo.insert(root.node, planes);
        planes
    }
}
