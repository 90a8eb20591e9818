//! The GPU engine. It holds a board as a *pool* of bit-packed tiles in two storage textures. A
//! *pass* reads the front texture, advances up to 12 generations and writes the back one, and then
//! the two swap. The host keeps a table of which tile is in which *slot* of the pool.

mod allocation;
mod atlas;
mod batch;
mod codegen;
mod copying;
mod fields;
mod growth;
mod layout;
mod pacing;
mod passes;
mod pool;
mod receipts;
mod records;
mod shaders;
mod snapshot;
mod soup;
mod stepping;
mod submissions;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod transfer;

use super::error::BoardError;
use super::field::{Contrast, Draw, FieldRequest, Lattice, Viewport};
use super::interface::{Counts, Engine, EngineInfo, Region, Source, Suitability, Usage, Workload};
use super::resources::Resources;
use super::snapshot::{PendingSnapshot, SavedCells, SavedTiles, Snapshot};
use crate::gpu::{Buffer, Gpu, Texture, Tuning};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use layout::Layout;
use pacing::Pacer;
use pool::{Pool, atlas_fitting};
use std::any::Any;
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;
use table::TileTable;

pub(crate) use batch::{BoardBatch, BoardCells, BoardCounts};
pub(super) use stepping::activity_generations;

pub(super) const TILE_CELLS: u32 = layout::TILE_WIDTH * layout::TILE_HEIGHT;

pub(super) const INFO: EngineInfo = EngineInfo {
    name: "gpu",
    title: "GPU",
    check,
    suitability,
    create,
    needs_gpu: true,
    start_seconds: 0.05,
    load_seconds_per_cell: 1e-9,
    // A pass is two dispatches, which take some microseconds on any GPU.
    max_rate: 3e6,
    has_cache: false,
};

fn check(rule: &Rule, _: Grid) -> Result<(), String> {
    let runs = rule.ranged().map_or(0, codegen::most_runs);
    if runs <= codegen::MAX_RUNS {
        return Ok(());
    }
    Err(format!(
        "neighbourhoods of up to {} runs of equal weights, and not {runs}",
        codegen::MAX_RUNS
    ))
}

/// On a board of up to this many cells, a GPU spends more time starting passes than running them.
const SMALL_AREA: u64 = 512 * 512;

fn suitability(workload: Workload<'_>, resources: &Resources) -> Suitability {
    // A small board is judged first, because looking for a GPU takes longer than most of them run.
    if workload.area <= SMALL_AREA {
        Suitability::Hopeless
    } else if resources.has_hardware_gpu() {
        Suitability::Good
    } else if workload.rule.is_outer_totalistic() || codegen::takes_whole_tiles(workload.rule) {
        Suitability::Hopeless
    } else if workload.rule.ranged().is_some() {
        // A short range is bit-sliced here and can sleep, so even a software driver beats the CPU engine.
        Suitability::Good
    } else {
        // A software driver compiles each rule, so it can win where the CPU engine interprets one.
        Suitability::Poor
    }
}

fn create(
    resources: &Resources,
    source: Source<'_>,
    progress: &Progress,
) -> Result<Box<dyn Engine>, BoardError> {
    let gpu = resources.gpu()?;
    let engine = match source {
        Source::Soup(spec) => GpuEngine::random(resources, spec, progress)?,
        Source::Pattern(pattern) => GpuEngine::from_cells(gpu, source, &pattern.cells, progress)?,
        Source::Snapshot(snapshot @ Snapshot { cells: SavedCells::Tiles(tiles), .. })
            if snapshot.engine == INFO.name =>
        {
            let layout = Layout::new(snapshot.grid, &snapshot.rule);
            let mut engine = GpuEngine::empty(gpu, layout, &snapshot.rule)?;
            engine.restore_tiles(snapshot, tiles)?;
            engine
        }
        Source::Snapshot(snapshot) => {
            GpuEngine::from_cells(gpu, source, &snapshot.to_cells(), progress)?
        }
    };
    Ok(Box::new(engine))
}

/// Estimates how much of the memory cap a board of this size takes.
pub(crate) fn memory_for(width: u32, height: u32, rule: &Rule) -> u64 {
    let [columns, rows] =
        [width.div_ceil(layout::TILE_WIDTH), height.div_ceil(layout::TILE_HEIGHT)];
    (1 + u64::from(columns) * u64::from(rows)).saturating_mul(pool::bytes_per_slot(rule.planes()))
}

pub(super) struct GpuEngine {
    gpu: Gpu,
    tuning: Tuning,
    pool: Pool,
    table: TileTable,
    rule: Rule,
    /// The tables that the rule's kernel looks up, which generations take in turn.
    lookups: Vec<Texture>,
    generation: u64,
    /// This rises with every change. A tile that is written is stamped with the new revision, which
    /// tells surveys and fields what to look at again.
    revision: u64,
    pacer: Pacer,
    in_flight: VecDeque<submissions::InFlight>,
    receipts: receipts::Receipts,
    passes: stepping::PassState,
    frontier: growth::Frontier,
    /// The slots whose records have not been uploaded yet, and whether each holds a new tile.
    stale_links: BTreeMap<u32, bool>,
    surveys: survey::Surveys,
    fields: fields::FieldBuffers,
    /// These carry a list and bulk data between the host and one kernel at a time.
    scratch: [Buffer; 2],
}

impl GpuEngine {
    /// Loads `cells`, with the grid, rule and generation of `source`.
    fn from_cells(
        gpu: &Gpu,
        source: Source<'_>,
        cells: &Cells,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        let layout = Layout::new(source.grid(), source.rule());
        let mut engine = Self::empty(gpu, layout, source.rule())?;
        engine.generation = source.generation();
        engine.flip(cells, transfer::OnCancel::Leave, progress)?;
        // A new revision makes even an empty board get counted at its own generation.
        engine.next_revision();
        Ok(engine)
    }

    fn empty(gpu: &Gpu, layout: Layout, rule: &Rule) -> Result<Self, BoardError> {
        gpu.check_stepping()?;
        rule.check_grid(layout.grid)?;
        // A finite board that cannot fit is refused before its table, which is large too, is built.
        let [columns, rows] = layout.finite_tiles().unwrap_or_default().map(u64::from);
        atlas_fitting(gpu, &layout, [1 + columns * rows; 2], gpu.budget().room())?;
        Self::with_table(gpu, TileTable::new(layout), rule)
    }

    fn with_table(gpu: &Gpu, table: TileTable, rule: &Rule) -> Result<Self, BoardError> {
        let tuning = gpu.tuning();
        let room = gpu.budget().room();
        let atlas = atlas_fitting(gpu, &table.layout, [table.slots().into(); 2], room)?;
        let mut pool = Pool::new(gpu, tuning, atlas, &table)?;
        pool.ensure_back_buffer()?;
        Ok(Self {
            gpu: gpu.clone(),
            tuning,
            pool,
            lookups: codegen::lookups(gpu, rule, table.layout.grid),
            table,
            rule: rule.clone(),
            generation: 0,
            revision: 0,
            pacer: Pacer::new(tuning.pacing),
            in_flight: VecDeque::new(),
            receipts: receipts::Receipts::new(gpu)?,
            passes: Default::default(),
            frontier: Default::default(),
            stale_links: BTreeMap::new(),
            surveys: Default::default(),
            fields: fields::FieldBuffers::new(gpu),
            scratch: [(); 2].map(|()| gpu.storage("scratch", 1 << 12)),
        })
    }

    fn grid(&self) -> Grid {
        self.table.layout.grid
    }

    /// Starts a new revision, and returns the stamp for the tiles that are written in it.
    fn next_revision(&mut self) -> u32 {
        self.passes.discard_back_buffer();
        self.revision += 1;
        self.revision as u32
    }
}

impl Engine for GpuEngine {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn usage(&self) -> Usage {
        Usage { memory_bytes: self.pool.memory.bytes(), busy_time: self.pacer.stepping_time }
    }

    fn stride(&self) -> u64 {
        self.full_pass().generations.into()
    }

    fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        // The adapter may have been measured since the last slice.
        self.tuning = self.gpu.tuning();
        self.pacer.pacing = self.tuning.pacing;
        self.pacer.present_time = self.gpu.present_time();
        self.queue_slice(limit)
    }

    fn finish(&mut self) -> Result<(), BoardError> {
        self.wait_until(|engine| engine.in_flight.is_empty())
    }

    fn warm_up(&self) -> Result<(), BoardError> {
        self.compile(&self.full_pass())?;
        self.compile(&self.pass_of(1))
    }

    fn request_counts(&mut self) -> Result<Duration, BoardError> {
        self.request_survey()
    }

    fn latest_counts(&self) -> Counts {
        self.surveys.counts(self.grid())
    }

    fn latest_bounds(&self) -> Option<CellRect> {
        self.table.bounds()
    }

    fn read(&mut self, region: Region<'_>, progress: &Progress) -> Result<Cells, BoardError> {
        match region {
            Region::All => self.read_within(None, progress),
            Region::Rect(rect) => self.read_within(Some(rect), progress),
            Region::Cells(cells) => {
                Ok(self.read_tiles(self.tiles_under(cells)?, progress)?.intersection(cells))
            }
        }
    }

    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        self.flip(cells, transfer::OnCancel::Revert, progress)
    }

    fn set_rule(&mut self, rule: &Rule) -> Result<(), BoardError> {
        rule.check_grid(self.grid())?;
        self.lay_out_for(rule)?;
        if self.rule != *rule {
            self.rule = rule.clone();
            self.lookups = codegen::lookups(&self.gpu, rule, self.grid());
        }
        self.next_revision();
        Ok(())
    }

    fn snapshot_bytes(&self) -> u64 {
        SavedTiles::bytes_for(
            self.surveys.occupied_tiles,
            self.table.layout.tiles.size,
            self.pool.planes,
        )
    }

    fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        self.read_snapshot()
    }

    fn start_snapshot(&mut self) -> Result<Option<PendingSnapshot>, BoardError> {
        self.set_snapshot_aside()
    }

    /// Only a snapshot whose tiles lie where this pool's do can be loaded in place.
    fn reload(&mut self, source: Source<'_>) -> Result<bool, BoardError> {
        if let Source::Snapshot(snapshot) = source
            && snapshot.engine == INFO.name
            && let SavedCells::Tiles(tiles) = &snapshot.cells
            && Layout::new(snapshot.grid, &snapshot.rule) == self.table.layout
        {
            self.restore_tiles(snapshot, tiles)?;
            return Ok(true);
        }
        Ok(false)
    }

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError> {
        Ok(Box::new(self.copy()?))
    }
}

impl Draw for GpuEngine {
    fn revision(&self) -> u64 {
        self.revision
    }

    fn contrast(&self) -> Option<Contrast> {
        self.passes.contrast(&self.activity_pass())
    }

    fn has_heat_in(&self, viewport: &Viewport) -> bool {
        self.passes.covers(self.tiles_in(viewport))
    }

    fn prepare_activity(&mut self, viewport: Option<&Viewport>) -> Result<bool, BoardError> {
        self.look_ahead(viewport.map(|viewport| self.tiles_in(viewport)).unwrap_or_default())
    }

    fn prepare_twin(&mut self, twin: &mut dyn Any) -> Result<u128, BoardError> {
        let twin: &mut Self = twin.downcast_mut().expect("a twin is on the same engine");
        self.copy_to_back_buffer(twin).map(u128::from)
    }

    fn lattice(&self, viewport: &Viewport) -> Lattice {
        self.field_window(viewport).lattice
    }

    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError> {
        self.queue_field(request)
    }
}
