//! A second future that differs by one cell, run in step with the board.

use super::Session;
use super::timeline::Change;
use crate::engine::{Board, BoardError, Contrast};
use crate::life::geometry::CellPos;
use std::time::{Duration, Instant};

const SHORTEST_SLICE: u64 = 3072;
const LONGEST_CATCHING_UP: Duration = Duration::from_millis(100);

/// Where and when the two futures parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parting {
    pub cell: CellPos,
    pub generation: u64,
}

pub(super) struct Butterfly {
    twin: Board,
    parting: Parting,
    differing_cells: u128,
    /// The second future catches up in one go, so the board must not get far ahead.
    longest_slice: u64,
}

/// It changes engine only to follow the board.
fn twin_of(board: &mut Board) -> Result<Board, BoardError> {
    let mut twin = Board::of(board.engine.duplicate()?);
    twin.engine.hold(true);
    Ok(twin)
}

impl Butterfly {
    pub fn duplicate(&mut self) -> Result<Self, BoardError> {
        Ok(Self { twin: twin_of(&mut self.twin)?, ..*self })
    }
}

impl Session {
    pub fn start_butterfly(&mut self, cell: CellPos) -> Result<(), BoardError> {
        self.end_butterfly();
        let mut twin = twin_of(&mut self.board)?;
        twin.toggle(&[cell].into_iter().collect())?;
        let differing_cells = self.board.engine.prepare_twin(&mut *twin.engine)?;
        self.butterfly = Some(Butterfly {
            twin,
            parting: Parting { cell, generation: self.generation() },
            differing_cells,
            longest_slice: SHORTEST_SLICE,
        });
        Ok(())
    }

    pub fn end_butterfly(&mut self) -> Option<Parting> {
        self.butterfly.take().map(|butterfly| butterfly.parting)
    }

    /// Prepares the board for drawing the difference, if there is a second future, and counts it.
    pub fn compare_futures(&mut self) -> Result<Option<u128>, BoardError> {
        let Some(mut butterfly) = self.butterfly.take() else { return Ok(None) };
        if self.board.engine.contrast() != Some(Contrast::Twin) {
            butterfly.differing_cells =
                self.board.engine.prepare_twin(&mut *butterfly.twin.engine)?;
        }
        Ok(Some(self.butterfly.insert(butterfly).differing_cells))
    }

    /// As of the last comparison.
    pub fn differing_cells(&self) -> Option<u128> {
        self.butterfly.as_ref().map(|butterfly| butterfly.differing_cells)
    }

    /// A second future that cannot keep up ends.
    pub(super) fn keep_butterfly_in_step(&mut self) -> Result<(), BoardError> {
        let Some(mut butterfly) = self.butterfly.take() else { return Ok(()) };
        butterfly.twin.engine.move_to(self.board.engine.kind())?;
        let (started, lead) = (Instant::now(), self.generation() - butterfly.twin.generation());
        while let behind @ 1.. = self.generation() - butterfly.twin.generation() {
            butterfly.twin.engine.advance(behind)?;
        }
        if started.elapsed() > LONGEST_CATCHING_UP {
            butterfly.longest_slice = (butterfly.longest_slice / 2).max(SHORTEST_SLICE);
        } else if lead == butterfly.longest_slice {
            butterfly.longest_slice = lead.saturating_mul(2);
        }
        self.butterfly = Some(butterfly);
        Ok(())
    }

    pub(super) fn longest_slice(&self) -> u64 {
        self.butterfly.as_ref().map_or(u64::MAX, |butterfly| butterfly.longest_slice)
    }

    pub(super) fn edit_butterfly(&mut self, change: &Change) {
        let kind = self.board.engine.kind();
        self.butterfly.take_if(|Butterfly { twin, .. }| {
            // Before, for an edit that only that kind can take, and after, for one that it can now.
            let follow = |twin: &mut Board| twin.engine.move_to(kind);
            follow(twin).and_then(|()| change.apply(twin)).and_then(|()| follow(twin)).is_err()
        });
    }
}
