//! The boards of a session, and what can be asked of them without moving them.

use super::followers::{Butterfly, Followers, pinned_copy};
use super::graph::PopulationGraph;
use super::origin::Origin;
use super::rewindable::{RewindableBoard, Stamp};
use super::timeline::EditVersion;
use crate::engine::{Board, BoardError, Context, Contrast};
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use std::sync::Arc;
use std::time::Duration;

/// The cells that a move or an advance last put down. The next one takes only these, and uncovers the others.
pub(super) struct FloatingSelection {
    pub rect: CellRect,
    pub stamp: Stamp,
    pub cells: Cells,
    pub covered: Cells,
}

/// A main board with its history, and the boards that follow it.
///
/// The main board can be lost. Every method that runs, reads or edits it rebuilds it first.
pub(crate) struct Session {
    pub(super) main: RewindableBoard,
    pub(super) followers: Followers,
    pub(super) floating: Option<FloatingSelection>,
    /// These edits came with a bookmark, so they need no journal.
    pub(super) bookmarked: Option<EditVersion>,
}

impl Session {
    /// Starts with a blank plane.
    pub fn new(context: &Context) -> Result<Self, BoardError> {
        Self::starting_from(context, Origin::from(Pattern::default()), &Progress::default())
    }

    pub fn starting_from(
        context: &Context,
        origin: Origin,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        Ok(Self::alone(RewindableBoard::new(context, origin.into(), progress)?))
    }

    fn alone(main: RewindableBoard) -> Self {
        Self { main, followers: Followers::default(), floating: None, bookmarked: None }
    }

    /// Makes a session that can go anywhere in this one's timeline without disturbing it.
    pub(super) fn fork(&mut self) -> Result<Self, BoardError> {
        let mut fork = self.fork_board(0)?;
        fork.followers.compared_for = self.followers.compared_for;
        for board in &mut self.followers.compared {
            fork.followers.compared.push(board.fork()?);
        }
        Ok(fork)
    }

    /// Forks one board, with its butterfly if it has one, and none of the boards beside it.
    pub(super) fn fork_board(&mut self, index: usize) -> Result<Self, BoardError> {
        let mut fork = Self::alone(self.board_at(index).fork()?);
        fork.followers.compared_for = Some(fork.origin().id);
        fork.followers.doublings = self.followers.doublings;
        if let (0, Some(butterfly)) = (index, &mut self.followers.butterfly) {
            let twin = pinned_copy(&mut butterfly.twin)?;
            fork.followers.butterfly = Some(Butterfly { twin, ..*butterfly });
        }
        Ok(fork)
    }

    /// Drops every board and keeps the history. The boards will be rebuilt on the device of
    /// `context`, with the same choice of engine.
    pub(super) fn move_to(&mut self, context: Context) {
        self.followers = Followers::default();
        self.main.move_to(&context.with_choices_of(self.board().context()));
    }

    /// Returns the main board as the last seek left it. After a failed one, it may be a placeholder.
    pub fn board(&self) -> &Board {
        &self.main.board
    }

    /// This is for reading and drawing. Stepping or editing the board would part it from its history.
    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.main.board
    }

    /// Returns the main board for 0, and a compared board from 1 on.
    pub(super) fn board_at(&mut self, index: usize) -> &mut RewindableBoard {
        if index == 0 { &mut self.main } else { &mut self.followers.compared[index - 1] }
    }

    pub fn board_count(&self) -> usize {
        1 + self.followers.compared.len()
    }

    /// Lists the rule of each board.
    pub fn rules(&self) -> impl Iterator<Item = &Rule> {
        [&self.main].into_iter().chain(&self.followers.compared).map(|it| it.board.rule())
    }

    pub fn generation(&self) -> u64 {
        self.main.generation()
    }

    /// Returns the time that engines have spent running the main board.
    pub fn running_time(&self) -> Duration {
        self.main.running_time
    }

    pub fn origin(&self) -> &Arc<Origin> {
        &self.main.timeline().origin
    }

    pub fn name(&self) -> Option<String> {
        self.main.timeline().name()
    }

    /// Identifies the edits that the main board has had, which may be fewer than its timeline's.
    pub fn edit_version(&self) -> EditVersion {
        self.main.timeline().version_after(self.main.applied())
    }

    pub fn graph(&self) -> &PopulationGraph {
        &self.main.timeline().graph
    }

    /// Returns a number that changes whenever the main board does anything but run forward.
    pub fn epoch(&self) -> u64 {
        self.main.epoch
    }

    pub fn set_history_budget(&mut self, bytes: u64) {
        self.main.history.checkpoints.budget = bytes;
    }

    /// Stops regular checkpoints, for a long run that will not be rewound. Seeking still leaves some.
    pub fn pause_checkpoints(&mut self, is_paused: bool) {
        for index in 0..self.board_count() {
            self.board_at(index).history.checkpoints.is_paused = is_paused;
        }
    }

    /// If there is a butterfly, counts the cells that differ and prepares the board to draw them.
    pub fn compare_with_twin(&mut self) -> Result<Option<u128>, BoardError> {
        let Some(mut butterfly) = self.followers.butterfly.take() else { return Ok(None) };
        if self.main.board.contrast() != Some(Contrast::Twin) {
            butterfly.differing_cells = self.main.board.prepare_twin(&mut butterfly.twin)?;
        }
        Ok(Some(self.followers.butterfly.insert(butterfly).differing_cells))
    }

    /// Runs `work` on each board as a session by itself. It must leave them at one generation.
    pub fn for_each_board<E>(
        &mut self,
        mut work: impl FnMut(usize, &mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut others = Vec::from_iter(self.followers.compared.drain(..).map(Self::alone));
        let mut boards = std::iter::once(&mut *self).chain(&mut others).enumerate();
        let outcome = boards.try_for_each(|(index, session)| work(index, session));
        self.followers.compared = Vec::from_iter(others.into_iter().map(|other| other.main));
        self.followers.lose_unless_in_step(&mut self.main);
        outcome
    }
}
