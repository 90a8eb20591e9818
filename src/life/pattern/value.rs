//! The `Pattern` type, and its notes.

use super::cells::Cells;
use crate::life::geometry::{CellRect, Grid};
use crate::life::rule::Rule;

/// The name, the author and the comments of a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Notes {
    /// The name or title.
    pub name: Option<String>,
    /// The author or discoverer.
    pub author: Option<String>,
    /// The lines of comment, in the order of the file.
    pub comments: Vec<String>,
}

/// Cells with their rule, grid, generation and notes. The default is an empty plane under Life.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// The live cells and their states.
    pub cells: Cells,
    /// The rule that the cells run under.
    pub rule: Rule,
    /// The shape of the board. [`Self::place_on`] changes it, and checks that the cells fit.
    pub grid: Grid,
    /// The generation that the cells belong to.
    pub generation: u64,
    /// The name, the author and the comments.
    pub notes: Notes,
    /// If the file gave no position, this is where the box that it declared now lies, and the
    /// pattern may move to fit a board. `None` pins the cells where they are.
    pub(crate) movable_box: Option<CellRect>,
}

impl Pattern {
    /// Says whether this is an odd generation of a rule with B0 but not S8. On a finite board
    /// `cells` then holds the live cells, and on any other it holds the dead ones.
    pub(crate) fn has_live_background(&self) -> bool {
        self.rule.alternates_background() && self.generation % 2 == 1
    }
}
