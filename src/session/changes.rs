//! Changes to the cells and the rule. Each is made on the board, and kept in the timeline.

use super::Session;
use super::timeline::{self, Change};
use crate::engine::BoardError;
use crate::life::geometry::CellRect;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use std::sync::Arc;
use std::time::{Duration, Instant};

const EDITING_SLICE: Duration = Duration::from_millis(100);

impl Session {
    /// The live cells in `rect`, which may lie over a torus's seam.
    pub(super) fn read(
        &mut self,
        rect: CellRect,
        progress: &Progress,
    ) -> Result<Cells, BoardError> {
        if self.board.grid().extent().encloses(rect) {
            return self.board.read(Some(rect), progress);
        }
        let mut cells = Cells::new();
        for (piece, lap) in self.board.grid().pieces(rect) {
            cells.add(&self.board.read(Some(piece), progress)?.translated(lap));
        }
        Ok(cells)
    }

    /// Puts `cells` on the board, or clears them. They go round a torus, and are lost over an edge.
    pub fn paint(
        &mut self,
        cells: &Cells,
        alive: bool,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        BoardError::check_states(cells, self.board.rule())?;
        let cells = cells.folded(self.board.grid());
        let mut flips = self.board.live_among(&cells)?;
        if alive {
            flips.toggle(&cells);
        }
        self.flip(flips, progress)
    }

    /// Clears `rect`, then adds `cells`, which may lie anywhere.
    pub fn replace(
        &mut self,
        rect: CellRect,
        cells: &Cells,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        BoardError::check_states(cells, self.board.rule())?;
        let stays_in_rect = cells.bounds().is_none_or(|live| rect.encloses(live));
        let cells = cells.folded(self.board.grid());
        let mut flips = if stays_in_rect { Cells::new() } else { self.board.live_among(&cells)? };
        for (piece, _) in self.board.grid().pieces(rect) {
            flips.add(&self.board.read(Some(piece), progress)?);
        }
        flips.toggle(&cells);
        drop(cells);
        self.flip(flips, progress)
    }

    /// Cells in a state that the new rule lacks take its highest.
    pub fn set_rule(&mut self, to: &Rule, progress: &Progress) -> Result<(), BoardError> {
        let from = self.board.rule().clone();
        to.check_grid(self.board.grid())?;
        let flips = self.board.flips_to_suit(to, progress)?;
        self.flip(flips, progress)?;
        if from == *to {
            Ok(())
        } else {
            self.edit(Change::Rule { from, to: to.clone() }, progress)
        }
    }

    pub(super) fn flip(&mut self, cells: Cells, progress: &Progress) -> Result<(), BoardError> {
        if cells.is_empty() { Ok(()) } else { self.edit(Change::Flip(cells), progress) }
    }

    /// Starts a new future from here.
    fn edit(&mut self, change: Change, progress: &Progress) -> Result<(), BoardError> {
        let applied = self.applied.expect("edits are made on a board that is whole");
        let before = self.undo.is_armed().then(|| self.point());
        self.apply(&change, progress)?;
        self.undo.record(before, change.memory_bytes());
        self.timeline.branch(applied, timeline::RecordedEdit::new(self.generation(), change));
        self.applied = Some(self.timeline.edits.len());
        Ok(())
    }

    fn apply(&mut self, change: &Change, progress: &Progress) -> Result<(), BoardError> {
        self.epoch += 1;
        change.apply(&mut self.board, progress)?;
        self.edit_butterfly(change);
        Ok(())
    }

    /// The first edit of the timeline that the board has not had.
    pub(super) fn next_edit(&self) -> Option<&Arc<timeline::RecordedEdit>> {
        self.timeline.edits.get(self.applied?)
    }

    pub(super) fn has_due_edits(&self) -> bool {
        self.next_edit().is_some_and(|edit| edit.generation <= self.generation())
    }

    /// Applies the edits of this generation for a moment. A tour can have many thousands, so some
    /// may be left for the next call.
    pub(super) fn apply_due_edits(&mut self) -> Result<(), BoardError> {
        let started = Instant::now();
        while self.has_due_edits()
            && started.elapsed() < EDITING_SLICE
            && let Some(edit) = self.next_edit().cloned()
        {
            self.apply(&edit.change, &Progress::default())?;
            self.applied = self.applied.map(|applied| applied + 1);
        }
        Ok(())
    }
}
