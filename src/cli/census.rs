//! `teem census`.

use super::arguments::CensusArguments;
use super::console::{Console, warn, with_bar};
use super::{interrupt, sweep};
use crate::analysis::census::{self, Kind};
use crate::analysis::experiment::{Find, Hunt};
use crate::life::numbers::{counted, grouped};
use crate::life::progress::Progress;
use anyhow::{Result, bail};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

struct Line<'a> {
    kind: &'a Kind,
    count: u64,
    /// In a hunt, the seed and the generation of the example.
    soup: Option<(u64, u64)>,
}

struct Report<'a> {
    generation: u64,
    unidentified_cells: u128,
    soups: Option<u64>,
    /// The objects, and the guns and puffers.
    lines: [Vec<Line<'a>>; 2],
}

pub(super) fn census(arguments: &CensusArguments, console: &mut Console) -> Result<()> {
    if let Some(seeds) = &arguments.seeds {
        return hunt(arguments, seeds.clone(), console);
    }
    let (context, source) = arguments.board.open()?;
    let mut board = arguments.board.build(&context, source.origin)?;
    if let Some(reason) = census::exclusion(board.rule()) {
        bail!(reason);
    }
    let progress = Progress::default();
    arguments.length.run(&mut board, &progress)?;
    let pattern = board.read_pattern()?;
    drop(board);
    let census = with_bar("Counting", &progress, || census::take(&pattern, None, &progress))?;
    let lines = [&census.kinds, &census.machines].map(|kinds| {
        kinds.iter().map(|kind| Line { kind, count: kind.count(), soup: None }).collect()
    });
    let (generation, unidentified_cells) = (census.generation, census.unidentified_cells);
    Report { generation, unidentified_cells, soups: None, lines }.print(arguments.json, console)
}

fn hunt(
    arguments: &CensusArguments,
    seeds: RangeInclusive<u64>,
    console: &mut Console,
) -> Result<()> {
    let (board, density) =
        (std::slice::from_ref(&arguments.board), arguments.board.soup.unwrap_or(0.5));
    let (context, sweep) = sweep::plan(board, vec![density], seeds, &arguments.length)?;
    let (hunt, progress) = (Default::default(), interrupt::cancellable());
    let outcome = with_bar("Soup", &progress, || Hunt::run(&hunt, &sweep, &context, &progress));
    let hunt @ &Hunt { soups, generation, unidentified_cells, .. } = &hunt.into_inner();
    if soups == 0 {
        return outcome;
    } else if outcome.is_err() {
        warn(format!("stopped after {} of {} soups", grouped(soups), grouped(sweep.boards())));
    }
    let lines = hunt.sorted().map(|finds| finds.into_iter().map(Line::of).collect());
    let report = Report { generation, unidentified_cells, soups: Some(soups), lines };
    report.print(arguments.json, console).and(outcome)
}

impl<'a> Line<'a> {
    fn of(Find { kind, count, board, generation }: &'a Find) -> Self {
        Self { kind, count: *count, soup: Some((board.soup.seed, *generation)) }
    }

    fn as_json(&self) -> Value {
        let (Self { kind, count, soup }, mut example) = (self, json!(self.kind.example(0)));
        if let Some((seed, generation)) = *soup {
            (example["seed"], example["generation"]) = (seed.into(), generation.into());
        }
        let mut line =
            json!({"name": kind.name, "count": count, "example": example, "period": kind.period});
        match kind.shelf {
            Some(shelf) => {
                (line["pattern"], line["kind"]) = (json!(kind.apgcode), json!(shelf.label()))
            }
            None => line["apgcode"] = json!(kind.apgcode),
        }
        line
    }
}

impl Report<'_> {
    fn print(&self, as_json: bool, console: &mut Console) -> Result<()> {
        if !as_json {
            return self.print_table(console);
        }
        let [objects, machines] =
            self.lines.each_ref().map(|it| Vec::from_iter(it.iter().map(Line::as_json)));
        let mut report = json!({
            "generation": self.generation,
            "unidentified_cells": self.unidentified_cells,
            "objects": objects,
            "guns_and_puffers": machines,
        });
        self.soups.into_iter().for_each(|soups| report["soups"] = soups.into());
        console.line(report)
    }

    fn print_table(&self, console: &mut Console) -> Result<()> {
        let total: u64 = self.lines[0].iter().map(|line| line.count).sum();
        let (extent, wide) = match self.soups {
            Some(soups) => (counted(soups, "soup"), 28),
            None => (format!("Generation {}", self.generation), 16),
        };
        let (objects, unidentified) =
            (counted(total, "object"), counted(self.unidentified_cells, "unidentified cell"));
        console.line(format!("{extent}: {objects}, {unidentified}"))?;
        let mut print = |[count, share, name, motion, example, code]: [&str; 6]| {
            console.line(
                format!("{count:>11} {share:>9}  {name:<26} {motion:<18} {example:<wide$} {code}")
                    .trim_end(),
            )
        };
        print(["count", "share", "name", "motion", "example", "apgcode"])?;
        for Line { kind, count, soup } in self.lines.iter().flatten() {
            let (at, seed) = (kind.example(0), soup.map(|(seed, _)| format!(" in seed {seed}")));
            let example = format!("{},{}{}", at.x, at.y, seed.unwrap_or_default());
            let (share, code) = match kind.shelf {
                Some(_) => ("-".into(), "-"),
                None => (format!("{:.4}%", 100.0 * *count as f64 / total as f64), &*kind.apgcode),
            };
            let name = kind.name.as_deref().unwrap_or("-");
            print([&grouped(*count), &share, name, &kind.motion(), &example, code])?;
        }
        Ok(())
    }
}
