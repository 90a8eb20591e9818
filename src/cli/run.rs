//! `teem run`.

use super::arguments::RunArguments;
use super::console::{Console, warn, with_bar};
use super::interrupt;
use super::outputs::{self, Csv, Target, is_dash};
use super::report::Report;
use crate::analysis::experiment::{Chart, Plot, Point, Series, Spread};
use crate::analysis::stability::PopulationLog;
use crate::engine::{Board, BoardError};
use crate::io::format::PRINTED_STATES;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::session::PopulationGraph;
use anyhow::{Result, ensure};
use std::time::{Duration, Instant};

/// A box of millions of cells a side would print for days.
const MAX_PRINTED_CELLS: i128 = 1 << 33;

/// A plot has at most about this many points.
const PLOTTED_POINTS: u64 = 1000;

struct Run<'a> {
    arguments: &'a RunArguments,
    console: &'a mut Console,
    board: Board,
    csv: Option<Csv<'a>>,
    last_logged: Option<u64>,
    graph: PopulationGraph,
    progress: Progress,
    stepping: Duration,
    period: Option<u64>,
}

pub(super) fn run(arguments: &RunArguments, console: &mut Console) -> Result<()> {
    let out = arguments.out.as_deref().map(Target::checked).transpose()?;
    let (context, source) = arguments.board.open()?;
    outputs::check_run(arguments, &source)?;
    let notes = source.origin.notes();
    let seed = source.origin.seed();
    let title = source.origin.name().unwrap_or_else(|| "Population".into());
    let plot = arguments.plot.as_deref().map(Plot::create).transpose()?;
    let mut board = arguments.board.build(&context, source.origin)?;
    let first_population = board.population()?;
    let progress = interrupt::cancellable();
    let csv = arguments.csv.as_deref().map(Csv::create).transpose()?;
    let mut run = Run {
        arguments,
        console,
        board,
        csv,
        last_logged: None,
        graph: PopulationGraph::default(),
        progress,
        stepping: Duration::ZERO,
        period: None,
    };

    // Whatever stops the run, a board that is still whole is saved.
    let mut outcome = run.advance();
    if outcome.as_ref().is_err_and(|error| matches!(error.downcast_ref(), Some(BoardError::Gpu(_))))
    {
        return outcome;
    }
    let generation = run.board.generation();
    outcome = outcome.and(run.finish_log());
    if let Some(plot) = plot.filter(|_| run.last_logged.is_some()) {
        let rule = format!("{}{}", run.board.rule(), run.board.grid());
        let key = seed.map_or(rule.clone(), |seed| format!("{rule}, seed {seed}"));
        outcome = outcome.and(plot.finish([&title, &key], &[chart_of(&run.graph)]));
    }
    if let Some(out) = &out
        && let Err(error) = out.save(&Pattern { notes, ..run.board.read_pattern()? }, run.console)
    {
        if let Err(cause) = outcome {
            warn(format!("the run stopped: {cause:#}"));
        }
        return Err(error);
    }
    if outcome.is_err() || interrupt::has_happened() {
        let saved = out.map(|out| format!(", and saved it to {}", out.name()));
        warn(format!("stopped at generation {generation}{}", saved.unwrap_or_default()));
    }
    outcome.and_then(|()| run.report(seed, first_population))
}

fn chart_of(graph: &PopulationGraph) -> Chart<'static> {
    let point = |&(generation, population): &(u64, u128)| Point {
        x: generation as f64,
        spread: Spread::of(population as f64),
    };
    let series = vec![Series { name: "", points: graph.points().iter().map(point).collect() }];
    Chart { x_title: "Generation", y_title: "Population", x_names: None, is_curve: true, series }
}

fn symbol(state: u8) -> u8 {
    *PRINTED_STATES.get(usize::from(state)).unwrap_or(&b'+')
}

impl Run<'_> {
    fn advance(&mut self) -> Result<()> {
        let RunArguments { length, every, csv, plot, .. } = self.arguments;
        let end = length.limit(self.board.generation())?;
        if end > self.board.generation() {
            self.board.warm_up();
        }
        // A power of two suits HashLife. A run until stable may end at any time.
        let span = if length.until_stable { 0 } else { end - self.board.generation() };
        let for_plot = plot.as_ref().map(|_| (span / PLOTTED_POINTS).next_power_of_two());
        let Some(interval) = every.or(csv.as_ref().map(|_| 1)).or(for_plot) else {
            return self.run_timed(|board, progress| length.run(board, progress));
        };
        if !length.until_stable {
            return self.step_and_log(interval, end);
        }
        self.search_then_log(interval, end)
    }

    fn step_and_log(&mut self, every: u64, end: u64) -> Result<()> {
        let RunArguments { csv, out, plot, print, .. } = self.arguments;
        let is_periodic = self.arguments.every.is_some();
        let writes_a_file = [csv, out, plot].into_iter().flatten().any(|path| !is_dash(path));
        let progress = self.progress.clone();
        let mut log_all = || loop {
            self.log()?;
            let now = self.board.generation();
            if now == end || (self.console.is_closed && !writes_a_file) {
                return Ok(());
            }
            progress.report(now, end).map_err(BoardError::from)?;
            let started = Instant::now();
            self.board.step_to(now.saturating_add(every).min(end), &progress.without_reports())?;
            self.stepping += started.elapsed();
        };
        // A bar would be torn by lines printed under it.
        let prints_lines = *print || csv.as_deref().map_or(is_periodic, is_dash);
        if prints_lines { log_all() } else { with_bar("Generation", &progress, log_all) }
    }

    /// The search runs past the generation that it ends on, so the log is written afterwards.
    fn search_then_log(&mut self, every: u64, limit: u64) -> Result<()> {
        let prints_cells = self.arguments.print && self.arguments.every.is_some();
        let start = prints_cells.then(|| self.board.snapshot()).transpose()?;
        let mut log = PopulationLog::new(self.board.generation(), every);
        let outcome = self.run_timed(|board, progress| {
            let search = || board.run_until_stable_logging(limit, Some(&mut log), progress);
            Ok(with_bar("Generation", progress, search)?.map(|cycle| cycle.period()))
        });
        let end = self.board.generation();
        match start {
            // The cells of every generation are too large to keep, so printing them takes a second
            // run.
            Some(start) if outcome.is_ok() => {
                self.board.restore(&start)?;
                self.step_and_log(every, end)
            }
            _ => {
                let logged =
                    log.before(end).try_for_each(|(at, count)| self.log_population(at, count));
                outcome.and(logged.and_then(|()| self.log()))
            }
        }
    }

    fn run_timed(
        &mut self,
        run: impl FnOnce(&mut Board, &Progress) -> Result<Option<u64>, BoardError>,
    ) -> Result<()> {
        let started = Instant::now();
        let outcome = run(&mut self.board, &self.progress);
        self.stepping += started.elapsed();
        self.period = outcome?;
        Ok(())
    }

    fn log(&mut self) -> Result<()> {
        let population = self.board.population()?;
        self.log_population(self.board.generation(), population)?;
        if self.arguments.print && self.arguments.every.is_some() { self.print() } else { Ok(()) }
    }

    fn log_population(&mut self, generation: u64, population: u128) -> Result<()> {
        let is_first = self.last_logged.replace(generation).is_none();
        if self.arguments.plot.is_some() {
            self.graph.record(generation, population);
        }
        match &mut self.csv {
            Some(csv) => {
                if is_first {
                    csv.line(format_args!("generation,population"), self.console)?;
                }
                csv.line(format_args!("{generation},{population}"), self.console)
            }
            None if self.arguments.print
                || self.arguments.json
                || self.arguments.every.is_none() =>
            {
                Ok(())
            }
            None => self.say(format!("generation {generation}: population {population}")),
        }
    }

    /// Logs and prints the generation that the run reached, however it ended.
    fn finish_log(&mut self) -> Result<()> {
        let is_unlogged = self.last_logged.is_some_and(|last| last != self.board.generation());
        let logged = if is_unlogged { self.log() } else { Ok(()) };
        // A board that is too large to print still has its populations saved.
        if let Some(csv) = self.csv.take()
            && self.last_logged.is_some()
        {
            csv.commit(self.console)?;
        }
        logged?;
        if self.arguments.print && self.arguments.every.is_none() && !interrupt::has_happened() {
            self.print()?;
        }
        Ok(())
    }

    /// Prints on standard output, or on standard error if a file is being written to standard
    /// output.
    fn say(&mut self, text: String) -> Result<()> {
        if [&self.arguments.csv, &self.arguments.out].into_iter().flatten().any(|at| is_dash(at)) {
            warn(text);
            return Ok(());
        }
        self.console.line(text)
    }

    fn print(&mut self) -> Result<()> {
        let grid = self.board.grid();
        let rect =
            if grid.is_finite() { Some(grid.extent()) } else { self.board.bounding_box()? };
        let CellRect { x, y, width, height } = rect.unwrap_or(CellRect::centred(0, 0));
        ensure!(
            i128::from(width) * i128::from(height) <= MAX_PRINTED_CELLS,
            "{width}x{height} cells are too many to print; use --out"
        );
        self.console.line(format!("Generation {}:", self.board.generation()))?;
        let cells = self.board.read_pattern()?.cells;
        for y in y..y + height {
            for left in (0..width).step_by(128) {
                let mut bits = [0];
                cells.read_rows(CellPos::new(x + left, y), &mut bits);
                let text: [u8; 128] = std::array::from_fn(|bit| match bits[0] >> bit & 1 {
                    1 if cells.has_states() => {
                        symbol(cells.state(CellPos::new(x + left + bit as i64, y)))
                    }
                    state => symbol(state as u8),
                });
                self.console.write(&text[..(width - left).min(128) as usize])?;
            }
            self.console.write(b"\n")?;
            if self.console.is_closed || self.progress.check().is_err() {
                break;
            }
        }
        self.console.flush()
    }

    fn report(&mut self, seed: Option<u64>, first_population: u128) -> Result<()> {
        let mut report = Report::new(&mut self.board, seed, first_population, self.stepping)?;
        report.period = self.period;
        if self.arguments.json {
            return self.say(serde_json::to_string(&report)?);
        }
        let Report { generation, population, period, .. } = report;
        let period = match (period, self.arguments.length.until_stable) {
            (Some(period), _) => format!(", stable with period {period}"),
            (None, true) => ", not yet stable".into(),
            (None, false) => String::new(),
        };
        let summary = format!("generation {generation}: population {population}{period}");
        let was_logged = self.arguments.every.is_some() && self.arguments.csv.is_none();
        if period.is_empty() && (self.arguments.print || was_logged) {
            return Ok(());
        }
        // Standard output is kept for the cells, if they are printed.
        if self.arguments.print {
            warn(summary);
        } else {
            self.say(summary)?;
        }
        Ok(())
    }
}
