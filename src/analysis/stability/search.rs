//! Runs a board until it settles, then goes back to the first generation of its cycle.

use super::cycle::{Cycle, shortest_repeat};
use super::escape;
use super::population_log::PopulationLog;
use super::watcher::Watcher;
use crate::analysis::gcd::gcd;
use crate::engine::{Board, BoardError, Counts, Snapshot};
use crate::life::progress::Progress;

/// A multiple of every stride, so that tiles go on sleeping between observations.
pub(super) const OBSERVATION_GAP: u64 = 96;

/// A thorough look costs as much as many observations, so a long run takes them only after this.
pub(super) const FIRST_DENSE_SCAN: u64 = 4 * OBSERVATION_GAP * OBSERVATION_GAP;

/// The work spent past the limit, in cell updates.
const WORK_PAST_LIMIT: u64 = 26 << 30;

/// The longest periods that are looked for there. An unbounded board may grow meanwhile.
pub(super) const MAX_PAST_LIMIT: u64 = 16_384;
const MAX_WHILE_GROWING: u64 = 2048;

/// Only the starting point is kept of a board larger than this.
const MAX_CHECKPOINT_BYTES: u64 = 256 << 20;

/// Leaves the board at the first generation of its cycle and returns the period, or leaves it at
/// `limit` if no cycle has begun by then.
pub(crate) fn run_until_stable(
    board: &mut Board,
    limit: u64,
    progress: &Progress,
) -> Result<Option<u64>, BoardError> {
    run_until_stable_logging(board, limit, None, progress)
}

/// However this ends, `log` reaches the generation at which the board is left.
pub(crate) fn run_until_stable_logging(
    board: &mut Board,
    limit: u64,
    log: Option<&mut PopulationLog>,
    progress: &Progress,
) -> Result<Option<u64>, BoardError> {
    let checkpoints = vec![board.snapshot()?];
    let mut search = Search { checkpoints, watcher: Watcher::default(), board, log, progress };
    let seen = search.watch_until(limit)?;
    // Until now a change of engine could only put off seeing the cycle. From here on it would make
    // equal cells look different.
    search.board.pin_engine(true);
    let outcome = conclude(&mut search, seen, limit);
    search.board.pin_engine(false);
    outcome
}

/// For the look past the limit: the longest period that it finds, and the gap between observations.
pub(super) fn look_ahead(area: u128, most: u64) -> (u64, u64) {
    let longest_period = ((u128::from(WORK_PAST_LIMIT) / area.max(1)) as u64).clamp(192, most);
    (longest_period, (longest_period.isqrt() / 12 * 12).min(OBSERVATION_GAP))
}

fn conclude(
    search: &mut Search<'_>,
    mut cycle: Option<Cycle>,
    limit: u64,
) -> Result<Option<u64>, BoardError> {
    if cycle.is_none() {
        // A cycle shows only after it has gone round, which may be after the limit.
        search.step_to(limit)?;
        let at_limit = search.board.snapshot()?;
        let outcome = search.look_past_limit();
        if !matches!(outcome, Ok(Some(_))) {
            search.board.restore(&at_limit)?;
        }
        cycle = outcome.or_else(|error| {
            if let BoardError::Outgrown { .. } = error { Ok(None) } else { Err(error) }
        })?;
    }
    let Some(mut cycle) = cycle else { return Ok(None) };
    search.shorten(&mut cycle)?;
    let onset = search.first_generation_of(&cycle)?;
    search.go_to(onset.min(limit))?;
    // When only ships are left, theirs is the period that a user sees.
    let only_ships = search.board.population()? == cycle.ships_at(onset).population();
    let periods = cycle.ships.iter().map(|ship| i64::from(ship.period));
    let common = periods.reduce(|a, b| (a / gcd(a, b)).saturating_mul(b));
    let ships_period = common.filter(|_| only_ships).map(i64::unsigned_abs);
    Ok((onset <= limit).then_some(ships_period.unwrap_or(cycle.length)))
}

struct Search<'a> {
    board: &'a mut Board,
    progress: &'a Progress,
    log: Option<&'a mut PopulationLog>,
    watcher: Watcher,
    /// In order of generation.
    checkpoints: Vec<Snapshot>,
}

impl Search<'_> {
    fn step_to(&mut self, target: u64) -> Result<(), BoardError> {
        // The search goes to and fro, so it has no total.
        self.progress.report(self.board.generation(), 0)?;
        let progress = self.progress.without_reports();
        match &mut self.log {
            Some(log) => log.step_to(self.board, target, &progress),
            None => self.board.step_to(target, &progress),
        }
    }

    /// Stops at or before `end`.
    fn watch_until(&mut self, end: u64) -> Result<Option<Cycle>, BoardError> {
        let start = self.board.generation();
        let mut next_dense_scan = FIRST_DENSE_SCAN;
        loop {
            let (now, last) =
                (self.board.generation(), self.checkpoints[self.checkpoints.len() - 1].generation);
            if now - start > 2 * (last - start) {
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

    /// The waypoints after the starting point take at most a quarter of the memory cap. The oldest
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

    /// Observations a gap apart meet a state again only after a common multiple of the gap and the
    /// period. Once every generation of one gap has been observed, they do so after one period.
    fn look_past_limit(&mut self) -> Result<Option<Cycle>, BoardError> {
        let (limit, is_finite) = (self.board.generation(), self.board.grid().is_finite());
        let most = if is_finite { MAX_PAST_LIMIT } else { MAX_WHILE_GROWING };
        // On the plane each engine has its own idea of the area, and the result must have none.
        let Counts { area, population, .. } = self.board.counts()?;
        let area = if is_finite { area.into() } else { population.saturating_mul(16) };
        let (longest_period, gap) = look_ahead(area, most);
        self.watcher.search_again();
        for (every, beyond) in [(1, gap), (gap, longest_period + 2 * gap)] {
            if let Some(cycle) = self.observe_every(every, limit.saturating_add(beyond))? {
                return Ok(Some(cycle));
            }
        }
        // The watcher seeks ships only once populations recur, which a long period may not show.
        if is_finite || longest_period < most {
            return Ok(None);
        }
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
        let Some(cycle) = self.watcher.observe(self.board, self.progress)? else { return Ok(None) };
        let is_proved = !cycle.ships.is_empty() || self.repeats_exactly(cycle.length)?;
        Ok(is_proved.then_some(cycle))
    }

    /// Fingerprints only suggest a cycle. This compares the cells.
    fn repeats_exactly(&mut self, length: u64) -> Result<bool, BoardError> {
        let before = self.board.snapshot()?;
        self.step_to(before.generation.saturating_add(length))?;
        let repeats = self.board.snapshot()?.has_same_cells(&before);
        self.board.restore(&before)?;
        Ok(repeats)
    }

    /// Divides the cycle's length by each prime factor for as long as the board still repeats.
    fn shorten(&mut self, cycle: &mut Cycle) -> Result<(), BoardError> {
        let mut unfactored = cycle.length / shortest_repeat(self.board);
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

    /// Once in its cycle a board stays there, so the onset can be found by bisection.
    fn first_generation_of(&mut self, cycle: &Cycle) -> Result<u64, BoardError> {
        let mut inside = cycle.generation;
        let mut outside = loop {
            let Some(checkpoint) = self.checkpoints.pop() else {
                unreachable!("the last one ends the loop")
            };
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
            } else {
                outside = middle;
            }
        }
        self.checkpoints.push(outside);
        Ok(inside)
    }

    fn go_to(&mut self, generation: u64) -> Result<(), BoardError> {
        let nearest =
            self.checkpoints.iter().rfind(|checkpoint| checkpoint.generation <= generation);
        self.board.restore(nearest.unwrap_or(&self.checkpoints[0]))?;
        self.step_to(generation)
    }
}
