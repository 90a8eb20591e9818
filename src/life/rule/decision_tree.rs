//! The compiled form of a rule table: a decision diagram that branches on one cell at each level.

use super::transitions::{Transitions, block_cells};
use crate::life::geometry::CellPos;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// An interner numbers distinct values in the order in which they are first added.
pub(super) type Interner<T> = IndexSet<T, FxBuildHasher>;

pub(crate) struct DecisionTree {
    pub states: usize,
    /// The cell that each level branches on, as its bit in a block.
    inputs: Vec<u16>,
    /// A node has an entry for each state. An entry is a node of the next level, or in the last
    /// level the new state.
    levels: Vec<Interner<Box<[u32]>>>,
    pub root: u32,
}

impl DecisionTree {
    pub(super) fn new(states: usize, inputs: Vec<u16>) -> Self {
        Self { states, levels: vec![Interner::default(); inputs.len()], inputs, root: 0 }
    }

    /// Adds a node and returns its number. Equal nodes get the same number.
    pub(super) fn add(&mut self, level: usize, entries: &[u32]) -> u32 {
        self.levels[level].insert_full(entries.into()).0 as u32
    }

    /// Returns the cell that each level branches on, as an offset from the middle.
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

    /// Returns the new state of a block whose cells are in states 0 and 1.
    pub(super) fn next_of_block(&self, block: u16) -> u32 {
        self.inputs.iter().enumerate().fold(self.root, |node, (level, bit)| {
            self.entries(level, node)[usize::from(block & bit != 0)]
        })
    }

    /// Returns the transitions of a tree that has two states.
    pub(super) fn transitions(&self) -> Transitions {
        Transitions::of(|block| self.next_of_block(block) == 1)
    }
}
