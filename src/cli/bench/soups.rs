//! Measures what a shape, or metapixels, add to the making of a soup.

use super::Target::AtMost;
use super::memory::peak_of;
use super::{Bench, seconds};
use crate::engine::Board;
use crate::io::collection::golly_folder;
use crate::life::geometry::Edges;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Shaping, Soup, SoupShape, SoupSpec, Symmetry};
use anyhow::Result;
use std::process::Command;

/// Times the filling of shaped soups against a uniform one, on the engine that `auto` would choose.
pub(super) fn shaped_soups(bench: &mut Bench<'_>) -> Result<()> {
    const SIDE: u32 = 16_384;
    let context = bench.context.with_engine(None);
    let soup = Soup { width: SIDE, height: SIDE, density: 0.5, seed: 1 };
    let uniform = soup.on(Edges::Torus.grid(SIDE, SIDE)?, Rule::LIFE);
    let fill = |spec: &SoupSpec| {
        seconds(|| Ok(Board::fill(&context, spec, &Progress::default())?.population().map(drop)?))
    };
    let peak = |flags: &str| {
        let arguments = format!("run --size {SIDE} --soup 0.5 --seed 1 {flags}");
        peak_of(Command::new(std::env::current_exe()?).args(arguments.split_whitespace()))
    };
    fill(&uniform)?;
    for (shape, symmetry) in [
        (SoupShape::Landscape, None),
        (SoupShape::Gradient, None),
        (SoupShape::Disc, None),
        (SoupShape::Landscape, Some(Symmetry::D8)),
    ] {
        let spec = SoupSpec { shaping: Shaping { symmetry, ..shape.into() }, ..uniform.clone() };
        let mut totals = [0.0; 2];
        for _ in 0..5 {
            totals[0] += fill(&spec)?;
            totals[1] += fill(&uniform)?;
        }
        let name = format!("Filling a {SIDE}x{SIDE} {}, over a uniform soup", spec.shaping.noun());
        bench.judge(name, totals[0] / totals[1], "times", AtMost(2.0))?;
    }
    metapixels(bench)?;
    match peak("--soup-shape landscape")?.zip(peak("")?) {
        Some((shaped, plain)) => {
            bench.note("A landscape, resident, over a uniform soup", 100.0 * shaped / plain, "%")
        }
        None => Ok(()),
    }
}

fn metapixels(bench: &mut Bench<'_>) -> Result<()> {
    if golly_folder("Patterns").is_none() {
        return Ok(());
    }
    let mut command = Command::new(std::env::current_exe()?);
    command.args("run --size 64 --seed 1 --metafy".split(' '));
    let mut peak = None;
    let took = seconds(|| peak_of(&mut command).map(|found| peak = found))?;
    bench.judge("A 64x64 soup as metapixels, from start to exit", took, "s", AtMost(2.0))?;
    peak.map_or(Ok(()), |peak| bench.judge("  resident", peak, "MiB", AtMost(500.0)))
}
