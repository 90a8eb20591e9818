//! Reads an `@TREE` section.

use super::error::{Limits, Line, TableError};
use crate::life::rule::decision_tree::DecisionTree;
use crate::life::rule::transitions::{E, MIDDLE, N, NE, NW, Neighbourhood, S, SE, SW, W};

struct AddedNode {
    depth: usize,
    /// Its number in the decision tree, where equal nodes share one.
    number: u32,
}

pub(super) fn parse(
    heading: Line,
    lines: &[Line],
) -> Result<(DecisionTree, Neighbourhood), TableError> {
    let (settings, nodes) =
        lines.split_at(lines.iter().take_while(|it| it.text.contains('=')).count());
    let setting = |name: &str, range: Limits| {
        let found = settings.iter().find_map(|line| {
            let (key, value) = line.text.split_once('=')?;
            key.trim().eq_ignore_ascii_case(name).then_some((line, value))
        });
        let (line, value) = found.ok_or_else(|| heading.error(format!("`{name}=` is missing")))?;
        Ok((*line, line.number_in(value, name, range)?))
    };
    let (_, states) = setting("num_states", 2..=256)?;
    let (inputs, neighbourhood) = match setting("num_neighbors", 4..=8)? {
        (_, 4) => (vec![N, W, E, S, MIDDLE], Neighbourhood::VonNeumann),
        (_, 8) => (vec![NW, NE, SW, SE, N, W, E, S, MIDDLE], Neighbourhood::Moore),
        (line, _) => return Err(line.error("num_neighbors must be 4 or 8")),
    };
    let (line, declared) = setting("num_nodes", 1..=u32::MAX as usize)?;
    if declared != nodes.len() {
        return Err(line.error(format!("num_nodes is {declared}, but {} follow", nodes.len())));
    }

    let mut tree = DecisionTree::new(states, inputs);
    let mut known: Vec<AddedNode> = Vec::new();
    for line in nodes {
        let mut words = line.text.split_whitespace();
        let depth =
            line.number_in(words.next().unwrap_or_default(), "a depth", 1..=tree.depth())?;
        let entry = |word: &str| {
            if depth == 1 {
                return Ok(line.number_in(word, "a state", 0..=states - 1)? as u32);
            }
            let child = word.parse().ok().and_then(|number: usize| known.get(number));
            child.filter(|child| child.depth == depth - 1).map(|child| child.number).ok_or_else(
                || line.error(format!("each entry must be an earlier node of depth {}", depth - 1)),
            )
        };
        let entries = words.map(entry).collect::<Result<Vec<u32>, TableError>>()?;
        if entries.len() != states {
            return Err(line.error(format!("a node needs {states} entries, not {}", entries.len())));
        }
        tree.root = tree.add(tree.depth() - depth, &entries);
        known.push(AddedNode { depth, number: tree.root });
    }
    if known.last().is_some_and(|last| last.depth != tree.depth()) {
        let cause = format!("the last node is the root, so its depth must be {}", tree.depth());
        return Err(nodes[nodes.len() - 1].error(cause));
    }
    Ok((tree, neighbourhood))
}
