//! One board with its history. Every move of the board goes through here, so the two agree.

use super::checkpoints::{Checkpoints, Waiting};
use super::history::History;
use super::origin::Origin;
use super::timeline::{Change, RecordedEdit, Shortcut, Timeline, TimelinePoint};
use crate::engine::{Board, BoardError, Context, Snapshot};
use crate::life::progress::Progress;
use std::sync::Arc;
use std::time::Duration;

#[derive(Clone, Copy)]
enum BoardState {
    /// The board is on the timeline, and has had this many of its edits.
    Live { applied: usize },
    /// The board's cells mean nothing. It went with its device, was given up to make room, or was
    /// left half restored. It is to be rebuilt at this generation.
    Lost { generation: u64 },
}

/// While this stays the same, so do a board's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stamp {
    epoch: u64,
    generation: u64,
}

pub(super) struct RewindableBoard {
    /// Others may read and draw this, but stepping or editing it would part it from its history.
    pub board: Board,
    pub history: History,
    /// This changes whenever the board does anything but run forward.
    pub epoch: u64,
    /// This is the time that engines have spent running this board and those that it replaced.
    pub running_time: Duration,
    state: BoardState,
    /// This much of the present board's busy time is already in `running_time`.
    counted_busy_time: Duration,
}

impl RewindableBoard {
    pub fn new(
        context: &Context,
        origin: Arc<Origin>,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let board = origin.build(context, progress)?;
        let history = History::new(Timeline::new(origin), Checkpoints::default());
        Ok(Self::with(board, history, BoardState::Live { applied: 0 }))
    }

    fn with(board: Board, history: History, state: BoardState) -> Self {
        let zero = Duration::ZERO;
        Self { board, history, epoch: 0, running_time: zero, state, counted_busy_time: zero }
    }

    /// Makes a copy that can go anywhere in the timeline. It has nothing to undo.
    pub fn fork(&mut self) -> Result<Self, BoardError> {
        let history = History::new(self.timeline().clone(), self.history.checkpoints.fork());
        Ok(Self::with(self.board.duplicate()?, history, self.state))
    }

    pub fn timeline(&self) -> &Timeline {
        &self.history.timeline
    }

    pub fn is_lost(&self) -> bool {
        matches!(self.state, BoardState::Lost { .. })
    }

    pub fn generation(&self) -> u64 {
        match self.state {
            BoardState::Live { .. } => self.board.generation(),
            BoardState::Lost { generation } => generation,
        }
    }

    pub fn stamp(&self) -> Stamp {
        Stamp { epoch: self.epoch, generation: self.generation() }
    }

    pub fn point(&self) -> TimelinePoint {
        self.timeline().at(self.generation())
    }

    /// Counts the edits that the board has had, or will have had once it is rebuilt.
    pub fn applied(&self) -> usize {
        match self.state {
            BoardState::Live { applied } => applied,
            BoardState::Lost { generation } => {
                self.timeline().edits.partition_point(|edit| edit.generation <= generation)
            }
        }
    }

    /// Marks the board as lost, to be rebuilt at `generation`.
    pub fn lose_at(&mut self, generation: u64) {
        self.state = BoardState::Lost { generation };
        self.epoch += 1;
    }

    /// Frees the board's memory. A checkpoint lets it come back without its run being replayed.
    pub fn release(&mut self) -> Result<(), BoardError> {
        self.take_checkpoint(Duration::ZERO, Waiting::Allowed)?;
        self.move_to(&self.board.context().clone());
        self.board.release()
    }

    /// Drops the board, which will be rebuilt in `context`.
    pub fn move_to(&mut self, context: &Context) {
        // A checkpoint that is being read back would keep the old device alive.
        self.history.checkpoints.finish_pending();
        self.lose_at(self.generation());
        self.board = Board::placeholder(context);
        self.counted_busy_time = Duration::ZERO;
    }

    /// Queues one slice of at most `limit` generations, and stops at the next edit.
    pub fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        let next_edit = self.next_edit().map_or(u64::MAX, |edit| edit.generation);
        let limit = limit.min(next_edit - self.generation());
        if limit > 0 {
            self.board.advance(limit)?;
            self.count_busy_time();
        }
        self.history.timeline.furthest = self.timeline().furthest.max(self.generation());
        Ok(())
    }

    /// Adds the work that the engine has finished since the last call to the running time.
    pub fn count_busy_time(&mut self) {
        let run = self.board.busy_time().saturating_sub(self.counted_busy_time);
        self.counted_busy_time += run;
        self.running_time += run;
        self.history.checkpoints.run_time += run;
    }

    /// See [`Checkpoints::take`].
    pub fn take_checkpoint(
        &mut self,
        other_cost: Duration,
        waiting: Waiting,
    ) -> Result<(), BoardError> {
        let BoardState::Live { applied } = self.state else { return Ok(()) };
        let state = self.timeline().state_id(self.generation(), applied);
        self.history.checkpoints.take(
            &mut self.board,
            &self.history.timeline,
            state,
            other_cost,
            waiting,
        )
    }

    fn next_edit(&self) -> Option<&Arc<RecordedEdit>> {
        self.timeline().edits.get(self.applied())
    }

    /// Returns the next edit of the timeline, if the board has reached its generation.
    pub fn due_edit(&self) -> Option<&Arc<RecordedEdit>> {
        self.next_edit().filter(|edit| edit.generation <= self.generation())
    }

    /// Applies the timeline's next edit, or a new one that the caller then records.
    pub fn apply(&mut self, change: &Change, progress: &Progress) -> Result<(), BoardError> {
        self.epoch += 1;
        change.apply(&mut self.board, progress)?;
        if let BoardState::Live { applied } = &mut self.state {
            *applied += 1;
        }
        Ok(())
    }

    /// Adopts the timeline of `target`, and puts the board at the nearest known state on the way
    /// there: its present one, a checkpoint, or the origin. It replays nothing.
    pub fn start_towards(
        &mut self,
        target: &TimelinePoint,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.epoch += 1;
        let is_on_the_way = self.revert_towards(target)?;
        match self.history.checkpoints.nearest(&target.timeline, target.generation) {
            Some(nearest) if !is_on_the_way || self.generation() < nearest.state.generation => {
                self.restore(&nearest.snapshot)?;
                self.state = BoardState::Live { applied: nearest.state.applied };
            }
            _ if is_on_the_way => {}
            _ => {
                self.replace_board(|context| target.timeline.origin.build(context, progress))?;
                self.state = BoardState::Live { applied: 0 };
            }
        }
        self.history.timeline = target.timeline.clone();
        Ok(())
    }

    /// Adopts `timeline`, and puts the board at a stored state of it.
    pub fn start_at(
        &mut self,
        timeline: &Timeline,
        shortcut: &Shortcut,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.replace_board(|context| Board::load(context, &shortcut.pattern, progress))?;
        self.state = BoardState::Live { applied: shortcut.state.applied };
        self.history.timeline = timeline.clone();
        Ok(())
    }

    /// Reverts edits of this generation until the board can run forward into `target`, and says
    /// whether that was possible. So undoing an edit costs only the tiles that it touched.
    fn revert_towards(&mut self, target: &TimelinePoint) -> Result<bool, BoardError> {
        let BoardState::Live { applied } = self.state else { return Ok(false) };
        let now = self.generation();
        let timeline = &self.history.timeline;
        let before_now = timeline.edits[..applied].partition_point(|edit| edit.generation < now);
        let is_shared = |&kept: &usize| {
            now <= target.generation && target.timeline.passes_through(timeline.state_id(now, kept))
        };
        let Some(kept) = (before_now..=applied).rfind(is_shared) else { return Ok(false) };
        for index in (kept..applied).rev() {
            timeline.edits[index].change.revert(&mut self.board)?;
            self.state = BoardState::Live { applied: index };
        }
        Ok(true)
    }

    fn restore(&mut self, snapshot: &Snapshot) -> Result<(), BoardError> {
        let generation = self.generation();
        match self.board.restore_in_place(snapshot) {
            Ok(true) => return Ok(()),
            Ok(false) => {}
            Err(error) => {
                log::debug!("a checkpoint could not be restored in place: {error}");
                self.lose_at(generation);
            }
        }
        self.replace_board(|context| Board::from_snapshot(context, snapshot))
    }

    /// The old board goes only once the new one is made, unless there is no room for both. If
    /// `build` then fails, the board is left lost.
    fn replace_board(
        &mut self,
        build: impl Fn(&Context) -> Result<Board, BoardError>,
    ) -> Result<(), BoardError> {
        self.board = match build(self.board.context()) {
            Err(BoardError::TooLarge { needed, available, .. })
                if needed <= available + self.board.memory_bytes() =>
            {
                self.release()?;
                build(self.board.context())?
            }
            outcome => outcome?,
        };
        self.counted_busy_time = Duration::ZERO;
        self.epoch += 1;
        Ok(())
    }
}
