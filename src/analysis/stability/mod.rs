//! Finds when a board has settled: it is empty, it repeats, or all that moves is escaping.
//!
//! One [`detector`] notices repeated fingerprints. The [`watcher`] feeds it from a running board,
//! [`escape`] from a board without its spaceships, and [`batch`] from many small boards at once.
//! [`search`] drives a watcher, and then finds the exact first generation and period.

mod batch;
mod cycle;
mod detector;
mod escape;
mod other_rules;
mod population_log;
mod schedule;
mod search;
mod ship_track;
#[cfg(test)]
mod tests;
mod watcher;

pub(crate) use batch::{BatchRunner, Outcome};
pub use cycle::Cycle;
pub(crate) use population_log::PopulationLog;
pub(crate) use ship_track::ShipTrack;
pub(crate) use watcher::Watcher;
