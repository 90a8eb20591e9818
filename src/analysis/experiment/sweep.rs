//! What a sweep runs, and the row that it gives for each soup.

use crate::analysis::stability::Outcome;
use crate::life::geometry::Grid;
use crate::life::numbers::{counted, grouped};
use crate::life::pattern::Cells;
use crate::life::rule::Rule;
use crate::life::soup::{Shaping, Soup, SoupSpec};
use anyhow::{Result, ensure};
use std::ops::RangeInclusive;

/// A rule on a grid, and the width and height of the soups that are run there.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct SweepBoard {
    pub rule: Rule,
    pub grid: Grid,
    pub size: [u32; 2],
}

/// An experiment that runs one soup for every combination of board, density and seed.
///
/// Make it with [`Self::new`], give it at least one board with [`Self::add_board`], and run it by
/// iterating over [`Self::rows`].
#[derive(Clone, Debug)]
pub struct Sweep {
    pub(super) boards: Vec<SweepBoard>,
    /// The chances that a cell starts alive, from 0 to 1. The default is 0.5 alone.
    pub densities: Vec<f64>,
    /// The seeds that are run at each density on each board.
    pub seeds: RangeInclusive<u64>,
    /// Whether live cells start in any of the rule's live states. By default all are in state 1.
    pub has_all_states: bool,
    pub(crate) shaping: Shaping,
    /// The generation at which each run ends at the latest.
    pub limit: u64,
    /// Whether each run ends where [`Board::run_until_stable`](crate::Board::run_until_stable)
    /// would leave it. By default it goes on to `limit`.
    pub until_stable: bool,
    /// Each run logs its population at the multiples of this generation.
    pub(crate) every: Option<u64>,
}

impl Sweep {
    /// The command line refuses a sweep of more soups than this.
    pub(crate) const MAX_BOARDS: u64 = 10_000_000;

    /// Makes a sweep that runs each of `seeds` to generation `limit`. It has no boards yet.
    pub fn new(seeds: RangeInclusive<u64>, limit: u64) -> Self {
        Self {
            boards: Vec::new(),
            densities: vec![0.5],
            seeds,
            has_all_states: false,
            shaping: Shaping::default(),
            limit,
            until_stable: false,
            every: None,
        }
    }

    /// Adds soups of this size, under `rule` on `grid`. A bounded side of `grid` must equal the
    /// soup's.
    pub fn add_board(&mut self, width: u32, height: u32, grid: Grid, rule: Rule) {
        self.boards.push(SweepBoard { rule, grid, size: [width, height] });
    }

    /// Returns the number of soups, which is also the number of rows.
    pub fn soup_count(&self) -> u128 {
        self.boards.len() as u128 * self.soups_per_board()
    }

    pub(super) fn soups_per_board(&self) -> u128 {
        self.densities.len() as u128 * self.seed_count()
    }

    pub(super) fn seed_count(&self) -> u128 {
        if self.seeds.is_empty() {
            0
        } else {
            u128::from(self.seeds.end() - self.seeds.start()) + 1
        }
    }

    /// Returns the soup of one row. Rows are in order of board, then of density, then of seed.
    pub(super) fn soup(&self, row: u128) -> SoupSpec {
        let board = &self.boards[(row / self.soups_per_board()) as usize];
        let [width, height] = board.size;
        let density = self.densities[(row % self.soups_per_board() / self.seed_count()) as usize];
        let seed = self.seeds.start() + (row % self.seed_count()) as u64;
        SoupSpec {
            soup: Soup { width, height, density, seed },
            grid: board.grid,
            rule: board.rule.clone(),
            has_all_states: self.has_all_states,
            shaping: self.shaping.clone(),
        }
    }

    pub(crate) fn check_size(&self, max_soups: u64) -> Result<()> {
        let settings = counted((self.boards.len() * self.densities.len()) as u64, "setting");
        ensure!(
            self.soup_count() <= max_soups.into(),
            "that is {} boards ({settings} with {}), and the most is {}",
            grouped(self.soup_count()),
            counted(self.seed_count(), "seed"),
            grouped(max_soups)
        );
        Ok(())
    }
}

/// One soup of a [`Sweep`], and how its run ended.
#[derive(Clone, Debug)]
pub struct SweepRow {
    pub(crate) board: SoupSpec,
    pub(super) outcome: Outcome,
}

impl SweepRow {
    /// Returns the soup that the run started from.
    pub fn soup(&self) -> Soup {
        self.board.soup
    }

    /// Returns the grid that it ran on.
    pub fn grid(&self) -> Grid {
        self.board.grid
    }

    /// Returns the rule that it ran under.
    pub fn rule(&self) -> &Rule {
        &self.board.rule
    }

    /// Returns the generation at which the run ended.
    pub fn generation(&self) -> u64 {
        self.outcome.generation
    }

    /// Returns the final number of live cells.
    pub fn population(&self) -> u128 {
        self.outcome.population
    }

    /// Returns the final population divided by the area of the soup, on any grid.
    pub fn final_density(&self) -> f64 {
        self.density_of(self.population())
    }

    pub(super) fn density_of(&self, population: u128) -> f64 {
        let Soup { width, height, .. } = self.soup();
        population as f64 / (f64::from(width) * f64::from(height))
    }

    /// Lists each generation that was logged before the last, with its population.
    pub(crate) fn logged(&self) -> impl Iterator<Item = (u64, u128)> {
        self.outcome.log.iter().flat_map(|log| log.before(self.generation()))
    }

    /// Returns the period, if the sweep ran until stable and this soup settled by the limit.
    pub fn period(&self) -> Option<u64> {
        self.outcome.period
    }

    /// Returns the final cells, if [`SweepRows::with_cells`](crate::SweepRows::with_cells) asked
    /// for them.
    pub fn cells(&self) -> Option<&Cells> {
        self.outcome.cells.as_ref()
    }
}
