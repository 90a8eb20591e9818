//! Measures how much the window slows the board, and how soon it responds.

use super::Target::{AtLeast, AtMost};
use super::offscreen::Offscreen;
use super::{Bench, in_turns, output_of, seconds, torus};
use crate::cli::console::warn;
use crate::gpu::{Pacing, Tuning};
use crate::life::geometry::Grid;
use crate::life::soup::Soup;
use crate::render::camera::Pixels;
use crate::session::Origin;
use anyhow::Result;
use serde::Deserialize;
use std::time::{Duration, Instant};

/// This rule never settles, so every second of a run costs the same.
pub(super) const RULE: &str = "B34/S34";

pub(super) const TURN: Duration = Duration::from_secs(3);
const ROUNDS: u32 = 3;

#[derive(Deserialize)]
struct Rates {
    frames_per_second: f64,
    generations_per_second: f64,
}

pub(super) fn boiling() -> Result<Origin> {
    let soup = Soup { width: 4096, height: 4096, density: 0.5, seed: 1 };
    Ok(Origin::soup(soup, Grid::torus(4096, 4096)?, RULE.parse()?))
}

impl Bench<'_> {
    /// Returns the generations a second of the board alone.
    fn rate_without_window(&self) -> Result<f64> {
        let mut board = self.board(&boiling()?)?;
        let started = Instant::now();
        let took = seconds(|| {
            while started.elapsed() < TURN {
                board.advance(u64::MAX)?;
            }
            Ok(board.finish()?)
        })?;
        Ok(board.generation() as f64 / took)
    }

    /// `hidden` names the environment variable of the display server that is not to be used.
    fn rates_in_window(&self, view: &str, hidden: &str) -> Result<Rates> {
        let board = format!("--size 4096 --soup 0.5 --seed 1 --rule {RULE} --view {view}");
        let mut teem =
            self.teem_on_gpu(&format!("{board} --speed max --seconds {} --json", TURN.as_secs()))?;
        Ok(serde_json::from_str(&output_of(teem.env_remove(hidden))?)?)
    }

    fn real_window(&mut self, display: &str, hidden: &str) -> Result<()> {
        let mut frames = 0.0;
        let rate = |view: &str| Ok(self.rates_in_window(view, hidden)?.generations_per_second);
        let mut with_frames = || {
            let rates = self.rates_in_window("cells", hidden)?;
            frames += rates.frames_per_second / f64::from(ROUNDS);
            Ok(rates.generations_per_second)
        };
        let [bare, cells, activity, trails, age] = in_turns(
            ROUNDS,
            [
                &mut || self.rate_without_window(),
                &mut with_frames,
                &mut || rate("activity"),
                &mut || rate("trails"),
                &mut || rate("age"),
            ],
        )?;
        let name = format!("4096x4096 {RULE} at max speed on {display}, against no window");
        self.judge(name, 100.0 * cells / bare, "%", AtLeast(80.0))?;
        self.judge("  frames", frames, "frames/s", AtLeast(10.0))?;
        for (view, rate) in [("activity", activity), ("trails", trails), ("age", age)] {
            let name = format!("  {view} view, share of the cells view's rate");
            self.judge(name, 100.0 * rate / cells, "%", AtLeast(75.0))?;
        }
        Ok(())
    }

    fn blocking_display(&mut self) -> Result<()> {
        let usual = self.gpu.tuning();
        let mut frames = 0.0;
        let mut blocked = || {
            self.gpu.set_tuning(Tuning { pacing: Pacing::Hardware, ..usual });
            let window = Offscreen::open(&self.gpu, boiling()?, Pixels::new(320, 200), true);
            let rates = window.and_then(|mut window| window.run(TURN, false));
            self.gpu.set_tuning(usual);
            let [frame_rate, rate] = rates?;
            frames += frame_rate / f64::from(ROUNDS);
            Ok(rate)
        };
        let [bare, blocked] = in_turns(ROUNDS, [&mut || self.rate_without_window(), &mut blocked])?;
        let name = "Hardware pacing, 320x200, blocking at 60 Hz, against no window";
        self.judge(name, 100.0 * blocked / bare, "%", AtLeast(80.0))?;
        self.note("  frames", frames, "frames/s")
    }
}

fn is_set(variable: &str) -> bool {
    std::env::var_os(variable).is_some_and(|value| !value.is_empty())
}

/// Says whether a real window can be opened, and prints a note if not.
fn has_display() -> bool {
    let has_display = !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
    if !has_display {
        warn("note: there is no display, so the real window is not measured");
    }
    has_display
}

/// Compares the real window with no engine named against the same on the GPU engine.
pub(super) fn against_gpu(bench: &mut Bench<'_>) -> Result<()> {
    if !has_display() {
        return Ok(());
    }
    let rates = |engine: &str| -> Result<Rates> {
        let board = "--size 16384 --soup 0.5 --seed 1 --speed max";
        let mut teem = bench.teem(&format!("{board} --engine {engine} --seconds 6 --json"))?;
        Ok(serde_json::from_str(&output_of(&mut teem)?)?)
    };
    let mut frames = 0.0;
    let mut auto = || {
        let rates = rates("auto")?;
        frames += rates.frames_per_second / f64::from(ROUNDS);
        Ok(rates.generations_per_second)
    };
    let [auto, gpu] =
        in_turns(ROUNDS, [&mut auto, &mut || Ok(rates("gpu")?.generations_per_second)])?;
    let name = "16384x16384 at max speed in the window, against the GPU engine";
    bench.judge(name, auto / gpu, "times", AtLeast(2.0))?;
    bench.judge("  frames", frames, "frames/s", AtLeast(20.0))
}

pub(super) fn window(bench: &mut Bench<'_>) -> Result<()> {
    if has_display() && !cfg!(target_os = "linux") {
        bench.real_window("the desktop", "DISPLAY")?;
    }
    for (display, used, hidden) in
        [("X11", "DISPLAY", "WAYLAND_DISPLAY"), ("Wayland", "WAYLAND_DISPLAY", "DISPLAY")]
    {
        if cfg!(target_os = "linux") && is_set(used) {
            bench.real_window(display, hidden)?;
        }
    }
    bench.blocking_display()?;

    let mut window = Offscreen::open(&bench.gpu, torus(16_384)?, Pixels::new(1280, 800), false)?;
    let [frames, _] = window.run(TURN, true)?;
    bench.judge(
        "16384x16384 at max speed, 1280x800: dragging",
        frames,
        "frames/s",
        AtLeast(10.0),
    )?;
    let [frames, took] = window.stroke_delay()?;
    bench.judge("  paused: a stroke shows after", frames, "frames", AtMost(2.0))?;
    bench.note("  which takes", 1000.0 * took, "ms")
}
