//! The engine alone: dense soups, sleeping, the plane, and the census of the result.

use super::Target::{AtLeast, AtMost};
use super::{Bench, seconds, soup, torus};
use crate::geometry::Edges;
use crate::progress::Progress;
use crate::session::Origin;
use crate::{census, library};
use anyhow::{Context, Result};

const SHORT_RUN: u64 = 1200;
const LONG_RUN: u64 = 20_000;

pub(super) fn dense(bench: &mut Bench<'_>) -> Result<()> {
    let rate = |width: u32, height: u32, seconds: f64| {
        f64::from(width) * f64::from(height) * SHORT_RUN as f64 / seconds
    };
    let ours = bench.stepping_seconds(&torus(4096)?, SHORT_RUN, 3)?;
    bench.note("4096x4096 torus soup, 1,200 generations", ours, "s")?;
    bench.note("  cell updates a second", rate(4096, 4096, ours) / 1e9, "billion")?;
    for (edges, place, runs, target) in
        [(Edges::Infinite, "the plane", 3, 10.0), (Edges::Torus, "the same torus", 1, 15.0)]
    {
        if let Some(theirs) = bench.quicklife_seconds(&soup(4096, 4096, edges)?, SHORT_RUN, runs)? {
            bench.judge(
                format!("  against QuickLife on {place}"),
                theirs / ours,
                "times",
                AtLeast(target),
            )?;
        }
    }
    for (width, height, runs) in [(5000, 3001, 3), (16_384, 16_384, 1)] {
        let seconds =
            bench.stepping_seconds(&soup(width, height, Edges::Torus)?, SHORT_RUN, runs)?;
        let share = 100.0 * rate(width, height, seconds) / rate(4096, 4096, ours);
        bench.judge(
            format!("{width}x{height}, share of that rate per cell"),
            share,
            "%",
            AtLeast(70.0),
        )?;
    }
    Ok(())
}

pub(super) fn sleeping(bench: &mut Bench<'_>) -> Result<()> {
    let short = bench.stepping_seconds(&torus(4096)?, SHORT_RUN, 3)?;
    let long = bench.stepping_seconds(&torus(4096)?, LONG_RUN, 3)?;
    bench.note("4096x4096 torus soup, 20,000 generations", long, "s")?;
    let predicted = short * LONG_RUN as f64 / SHORT_RUN as f64;
    bench.judge("  against what its first 1,200 predict", predicted / long, "times", AtLeast(3.0))
}

pub(super) fn plane(bench: &mut Bench<'_>) -> Result<()> {
    let named = |name: &str| {
        library::find(name).map(|entry| Origin::from_library(entry, &[])).context("no such pattern")
    };
    let cases = [
        ("4096x4096 soup on the plane", soup(4096, 4096, Edges::Infinite)?, Some(AtLeast(2.0))),
        ("R-pentomino", named("r-pentomino")?, None),
        ("Gosper gun", named("gosper-glider-gun")?, None),
    ];
    for (name, origin, target) in cases {
        let ours = bench.stepping_seconds(&origin, LONG_RUN, 2)?;
        bench.note(format!("{name}, 20,000 generations"), ours, "s")?;
        if let Some(theirs) = bench.quicklife_seconds(&origin, LONG_RUN, 2)? {
            bench.record("  against QuickLife".into(), theirs / ours, "times", target)?;
        }
    }
    let idle = bench.stepping_seconds(&named("block")?, LONG_RUN, 2)?;
    bench.note("A sleeping block, 20,000 generations (dispatch overhead alone)", idle, "s")
}

pub(super) fn census(bench: &mut Bench<'_>) -> Result<()> {
    let count = |side: u32, generations: u64| -> Result<[f64; 3]> {
        let mut board = bench.board(&torus(side)?)?;
        let running = seconds(|| Ok(board.step(generations)?))?;
        let mut unidentified = 0;
        let counting = seconds(|| {
            unidentified =
                census::take(&board.read_pattern()?, None, &Progress::default())?.unidentified_cells;
            Ok(())
        })?;
        Ok([running, counting, 100.0 * unidentified as f64 / board.population()? as f64])
    };
    let ([running, counting, unidentified], [_, larger, _], [_, fresh, _]) =
        (count(4096, LONG_RUN)?, count(8192, LONG_RUN)?, count(4096, 50)?);
    bench.note("Settled 4096x4096 soup", counting, "s")?;
    bench.judge(
        "  share of the time of its 20,000 generations",
        100.0 * counting / running,
        "%",
        AtMost(100.0),
    )?;
    bench.judge("  cells unidentified", unidentified, "%", AtMost(0.1))?;
    bench.note("  four times the area takes", larger / counting, "times")?;
    bench.note("4096x4096 soup at generation 50", fresh, "s")?;
    super::memory::census(bench)
}
