//! `teem run`.

use super::arguments::RunArguments;
use super::console::{Console, warn, with_bar};
use super::interrupt;
use super::report::Report;
use crate::engine::{Board, BoardError};
use crate::io::files::{self, AtomicFile};
use crate::io::format;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Notes, Pattern};
use crate::life::progress::Progress;
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::Path;
use std::time::{Duration, Instant};

/// A box of millions of cells a side would print for days.
const MOST_PRINTED_CELLS: i128 = 1 << 33;

struct Run<'a> {
    arguments: &'a RunArguments,
    console: &'a mut Console,
    board: Board,
    csv: Option<AtomicFile>,
    last_logged: Option<u64>,
    progress: Progress,
    stepping: Duration,
    period: Option<u64>,
}

fn cannot_write(path: Option<&Path>) -> String {
    format!("cannot write {}", path.unwrap_or(Path::new("")).display())
}

pub(super) fn run(arguments: &RunArguments, console: &mut Console) -> Result<()> {
    // A long run must not end in a file that cannot be written.
    let out = arguments
        .out
        .as_deref()
        .map(|path| files::check_target(path).map(|format| (path, format)))
        .transpose()?;
    let (board, notes, seed) = arguments.board.build()?;
    let progress = interrupt::cancellable();
    let csv = arguments
        .csv
        .as_deref()
        .map(AtomicFile::create)
        .transpose()
        .with_context(|| cannot_write(arguments.csv.as_deref()))?;
    let mut run = Run {
        arguments,
        console,
        board,
        csv,
        last_logged: None,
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
    if let Some((path, format)) = out {
        save(&mut run.board, notes, path, format)?;
    }
    if outcome.is_err() || interrupt::has_happened() {
        let saved = out.map(|(path, _)| format!(", and saved it to {}", files::shown(path)));
        warn(format!("stopped at generation {generation}{}", saved.unwrap_or_default()));
    }
    outcome.and_then(|()| run.report(seed))
}

fn save(board: &mut Board, notes: Notes, path: &Path, format: format::Format) -> Result<()> {
    let pattern = Pattern { notes, ..board.read_pattern()? };
    let progress = Progress::default();
    with_bar("Saving", &progress, || files::save_with(&pattern, path, &progress))?;
    format::losses(&pattern, format).into_iter().for_each(|losses| warn(format!("note: {losses}")));
    Ok(())
}

impl Run<'_> {
    fn advance(&mut self) -> Result<()> {
        let RunArguments { length, every, csv, print, .. } = self.arguments;
        let mut end = length.limit(self.board.generation())?;
        if end > self.board.generation() {
            self.board.warm_up();
        }
        let Some(every) = every.or(csv.as_ref().map(|_| 1)) else { return self.run_unlogged() };
        if length.until_stable {
            // Where the log ends is known only by going past it.
            let start = self.board.snapshot()?;
            self.run_unlogged()?;
            end = self.board.generation();
            self.board.restore(&start)?;
        }
        if let Some(file) = &mut self.csv {
            writeln!(file, "generation,population")
                .with_context(|| cannot_write(csv.as_deref()))?;
        }
        let progress = self.progress.clone();
        let mut log_all = || loop {
            self.log()?;
            let now = self.board.generation();
            if now == end
                || (self.console.is_closed && self.arguments.out.is_none() && csv.is_none())
            {
                return Ok(());
            }
            progress.report(now, end).map_err(BoardError::from)?;
            let started = Instant::now();
            self.board.step_to(now.saturating_add(every).min(end), &progress.without_reports())?;
            self.stepping += started.elapsed();
        };
        // A bar would be torn by lines printed under it.
        if *print || csv.is_none() { log_all() } else { with_bar("Generation", &progress, log_all) }
    }

    fn run_unlogged(&mut self) -> Result<()> {
        let started = Instant::now();
        let outcome = self.arguments.length.run(&mut self.board, &self.progress);
        self.stepping += started.elapsed();
        self.period = outcome?;
        Ok(())
    }

    fn log(&mut self) -> Result<()> {
        let (generation, population) = (self.board.generation(), self.board.population()?);
        self.last_logged = Some(generation);
        let RunArguments { every, print, json, csv, .. } = self.arguments;
        if let Some(file) = &mut self.csv {
            writeln!(file, "{generation},{population}")
                .with_context(|| cannot_write(csv.as_deref()))?;
        }
        match (every, print) {
            (Some(_), true) => self.print(),
            (Some(_), false) if csv.is_none() && !json => {
                self.console.line(format!("generation {generation}: population {population}"))
            }
            _ => Ok(()),
        }
    }

    /// The generation reached is always the last that is logged and printed.
    fn finish_log(&mut self) -> Result<()> {
        if self.last_logged.is_some_and(|last| last != self.board.generation()) {
            self.log()?;
        }
        if self.arguments.print && self.arguments.every.is_none() && !interrupt::has_happened() {
            self.print()?;
        }
        let csv = self.csv.take().filter(|_| self.last_logged.is_some());
        csv.map_or(Ok(()), AtomicFile::commit)
            .with_context(|| cannot_write(self.arguments.csv.as_deref()))
    }

    fn print(&mut self) -> Result<()> {
        let grid = self.board.grid();
        let rect =
            if grid.is_finite() { Some(grid.extent()) } else { self.board.bounding_box()? };
        let CellRect { x, y, width, height } = rect.unwrap_or(CellRect::centred(0, 0));
        ensure!(
            i128::from(width) * i128::from(height) <= MOST_PRINTED_CELLS,
            "{width}x{height} cells are too many to print; use --out"
        );
        self.console.line(format!("Generation {}:", self.board.generation()))?;
        let cells = self.board.read_pattern()?.cells;
        for y in y..y + height {
            for left in (0..width).step_by(128) {
                let mut bits = [0];
                cells.read_rows(CellPos::new(x + left, y), &mut bits);
                let text: [u8; 128] =
                    std::array::from_fn(|bit| if bits[0] >> bit & 1 == 1 { b'#' } else { b'.' });
                self.console.write(&text[..(width - left).min(128) as usize])?;
            }
            self.console.write(b"\n")?;
            if self.console.is_closed || self.progress.check().is_err() {
                break;
            }
        }
        self.console.flush()
    }

    fn report(&mut self, seed: Option<u64>) -> Result<()> {
        let report =
            Report { period: self.period, ..Report::of(&mut self.board, seed, self.stepping)? };
        if self.arguments.json {
            return self.console.line(serde_json::to_string(&report)?);
        }
        let Report { generation, population, period, .. } = report;
        let period = match (period, self.arguments.length.until_stable) {
            (Some(period), _) => format!(", stable with period {period}"),
            (None, true) => ", not yet stable".into(),
            (None, false) => String::new(),
        };
        let summary = format!("generation {generation}: population {population}{period}");
        let was_logged = self.arguments.every.is_some() && self.arguments.csv.is_none();
        match (self.arguments.print, period.is_empty()) {
            (true, true) => {}
            (true, false) => warn(summary),
            (false, true) if was_logged => {}
            (false, _) => self.console.line(summary)?,
        }
        Ok(())
    }
}
