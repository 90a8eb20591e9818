//! Times what a user gets with no engine named, against lifelib and against the GPU engine.

use super::Target::{AtLeast, AtMost};
use super::{Bench, SHORT_RUN, in_turns, lifelib, seconds, torus};
use crate::engine::{Context, EngineKind};
use crate::life::geometry::Grid;
use crate::life::soup::Soup;
use crate::session::{Origin, PRESETS, Preset};
use anyhow::Result;

const SIDE: u32 = 4096;

/// Each preset runs for this long, which keeps the section to a few minutes in software.
const PRESET_RUN: u64 = 600;

pub(super) fn cpu(bench: &mut Bench<'_>) -> Result<()> {
    let auto = bench.context.with_engine(None);
    lifelib::race(bench, &auto)?;
    against_gpu(bench, &auto)?;
    large_board(bench, &auto)?;
    many_soups(bench, &auto)?;
    super::window::against_gpu(bench)
}

/// Returns the mean seconds that `origin` takes with no engine named, and on the GPU engine.
fn race(bench: &Bench<'_>, auto: &Context, origin: &Origin, generations: u64) -> Result<[f64; 2]> {
    let run = |context: &Context, generations: u64| {
        let mut board = super::warm_board(context, origin)?;
        seconds(|| Ok(board.step(generations)?))
    };
    // A driver may put off compiling a kernel until it first runs.
    run(&bench.context, 24)?;
    in_turns(3, [&mut || run(auto, generations), &mut || run(&bench.context, generations)])
}

fn against_gpu(bench: &mut Bench<'_>, auto: &Context) -> Result<()> {
    let [ours, gpu] = race(bench, auto, &torus(SIDE)?, SHORT_RUN)?;
    bench.note("4096x4096 torus soup, 1,200 generations", ours, "s")?;
    bench.judge("  against the GPU engine", gpu / ours, "times", AtLeast(3.0))?;
    let grid = Grid::torus(SIDE.into(), SIDE.into())?;
    for preset in PRESETS.iter().filter(|preset| EngineKind::Cpu.runs(&preset.rule(), grid)) {
        let [ours, gpu] = race(bench, auto, &soup_of(preset, grid)?, PRESET_RUN)?;
        let name = format!("  {}, 600 generations, against the GPU engine", preset.name);
        bench.judge(name, gpu / ours, "times", AtLeast(0.9))?;
    }
    Ok(())
}

/// Returns the preset's own soup, or a half-full one if it starts from a pattern.
fn soup_of(preset: &Preset, grid: Grid) -> Result<Origin> {
    let sample = preset.sample(SIDE, 1)?;
    if sample.seed().is_some() {
        return Ok(sample);
    }
    let soup = Soup { width: SIDE, height: SIDE, density: 0.5, seed: 1 };
    Ok(Origin::soup(soup, grid, preset.rule()))
}

fn large_board(bench: &mut Bench<'_>, auto: &Context) -> Result<()> {
    let run = |side: u32| {
        let mut board = super::warm_board(auto, &torus(side)?)?;
        seconds(|| Ok(board.step(SHORT_RUN)?))
    };
    let [usual, large] = in_turns(3, [&mut || run(SIDE), &mut || run(4 * SIDE)])?;
    let name = "16384x16384, share of the 4096x4096 rate per cell";
    bench.judge(name, 100.0 * 16.0 * usual / large, "%", AtLeast(60.0))?;
    let board = super::warm_board(&auto.with_engine(EngineKind::Cpu), &torus(4 * SIDE)?)?;
    let bits = 8.0 * board.memory_bytes() as f64 / f64::from(4 * SIDE).powi(2);
    bench.judge("  on the CPU engine", bits, "bits/cell", AtMost(3.0))
}

fn many_soups(bench: &mut Bench<'_>, auto: &Context) -> Result<()> {
    use super::experiments::thousand_soups;
    let [ours, gpu] =
        in_turns(3, [&mut || thousand_soups(auto), &mut || thousand_soups(&bench.context)])?;
    bench.note("1,000 soups of 256x256, 1,200 generations", ours, "s")?;
    bench.judge("  against the GPU engine", gpu / ours, "times", AtLeast(3.0))
}
