//! `teem bench`: speed and memory, measured in one run. `docs/performance.md` gives
//! the method.

mod cpu;
mod experiments;
mod files;
mod golly;
mod hashlife;
mod history;
mod lifelib;
mod machines;
mod memory;
mod offscreen;
mod races;
mod rules;
mod soups;
mod stepping;
mod window;

use super::arguments::BenchArguments;
use super::console::Console;
use crate::engine::{Board, Context, EngineKind};
use crate::gpu::Gpu;
use crate::life::geometry::Edges;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::session::Origin;
use anyhow::{Context as _, Result, ensure};
use serde::Serialize;
use std::path::PathBuf;
use std::process::Command;
use std::time::Instant;

/// The number of tiles in the 4096x4096 board that most figures are measured on.
const STANDARD_TILES: u32 = 1280;

const SHORT_RUN: u64 = 1200;
const LONG_RUN: u64 = 20_000;

type Section = fn(&mut Bench<'_>) -> Result<()>;

pub(super) const SECTIONS: [(&str, Section); 15] = [
    ("cpu", cpu::cpu),
    ("dense", stepping::dense),
    ("sleeping", stepping::sleeping),
    ("plane", stepping::plane),
    ("hashlife", hashlife::hashlife),
    ("rules", rules::rules),
    ("machines", machines::machines),
    ("ranges", machines::ranges),
    ("memory", memory::memory),
    ("soups", soups::shaped_soups),
    ("files", files::files),
    ("history", history::history),
    ("window", window::window),
    ("census", stepping::census),
    ("sweep", experiments::experiments),
];

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum Target {
    AtLeast(f64),
    AtMost(f64),
}

#[derive(Serialize)]
struct Figure {
    section: &'static str,
    name: String,
    value: f64,
    unit: &'static str,
    target: Option<Target>,
    met: Option<bool>,
}

pub(super) struct Bench<'a> {
    gpu: Gpu,
    /// Its boards stay on the GPU. A section that wants another engine asks for it.
    context: Context,
    arguments: &'a BenchArguments,
    /// This is `None` if the figures are to be printed as JSON.
    console: Option<&'a mut Console>,
    section: &'static str,
    figures: Vec<Figure>,
    scratch: tempfile::TempDir,
    has_golly: bool,
}

pub(super) fn bench(arguments: &BenchArguments, console: &mut Console) -> Result<()> {
    let context = arguments.gpu.context()?.with_engine(EngineKind::Gpu);
    let gpu = context.gpu()?.clone();
    super::doctor::measure(&gpu)?;
    let tuning = gpu.tuning();
    let has_golly = golly::is_installed();
    if !arguments.json {
        console.line(format!(
            "{}: {} generations a pass, {} invocations at once",
            gpu.name(),
            tuning.generations,
            tuning.lanes
        ))?;
    }
    if !has_golly {
        super::console::warn(
            "note: bgolly is not installed (Debian: golly), so there is no comparison with Golly",
        );
    }
    let mut bench = Bench {
        gpu,
        context,
        arguments,
        console: (!arguments.json).then_some(&mut *console),
        section: "",
        figures: Vec::new(),
        scratch: tempfile::tempdir()?,
        has_golly,
    };
    for (name, section) in SECTIONS.into_iter().filter(|(name, _)| {
        arguments.only.is_empty() || arguments.only.iter().any(|only| only == name)
    }) {
        bench.section = name;
        match section(&mut bench) {
            Err(error)
                if matches!(
                    error.downcast_ref(),
                    Some(crate::engine::BoardError::TooLarge { .. })
                ) =>
            {
                super::console::warn(format!("note: the rest of {name} was left out: {error}"));
            }
            outcome => outcome?,
        }
    }
    let mut settings = serde_json::to_value(tuning)?;
    settings["rows"] = tuning.rows_for(STANDARD_TILES).into();
    let report = serde_json::json!({"adapter": bench.gpu.name(), "tuning": settings, "figures": bench.figures});
    if arguments.json { console.line(report) } else { Ok(()) }
}

impl Bench<'_> {
    fn note(&mut self, name: impl Into<String>, value: f64, unit: &'static str) -> Result<()> {
        self.record(name.into(), value, unit, None)
    }

    fn judge(
        &mut self,
        name: impl Into<String>,
        value: f64,
        unit: &'static str,
        target: Target,
    ) -> Result<()> {
        self.record(name.into(), value, unit, Some(target))
    }

    fn record(
        &mut self,
        name: String,
        value: f64,
        unit: &'static str,
        target: Option<Target>,
    ) -> Result<()> {
        let verdict = target.map(|target| match target {
            Target::AtLeast(least) => (value >= least, format!("at least {least}")),
            Target::AtMost(most) => (value <= most, format!("at most {most}")),
        });
        if let Some(console) = &mut self.console {
            let verdict = verdict
                .as_ref()
                .map(|(met, target)| format!("{target}: {}", if *met { "met" } else { "MISSED" }));
            let decimals = (2.0 - value.abs().max(1e-4).log10().floor()).max(0.0) as usize;
            let line = format!(
                "{:<9} {name:<66} {value:>9.decimals$} {unit:<10} {}",
                self.section,
                verdict.unwrap_or_default()
            );
            console.line(line.trim_end())?;
            console.flush()?;
        }
        self.figures.push(Figure {
            section: self.section,
            name,
            value,
            unit,
            target,
            met: verdict.map(|(met, _)| met),
        });
        Ok(())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Makes a command that runs this program on the same adapter.
    fn teem(&self, arguments: &str) -> Result<Command> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(arguments.split(' ')).args(["--adapter", &self.gpu.name()]);
        command.args(self.arguments.gpu.max_memory.map(|cap| format!("--max-memory={}", cap.0)));
        Ok(command)
    }

    /// Makes a command that runs this program on the GPU engine.
    fn teem_on_gpu(&self, arguments: &str) -> Result<Command> {
        self.teem(&format!("{arguments} --engine gpu"))
    }

    fn board(&self, origin: &Origin) -> Result<Board> {
        warm_board(&self.context, origin)
    }

    /// Returns the time of the quickest of several runs, each from a fresh board.
    fn stepping_seconds(&self, origin: &Origin, generations: u64, runs: u32) -> Result<f64> {
        quickest(runs, || {
            let mut board = self.board(origin)?;
            seconds(|| Ok(board.step(generations)?))
        })
    }
}

/// Builds a board, and compiles its kernels.
fn warm_board(context: &Context, origin: &Origin) -> Result<Board> {
    let board = origin.build(context, &Default::default())?;
    board.warm_up();
    Ok(board)
}

/// Runs a command, and returns its standard output.
fn output_of(command: &mut Command) -> Result<String> {
    let program = command.get_program().display().to_string();
    let ran = command.output().with_context(|| format!("cannot run {program}"))?;
    ensure!(ran.status.success(), "{program} failed: {}", String::from_utf8_lossy(&ran.stderr));
    Ok(String::from_utf8_lossy(&ran.stdout).into())
}

fn soup(width: u32, height: u32, edges: Edges) -> Result<Origin> {
    Ok(Origin::soup(
        Soup { width, height, density: 0.5, seed: 1 },
        edges.grid(width, height)?,
        Rule::LIFE,
    ))
}

fn torus(side: u32) -> Result<Origin> {
    soup(side, side, Edges::Torus)
}

fn seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let started = Instant::now();
    work().map(|()| started.elapsed().as_secs_f64())
}

fn quickest(runs: u32, mut run: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..runs).try_fold(f64::INFINITY, |best, _| Ok(best.min(run()?)))
}

/// Returns the mean seconds of each side of a ratio. Taking turns gives all sides the same share of
/// whatever else the machine is doing.
fn in_turns<const N: usize>(
    rounds: u32,
    mut sides: [&mut dyn FnMut() -> Result<f64>; N],
) -> Result<[f64; N]> {
    let mut means = [0.0; N];
    for _ in 0..rounds {
        for (mean, side) in means.iter_mut().zip(&mut sides) {
            *mean += side()? / f64::from(rounds);
        }
    }
    Ok(means)
}
