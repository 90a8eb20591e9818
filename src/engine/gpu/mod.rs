//! The GPU engine: a pool of bit-packed tiles, and the host's table of them.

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
mod window;

use super::{
    BoardError, Contrast, Counts, Engine, EngineKind, FieldRequest, Lattice, Revision, SavedBoard,
    Snapshot, Viewport,
};
use crate::gpu::{Buffer, Gpu, Texture, Tuning};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use layout::Layout;
use pacing::Pacer;
use pool::{Pool, atlas_fitting};
use std::any::Any;
use std::collections::VecDeque;
use std::time::Duration;
use table::Table;

pub(crate) use batch::{BoardBatch, BoardCells, BoardCounts};
pub(super) use stepping::activity_generations;

pub(super) const TILE_CELLS: u32 = layout::TILE_WIDTH * layout::TILE_HEIGHT;

/// About what a board of this size takes of the memory cap.
pub(crate) fn memory_for(width: u32, height: u32, rule: Rule) -> u64 {
    let [columns, rows] =
        [width.div_ceil(layout::TILE_WIDTH), height.div_ceil(layout::TILE_HEIGHT)];
    (1 + u64::from(columns) * u64::from(rows)).saturating_mul(pool::bytes_per_slot(rule.planes()))
}

pub(super) struct GpuEngine {
    gpu: Gpu,
    tuning: Tuning,
    pool: Pool,
    table: Table,
    rule: Rule,
    /// What the rule's kernel looks up.
    lookup: Texture,
    generation: u64,
    /// Tiles that are written are stamped with the number of the state that they become part of.
    revision: Revision,
    pacer: Pacer,
    in_flight: VecDeque<submissions::InFlight>,
    stepper: stepping::Stepper,
    frontier: growth::Frontier,
    surveys: survey::Surveys,
    fields: fields::FieldBuffers,
    /// For a list and for bulk data, between the host and one kernel at a time.
    scratch: [Buffer; 2],
}

impl GpuEngine {
    pub fn load(gpu: &Gpu, pattern: &Pattern, progress: &Progress) -> Result<Self, BoardError> {
        // With the origin in the middle of a tile, a small pattern wakes one tile and not four.
        let layout = Layout::new(pattern.grid, CellPos::new(-52, -64), pattern.rule);
        let mut engine = Self::empty(gpu, Tuning::of(gpu), layout, pattern.rule)?;
        engine.generation = pattern.generation;
        engine.flip(&pattern.cells, transfer::OnCancel::Leave, progress)?;
        // Even an empty board is to be counted at its own generation.
        engine.revise();
        Ok(engine)
    }

    /// An empty plane, which may pass the cap for as long as the board that it replaces lives.
    pub fn stand_in(gpu: &Gpu) -> Result<Self, BoardError> {
        let table = Table::new(Layout::new(Grid::PLANE, CellPos::default(), Rule::LIFE));
        Self::with_table(gpu, Tuning::of(gpu), table, Rule::LIFE, u64::MAX)
    }

    fn empty(gpu: &Gpu, tuning: Tuning, layout: Layout, rule: Rule) -> Result<Self, BoardError> {
        rule.check_grid(layout.grid)?;
        // A finite board that cannot fit is refused before its table, which is large too, is built.
        let [columns, rows] = layout.finite_tiles().unwrap_or_default().map(u64::from);
        let room = gpu.empty_reservation().room();
        atlas_fitting(gpu, tuning, layout.planes, [1 + columns * rows; 2], room)?;
        Self::with_table(gpu, tuning, Table::new(layout), rule, room)
    }

    fn with_table(
        gpu: &Gpu,
        tuning: Tuning,
        table: Table,
        rule: Rule,
        room: u64,
    ) -> Result<Self, BoardError> {
        let atlas =
            atlas_fitting(gpu, tuning, table.layout.planes, [table.slots().into(); 2], room)?;
        let mut pool = Pool::new(gpu, tuning, atlas, &table)?;
        pool.ensure_spare()?;
        Ok(Self {
            gpu: gpu.clone(),
            tuning,
            pool,
            table,
            rule,
            lookup: codegen::lookup(gpu, rule),
            generation: 0,
            revision: Revision::of_new_board(),
            pacer: Pacer::new(tuning.pacing),
            in_flight: VecDeque::new(),
            stepper: Default::default(),
            frontier: Default::default(),
            surveys: Default::default(),
            fields: fields::FieldBuffers::new(gpu),
            scratch: [(); 2].map(|()| gpu.storage("scratch", 1 << 12)),
        })
    }

    /// Starts a new state, and returns the stamp for the tiles that are written into it.
    fn revise(&mut self) -> u32 {
        self.stepper.drop_spare_cells();
        self.revision.number += 1;
        self.revision.number as u32
    }
}

impl Engine for GpuEngine {
    fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    fn grid(&self) -> Grid {
        self.table.layout.grid
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError> {
        rule.check_grid(self.grid())?;
        self.lay_out_for(rule)?;
        if std::mem::replace(&mut self.rule, rule) != rule {
            self.lookup = codegen::lookup(&self.gpu, rule);
        }
        self.revise();
        Ok(())
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn revision(&self) -> Revision {
        self.revision
    }

    fn memory_bytes(&self) -> u64 {
        self.pool.memory.bytes()
    }

    fn kind(&self) -> EngineKind {
        EngineKind::Gpu
    }

    fn stride(&self) -> u64 {
        self.full_step().generations.into()
    }

    fn set_tuning(&mut self, tuning: Tuning) {
        (self.tuning, self.pacer.pacing) = (tuning, tuning.pacing);
    }

    fn busy_time(&self) -> Duration {
        self.pacer.stepping_time
    }

    fn warm_up(&self) -> Result<(), BoardError> {
        self.compile(self.full_step())?;
        self.compile(self.step_of(1))
    }

    fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        if limit == 0 { Ok(()) } else { self.queue_slice(limit) }
    }

    fn finish(&mut self) -> Result<(), BoardError> {
        self.wait_until(|engine| engine.in_flight.is_empty())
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

    fn counts(&mut self) -> Result<Counts, BoardError> {
        self.survey()?;
        Ok(Counts { generation: self.generation, ..self.latest_counts() })
    }

    fn read(&mut self, within: Option<CellRect>, progress: &Progress) -> Result<Cells, BoardError> {
        self.read_within(within, progress)
    }

    fn live_among(&mut self, cells: &Cells) -> Result<Cells, BoardError> {
        Ok(self.read_tiles(self.tiles_under(cells)?, &Progress::default())?.shared_with(cells))
    }

    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        self.flip(cells, transfer::OnCancel::Revert, progress)
    }

    fn snapshot_bytes(&self) -> u64 {
        snapshot::bytes_for(self.surveys.occupied_tiles, self.pool.planes)
    }

    fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        Ok(Box::new(self.save_tiles()?))
    }

    fn can_restore(&self, snapshot: &dyn SavedBoard) -> bool {
        self.restorable(snapshot).is_some()
    }

    fn restore(&mut self, snapshot: &dyn SavedBoard) -> Result<(), BoardError> {
        self.restore_tiles(self.restorable(snapshot).expect("the caller checks `can_restore`"))
    }

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError> {
        Ok(Box::new(self.copy()?))
    }

    fn contrast(&self) -> Option<Contrast> {
        self.stepper.contrast(self.activity_step())
    }

    fn prepare_activity(&mut self) -> Result<bool, BoardError> {
        self.look_ahead()
    }

    fn prepare_twin(&mut self, twin: &mut dyn Engine) -> Result<u128, BoardError> {
        let twin = (twin as &mut dyn Any).downcast_mut().expect("a twin is a duplicate");
        self.copy_to_spare(twin).map(Into::into)
    }

    fn lattice(&self, viewport: &Viewport) -> Lattice {
        window::Window::showing(&self.table.layout, viewport).lattice()
    }

    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError> {
        self.queue_field(request)
    }
}
