//! Times lifelib, the fastest CPU engine for soups that we know of, on the same cells.

use super::Target::AtLeast;
use super::{Bench, LONG_RUN, SHORT_RUN, in_turns, output_of, seconds, soup};
use crate::life::geometry::Edges;
use anyhow::{Context, Result, ensure};
use std::cell::Cell;
use std::process::Command;

pub(super) fn race(bench: &mut Bench<'_>) -> Result<()> {
    let Some(timer) = &bench.arguments.lifelib else { return Ok(()) };
    let origin = soup(4096, 4096, Edges::Infinite)?;
    let path = bench.path("lifelib.rle");
    crate::io::files::save(&bench.board(&origin)?.read_pattern()?, &path)?;
    for (generations, name, target) in [(SHORT_RUN, "1,200", 1.5), (LONG_RUN, "20,000", 1.0)] {
        let population = Cell::new(0);
        let mut ours = || {
            let mut board = bench.board(&origin)?;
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
        let [ours, theirs] = in_turns(4, [&mut ours, &mut theirs])?;
        bench.note(
            format!("4096x4096 soup on the plane, {name} generations, beside lifelib"),
            ours,
            "s",
        )?;
        bench.judge("  against lifelib", theirs / ours, "times", AtLeast(target))?;
    }
    Ok(())
}
