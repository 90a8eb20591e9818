//! Records populations while a search runs, so that logging them needs no second run.

use crate::engine::{Board, BoardError};
use crate::life::progress::Progress;

/// The population at every `every`th generation from `start`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct PopulationLog {
    start: u64,
    every: u64,
    populations: Vec<u128>,
}

impl PopulationLog {
    pub const fn new(start: u64, every: u64) -> Self {
        Self { start, every, populations: Vec::new() }
    }

    /// Lists each recorded generation before `end`, with its population.
    pub fn before(&self, end: u64) -> impl Iterator<Item = (u64, u128)> {
        let generations =
            (0..self.populations.len() as u64).map(|row| self.start + row * self.every);
        generations.zip(self.populations.iter().copied()).take_while(move |&(at, _)| at < end)
    }

    /// Steps the board, and stops on the way at each generation that is still to be recorded.
    pub(super) fn step_to(
        &mut self,
        board: &mut Board,
        target: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        while let Some(next) = self.next_generation().filter(|&next| next <= target) {
            // The log of a board that never settles would otherwise grow without end.
            let available = board.context().budget().cap();
            if size_of_val(&self.populations[..]) as u64 > available / 4 {
                return Err(BoardError::Outgrown { generation: board.generation(), available });
            }
            board.step_to(next, progress)?;
            self.populations.push(board.population()?);
        }
        board.step_to(target, progress)
    }

    pub(super) fn push(&mut self, population: u128) {
        self.populations.push(population);
    }

    fn next_generation(&self) -> Option<u64> {
        self.start.checked_add(self.every.checked_mul(self.populations.len() as u64)?)
    }
}
