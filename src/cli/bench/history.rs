//! Measures what keeping history costs, and how quickly it rewinds.

use super::Target::AtMost;
use super::{Bench, in_turns, seconds, torus, warm_board};
use crate::engine::EngineKind;
use crate::life::progress::Progress;
use crate::session::Session;
use anyhow::Result;
use std::time::Instant;

pub(super) fn history(bench: &mut Bench<'_>) -> Result<()> {
    let progress = Progress::default();
    let run = |keeps_history: bool| -> Result<(Session, f64)> {
        let mut session = Session::starting_from(&bench.context, torus(4096)?, &progress)?;
        session.board().warm_up();
        if !keeps_history {
            session.set_history_budget(0);
        }
        let took = seconds(|| Ok(session.advance_to(5000, &progress)?))?;
        Ok((session, took))
    };
    let mut first = 0f64;
    let mut later = 0f64;
    let mut run_and_step_back = || {
        let (mut session, took) = run(true)?;
        let mut step_back = || seconds(|| Ok(session.seek(session.generation() - 1, &progress)?));
        first = first.max(step_back()?);
        later = later.max((0..10).map(|_| step_back()).sum::<Result<f64>>()? / 10.0);
        Ok(took)
    };
    // This first run compiles the kernels that checkpoints use.
    run(true)?.0.seek(4999, &progress)?;
    let [without, with] = in_turns(5, [&mut || Ok(run(false)?.1), &mut run_and_step_back])?;
    bench.judge(
        "4096x4096 soup, 5,000 generations: slowed by history",
        100.0 * (with / without - 1.0),
        "%",
        AtMost(10.0),
    )?;
    bench.judge(
        "  one step back, as a share of that run (worst of 5)",
        100.0 * first / with,
        "%",
        AtMost(10.0),
    )?;
    bench.judge(
        "  each of the next ten, as a share of the first",
        100.0 * later / first,
        "%",
        AtMost(100.0),
    )?;
    [EngineKind::Gpu, EngineKind::Cpu].into_iter().try_for_each(|engine| hold_up(bench, engine))
}

/// Measures how long a running board stands still for a checkpoint, and how long all of one takes.
fn hold_up(bench: &mut Bench<'_>, engine: EngineKind) -> Result<()> {
    const TWO_FRAMES_MS: f64 = 33.0;
    let mut board = warm_board(&bench.context.with_engine(engine), &torus(16_384)?)?;
    let [mut still, mut whole] = [f64::INFINITY; 2];
    for _ in 0..4 {
        board.step(12)?;
        let started = Instant::now();
        let Some(pending) = board.start_snapshot()? else { return Ok(()) };
        still = still.min(started.elapsed().as_secs_f64());
        let _snapshot = pending()?;
        whole = whole.min(started.elapsed().as_secs_f64());
    }
    let name =
        format!("16384x16384 on the {} engine stands still for a checkpoint", engine.title());
    bench.judge(name, 1000.0 * still, "ms", AtMost(TWO_FRAMES_MS))?;
    bench.note("  which takes in all", 1000.0 * whole, "ms")
}
