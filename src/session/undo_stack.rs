//! An undo stack for any kind of state. The board and the tour editor each have one.

use std::collections::VecDeque;

const MAX_STEPS: usize = 500;

/// The oldest steps are dropped once the steps keep this much host memory alive.
const MAX_BYTES: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UndoDirection {
    Undo,
    Redo,
}

struct UndoStep<T> {
    state: T,
    bytes: u64,
}

/// The states that undo and redo lead to. The caller holds the current state.
pub(crate) struct UndoStack<T> {
    steps: VecDeque<UndoStep<T>>,
    /// Undo leads to the steps before this index, and redo leads to the rest.
    position: usize,
}

impl<T> Default for UndoStack<T> {
    fn default() -> Self {
        Self { steps: VecDeque::new(), position: 0 }
    }
}

impl<T> UndoStack<T> {
    /// Records the state that came before a change, and forgets what could have been redone.
    pub fn push(&mut self, state: T) {
        self.steps.truncate(self.position);
        self.steps.push_back(UndoStep { state, bytes: 0 });
        self.charge(0);
    }

    /// Counts memory towards the step that was just pushed. The newest step is never dropped.
    pub fn charge(&mut self, bytes: u64) {
        if let Some(last) = self.steps.back_mut() {
            last.bytes += bytes;
        }
        while self.steps.len() > MAX_STEPS
            || (self.steps.len() > 1 && self.steps.iter().map(|s| s.bytes).sum::<u64>() > MAX_BYTES)
        {
            self.steps.pop_front();
        }
        self.position = self.steps.len();
    }

    /// Returns the state that a step in this direction leads to.
    pub fn peek(&self, direction: UndoDirection) -> Option<&T> {
        Some(&self.steps.get(self.index(direction)?)?.state)
    }

    /// Takes a step and returns the state that it leads to. The opposite step leads to `current`.
    pub fn step(&mut self, direction: UndoDirection, current: T) -> Option<T> {
        let index = self.index(direction)?;
        let step = self.steps.get_mut(index)?;
        self.position = index + usize::from(direction == UndoDirection::Redo);
        Some(std::mem::replace(&mut step.state, current))
    }

    fn index(&self, direction: UndoDirection) -> Option<usize> {
        self.position.checked_sub(usize::from(direction == UndoDirection::Undo))
    }
}
