//! What an engine must provide: a description of itself, and the [`Engine`] trait.

use super::error::BoardError;
use super::field::Draw;
use super::resources::Resources;
use super::snapshot::{PendingSnapshot, Snapshot};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::{BLOCK_BYTES, BLOCK_SIDE, Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;
use std::time::Duration;

/// What an engine says about itself, so that a board can choose it without knowing how it works.
pub(super) struct EngineInfo {
    /// The value of `--engine`, and of `engine` in JSON.
    pub name: &'static str,
    pub title: &'static str,
    /// Accepts a rule and grid, or returns the words that complete "this engine runs only".
    pub check: fn(&Rule, Grid) -> Result<(), String>,
    pub suitability: fn(Workload<'_>, &Resources) -> Suitability,
    /// Makes an engine that holds `source`, which `check` has accepted.
    pub create: CreateEngine,
    pub needs_gpu: bool,
    /// An estimate of the seconds that pass before the first generation, such as for compiling.
    pub start_seconds: f64,
    /// An estimate of the seconds that loading takes, for each cell of a board's area.
    pub load_seconds_per_cell: f64,
    /// The engine never computes more generations a second than this.
    pub max_rate: f64,
    /// Whether it gets faster as it runs, so that it is worth keeping after it loses a board.
    pub has_cache: bool,
}

type CreateEngine = fn(&Resources, Source<'_>, &Progress) -> Result<Box<dyn Engine>, BoardError>;

/// An engine's guess at how well it would run a board. The board starts on the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Suitability {
    /// It is not worth a trial, though it may still take a board that no other engine can.
    Hopeless,
    Poor,
    Fair,
    Good,
    Best,
}

/// What an engine is told about a board, so that it can guess how well it would run it.
#[derive(Clone, Copy)]
pub(super) struct Workload<'a> {
    pub rule: &'a Rule,
    /// The cells, unless they are a soup or are held by another engine.
    pub cells: Option<&'a Cells>,
    /// An estimate of [`Counts::area`].
    pub area: u64,
}

impl<'a> Workload<'a> {
    pub fn of_soups(spec: &'a SoupSpec, count: u64) -> Self {
        let area = u64::from(spec.soup.width) * u64::from(spec.soup.height);
        Self { rule: &spec.rule, cells: None, area: area.saturating_mul(count) }
    }

    pub fn of_cells(rule: &'a Rule, cells: &'a Cells) -> Self {
        let blocks = cells.expanded_bytes() / BLOCK_BYTES;
        Self { rule, cells: Some(cells), area: blocks.saturating_mul(BLOCK_SIDE.pow(2) as u64) }
    }
}

/// What a board is made from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Pattern(&'a Pattern),
    Soup(&'a SoupSpec),
    Snapshot(&'a Snapshot),
}

impl<'a> Source<'a> {
    pub fn rule(self) -> &'a Rule {
        match self {
            Self::Pattern(pattern) => &pattern.rule,
            Self::Soup(soup) => &soup.rule,
            Self::Snapshot(snapshot) => &snapshot.rule,
        }
    }

    pub fn grid(self) -> Grid {
        match self {
            Self::Pattern(pattern) => pattern.grid,
            Self::Soup(soup) => soup.grid,
            Self::Snapshot(snapshot) => snapshot.grid,
        }
    }

    pub fn generation(self) -> u64 {
        match self {
            Self::Pattern(pattern) => pattern.generation,
            Self::Soup(_) => 0,
            Self::Snapshot(snapshot) => snapshot.generation,
        }
    }
}

/// The part of a board to read.
#[derive(Clone, Copy)]
pub(super) enum Region<'a> {
    All,
    Rect(CellRect),
    /// The positions of these cells, whatever their states.
    Cells(&'a Cells),
}

/// Totals over a whole board at one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub generation: u64,
    pub population: u128,
    /// A hash of the cells. Each engine has its own, so fingerprints can be compared only between
    /// a board and its copies, and only while they stay on one engine.
    pub fingerprint: u64,
    /// The number of cells that a generation covers: all of a finite board, or else the occupied
    /// part.
    pub area: u64,
}

/// What an engine has used so far.
#[derive(Clone, Copy)]
pub(super) struct Usage {
    pub memory_bytes: u64,
    /// The time spent advancing, which leaves out work that is still queued.
    pub busy_time: Duration,
}

/// Holds the cells of one board, and advances them.
///
/// An engine may queue its work, as the GPU engine does. It then answers as if that work were done,
/// and waits only where it must return cells or a result.
pub(super) trait Engine: Draw + Send + Sync {
    fn generation(&self) -> u64;

    fn usage(&self) -> Usage;

    /// Returns the number of generations whose multiples are the fastest to advance by.
    fn stride(&self) -> u64;

    /// Does or queues a few milliseconds of work, for at most `limit` generations. `limit` is not 0.
    /// The generation may stay the same, since a huge board takes many calls to move.
    fn advance(&mut self, limit: u64) -> Result<(), BoardError>;

    /// Waits for all queued work.
    fn finish(&mut self) -> Result<(), BoardError> {
        Ok(())
    }

    /// Compiles what advancing will need, so that a timed run does not include it.
    fn warm_up(&self) -> Result<(), BoardError> {
        Ok(())
    }

    /// Starts counting the cells, and estimates how much of the engine's time that takes.
    fn request_counts(&mut self) -> Result<Duration, BoardError>;

    /// Returns the last counts that arrived. They may be of an earlier generation.
    fn latest_counts(&self) -> Counts;

    /// Waits for the counts of the board as it is.
    fn counts(&mut self) -> Result<Counts, BoardError> {
        self.request_counts()?;
        self.finish()?;
        Ok(self.latest_counts())
    }

    /// Returns the bounding box at the generation of [`Self::latest_counts`].
    fn latest_bounds(&self) -> Option<CellRect>;

    fn read(&mut self, region: Region<'_>, progress: &Progress) -> Result<Cells, BoardError>;

    /// Applies [`Cells::toggle`], leaving out cells beyond the grid. If it is cancelled, nothing
    /// changes.
    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError>;

    /// Says whether the cells are stored in a way that suits `rule`, which this kind of engine runs.
    /// If not, the rule needs a new engine.
    fn can_adopt(&self, _rule: &Rule) -> bool {
        true
    }

    /// No cell may be in a state that `rule` lacks. An error changes nothing.
    fn set_rule(&mut self, rule: &Rule) -> Result<(), BoardError>;

    /// Returns the most memory that a snapshot would need, as of [`Self::latest_counts`].
    fn snapshot_bytes(&self) -> u64;

    fn snapshot(&mut self) -> Result<Snapshot, BoardError>;

    /// Does the part of a snapshot for which the board must stand still. It returns `None` if there
    /// is no memory to set the cells aside in.
    fn start_snapshot(&mut self) -> Result<Option<PendingSnapshot>, BoardError> {
        let snapshot = self.snapshot()?;
        Ok(Some(Box::new(|| Ok(snapshot))))
    }

    /// Replaces the cells, rule and generation, reusing this engine's memory and caches. It returns
    /// `false`, and changes nothing, if `source` needs a new engine. After an error the cells are
    /// unspecified.
    fn reload(&mut self, source: Source<'_>) -> Result<bool, BoardError>;

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError>;
}
