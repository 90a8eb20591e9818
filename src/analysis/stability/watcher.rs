//! Looks at a running board now and then, and notices when it has entered a cycle.

use super::cycle::{Cycle, shortest_repeat};
use super::escape;
use crate::engine::{Board, BoardError, Counts};
use crate::life::progress::Progress;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Bounds memory. A cycle longer than this many observations goes unnoticed.
const REMEMBERED_STATES: usize = 1 << 18;

const REMEMBERED_POPULATIONS: usize = 64;

/// Looking for ships is slow, so it waits for this many populations in a row that were seen before.
const STEADY_OBSERVATIONS: u32 = 3;

#[derive(Default)]
pub(crate) struct Watcher {
    /// The generation at which each fingerprint was seen.
    states: FxHashMap<(u64, u64), u64>,
    populations: VecDeque<u128>,
    steady_observations: u32,
    first_generation: Option<u64>,
    next_ship_search: u64,
}

impl Watcher {
    /// Observations must be of one unedited run, in order.
    pub fn observe(
        &mut self,
        board: &mut Board,
        progress: &Progress,
    ) -> Result<Option<Cycle>, BoardError> {
        self.observe_counts(board.counts()?, board, progress)
    }

    /// The board may have run on since it was counted. It is read only to look for ships.
    pub fn observe_counts(
        &mut self,
        Counts { generation, population, fingerprint, .. }: Counts,
        board: &mut Board,
        progress: &Progress,
    ) -> Result<Option<Cycle>, BoardError> {
        if self.states.len() == REMEMBERED_STATES {
            self.states.clear();
        }
        let state = (fingerprint, generation % shortest_repeat(board));
        let stays_empty =
            population == 0 && !board.rule().on_stored_cells(board.grid(), generation).has_b0();
        let length = match self.states.insert(state, generation) {
            _ if stays_empty => shortest_repeat(board),
            Some(earlier) if earlier < generation => generation - earlier,
            _ if self.ships_are_worth_a_search(board, population) => {
                return escape::prove(board, progress);
            }
            _ => return Ok(None),
        };
        Ok(Some(Cycle { length, ships: Vec::new(), generation }))
    }

    /// Lets the next steady observation search for ships, however recent the last search.
    pub fn search_again(&mut self) {
        self.next_ship_search = 0;
    }

    fn ships_are_worth_a_search(&mut self, board: &Board, population: u128) -> bool {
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
