//! Limits recurring work, such as counting or drawing, to a share of the time.

use std::ops::Add;
use std::time::{Duration, Instant};

/// Says when recurring work is next due, from what it cost last time. `T` is a reading of the
/// clock: an [`Instant`] for real time, or a [`Duration`] for a total such as a board's run time.
#[derive(Clone, Copy)]
pub(crate) struct TimeShare<T = Instant> {
    /// After work that took some time, the gap is this many times as long.
    pub gap_per_cost: u32,
    pub min_gap: Duration,
    pub next_due: T,
}

impl<T: Add<Duration, Output = T>> TimeShare<T> {
    /// Records that the work has just been done, and what it cost.
    pub fn charge(&mut self, now: T, cost: Duration) {
        self.next_due = now + (cost * self.gap_per_cost).max(self.min_gap);
    }
}

impl TimeShare {
    /// Makes a share of real time whose work is due at once.
    pub fn new(gap_per_cost: u32, min_gap: Duration) -> Self {
        Self { gap_per_cost, min_gap, next_due: Instant::now() }
    }

    pub fn due_in(&self) -> Duration {
        self.next_due.saturating_duration_since(Instant::now())
    }
}
