//! Moves, turns and flips trees of bits. Their cost follows the number of distinct nodes.

use super::bit_leaf::{BitLeaf, LEAF_LEVEL, LEAF_SIDE};
use super::forest::Forest;
use super::leaf::Leaf;
use super::node::{Node, Quarters};
use super::root::{MAX_LEVEL, Root};
use crate::life::geometry::CellPos;
use rustc_hash::FxHashMap;

impl Forest {
    /// Copies a tree from another forest, and moves each cell by `place`. That must be a turn or a
    /// flip about the top left corner of cell (0, 0).
    pub fn add_turned(
        &mut self,
        from: &Self,
        root: Root,
        place: impl Fn(CellPos) -> CellPos,
    ) -> Root {
        let within = |x: usize, y: usize, side: usize| {
            let moved = place(CellPos::new(x as i64, y as i64));
            [moved.x, moved.y].map(|along| along.rem_euclid(side as i64) as usize)
        };
        let turn_leaf = |leaf: &BitLeaf| {
            let mut turned = BitLeaf::EMPTY;
            for (x, y) in (0..LEAF_SIDE * LEAF_SIDE).map(|at| (at % LEAF_SIDE, at / LEAF_SIDE)) {
                let [to_x, to_y] = within(x, y, LEAF_SIDE);
                turned.0[to_y] |= (leaf.0[y] >> x & 1) << to_x;
            }
            turned
        };
        let corners = [0, 1, 2, 3].map(|quarter| within(quarter % 2, quarter / 2, 2));
        self.add_mapped(from, root, turn_leaf, corners.map(|[x, y]| 2 * y + x))
    }

    /// Moves a tree's cells. Those that pass the range of an `i64` are lost.
    pub fn translated(&mut self, root: Root, by: CellPos) -> Root {
        let reach = (by.x.unsigned_abs() | by.y.unsigned_abs() | 1).ilog2() + 2;
        let level = (root.level.max(reach) + 1).min(MAX_LEVEL + 1);
        let around = self.widened(root, level + 1).node;
        let offset = [by.x, by.y].map(|along| (1u64 << (level - 1)).wrapping_sub(along as u64));
        let node =
            self.shifted_node(self.quarters(around), level, offset, &mut FxHashMap::default());
        self.trimmed(Root { node, level })
    }

    /// Returns the square of `level` that starts at `offset` within four nodes of that level. In
    /// one translation the level decides the offset, so `memo` needs only the nodes as its key.
    fn shifted_node(
        &mut self,
        four: Quarters,
        level: u32,
        offset: [u64; 2],
        memo: &mut FxHashMap<Quarters, Node>,
    ) -> Node {
        if offset == [0; 2] || four == [Node::EMPTY; 4] {
            return four[0];
        } else if let Some(&node) = memo.get(&four) {
            return node;
        }
        let node = if level == LEAF_LEVEL {
            let square = BitLeaf::square_of(self.four_leaves(four));
            self.add_leaf(&BitLeaf::cut_from(&square, offset[0] as usize, offset[1] as usize))
        } else {
            let parts = self.grandchildren(four);
            let [left, top] = offset.map(|at| (at >> (level - 1)) as usize);
            let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let rest = offset.map(|at| at % (1 << (level - 1)));
            let quarters = std::array::from_fn(|at| {
                let x = left + at % 2;
                let y = top + at / 2;
                let four = [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)];
                self.shifted_node(four, level - 1, rest, memo)
            });
            self.join(quarters)
        };
        memo.insert(four, node);
        node
    }
}
