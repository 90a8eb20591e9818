//! Many soups at once: every combination of rules, sizes, densities and seeds.

mod hunt;
#[cfg(feature = "app")]
mod plot;
mod rows;
mod summary;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod values;

pub(crate) use hunt::{Find, Hunt};
#[cfg(feature = "app")]
pub(crate) use plot::Plot;
pub(crate) use summary::{Measure, Summary};
pub(crate) use sweep::{Row, Sweep, World};
