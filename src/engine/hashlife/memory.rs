//! Keeps the forest under the memory cap. Nearly all of it is cached results, so its *allowance*
//! grows only while the engine is busy most of the time.

use super::HashLifeEngine;
use super::kernel::Kernel;
use super::tints::Tints;
use crate::life::tree::{MAX_FOREST_BYTES, Summaries};
use crate::memory::{Budget, Reservation, system_memory};
use std::time::{Duration, Instant};

const FIRST_ALLOWANCE: u64 = 128 << 20;

pub(super) struct Allowance {
    pub reservation: Reservation,
    bytes: u64,
    last_reached: Instant,
    /// How long the engine had been busy when the allowance was last reached.
    busy_time_then: Duration,
}

/// What it took to get back under the allowance.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GcOutcome {
    NothingLost,
    ResultsLost,
    /// The nodes that are in use leave no room to work in.
    NotEnough,
}

impl Allowance {
    pub fn new(budget: &Budget) -> Self {
        Self {
            reservation: budget.empty_reservation(),
            bytes: FIRST_ALLOWANCE,
            last_reached: Instant::now(),
            busy_time_then: Duration::ZERO,
        }
    }

    /// Returns the most that the allowance can grow to. The rest of the budget is for tables while
    /// they double, for copies of the board, and for trials of other engines.
    pub fn ceiling(&self) -> u64 {
        let of_host = system_memory().map_or(u64::MAX, |bytes| bytes / 2);
        (self.reservation.room() / 4 * 3).min(of_host).min(MAX_FOREST_BYTES)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.min(self.ceiling())
    }

    fn double(&mut self) {
        self.bytes = self.bytes.max(2 * self.bytes());
    }
}

impl<K: Kernel> HashLifeEngine<K> {
    pub(super) fn keep_within_allowance(&mut self) -> GcOutcome {
        if self.summaries.memory_bytes() + self.tints.memory_bytes() > self.allowance.bytes() / 8 {
            self.forget_totals();
        }
        let collected = if self.fills(8) { self.make_room() } else { GcOutcome::NothingLost };
        self.allowance.reservation.resize(self.forest.memory_bytes());
        collected
    }

    fn forget_totals(&mut self) {
        self.summaries = Summaries::default();
        self.tints = Tints::default();
    }

    fn fills(&self, eighths: u64) -> bool {
        self.forest.memory_bytes() > self.allowance.bytes() / 8 * eighths
    }

    fn make_room(&mut self) -> GcOutcome {
        let busy = self.busy_time - self.allowance.busy_time_then;
        let elapsed = self.allowance.last_reached.elapsed();
        self.allowance.last_reached = Instant::now();
        self.allowance.busy_time_then = self.busy_time;
        if 2 * busy > elapsed {
            self.allowance.double();
        }
        if self.fills(7) {
            self.collect(true);
        }
        while self.fills(5) && self.allowance.bytes() < self.allowance.ceiling() {
            self.allowance.double();
        }
        if !self.fills(6) {
            return GcOutcome::NothingLost;
        }
        self.collect(false);
        if self.fills(7) { GcOutcome::NotEnough } else { GcOutcome::ResultsLost }
    }

    pub(super) fn collect(&mut self, keeps_results: bool) {
        let heat = self.heat.iter_mut().map(|heat| &mut heat.cells.node);
        let unfinished = self.planner.unfinished.iter_mut().flatten();
        let mut roots = Vec::from_iter(unfinished.chain(heat).chain([&mut self.root.node]));
        let before = self.forest.memory_bytes();
        self.forest.collect(&mut roots, keeps_results);
        self.forget_totals();
        log::debug!("HashLife kept {} of {before} bytes", self.forest.memory_bytes());
    }
}
