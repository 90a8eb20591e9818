//! Checks an adapter against known answers, measures which tuning suits it, and remembers both.

use crate::engine::{Board, BoardError, Soup};
use crate::gpu::{Gpu, Tuning};
use crate::io::folders::{Folders, store};
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::time::Instant;

/// The known-answer test: this soup on a torus with a thin column, after this many generations.
pub(crate) const TEST_SOUP: Soup = Soup { width: 213, height: 150, density: 0.4, seed: 1970 };
pub(crate) const TEST_GENERATIONS: u64 = 49;

/// The population, and the checksum of the cells. A test derives both from the CPU reference.
pub(crate) const TEST_ANSWER: (u64, i64) = (4201, 137_535_073);

/// A rival must be this much faster to replace the best so far, since timings are noisy.
const CLEAR_WIN: f64 = 1.05;

#[derive(Debug, thiserror::Error)]
pub(crate) enum CalibrationError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(
        "{0} gave a wrong answer to a known test, so what it shows would not be Life. Update its \
         driver, or choose another with --adapter or --backend"
    )]
    WrongAnswer(String),
}

pub(crate) fn checksum(cells: &crate::life::pattern::Cells) -> (u64, i64) {
    (cells.population(), cells.iter().map(|cell| (cell.x * 1009 + cell.y).pow(2) % 65_521).sum())
}

pub(crate) fn self_test(
    gpu: &Gpu,
    tuning: Tuning,
    answer: (u64, i64),
) -> Result<(), CalibrationError> {
    let mut board = soup_on_torus(gpu, &TEST_SOUP, tuning)?;
    board.step(TEST_GENERATIONS)?;
    let is_right =
        checksum(&board.read_pattern()?.cells) == answer && board.population()? == answer.0;
    if is_right { Ok(()) } else { Err(CalibrationError::WrongAnswer(gpu.name())) }
}

fn soup_on_torus(gpu: &Gpu, soup: &Soup, tuning: Tuning) -> Result<Board, BoardError> {
    let grid = Grid::torus(soup.width.into(), soup.height.into()).expect("the sides are small");
    let mut board = Board::random(gpu, soup, grid, Rule::LIFE)?;
    board.set_tuning(tuning);
    Ok(board)
}

/// The best tuning found for one adapter and driver, which has passed the known-answer test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Measurement {
    pub tuning: Tuning,
    pub cell_updates_per_second: f64,
}

/// Works through the tunings one at a time, so that other work can go in between.
#[derive(Default)]
pub(crate) struct Calibration {
    steps_taken: usize,
    best: Option<Measurement>,
}

impl Calibration {
    pub fn complete(gpu: &Gpu) -> Result<Option<Measurement>, CalibrationError> {
        let mut calibration = Self::default();
        while calibration.step(gpu)? {}
        Ok(calibration.best)
    }

    /// Returns whether there is more to do. At the end, the adapter takes the best tuning.
    pub fn step(&mut self, gpu: &Gpu) -> Result<bool, CalibrationError> {
        let step = self.steps_taken;
        self.steps_taken += 1;
        let outcome = match step.checked_sub(1).map(|index| Tuning::VARIANTS.get(index)) {
            None => self_test(gpu, gpu.tuning(), TEST_ANSWER).map(|()| true),
            Some(Some(&tuning)) => self.try_tuning(gpu, tuning).map(|()| true).map_err(Into::into),
            Some(None) => self.adopt_best(gpu).map(|()| false),
        };
        match outcome {
            // With no memory to spare for a trial, the guess stays, and nothing is remembered.
            Err(CalibrationError::Board(BoardError::TooLarge { .. })) => {
                self.best = None;
                Ok(false)
            }
            other => other,
        }
    }

    pub fn result(&self) -> Option<Measurement> {
        self.best
    }

    /// The best so far and its rival take turns, so that other load on the machine favours neither.
    fn try_tuning(&mut self, gpu: &Gpu, rival: Tuning) -> Result<(), BoardError> {
        let (side, generations) = if gpu.is_software() { (4096, 24) } else { (8192, 96) };
        let tunings = [self.best.map_or(rival, |best| best.tuning), rival];
        let mut board =
            soup_on_torus(gpu, &Soup { width: side, height: side, density: 0.5, seed: 1 }, rival)?;
        let mut quickest = [f64::INFINITY; 2];
        for side in [0, 1].repeat(5) {
            board.set_tuning(tunings[side]);
            let started = Instant::now();
            board.step(generations)?;
            quickest[side] = quickest[side].min(started.elapsed().as_secs_f64());
        }
        let winner = usize::from(quickest[0] > quickest[1] * CLEAR_WIN);
        let cell_updates_per_second = (board.area() * generations) as f64 / quickest[winner];
        self.best = Some(Measurement { tuning: tunings[winner], cell_updates_per_second });
        Ok(())
    }

    fn adopt_best(&self, gpu: &Gpu) -> Result<(), CalibrationError> {
        if let Some(Measurement { tuning, .. }) = self.best {
            self_test(gpu, tuning, TEST_ANSWER)?;
            gpu.set_tuning(tuning);
        }
        Ok(())
    }
}

fn key(gpu: &Gpu) -> String {
    format!("{}, Teem {}", gpu.driver_key(), env!("CARGO_PKG_VERSION"))
}

/// The file is only a cache: whatever cannot be read or written is measured again.
fn remembered(folders: &Folders) -> BTreeMap<String, Measurement> {
    let text = std::fs::read(&folders.measurements).unwrap_or_default();
    serde_json::from_slice(&text).unwrap_or_default()
}

impl Measurement {
    /// Tunes `gpu` as it was last measured, if it has been.
    pub fn recall(gpu: &Gpu, folders: &Folders) -> Option<Self> {
        let found = remembered(folders)
            .remove(&key(gpu))
            .filter(|found| Tuning::VARIANTS.contains(&found.tuning))?;
        gpu.set_tuning(found.tuning);
        Some(found)
    }

    pub fn remember(self, gpu: &Gpu, folders: &Folders) {
        let mut all = remembered(folders);
        all.insert(key(gpu), self);
        drop(store(&folders.measurements, |file| Ok(serde_json::to_writer_pretty(file, &all)?)));
    }
}

/// The side of the largest soup that this adapter keeps lively, from 4096 up.
pub(crate) fn lively_side(gpu: &Gpu, measurement: Option<Measurement>) -> u32 {
    const LIVELY_GENERATIONS_PER_SECOND: f64 = 3000.0;
    let guess = match gpu.adapter().get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => 1e12,
        wgpu::DeviceType::IntegratedGpu => 2.5e11,
        _ => 0.0,
    };
    let rate = measurement.map_or(guess, |measured| measured.cell_updates_per_second);
    // A third of a byte a cell, twice over so that a second future fits, with room to spare.
    let most_cells = (rate / LIVELY_GENERATIONS_PER_SECOND).min(gpu.memory_cap() as f64);
    [32_768, 16_384, 8192]
        .into_iter()
        .find(|&side| f64::from(side).powi(2) <= most_cells)
        .unwrap_or(4096)
}
