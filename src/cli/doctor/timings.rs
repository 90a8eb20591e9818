//! Times dense soups of several sizes on the GPU engine.

use crate::engine::{Board, BoardError, Context, EngineKind};
use crate::gpu::Gpu;
use crate::life::geometry::Grid;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use anyhow::Result;
use serde::Serialize;
use std::time::{Duration, Instant};

const RULES: [&str; 3] = ["Life", "Brian's Brain", "WireWorld"];
const SIDES: [u32; 4] = [1024, 4096, 16_384, 65_536];

/// A soup of Life is still dense after this many generations.
const MAX_GENERATIONS: u64 = 600;

/// A run is made short enough to take about this long.
const RUN: Duration = Duration::from_millis(500);

/// A size is left out if the last one shows that this many generations would take longer than a run.
const MIN_GENERATIONS: u64 = 24;

#[derive(Serialize)]
pub(super) struct Timing {
    pub rule: &'static str,
    pub side: u32,
    pub generations: u64,
    pub generations_per_second: f64,
    pub cell_updates_per_second: f64,
}

pub(super) fn time_soups(gpu: &Gpu, progress: &Progress) -> Result<Vec<Timing>> {
    let context = Context::from(gpu).with_engine(EngineKind::Gpu);
    let mut timings: Vec<Timing> = Vec::new();
    for name in RULES {
        let rule: Rule = name.parse()?;
        let mut rate = f64::INFINITY;
        for side in SIDES {
            progress.check()?;
            let area = f64::from(side).powi(2);
            let affordable = (rate * RUN.as_secs_f64() / area) as u64;
            if affordable < MIN_GENERATIONS {
                break;
            }
            let soup = Soup { width: side, height: side, density: 0.5, seed: 1 };
            let grid = Grid::torus(side.into(), side.into())?;
            let mut board = match Board::random_states(&context, &soup, grid, rule.clone()) {
                Err(BoardError::TooLarge { .. }) => break,
                outcome => outcome?,
            };
            // This compiles the kernel, and touches all the memory.
            board.step(12)?;
            let generations = affordable.min(MAX_GENERATIONS) / 12 * 12;
            let started = Instant::now();
            board.step(generations)?;
            let generations_per_second = generations as f64 / started.elapsed().as_secs_f64();
            rate = generations_per_second * area;
            timings.push(Timing {
                rule: name,
                side,
                generations,
                generations_per_second,
                cell_updates_per_second: rate,
            });
            board.release()?;
        }
    }
    Ok(timings)
}
