//! Times other families of rules against Golly, and how soon a preset starts in the window.

use super::Bench;
use super::Target::{AtLeast, AtMost};
use super::offscreen::Offscreen;
use crate::life::geometry::Edges;
use crate::life::pattern::Pattern;
use crate::life::soup::{Soup, SoupSpec};
use crate::render::camera::Pixels;
use crate::session::{Origin, PRESETS};
use anyhow::Result;

fn soup(rule: &str, side: u32, edges: Edges) -> Result<Origin> {
    let rule = rule.parse::<crate::Rule>()?;
    let grid = edges.grid(side, side)?;
    // A table's soup needs all its states, whereas the higher states of other rules are only stages
    // of dying.
    let has_all_states = rule.table().is_some();
    let density = if has_all_states { 1.0 - 1.0 / f64::from(rule.states()) } else { 0.5 };
    let soup = Soup { width: side, height: side, density, seed: 1 };
    Ok(SoupSpec { has_all_states, ..soup.on(grid, rule) }.into())
}

pub(super) fn rules(bench: &mut Bench<'_>) -> Result<()> {
    // The presets go first, while none of their kernels has been compiled.
    presets(bench)?;
    for (rule, side, edges, generations, rounds, target) in [
        ("B2-a/S12", 4096, Edges::Infinite, 48, 8, 2.0),
        ("Star Wars", 2048, Edges::Torus, 24, 1, 300.0),
        ("Bosco", 2048, Edges::Torus, 96, 3, 2.0),
        ("Cyclic14", 1024, Edges::Torus, 48, 1, 15.0),
        ("WireWorld", 1024, Edges::Torus, 48, 1, 15.0),
    ] {
        let origin = soup(rule, side, edges)?;
        let (ours, theirs) = bench.race(&origin, &origin, generations, rounds)?;
        let name =
            format!("{rule}, {side}x{side}, {} edges, {generations} generations", edges.name());
        bench.note(name, f64::from(side).powi(2) * generations as f64 / ours / 1e9, "billion/s")?;
        if let Some(theirs) = theirs {
            bench.judge("  against Golly", theirs / ours, "times", AtLeast(target))?;
        }
    }
    let bytes = bench.board(&soup("Star Wars", 8192, Edges::Torus)?)?.memory_bytes();
    let bits = 8.0 * bytes as f64 / 8192f64.powi(2);
    bench.judge("Star Wars, 8192x8192, on the GPU", bits, "bits/cell", AtMost(5.5))
}

fn presets(bench: &mut Bench<'_>) -> Result<()> {
    let mut window =
        Offscreen::open(&bench.gpu, Pattern::default().into(), Pixels::new(1280, 800), false)?;
    let mut slowest = (0.0, "");
    let mut longest_frame = 0f64;
    for preset in &PRESETS {
        let [seconds, frame] = window.start(preset)?;
        longest_frame = longest_frame.max(frame);
        slowest = if seconds > slowest.0 { (seconds, preset.name) } else { slowest };
    }
    let name = format!("The slowest preset to start running in the window ({})", slowest.1);
    bench.judge(name, slowest.0, "s", AtMost(2.0))?;
    bench.note("  the longest frame meanwhile", 1000.0 * longest_frame, "ms")
}
