//! Races Teem against Golly on Golly's own files.

use super::Target::AtLeast;
use super::{Bench, golly, output_of};
use crate::io::collection::golly_folder;
use crate::io::files;
use anyhow::{Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each side of a race gets this much memory.
const MEMORY_MIB: u64 = 2048;

/// A race in which Golly takes fewer seconds than this is run again, twice as far.
const MIN_RACE: f64 = 0.5;

/// Returns the path of a file of the collection, if it is there.
pub(super) fn installed(name: &str) -> Option<PathBuf> {
    Some(golly_folder("Patterns")?.join(name)).filter(|path| path.is_file())
}

/// Races each file for 2^power generations, and judges the geometric mean and the least of the ratios.
pub(super) fn race_all(
    bench: &mut Bench<'_>,
    title: &str,
    races: &[(&str, u32)],
    engine: &str,
    [mean_target, least_target]: [f64; 2],
) -> Result<()> {
    let mut ratios = Vec::new();
    for &(name, power) in races {
        if let Some(path) = installed(name).filter(|_| bench.has_golly) {
            ratios.push(race(bench, &path, power, engine)?);
        }
    }
    let Some(least) = ratios.iter().copied().reduce(f64::min) else { return Ok(()) };
    let mean = (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    bench.judge(format!("{title}: geometric mean"), mean, "times", AtLeast(mean_target))?;
    bench.judge("  the least", least, "times", AtLeast(least_target))
}

/// Returns Golly's time divided by ours. Each runs in a fresh process, and loading is not counted.
fn race(bench: &mut Bench<'_>, path: &Path, power: u32, engine: &str) -> Result<f64> {
    let mut ours = Command::new(std::env::current_exe()?);
    ours.args(["run", "--engine", engine, "--json", "--adapter", &bench.gpu.name()]);
    ours.args([format!("--max-memory={MEMORY_MIB}M"), format!("--gens=2^{power}")]).arg(path);
    let rule = files::load(path)?.rule;
    let (loading, _) = golly::leap(path, &rule, 0, MEMORY_MIB)?;
    let (theirs, population) = golly::leap(path, &rule, 1 << power, MEMORY_MIB)?;
    if theirs - loading < MIN_RACE && power < 62 {
        return race(bench, path, power + 1, engine);
    }
    let report: Outcome = serde_json::from_str(&output_of(&mut ours)?)?;
    let name = path.file_name().unwrap_or_default().display();
    ensure!(
        report.population == population,
        "{name} ends with {} cells, and in Golly with {population}",
        report.population
    );
    let ratio = (theirs - loading) / report.step_seconds;
    bench.note(format!("{name}, 2^{power}: Golly {:.1} s", theirs - loading), ratio, "times")?;
    Ok(ratio)
}

#[derive(serde::Deserialize)]
struct Outcome {
    population: u128,
    step_seconds: f64,
}
