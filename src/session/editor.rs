//! Changes the cells and the rule. Each change is made on the board and kept in the timeline.

use super::origin::EditedNotes;
use super::state::{FloatingSelection, Session};
use super::timeline::{Change, RecordedEdit};
use crate::engine::{Board, BoardError};
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, Notes};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use anyhow::Result;

/// Reads the live cells in `rect`, which may lie over a torus's seam.
pub(super) fn read_unrolled(
    board: &mut Board,
    rect: CellRect,
    progress: &Progress,
) -> Result<Cells, BoardError> {
    if board.grid().extent().encloses(rect) {
        return board.read(Some(rect), progress);
    }
    let mut cells = Cells::new();
    for (piece, lap) in board.grid().pieces(rect) {
        cells.add(&board.read(Some(piece), progress)?.translated(lap));
    }
    Ok(cells)
}

/// The only way to edit a session. Making one rebuilds a lost board, so every edit meets a live one.
pub(super) struct Editor<'a> {
    session: &'a mut Session,
    pub progress: Progress,
}

impl<'a> Editor<'a> {
    pub fn new(session: &'a mut Session, progress: &Progress) -> Result<Self, BoardError> {
        session.live_board(progress)?;
        Ok(Self { session, progress: progress.clone() })
    }

    pub fn board(&mut self) -> &mut Board {
        self.session.board_mut()
    }

    /// Puts `cells` on the board, or clears them. They wrap round a torus, and are lost over an edge.
    pub fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), BoardError> {
        BoardError::check_states(cells, self.board().rule())?;
        let cells = cells.folded(self.board().grid());
        let mut flips = self.board().live_among(&cells)?;
        if alive {
            flips.toggle(&cells);
        }
        self.flip(flips)
    }

    /// Clears `rect`, and then adds `cells`, which may lie anywhere.
    pub fn replace(&mut self, rect: CellRect, cells: &Cells) -> Result<(), BoardError> {
        let board = self.session.board_mut();
        BoardError::check_states(cells, board.rule())?;
        let stays_in_rect = cells.bounds().is_none_or(|live| rect.encloses(live));
        let cells = cells.folded(board.grid());
        let mut flips = if stays_in_rect { Cells::new() } else { board.live_among(&cells)? };
        for (piece, _) in board.grid().pieces(rect) {
            flips.add(&board.read(Some(piece), &self.progress)?);
        }
        flips.toggle(&cells);
        drop(cells);
        self.flip(flips)
    }

    /// Replaces each state by its exclusive or with that in `cells`, which must lie on the board. As in
    /// Golly, a cell stays as it is if the rule lacks the result.
    pub fn toggle(&mut self, mut cells: Cells) -> Result<(), BoardError> {
        BoardError::check_states(&cells, self.board().rule())?;
        let mut result = self.board().live_among(&cells)?;
        result.toggle(&cells);
        cells.subtract(&result.above_state(self.board().rule().highest_state()));
        self.flip(cells)
    }

    pub fn clear_outside(&mut self, rect: CellRect) -> Result<(), BoardError> {
        let board = self.session.board_mut();
        let mut flips = board.read(None, &self.progress)?;
        for (piece, _) in board.grid().pieces(rect) {
            flips.subtract(&flips.clipped(piece));
        }
        self.flip(flips)
    }

    /// Lifts the cells in `rect`, and puts down those that `change` makes of them. That also returns the
    /// new selection. If the cells were just put down in this way, what they covered comes back.
    pub fn change_selection(
        &mut self,
        rect: CellRect,
        change: impl FnOnce(Cells, &Board) -> Result<(Cells, CellRect)>,
    ) -> Result<CellRect> {
        let grid = self.board().grid();
        let stamp = self.session.main.stamp();
        let (cells, uncovered) = match self.session.floating.take() {
            Some(last) if last.rect == rect && last.stamp == stamp => (last.cells, last.covered),
            _ => (read_unrolled(self.session.board_mut(), rect, &self.progress)?, Cells::new()),
        };
        let mut flips = cells.folded(grid);
        flips.toggle(&uncovered);
        let (cells, rect) = change(cells, self.board())?;
        let arriving = cells.folded(grid);
        let mut covered = self.board().live_among(&arriving)?;
        covered.toggle(&flips.intersection(&arriving));
        flips.toggle(&covered);
        flips.toggle(&arriving);
        self.flip(flips)?;
        let stamp = self.session.main.stamp();
        self.session.floating = Some(FloatingSelection { rect, stamp, cells, covered });
        Ok(rect)
    }

    /// Changes the rule. Cells in a state that the new rule lacks take its highest state.
    pub fn set_rule(&mut self, to: Rule) -> Result<(), BoardError> {
        let from = self.board().rule().clone();
        to.check_grid(self.board().grid())?;
        let flips = self.session.board_mut().flips_to_suit(&to, &self.progress)?;
        self.flip(flips)?;
        if from == to { Ok(()) } else { self.commit(Change::Rule { from, to }) }
    }

    pub fn set_notes(&mut self, notes: Notes) {
        let main = &mut self.session.main;
        if notes != main.timeline().notes() {
            main.history.push_undo_step(main.point(), 0);
            main.history.timeline.edited_notes = Some(EditedNotes::new(notes));
        }
    }

    fn flip(&mut self, cells: Cells) -> Result<(), BoardError> {
        if cells.is_empty() { Ok(()) } else { self.commit(Change::Flip(cells)) }
    }

    fn commit(&mut self, change: Change) -> Result<(), BoardError> {
        let kept = self.session.main.applied();
        self.session.apply(&change, &self.progress)?;
        let edit = RecordedEdit::new(self.session.generation(), change);
        self.session.main.history.record_edit(kept, edit);
        Ok(())
    }
}
