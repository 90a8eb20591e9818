//! Checks an adapter against known answers, measures which tuning suits it, and remembers both.

use super::board::Board;
use super::context::Context;
use super::error::BoardError;
use super::kind::EngineKind;
use crate::gpu::{Gpu, GpuError, SimulatedFault, Tuning, driver_key};
use crate::io::folders::{Folders, store};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::memory::Budget;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;

/// The known-answer test runs this soup on a torus whose last column of tiles is thin.
pub(crate) const TEST_SOUP: Soup = Soup { width: 213, height: 150, density: 0.4, seed: 1970 };
pub(crate) const TEST_GENERATIONS: u64 = 49;

/// A test derives this answer from the CPU reference.
pub(crate) const TEST_ANSWER: Checksum = Checksum { population: 4201, position_sum: 137_535_073 };

/// Short passes must be this much faster to replace long ones, because timings are noisy.
const CLEAR_WIN: f64 = 1.05;

/// A timed pass is at least this long, in seconds, so that the adapter is full.
const MIN_PASS: f64 = 4e-4;

/// A timed run is about this long, so that the time to submit it does not count.
const TRIAL: f64 = 0.02;

/// A short summary of a board's cells, to compare with a known answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Checksum {
    pub population: u128,
    pub position_sum: i64,
}

impl Checksum {
    pub fn of(cells: &Cells) -> Self {
        let term =
            |cell: CellPos| (cell.x * 1009 + cell.y).pow(2) % 65_521 * i64::from(cells.state(cell));
        let position_sum = cells.iter().map(term).sum();
        Self { population: cells.population(), position_sum }
    }
}

/// Runs the known-answer test under the tuning that `gpu` has.
pub(crate) fn self_test(gpu: &Gpu, answer: Checksum) -> Result<(), GpuError> {
    let gives_answer = || -> Result<bool, BoardError> {
        // The test has its own budget, because boards may have filled the user's by now.
        let mut board = soup_on_torus(&gpu.with_budget(Budget::new(None)), &TEST_SOUP)?;
        board.step(TEST_GENERATIONS)?;
        let cells = board.read_pattern()?.cells;
        Ok(Checksum::of(&cells) == answer && board.population()? == answer.population)
    };
    match gives_answer() {
        Ok(true) if !SimulatedFault::WrongAnswer.afflicts(gpu.info().backend) => Ok(()),
        Ok(_) => Err(GpuError::WrongAnswer(gpu.name())),
        Err(BoardError::Gpu(error)) => Err(error),
        Err(other) => Err(GpuError::Internal(other.to_string())),
    }
}

fn soup_on_torus(gpu: &Gpu, soup: &Soup) -> Result<Board, BoardError> {
    let grid = Grid::torus(soup.width.into(), soup.height.into()).expect("the sides are small");
    Board::random(Context::from(gpu).with_engine(EngineKind::Gpu), soup, grid, Rule::LIFE)
}

/// What timing one adapter and driver found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub generations: u32,
    pub lanes: u32,
    pub cell_updates_per_second: f64,
}

impl Measurement {
    /// Times the adapter, checks the best tuning against the known answer, applies it, and keeps the
    /// result in `folders`. Returns `None` if there is no memory to spare for the timing.
    pub fn take(
        gpu: &Gpu,
        folders: Option<&Folders>,
        progress: &Progress,
    ) -> Result<Option<Self>, BoardError> {
        let measurement = match Self::time(gpu, progress) {
            Err(BoardError::TooLarge { .. }) => return Ok(None),
            outcome => outcome?,
        };
        let mut verdict = self_test(&gpu.with_tuning(measurement.tuning(gpu)), TEST_ANSWER);
        if SimulatedFault::WrongWhenTuned.afflicts(gpu.info().backend) {
            verdict = Err(GpuError::WrongAnswer(gpu.name()));
        }
        AdapterRecord::remember(gpu, folders, verdict, Some(measurement))?;
        gpu.set_tuning(measurement.tuning(gpu));
        Ok(Some(measurement))
    }

    fn tuning(self, gpu: &Gpu) -> Tuning {
        Tuning { generations: self.generations, lanes: self.lanes, ..gpu.tuning() }
    }

    fn time(gpu: &Gpu, progress: &Progress) -> Result<Self, BoardError> {
        // The trials have a tuning of their own, because the user's board may be running meanwhile.
        let base = gpu.tuning();
        let gpu = &gpu.with_tuning(base);
        let soup =
            |side| soup_on_torus(gpu, &Soup { width: side, height: side, density: 0.5, seed: 1 });
        // This gives the seconds for one generation, with a whole tile to each invocation. If the
        // GPU has a clock, other work that shares the queue does not count.
        let time = |board: &mut Board, generations: u32, length: u64| {
            gpu.set_tuning(Tuning { generations, lanes: 1, ..base });
            let before = board.busy_time();
            board.step_to(board.generation() + length, &progress.without_reports())?;
            Ok::<f64, BoardError>((board.busy_time() - before).as_secs_f64() / length as f64)
        };
        let quickest = |board: &mut Board, generations: u32, length: u64| {
            (0..3).try_fold(f64::INFINITY, |best, _| {
                time(board, generations, length).map(|took| took.min(best))
            })
        };

        let mut side: u32 = 4096;
        let mut large = soup(side)?;
        let mut usual = quickest(&mut large, 12, 12)?;
        while 12.0 * usual < MIN_PASS && side < 32_768 {
            let Ok(larger) = soup(2 * side) else { break };
            side *= 2;
            large = larger;
            usual = quickest(&mut large, 12, 48)?;
        }
        // The two pass lengths take turns, so that other load on the machine favours neither.
        let length = 12 * ((TRIAL / usual / 12.0) as u64).clamp(2, 16);
        let mut seconds = [f64::INFINITY; 2];
        for candidate in [0, 1].repeat(5) {
            seconds[candidate] =
                seconds[candidate].min(time(&mut large, Tuning::GENERATIONS[candidate], length)?);
        }
        let winner = usize::from(seconds[0] > seconds[1] * CLEAR_WIN);
        let generations = Tuning::GENERATIONS[winner];
        let cell_updates_per_second = f64::from(side).powi(2) / seconds[winner];

        if !base.uses_timestamps || !gpu.stopwatch().is_trusted.load(Relaxed) {
            // On the host's clock, a pass over a small board would time the waiting and not the
            // work.
            return Ok(Self { generations, lanes: base.lanes, cell_updates_per_second });
        }
        // By Little's law, the tiles in progress at once are their rate times the time that one
        // takes alone.
        let alone = quickest(&mut soup(256)?, generations, 240)?;
        let lanes = cell_updates_per_second * alone / f64::from(super::gpu::TILE_CELLS);
        log::info!("timed {side}x{side}: {seconds:?} s a generation; one tile takes {alone} s");
        Ok(Self { generations, lanes: (lanes as u32).max(1), cell_updates_per_second })
    }
}

/// What is known of an adapter and driver that have taken the known-answer test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AdapterRecord {
    measurement: Option<Measurement>,
    gave_wrong_answer: bool,
}

/// Reads the records of all adapters. The file is only a cache, so if it cannot be read they are
/// tested again.
fn remembered(folders: &Folders) -> BTreeMap<String, AdapterRecord> {
    let text = std::fs::read(&folders.measurements).unwrap_or_default();
    serde_json::from_slice(&text).unwrap_or_default()
}

impl AdapterRecord {
    fn of(gpu: &Gpu, folders: Option<&Folders>) -> Option<Self> {
        remembered(folders?).remove(&driver_key(gpu.info()))
    }

    /// Returns what timing this driver found, if it has been timed.
    pub fn measurement(gpu: &Gpu, folders: Option<&Folders>) -> Option<Measurement> {
        let measurement = Self::of(gpu, folders)?.measurement?;
        Tuning::GENERATIONS.contains(&measurement.generations).then_some(measurement)
    }

    /// Runs the known-answer test unless this driver has taken it, and tunes `gpu` as it was last
    /// measured. A driver that failed takes it again only if `retests` is set.
    pub(super) fn establish(
        gpu: &Gpu,
        folders: Option<&Folders>,
        retests: bool,
    ) -> Result<(), GpuError> {
        match Self::of(gpu, folders).map(|record| record.gave_wrong_answer) {
            Some(false) => {}
            Some(true) if !retests => return Err(GpuError::WrongAnswer(gpu.name())),
            _ => Self::remember(gpu, folders, self_test(gpu, TEST_ANSWER), None)?,
        }
        if let Some(measurement) = Self::measurement(gpu, folders) {
            gpu.set_tuning(measurement.tuning(gpu));
        }
        Ok(())
    }

    /// Stores and returns the `verdict` of a test. Any failure but a wrong answer may not recur, so it is
    /// not stored.
    fn remember(
        gpu: &Gpu,
        folders: Option<&Folders>,
        verdict: Result<(), GpuError>,
        measurement: Option<Measurement>,
    ) -> Result<(), GpuError> {
        let record = match verdict {
            Ok(()) => Self { measurement, gave_wrong_answer: false },
            Err(GpuError::WrongAnswer(_)) => Self { measurement: None, gave_wrong_answer: true },
            Err(_) => return verdict,
        };
        let Some(folders) = folders else { return verdict };
        let mut all = remembered(folders);
        all.insert(driver_key(gpu.info()), record);
        if let Err(error) =
            store(&folders.measurements, |file| Ok(serde_json::to_writer_pretty(file, &all)?))
        {
            log::warn!("the adapter's measurements could not be stored: {error}");
        }
        verdict
    }
}

/// Returns the side of the largest soup that this adapter runs fast enough to watch, which is at
/// least 4096.
pub(crate) fn lively_side(gpu: &Gpu, measurement: Option<Measurement>) -> u32 {
    const LIVELY_GENERATIONS_PER_SECOND: f64 = 3000.0;
    let guess = match gpu.info().device_type {
        wgpu::DeviceType::DiscreteGpu => 1e12,
        wgpu::DeviceType::IntegratedGpu => 2.5e11,
        _ => 0.0,
    };
    let rate = measurement.map_or(guess, |measured| measured.cell_updates_per_second);
    // A cell takes a third of a byte. Allowing a whole byte leaves room for a second board.
    let most_cells = (rate / LIVELY_GENERATIONS_PER_SECOND).min(gpu.budget().cap() as f64);
    [32_768, 16_384, 8192]
        .into_iter()
        .find(|&side| f64::from(side).powi(2) <= most_cells)
        .unwrap_or(4096)
}
