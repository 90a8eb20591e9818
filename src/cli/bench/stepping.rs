//! Times the engine alone: dense soups, sleeping, the plane, and the census of the result.

use super::Target::{AtLeast, AtMost};
use super::{Bench, LONG_RUN, SHORT_RUN, in_turns, seconds, soup, torus, warm_board};
use crate::analysis::census;
use crate::engine::EngineKind;
use crate::gpu::{Pacing, Tuning};
use crate::io::library;
use crate::life::geometry::Edges;
use crate::life::progress::Progress;
use crate::session::Origin;
use anyhow::{Context, Result};
use std::time::Duration;

impl Bench<'_> {
    fn one_run(&self, origin: &Origin, generations: u64) -> Result<f64> {
        self.stepping_seconds(origin, generations, 1)
    }

    /// Returns our mean seconds on `ours`, and Golly's on `theirs` if it is installed.
    pub(super) fn race(
        &self,
        ours: &Origin,
        theirs: &Origin,
        generations: u64,
        rounds: u32,
    ) -> Result<(f64, Option<f64>)> {
        let rival = self.rival(theirs)?;
        // A driver may put off compiling a kernel until it first runs.
        self.one_run(ours, generations.min(SHORT_RUN / 10))?;
        let [ours, theirs] = in_turns(
            rounds,
            [&mut || self.one_run(ours, generations), &mut || {
                rival.as_ref().map_or(Ok(0.0), |rival| rival.seconds(generations))
            }],
        )?;
        Ok((ours, rival.map(|_| theirs)))
    }
}

pub(super) fn dense(bench: &mut Bench<'_>) -> Result<()> {
    let standard = torus(4096)?;
    let cells = 4096.0 * 4096.0;
    let (ours, theirs) =
        bench.race(&standard, &soup(4096, 4096, Edges::Infinite)?, SHORT_RUN, 4)?;
    bench.note("4096x4096 torus soup, 1,200 generations", ours, "s")?;
    bench.note("  cell updates a second", cells * SHORT_RUN as f64 / ours / 1e9, "billion")?;
    if let Some(theirs) = theirs {
        bench.judge("  against QuickLife on the plane", theirs / ours, "times", AtLeast(5.0))?;
    }
    for (width, height) in [(4999, 3203), (5000, 3001), (16_384, 16_384)] {
        // The other board's run is cut into turns as well, since it may be far longer.
        const TURNS: u32 = 5;
        let mut boards =
            [bench.board(&standard)?, bench.board(&soup(width, height, Edges::Torus)?)?];
        let [first, second] = boards
            .each_mut()
            .map(|board| move || seconds(|| Ok(board.step(SHORT_RUN / u64::from(TURNS))?)));
        let [usual, other] = in_turns(TURNS, [&mut { first }, &mut { second }])?;
        let share = 100.0 * (f64::from(width) * f64::from(height) / other) / (cells / usual);
        bench.judge(
            format!("{width}x{height}, share of that rate per cell"),
            share,
            "%",
            AtLeast(85.0),
        )?;
    }
    Ok(())
}

pub(super) fn sleeping(bench: &mut Bench<'_>) -> Result<()> {
    let standard = torus(4096)?;
    let [short, long] = in_turns(
        2,
        [&mut || bench.one_run(&standard, SHORT_RUN), &mut || bench.one_run(&standard, LONG_RUN)],
    )?;
    bench.note("4096x4096 torus soup, 20,000 generations", long, "s")?;
    let predicted = short * LONG_RUN as f64 / SHORT_RUN as f64;
    bench.judge("  against what its first 1,200 predict", predicted / long, "times", AtLeast(3.0))
}

pub(super) fn plane(bench: &mut Bench<'_>) -> Result<()> {
    let named = |name: &str| {
        library::find(name).map(|entry| Origin::from_library(entry, &[])).context("no such pattern")
    };
    let cases = [
        ("4096x4096 soup on the plane", soup(4096, 4096, Edges::Infinite)?, Some(AtLeast(1.0))),
        ("R-pentomino", named("r-pentomino")?, None),
        ("Gosper gun", named("gosper-glider-gun")?, None),
    ];
    for (name, origin, target) in cases {
        let (ours, theirs) = bench.race(&origin, &origin, LONG_RUN, 2)?;
        bench.note(format!("{name}, 20,000 generations"), ours, "s")?;
        if let Some(theirs) = theirs {
            bench.record("  against QuickLife".into(), theirs / ours, "times", target)?;
        }
        count_round_trips(bench, &origin)?;
    }
    let idle = bench.stepping_seconds(&named("block")?, LONG_RUN, 2)?;
    bench.note("A sleeping block, 20,000 generations (dispatch overhead alone)", idle, "s")
}

/// Counts the submissions and the waits of a long run, under the pacing that a real GPU gets. Mesa's
/// software driver waits unseen, inside each submission, so read-backs are made a little late.
fn count_round_trips(bench: &mut Bench<'_>, origin: &Origin) -> Result<()> {
    let gpu = bench.gpu.with_tuning(Tuning { pacing: Pacing::Hardware, ..bench.gpu.tuning() });
    let gpu = gpu.with_readback_delay(Duration::from_millis(1));
    let mut board = warm_board(&crate::Context::from(&gpu).with_engine(EngineKind::Gpu), origin)?;
    let before = gpu.queue_counts();
    board.step(LONG_RUN)?;
    let after = gpu.queue_counts();
    let submissions = after.submissions - before.submissions;
    for (name, count) in [("submissions", submissions), ("waits", after.waits - before.waits)] {
        let name = format!("  {name} for each 1,000 generations, with hardware pacing");
        bench.note(name, 1000.0 * count as f64 / LONG_RUN as f64, "")?;
    }
    Ok(())
}

pub(super) fn census(bench: &mut Bench<'_>) -> Result<()> {
    let count = |side: u32, generations: u64| -> Result<[f64; 3]> {
        let mut board = bench.board(&torus(side)?)?;
        let running = seconds(|| Ok(board.step(generations)?))?;
        let mut unidentified = 0;
        let counting = seconds(|| {
            unidentified =
                census::census(&board.read_pattern()?, &Progress::default())?.unidentified_cells;
            Ok(())
        })?;
        Ok([running, counting, 100.0 * unidentified as f64 / board.population()? as f64])
    };
    let [running, counting, unidentified] = count(4096, LONG_RUN)?;
    let [_, larger, _] = count(8192, LONG_RUN)?;
    let [_, fresh, _] = count(4096, 50)?;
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
