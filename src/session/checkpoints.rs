//! Snapshots to rewind from, kept within a budget of time and of memory.

use super::timeline::{StateId, Timeline};
use crate::engine::{Board, BoardError, Snapshot};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Host memory for checkpoints. A board that needs over half of it gets none.
const BUDGET: u64 = 512 << 20;

const MAX_CHECKPOINTS: usize = 128;

/// The board runs this many times as long as the last checkpoint took, before the next.
const RUN_PER_COST: u32 = 20;

const MIN_RUN: Duration = Duration::from_millis(15);

pub(super) struct Checkpoint {
    pub place: StateId,
    pub snapshot: Snapshot,
}

#[derive(Clone)]
pub(super) struct Checkpoints {
    pub budget: u64,
    /// None falls due, however long the board runs.
    pub is_paused: bool,
    /// In order of generation.
    kept: Vec<Arc<Checkpoint>>,
    run_since_last: Duration,
    last_cost: Duration,
}

impl Default for Checkpoints {
    fn default() -> Self {
        Self {
            budget: BUDGET,
            is_paused: false,
            kept: Vec::new(),
            run_since_last: Duration::ZERO,
            last_cost: Duration::ZERO,
        }
    }
}

impl Checkpoints {
    pub fn note_run(&mut self, run: Duration) {
        self.run_since_last += run;
    }

    pub fn is_due(&self) -> bool {
        !self.is_paused
            && self.budget > 0
            && self.run_since_last >= MIN_RUN.max(self.last_cost * RUN_PER_COST)
    }

    pub fn take(
        &mut self,
        board: &mut Board,
        timeline: &Timeline,
        applied: usize,
    ) -> Result<(), BoardError> {
        let place = timeline.place(board.generation(), applied);
        self.run_since_last = Duration::ZERO;
        self.last_cost = Duration::ZERO;
        if self.kept.iter().any(|checkpoint| checkpoint.place == place) {
            return Ok(());
        }
        // Looking at the last count first spares a huge board a wait for nothing.
        if board.latest_snapshot_bytes() > self.budget {
            return Ok(());
        }
        board.finish()?;
        let started = Instant::now();
        if board.snapshot_bytes()? <= self.budget / 2 {
            let index = self
                .kept
                .partition_point(|checkpoint| checkpoint.place.generation <= place.generation);
            self.kept.insert(index, Arc::new(Checkpoint { place, snapshot: board.snapshot()? }));
            while self.kept.len() > MAX_CHECKPOINTS || self.is_over_budget() {
                self.kept.remove(self.least_useful(timeline, place.generation));
            }
        }
        self.last_cost = started.elapsed();
        Ok(())
    }

    /// Counts other work as part of the last checkpoint.
    pub fn add_cost(&mut self, cost: Duration) {
        self.last_cost += cost;
    }

    /// The last one on the way to `generation`.
    pub fn nearest(&self, timeline: &Timeline, generation: u64) -> Option<Arc<Checkpoint>> {
        let leads_there =
            |place: StateId| place.generation <= generation && timeline.passes_through(place);
        self.kept.iter().rfind(|checkpoint| leads_there(checkpoint.place)).cloned()
    }

    fn is_over_budget(&self) -> bool {
        let total = |bytes: fn(&Snapshot) -> u64| -> u64 {
            self.kept.iter().map(|kept| bytes(&kept.snapshot)).sum()
        };
        // The exact figure visits every tile, so the bound goes first.
        total(|saved| saved.max_memory()) > self.budget
            && total(|saved| saved.share_of_memory()) > self.budget
    }

    /// One from an abandoned future, or else the one that leaves the least gap for its distance
    /// from now. So the recent past stays dense, and the distant past thins.
    fn least_useful(&self, timeline: &Timeline, now: u64) -> usize {
        let generation =
            |index: usize| self.kept.get(index).map(|checkpoint| checkpoint.place.generation);
        let worth = |index: usize| {
            let place = self.kept[index].place;
            let before =
                index.checked_sub(1).and_then(generation).unwrap_or(timeline.origin.generation());
            let gap = generation(index + 1).unwrap_or(timeline.furthest).abs_diff(before);
            if timeline.passes_through(place) {
                gap as f64 / (now.abs_diff(place.generation) + 1) as f64
            } else {
                -1.0
            }
        };
        (0..self.kept.len()).min_by(|&a, &b| worth(a).total_cmp(&worth(b))).unwrap_or(0)
    }
}
