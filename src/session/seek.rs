//! Going to any moment: start from the nearest known state, and replay.
//!
//! A replay that is cancelled leaves the board at an earlier generation, and never a wrong one.

use super::timeline::Timeline;
use super::undo::TimelinePoint;
use super::{Origin, Session};
use crate::engine::{Board, BoardError, Context, Snapshot};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;

/// After a long replay, a checkpoint about this far back makes the next steps back quick.
const LAST_STRETCH: u64 = 12;

/// A jump into the future puts about this many points on the graph.
const CHARTED: u64 = 48;

impl Session {
    /// Replaces the board, as one step of undo. On failure the old board stays, though it may be lost.
    pub fn open(&mut self, origin: Origin, progress: &Progress) -> Result<(), BoardError> {
        let generation = origin.generation();
        self.open_at(&TimelinePoint { timeline: Timeline::new(origin), generation }, None, progress)
    }

    /// `shortcut` is the board on the way to that moment, and how many edits it has had.
    pub(super) fn open_at(
        &mut self,
        point: &TimelinePoint,
        shortcut: Option<(usize, &Pattern)>,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let left = self.point();
        self.end_butterfly();
        match shortcut {
            Some((applied, pattern)) => {
                self.replace_board(&point.timeline.origin, |context| {
                    Board::load(context, pattern, progress)
                })?;
                (self.applied, self.timeline) = (Some(applied), point.timeline.clone());
            }
            None => self.enter(point, progress)?,
        }
        let bytes = left.timeline.origin.memory_bytes();
        self.undo.record(Some(left), bytes);
        self.begin_edit();
        self.replay_to(point.generation, progress)
    }

    pub fn seek(&mut self, generation: u64, progress: &Progress) -> Result<(), BoardError> {
        let generation = generation.max(self.origin().generation());
        self.begin_edit();
        if generation < self.generation() || self.applied.is_none() {
            // Both futures are replayed from where they parted.
            let parting = self.end_butterfly().filter(|parting| parting.generation <= generation);
            let first_stop = parting.map_or(generation, |parting| parting.generation);
            self.enter(&TimelinePoint { generation: first_stop, ..self.point() }, progress)?;
            if let Some(parting) = parting {
                self.replay_to(first_stop, progress)?;
                self.start_butterfly(parting.cell)?;
            }
        }
        self.replay_to(generation, progress)
    }

    /// Rebuilds a board that was lost, from what the host holds, and gives it any edits that are due.
    pub(super) fn rebuild_if_lost(&mut self, progress: &Progress) -> Result<(), BoardError> {
        if self.is_lost() {
            return self.seek(self.lost_generation, progress);
        }
        while self.has_due_edits() {
            progress.check()?;
            self.apply_due_edits()?;
        }
        Ok(())
    }

    /// For when the board's cells are about to be no part of the timeline.
    pub(super) fn lose_board(&mut self) {
        self.lost_generation = self.generation();
        self.applied = None;
        self.epoch += 1;
    }

    /// Puts the board somewhere on the way to `point`, and adopts its timeline.
    pub(super) fn enter(
        &mut self,
        point: &TimelinePoint,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let TimelinePoint { timeline, generation } = point;
        let origin = &timeline.origin;
        self.epoch += 1;
        let here = self.revert_towards(point)?.then(|| self.generation());
        match self.checkpoints.nearest(timeline, *generation) {
            Some(nearest) if here.is_none_or(|here| here < nearest.place.generation) => {
                self.restore_snapshot(origin, &nearest.snapshot)?;
                self.applied = Some(nearest.place.applied);
            }
            _ if here.is_some() => {}
            _ => {
                self.replace_board(origin, |context| origin.build(context, progress))?;
                self.applied = Some(0);
            }
        }
        self.timeline = timeline.clone();
        Ok(())
    }

    fn restore_snapshot(&mut self, origin: &Origin, snapshot: &Snapshot) -> Result<(), BoardError> {
        let generation = self.generation();
        match self.board.restore_in_place(snapshot) {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(error) => {
                log::debug!("a checkpoint could not be restored in place: {error}");
                self.lose_board();
                self.lost_generation = generation;
            }
        }
        self.replace_board(origin, |context| Board::from_snapshot(context, snapshot))
    }

    /// Whether the board can run forward into `point`, once edits of this generation are undone.
    /// That makes undoing an edit cost only the tiles it touched.
    fn revert_towards(&mut self, point: &TimelinePoint) -> Result<bool, BoardError> {
        let (Some(applied), now) = (self.applied, self.generation()) else { return Ok(false) };
        let before_now =
            self.timeline.edits[..applied].partition_point(|edit| edit.generation < now);
        let is_shared =
            |&kept: &usize| point.timeline.passes_through(self.timeline.place(now, kept));
        let Some(kept) =
            (before_now..=applied).rev().find(is_shared).filter(|_| now <= point.generation)
        else {
            return Ok(false);
        };
        for index in (kept..applied).rev() {
            self.timeline.edits[index].change.revert(&mut self.board)?;
            self.applied = Some(index);
        }
        Ok(true)
    }

    /// Makes a board of `origin` with `build`. The old board goes only once the new one is made,
    /// unless there is no room for both. If `build` then fails, the session is left lost.
    fn replace_board(
        &mut self,
        origin: &Origin,
        build: impl Fn(&Context) -> Result<Board, BoardError>,
    ) -> Result<(), BoardError> {
        let context = self.board.context().clone();
        let releasable = self.board.memory_bytes() + self.company.memory_not_for(origin);
        self.board = match build(&context) {
            Err(BoardError::TooLarge { needed, available, .. })
                if needed <= available + releasable =>
            {
                // With this, the old board can come back without its run being replayed.
                self.take_checkpoint()?;
                self.lose_board();
                self.company.keep_only_for(origin);
                self.board.release()?;
                build(&context)?
            }
            outcome => outcome?,
        };
        self.epoch += 1;
        Ok(())
    }

    pub(super) fn replay_to(
        &mut self,
        generation: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.gather_company(progress)?;
        self.rebuild_if_lost(progress)?;
        let is_charted = self.graph().points().last().is_some_and(|last| last.0 >= generation);
        // Stopping would cut HashLife's leaps short, and companions catch up without stopping.
        if !is_charted && !self.board.can_leap() && self.origin().beside.is_empty() {
            self.chart_towards(generation, progress)?;
        }
        let strides = (generation - self.generation()) / LAST_STRETCH;
        if strides >= 3 && self.checkpoints.budget > 0 {
            self.advance_to(self.generation() + (strides - 1) * LAST_STRETCH, progress)?;
            self.take_checkpoint()?;
        }
        self.advance_to(generation, progress)
    }

    fn chart_towards(&mut self, generation: u64, progress: &Progress) -> Result<(), BoardError> {
        let (start, quiet) = (self.generation(), progress.without_reports());
        let stride = ((generation - start) / CHARTED + 1).next_multiple_of(LAST_STRETCH);
        while generation - self.generation() > stride + 3 * LAST_STRETCH {
            progress.report(self.generation() - start, generation - start)?;
            let counts = self.board.counts()?;
            self.record_population(counts.generation, counts.population);
            self.advance_to(self.generation() + stride, &quiet)?;
        }
        Ok(())
    }
}
