//! Settles a tray of soups at once, with the very results that each would have alone.
//!
//! A first run finds two observations of each board that are equal. A second fetches the board from
//! one gap before each of them, and those two copies then run side by side until they agree.

use super::search::{FIRST_DENSE_SCAN, MAX_PAST_LIMIT, OBSERVATION_GAP as GAP, look_ahead};
use crate::analysis::gcd::gcd;
use crate::engine::{BoardBatch, BoardCells, BoardCounts, BoardError};
use crate::gpu::Gpu;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Where a run has left a board.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Outcome {
    pub generation: u64,
    pub population: u128,
    pub period: Option<u64>,
    /// If they were asked for.
    pub cells: Option<Cells>,
}

impl Outcome {
    /// Of each board of a tray that is at `generation`.
    pub fn of_all(
        batch: &mut BoardBatch,
        generation: u64,
        wants_cells: bool,
    ) -> Result<Vec<Self>, BoardError> {
        let counts_by_board = batch.counts_by_board()?;
        let mut samples =
            batch.samples((0..counts_by_board.len()).filter(|_| wants_cells))?.into_iter();
        Ok(Vec::from_iter(counts_by_board.into_iter().map(|BoardCounts { population, .. }| {
            let cells = samples.next().map(|sample| batch.cells_of(&sample));
            Self { generation, population: population.into(), period: None, cells }
        })))
    }
}

/// What has been seen of one board.
#[derive(Default)]
struct Record {
    /// The generation of each fingerprint.
    seen: FxHashMap<u64, u64>,
    /// The first two observations that were equal.
    repeat: Option<[u64; 2]>,
}

/// Stops early once every board has repeated.
fn observe(
    batch: &mut BoardBatch,
    records: &mut [Record],
    generations: impl Iterator<Item = u64>,
    progress: &Progress,
) -> Result<(), BoardError> {
    for now in generations {
        if records.iter().all(|record| record.repeat.is_some()) {
            break;
        }
        batch.run_to(now, progress)?;
        for (record, tally) in records.iter_mut().zip(batch.counts_by_board()?) {
            if record.repeat.is_none() {
                let earlier = *record.seen.entry(tally.fingerprint).or_insert(now);
                record.repeat = (earlier < now).then_some([earlier, now]);
            }
        }
    }
    Ok(())
}

/// As [`super::run_until_stable`] leaves each. It is `None` for one that must be run alone, because
/// it takes very long. The soups must make a [`BoardBatch`].
pub(crate) fn settle_batch(
    gpu: &Gpu,
    soups: &[SoupSpec],
    limit: u64,
    wants_cells: bool,
    progress: &Progress,
) -> Result<Vec<Option<Outcome>>, BoardError> {
    let mut endings = vec![None; soups.len()];
    let mut hopeful = Vec::from_iter(0..soups.len());
    if limit < FIRST_DENSE_SCAN {
        // The same observations as a board has alone, so that the same cycles are noticed.
        let (mut batch, grid) = (BoardBatch::from_soups(gpu, soups)?, soups[0].grid);
        let mut records = Vec::from_iter(soups.iter().map(|_| Record::default()));
        let area = u128::from(grid.width()) * u128::from(grid.height());
        let (longest, gap) = look_ahead(area, MAX_PAST_LIMIT);
        observe(&mut batch, &mut records, (0..=limit).step_by(GAP as usize), progress)?;
        batch.run_to(limit, progress)?;
        endings = Outcome::of_all(&mut batch, limit, wants_cells)?.into_iter().map(Some).collect();
        let later = (limit + gap..limit + longest + 2 * gap).step_by(gap as usize);
        observe(&mut batch, &mut records, (limit..limit + gap).chain(later), progress)?;
        hopeful
            .retain(|&place| records[place].repeat.is_some_and(|[first, _]| first < limit + gap));
    }
    let soups = Vec::from_iter(hopeful.iter().map(|&place| soups[place].clone()));
    for (place, onset) in hopeful.into_iter().zip(onsets(gpu, &soups, wants_cells, progress)?) {
        if onset.as_ref().is_none_or(|onset| onset.generation <= limit) {
            endings[place] = onset;
        }
    }
    Ok(endings)
}

fn onsets(
    gpu: &Gpu,
    soups: &[SoupSpec],
    wants_cells: bool,
    progress: &Progress,
) -> Result<Vec<Option<Outcome>>, BoardError> {
    let mut endings = vec![None; soups.len()];
    let Some(&SoupSpec { grid, ref rule, .. }) = soups.first() else { return Ok(endings) };
    let mut records = Vec::from_iter(soups.iter().map(|_| Record::default()));
    let regular = (0..FIRST_DENSE_SCAN).step_by(GAP as usize);
    observe(&mut BoardBatch::from_soups(gpu, soups)?, &mut records, regular, progress)?;
    // Each board that has repeated, and the generations of its two copies.
    let pairs = Vec::from_iter(records.iter().enumerate().filter_map(|(place, record)| {
        let [first, second] = record.repeat?;
        let before = first.saturating_sub(GAP);
        Some((place, [before, before + second - first]))
    }));
    if pairs.is_empty() {
        return Ok(endings);
    }
    let mut batch = BoardBatch::from_cells(gpu, grid, rule, &fetch(gpu, soups, &pairs, progress)?)?;
    let mut periods = Vec::from_iter(pairs.iter().map(|(_, [early, late])| (late - early) as i64));
    for elapsed in 0..=GAP {
        batch.run_to(elapsed, progress)?;
        let (counts_by_board, mut agreeing) = (batch.counts_by_board()?, Vec::new());
        for (pair, &(place, [early, late])) in pairs.iter().enumerate() {
            // One gap of the cycle meets the observations at every multiple of the period.
            if let Some(&then) = records[place].seen.get(&counts_by_board[2 * pair + 1].fingerprint)
            {
                periods[pair] = gcd(periods[pair], (late + elapsed).abs_diff(then) as i64);
            }
            if endings[place].is_none()
                && counts_by_board[2 * pair] == counts_by_board[2 * pair + 1]
            {
                let (generation, population) =
                    (early + elapsed, counts_by_board[2 * pair].population.into());
                endings[place] =
                    Some(Outcome { generation, population, period: None, cells: None });
                agreeing.extend(wants_cells.then_some(pair));
            }
        }
        for (&pair, sample) in agreeing.iter().zip(batch.samples(agreeing.iter().map(|it| 2 * it))?)
        {
            endings[pairs[pair].0]
                .iter_mut()
                .for_each(|it| it.cells = Some(batch.cells_of(&sample)));
        }
    }
    // Fingerprints only suggest a cycle. This compares the cells.
    let copies = batch.samples(0..2 * pairs.len())?;
    for (((place, _), period), copies) in pairs.into_iter().zip(periods).zip(copies.chunks(2)) {
        let proved = endings[place].take().filter(|_| copies[0] == copies[1]);
        endings[place] = proved.map(|ending| Outcome { period: Some(period as u64), ..ending });
    }
    Ok(endings)
}

/// Runs the soups again, for each pair's two copies.
fn fetch(
    gpu: &Gpu,
    soups: &[SoupSpec],
    pairs: &[(usize, [u64; 2])],
    progress: &Progress,
) -> Result<Vec<BoardCells>, BoardError> {
    let mut batch = BoardBatch::from_soups(
        gpu,
        &Vec::from_iter(pairs.iter().map(|pair| soups[pair.0].clone())),
    )?;
    let mut wanted = BTreeMap::<u64, Vec<usize>>::new();
    for (copy, &generation) in pairs.iter().flat_map(|pair| &pair.1).enumerate() {
        wanted.entry(generation).or_default().push(copy);
    }
    let mut fetched = BTreeMap::new();
    for (generation, copies) in wanted {
        batch.run_to(generation, progress)?;
        let samples = batch.samples(copies.iter().map(|copy| copy / 2))?;
        fetched.extend(copies.into_iter().zip(samples));
    }
    Ok(fetched.into_values().collect())
}
