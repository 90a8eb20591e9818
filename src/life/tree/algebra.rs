//! Set operations, moves, turns and flips of trees. Their cost follows the number of distinct
//! nodes.

use super::forest::Forest;
use super::leaf::{LEAF_LEVEL, LEAF_SIDE, Leaf, LeafRow};
use super::node::{Node, Quarters};
use super::root::{MAX_LEVEL, Root};
use super::walk::{NodeContents, quarter_offset};
use crate::life::geometry::{CellPos, CellRect};
use rustc_hash::FxHashMap;
use std::convert::Infallible;

/// A merge combines two rows of cells. Where both are dead, the result must be dead.
pub(crate) type Merge = fn(u64, u64) -> u64;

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
        let turn_leaf = |leaf: &Leaf| {
            let mut turned = Leaf::EMPTY;
            for (x, y) in (0..LEAF_SIDE * LEAF_SIDE).map(|at| (at % LEAF_SIDE, at / LEAF_SIDE)) {
                let [to_x, to_y] = within(x, y, LEAF_SIDE);
                turned.0[to_y] |= (leaf.0[y] >> x & 1) << to_x;
            }
            turned
        };
        let corners = [0, 1, 2, 3].map(|quarter| within(quarter % 2, quarter / 2, 2));
        self.add_mapped(from, root, turn_leaf, corners.map(|[x, y]| 2 * y + x))
    }

    /// Copies a tree from another forest.
    pub fn add_tree(&mut self, from: &Self, root: Root) -> Root {
        self.add_mapped(from, root, |leaf| *leaf, [0, 1, 2, 3])
    }

    fn add_mapped(
        &mut self,
        from: &Self,
        root: Root,
        map: impl Fn(&Leaf) -> Leaf,
        places: [usize; 4],
    ) -> Root {
        let Ok(node) = from.fold(root, Node::EMPTY, |contents| {
            Ok::<_, Infallible>(match contents {
                NodeContents::Leaf(leaf) => self.add_leaf(&map(leaf)),
                NodeContents::Branch { quarters, .. } => {
                    let mut placed = quarters;
                    places.into_iter().zip(quarters).for_each(|(at, node)| placed[at] = node);
                    self.join(placed)
                }
            })
        });
        Root { node, ..root }
    }

    pub fn merged(&mut self, a: Root, b: Root, merge: Merge) -> Root {
        let level = a.level.max(b.level);
        let pair = [a, b].map(|root| self.widened(root, level).node);
        let node = self.merge_nodes(pair, merge, &mut FxHashMap::default());
        self.trimmed(Root { node, level })
    }

    fn merge_nodes(
        &mut self,
        [a, b]: [Node; 2],
        merge: Merge,
        memo: &mut FxHashMap<[Node; 2], Node>,
    ) -> Node {
        if a == b || a.is_empty() || b.is_empty() {
            let is_kept = merge(u64::from(!a.is_empty()), u64::from(!b.is_empty())) & 1 == 1;
            let occupied = if a.is_empty() { b } else { a };
            return if is_kept { occupied } else { Node::EMPTY };
        } else if let Some(&node) = memo.get(&[a, b]) {
            return node;
        }
        let node = if a.is_leaf() {
            let ours = self.leaf(a).0;
            let theirs = self.leaf(b).0;
            let row = |y: usize| merge(ours[y].into(), theirs[y].into()) as LeafRow;
            self.add_leaf(&Leaf(std::array::from_fn(row)))
        } else {
            let ours = self.quarters(a);
            let theirs = self.quarters(b);
            let quarters =
                std::array::from_fn(|at| self.merge_nodes([ours[at], theirs[at]], merge, memo));
            self.join(quarters)
        };
        memo.insert([a, b], node);
        node
    }

    pub fn clipped(&mut self, root: Root, rect: CellRect) -> Root {
        let corner = root.corner();
        let span = |first: i64, end: i64, start: i64| {
            [first, end].map(|at| i128::from(at) - i128::from(start))
        };
        let spans = [span(rect.x, rect.right(), corner.x), span(rect.y, rect.bottom(), corner.y)];
        let node = self.clip_node(root, spans, &mut FxHashMap::default());
        self.trimmed(Root { node, ..root })
    }

    /// `spans` are the columns and the rows to keep, counted from the node's top left.
    fn clip_node(
        &mut self,
        Root { node, level }: Root,
        spans: [[i128; 2]; 2],
        memo: &mut FxHashMap<(Node, [[i128; 2]; 2]), Node>,
    ) -> Node {
        let spans = spans.map(|span| span.map(|at| at.clamp(0, 1 << level)));
        if node.is_empty() || spans.iter().any(|[first, end]| first >= end) {
            return Node::EMPTY;
        } else if spans == [[0, 1 << level]; 2] {
            return node;
        } else if let Some(&clipped) = memo.get(&(node, spans)) {
            return clipped;
        }
        let clipped = if node.is_leaf() {
            let [[left, right], [top, bottom]] = spans;
            let rows = self.leaf(node).0;
            let columns = ((1u64 << right) - (1 << left)) as LeafRow;
            let row =
                |y: usize| if (top..bottom).contains(&(y as i128)) { rows[y] & columns } else { 0 };
            self.add_leaf(&Leaf(std::array::from_fn(row)))
        } else {
            let whole = self.quarters(node);
            let quarters = std::array::from_fn(|at| {
                let offset = quarter_offset(at, level);
                let spans =
                    [0, 1].map(|axis| spans[axis].map(|end| end - i128::from(offset[axis])));
                self.clip_node(Root { node: whole[at], level: level - 1 }, spans, memo)
            });
            self.join(quarters)
        };
        memo.insert((node, spans), clipped);
        clipped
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
            let square = Leaf::square_of(self.four_leaves(four));
            self.add_leaf(&Leaf::cut_from(&square, offset[0] as usize, offset[1] as usize))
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
