//! Random boards.

use super::BoardError;
use crate::life::geometry::{CellRect, Grid, SIDE_LIMIT};
use crate::life::rule::Rule;
use serde::{Deserialize, Serialize};

/// A random rectangle, centred as a bounded grid is. Its cells are the same on every adapter and
/// in every release.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soup {
    pub width: u32,
    pub height: u32,
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    pub seed: u64,
}

/// Everything that decides a random board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SoupSpec {
    pub soup: Soup,
    pub grid: Grid,
    pub rule: Rule,
    /// The soup's cells get any of the rule's live states, and not just state 1.
    pub has_all_states: bool,
}

impl Soup {
    pub(crate) const fn on(self, grid: Grid, rule: Rule) -> SoupSpec {
        SoupSpec { soup: self, grid, rule, has_all_states: false }
    }

    /// A seed short enough to read out and type in.
    pub(crate) fn fresh_seed() -> u64 {
        fastrand::u64(..1_000_000_000)
    }

    /// Its density, without the digits that multiplying would add.
    pub(crate) fn percent(&self) -> f64 {
        (self.density * 1e10).round() / 1e8
    }

    /// Its size, its density and its seed, in words.
    pub(crate) fn facts(&self) -> [String; 3] {
        let (Self { width, height, seed, .. }, percent) = (self, self.percent());
        [format!("{width}x{height}"), format!("{percent}% soup"), format!("seed {seed}")]
    }

    pub(crate) fn rect(&self) -> CellRect {
        CellRect::centred(self.width.into(), self.height.into())
    }

    pub(crate) fn check(&self, grid: Grid) -> Result<(), BoardError> {
        let sides = [(self.width, grid.width()), (self.height, grid.height())];
        let fault = if !(0.0..=1.0).contains(&self.density) {
            "a soup's density must be from 0 to 1"
        } else if sides.iter().any(|(side, _)| !(1..=SIDE_LIMIT).contains(side)) {
            "a soup's sides must be from 1 to 2^30 cells"
        } else if sides.iter().any(|&(side, bound)| bound != 0 && side != bound) {
            "a soup must be the size of its board"
        } else {
            return Ok(());
        };
        Err(BoardError::InvalidSoup(fault))
    }
}
