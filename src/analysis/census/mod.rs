//! Separates a board into still lifes, oscillators and spaceships, and names them.
//!
//! [`clusters`] finds groups of nearby cells, the [`catalogue`] runs each distinct shape once to
//! see whether it repeats, [`assembly`] joins clusters that repeat only together, and [`split`]
//! divides what repeats into independent objects. `docs/census.md` gives the method and its limits.

mod apgcode;
mod assembly;
mod catalogue;
mod clusters;
mod collisions;
mod count;
mod disjoint;
mod edges;
mod index;
mod inventory;
mod kind;
mod machines;
mod names;
mod orbit;
mod rule;
mod shape;
mod ships;
mod split;
#[cfg(test)]
mod tests;
mod track;
mod track_tree;
mod trajectory;

#[cfg(test)]
pub(crate) use apgcode::identify;
pub(crate) use collisions::{all_escape, common_period, remove_escaping_ships};
pub use count::{Census, CensusError, census};
pub(crate) use count::{check_rule, exclusion, take};
pub use kind::ObjectKind;
pub(crate) use ships::{Ship, ShipPhases, find_ships};
pub(crate) use trajectory::Trajectory;
