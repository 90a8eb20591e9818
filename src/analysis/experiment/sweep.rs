//! What a sweep runs, and the row that it gives for each board.

use crate::analysis::stability::Outcome;
use crate::life::geometry::Grid;
use crate::life::numbers::{counted, grouped};
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use anyhow::{Result, ensure};
use std::ops::RangeInclusive;

/// A rule on a grid, and the size of its soups.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct World {
    pub rule: Rule,
    pub grid: Grid,
    pub size: [u32; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Sweep {
    pub worlds: Vec<World>,
    pub densities: Vec<f64>,
    pub seeds: RangeInclusive<u64>,
    pub has_all_states: bool,
    /// The generation at which each run ends at the latest.
    pub limit: u64,
    pub until_stable: bool,
}

/// A board that has been run.
#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub board: SoupSpec,
    pub ending: Outcome,
}

impl Row {
    /// On the plane, that is against the area of the soup.
    pub fn final_density(&self) -> f64 {
        let Soup { width, height, .. } = self.board.soup;
        self.ending.population as f64 / (f64::from(width) * f64::from(height))
    }
}

impl Sweep {
    pub const MAX_BOARDS: u64 = 10_000_000;

    pub(super) fn seed_count(&self) -> u128 {
        u128::from(self.seeds.end() - self.seeds.start()) + 1
    }

    pub fn boards(&self) -> u128 {
        (self.worlds.len() * self.densities.len()) as u128 * self.seed_count()
    }

    pub fn check_size(&self, most_boards: u64) -> Result<()> {
        let settings = counted((self.worlds.len() * self.densities.len()) as u64, "setting");
        ensure!(
            self.boards() <= most_boards.into(),
            "that is {} boards ({settings} with {}), and the most is {}",
            grouped(self.boards()),
            counted(self.seed_count(), "seed"),
            grouped(most_boards)
        );
        Ok(())
    }

    /// By density, and then by seed.
    pub(super) fn soups_in(&self, world: &World) -> impl Iterator<Item = SoupSpec> {
        let [width, height] = world.size;
        self.densities.iter().flat_map(move |&density| {
            self.seeds.clone().map(move |seed| SoupSpec {
                soup: Soup { width, height, density, seed },
                grid: world.grid,
                rule: world.rule.clone(),
                has_all_states: self.has_all_states,
            })
        })
    }
}
