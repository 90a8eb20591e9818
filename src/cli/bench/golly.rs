//! Times Golly on the same cells.

use super::{Bench, quickest, seconds};
use crate::io::collection::golly_folder;
use crate::life::rule::{Family, Rule};
use crate::session::Origin;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) fn is_installed() -> bool {
    Command::new("bgolly").output().is_ok()
}

/// Golly has two algorithms for rules with two states on a 3x3 block, and one for each other rule.
fn algorithm_for(rule: &Rule, for_two_states: &'static str) -> &'static str {
    match rule.family() {
        Family::Generations => "Generations",
        Family::LargerThanLife => "Larger than Life",
        Family::Constructor => "JvN",
        Family::Table | Family::Marked => "RuleLoader",
        _ => for_two_states,
    }
}

/// Times the whole command, which includes loading, and saving if there is an `output`.
pub(super) fn command_seconds(
    (input, rule): (&Path, Rule),
    generations: u64,
    output: Option<&Path>,
    runs: u32,
) -> Result<f64> {
    let mut command = Command::new("bgolly");
    command.args([
        "-q",
        "-q",
        "-a",
        algorithm_for(&rule, "QuickLife"),
        "-m",
        &generations.to_string(),
    ]);
    if let Some(table) = rule.table() {
        std::fs::write(input.with_file_name(format!("{rule}.rule")), table)?;
        command.arg("-s").arg(input.with_file_name(""));
    }
    if let Some(output) = output {
        command.arg("-o").arg(output);
    }
    command.arg(input);
    quickest(runs, || seconds(|| super::output_of(&mut command).map(drop)))
}

/// Returns the seconds of the whole command, and the population that it ends with. HashLife takes
/// the generations in one step, which is its quickest way.
pub(super) fn leap(
    input: &Path,
    rule: &Rule,
    generations: u64,
    memory_mib: u64,
) -> Result<(f64, u128)> {
    let mut command = Command::new("bgolly");
    if let Some(rules) = golly_folder("Rules") {
        command.arg("-s").arg(rules.join(""));
    }
    command.args([
        "-a",
        algorithm_for(rule, "HashLife"),
        "-M",
        &memory_mib.to_string(),
        "-m",
        &generations.to_string(),
    ]);
    command.args(["-i", &generations.max(1).to_string()]).arg(input);
    let mut said = String::new();
    let taken = seconds(|| super::output_of(&mut command).map(|output| said = output))?;
    let population =
        said.rsplit_once(": ").and_then(|(_, it)| it.trim().replace(',', "").parse().ok());
    Ok((taken, population.with_context(|| format!("bgolly gave no population: {said}"))?))
}

/// A file for Golly to run, with its usual algorithm for the rule.
pub(super) struct Rival {
    rule: Rule,
    path: PathBuf,
    loading_seconds: f64,
}

impl Rival {
    /// Times a run, leaving out the time that Golly takes to start and load.
    pub fn seconds(&self, generations: u64) -> Result<f64> {
        Ok(command_seconds((&self.path, self.rule.clone()), generations, None, 1)?
            - self.loading_seconds)
    }
}

impl Bench<'_> {
    /// Writes the board to a file for Golly. Returns `None` if Golly is not installed.
    pub(super) fn rival(&self, origin: &Origin) -> Result<Option<Rival>> {
        if !self.has_golly {
            return Ok(None);
        }
        let path = self.path("golly.rle");
        let pattern = self.board(origin)?.read_pattern()?;
        crate::io::files::save(&pattern, &path)?;
        let rule = pattern.rule;
        let [loading_seconds] =
            super::in_turns(3, [&mut || command_seconds((&path, rule.clone()), 0, None, 1)])?;
        Ok(Some(Rival { rule, path, loading_seconds }))
    }
}
