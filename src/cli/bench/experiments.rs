//! Times sweeps of many small boards, and boards side by side.

use super::Target::{AtLeast, AtMost};
use super::memory::peak_of;
use super::offscreen::Offscreen;
use super::window::{RULE, TURN, boiling};
use super::{Bench, SHORT_RUN, in_turns, output_of, seconds, torus};
use crate::analysis::experiment::Sweep;
use crate::engine::Context;
use crate::life::geometry::Grid;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::render::camera::Pixels;
use crate::session::Origin;
use anyhow::Result;

const SETTLED_SOUPS: u64 = 200;

pub(super) fn experiments(bench: &mut Bench<'_>) -> Result<()> {
    many_soups(bench)?;
    against_a_loop(bench)?;
    for (name, command) in [("sweep", "sweep --gens 1200"), ("hunt", "census --gens 4800")] {
        ten_times(bench, name, command)?;
    }
    side_by_side(bench)
}

/// Returns the seconds that 1,000 soups of 256x256 take.
pub(super) fn thousand_soups(context: &Context) -> Result<f64> {
    let mut sweep = Sweep::new(1..=1000, SHORT_RUN);
    sweep.add_board(256, 256, Grid::torus(256, 256)?, Rule::LIFE);
    seconds(|| Ok(sweep.rows(context, &Progress::default()).try_for_each(|row| row.map(drop))?))
}

fn many_soups(bench: &mut Bench<'_>) -> Result<()> {
    let mut one = || bench.stepping_seconds(&torus(4096)?, SHORT_RUN, 1);
    one()?;
    let mut many = || thousand_soups(&bench.context);
    let [one, many] = in_turns(2, [&mut one, &mut many])?;
    bench.note("1,000 soups of 256x256, 1,200 generations", many, "s")?;
    let share = 100.0 * (1000.0 / many) / (256.0 / one);
    bench.judge("  share of one 4096x4096 soup's rate per cell", share, "%", AtLeast(40.0))
}

fn against_a_loop(bench: &mut Bench<'_>) -> Result<()> {
    let run = |command: String| {
        output_of(&mut bench.teem_on_gpu(&format!("{command} --size 256 --until-stable"))?)
            .map(drop)
    };
    let swept = seconds(|| run(format!("sweep --seeds 1..{SETTLED_SOUPS}")))?;
    let looped =
        seconds(|| (1..=SETTLED_SOUPS).try_for_each(|seed| run(format!("run --seed {seed}"))))?;
    bench.note(format!("{SETTLED_SOUPS} such soups until stable"), swept, "s")?;
    bench.judge("  against a loop over teem run", looped / swept, "times", AtLeast(10.0))
}

fn ten_times(bench: &mut Bench<'_>, name: &str, command: &str) -> Result<()> {
    let measure = |seeds: u32| -> Result<(f64, Option<f64>)> {
        let mut teem = bench.teem_on_gpu(&format!("{command} --size 256 --seeds 1..{seeds}"))?;
        let mut peak = None;
        Ok((seconds(|| peak_of(&mut teem).map(|found| peak = found))?, peak))
    };
    let few = measure(200)?;
    let many = measure(2000)?;
    bench.judge(
        format!("A {name} of 2,000 seeds, over one of 200: time"),
        many.0 / few.0,
        "times",
        AtMost(11.0),
    )?;
    let Some((few, many)) = few.1.zip(many.1) else { return Ok(()) };
    bench.judge("  resident", 100.0 * many / few, "%", AtMost(120.0))
}

fn side_by_side(bench: &mut Bench<'_>) -> Result<()> {
    let quarter = |seed: u64| -> Result<Origin> {
        let soup = Soup { width: 2048, height: 2048, density: 0.5, seed };
        Ok(Origin::soup(soup, Grid::torus(2048, 2048)?, RULE.parse()?))
    };
    let four = || {
        let beside = (2..=4).map(|seed| quarter(seed).map(Into::into)).collect::<Result<_>>()?;
        anyhow::Ok(Origin { beside, ..quarter(1)? })
    };
    let rate = |origin: Origin| {
        Ok(Offscreen::open(&bench.gpu, origin, Pixels::new(1280, 800), false)?.run(TURN, false)?[1])
    };
    let [one, four] = in_turns(3, [&mut || rate(boiling()?), &mut || rate(four()?)])?;
    let name = "Four 2048x2048 boards in the window, against one 4096x4096";
    bench.judge(name, 100.0 * four / one, "%", AtLeast(70.0))
}
