//! The final cycle of a board.

use crate::analysis::census::Ship;
use crate::engine::Board;
use crate::life::pattern::Cells;

/// Proof that a board is in its final cycle.
pub(crate) struct Cycle {
    /// Everything but the ships repeats after this many generations, and perhaps sooner.
    pub(super) length: u64,
    pub(super) ships: Vec<Ship>,
    /// The generation at which `ships` were found.
    pub(super) generation: u64,
}

impl Cycle {
    pub fn escaping_ships(&self) -> usize {
        self.ships.len()
    }

    /// Where the ships are at `generation`, had they always been flying.
    pub(super) fn ships_at(&self, generation: u64) -> Cells {
        let offset = generation.wrapping_sub(self.generation) as i64;
        let mut cells = Cells::new();
        self.ships.iter().for_each(|ship| ship.draw(offset, &mut cells));
        cells
    }
}

/// Under B0 on the plane the stored cells mean something else at odd generations, so a true
/// repeat takes an even number.
pub(super) fn shortest_repeat(board: &Board) -> u64 {
    let rule_at = |generation| board.rule().on_stored_cells(board.grid(), generation);
    if rule_at(0) == rule_at(1) { 1 } else { 2 }
}
