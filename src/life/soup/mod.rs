//! Soups, which are rectangles of random cells.
//!
//! Users keep seeds, and journals and tours store a soup as its recipe. So nothing in this module
//! may ever change which cells a recipe gives, and all of it uses integer arithmetic.

mod coast;
mod density;
mod generator;
mod image;
mod landscape;
mod samples;
mod shaped;
mod shaping;
mod symmetry;
#[cfg(test)]
mod tests;
mod uniform;

pub(crate) use generator::Generator;
pub(crate) use image::SoupImage;
pub(crate) use shaping::{Shaping, SoupShape};
pub(crate) use symmetry::Symmetry;
#[cfg(test)]
pub(crate) use uniform::threefry;

use super::geometry::{CellRect, Grid, SIDE_LIMIT};
use super::rule::Rule;
use serde::{Deserialize, Serialize};

/// A rectangle of random cells, centred on the origin as a bounded grid is. Its cells are the same
/// on every engine and adapter, and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soup {
    /// The width in cells, from 1 to 2^30.
    pub width: u32,
    /// The height in cells, from 1 to 2^30.
    pub height: u32,
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    /// The seed of the random number generator.
    pub seed: u64,
}

/// A soup with its grid and rule, which is everything that decides a random board.
#[derive(Clone, Debug)]
pub(crate) struct SoupSpec {
    pub soup: Soup,
    pub grid: Grid,
    pub rule: Rule,
    /// Whether live cells get any of the rule's live states, and not only state 1.
    pub has_all_states: bool,
    pub shaping: Shaping,
}

impl Soup {
    pub(crate) fn on(self, grid: Grid, rule: Rule) -> SoupSpec {
        SoupSpec { soup: self, grid, rule, has_all_states: false, shaping: Shaping::default() }
    }

    /// Picks a seed that is short enough to read out and type in.
    pub(crate) fn fresh_seed() -> u64 {
        fastrand::u64(..1_000_000_000)
    }

    /// Returns the density as a percentage, rounded so that 0.07 does not give 7.000000000000001.
    pub(crate) fn percent(&self) -> f64 {
        (self.density * 1e10).round() / 1e8
    }

    pub(crate) fn rect(&self) -> CellRect {
        CellRect::centred(self.width.into(), self.height.into())
    }

    /// A cell is alive if the 32-bit number that it draws is below this threshold.
    pub(crate) fn threshold(&self) -> u64 {
        (self.density * 2f64.powi(32)).round() as u64
    }
}

impl SoupSpec {
    /// Says what is wrong with a soup that cannot be made.
    pub fn check(&self) -> Result<(), &'static str> {
        let Self { soup, grid, .. } = self;
        let sides = [(soup.width, grid.width()), (soup.height, grid.height())];
        if !(0.0..=1.0).contains(&soup.density) {
            Err("a soup's density must be from 0 to 1")
        } else if sides.iter().any(|(side, _)| !(1..=SIDE_LIMIT).contains(side)) {
            Err("a soup's sides must be from 1 to 2^30 cells")
        } else if sides.iter().any(|&(side, bound)| bound != 0 && side != bound) {
            Err("a soup must be the size of its board")
        } else if self.shaping.symmetry.is_some_and(|it| !it.fits(soup.width, soup.height)) {
            Err("a soup with C4 or D8 symmetry must be square")
        } else {
            Ok(())
        }
    }

    /// Describes the size, the density with the shape, and the seed in words.
    pub fn facts(&self) -> [String; 3] {
        let Soup { width, height, seed, .. } = self.soup;
        let filling = format!("{}% {}", self.soup.percent(), self.shaping.noun());
        [format!("{width}x{height}"), filling, format!("seed {seed}")]
    }

    /// Returns the highest state that a cell of the soup can be given.
    pub fn highest_state(&self) -> u8 {
        if self.has_all_states { self.rule.highest_state() } else { 1 }
    }
}
