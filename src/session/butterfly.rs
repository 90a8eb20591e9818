//! A second future that differs by one cell, run in step with the board.

use super::Session;
use super::timeline::Change;
use crate::engine::{Board, BoardError, Contrast};
use crate::life::geometry::CellPos;

/// Where and when the two futures parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Parting {
    pub cell: CellPos,
    pub generation: u64,
}

pub(super) struct Butterfly {
    twin: Board,
    parting: Parting,
    differing_cells: u64,
}

impl Butterfly {
    pub fn duplicate(&mut self) -> Result<Self, BoardError> {
        Ok(Self { twin: Board::of(self.twin.engine.duplicate()?), ..*self })
    }
}

impl Session {
    pub fn start_butterfly(&mut self, cell: CellPos) -> Result<(), BoardError> {
        self.end_butterfly();
        let mut twin = Board::of(self.board.engine.duplicate()?);
        twin.toggle(&[cell].into_iter().collect())?;
        let differing_cells = self.board.engine.prepare_twin(&mut *twin.engine)?;
        self.butterfly = Some(Butterfly {
            twin,
            parting: Parting { cell, generation: self.generation() },
            differing_cells,
        });
        Ok(())
    }

    pub fn end_butterfly(&mut self) -> Option<Parting> {
        self.butterfly.take().map(|butterfly| butterfly.parting)
    }

    /// Prepares the board for drawing the difference, if there is a second future, and counts it.
    pub fn compare_futures(&mut self) -> Result<Option<u64>, BoardError> {
        let Some(mut butterfly) = self.butterfly.take() else { return Ok(None) };
        if self.board.engine.contrast() != Some(Contrast::Twin) {
            butterfly.differing_cells =
                self.board.engine.prepare_twin(&mut *butterfly.twin.engine)?;
        }
        Ok(Some(self.butterfly.insert(butterfly).differing_cells))
    }

    /// As of the last comparison.
    pub fn differing_cells(&self) -> Option<u64> {
        self.butterfly.as_ref().map(|butterfly| butterfly.differing_cells)
    }

    /// A second future that cannot keep up ends.
    pub(super) fn keep_butterfly_in_step(&mut self) -> Result<(), BoardError> {
        let Some(mut butterfly) = self.butterfly.take() else { return Ok(()) };
        while let behind @ 1.. = self.generation() - butterfly.twin.generation() {
            butterfly.twin.engine.advance(behind)?;
        }
        self.butterfly = Some(butterfly);
        Ok(())
    }

    pub(super) fn edit_butterfly(&mut self, change: &Change) {
        self.butterfly.take_if(|butterfly| change.apply(&mut butterfly.twin).is_err());
    }
}
