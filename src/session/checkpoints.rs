//! Snapshots to rewind from, kept within a budget of time and of memory.
//!
//! A running board stands still only while its cells are set aside. Another thread then reads them
//! back, and drops the checkpoints that no longer fit.

use super::time_share::TimeShare;
use super::timeline::{StateId, Timeline};
use crate::engine::{Board, BoardError, PendingSnapshot, Snapshot};
use crate::life::background::Background;
use parking_lot::Mutex;
use std::sync::Arc;
use std::time::{Duration, Instant};

const DEFAULT_BUDGET: u64 = 512 << 20;

const MAX_CHECKPOINTS: usize = 128;

/// Between two checkpoints, the board runs for this many times as long as the first one took.
const RUN_PER_COST: u32 = 20;

/// The same for its time in the background, most of which is spent waiting.
const RUN_PER_BACKGROUND_TIME: u32 = 3;

const MIN_RUN: Duration = Duration::from_millis(15);

pub(super) struct Checkpoint {
    pub state: StateId,
    pub snapshot: Snapshot,
}

pub(super) struct Checkpoints {
    /// This is in bytes of host memory. A board that needs over half of it gets no checkpoints.
    pub budget: u64,
    /// While this is set, no checkpoint falls due, however long the board runs.
    pub is_paused: bool,
    /// This is the clock by which checkpoints fall due.
    pub run_time: Duration,
    share: TimeShare<Duration>,
    kept: Arc<Mutex<Kept>>,
    /// This adds a checkpoint to `kept`, and then gives the earliest run time for the next.
    pending: Option<Background<Duration>>,
}

/// Checkpoints in order of generation.
#[derive(Clone, Default)]
struct Kept(Vec<Arc<Checkpoint>>);

/// Whether the board may stand still until the checkpoint is complete.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Waiting {
    Allowed,
    /// If the cells cannot be set aside, there is no checkpoint.
    Forbidden,
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            is_paused: false,
            run_time: Duration::ZERO,
            share: TimeShare { gap_per_cost: RUN_PER_COST, min_gap: MIN_RUN, next_due: MIN_RUN },
            kept: Arc::default(),
            pending: None,
        }
    }
}

impl Checkpoints {
    /// Returns a copy for another board, which shares the snapshots.
    pub fn fork(&mut self) -> Self {
        self.finish_pending();
        let kept = Arc::new(Mutex::new(self.kept.lock().clone()));
        Self { kept, pending: None, ..*self }
    }

    pub fn is_due(&mut self) -> bool {
        if self.is_pending() {
            return false;
        }
        self.finish_pending();
        !self.is_paused && self.budget > 0 && self.run_time >= self.share.next_due
    }

    pub fn is_pending(&self) -> bool {
        self.pending.as_ref().is_some_and(|pending| !pending.is_finished())
    }

    /// Waits until the last checkpoint is complete.
    pub fn finish_pending(&mut self) {
        if let Some(pending) = self.pending.take() {
            self.share.next_due = self.share.next_due.max(pending.join());
        }
    }

    /// Takes a checkpoint if it is new and fits. `other_cost` is the time that was spent on the
    /// checkpoints of other boards, which are taken together with this one.
    pub fn take(
        &mut self,
        board: &mut Board,
        timeline: &Timeline,
        state: StateId,
        other_cost: Duration,
        waiting: Waiting,
    ) -> Result<(), BoardError> {
        self.finish_pending();
        self.share.charge(self.run_time, other_cost);
        // Looking at the last count first spares a huge board a wait for nothing.
        if self.kept.lock().0.iter().any(|kept| kept.state == state)
            || board.latest_snapshot_bytes() > self.budget
        {
            return Ok(());
        }
        board.finish()?;
        let started = Instant::now();
        let budget = self.budget;
        if board.snapshot_bytes()? <= budget / 2 {
            if waiting == Waiting::Allowed {
                Kept::add(
                    &self.kept,
                    Checkpoint { state, snapshot: board.snapshot()? },
                    timeline,
                    budget,
                );
            } else if let Some(pending) = board.start_snapshot()? {
                self.complete_in_background(pending, state, timeline.clone());
            }
        }
        self.share.charge(self.run_time, started.elapsed() + other_cost);
        Ok(())
    }

    fn complete_in_background(
        &mut self,
        snapshot: PendingSnapshot,
        state: StateId,
        timeline: Timeline,
    ) {
        let kept = self.kept.clone();
        let Self { budget, run_time, .. } = *self;
        self.pending = Some(Background::spawn(move |_| {
            let started = Instant::now();
            match snapshot() {
                Ok(snapshot) => Kept::add(&kept, Checkpoint { state, snapshot }, &timeline, budget),
                // Only a failed device causes this, which the board's next slice reports.
                Err(error) => log::debug!("a checkpoint was lost: {error}"),
            }
            run_time + started.elapsed() * RUN_PER_BACKGROUND_TIME
        }));
    }

    /// Returns the last checkpoint on the way to `generation`.
    pub fn nearest(&mut self, timeline: &Timeline, generation: u64) -> Option<Arc<Checkpoint>> {
        self.finish_pending();
        let leads_there =
            |state: StateId| state.generation <= generation && timeline.passes_through(state);
        self.kept.lock().0.iter().rfind(|kept| leads_there(kept.state)).cloned()
    }
}

impl Kept {
    fn add(kept: &Mutex<Self>, checkpoint: Checkpoint, timeline: &Timeline, budget: u64) {
        let mut kept = kept.lock();
        let now = checkpoint.state.generation;
        let index = kept.0.partition_point(|other| other.state.generation <= now);
        kept.0.insert(index, Arc::new(checkpoint));
        while kept.0.len() > MAX_CHECKPOINTS || kept.is_over(budget) {
            let index = kept.least_useful(timeline, now);
            kept.0.remove(index);
        }
    }

    fn is_over(&self, budget: u64) -> bool {
        let snapshots = || self.0.iter().map(|kept| &kept.snapshot);
        // The exact figure visits every tile, so the upper bound is tried first.
        snapshots().map(Snapshot::max_memory).sum::<u64>() > budget
            && snapshots().map(Snapshot::share_of_memory).sum::<u64>() > budget
    }

    /// Picks a checkpoint of an abandoned future, or else the one whose loss leaves the least gap
    /// for its distance from now. So the recent past stays dense, and the distant past thins out.
    fn least_useful(&self, timeline: &Timeline, now: u64) -> usize {
        let generation = |index: usize| self.0.get(index).map(|kept| kept.state.generation);
        let worth = |index: usize| {
            let state = self.0[index].state;
            let before =
                index.checked_sub(1).and_then(generation).unwrap_or(timeline.origin.generation());
            let gap = generation(index + 1).unwrap_or(timeline.furthest).abs_diff(before);
            if timeline.passes_through(state) {
                gap as f64 / (now.abs_diff(state.generation) + 1) as f64
            } else {
                -1.0
            }
        };
        (0..self.0.len()).min_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0)
    }
}
