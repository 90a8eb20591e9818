//! `teem sweep`.

use super::arguments::{BoardArguments, LengthArguments, SweepArguments, SweptArguments};
use super::console::{Console, warn, with_bar};
use super::error::UsageError;
use super::interrupt;
use super::outputs::{Csv, Output, check_apart, is_dash};
use crate::analysis::experiment::{Plot, Row, Summary, Sweep, World};
use crate::engine::Context;
use crate::io::files::InputFiles;
use crate::life::numbers::grouped;
use crate::life::soup::Soup;
use crate::session::Start;
use anyhow::{Result, bail};
use serde::Serialize;
use std::ops::RangeInclusive;

const COLUMNS: &str = "rule,width,height,density,seed,generation,population,period";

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
    fn of(Row { board, ending }: &Row) -> Self {
        let (Soup { width, height, density, seed }, rule) = (board.soup, board.rule.to_string());
        let (generation, population, period) =
            (ending.generation, ending.population, ending.period);
        Self { rule, width, height, density, seed, generation, population, period }
    }

    fn as_csv(&self) -> Result<String> {
        let mut writer = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        writer.serialize(self)?;
        Ok(String::from_utf8(writer.into_inner()?)?.trim_end().into())
    }
}

/// Of the soups that `teem run` would make from each of `boards`. There must be at least one.
pub(super) fn plan(
    boards: &[BoardArguments],
    densities: Vec<f64>,
    seeds: RangeInclusive<u64>,
    length: &LengthArguments,
) -> Result<(Context, Sweep)> {
    boards.iter().try_for_each(|board| board.chosen_rule().map(drop))?;
    let (context, mut worlds) = (boards[0].context()?, Vec::new());
    for board in boards {
        let seeded = BoardArguments { seed: Some(*seeds.start()), ..board.clone() };
        if let Start::Soup(board) = seeded.source(&context)?.origin.start {
            let size = [board.soup.width, board.soup.height];
            worlds.push(World { rule: board.rule, grid: board.grid, size });
        }
    }
    let (has_all_states, until_stable) = (boards[0].soup_states.is_some(), length.until_stable);
    let sweep =
        Sweep { worlds, densities, seeds, has_all_states, limit: length.limit(0)?, until_stable };
    sweep.check_size(Sweep::MAX_BOARDS).map_err(|error| UsageError(error.to_string()))?;
    Ok((context, sweep))
}

impl SweptArguments {
    /// By rule, and then by size.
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
            seed: None,
            b0_cells: None,
            engine: self.engine,
            gpu: self.gpu.clone(),
            inputs: inputs.clone(),
        };
        let rules = or_default(&self.rule);
        rules.iter().flat_map(|rule| sizes.iter().map(|&size| board(rule, size))).collect()
    }
}

pub(super) fn sweep(arguments: &SweepArguments, console: &mut Console) -> Result<()> {
    let SweepArguments { seeds, csv, plot, json, length, boards } = arguments;
    if *json && csv.as_deref().is_some_and(is_dash) {
        bail!(UsageError("only one of --json and --csv - can use standard output".into()));
    }
    let inputs = InputFiles::default();
    let (context, sweep) = plan(&boards.each(&inputs), boards.soup.clone(), seeds.clone(), length)?;
    let outputs = [
        Output { flag: "--csv", path: csv.as_deref() },
        Output { flag: "--plot", path: plot.as_deref() },
    ];
    check_apart(&outputs, &inputs)?;
    let (progress, mut summary, mut done) = (interrupt::cancellable(), Summary::of(&sweep), 0u64);
    let plot = plot.as_deref().map(Plot::create).transpose()?;
    let has_file = plot.is_some() || csv.as_deref().is_some_and(|path| !is_dash(path));
    let mut table = match csv {
        Some(path) => Some(Csv::growing(path)?),
        None => (!json).then_some(Csv::StandardOutput),
    };
    let outcome = with_bar("Board", &progress, || {
        sweep.run(&context, false, &progress, |row| {
            let record = Record::of(&row);
            if let Some(table) = &mut table {
                let header = if done == 0 { format!("{COLUMNS}\n") } else { String::new() };
                table.line(format_args!("{header}{}", record.as_csv()?), console)?;
            }
            if *json {
                let before = if done == 0 { '[' } else { ',' };
                console.line(format!("{before}{}", serde_json::to_string(&record)?))?;
            }
            summary.add(&row);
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
        warn(format!("stopped after {} of {} boards", grouped(done), grouped(sweep.boards())));
    }
    if *json {
        console.line("]")?;
    }
    table.map_or(Ok(()), |table| table.commit(console))?;
    plot.map_or(Ok(()), |plot| plot.finish(&summary)).and(outcome)
}
