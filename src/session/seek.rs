//! Moves a session to any point of any timeline: it starts from the nearest known state, and replays.
//!
//! A replay that is cancelled leaves the board at an earlier generation, and never a wrong one.

use super::checkpoints::Waiting;
use super::followers::{Butterfly, Followers, ForkPoint, pinned_copy};
use super::origin::Origin;
use super::state::Session;
use super::timeline::{Change, Shortcut, Timeline, TimelinePoint};
use super::undo_stack::UndoDirection;
use crate::engine::{Board, BoardError};
use crate::life::geometry::CellPos;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use std::time::{Duration, Instant};

/// After a long replay, a checkpoint about this many generations back makes stepping back quick.
const LAST_STRETCH: u64 = 12;

/// A jump into the future puts about this many points on the population graph.
const GRAPH_POINTS: u64 = 48;

/// A tour can have many thousands of edits at one generation, so they are applied in slices.
const EDITING_SLICE: Duration = Duration::from_millis(100);

impl Session {
    /// Returns the main board. It rebuilds one that was lost, and applies any edits that are due.
    pub(super) fn live_board(&mut self, progress: &Progress) -> Result<&mut Board, BoardError> {
        if self.main.is_lost() {
            self.seek(self.generation(), progress)?;
        }
        while self.main.due_edit().is_some() {
            progress.check()?;
            self.apply_due_edits()?;
        }
        Ok(&mut self.main.board)
    }

    pub fn read_pattern(&mut self, progress: &Progress) -> Result<Pattern, BoardError> {
        let pattern = self.live_board(progress)?.read_pattern_with(progress)?;
        Ok(Pattern { notes: self.main.timeline().notes(), ..pattern })
    }

    /// Replaces the board, as one undo step. On failure the old board stays, though it may be lost.
    pub fn open(&mut self, origin: Origin, progress: &Progress) -> Result<(), BoardError> {
        let generation = origin.generation();
        self.open_at(&Timeline::new(origin).at(generation), None, progress)
    }

    /// Goes to another timeline, as one undo step.
    pub(super) fn open_at(
        &mut self,
        target: &TimelinePoint,
        shortcut: Option<&Shortcut>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let left = self.main.point();
        self.start_towards(target, shortcut, progress)?;
        let bytes = left.timeline.origin.memory_bytes();
        self.main.history.push_undo_step(left, bytes);
        self.replay_to(target.generation, progress)
    }

    /// Undoes or redoes one step, if there is one.
    pub fn undo(
        &mut self,
        direction: UndoDirection,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let Some(target) = self.main.history.undo.peek(direction).cloned() else { return Ok(()) };
        let left = self.main.point();
        self.main.history.close_undo_step();
        self.start_towards(&target, None, progress)?;
        self.main.history.undo.step(direction, left);
        self.replay_to(target.generation, progress)
    }

    /// Goes to a generation of the present timeline.
    pub fn seek(&mut self, generation: u64, progress: &Progress) -> Result<(), BoardError> {
        let generation = generation.max(self.origin().generation());
        self.main.history.close_undo_step();
        if generation < self.generation() || self.main.is_lost() {
            // A butterfly's twin has no history, so both boards are replayed from its fork point.
            let fork_point = self.fork_point().filter(|point| point.generation <= generation);
            let first_stop = fork_point.map_or(generation, |point| point.generation);
            self.start_towards(&self.main.timeline().at(first_stop), None, progress)?;
            if let Some(fork_point) = fork_point {
                self.replay_to(first_stop, progress)?;
                self.start_butterfly(fork_point.cell, progress)?;
            }
        }
        self.replay_to(generation, progress)
    }

    /// Ends any butterfly, and puts the main board on the way to `target`.
    fn start_towards(
        &mut self,
        target: &TimelinePoint,
        shortcut: Option<&Shortcut>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.followers.butterfly = None;
        loop {
            let outcome = match shortcut {
                Some(shortcut) => self.main.start_at(&target.timeline, shortcut, progress),
                None => self.main.start_towards(target, progress),
            };
            let Err(BoardError::TooLarge { needed, available, .. }) = outcome else {
                return outcome;
            };
            // The compared boards of the origin that is being left can be given up to make room.
            let compared = self.followers.compared.iter().map(|it| it.board.memory_bytes());
            if self.followers.compared.is_empty()
                || self.followers.compared_for == Some(target.timeline.origin.id)
                || needed > available + self.board().memory_bytes() + compared.sum::<u64>()
            {
                return outcome;
            }
            self.followers = Followers::default();
            self.main.release()?;
        }
    }

    fn replay_to(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        self.followers.align(&mut self.main, progress)?;
        self.live_board(progress)?;
        let is_graphed = self.graph().points().last().is_some_and(|last| last.0 >= target);
        // Stopping would cut HashLife's leaps short, and compared boards catch up without stopping.
        if !is_graphed && !self.board().can_leap() && self.origin().beside.is_empty() {
            self.graph_towards(target, progress)?;
        }
        let stretches = (target - self.generation()) / LAST_STRETCH;
        if stretches >= 3 && self.main.history.checkpoints.budget > 0 {
            self.advance_to(self.generation() + (stretches - 1) * LAST_STRETCH, progress)?;
            self.take_checkpoint(Waiting::Allowed)?;
        }
        self.advance_to(target, progress)
    }

    /// Runs most of the way to `target`, and stops now and then to put a point on the graph.
    fn graph_towards(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        let start = self.generation();
        let stride = ((target - start) / GRAPH_POINTS + 1).next_multiple_of(LAST_STRETCH);
        while target - self.generation() > stride + 3 * LAST_STRETCH {
            progress.report(self.generation() - start, target - start)?;
            let counts = self.main.board.counts()?;
            self.main.history.timeline.graph.record(counts.generation, counts.population);
            self.advance_to(self.generation() + stride, &progress.without_reports())?;
        }
        Ok(())
    }

    pub fn advance_to(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        self.live_board(progress)?;
        let start = self.generation();
        while self.generation() < target {
            progress.report(self.generation() - start, target - start)?;
            self.advance_slice(target - self.generation(), progress)?;
        }
        self.live_board(progress)?.finish()?;
        self.main.count_busy_time();
        Ok(())
    }

    /// Queues a slice of at most `limit` generations on every board, and applies the edits that it
    /// reaches. The main board must be live.
    pub(super) fn advance_slice(
        &mut self,
        limit: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let start = self.generation();
        let outcome = self.main.advance(limit.min(self.followers.max_slice()));
        // A board that fails may still have moved.
        let lead = self.generation().saturating_sub(start);
        self.followers.catch_up(&mut self.main, lead, progress)?;
        outcome?;
        self.apply_due_edits()?;
        let is_pending =
            self.followers.compared.iter().any(|it| it.history.checkpoints.is_pending());
        if lead > 0 && !is_pending && self.main.history.checkpoints.is_due() {
            self.take_checkpoint(Waiting::Forbidden)?;
        }
        Ok(())
    }

    /// Applies one slice of the edits that are due. Some may be left for the next call.
    fn apply_due_edits(&mut self) -> Result<(), BoardError> {
        let started = Instant::now();
        while let Some(edit) = self.main.due_edit().cloned()
            && started.elapsed() < EDITING_SLICE
        {
            self.apply(&edit.change, &Progress::default())?;
        }
        Ok(())
    }

    pub(super) fn apply(&mut self, change: &Change, progress: &Progress) -> Result<(), BoardError> {
        self.main.apply(change, progress)?;
        self.followers.repeat_edit(change, self.main.board.engine());
        Ok(())
    }

    /// Takes a checkpoint of every board, so that they can all return to it.
    pub(super) fn take_checkpoint(&mut self, waiting: Waiting) -> Result<(), BoardError> {
        let started = Instant::now();
        for board in &mut self.followers.compared {
            board.take_checkpoint(Duration::ZERO, waiting)?;
        }
        self.main.take_checkpoint(started.elapsed(), waiting)
    }

    /// Starts a twin of the main board in which `cell` is flipped.
    pub fn start_butterfly(
        &mut self,
        cell: CellPos,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.followers.butterfly = None;
        let board = self.live_board(progress)?;
        let mut twin = pinned_copy(board)?;
        twin.toggle(&[cell].into_iter().collect(), &Progress::default())?;
        let differing_cells = board.prepare_twin(&mut twin)?;
        let fork_point = ForkPoint { cell, generation: board.generation() };
        self.followers.butterfly = Some(Butterfly { twin, fork_point, differing_cells });
        self.followers.doublings = 0;
        Ok(())
    }

    pub(super) fn fork_point(&self) -> Option<ForkPoint> {
        self.followers.butterfly.as_ref().map(|butterfly| butterfly.fork_point)
    }
}
