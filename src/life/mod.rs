//! Plain values: positions, grids, rules, cells and patterns.

pub(crate) mod background;
pub(crate) mod geometry;
pub(crate) mod numbers;
pub(crate) mod pattern;
pub(crate) mod progress;
pub(crate) mod rule;
pub(crate) mod soup;
mod tiling;
pub(crate) mod tree;
