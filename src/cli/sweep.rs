//! `teem sweep`.

use super::arguments::{BoardArguments, LengthArguments, SweepArguments, SweptArguments};
use super::console::{Console, warn, with_bar};
use super::error::UsageError;
use super::interrupt;
use super::outputs::{Csv, Output, check_apart, is_dash};
use crate::analysis::experiment::{Plot, Summary, Sweep, SweepRow};
use crate::engine::Context;
use crate::io::disk::InputFiles;
use crate::life::numbers::grouped;
use crate::life::soup::Soup;
use crate::session::Start;
use anyhow::{Result, bail};
use serde::Serialize;
use std::ops::RangeInclusive;

const COLUMNS: &str = "rule,width,height,density,seed,generation,population,period";

/// One row, with the names that the CSV and the JSON give its columns.
#[derive(Serialize)]
struct Record {
    rule: String,
    width: u32,
    height: u32,
    density: f64,
    seed: u64,
    generation: u64,
    population: u128,
    period: Option<u64>,
}

impl Record {
    fn of(row: &SweepRow) -> Self {
        let Soup { width, height, density, seed } = row.soup();
        Self {
            rule: row.rule().to_string(),
            width,
            height,
            density,
            seed,
            generation: row.generation(),
            population: row.population(),
            period: row.period(),
        }
    }

    /// Lists a record for each generation that was logged, and then the last.
    fn all_of(row: &SweepRow) -> impl Iterator<Item = Self> {
        let logged = row.logged().map(|(generation, population)| Self {
            generation,
            population,
            period: None,
            ..Self::of(row)
        });
        logged.chain([Self::of(row)])
    }

    fn as_csv(&self) -> Result<String> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.serialize(self)?;
        Ok(String::from_utf8(writer.into_inner()?)?.trim_end().into())
    }
}

/// Plans a sweep of the soups that `teem run` would make from each of `boards`, which must not be
/// empty.
pub(super) fn plan(
    boards: &[BoardArguments],
    densities: Option<Vec<f64>>,
    seeds: RangeInclusive<u64>,
    length: &LengthArguments,
) -> Result<(Context, Sweep)> {
    for board in boards {
        board.chosen_rule()?;
    }
    let context = boards[0].context()?;
    let mut sweep = Sweep::new(seeds, length.limit(0)?);
    sweep.until_stable = length.until_stable;
    for board in boards {
        let seeded = BoardArguments { seed: Some(*sweep.seeds.start()), ..board.clone() };
        let Start::Soup(spec) = seeded.source(&context)?.origin.start else {
            bail!(UsageError(
                "--seeds needs a soup, and that preset starts from a pattern; add --soup".into()
            ));
        };
        // The boards differ only in their sizes and rules.
        sweep.densities = densities.clone().unwrap_or(vec![spec.soup.density]);
        sweep.has_all_states = spec.has_all_states;
        sweep.shaping = spec.shaping;
        sweep.add_board(spec.soup.width, spec.soup.height, spec.grid, spec.rule);
    }
    sweep.check_size(Sweep::MAX_BOARDS).map_err(|error| UsageError(error.to_string()))?;
    Ok((context, sweep))
}

impl SweptArguments {
    /// Returns the flags of each board, in order of rule and then of size.
    fn each(&self, inputs: &InputFiles) -> Vec<BoardArguments> {
        fn or_default<T: Clone>(values: &[T]) -> Vec<Option<T>> {
            if values.is_empty() { vec![None] } else { values.iter().cloned().map(Some).collect() }
        }
        let sizes = or_default(self.size.as_deref().unwrap_or_default());
        let board = |rule: &Option<String>, size| BoardArguments {
            pattern: None,
            size,
            edges: self.edges,
            rule: rule.clone(),
            soup: None,
            soup_states: self.soup_states.clone(),
            shaping: self.shaping.clone(),
            preset: None,
            seed: None,
            metafy: false,
            markings: false,
            entry: None,
            b0_cells: None,
            stepping: self.stepping,
            gpu: self.gpu.clone(),
            inputs: inputs.clone(),
        };
        let rules = or_default(&self.rule);
        rules.iter().flat_map(|rule| sizes.iter().map(|&size| board(rule, size))).collect()
    }
}

pub(super) fn sweep(arguments: &SweepArguments, console: &mut Console) -> Result<()> {
    let SweepArguments { seeds, csv, plot, every, json, length, boards } = arguments;
    if *json && csv.as_deref().is_some_and(is_dash) {
        bail!(UsageError("only one of --json and --csv - can use standard output".into()));
    }
    let inputs = InputFiles::default();
    let (context, mut sweep) =
        plan(&boards.each(&inputs), boards.soup.clone(), seeds.clone(), length)?;
    sweep.every = *every;
    let outputs = [
        Output { flag: "--csv", path: csv.as_deref() },
        Output { flag: "--plot", path: plot.as_deref() },
    ];
    check_apart(&outputs, &inputs)?;
    let progress = interrupt::cancellable();
    let mut summary = Summary::of(&sweep);
    let mut done: u64 = 0;
    let plot = plot.as_deref().map(Plot::create).transpose()?;
    let has_file = plot.is_some() || csv.as_deref().is_some_and(|path| !is_dash(path));
    let mut table = match csv {
        Some(path) => Some(Csv::growing(path)?),
        None => (!json).then_some(Csv::StandardOutput),
    };
    let outcome = with_bar("Board", &progress, || {
        sweep.rows(&context, &progress).try_for_each(|row| {
            let row = row?;
            for (index, record) in Record::all_of(&row).enumerate() {
                let is_first = done == 0 && index == 0;
                if let Some(table) = &mut table {
                    let header = if is_first { format!("{COLUMNS}\n") } else { String::new() };
                    table.line(format_args!("{header}{}", record.as_csv()?), console)?;
                }
                if *json {
                    let before = if is_first { '[' } else { ',' };
                    console.line(format!("{before}{}", serde_json::to_string(&record)?))?;
                }
            }
            summary.record(&row);
            done += 1;
            if console.is_closed && !has_file {
                progress.cancel();
            }
            console.flush()
        })
    });
    if done == 0 {
        return outcome;
    } else if console.is_closed && !has_file {
        return Ok(());
    } else if outcome.is_err() {
        warn(format!("stopped after {} of {} boards", grouped(done), grouped(sweep.soup_count())));
    }
    if *json {
        console.line("]")?;
    }
    if let Some(table) = table {
        table.commit(console)?;
    }
    if let Some(plot) = plot {
        let key = if summary.is_over_time() {
            "The mean over seeds. The band is one standard deviation."
        } else {
            "The mean over seeds. Thick bars are one standard deviation, and thin ones the range."
        };
        let charts = Vec::from_iter(summary.measures.iter().map(|&measure| summary.chart(measure)));
        plot.finish([&summary.title, key], &charts)?;
    }
    outcome
}
