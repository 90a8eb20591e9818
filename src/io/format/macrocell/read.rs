//! Parses the lines of a macrocell file.

use super::write::WRITTEN_LEVEL;
use crate::io::format::error::ReadError;
use crate::io::format::kind::Format;
use crate::io::format::loaded::Omission;
use crate::io::format::nodes::Nodes;
use crate::io::format::states::States;
use crate::io::format::text::{Line, Lines, Metadata, rule_line, tagged};
use crate::io::printable::excerpt;
use crate::life::pattern::{Cells, Pattern};
use crate::life::tree::Leaf;
use crate::life::tree::{BitLeaf, LeafRow};

pub(crate) fn read(lines: &mut Lines, metadata: &mut Metadata) -> Result<Pattern, ReadError> {
    let budget = lines.budget;
    metadata.set_format(Format::Macrocell);
    let mut states = metadata.states();
    let mut root_line = 0;
    // There is one tree for each bit of a state.
    let mut trees = vec![Nodes::default()];
    let mut has_timeline = false;
    while let Some(line) = metadata.next_line(lines)? {
        if metadata.is_start(line) || line.text.is_empty() {
            continue;
        }
        if let Some(rule) = rule_line(line.text) {
            states = metadata.set_rule(rule, line.number)?;
        } else if let Some(('G', generation)) = tagged(line.text) {
            metadata.set_generation(generation, line.number)?;
        } else if line.text.starts_with("#FRAME") {
            metadata.count(line.text)?;
            metadata.omit(Omission::Timeline);
            has_timeline = true;
        } else if metadata.is_note(line) {
            metadata.add_note(line.text)?;
        } else {
            add_node(line, states, &mut trees)?;
            budget.count_planes(trees.len());
            budget.check_growing(trees[0].memory_bytes())?;
            root_line = line.number;
        }
    }
    // A timeline has a root for each of its frames.
    if !has_timeline && !trees[0].ends_with_root() {
        let cause = "the file is cut short: its last node does not hold all the others";
        return Err(ReadError::syntax(root_line, cause));
    }
    let planes: Option<Vec<_>> = trees.into_iter().map(Nodes::into_cells).collect();
    let planes = planes.ok_or_else(|| ReadError::out_of_range(root_line))?;
    planes.iter().try_for_each(|plane| budget.check_tree(plane))?;
    let cells = Cells::from_planes(planes);
    Ok(metadata.take_pattern(cells, None))
}

fn add_node(line: Line, states: States, trees: &mut Vec<Nodes>) -> Result<(), ReadError> {
    let error = |cause: String| line.error(cause);
    if !line.text.starts_with(|c: char| c.is_ascii_digit()) {
        trees[0].add_leaf(WRITTEN_LEVEL, &parse_leaf(line)?);
        trees[1..].iter_mut().for_each(|tree| tree.add_leaf(WRITTEN_LEVEL, &BitLeaf::EMPTY));
        return Ok(());
    }
    let Some([level, children @ ..]) = parse_branch(line.text) else {
        let advice = "expected a level and four node numbers";
        return Err(error(format!("`{}` is not a node: {advice}", excerpt(line.text))));
    };
    if level != 1 {
        trees.iter_mut().try_for_each(|tree| tree.add_branch(level, children)).map_err(error)?;
        return Ok(());
    }
    // In the multi-state layout a leaf is four states.
    let mut four = [0; 4];
    for (state, written) in four.iter_mut().zip(children) {
        *state = states.read(written.into(), line.number)?;
    }
    let highest = four.into_iter().fold(1, u8::max);
    while trees.len() <= highest.ilog2() as usize {
        trees.push(trees[0].emptied());
    }
    for (plane, tree) in trees.iter_mut().enumerate() {
        let mut leaf = BitLeaf::EMPTY;
        for (at, state) in four.into_iter().enumerate() {
            leaf.0[at / 2] |= LeafRow::from(state >> plane & 1) << (at % 2);
        }
        tree.add_leaf(1, &leaf);
    }
    Ok(())
}

fn parse_branch(text: &str) -> Option<[u32; 5]> {
    let mut words = text.split_ascii_whitespace();
    let mut number = || words.next()?.parse().ok();
    let branch = [number()?, number()?, number()?, number()?, number()?];
    words.next().is_none().then_some(branch)
}

fn parse_leaf(line: Line) -> Result<BitLeaf, ReadError> {
    let mut leaf = BitLeaf::EMPTY;
    let mut x = 0;
    let mut y = 0;
    for (at, symbol) in line.text.bytes().enumerate() {
        match symbol {
            b'.' | b'*' if x < 8 && y < 8 => {
                leaf.0[y] |= LeafRow::from(symbol == b'*') << x;
                x += 1;
            }
            b'$' if y < 8 => {
                x = 0;
                y += 1;
            }
            b'.' | b'*' | b'$' => {
                return Err(line.error("a leaf node is larger than 8x8"));
            }
            _ => return Err(ReadError::unexpected(line.number, &line.text[at..], "a leaf node")),
        }
    }
    Ok(leaf)
}
