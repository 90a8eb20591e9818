//! Copies and set operations of trees. Their cost follows the number of distinct nodes.

use super::bit_leaf::{BitLeaf, LeafRow};
use super::forest::Forest;
use super::leaf::Leaf;
use super::node::Node;
use super::root::Root;
use super::walk::{NodeContents, quarter_offset};
use crate::life::geometry::CellRect;
use rustc_hash::FxHashMap;
use std::convert::Infallible;

impl<L: Leaf> Forest<L> {
    /// Copies a tree from another forest.
    pub fn add_tree(&mut self, from: &Self, root: Root) -> Root {
        self.add_mapped(from, root, |leaf| *leaf, [0, 1, 2, 3])
    }

    pub(super) fn add_mapped(
        &mut self,
        from: &Self,
        root: Root,
        map: impl Fn(&L) -> L,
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

    /// Combines two trees leaf by leaf. Wherever they are equal or one is empty, `merge` must either
    /// always keep the live cells as they are or always drop them.
    pub fn merged(&mut self, a: Root, b: Root, merge: impl Fn(&L, &L) -> L) -> Root {
        let level = a.level.max(b.level);
        let pair = [a, b].map(|root| self.widened(root, level).node);
        let node = self.merge_nodes(pair, &merge, &mut FxHashMap::default());
        self.trimmed(Root { node, level })
    }

    fn merge_nodes(
        &mut self,
        [a, b]: [Node; 2],
        merge: &impl Fn(&L, &L) -> L,
        memo: &mut FxHashMap<[Node; 2], Node>,
    ) -> Node {
        if a == b || a.is_empty() || b.is_empty() {
            let sample = |node: Node| if node.is_empty() { L::EMPTY } else { L::FULL };
            let is_kept = !merge(&sample(a), &sample(b)).is_empty();
            let occupied = if a.is_empty() { b } else { a };
            return if is_kept { occupied } else { Node::EMPTY };
        } else if let Some(&node) = memo.get(&[a, b]) {
            return node;
        }
        let node = if a.is_leaf() {
            self.add_leaf(&merge(self.leaf(a), self.leaf(b)))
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
            let mut mask = BitLeaf::EMPTY;
            mask.0[top as usize..bottom as usize].fill(((1u64 << right) - (1 << left)) as LeafRow);
            self.add_leaf(&self.leaf(node).within(&mask))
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
}
