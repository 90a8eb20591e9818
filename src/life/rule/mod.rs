//! Rules of every family, with their parsers.

mod aliases;
mod blocks;
pub(crate) mod circuit;
mod decision_tree;
mod definition;
mod error;
mod hensel;
mod lookups;
mod markings;
mod parse;
mod parse_ranged;
mod presets;
mod ranged;
mod shapes;
mod suffix;
mod table;
pub(crate) mod table_circuit;
#[cfg(test)]
mod tests;
mod transitions;
mod unsupported;
mod value;
mod von_neumann;

pub(crate) use decision_tree::DecisionTree;
pub(crate) use definition::{Family, RuleKind};
pub use error::RuleError;
pub(crate) use error::excerpt;
pub(crate) use lookups::Lookups;
pub(crate) use markings::{KILLING_STATE, Markings};
pub(crate) use parse::{parse_rule_and_grid, split_suffix};
pub(crate) use ranged::{Ranged, Sums, Weights};
pub(crate) use table::{MAX_TABLE_BYTES, colours_in};
pub(crate) use transitions::{MIDDLE, Neighbourhood, Transitions, block_cells, block_of};
pub use value::Rule;
