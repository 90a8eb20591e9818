//! `teem census`.

use super::arguments::CensusArguments;
use super::console::{Console, with_bar};
use crate::analysis::census::{self, Census, Kind};
use crate::life::numbers::grouped;
use crate::life::progress::Progress;
use anyhow::{Result, bail};
use serde_json::json;

pub(super) fn census(arguments: &CensusArguments, console: &mut Console) -> Result<()> {
    let (mut board, ..) = arguments.board.build()?;
    if let Some(reason) = census::exclusion(board.rule()) {
        bail!(reason);
    }
    let progress = Progress::default();
    arguments.length.run(&mut board, &progress)?;
    let pattern = board.read_pattern()?;
    drop(board);
    let census = with_bar("Counting", &progress, || census::take(&pattern, None, &progress))?;
    if arguments.json { console.line(as_json(&census)) } else { print_table(&census, console) }
}

fn as_json(census: &Census) -> serde_json::Value {
    let object = |kind: &Kind| json!({"apgcode": kind.apgcode, "name": kind.name, "count": kind.count(), "example": kind.example(0), "period": kind.period});
    json!({
        "generation": census.generation,
        "unidentified_cells": census.unidentified_cells,
        "objects": Vec::from_iter(census.kinds.iter().map(object)),
    })
}

fn print_table(census: &Census, console: &mut Console) -> Result<()> {
    let total: u64 = census.kinds.iter().map(Kind::count).sum();
    let (generation, unidentified) = (census.generation, grouped(census.unidentified_cells));
    console.line(format!(
        "Generation {generation}: {} objects, {unidentified} unidentified cells",
        grouped(total)
    ))?;
    console.line(format!(
        "{:>11} {:>9}  {:<26} {:<18} {:<16} apgcode",
        "count", "share", "name", "motion", "example"
    ))?;
    for kind in &census.kinds {
        let (share, at) = (100.0 * kind.count() as f64 / total as f64, kind.example(0));
        let (name, example) = (kind.name.as_deref().unwrap_or("-"), format!("{},{}", at.x, at.y));
        let (count, motion) = (grouped(kind.count()), kind.motion());
        console.line(format!(
            "{count:>11} {share:>8.4}%  {name:<26} {motion:<18} {example:<16} {}",
            kind.apgcode
        ))?;
    }
    Ok(())
}
