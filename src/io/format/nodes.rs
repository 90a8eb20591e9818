//! Gathers the numbered nodes of a quadtree in a file into a forest, without expanding them.

use crate::life::geometry::Grid;
use crate::life::pattern::Cells;
use crate::life::tree::Leaf;
use crate::life::tree::{
    BitLeaf, Forest, LEAF_LEVEL, MAX_LEVEL, Node, Root, Summaries, quarter_offset,
};

/// Levels beyond the plane's are accepted, because programs other than Golly may write an empty
/// margin.
const LEVEL_LIMIT: u32 = 120;

/// Nodes are numbered from 1, and the last is the root. A node that is smaller than a leaf is
/// stored in the top left of a leaf.
#[derive(Default)]
pub(super) struct Nodes {
    forest: Forest,
    numbered: Vec<Root>,
}

impl Nodes {
    pub fn memory_bytes(&self) -> u64 {
        self.forest.memory_bytes() + size_of_val(&self.numbered[..]) as u64
    }

    /// Returns nodes with the same numbers and levels, but with no cells.
    pub fn emptied(&self) -> Self {
        let numbered = self.numbered.iter().map(|&root| Root { node: Node::EMPTY, ..root });
        Self { forest: Forest::default(), numbered: numbered.collect() }
    }

    pub fn add_leaf(&mut self, level: u32, leaf: &BitLeaf) {
        self.numbered.push(Root { node: self.forest.add_leaf(leaf), level });
    }

    pub fn add_branch(&mut self, level: u32, children: [u32; 4]) -> Result<(), String> {
        if !(2..=LEVEL_LIMIT).contains(&level) {
            let limits = format!("2 to {LEVEL_LIMIT}");
            return Err(format!("a node's level, {level}, is outside the limits of {limits}"));
        }
        let mut quarters = [Node::EMPTY; 4];
        for (quarter, number) in quarters.iter_mut().zip(children).filter(|pair| pair.1 != 0) {
            let child = (self.numbered.get(number as usize - 1))
                .ok_or_else(|| format!("node {number} is not defined above this line"))?;
            if child.level != level - 1 {
                return Err(format!(
                    "node {number} has level {}, so it cannot be the child of a level {level} node",
                    child.level
                ));
            }
            *quarter = child.node;
        }
        if level > LEAF_LEVEL {
            self.numbered.push(Root { node: self.forest.join(quarters), level });
            return Ok(());
        }
        let mut leaf = BitLeaf::EMPTY;
        for (quarter, node) in quarters.into_iter().enumerate() {
            let [x, y] = quarter_offset(quarter, level);
            let rows = leaf.0[y as usize..].iter_mut().zip(self.forest.leaf(node).0);
            for (row, part) in rows {
                *row |= part << x;
            }
        }
        self.add_leaf(level, &leaf);
        Ok(())
    }

    /// Says whether the last node has a higher level than all others. If not, the true root is
    /// missing.
    pub fn ends_with_root(&self) -> bool {
        let Some((last, others)) = self.numbered.split_last() else { return true };
        others.iter().all(|other| other.level < last.level)
    }

    /// Returns the cells of the root, or `None` if some lie beyond the plane.
    pub fn into_cells(self) -> Option<Cells> {
        let Self { mut forest, numbered } = self;
        let mut root = numbered.last().copied().unwrap_or(Root::EMPTY);
        if root.level <= LEAF_LEVEL {
            let level = LEAF_LEVEL + 1;
            let mut rows = [0; 2 << LEAF_LEVEL];
            let margin = (1 << LEAF_LEVEL) - (1 << (root.level - 1));
            forest.draw(root.node, LEAF_LEVEL, margin, &mut rows[margin as usize..]);
            root = Root { node: forest.add_rows(level, 0, &rows), level };
        }
        let root = Some(forest.trimmed(root)).filter(|root| root.level <= MAX_LEVEL)?;
        let cells = Cells::from_forest(&forest, root, &mut Summaries::default());
        cells.bounds().is_none_or(|live| Grid::PLANE.extent().encloses(live)).then_some(cells)
    }
}
