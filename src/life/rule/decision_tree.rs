//! What every rule table becomes: a decision diagram that asks for one cell's state at a time.

use super::transitions::{Transitions, block_cells};
use crate::life::geometry::CellPos;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// Numbers distinct values in the order that they come.
pub(super) type Interner<T> = IndexSet<T, FxBuildHasher>;

pub(crate) struct DecisionTree {
    pub states: usize,
    /// The cell that each level asks about, as its bit of a block.
    inputs: Vec<u16>,
    /// A node has an entry for each state: a node of the next level, or at the last the new state.
    levels: Vec<Interner<Box<[u32]>>>,
    pub root: u32,
}

impl DecisionTree {
    pub(super) fn new(states: usize, inputs: Vec<u16>) -> Self {
        Self { states, levels: vec![Interner::default(); inputs.len()], inputs, root: 0 }
    }

    /// Equal nodes get one number.
    pub(super) fn add(&mut self, level: usize, entries: &[u32]) -> u32 {
        self.levels[level].insert_full(entries.into()).0 as u32
    }

    /// From the middle, for each level.
    pub fn offsets(&self) -> impl Iterator<Item = CellPos> {
        self.inputs.iter().flat_map(|&bit| block_cells(bit)).map(|(offset, _)| offset)
    }

    pub fn depth(&self) -> usize {
        self.inputs.len()
    }

    pub fn nodes_at(&self, level: usize) -> usize {
        self.levels[level].len()
    }

    pub fn entries(&self, level: usize, node: u32) -> &[u32] {
        &self.levels[level][node as usize]
    }

    /// The new state of a block whose cells are in states 0 and 1.
    pub(super) fn next_of_block(&self, block: u16) -> u32 {
        self.inputs.iter().enumerate().fold(self.root, |node, (level, bit)| {
            self.entries(level, node)[usize::from(block & bit != 0)]
        })
    }

    /// For a tree with two states.
    pub(super) fn transitions(&self) -> Transitions {
        Transitions::of(|block| self.next_of_block(block) == 1)
    }
}
