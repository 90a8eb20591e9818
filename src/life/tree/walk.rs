//! Traverses a tree, either by position or once for each distinct node.

use super::bit_leaf::{BitLeaf, LEAF_LEVEL, LEAF_SIDE, LeafRow};
use super::forest::Forest;
use super::leaf::Leaf;
use super::node::Node;
use super::root::Root;
use crate::life::geometry::{CellPos, CellRect};
use rustc_hash::FxHashMap;

/// What a fold sees of a node: a leaf's cells, or the values of a branch's quarters.
pub(crate) enum NodeContents<'a, T, L = BitLeaf> {
    Leaf(&'a L),
    Branch { level: u32, quarters: [T; 4] },
}

/// Returns the offset of a quarter within a node of this level.
pub(crate) const fn quarter_offset(quarter: usize, level: u32) -> [u64; 2] {
    [((quarter % 2) as u64) << (level - 1), ((quarter / 2) as u64) << (level - 1)]
}

impl<L: Leaf> Forest<L> {
    /// Returns the occupied nodes of `level` that touch `within`, each with its top left cell. The
    /// root must be of a higher level.
    pub fn nodes_in(
        &self,
        root: Root,
        level: u32,
        within: CellRect,
    ) -> impl Iterator<Item = (CellPos, Node)> {
        let touches = move |corner: CellPos, level: u32| {
            let overlaps = |start: i64, first: i64, end: i64| {
                start < end && i128::from(start) + (1 << level) > first.into()
            };
            overlaps(corner.x, within.x, within.right())
                && overlaps(corner.y, within.y, within.bottom())
        };
        let mut waiting = vec![(root.corner(), root)];
        std::iter::from_fn(move || {
            while let Some((corner, Root { node, level: own })) = waiting.pop() {
                if node.is_empty() || !touches(corner, own) {
                    continue;
                } else if own == level {
                    return Some((corner, node));
                }
                for (quarter, node) in self.quarters(node).into_iter().enumerate() {
                    let [x, y] = quarter_offset(quarter, own);
                    let x = corner.x.wrapping_add_unsigned(x);
                    let y = corner.y.wrapping_add_unsigned(y);
                    waiting.push((CellPos::new(x, y), Root { node, level: own - 1 }));
                }
            }
            None
        })
    }

    /// Visits the occupied nodes of level `grain` within a node, or its leaves if those are larger.
    /// `visit` gets the column and row of each, in squares of that level, starting at `[x, y]`.
    pub fn visit_squares(
        &self,
        root: Root,
        [x, y]: [u64; 2],
        grain: u32,
        visit: &mut impl FnMut([u64; 2], Root),
    ) {
        if root.node.is_empty() {
            return;
        } else if root.level <= grain.max(L::LEVEL) {
            return visit([x, y], root);
        }
        for (quarter, node) in self.quarters(root.node).into_iter().enumerate() {
            let [across, down] = quarter_offset(quarter, root.level - grain);
            let quarter = Root { node, level: root.level - 1 };
            self.visit_squares(quarter, [x + across, y + down], grain, visit);
        }
    }

    /// Returns the memory that a forest with only this tree would take.
    pub fn bytes_of(&self, root: Root) -> u64 {
        let mut counts = [0; 2];
        let Ok(()) = self.fold(root, (), |contents| {
            counts[usize::from(matches!(contents, NodeContents::Branch { .. }))] += 1;
            Ok::<_, std::convert::Infallible>(())
        });
        Self::bytes_for(counts[0], counts[1])
    }

    /// Computes a value for each distinct node, children first. Empty space has the value `empty`.
    pub fn fold<T: Copy, E>(
        &self,
        root: Root,
        empty: T,
        mut make: impl FnMut(NodeContents<'_, T, L>) -> Result<T, E>,
    ) -> Result<T, E> {
        self.fold_with(root, &mut FxHashMap::from_iter([(Node::EMPTY, empty)]), &mut make)
    }

    /// `memo` must have a value for the empty node. The nodes that it has are not computed again.
    pub fn fold_with<T: Copy, E>(
        &self,
        Root { node, level }: Root,
        memo: &mut FxHashMap<Node, T>,
        make: &mut impl FnMut(NodeContents<'_, T, L>) -> Result<T, E>,
    ) -> Result<T, E> {
        if let Some(&known) = memo.get(&node) {
            return Ok(known);
        }
        let value = if node.is_leaf() {
            make(NodeContents::Leaf(self.leaf(node)))?
        } else {
            let mut of = |node: Node| self.fold_with(Root { node, level: level - 1 }, memo, make);
            let [nw, ne, sw, se] = self.quarters(node);
            let quarters = [of(nw)?, of(ne)?, of(sw)?, of(se)?];
            make(NodeContents::Branch { level, quarters })?
        };
        memo.insert(node, value);
        Ok(value)
    }
}

impl Forest {
    /// Adds a node of up to 128 cells a side to `rows`, from column `left` on.
    pub fn draw(&self, node: Node, level: u32, left: u64, rows: &mut [u128]) {
        if node.is_leaf() {
            for (row, own) in rows.iter_mut().zip(self.leaf(node).0) {
                *row |= u128::from(own) << left;
            }
        } else if !node.is_empty() {
            for (quarter, node) in self.quarters(node).into_iter().enumerate() {
                let [x, y] = quarter_offset(quarter, level);
                self.draw(node, level - 1, left + x, &mut rows[y as usize..]);
            }
        }
    }

    /// Makes a node from `rows`, which is the reverse of [`Self::draw`].
    pub fn add_rows(&mut self, level: u32, left: u64, rows: &[u128]) -> Node {
        if level == LEAF_LEVEL {
            let rows = &rows[..LEAF_SIDE];
            return self.add_leaf(&BitLeaf(std::array::from_fn(|y| (rows[y] >> left) as LeafRow)));
        }
        let quarters = std::array::from_fn(|quarter| {
            let [x, y] = quarter_offset(quarter, level);
            self.add_rows(level - 1, left + x, &rows[y as usize..])
        });
        self.join(quarters)
    }
}
