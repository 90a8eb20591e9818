//! Runs a board until it settles, then goes back to the first generation of its cycle.

use super::{Cycle, Watcher, shortest_repeat};
use crate::engine::{Board, BoardError, Snapshot};
use crate::life::progress::Progress;

/// A multiple of every stride, so that tiles go on sleeping between observations.
const OBSERVATION_GAP: u64 = 96;

/// Only the starting point is kept of a board larger than this.
const LARGEST_WAYPOINT: u64 = 256 << 20;

/// Leaves the board at the first generation of its cycle and returns the period, or leaves it at
/// `limit` if no cycle has begun by then.
pub(crate) fn run_until_stable(
    board: &mut Board,
    limit: u64,
    progress: &Progress,
) -> Result<Option<u64>, BoardError> {
    let mut search =
        Search { waypoints: vec![board.snapshot()?], watcher: Watcher::default(), board, progress };
    let mut cycle = search.watch_until(limit)?;
    if cycle.is_none() {
        // A cycle shows only after it has gone round, which may be after the limit.
        search.board.step_to(limit, progress)?;
        let at_limit = search.board.snapshot()?;
        let beyond = ((1 << 21) / u64::from(search.board.slots())).clamp(2 * OBSERVATION_GAP, 2048);
        search.watcher.search_again();
        let outcome = search.watch_until(limit.saturating_add(beyond));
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
    let ships_period =
        cycle.ships.iter().map(|ship| u64::from(ship.period)).max().filter(|_| only_ships);
    Ok((onset <= limit).then_some(ships_period.unwrap_or(cycle.length)))
}

struct Search<'a> {
    board: &'a mut Board,
    progress: &'a Progress,
    watcher: Watcher,
    /// In order of generation.
    waypoints: Vec<Snapshot>,
}

impl Search<'_> {
    /// Stops at or before `end`.
    fn watch_until(&mut self, end: u64) -> Result<Option<Cycle>, BoardError> {
        let start = self.waypoints[0].generation();
        loop {
            if let Some(cycle) = self.watcher.observe(self.board, self.progress)?
                && (!cycle.ships.is_empty() || self.repeats_exactly(cycle.length)?)
            {
                return Ok(Some(cycle));
            }
            let (now, last) =
                (self.board.generation(), self.waypoints[self.waypoints.len() - 1].generation());
            if now - start > 2 * (last - start) && self.board.snapshot_bytes()? <= LARGEST_WAYPOINT
            {
                self.waypoints.push(self.board.snapshot()?);
            }
            if end.saturating_sub(now) < OBSERVATION_GAP {
                return Ok(None);
            }
            self.board.step_to(now + OBSERVATION_GAP, self.progress)?;
        }
    }

    /// Fingerprints only suggest a cycle. This compares the cells.
    fn repeats_exactly(&mut self, length: u64) -> Result<bool, BoardError> {
        let before = self.board.snapshot()?;
        self.board.step_to(before.generation().saturating_add(length), self.progress)?;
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
        self.board.step_to(self.board.generation().saturating_add(generations), self.progress)?;
        Ok(self.fingerprint_without_ships(cycle)? == before)
    }

    fn fingerprint_without_ships(&mut self, cycle: &Cycle) -> Result<u64, BoardError> {
        let ships = cycle.ships_at(self.board.generation());
        self.board.toggle(&ships)?;
        let fingerprint = self.board.fingerprint()?;
        self.board.toggle(&ships)?;
        Ok(fingerprint)
    }

    /// Once in its cycle a board stays there, so the onset can be found by bisection.
    fn first_generation_of(&mut self, cycle: &Cycle) -> Result<u64, BoardError> {
        let mut inside = cycle.generation;
        let mut outside = loop {
            let Some(waypoint) = self.waypoints.pop() else {
                unreachable!("the last one ends the loop")
            };
            self.board.restore(&waypoint)?;
            if !self.repeats_after(cycle.length, cycle)? {
                break waypoint;
            }
            inside = waypoint.generation();
            if self.waypoints.is_empty() {
                self.waypoints.push(waypoint);
                return Ok(inside);
            }
        };
        while inside - outside.generation() > 1 {
            self.board.restore(&outside)?;
            self.board.step_to(outside.generation().midpoint(inside), self.progress)?;
            let middle = self.board.snapshot()?;
            if self.repeats_after(cycle.length, cycle)? {
                inside = middle.generation();
            } else {
                outside = middle;
            }
        }
        self.waypoints.push(outside);
        Ok(inside)
    }

    fn go_to(&mut self, generation: u64) -> Result<(), BoardError> {
        let nearest = self.waypoints.iter().rfind(|waypoint| waypoint.generation() <= generation);
        self.board.restore(nearest.unwrap_or(&self.waypoints[0]))?;
        self.board.step_to(generation, self.progress)
    }
}
