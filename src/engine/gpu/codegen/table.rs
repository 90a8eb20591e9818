//! Lays out a rule table's decision tree for `shaders/table.wgsl`. Memory reads dominate the cost,
//! so the levels of the tree are merged into *stages* that take one read each and still fit in a
//! cache.

use crate::life::rule::DecisionTree;
use std::ops::Range;

/// The most entries in one stage, unless a single level has more.
const MAX_ENTRIES: usize = 1 << 14;

/// Returns the levels that each stage covers.
fn stages(tree: &DecisionTree) -> Vec<Range<usize>> {
    let mut stages = Vec::new();
    let mut first = 0;
    while first < tree.depth() {
        let fits = |end: &usize| tree.nodes_at(first) * width(tree, &(first..*end)) <= MAX_ENTRIES;
        let end = (first + 2..=tree.depth()).take_while(fits).last().unwrap_or(first + 1);
        stages.push(std::mem::replace(&mut first, end)..end);
    }
    stages
}

/// Returns the number of entries that one node has in a stage.
fn width(tree: &DecisionTree, stage: &Range<usize>) -> usize {
    tree.states.pow(stage.len() as u32)
}

pub(super) fn function(tree: &DecisionTree) -> String {
    let stages = stages(tree);
    let offsets = Vec::from_iter(tree.offsets());
    let root = tree.root as usize * width(tree, &stages[0]);
    let mut text = format!(
        "fn look_up(cells: array<array<vec4u, 3>, 3>) -> vec4u {{\nvar found = vec4u({root}u);\n"
    );
    for stage in stages {
        let key = offsets[stage].iter().fold("vec4u(0)".into(), |key: String, offset| {
            format!("({key} * {}u + cells[{}][{}])", tree.states, offset.y + 1, offset.x + 1)
        });
        text += &format!("found = entries_at(found + {key});\n");
    }
    text + "return found;\n}\n"
}

/// Returns the lookup table. Each entry is where a node starts in the next stage, or in the last
/// stage it is a state.
pub(super) fn entries(tree: &DecisionTree) -> Vec<u32> {
    let stages = stages(tree);
    let mut entries = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        let mut nodes = Vec::from_iter(0..tree.nodes_at(stage.start) as u32);
        for level in stage.clone() {
            nodes = nodes.iter().flat_map(|&node| tree.entries(level, node)).copied().collect();
        }
        let (start, step) = match stages.get(index + 1) {
            Some(next) => (entries.len() + nodes.len(), width(tree, next)),
            None => (0, 1),
        };
        entries.extend(nodes.into_iter().map(|node| (start + node as usize * step) as u32));
    }
    entries
}
