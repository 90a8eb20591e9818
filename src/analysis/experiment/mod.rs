//! Runs many soups at once: every combination of rules, sizes, densities and seeds.

mod chart;
mod hunt;
#[cfg(feature = "app")]
mod plot;
mod rows;
mod summary;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod values;

pub(crate) use chart::{Chart, Point, Series, Spread};
pub(crate) use hunt::{Hunt, KindTotal};
#[cfg(feature = "app")]
pub(crate) use plot::Plot;
pub use rows::SweepRows;
pub(crate) use summary::{Measure, PlotPosition, Summary};
pub use sweep::{Sweep, SweepRow};
