//! Times lifelib, the fastest peer for soups that we know of, on the same cells.

use super::Target::AtLeast;
use super::{Bench, LONG_RUN, SHORT_RUN, in_turns, output_of, seconds, soup, warm_board};
use crate::engine::Context;
use crate::life::geometry::Edges;
use anyhow::{Context as _, Result, ensure};
use std::cell::Cell;
use std::num::NonZeroUsize;
use std::process::Command;

pub(super) fn race(bench: &mut Bench<'_>, context: &Context) -> Result<()> {
    let Some(timer) = &bench.arguments.lifelib else { return Ok(()) };
    let origin = soup(4096, 4096, Edges::Infinite)?;
    let path = bench.path("lifelib.rle");
    crate::io::files::save(&warm_board(context, &origin)?.read_pattern()?, &path)?;
    let one_thread = context.with_threads(NonZeroUsize::MIN);
    for (generations, name, [all_target, one_target]) in
        [(SHORT_RUN, "1,200", [4.0, 3.0]), (LONG_RUN, "20,000", [2.5, 1.7])]
    {
        let population = Cell::new(0);
        let ours = |context: &Context| {
            let mut board = warm_board(context, &origin)?;
            let took = seconds(|| Ok(board.step(generations)?));
            population.set(board.population()?);
            took
        };
        let mut theirs = || {
            let answer = output_of(Command::new(timer).arg(&path).arg(generations.to_string()))?;
            let (cells, took) =
                answer.trim().split_once(' ').context("the timer printed no time")?;
            ensure!(
                cells.parse() == Ok(population.get()),
                "lifelib ends with {cells} cells, and Teem with {}",
                population.get()
            );
            Ok(took.parse()?)
        };
        let [all, one, theirs] =
            in_turns(6, [&mut || ours(context), &mut || ours(&one_thread), &mut theirs])?;
        bench.note(format!("4096x4096 soup on the plane, {name} generations"), all, "s")?;
        bench.judge("  against lifelib", theirs / all, "times", AtLeast(all_target))?;
        bench.judge("  on one thread", theirs / one, "times", AtLeast(one_target))?;
    }
    Ok(())
}
