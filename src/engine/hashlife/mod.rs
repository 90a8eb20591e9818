//! HashLife, on the CPU. It runs any rule on a 3x3 block, on the plane.
//!
//! The board is a quadtree in which equal squares are stored once. Each node caches its *results*,
//! which are its centre some generations later, so a regular pattern is never computed twice.

mod bit_kernel;
mod draw;
mod kernel;
mod leap;
mod memory;
mod state_kernel;
mod stepping;
#[cfg(test)]
mod tests;
mod tints;

use super::error::BoardError;
use super::field::Contrast;
use super::host_fields::PatchBuffers;
use super::interface::{Counts, Engine, EngineInfo, Region, Source, Suitability, Usage, Workload};
use super::resources::Resources;
use super::snapshot::{SavedCells, Snapshot};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::{BLOCK_SIDE, BlockPos, CellLeaf, Cells};
use crate::life::progress::Progress;
use crate::life::rule::{Rule, RuleKind};
use crate::life::tree::{Forest, Leaf, Root, Summaries, Tree};
use bit_kernel::BitKernel;
use kernel::Kernel;
use memory::Allowance;
use state_kernel::StateKernel;
use std::any::Any;
use std::time::{Duration, Instant};
use stepping::LeapPlanner;
use tints::Tints;

/// Cells that take more memory than this suit another engine better. The limit is far lower if they
/// are dense, because dense cells are usually chaotic.
const MAX_SPARSE_BYTES: u64 = 8 << 20;
const MAX_DENSE_BYTES: u64 = 32 << 10;

pub(super) const INFO: EngineInfo = EngineInfo {
    name: "hashlife",
    title: "HashLife",
    check,
    suitability,
    create,
    needs_gpu: false,
    start_seconds: 0.0,
    load_seconds_per_cell: 4e-9,
    max_rate: f64::INFINITY,
    has_cache: true,
};

fn check(rule: &Rule, grid: Grid) -> Result<(), String> {
    // Dead edges make no difference to cells that never spread, such as WireWorld's.
    if grid != Grid::PLANE && (grid.wraps() || rule.can_spread()) {
        Err(format!("the plane (--edges infinite), and not the grid {grid}"))
    } else if rule.ranged().is_some() {
        Err(format!("rules on a 3x3 block, and not {rule}"))
    } else {
        Ok(())
    }
}

fn create(
    resources: &Resources,
    source: Source<'_>,
    progress: &Progress,
) -> Result<Box<dyn Engine>, BoardError> {
    Ok(if BitKernel::runs(source.rule()) {
        Box::new(HashLifeEngine::<BitKernel>::new(resources, source, progress)?)
    } else {
        Box::new(HashLifeEngine::<StateKernel>::new(resources, source, progress)?)
    })
}

/// Makes an empty plane under Life, which needs no room under the memory cap.
pub(super) fn empty(resources: &Resources) -> Box<dyn Engine> {
    Box::new(HashLifeEngine::<BitKernel>::empty(resources, &Rule::LIFE))
}

fn suitability(workload: Workload<'_>, _: &Resources) -> Suitability {
    match workload.cells {
        Some(cells) if cells.tree().is_some() || is_small(cells) => Suitability::Best,
        Some(cells) if is_machine(cells, workload.rule) => Suitability::Best,
        _ => Suitability::Poor,
    }
}

/// Under a table, cells that leave most of their blocks empty have been designed, and are regular
/// however many they are.
fn is_machine(cells: &Cells, rule: &Rule) -> bool {
    let area = cells.blocks().len() as u128 * BLOCK_SIDE.pow(2) as u128;
    matches!(rule.kind(), RuleKind::Table(_)) && 3 * cells.population() < area
}

fn is_small(cells: &Cells) -> bool {
    let bytes = cells.memory_bytes();
    bytes < MAX_DENSE_BYTES || (bytes < MAX_SPARSE_BYTES && cells.population() <= bytes.into())
}

struct HashLifeEngine<K: Kernel> {
    resources: Resources,
    rule: Rule,
    grid: Grid,
    generation: u64,
    revision: u64,
    forest: Forest<K::Leaf>,
    root: Root,
    summaries: Summaries,
    tints: Tints,
    allowance: Allowance,
    planner: LeapPlanner<K>,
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

/// Applies [`Cells::toggle`] to a leaf.
fn toggled<L: Leaf>(leaf: &L, flips: &L) -> L {
    leaf.merged(flips, |state, flip| state ^ flip)
}

impl<K: Kernel> HashLifeEngine<K> {
    fn new(
        resources: &Resources,
        source: Source<'_>,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let mut engine = Self::empty(resources, source.rule());
        engine.load(source, progress)?;
        Ok(engine)
    }

    fn empty(resources: &Resources, rule: &Rule) -> Self {
        Self {
            resources: resources.clone(),
            rule: rule.clone(),
            grid: Grid::PLANE,
            generation: 0,
            revision: 0,
            forest: Forest::default(),
            root: Root::EMPTY,
            summaries: Summaries::default(),
            tints: Tints::default(),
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
            Source::Snapshot(Snapshot { cells: SavedCells::Tree(tree), .. })
                if let Some(tree) = (&**tree as &dyn Any).downcast_ref::<Tree<K::Leaf>>() =>
            {
                self.forest.add_tree(&tree.forest, tree.root)
            }
            Source::Snapshot(snapshot) => self.add_cells(&snapshot.to_cells(), progress)?,
            Source::Pattern(pattern) => self.add_cells(&pattern.cells, progress)?,
            Source::Soup(spec) => {
                // Random cells share no nodes, so their tree is never smaller than their blocks.
                self.check_room(BlockPos::bytes_covering(spec.soup.rect()))?;
                self.add_cells(&spec.cells(progress)?, progress)?
            }
        };
        self.try_set_root(root)?;
        self.grid = source.grid();
        self.generation = source.generation();
        self.set_rule(source.rule())
    }

    fn add_cells(&mut self, cells: &Cells, progress: &Progress) -> Result<Root, BoardError> {
        Ok(K::Leaf::add_cells(&mut self.forest, cells, progress)?)
    }

    fn check_room(&self, needed: u64) -> Result<(), BoardError> {
        let available = self.allowance.ceiling();
        if needed <= available {
            return Ok(());
        }
        let side =
            (available / Forest::<K::Leaf>::bytes_for(3, 1) * 3).isqrt() * K::Leaf::SIDE as u64;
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

impl<K: Kernel> Engine for HashLifeEngine<K> {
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
        let occupied = summary.blocks.saturating_mul((BLOCK_SIDE * BLOCK_SIDE) as u64);
        let whole = u64::from(self.grid.width()) * u64::from(self.grid.height());
        self.latest_counts = Counts {
            generation: self.generation,
            population: summary.population,
            fingerprint: summary.hash,
            area: if self.grid.is_finite() { whole } else { occupied },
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

    fn read(&mut self, region: Region<'_>, progress: &Progress) -> Result<Cells, BoardError> {
        let root = match region {
            Region::All => self.root,
            Region::Rect(rect) => self.forest.clipped(self.root, rect),
            Region::Cells(cells) => {
                let asked = self.add_cells(cells, progress)?;
                self.forest.merged(self.root, asked, |own, asked| own.within(&asked.live()))
            }
        };
        let cells = K::Leaf::cells_of(&self.forest, root, &mut self.summaries);
        self.keep_within_allowance();
        Ok(cells)
    }

    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        let flips = self.add_cells(cells, progress)?;
        let flips = self.forest.clipped(flips, self.grid.extent());
        let root = self.forest.merged(self.root, flips, toggled);
        self.try_set_root(root)
    }

    fn can_adopt(&self, rule: &Rule) -> bool {
        K::runs(rule)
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
        let cells = SavedCells::Tree(Box::new(Tree::copied_from(&self.forest, self.root, summary)));
        Ok(Snapshot {
            rule: self.rule.clone(),
            grid: self.grid,
            generation: self.generation,
            engine: INFO.name,
            cells,
        })
    }

    fn reload(&mut self, source: Source<'_>) -> Result<bool, BoardError> {
        if !self.can_adopt(source.rule()) {
            return Ok(false);
        }
        self.load(source, &Progress::default())?;
        Ok(true)
    }

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError> {
        let snapshot = self.snapshot()?;
        (INFO.create)(&self.resources, Source::Snapshot(&snapshot), &Progress::default())
    }
}
