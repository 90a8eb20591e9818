//! The `Pattern` type, and its notes.

use super::cells::Cells;
use crate::life::geometry::{CellRect, Grid};
use crate::life::rule::Rule;

/// What a pattern says about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    pub name: Option<String>,
    pub author: Option<String>,
    pub comments: Vec<String>,
}

/// Cells with their rule, board and generation. The default is an empty plane under Life.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    pub cells: Cells,
    pub rule: Rule,
    pub grid: Grid,
    pub generation: u64,
    pub notes: Notes,
    /// The box that a file with no position declared, where it now lies. Such a pattern may move
    /// to fit a board; `None` pins the cells where they are.
    pub(crate) movable_box: Option<CellRect>,
}

impl Pattern {
    /// Whether this is an odd generation of a rule with B0 but not S8. On a finite board the cells
    /// are then the true ones, and on any other they are the dead ones.
    pub(crate) fn has_live_background(&self) -> bool {
        self.rule.flashes() && self.generation % 2 == 1
    }
}
