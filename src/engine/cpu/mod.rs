//! The CPU engine, which runs every rule but those that need a decision tree, with vector instructions on all cores.
//!
//! A board is cut into tiles of 52x48 cells. A *pass* widens each awake tile to a *window* of 64x64
//! cells, which fits in eight AVX-512 registers, advances that by up to six generations, and writes
//! the middle to a second buffer. [`ranged`] advances rules with a wider neighbourhood.

mod bits;
mod cells;
mod counts;
mod draw;
mod kernel;
mod layout;
mod passes;
mod ranged;
#[cfg(test)]
mod tests;
mod tiles;
mod window;

pub(crate) use kernel::SquareStepper;
pub(crate) use kernel::vector::Width;

use super::error::BoardError;
use super::host_fields::PatchBuffers;
use super::interface::{Counts, Engine, EngineInfo, Region, Source, Suitability, Usage};
use super::resources::Resources;
use super::snapshot::{SavedCells, SavedTiles, Snapshot};
use super::tile_grid::TilePos;
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::{Rule, RuleKind};
use crate::life::soup::SoupSpec;
use counts::Totals;
use fearless_simd::Level;
use kernel::Kernel;
use layout::{HEIGHT, Layout, Rows, WIDTH};
use passes::{MIN_SHARED_TILES, Passes};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};
use tiles::Tiles;
use window::PassSpec;

/// One call of [`Engine::advance`] works for about this long.
const SLICE: Duration = Duration::from_millis(4);

pub(super) const INFO: EngineInfo = EngineInfo {
    name: "cpu",
    title: "CPU",
    check,
    suitability: |_, _| Suitability::Fair,
    create: |resources, source, progress| {
        Ok(Box::new(CpuEngine::new(resources, source, kernel::vector::best_level(), progress)?))
    },
    needs_gpu: false,
    start_seconds: 0.0,
    load_seconds_per_cell: 1e-9,
    max_rate: 1e8,
    has_cache: false,
};

fn check(rule: &Rule, grid: Grid) -> Result<(), String> {
    if grid.twist().is_some() {
        Err(format!("grids that are not twisted, and not {grid}"))
    } else if matches!(rule.kind(), RuleKind::Table(_)) {
        Err(format!(
            "Life-like, isotropic, MAP, Generations and Larger than Life rules, and not {rule}"
        ))
    } else {
        Ok(())
    }
}

struct CpuEngine {
    resources: Resources,
    rule: Rule,
    kernel: Kernel,
    generation: u64,
    revision: u64,
    tiles: Tiles,
    passes: Passes,
    busy_time: Duration,
    totals: Totals,
    /// The generation that `totals` and the tiles' facts describe.
    counted_generation: u64,
    heat: Option<Heat>,
    patch_buffers: Option<PatchBuffers>,
}

/// What a field can show as heat.
enum Heat {
    /// The tiles are run on as they are drawn. If `starts_from_back` is set, the back buffer holds
    /// a finished pass that they start from.
    Activity { spec: PassSpec, starts_from_back: bool },
    /// The back buffer holds the next generation.
    NextGeneration,
    /// The cells that differ on another board.
    Twin(FxHashMap<TilePos, Rows>),
}

impl CpuEngine {
    fn new(
        resources: &Resources,
        source: Source<'_>,
        level: Level,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let rule = source.rule();
        let tiles =
            Tiles::new(Layout::new(source.grid()), rule.planes() as usize, &resources.budget())?;
        let kernel = Kernel::new(rule, source.grid(), level);
        let mut engine = Self {
            resources: resources.clone(),
            rule: rule.clone(),
            passes: Passes::new(&kernel, resources.threads()),
            kernel,
            generation: source.generation(),
            revision: 0,
            tiles,
            busy_time: Duration::ZERO,
            totals: Totals::default(),
            counted_generation: source.generation(),
            heat: None,
            patch_buffers: None,
        };
        match source {
            Source::Soup(spec) => engine.fill(spec, progress)?,
            Source::Pattern(pattern) => engine.toggle(&pattern.cells, progress)?,
            Source::Snapshot(snapshot) => {
                if !engine.reload(source)? {
                    engine.toggle(&snapshot.to_cells(), progress)?;
                }
            }
        }
        Ok(engine)
    }

    fn fill(&mut self, spec: &SoupSpec, progress: &Progress) -> Result<(), BoardError> {
        let [first, last] = self.tiles.make_room_for(spec.soup.rect())?;
        let Tiles { front, planes, layout, .. } = &mut self.tiles;
        let [columns, rows] =
            [last.x - first.x + 1, last.y - first.y + 1].map(|count| count as usize);
        let output = &mut front[*planes..][..rows * columns * *planes];
        let generator = spec.generator();
        let done = AtomicU64::new(0);
        let fill_row = |(row, tiles): (usize, &mut [Rows])| {
            progress.report(done.fetch_add(1, Relaxed), rows as u64)?;
            let first = TilePos { y: first.y + row as i32, ..first };
            cells::fill_with_soup(tiles, *planes, first, layout, &generator);
            Ok(())
        };
        let row_length = columns * *planes;
        if self.resources.threads() == 1 || rows * columns < MIN_SHARED_TILES {
            return output.chunks_mut(row_length).enumerate().try_for_each(fill_row);
        }
        self.resources
            .in_pool(|| output.par_chunks_mut(row_length).enumerate().try_for_each(fill_row))
    }

    fn grid(&self) -> Grid {
        self.tiles.layout.grid
    }

    /// Returns the pass that advances this many generations from the present one.
    fn pass_of(&self, generations: usize) -> PassSpec {
        let parity = if self.kernel.alternates { self.generation % 2 } else { 0 };
        PassSpec { generations, parity: parity as usize }
    }

    /// Runs `work` on the thread pool if enough tiles are awake, and tells it whether it is there.
    fn timed<T: Send>(&mut self, work: impl FnOnce(&mut Self, bool) -> T + Send) -> T {
        let started = Instant::now();
        // A tile takes many times longer under a wide neighbourhood.
        let least = MIN_SHARED_TILES / if self.kernel.sums(0).is_some() { 8 } else { 1 };
        let outcome = if self.resources.threads() > 1 && self.tiles.awake.len() >= least {
            self.resources.clone().in_pool(|| work(self, true))
        } else {
            work(self, false)
        };
        self.busy_time += started.elapsed();
        outcome
    }

    /// Runs one slice of a pass without adopting it, and says whether the pass is finished.
    fn work_on(&mut self, spec: PassSpec, is_shared: bool) -> Result<bool, BoardError> {
        match self.passes.work(&mut self.tiles, &self.kernel, spec, is_shared) {
            Err(BoardError::TooLarge { available, .. }) => {
                Err(BoardError::Outgrown { generation: self.generation, available })
            }
            Err(BoardError::OutOfReach) => Err(BoardError::EdgeOfPlane),
            outcome => outcome,
        }
    }

    /// Must be called before the cells or the rule change.
    fn begin_edit(&mut self) {
        self.passes.discard();
        self.heat = None;
        self.revision += 1;
    }

    fn count(&mut self) {
        self.totals.update(&mut self.tiles, self.kernel.level);
        self.counted_generation = self.generation;
    }
}

impl Engine for CpuEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn usage(&self) -> Usage {
        Usage { memory_bytes: self.tiles.memory_bytes(), busy_time: self.busy_time }
    }

    fn stride(&self) -> u64 {
        self.kernel.max_pass_length() as u64
    }

    fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        let target = self.generation.saturating_add(limit);
        let deadline = Instant::now() + SLICE;
        if matches!(self.heat, Some(Heat::Activity { .. } | Heat::NextGeneration)) {
            self.heat = None;
        }
        self.timed(|engine, is_shared| {
            while engine.generation < target {
                let longest = (target - engine.generation).min(engine.stride()) as usize;
                let begun = engine.passes.begun().filter(|begun| begun.generations <= longest);
                let mut spec = begun.unwrap_or(engine.pass_of(longest));
                let mut outcome = engine.work_on(spec, is_shared);
                // A run stops only where one more generation does not fit, so that a replay gets as
                // far however it is cut into passes.
                if outcome.is_err() && spec.generations > 1 {
                    spec = engine.pass_of(1);
                    outcome = engine.work_on(spec, is_shared);
                }
                if outcome? {
                    engine.passes.adopt(&mut engine.tiles);
                    engine.generation += spec.generations as u64;
                    engine.revision += 1;
                    engine.heat = None;
                }
                if Instant::now() >= deadline {
                    break;
                }
            }
            Ok(())
        })
    }

    fn request_counts(&mut self) -> Result<Duration, BoardError> {
        let started = Instant::now();
        self.count();
        Ok(started.elapsed())
    }

    fn latest_counts(&self) -> Counts {
        let grid = self.grid();
        let area = if grid.is_finite() {
            u64::from(grid.width()) * u64::from(grid.height())
        } else {
            self.totals.occupied_tiles * (WIDTH * HEIGHT) as u64
        };
        Counts {
            generation: self.counted_generation,
            population: self.totals.population.into(),
            fingerprint: self.totals.hash,
            area,
        }
    }

    fn latest_bounds(&self) -> Option<CellRect> {
        counts::bounds(&self.tiles)
    }

    fn read(&mut self, region: Region<'_>, progress: &Progress) -> Result<Cells, BoardError> {
        let tiles = &self.tiles;
        Ok(match region {
            Region::All => tiles.read(&Vec::from_iter(tiles.in_use.iter()), progress)?,
            Region::Rect(rect) => tiles.read(&tiles.slots_in(rect), progress)?.clipped(rect),
            Region::Cells(cells) => {
                let under = tiles.tiles_under(cells)?.into_iter();
                let slots: Vec<usize> = under.filter_map(|tile| tiles.slot_of(tile)).collect();
                tiles.read(&slots, progress)?.intersection(cells)
            }
        })
    }

    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        self.begin_edit();
        self.tiles.toggle(cells, progress)
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), BoardError> {
        self.begin_edit();
        let planes = rule.planes() as usize;
        if planes != self.tiles.planes {
            let budget = self.resources.budget();
            self.tiles = self.tiles.copy(planes, &budget, self.tiles.memory_bytes())?;
        }
        if self.rule != *rule {
            self.rule = rule.clone();
            self.kernel = Kernel::new(rule, self.grid(), self.kernel.level);
            self.passes = Passes::new(&self.kernel, self.resources.threads());
        }
        Ok(())
    }

    fn snapshot_bytes(&self) -> u64 {
        let size = self.tiles.layout.tiles.size;
        SavedTiles::bytes_for(self.totals.occupied_tiles, size, self.tiles.planes as u32)
    }

    fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        self.count();
        Ok(Snapshot {
            rule: self.rule.clone(),
            grid: self.grid(),
            generation: self.generation,
            engine: INFO.name,
            cells: SavedCells::Tiles(self.tiles.save()),
        })
    }

    /// Only this engine's own snapshots of the same grid are loaded in place.
    fn reload(&mut self, source: Source<'_>) -> Result<bool, BoardError> {
        let Source::Snapshot(snapshot @ Snapshot { cells: SavedCells::Tiles(saved), .. }) = source
        else {
            return Ok(false);
        };
        if snapshot.engine != INFO.name || snapshot.grid != self.grid() {
            return Ok(false);
        }
        self.set_rule(&snapshot.rule)?;
        self.passes = Passes::new(&self.kernel, self.resources.threads());
        self.tiles.restore(saved)?;
        self.generation = snapshot.generation;
        self.count();
        self.tiles.remember_copies(saved);
        Ok(true)
    }

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError> {
        Ok(Box::new(Self {
            resources: self.resources.clone(),
            rule: self.rule.clone(),
            kernel: self.kernel.clone(),
            tiles: self.tiles.copy(self.tiles.planes, &self.resources.budget(), 0)?,
            passes: Passes::new(&self.kernel, self.resources.threads()),
            busy_time: Duration::ZERO,
            heat: None,
            patch_buffers: None,
            ..*self
        }))
    }
}
