//! Runs a board until it settles, and then goes back to the first generation of its cycle.

use super::cycle::{Cycle, period_unit};
use super::escape;
use super::population_log::PopulationLog;
use super::schedule::{
    FIRST_DENSE_SCAN, LookAhead, MAX_PERIOD_IF_FINITE, MAX_PERIOD_IF_UNBOUNDED, OBSERVATION_GAP,
};
use super::watcher::Watcher;
use crate::analysis::gcd::gcd;
use crate::engine::{Board, BoardError, Counts, Snapshot};
use crate::life::progress::Progress;

/// A board that is larger than this gets no checkpoint after the first.
const MAX_CHECKPOINT_BYTES: u64 = 256 << 20;

impl Board {
    /// Runs until the board is empty, repeats, or repeats apart from spaceships that are escaping.
    ///
    /// If such a cycle begins by generation `limit`, the board is left at its first generation.
    /// Otherwise the board is left at `limit`, or where it is if that is later, and the result is
    /// `None`. A gun never settles, so with `u64::MAX` it runs until `progress` is cancelled or
    /// memory runs out. After either, the board is intact, at some generation of the search.
    pub fn run_until_stable(
        &mut self,
        limit: u64,
        progress: &Progress,
    ) -> Result<Option<Cycle>, BoardError> {
        self.run_until_stable_logging(limit, None, progress)
    }

    /// However the search ends, `log` reaches the generation at which the board is left.
    pub(crate) fn run_until_stable_logging(
        &mut self,
        limit: u64,
        log: Option<&mut PopulationLog>,
        progress: &Progress,
    ) -> Result<Option<Cycle>, BoardError> {
        let limit = limit.max(self.generation());
        let checkpoints = vec![self.snapshot()?];
        let mut search =
            Search { checkpoints, watcher: Watcher::default(), board: self, log, progress };
        let cycle = search.watch_until(limit)?;
        // Until now a change of engine could only delay noticing the cycle. From here on it would
        // make equal cells look different.
        search.board.pin_engine(true);
        let outcome = search.conclude(cycle, limit);
        search.board.pin_engine(false);
        outcome
    }

    /// Runs to `limit`, or with `until_stable` stops earlier if it can. Returns any period found.
    pub(crate) fn run_to_end(
        &mut self,
        limit: u64,
        until_stable: bool,
        log: Option<&mut PopulationLog>,
        progress: &Progress,
    ) -> Result<Option<u64>, BoardError> {
        if until_stable {
            return Ok(self
                .run_until_stable_logging(limit, log, progress)?
                .map(|cycle| cycle.period()));
        }
        match log {
            Some(log) => log.step_to(self, limit, progress)?,
            None => self.step_to(limit, progress)?,
        }
        Ok(None)
    }
}

struct Search<'a> {
    board: &'a mut Board,
    progress: &'a Progress,
    log: Option<&'a mut PopulationLog>,
    watcher: Watcher,
    /// These are in order of generation, and the first is the starting point.
    checkpoints: Vec<Snapshot>,
}

impl Search<'_> {
    /// Leaves the board at the start of its cycle, or at `limit` if that comes first.
    fn conclude(
        &mut self,
        mut cycle: Option<Cycle>,
        limit: u64,
    ) -> Result<Option<Cycle>, BoardError> {
        if cycle.is_none() {
            self.step_to(limit)?;
            let at_limit = self.board.snapshot()?;
            let outcome = self.look_ahead();
            if !matches!(outcome, Ok(Some(_))) {
                self.board.restore(&at_limit)?;
            }
            cycle = match outcome {
                // The caller did not ask for those generations, so they need not fit in memory.
                Err(BoardError::Outgrown { .. }) => None,
                outcome => outcome?,
            };
        }
        let Some(mut cycle) = cycle else { return Ok(None) };
        self.reduce_to_period(&mut cycle)?;
        let onset = self.first_generation_of(&cycle, limit)?;
        self.seek(onset.min(limit))?;
        // When only ships are left, theirs is the period that a user sees.
        let periods = cycle.ships.iter().map(|ship| i64::from(ship.period));
        if self.board.population()? == cycle.ships_at(onset).population()
            && let Some(common) = periods.reduce(|a, b| (a / gcd(a, b)).saturating_mul(b))
        {
            cycle.length = common.unsigned_abs();
        }
        Ok((onset <= limit).then_some(cycle))
    }

    fn step_to(&mut self, target: u64) -> Result<(), BoardError> {
        // The search goes back and forth, so it has no total.
        self.progress.report(self.board.generation(), 0)?;
        let progress = self.progress.without_reports();
        match &mut self.log {
            Some(log) => log.step_to(self.board, target, &progress),
            None => self.board.step_to(target, &progress),
        }
    }

    /// Runs until it notices a cycle, and stops at or before `end`.
    fn watch_until(&mut self, end: u64) -> Result<Option<Cycle>, BoardError> {
        let start = self.board.generation();
        let mut next_dense_scan = FIRST_DENSE_SCAN;
        loop {
            let now = self.board.generation();
            let last_checkpoint = self.checkpoints[self.checkpoints.len() - 1].generation;
            if now - start > 2 * (last_checkpoint - start) {
                self.add_checkpoint()?;
            }
            if end - now < OBSERVATION_GAP {
                return self.observe();
            }
            let is_dense = now - start >= next_dense_scan;
            if is_dense {
                next_dense_scan = next_dense_scan.saturating_mul(2);
            }
            let gap = if is_dense { 1 } else { OBSERVATION_GAP };
            if let Some(cycle) = self.observe_every(gap, now + OBSERVATION_GAP)? {
                return Ok(Some(cycle));
            }
        }
    }

    /// The checkpoints after the starting point take at most a quarter of the memory cap. The oldest
    /// go first, since the cycle is more likely to begin late.
    fn add_checkpoint(&mut self) -> Result<(), BoardError> {
        let budget = self.board.context().budget().cap() / 4;
        let bytes = self.board.snapshot_bytes()?;
        if bytes > MAX_CHECKPOINT_BYTES.min(budget) {
            return Ok(());
        }
        while self.checkpoints[1..].iter().map(|it| it.max_memory()).sum::<u64>() + bytes > budget {
            self.checkpoints.remove(1);
        }
        self.checkpoints.push(self.board.snapshot()?);
        Ok(())
    }

    /// Runs on from the limit, in search of a cycle that had begun but not yet repeated.
    fn look_ahead(&mut self) -> Result<Option<Cycle>, BoardError> {
        let Counts { generation: limit, area, population, .. } = self.board.counts()?;
        let is_finite = self.board.grid().is_finite();
        let ahead = if is_finite {
            LookAhead::new(area.into(), MAX_PERIOD_IF_FINITE)
        } else {
            // Each engine measures the occupied area in its own way, and the result must not vary.
            LookAhead::new(population.saturating_mul(16), MAX_PERIOD_IF_UNBOUNDED)
        };
        self.watcher.search_again();
        for (gap, past_limit) in [(1, ahead.gap), (ahead.gap, ahead.length())] {
            if let Some(cycle) = self.observe_every(gap, limit.saturating_add(past_limit))? {
                return Ok(Some(cycle));
            }
        }
        if is_finite || ahead.longest_period < MAX_PERIOD_IF_UNBOUNDED {
            return Ok(None);
        }
        // The watcher seeks ships only once populations recur, which a long period may not show.
        escape::prove(self.board, self.progress)
    }

    /// Observes from now, and leaves the board at `end` unless it finds a cycle before.
    fn observe_every(&mut self, gap: u64, end: u64) -> Result<Option<Cycle>, BoardError> {
        while self.board.generation() < end {
            if let Some(cycle) = self.observe()? {
                return Ok(Some(cycle));
            }
            let next = self.board.generation().saturating_add(gap).min(end);
            self.step_to(next)?;
        }
        Ok(None)
    }

    fn observe(&mut self) -> Result<Option<Cycle>, BoardError> {
        let counts = self.board.counts()?;
        let Some(cycle) = self.watcher.observe_counts(counts, self.board, self.progress)? else {
            return Ok(None);
        };
        let is_proved = !cycle.ships.is_empty() || self.repeats_exactly(cycle.length)?;
        Ok(is_proved.then_some(cycle))
    }

    /// Compares the cells themselves, because equal fingerprints only suggest a cycle.
    fn repeats_exactly(&mut self, length: u64) -> Result<bool, BoardError> {
        let before = self.board.snapshot()?;
        self.step_to(before.generation.saturating_add(length))?;
        let repeats = self.board.snapshot()?.has_same_cells(&before);
        self.board.restore(&before)?;
        Ok(repeats)
    }

    /// Divides the cycle's length by each prime factor for as long as the board still repeats.
    fn reduce_to_period(&mut self, cycle: &mut Cycle) -> Result<(), BoardError> {
        let mut unfactored = cycle.length / period_unit(self.board);
        let mut factor = 2;
        while unfactored > 1 {
            if !unfactored.is_multiple_of(factor) {
                factor += 1;
                continue;
            }
            unfactored /= factor;
            if self.repeats_after(cycle.length / factor, cycle)? {
                cycle.length /= factor;
            }
        }
        Ok(())
    }

    /// Advances by `generations`, and says whether only the ships have changed.
    fn repeats_after(&mut self, generations: u64, cycle: &Cycle) -> Result<bool, BoardError> {
        let before = self.fingerprint_without_ships(cycle)?;
        self.step_to(self.board.generation().saturating_add(generations))?;
        Ok(self.fingerprint_without_ships(cycle)? == before)
    }

    fn fingerprint_without_ships(&mut self, cycle: &Cycle) -> Result<u64, BoardError> {
        let ships = cycle.ships_at(self.board.generation());
        self.board.toggle(&ships, &Progress::default())?;
        let fingerprint = self.board.fingerprint()?;
        self.board.toggle(&ships, &Progress::default())?;
        Ok(fingerprint)
    }

    /// A board never leaves its cycle, so the first generation can be found by bisection between
    /// one that is `outside` the cycle and one that is `inside`.
    fn first_generation_of(&mut self, cycle: &Cycle, limit: u64) -> Result<u64, BoardError> {
        let mut inside = cycle.noticed_at;
        let mut outside = loop {
            let checkpoint = self.checkpoints.pop().expect("the first checkpoint ends the loop");
            self.board.restore(&checkpoint)?;
            if !self.repeats_after(cycle.length, cycle)? {
                break checkpoint;
            }
            inside = checkpoint.generation;
            if self.checkpoints.is_empty() {
                self.checkpoints.push(checkpoint);
                return Ok(inside);
            }
        };
        while inside - outside.generation > 1 {
            self.board.restore(&outside)?;
            self.step_to(outside.generation.midpoint(inside))?;
            let middle = self.board.snapshot()?;
            if self.repeats_after(cycle.length, cycle)? {
                inside = middle.generation;
            } else if outside.generation <= limit && limit < middle.generation {
                // The cycle begins too late, so the board will have to go back to the limit.
                self.checkpoints.push(std::mem::replace(&mut outside, middle));
            } else {
                outside = middle;
            }
        }
        self.checkpoints.push(outside);
        Ok(inside)
    }

    fn seek(&mut self, generation: u64) -> Result<(), BoardError> {
        let nearest =
            self.checkpoints.iter().rfind(|checkpoint| checkpoint.generation <= generation);
        self.board.restore(nearest.unwrap_or(&self.checkpoints[0]))?;
        self.step_to(generation)
    }
}
