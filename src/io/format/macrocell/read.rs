//! Parses the lines of a macrocell file.

use super::LEAF_LEVEL;
use super::tree::Tree;
use crate::io::format::ReadError;
use crate::io::format::budget::Budget;
use crate::io::format::error::excerpt;
use crate::io::format::lines::{Line, Lines};
use crate::io::format::metadata::{Metadata, States, rule_line, tagged};
use crate::life::pattern::Pattern;

pub(in crate::io::format) fn read(
    lines: &mut Lines,
    mut metadata: Metadata,
    budget: &Budget,
) -> Result<Pattern, ReadError> {
    let (mut tree, mut states, mut root_line) = (Tree::default(), States::Two, 0);
    while let Some(line) = metadata.next_line(lines)? {
        if metadata.is_start(line) || line.text.is_empty() {
            continue;
        }
        if let Some(rule) = rule_line(line.text) {
            states = metadata.set_rule(rule, line.number)?;
        } else if let Some(('G', generation)) = tagged(line.text) {
            metadata.set_generation(generation, line.number)?;
        } else if metadata.is_note(line) {
            metadata.add_note(line.text)?;
        } else {
            add_node(line, states, &mut tree)?;
            budget.check_growing(tree.memory_bytes())?;
            root_line = line.number;
        }
    }
    Ok(metadata.into_pattern(tree.expand(budget, root_line)?, None))
}

fn add_node(line: Line, states: States, tree: &mut Tree) -> Result<(), ReadError> {
    let error = |cause: String| ReadError::syntax(line.number, cause);
    if !line.text.starts_with(|c: char| c.is_ascii_digit()) {
        tree.add_leaf(LEAF_LEVEL, parse_leaf(line)?);
        return Ok(());
    }
    let (level, children) = parse_branch(line.text).ok_or_else(|| {
        error(format!(
            "`{}` is not a node: expected a level and four node numbers",
            excerpt(line.text)
        ))
    })?;
    match level {
        // These rules are saved in the multi-state layout, whose leaves are four states.
        1 if matches!(states, States::History | States::Super) => {
            let mut bits = 0;
            for (state, bit) in children.into_iter().zip([0, 1, 8, 9]) {
                bits |= u64::from(states.is_live(state.into(), line.number)?) << bit;
            }
            tree.add_leaf(1, bits);
            Ok(())
        }
        1 => Err(error("this is a multi-state macrocell; Teem runs only two states".to_owned())),
        _ => tree.add_branch(level, children).map_err(error),
    }
}

fn parse_branch(text: &str) -> Option<(u32, [u32; 4])> {
    let mut words = text.split_ascii_whitespace();
    let mut number = || words.next()?.parse().ok();
    let branch = (number()?, [number()?, number()?, number()?, number()?]);
    words.next().is_none().then_some(branch)
}

fn parse_leaf(line: Line) -> Result<u64, ReadError> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for (at, symbol) in line.text.bytes().enumerate() {
        match symbol {
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(symbol == b'*') << (8 * y + x);
                x += 1;
            }
            b'$' if y < 8 => (x, y) = (0, y + 1),
            b'.' | b'*' | b'$' => {
                return Err(ReadError::syntax(line.number, "a leaf node is larger than 8x8"));
            }
            _ => return Err(ReadError::unexpected(line.number, &line.text[at..], "a leaf node")),
        }
    }
    Ok(bits)
}
