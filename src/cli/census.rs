//! `teem census`.

use super::arguments::CensusArguments;
use super::console::{Console, warn, with_bar};
use super::{interrupt, sweep};
use crate::analysis::census::{self, ObjectKind};
use crate::analysis::experiment::{Hunt, KindTotal};
use crate::life::numbers::{counted, grouped};
use crate::life::progress::Progress;
use anyhow::Result;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

struct Line<'a> {
    kind: &'a ObjectKind,
    count: u64,
    /// In a hunt, this says which soup the example is from.
    total: Option<&'a KindTotal>,
}

struct Table<'a> {
    generation: u64,
    unidentified_cells: u128,
    /// The number of soups in a hunt.
    soups: Option<u64>,
    objects: Vec<Line<'a>>,
    machines: Vec<Line<'a>>,
}

pub(super) fn census(arguments: &CensusArguments, console: &mut Console) -> Result<()> {
    if let Some(seeds) = &arguments.seeds {
        return hunt(arguments, seeds.clone(), console);
    }
    let (context, source) = arguments.board.open()?;
    let mut board = arguments.board.build(&context, source.origin)?;
    census::check_rule(board.rule())?;
    let progress = Progress::default();
    arguments.length.run(&mut board, &progress)?;
    let pattern = board.read_pattern()?;
    drop(board);
    let census = with_bar("Counting", &progress, || census::census(&pattern, &progress))?;
    let line = |kind| Line { kind, count: kind.count(), total: None };
    let table = Table {
        generation: census.generation,
        unidentified_cells: census.unidentified_cells,
        soups: None,
        objects: census.kinds.iter().map(line).collect(),
        machines: census.machines.iter().map(line).collect(),
    };
    if arguments.json { console.line(table.to_json()) } else { table.print(console) }
}

fn hunt(
    arguments: &CensusArguments,
    seeds: RangeInclusive<u64>,
    console: &mut Console,
) -> Result<()> {
    let boards = std::slice::from_ref(&arguments.board);
    let (context, sweep) = sweep::plan(boards, None, seeds, &arguments.length)?;
    let hunt = Default::default();
    let progress = interrupt::cancellable();
    let outcome = with_bar("Soup", &progress, || Hunt::run(&hunt, &sweep, &context, &progress));
    let hunt = hunt.into_inner();
    if hunt.soups == 0 {
        return outcome;
    } else if outcome.is_err() {
        warn(format!(
            "stopped after {} of {} soups",
            grouped(hunt.soups),
            grouped(sweep.soup_count())
        ));
    }
    let table = Table {
        generation: hunt.generation,
        unidentified_cells: hunt.unidentified_cells,
        soups: Some(hunt.soups),
        objects: hunt.objects().into_iter().map(Line::of_total).collect(),
        machines: hunt.machines().into_iter().map(Line::of_total).collect(),
    };
    let printed = if arguments.json { console.line(table.to_json()) } else { table.print(console) };
    printed.and(outcome)
}

impl<'a> Line<'a> {
    fn of_total(total: &'a KindTotal) -> Self {
        Self { kind: &total.kind, count: total.count, total: Some(total) }
    }

    fn to_json(&self) -> Value {
        let Self { kind, count, total } = self;
        let mut example = json!(kind.example(0));
        if let Some(total) = total {
            example["seed"] = total.board.soup.seed.into();
            example["generation"] = total.generation.into();
        }
        let mut line =
            json!({"name": kind.name, "count": count, "example": example, "period": kind.period});
        match kind.category {
            Some(category) => {
                line["pattern"] = json!(kind.apgcode);
                line["kind"] = json!(category.label());
            }
            None => {
                line["apgcode"] = json!(kind.apgcode);
                line["heat"] = json!(kind.heat);
                line["volatility"] = json!(kind.volatility);
            }
        }
        line
    }
}

impl Table<'_> {
    fn to_json(&self) -> Value {
        let mut report = json!({
            "generation": self.generation,
            "unidentified_cells": self.unidentified_cells,
            "objects": Value::from_iter(self.objects.iter().map(Line::to_json)),
            "guns_and_puffers": Value::from_iter(self.machines.iter().map(Line::to_json)),
        });
        if let Some(soups) = self.soups {
            report["soups"] = soups.into();
        }
        report
    }

    fn print(&self, console: &mut Console) -> Result<()> {
        let objects: u64 = self.objects.iter().map(|line| line.count).sum();
        let (scope, wide) = match self.soups {
            Some(soups) => (counted(soups, "soup"), 28),
            None => (format!("Generation {}", self.generation), 16),
        };
        let unidentified = counted(self.unidentified_cells, "unidentified cell");
        console.line(format!("{scope}: {}, {unidentified}", counted(objects, "object")))?;
        let mut print = |[count, share, name, motion, heat, volatility, example, code]: [&str;
                             8]| {
            console.line(
                format!("{count:>11} {share:>9}  {name:<26} {motion:<18} {heat:>7} {volatility:>10}  {example:<wide$} {code}")
                    .trim_end(),
            )
        };
        print(["count", "share", "name", "motion", "heat", "volatility", "example", "apgcode"])?;
        for Line { kind, count, total } in self.objects.iter().chain(&self.machines) {
            let at = kind.example(0);
            let seed = total.map(|total| format!(" in seed {}", total.board.soup.seed));
            let example = format!("{},{}{}", at.x, at.y, seed.unwrap_or_default());
            let (share, code) = match kind.category {
                Some(_) => ("-".into(), "-"),
                None => (format!("{:.4}%", 100.0 * *count as f64 / objects as f64), &*kind.apgcode),
            };
            let name = kind.name.as_deref().unwrap_or("-");
            let [heat, volatility] = [kind.heat, kind.volatility]
                .map(|it| it.map_or("-".into(), |it| format!("{it:.2}")));
            print([
                &grouped(*count),
                &share,
                name,
                &kind.motion(),
                &heat,
                &volatility,
                &example,
                code,
            ])?;
        }
        Ok(())
    }
}
