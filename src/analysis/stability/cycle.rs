//! The final cycle of a board, and what counts as the same state.

use crate::analysis::census::Ship;
use crate::engine::{Board, Counts};
use crate::life::pattern::Cells;

/// The cycle in which a board stays for ever, apart from spaceships that are escaping.
#[derive(Clone, Debug)]
pub struct Cycle {
    /// Everything but the ships repeats after this many generations. Until the search has reduced
    /// it, this may be a multiple of the period.
    pub(super) length: u64,
    pub(super) ships: Vec<Ship>,
    /// The generation at which the cycle was noticed. The ships have their positions of that time.
    pub(super) noticed_at: u64,
}

impl Cycle {
    /// Returns the number of generations after which everything but the escaping ships repeats. If
    /// only ships are left, it is the least common multiple of their periods.
    pub fn period(&self) -> u64 {
        self.length
    }

    /// Returns the number of spaceships that will fly away without meeting anything.
    pub fn escaping_ships(&self) -> usize {
        self.ships.len()
    }

    /// Returns the cells of the ships at `generation`, as if they had always been flying.
    pub(super) fn ships_at(&self, generation: u64) -> Cells {
        Ship::cells_of(&self.ships, generation.wrapping_sub(self.noticed_at) as i64)
    }
}

/// Returns the number that divides every period of the board. It is 2 under B0 on the plane, where
/// the stored cells mean something else at odd generations.
pub(super) fn period_unit(board: &Board) -> u64 {
    let rule_at = |generation| board.rule().on_stored_cells(board.grid(), generation);
    if rule_at(0) == rule_at(1) { 1 } else { 2 }
}

/// Returns a fingerprint that also tells odd generations from even ones, where that matters.
pub(super) fn state_fingerprint(board: &Board, counts: Counts) -> u64 {
    if counts.generation.is_multiple_of(period_unit(board)) {
        counts.fingerprint
    } else {
        !counts.fingerprint
    }
}
