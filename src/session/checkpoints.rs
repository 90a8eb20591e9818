//! Snapshots to rewind from, kept within a budget of time and of memory.

use super::time_share::TimeShare;
use super::timeline::{StateId, Timeline};
use crate::engine::{Board, BoardError, Snapshot};
use std::sync::Arc;
use std::time::{Duration, Instant};

const DEFAULT_BUDGET: u64 = 512 << 20;

const MAX_CHECKPOINTS: usize = 128;

/// Between two checkpoints, the board runs for this many times as long as the first one took.
const RUN_PER_COST: u32 = 20;

const MIN_RUN: Duration = Duration::from_millis(15);

pub(super) struct Checkpoint {
    pub state: StateId,
    pub snapshot: Snapshot,
}

#[derive(Clone)]
pub(super) struct Checkpoints {
    /// This is in bytes of host memory. A board that needs over half of it gets no checkpoints.
    pub budget: u64,
    /// While this is set, no checkpoint falls due, however long the board runs.
    pub is_paused: bool,
    /// This is the clock by which checkpoints fall due.
    pub run_time: Duration,
    share: TimeShare<Duration>,
    /// The checkpoints are in order of generation.
    kept: Vec<Arc<Checkpoint>>,
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self {
            budget: DEFAULT_BUDGET,
            is_paused: false,
            run_time: Duration::ZERO,
            share: TimeShare { gap_per_cost: RUN_PER_COST, min_gap: MIN_RUN, next_due: MIN_RUN },
            kept: Vec::new(),
        }
    }
}

impl Checkpoints {
    pub fn is_due(&self) -> bool {
        !self.is_paused && self.budget > 0 && self.run_time >= self.share.next_due
    }

    /// Takes a checkpoint if it is new and fits. `other_cost` is the time that was spent on the
    /// checkpoints of other boards, which are taken together with this one.
    pub fn take(
        &mut self,
        board: &mut Board,
        timeline: &Timeline,
        state: StateId,
        other_cost: Duration,
    ) -> Result<(), BoardError> {
        self.share.charge(self.run_time, other_cost);
        // Looking at the last count first spares a huge board a wait for nothing.
        if self.kept.iter().any(|kept| kept.state == state)
            || board.latest_snapshot_bytes() > self.budget
        {
            return Ok(());
        }
        board.finish()?;
        let started = Instant::now();
        if board.snapshot_bytes()? <= self.budget / 2 {
            let index = self.kept.partition_point(|kept| kept.state.generation <= state.generation);
            self.kept.insert(index, Arc::new(Checkpoint { state, snapshot: board.snapshot()? }));
            while self.kept.len() > MAX_CHECKPOINTS || self.is_over_budget() {
                self.kept.remove(self.least_useful(timeline, state.generation));
            }
        }
        self.share.charge(self.run_time, started.elapsed() + other_cost);
        Ok(())
    }

    /// Returns the last checkpoint on the way to `generation`.
    pub fn nearest(&self, timeline: &Timeline, generation: u64) -> Option<Arc<Checkpoint>> {
        let leads_there =
            |state: StateId| state.generation <= generation && timeline.passes_through(state);
        self.kept.iter().rfind(|kept| leads_there(kept.state)).cloned()
    }

    fn is_over_budget(&self) -> bool {
        let snapshots = || self.kept.iter().map(|kept| &kept.snapshot);
        // The exact figure visits every tile, so the upper bound is tried first.
        snapshots().map(Snapshot::max_memory).sum::<u64>() > self.budget
            && snapshots().map(Snapshot::share_of_memory).sum::<u64>() > self.budget
    }

    /// Picks a checkpoint of an abandoned future, or else the one whose loss leaves the least gap
    /// for its distance from now. So the recent past stays dense, and the distant past thins out.
    fn least_useful(&self, timeline: &Timeline, now: u64) -> usize {
        let generation = |index: usize| self.kept.get(index).map(|kept| kept.state.generation);
        let worth = |index: usize| {
            let state = self.kept[index].state;
            let before =
                index.checked_sub(1).and_then(generation).unwrap_or(timeline.origin.generation());
            let gap = generation(index + 1).unwrap_or(timeline.furthest).abs_diff(before);
            if timeline.passes_through(state) {
                gap as f64 / (now.abs_diff(state.generation) + 1) as f64
            } else {
                -1.0
            }
        };
        (0..self.kept.len()).min_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0)
    }
}
