//! Observes a running board now and then, and notices when it has entered a cycle.
//!
//! A board with escaping ships never repeats, but its population does. The watcher takes that as
//! the sign to try [`escape::prove`].

use super::cycle::{Cycle, period_unit, state_fingerprint};
use super::detector::CycleDetector;
use super::escape;
use crate::engine::{Board, BoardError, Counts};
use crate::life::progress::Progress;
use std::collections::VecDeque;

const REMEMBERED_POPULATIONS: usize = 64;

/// A search for ships is slow, so it waits for this many populations in a row that were seen before.
const STEADY_OBSERVATIONS: u32 = 3;

#[derive(Default)]
pub(crate) struct Watcher {
    detector: CycleDetector,
    populations: VecDeque<u128>,
    steady_observations: u32,
    first_generation: Option<u64>,
    next_ship_search: u64,
}

impl Watcher {
    /// Observations must come in order from one unedited run. The board may have run on since it
    /// was counted, because it is read only to search for ships.
    pub fn observe_counts(
        &mut self,
        counts: Counts,
        board: &mut Board,
        progress: &Progress,
    ) -> Result<Option<Cycle>, BoardError> {
        let Counts { generation, population, .. } = counts;
        let repeat = self.detector.observe(generation, state_fingerprint(board, counts));
        let stays_empty =
            population == 0 && !board.rule().on_stored_cells(board.grid(), generation).has_b0();
        let length = match repeat {
            _ if stays_empty => period_unit(board),
            Some(repeat) => repeat.length(),
            None if self.is_ship_search_due(board, population) => {
                return escape::prove(board, progress);
            }
            None => return Ok(None),
        };
        Ok(Some(Cycle { length, ships: Vec::new(), noticed_at: generation }))
    }

    /// Lets the next steady observation search for ships, however recent the last search was.
    pub fn search_again(&mut self) {
        self.next_ship_search = 0;
    }

    fn is_ship_search_due(&mut self, board: &Board, population: u128) -> bool {
        let was_seen = self.populations.contains(&population);
        self.steady_observations = if was_seen { self.steady_observations + 1 } else { 0 };
        self.populations.push_front(population);
        self.populations.truncate(REMEMBERED_POPULATIONS);
        let generation = board.generation();
        let elapsed = generation - *self.first_generation.get_or_insert(generation);
        let is_due =
            self.steady_observations >= STEADY_OBSERVATIONS && generation >= self.next_ship_search;
        if is_due {
            self.next_ship_search = generation.saturating_add(elapsed / 4 + 16);
        }
        is_due && !board.grid().is_finite()
    }
}
