//! Writes a macrocell file from the leaves up, sharing equal nodes.

use crate::io::format::output::{Output, push_dots_and_stars};
use crate::life::pattern::Pattern;
use crate::life::rule::Family;
use crate::life::tree::{BitLeaf, Forest, LEAF_LEVEL, Planes, quarter_offset};
use rustc_hash::FxHashMap;
use std::io;

/// Squares of this level, which are 8x8, are written as rows of cells.
pub(super) const WRITTEN_LEVEL: u32 = 3;

pub(crate) fn write(pattern: &Pattern, mut output: Output) -> io::Result<()> {
    writeln!(output, "[M2] (teem)\n#R {}{}", pattern.rule, pattern.grid)?;
    if pattern.generation != 0 {
        writeln!(output, "#G {}", pattern.generation)?;
    }
    output.write_notes(&pattern.notes, ["#N ", "#O ", "#C "])?;

    // Golly's engines for these rules read only leaves of four states, even if there are two.
    let has_states = pattern.rule.states() > 2
        || pattern.cells.has_states()
        || pattern.rule.family() == Family::Table;
    let mut forest = Forest::default();
    let planes =
        Vec::from_iter(pattern.cells.planes().iter().map(|it| it.add_to_forest(&mut forest)));
    let (roots, level) = forest.aligned(&planes);
    let (written, leaves, branches) = Default::default();
    let mut writer = NodeWriter { output, forest: &forest, has_states, written, leaves, branches };
    writer.node(level, roots)?;
    Ok(())
}

/// Numbers nodes as it writes them. Empty space is node 0.
struct NodeWriter<'a, 'f> {
    output: Output<'a>,
    forest: &'f Forest,
    has_states: bool,
    written: FxHashMap<Planes, u32>,
    leaves: FxHashMap<[u8; 8], u32>,
    /// The key says whether a branch has level 1, where children are states. At any other level,
    /// the children imply the level.
    branches: FxHashMap<(bool, [u32; 4]), u32>,
}

impl NodeWriter<'_, '_> {
    fn node(&mut self, level: u32, planes: Planes) -> io::Result<u32> {
        let Some(highest) = planes.iter().rposition(|node| !node.is_empty()) else { return Ok(0) };
        if let Some(&number) = self.written.get(&planes) {
            return Ok(number);
        }
        self.output.report(self.written.len(), self.forest.node_count().max(self.written.len()))?;
        let number = if level == LEAF_LEVEL {
            self.square(level, &planes.map(|node| self.forest.leaf(node))[..=highest], 0, 0)?
        } else {
            let mut children = [0; 4];
            for (quarter, child) in children.iter_mut().enumerate() {
                *child =
                    self.node(level - 1, planes.map(|node| self.forest.quarters(node)[quarter]))?;
            }
            self.branch(level, children)?
        };
        self.written.insert(planes, number);
        Ok(number)
    }

    /// Writes the square at (`left`, `top`) of a leaf, and returns its number. At level 0 it
    /// returns the cell's state.
    fn square(
        &mut self,
        level: u32,
        planes: &[&BitLeaf],
        left: usize,
        top: usize,
    ) -> io::Result<u32> {
        let side = 1 << level;
        let mut children = [0; 4];
        let columns = ((1u32 << side) - 1) << left;
        let mut rows = planes.iter().flat_map(|leaf| &leaf.0[top..top + side]);
        if rows.all(|&row| u32::from(row) & columns == 0) {
            return Ok(0);
        } else if level == 0 {
            let bits = planes.iter().map(|leaf| u32::from(leaf.0[top] >> left & 1));
            return Ok(bits.rfold(0, |state, bit| state << 1 | bit));
        } else if level == WRITTEN_LEVEL && !self.has_states {
            return self.leaf(std::array::from_fn(|y| (planes[0].0[top + y] >> left) as u8));
        }
        for (quarter, child) in children.iter_mut().enumerate() {
            let [x, y] = quarter_offset(quarter, level).map(|along| along as usize);
            *child = self.square(level - 1, planes, left + x, top + y)?;
        }
        self.branch(level, children)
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
                push_dots_and_stars(&mut text, (*row).into());
                text.push(b'$');
            }
            text.push(b'\n');
            self.output.write_all(&text)?;
        }
        Ok(number)
    }

    fn branch(&mut self, level: u32, children: [u32; 4]) -> io::Result<u32> {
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
