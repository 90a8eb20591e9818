//! A macrocell's quadtree, which is measured before it is expanded into cells.

use super::{BLOCK_LEVEL, QUARTERS};
use crate::io::format::ReadError;
use crate::io::format::budget::Budget;
use crate::life::geometry::{CellPos, Grid, ROW_LIMIT};
use crate::life::pattern::{BLOCK_BYTES, BLOCK_SIDE, BlockPos, Cells};

/// Keeps the root's corner within an `i128`.
const LEVEL_LIMIT: u32 = 120;

type Rows = [u128; BLOCK_SIDE as usize];

#[derive(Clone, Copy)]
enum Node {
    Leaf {
        level: u8,
        bits: u64,
    },
    /// No larger than a block. Bit y of `rows` says whether row y has a live cell.
    Square {
        level: u8,
        rows: u64,
        children: [u32; 4],
    },
    /// Larger than a block. `squares` counts the occupied block-sized squares, and saturates.
    Branch {
        level: u8,
        squares: u64,
        children: [u32; 4],
    },
}

impl Node {
    fn level(self) -> u8 {
        let (Self::Leaf { level, .. } | Self::Square { level, .. } | Self::Branch { level, .. }) =
            self;
        level
    }

    fn squares(self) -> u64 {
        match self {
            Self::Leaf { bits: live, .. } | Self::Square { rows: live, .. } => u64::from(live != 0),
            Self::Branch { squares, .. } => squares,
        }
    }

    fn rows(self) -> u64 {
        match self {
            Self::Leaf { bits, .. } => {
                bits.to_be_bytes().iter().fold(0, |rows, &row| rows << 1 | u64::from(row != 0))
            }
            Self::Square { rows, .. } => rows,
            Self::Branch { .. } => u64::MAX,
        }
    }
}

/// Nodes are numbered from 1, and the last is the root.
#[derive(Default)]
pub(super) struct Tree(Vec<Node>);

impl Tree {
    pub fn memory_bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    /// One with no cells, whose nodes have the same numbers and levels.
    pub fn emptied(&self) -> Self {
        Self(self.0.iter().map(|node| Node::Leaf { level: node.level(), bits: 0 }).collect())
    }

    pub fn add_leaf(&mut self, level: u8, bits: u64) {
        self.0.push(Node::Leaf { level, bits });
    }

    pub fn add_branch(&mut self, level: u32, children: [u32; 4]) -> Result<(), String> {
        if !(2..=LEVEL_LIMIT).contains(&level) {
            return Err(format!(
                "a node's level, {level}, is outside the limits of 2 to {LEVEL_LIMIT}"
            ));
        }
        let level = level as u8;
        for number in children.into_iter().filter(|&number| number != 0) {
            let child = self
                .node(number)
                .ok_or_else(|| format!("node {number} is not defined above this line"))?;
            if child.level() != level - 1 {
                return Err(format!(
                    "node {number} has level {}, so it cannot be the child of a level {level} node",
                    child.level()
                ));
            }
        }
        let quarters = self.quarters(level, children);
        let node = if level <= BLOCK_LEVEL {
            let rows = quarters.fold(0, |rows, (child, _, y)| rows | child.rows() << y);
            Node::Square { level, rows, children }
        } else {
            let squares = quarters.map(|(child, ..)| child.squares()).fold(0, u64::saturating_add);
            Node::Branch { level, squares, children }
        };
        self.0.push(node);
        Ok(())
    }

    fn node(&self, number: u32) -> Option<Node> {
        self.0.get((number as usize).checked_sub(1)?).copied()
    }

    /// The occupied children, each with its offset.
    fn quarters(&self, level: u8, children: [u32; 4]) -> impl Iterator<Item = (Node, i128, i128)> {
        children.into_iter().zip(QUARTERS).filter_map(move |(number, (x, y))| {
            let child = self.node(number).filter(|child| child.squares() > 0)?;
            Some((child, i128::from(x) << (level - 1), i128::from(y) << (level - 1)))
        })
    }

    pub fn expand(&self, budget: &Budget, root_line: u64) -> Result<Cells, ReadError> {
        let mut cells = Cells::new();
        let Some(&root) = self.0.last().filter(|root| root.squares() > 0) else { return Ok(cells) };
        let half = 1_i128 << (root.level() - 1);
        let for_each_square = |visit: &mut dyn FnMut(Node, CellPos)| {
            self.visit_squares(root, -half, 1 - half, &mut |square, x, y| {
                if x.abs().max(y.abs()) > i128::from(ROW_LIMIT + BLOCK_SIDE) {
                    return Err(ReadError::out_of_range(root_line));
                }
                visit(square, CellPos::new(x as i64, y as i64));
                budget.check_cancelled()
            })
        };

        // Squares lie one row below blocks, so their counts may differ by a factor of two.
        // The exact count takes a walk, which is needed only near the limit.
        let estimate = root.squares().saturating_mul(BLOCK_BYTES);
        budget.check_planned(estimate / 2)?;
        if budget.check_planned(estimate.saturating_mul(2)).is_err() {
            let mut blocks = Vec::new();
            for_each_square(&mut |square, corner| {
                let rows = square.rows();
                let ends = [rows.trailing_zeros(), rows.ilog2()];
                blocks
                    .extend(ends.map(|y| BlockPos::containing(corner + CellPos::new(0, y.into()))));
            })?;
            blocks.sort_unstable();
            blocks.dedup();
            budget.check_planned(blocks.len() as u64 * BLOCK_BYTES)?;
        }

        for_each_square(&mut |square, corner| {
            let mut rows = [0; _];
            self.draw(square, 0, 0, &mut rows);
            cells.add_rows(corner, &rows);
        })?;
        match cells.bounds() {
            Some(live) if !Grid::PLANE.extent().encloses(live) => {
                Err(ReadError::out_of_range(root_line))
            }
            _ => Ok(cells),
        }
    }

    fn visit_squares(
        &self,
        node: Node,
        x: i128,
        y: i128,
        visit: &mut impl FnMut(Node, i128, i128) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        match node {
            Node::Branch { level, children, .. } => self
                .quarters(level, children)
                .try_for_each(|(child, dx, dy)| self.visit_squares(child, x + dx, y + dy, visit)),
            _ => visit(node, x, y),
        }
    }

    fn draw(&self, node: Node, x: usize, y: usize, rows: &mut Rows) {
        match node {
            Node::Leaf { level, bits } => {
                for (row, byte) in rows[y..y + (1 << level)].iter_mut().zip(bits.to_le_bytes()) {
                    *row |= u128::from(u64::from(byte) << x);
                }
            }
            Node::Square { level, children, .. } | Node::Branch { level, children, .. } => {
                for (child, dx, dy) in self.quarters(level, children) {
                    self.draw(child, x + dx as usize, y + dy as usize, rows);
                }
            }
        }
    }
}
