//! Finds when a board has settled: it is empty, it repeats, or all that moves is leaving for good.

mod batch;
mod cycle;
mod escape;
mod other_rules;
mod population_log;
mod search;
#[cfg(test)]
mod tests;
mod watcher;

pub(crate) use batch::{Outcome, settle_batch};
pub(crate) use population_log::PopulationLog;
pub(crate) use search::{run_until_stable, run_until_stable_logging};
pub(crate) use watcher::Watcher;
