//! Runs a batch of soups together, with exactly the results that each would have alone.
//!
//! A batch cannot go back, so settling takes three runs. The first finds a repeat on each board.
//! The second copies each board one gap before both generations of its repeat. The third runs those
//! two copies side by side, and the cycle begins where they first agree.

use super::detector::{CycleDetector, Repeat};
use super::population_log::PopulationLog;
use super::schedule::{FIRST_DENSE_SCAN, LookAhead, MAX_PERIOD_IF_FINITE, OBSERVATION_GAP as GAP};
use crate::analysis::gcd::gcd;
use crate::engine::{BoardBatch, BoardCells, BoardCounts, BoardError};
use crate::gpu::Gpu;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use std::collections::BTreeMap;

/// The state in which a run has left a board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub generation: u64,
    pub population: u128,
    pub period: Option<u64>,
    /// The cells are kept only on request.
    pub cells: Option<Cells>,
    /// So are the populations on the way.
    pub log: Option<PopulationLog>,
}

/// One outcome for each soup. It is `None` for a soup that must be run alone instead.
type Outcomes = Vec<Option<Outcome>>;

/// Runs soups that share a finite grid and a rule, and that fit in one [`BoardBatch`].
pub(crate) struct BatchRunner<'a> {
    pub gpu: &'a Gpu,
    pub keeps_cells: bool,
    pub progress: &'a Progress,
}

/// What has been observed of one board.
#[derive(Default)]
struct Observations {
    detector: CycleDetector,
    first_repeat: Option<Repeat>,
}

/// Two copies of one soup, which start a multiple of its period apart.
struct Pair {
    soup: usize,
    early: u64,
    late: u64,
    /// This is reduced to the period as the copies run.
    cycle_length: u64,
}

impl BatchRunner<'_> {
    /// With `every`, the outcomes have a log of the generations that are its multiples.
    pub fn run_to(
        &self,
        soups: &[SoupSpec],
        limit: u64,
        every: Option<u64>,
    ) -> Result<Outcomes, BoardError> {
        let mut batch = BoardBatch::from_soups(self.gpu, soups)?;
        let Some(every) = every else { return self.outcomes_at(&mut batch, limit) };
        let mut logs = vec![PopulationLog::new(0, every); soups.len()];
        for generation in (0..limit).step_by(every as usize) {
            batch.run_to(generation, self.progress)?;
            for (log, counts) in logs.iter_mut().zip(batch.counts_by_board()?) {
                log.push(counts.population.into());
            }
        }
        let outcomes = self.outcomes_at(&mut batch, limit)?.into_iter().zip(logs);
        Ok(outcomes.map(|(outcome, log)| Some(Outcome { log: Some(log), ..outcome? })).collect())
    }

    /// Gives the outcomes of `Board::run_until_stable`, except for soups that take very long.
    pub fn run_until_stable(&self, soups: &[SoupSpec], limit: u64) -> Result<Outcomes, BoardError> {
        let mut outcomes = vec![None; soups.len()];
        let mut may_settle = Vec::from_iter(0..soups.len());
        if limit < FIRST_DENSE_SCAN {
            let mut batch = BoardBatch::from_soups(self.gpu, soups)?;
            let mut seen = Vec::from_iter(soups.iter().map(|_| Observations::default()));
            self.observe(&mut batch, &mut seen, (0..=limit).step_by(GAP as usize))?;
            outcomes = self.outcomes_at(&mut batch, limit)?;

            let area = u128::from(soups[0].grid.width()) * u128::from(soups[0].grid.height());
            let ahead = LookAhead::new(area, MAX_PERIOD_IF_FINITE);
            let scan_end = limit + ahead.gap;
            let after_scan = (scan_end..limit + ahead.length()).step_by(ahead.gap as usize);
            self.observe(&mut batch, &mut seen, (limit..scan_end).chain(after_scan))?;
            may_settle
                .retain(|&soup| seen[soup].first_repeat.is_some_and(|it| it.first < scan_end));
        }
        let soups = Vec::from_iter(may_settle.iter().map(|&soup| soups[soup].clone()));
        for (soup, settled) in may_settle.into_iter().zip(self.settle(&soups)?) {
            if settled.as_ref().is_none_or(|settled| settled.generation <= limit) {
                outcomes[soup] = settled;
            }
        }
        Ok(outcomes)
    }

    fn outcomes_at(&self, batch: &mut BoardBatch, generation: u64) -> Result<Outcomes, BoardError> {
        batch.run_to(generation, self.progress)?;
        let counts = batch.counts_by_board()?;
        let samples = if self.keeps_cells { batch.samples(0..counts.len())? } else { Vec::new() };
        let outcomes = counts.iter().enumerate().map(|(board, &BoardCounts { population, .. })| {
            let cells = samples.get(board).map(|sample| batch.cells_of(sample));
            Some(Outcome {
                generation,
                population: population.into(),
                period: None,
                cells,
                log: None,
            })
        });
        Ok(outcomes.collect())
    }

    /// Observes the boards at each of `generations`, and stops early once all have repeated.
    fn observe(
        &self,
        batch: &mut BoardBatch,
        seen: &mut [Observations],
        generations: impl Iterator<Item = u64>,
    ) -> Result<(), BoardError> {
        for generation in generations {
            if seen.iter().all(|board| board.first_repeat.is_some()) {
                break;
            }
            batch.run_to(generation, self.progress)?;
            for (board, counts) in seen.iter_mut().zip(batch.counts_by_board()?) {
                if board.first_repeat.is_none() {
                    board.first_repeat = board.detector.observe(generation, counts.fingerprint);
                }
            }
        }
        Ok(())
    }

    /// Finds the first generation of the cycle of each soup that repeats before a dense scan is due.
    fn settle(&self, soups: &[SoupSpec]) -> Result<Outcomes, BoardError> {
        let mut outcomes = vec![None; soups.len()];
        let Some(SoupSpec { grid, rule, .. }) = soups.first() else { return Ok(outcomes) };
        let mut seen = Vec::from_iter(soups.iter().map(|_| Observations::default()));
        let generations = (0..FIRST_DENSE_SCAN).step_by(GAP as usize);
        self.observe(&mut BoardBatch::from_soups(self.gpu, soups)?, &mut seen, generations)?;
        let mut pairs = Vec::from_iter(seen.iter().enumerate().filter_map(|(soup, board)| {
            let repeat = board.first_repeat?;
            let early = repeat.first.saturating_sub(GAP);
            Some(Pair { soup, early, late: early + repeat.length(), cycle_length: repeat.length() })
        }));
        if pairs.is_empty() {
            return Ok(outcomes);
        }

        // The copies of pair n are boards 2n and 2n + 1.
        let mut batch = BoardBatch::from_cells(self.gpu, *grid, rule, &self.copy(soups, &pairs)?)?;
        for elapsed in 0..=GAP {
            batch.run_to(elapsed, self.progress)?;
            let counts = batch.counts_by_board()?;
            let mut just_settled = Vec::new();
            for (index, pair) in pairs.iter_mut().enumerate() {
                let [early, late] = [counts[2 * index], counts[2 * index + 1]];
                // One gap of the cycle meets the first run's observations at every multiple of the
                // period, so the period is the greatest common divisor of the distances.
                if let Some(then) = seen[pair.soup].detector.last_seen(late.fingerprint) {
                    let distance = (pair.late + elapsed).abs_diff(then);
                    pair.cycle_length = gcd(pair.cycle_length as i64, distance as i64) as u64;
                }
                if outcomes[pair.soup].is_none() && early == late {
                    just_settled.push(index);
                }
            }
            let mut samples = Vec::new();
            if self.keeps_cells {
                samples = batch.samples(just_settled.iter().map(|index| 2 * index))?;
            }
            for (sample, index) in just_settled.into_iter().enumerate() {
                outcomes[pairs[index].soup] = Some(Outcome {
                    generation: pairs[index].early + elapsed,
                    population: counts[2 * index].population.into(),
                    period: None,
                    log: None,
                    cells: samples.get(sample).map(|sample| batch.cells_of(sample)),
                });
            }
        }
        // Equal fingerprints only suggest a cycle, so the cells are compared too.
        for (pair, copies) in pairs.iter().zip(batch.samples(0..2 * pairs.len())?.chunks(2)) {
            match &mut outcomes[pair.soup] {
                Some(outcome) if copies[0] == copies[1] => outcome.period = Some(pair.cycle_length),
                unproved => *unproved = None,
            }
        }
        Ok(outcomes)
    }

    /// Runs the soups again, and returns the early copy and the late copy of each pair in turn.
    fn copy(&self, soups: &[SoupSpec], pairs: &[Pair]) -> Result<Vec<BoardCells>, BoardError> {
        let soups = Vec::from_iter(pairs.iter().map(|pair| soups[pair.soup].clone()));
        let mut batch = BoardBatch::from_soups(self.gpu, &soups)?;
        let mut wanted_at = BTreeMap::<u64, Vec<usize>>::new();
        for (copy, generation) in pairs.iter().flat_map(|pair| [pair.early, pair.late]).enumerate()
        {
            wanted_at.entry(generation).or_default().push(copy);
        }
        let mut copies = BTreeMap::new();
        for (generation, wanted) in wanted_at {
            batch.run_to(generation, self.progress)?;
            let samples = batch.samples(wanted.iter().map(|copy| copy / 2))?;
            copies.extend(wanted.into_iter().zip(samples));
        }
        Ok(copies.into_values().collect())
    }
}
