//! Writes a macrocell file from the leaves up, sharing equal nodes.

use super::{BLOCK_LEVEL, LEAF_LEVEL, QUARTERS};
use crate::io::format::metadata::write_notes;
use crate::io::format::report;
use crate::life::geometry::CellPos;
use crate::life::pattern::{BLOCK_SIDE, BlockPos, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Family;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::io::{self, Write};

pub(in crate::io::format) fn write(
    pattern: &Pattern,
    output: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    writeln!(output, "[M2] (teem)\n#R {}{}", pattern.rule, pattern.grid)?;
    if pattern.generation != 0 {
        writeln!(output, "#G {}", pattern.generation)?;
    }
    write_notes(&pattern.notes, ["#N ", "#O ", "#C "], output)?;

    // Squares lie one row below blocks, so a block's first row belongs to the square above.
    let blocks = pattern.cells.blocks();
    let mut squares: Vec<_> =
        blocks.flat_map(|(at, _)| [BlockPos { y: at.y - 1, ..at }, at]).collect();
    squares.sort_unstable();
    squares.dedup();

    // Golly's engines for these rules read only leaves of four states, even if there are two.
    let has_states = pattern.rule.states() > 2
        || pattern.cells.has_states()
        || pattern.rule.family() == Family::Table;
    let (leaves, branches, planes) =
        (FxHashMap::default(), FxHashMap::default(), pattern.cells.planes());
    let mut nodes = Nodes { output, has_states, leaves, branches };
    let mut layer = Vec::new();
    let mut rows = vec![[0; BLOCK_SIDE as usize]; planes.len()];
    for (index, &at) in squares.iter().enumerate() {
        let corner = at.rect().top_left() + CellPos::new(0, 1);
        planes.iter().zip(&mut rows).for_each(|(plane, rows)| plane.read_rows(corner, rows));
        match nodes.square(BLOCK_LEVEL, &rows, 0, 0)? {
            0 => {}
            node => layer.push((at, node)),
        }
        report(progress, index + 1, squares.len())?;
    }
    nodes.join(layer)
}

type Rows = [u128; BLOCK_SIDE as usize];

/// Numbers nodes as it writes them. Empty space is node 0.
struct Nodes<'a> {
    output: &'a mut dyn Write,
    has_states: bool,
    leaves: FxHashMap<[u8; 8], u32>,
    /// By whether they are of level 1, whose children are states. Any others imply their level.
    branches: FxHashMap<(bool, [u32; 4]), u32>,
}

impl Nodes<'_> {
    /// The square at (`left`, `top`) of a block. That of level 0 is a state.
    fn square(&mut self, level: u8, planes: &[Rows], left: usize, top: usize) -> io::Result<u32> {
        let (side, mut children) = (1 << level, [0; 4]);
        let columns = ((1u128 << side) - 1) << left;
        if planes.iter().flat_map(|rows| &rows[top..top + side]).all(|row| row & columns == 0) {
            return Ok(0);
        } else if level == 0 {
            return Ok(planes
                .iter()
                .rfold(0, |state, rows| state << 1 | (rows[top] >> left) as u32 & 1));
        } else if level == LEAF_LEVEL && !self.has_states {
            return self.leaf(std::array::from_fn(|y| (planes[0][top + y] >> left) as u8));
        }
        for (child, (x, y)) in children.iter_mut().zip(QUARTERS) {
            let [x, y] = [x, y].map(|half| usize::from(half) * side / 2);
            *child = self.square(level - 1, planes, left + x, top + y)?;
        }
        self.branch(level, children)
    }

    /// Joins block-sized squares, level by level, until four around the origin hold them all.
    fn join(&mut self, mut layer: Vec<(BlockPos, u32)>) -> io::Result<()> {
        for level in BLOCK_LEVEL + 1.. {
            let is_root = layer.iter().all(|(at, _)| matches!((at.x, at.y), (-1..=0, -1..=0)));
            let mut parents: BTreeMap<BlockPos, [u32; 4]> = BTreeMap::new();
            for (at, node) in layer.drain(..) {
                // The root alone straddles the origin.
                let (x, y) = (at.x + i64::from(is_root), at.y + i64::from(is_root));
                let children = parents.entry(BlockPos { x: x >> 1, y: y >> 1 }).or_default();
                children[((y & 1) * 2 + (x & 1)) as usize] = node;
            }
            for (at, children) in parents {
                layer.push((at, self.branch(level, children)?));
            }
            if is_root {
                break;
            }
        }
        Ok(())
    }

    fn next_number(&self) -> u32 {
        (self.leaves.len() + self.branches.len() + 1) as u32
    }

    fn leaf(&mut self, rows: [u8; 8]) -> io::Result<u32> {
        let Some(last) = rows.iter().rposition(|&row| row != 0) else { return Ok(0) };
        let fresh = self.next_number();
        let number = *self.leaves.entry(rows).or_insert(fresh);
        if number == fresh {
            let mut text = Vec::with_capacity(80);
            for row in &rows[..=last] {
                text.extend(
                    (0..8 - row.leading_zeros())
                        .map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' }),
                );
                text.push(b'$');
            }
            text.push(b'\n');
            self.output.write_all(&text)?;
        }
        Ok(number)
    }

    fn branch(&mut self, level: u8, children: [u32; 4]) -> io::Result<u32> {
        if children == [0; 4] {
            return Ok(0);
        }
        let fresh = self.next_number();
        let number = *self.branches.entry((level == 1, children)).or_insert(fresh);
        if number == fresh {
            let [nw, ne, sw, se] = children;
            writeln!(self.output, "{level} {nw} {ne} {sw} {se}")?;
        }
        Ok(number)
    }
}
