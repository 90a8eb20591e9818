//! The compiled form of a rule with many states: a decision diagram that branches on one cell at each level.

use super::transitions::{MIDDLE, Neighbourhood, Transitions, block_cells};
use crate::life::geometry::CellPos;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::hash::Hash;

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

    /// Makes the tree of a rule that is given as code. The rule reads the cells of `inputs` in turn,
    /// and remembers only what still matters of them: `read` takes that summary, a cell's bit in a
    /// block and its state, and returns the next summary. `new_state` takes the last one.
    pub(super) fn generate<T: Copy + Eq + Hash>(
        states: usize,
        inputs: Vec<u16>,
        start: T,
        read: impl Fn(T, u16, u8) -> T,
        new_state: impl Fn(T) -> u8,
    ) -> Self {
        let mut summaries = Interner::from_iter([start]);
        let mut levels: Vec<Vec<u32>> = Vec::new();
        for &cell in &inputs {
            let mut entries = Vec::with_capacity(summaries.len() * states);
            for summary in std::mem::take(&mut summaries) {
                let next = (0..states).map(|state| read(summary, cell, state as u8));
                entries.extend(next.map(|next| summaries.insert_full(next).0 as u32));
            }
            levels.push(entries);
        }
        // Different summaries can still give the same results, so equal nodes are merged from the
        // leaves up.
        let mut tree = Self::new(states, inputs);
        let mut numbers = Vec::from_iter(summaries.into_iter().map(new_state).map(u32::from));
        for (level, entries) in levels.iter_mut().enumerate().rev() {
            entries.iter_mut().for_each(|entry| *entry = numbers[*entry as usize]);
            numbers = entries.chunks(states).map(|node| tree.add(level, node)).collect();
        }
        tree
    }

    /// Makes the tree of a Generations rule. The middle cell comes last, since all that matters of
    /// the others is whether they are in state 1.
    pub(super) fn of_generations(
        transitions: Transitions,
        states: usize,
        neighbourhood: Neighbourhood,
    ) -> Self {
        let inputs = block_cells(neighbourhood.cells()).map(|(_, bit)| bit).chain([MIDDLE]);
        let read = |(block, _): (u16, u8), cell: u16, state: u8| {
            (if state == 1 { block | cell } else { block }, if cell == MIDDLE { state } else { 0 })
        };
        Self::generate(states, inputs.collect(), (0, 0), read, |(block, own)| match own {
            0 | 1 if transitions.contains(block) => 1,
            0 => 0,
            _ => ((usize::from(own) + 1) % states) as u8,
        })
    }

    /// Adds a node and returns its number. Equal nodes get the same number.
    pub(super) fn add(&mut self, level: usize, entries: &[u32]) -> u32 {
        let nodes = &mut self.levels[level];
        nodes.get_index_of(entries).unwrap_or_else(|| nodes.insert_full(entries.into()).0) as u32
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

    /// Says whether an empty cell can come to life, among any neighbours.
    pub(super) fn has_births(&self) -> bool {
        let mut reached = Interner::from_iter([self.root]);
        for (level, &cell) in self.inputs.iter().enumerate() {
            let states = if cell == MIDDLE { 1 } else { self.states };
            reached = reached
                .iter()
                .flat_map(|&node| &self.entries(level, node)[..states])
                .copied()
                .collect();
        }
        reached.iter().any(|&new_state| new_state != 0)
    }

    /// Returns the transitions of a tree that has two states.
    pub(super) fn transitions(&self) -> Transitions {
        Transitions::of(|block| self.next_of_block(block) == 1)
    }
}
