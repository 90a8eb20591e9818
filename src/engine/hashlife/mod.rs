//! HashLife, on the CPU. It runs rules with two states on a 3x3 block, on the plane.
//!
//! The board is a quadtree in which equal squares are stored once. Each node caches its *results*,
//! which are its centre some generations later, so a regular pattern is never computed twice.

mod draw;
mod kernel;
mod leap;
mod memory;
mod stepping;
#[cfg(test)]
mod tests;

use super::error::BoardError;
use super::field::Contrast;
use super::host_fields::PatchBuffers;
use super::interface::{Counts, Engine, EngineInfo, Region, Source, Suitability, Usage, Workload};
use super::resources::Resources;
use super::snapshot::{SavedCells, Snapshot};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::{BLOCK_SIDE, BlockPos, Cells};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::tree::{Forest, LEAF_SIDE, Root, Summaries, Tree};
use memory::Allowance;
use std::time::{Duration, Instant};
use stepping::LeapPlanner;

/// Cells that take more memory than this suit another engine better. The limit is far lower if they
/// are dense, because dense cells are usually chaotic.
const MAX_SPARSE_BYTES: u64 = 8 << 20;
const MAX_DENSE_BYTES: u64 = 32 << 10;

pub(super) const INFO: EngineInfo = EngineInfo {
    name: "hashlife",
    title: "HashLife",
    check,
    suitability,
    create: |resources, source, progress| {
        Ok(Box::new(HashLifeEngine::new(resources, source, progress)?))
    },
    needs_gpu: false,
    start_seconds: 0.0,
    load_seconds_per_cell: 4e-9,
    max_rate: f64::INFINITY,
    has_cache: true,
};

fn check(rule: &Rule, grid: Grid) -> Result<(), String> {
    if grid != Grid::PLANE {
        Err(format!("the plane (--edges infinite), and not the grid {grid}"))
    } else if rule.transitions().is_none() {
        Err(format!("rules with two states on a 3x3 block, and not {rule}"))
    } else {
        Ok(())
    }
}

fn suitability(workload: Workload<'_>, _: &Resources) -> Suitability {
    match workload.cells {
        Some(cells) if cells.tree().is_some() || is_small(cells) => Suitability::Best,
        _ => Suitability::Poor,
    }
}

fn is_small(cells: &Cells) -> bool {
    let bytes = cells.memory_bytes();
    bytes < MAX_DENSE_BYTES || (bytes < MAX_SPARSE_BYTES && cells.population() <= bytes.into())
}

pub(super) struct HashLifeEngine {
    resources: Resources,
    rule: Rule,
    generation: u64,
    revision: u64,
    forest: Forest,
    root: Root,
    summaries: Summaries,
    allowance: Allowance,
    planner: LeapPlanner,
    busy_time: Duration,
    latest_counts: Counts,
    latest_bounds: Option<CellRect>,
    heat: Option<Heat>,
    patch_buffers: Option<PatchBuffers>,
}

/// The cells that a field shows as heat.
#[derive(Clone, Copy)]
struct Heat {
    contrast: Contrast,
    cells: Root,
}

impl HashLifeEngine {
    fn new(
        resources: &Resources,
        source: Source<'_>,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let mut engine = Self::empty(resources, source.rule());
        engine.load(source, progress)?;
        Ok(engine)
    }

    pub fn empty(resources: &Resources, rule: &Rule) -> Self {
        Self {
            resources: resources.clone(),
            rule: rule.clone(),
            generation: 0,
            revision: 0,
            forest: Forest::default(),
            root: Root::EMPTY,
            summaries: Summaries::default(),
            allowance: Allowance::new(&resources.budget()),
            planner: LeapPlanner::new(rule),
            busy_time: Duration::ZERO,
            latest_counts: Counts::default(),
            latest_bounds: None,
            heat: None,
            patch_buffers: None,
        }
    }

    /// The cached results stay, unless the rule changes.
    fn load(&mut self, source: Source<'_>, progress: &Progress) -> Result<(), BoardError> {
        let root = match source {
            Source::Snapshot(Snapshot { cells: SavedCells::Tree(tree), .. }) => {
                self.forest.add_tree(&tree.forest, tree.root)
            }
            Source::Snapshot(snapshot) => {
                snapshot.to_cells().try_add_to_forest(&mut self.forest, progress)?
            }
            Source::Pattern(pattern) => {
                pattern.cells.try_add_to_forest(&mut self.forest, progress)?
            }
            Source::Soup(spec) => {
                // Random cells share no nodes, so their tree is never smaller than their blocks.
                self.check_room(BlockPos::bytes_covering(spec.soup.rect()))?;
                spec.cells(progress)?.try_add_to_forest(&mut self.forest, progress)?
            }
        };
        self.try_set_root(root)?;
        self.generation = source.generation();
        self.set_rule(source.rule())
    }

    fn check_room(&self, needed: u64) -> Result<(), BoardError> {
        let available = self.allowance.ceiling();
        if needed <= available {
            return Ok(());
        }
        let side = (available / Forest::bytes_for(3, 1) * 3).isqrt() * LEAF_SIDE as u64;
        Err(BoardError::TooLarge { needed, available, side })
    }

    /// Makes `root` the board if its tree fits under the cap. An error changes nothing.
    fn try_set_root(&mut self, root: Root) -> Result<(), BoardError> {
        // Measuring one tree means walking it, which is needless while the whole forest fits.
        let outcome = if self.forest.memory_bytes() > self.allowance.ceiling() {
            self.check_room(self.forest.bytes_of(root))
        } else {
            Ok(())
        };
        if outcome.is_ok() {
            self.set_root(root);
        }
        self.keep_within_allowance();
        outcome
    }

    fn set_root(&mut self, root: Root) {
        self.root = root;
        self.heat = None;
        self.revision += 1;
    }

    fn set_heat(&mut self, contrast: Contrast, cells: Root) {
        self.heat = Some(Heat { contrast, cells });
        self.revision += 1;
        self.keep_within_allowance();
    }
}

impl Engine for HashLifeEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn usage(&self) -> Usage {
        Usage { memory_bytes: self.allowance.reservation.bytes(), busy_time: self.busy_time }
    }

    fn stride(&self) -> u64 {
        4
    }

    fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        self.work_on_leap(limit)
    }

    fn request_counts(&mut self) -> Result<Duration, BoardError> {
        let started = Instant::now();
        let summary = self.summaries.of(&self.forest, self.root);
        self.latest_counts = Counts {
            generation: self.generation,
            population: summary.population,
            fingerprint: summary.hash,
            area: summary.blocks.saturating_mul((BLOCK_SIDE * BLOCK_SIDE) as u64),
        };
        self.latest_bounds = summary.bounds(self.root);
        Ok(started.elapsed())
    }

    fn latest_counts(&self) -> Counts {
        self.latest_counts
    }

    fn latest_bounds(&self) -> Option<CellRect> {
        self.latest_bounds
    }

    fn read(&mut self, region: Region<'_>, _: &Progress) -> Result<Cells, BoardError> {
        let root = match region {
            Region::All => self.root,
            Region::Rect(rect) => self.forest.clipped(self.root, rect),
            Region::Cells(cells) => {
                let asked = cells.add_to_forest(&mut self.forest);
                self.forest.merged(self.root, asked, |live, asked| live & asked)
            }
        };
        let cells = Cells::from_forest(&self.forest, root, &mut self.summaries);
        self.keep_within_allowance();
        Ok(cells)
    }

    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        let flips = cells.try_add_to_forest(&mut self.forest, progress)?;
        let flips = self.forest.clipped(flips, Grid::PLANE.extent());
        let root = self.forest.merged(self.root, flips, |live, flip| live ^ flip);
        self.try_set_root(root)
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), BoardError> {
        if self.rule != *rule {
            self.rule = rule.clone();
            self.planner = LeapPlanner::new(rule);
            self.forest.forget_results();
        }
        self.set_root(self.root);
        Ok(())
    }

    fn snapshot_bytes(&self) -> u64 {
        self.forest.bytes_of(self.root)
    }

    /// The snapshot holds the board's tree alone, without the cached results.
    fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        let summary = self.summaries.of(&self.forest, self.root);
        let cells = SavedCells::Tree(Tree::copied_from(&self.forest, self.root, summary));
        Ok(Snapshot {
            rule: self.rule.clone(),
            grid: Grid::PLANE,
            generation: self.generation,
            engine: INFO.name,
            cells,
        })
    }

    fn reload(&mut self, source: Source<'_>) -> Result<bool, BoardError> {
        self.load(source, &Progress::default())?;
        Ok(true)
    }

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError> {
        let snapshot = self.snapshot()?;
        (INFO.create)(&self.resources, Source::Snapshot(&snapshot), &Progress::default())
    }
}
