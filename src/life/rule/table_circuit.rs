//! Compiles a small rule table into bitwise gates over the bit planes of three rows of cells.
//!
//! The circuit computes which bits of the middle cell flip. For each state of that cell it follows
//! the decision tree, and turns each node into gates that select among its children. Equal gates
//! are made only once, so the tests of a row's states are shared by the three cells of that row.

use super::circuit::{Gate, INPUTS, ONE, Signal, ZERO};
use super::decision_tree::{DecisionTree, Interner};
use crate::life::geometry::CellPos;
use rustc_hash::FxHashMap;

/// A larger circuit would take long to compile, and on a sparse board lookups would beat it.
const MAX_OPERATIONS: u32 = 700;

/// A tree is not tried if following it for every state and plane would read more entries than this.
const MAX_ENTRIES_READ: usize = 1 << 22;

/// What gives a signal its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// One bit of the states in a row, which is -1 for the row above and 1 for the row below.
    Plane {
        row: i64,
        plane: u32,
    },
    /// Another signal, as it is in the column to the left (-1) or to the right (1).
    Beside {
        signal: Signal,
        column: i64,
    },
    Gate(Gate),
}

#[derive(Debug)]
pub(crate) struct TableCircuit {
    /// These are the signals from [`INPUTS`] on. Of those below, only [`ZERO`] and [`ONE`] are used.
    pub steps: Vec<Step>,
    /// The signal of each bit of the new state.
    pub outputs: Vec<Signal>,
}

impl TableCircuit {
    /// Returns `None` if the circuit would be too large.
    pub(super) fn of(tree: &DecisionTree) -> Option<Self> {
        let planes = (tree.states - 1).ilog2() + 1;
        let nodes: usize = (0..tree.depth()).map(|level| tree.nodes_at(level)).sum();
        if nodes * tree.states.pow(2) * planes as usize > MAX_ENTRIES_READ {
            return None;
        }
        let offsets = tree.offsets().collect();
        let mut builder = Builder { tree, offsets, planes, steps: Interner::default() };
        let outputs = (0..planes).map(|plane| builder.next_bit(plane)).collect::<Option<_>>()?;
        let circuit = Self { steps: builder.steps.into_iter().collect(), outputs };
        (circuit.operations() <= MAX_OPERATIONS).then_some(circuit)
    }

    /// Moving a signal by one column shifts only one word in four, so it is not counted.
    pub fn operations(&self) -> u32 {
        let cost = |step: &Step| if let Step::Gate(gate) = step { gate.operations() } else { 0 };
        self.steps.iter().map(cost).sum()
    }
}

struct Builder<'a> {
    tree: &'a DecisionTree,
    offsets: Vec<CellPos>,
    planes: u32,
    steps: Interner<Step>,
}

/// Asks whether one bit of the middle cell flips, given that cell's state.
struct Question {
    middle: usize,
    plane: u32,
    /// The answers so far, by level and node.
    answers: FxHashMap<(usize, u32), Signal>,
}

impl Builder<'_> {
    fn next_bit(&mut self, plane: u32) -> Option<Signal> {
        let mut flips: Vec<Signal> = Vec::new();
        for middle in 0..self.tree.states {
            let mut question = Question { middle, plane, answers: FxHashMap::default() };
            flips.push(self.answer(&mut question, 0, self.tree.root)?);
        }
        let flip = self.choose(CellPos::default(), &flips);
        let bit = self.add(Step::Plane { row: 0, plane });
        Some(if flip == ZERO { bit } else { self.add(Step::Gate(Gate::Xor(bit, flip))) })
    }

    /// Returns `None` once the circuit is sure to be too large.
    fn answer(&mut self, question: &mut Question, level: usize, node: u32) -> Option<Signal> {
        if level == self.tree.depth() {
            let flips = (node ^ question.middle as u32) >> question.plane & 1 == 1;
            return Some(if flips { ONE } else { ZERO });
        } else if let Some(&known) = question.answers.get(&(level, node)) {
            return Some(known);
        } else if self.steps.len() > 4 * MAX_OPERATIONS as usize {
            return None;
        }
        let entries = self.tree.entries(level, node);
        let signal = if self.offsets[level] == CellPos::default() {
            self.answer(question, level + 1, entries[question.middle])?
        } else {
            let children = entries.iter().map(|&child| self.answer(question, level + 1, child));
            let children: Vec<Signal> = children.collect::<Option<_>>()?;
            self.choose(self.offsets[level], &children)
        };
        question.answers.insert((level, node), signal);
        Some(signal)
    }

    /// Returns a signal that follows `choices[s]` where the cell at `offset` is in state `s`.
    fn choose(&mut self, offset: CellPos, choices: &[Signal]) -> Signal {
        let count = |choice: &Signal| choices.iter().filter(|other| *other == choice).count();
        let commonest = choices.iter().copied().rev().max_by_key(count).unwrap_or(ZERO);
        // Starting from zero makes each term an AND, which the bits of the new state can share.
        let is_sum = choices.contains(&ZERO);
        let mut chosen = if is_sum { ZERO } else { commonest };
        let distinct: Interner<Signal> = choices.iter().copied().collect();
        for choice in distinct.into_iter().filter(move |&choice| choice != chosen) {
            let is_in: Vec<bool> = choices.iter().map(|&other| other == choice).collect();
            let mut by = self.state_is_in(offset.y, &is_in, self.planes);
            if offset.x != 0 {
                by = self.add(Step::Beside { signal: by, column: offset.x });
            }
            chosen = if is_sum {
                let term = self.select(by, ZERO, choice);
                self.select(term, chosen, ONE)
            } else {
                self.select(by, chosen, choice)
            };
        }
        chosen
    }

    /// Tests the lowest `planes` bits of a row's states against a truth table. Values past the end
    /// of the table never occur, so they may get either answer.
    fn state_is_in(&mut self, row: i64, table: &[bool], planes: u32) -> Signal {
        let Some(plane) = planes.checked_sub(1) else { return if table[0] { ONE } else { ZERO } };
        let (low, high) = table.split_at(table.len().min(1 << plane));
        let if_low = self.state_is_in(row, low, plane);
        if low.starts_with(high) {
            return if_low;
        }
        let if_high = self.state_is_in(row, high, plane);
        let by = self.add(Step::Plane { row, plane });
        self.select(by, if_low, if_high)
    }

    fn select(&mut self, by: Signal, low: Signal, high: Signal) -> Signal {
        match (low, high) {
            (ZERO, ONE) => by,
            _ if low == high => low,
            _ => self.add(Step::Gate(Gate::Select { by, low, high })),
        }
    }

    fn add(&mut self, step: Step) -> Signal {
        INPUTS + self.steps.insert_full(step).0
    }
}
