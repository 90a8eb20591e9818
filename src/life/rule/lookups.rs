//! Lays out a decision tree as one table. Memory reads dominate the cost of following it, so its
//! levels are merged into *stages* that take one read each and still fit in a cache.

use super::decision_tree::DecisionTree;
use crate::life::geometry::CellPos;
use std::ops::Range;

/// The most entries in one stage, unless a single level has more.
const MAX_ENTRIES: usize = 1 << 14;

/// To find a new state, start at `root`. For each stage, add its cells' states as the digits of one
/// number, and read that entry.
pub(crate) struct Lookups {
    /// The cells of each stage as offsets from the middle, starting with the highest digit.
    pub stages: Vec<Vec<CellPos>>,
    pub root: u32,
    /// Each entry is where a node starts in the next stage, or in the last stage it is a state.
    pub entries: Vec<u32>,
}

impl Lookups {
    pub fn of(tree: &DecisionTree) -> Self {
        let stages = stages(tree);
        let offsets = Vec::from_iter(tree.offsets());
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
        Self {
            root: tree.root * width(tree, &stages[0]) as u32,
            stages: stages.into_iter().map(|levels| offsets[levels].to_vec()).collect(),
            entries,
        }
    }
}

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
