//! A board: what it is made from, and what can be asked of it.

mod contrast;
mod growth;
mod layout;
mod pacing;
mod passes;
mod pool;
mod snapshot;
mod soup;
mod stepping;
mod survey;
mod table;
mod transfer;

pub(crate) use contrast::Contrast;
pub(crate) use layout::{TILE_HEIGHT, TILE_WIDTH, TilePos};
pub(crate) use pool::{SLOTS_PER_DISPATCH, slot_ranges};
pub(crate) use snapshot::Snapshot;
pub use soup::Soup;

use super::BoardError;
use crate::gpu::Gpu;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use growth::Frontier;
use layout::Layout;
use pool::{Atlas, Pool};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use stepping::Stepper;
use survey::Totals;
use table::Table;

/// Cells on the GPU, with their rule and generation. Every method blocks until its work is done.
pub struct Board {
    gpu: Gpu,
    pool: Pool,
    table: Table,
    rule: Rule,
    generation: u64,
    revision: Revision,
    stepper: Stepper,
    frontier: Frontier,
    totals: Totals,
    contrast: Option<Contrast>,
}

/// Names one state of one board's textures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    pub board: u64,
    /// Tiles that are written carry the stamp of the state that they become part of.
    pub stamp: u32,
}

impl Revision {
    fn next_stamp(self) -> u32 {
        self.stamp.wrapping_add(1)
    }

    fn advance(&mut self) {
        self.stamp = self.next_stamp();
    }
}

impl Board {
    /// Puts `pattern` on its own grid, with its own rule and generation.
    pub fn new(gpu: &Gpu, pattern: &Pattern) -> Result<Self, BoardError> {
        Self::load(gpu, pattern, &Progress::default())
    }

    pub(crate) fn load(
        gpu: &Gpu,
        pattern: &Pattern,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        if pattern.cells.bounds().is_some_and(|bounds| !pattern.grid.extent().encloses(bounds)) {
            let mut placed = pattern.clone();
            placed.place_on(pattern.grid)?;
            return Self::load(gpu, &placed, progress);
        }
        // With the origin in the middle of a tile, a small pattern wakes one tile and not four.
        let layout = Layout::new(pattern.grid, CellPos::new(-52, -64));
        let mut board = Self::empty(gpu, Table::for_new_board(gpu, layout)?, pattern.rule)?;
        board.generation = pattern.generation;
        board.toggle_with(&pattern.cells, progress)?;
        Ok(board)
    }

    fn empty(gpu: &Gpu, table: Table, rule: Rule) -> Result<Self, BoardError> {
        static BOARDS: AtomicU64 = AtomicU64::new(0);
        let slots = table.slots().into();
        let atlas = Atlas::fitting(gpu, slots, slots, gpu.empty_reservation().room())?;
        let mut pool = Pool::new(gpu, atlas, &table)?;
        pool.ensure_spare(gpu)?;
        Ok(Self {
            gpu: gpu.clone(),
            pool,
            table,
            rule,
            generation: 0,
            revision: Revision { board: BOARDS.fetch_add(1, Relaxed), stamp: 0 },
            stepper: Stepper::default(),
            frontier: Frontier::default(),
            totals: Totals::default(),
            contrast: None,
        })
    }

    /// Becomes an empty plane, which gives nearly all of its memory back.
    pub(crate) fn release(&mut self) -> Result<(), BoardError> {
        self.pool.memory.resize(0);
        *self = Self::new(&self.gpu, &Pattern::default())?;
        Ok(self.gpu.wait()?)
    }

    pub fn generation(&self) -> u64 {
        self.generation
    }

    pub fn grid(&self) -> Grid {
        self.table.layout.grid
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// Changes the rule from this generation on.
    pub fn set_rule(&mut self, rule: Rule) {
        self.rule = rule;
    }

    pub fn population(&mut self) -> Result<u64, BoardError> {
        Ok(self.survey()?.population)
    }

    /// The smallest rectangle around the live cells.
    pub fn bounding_box(&mut self) -> Result<Option<CellRect>, BoardError> {
        self.survey()?;
        Ok(self.table.bounds())
    }

    /// Reads the whole board back from the GPU.
    pub fn read_pattern(&mut self) -> Result<Pattern, BoardError> {
        self.read_pattern_with(&Progress::default())
    }

    pub(crate) fn read_pattern_with(&mut self, progress: &Progress) -> Result<Pattern, BoardError> {
        Ok(Pattern {
            cells: self.read_all(progress)?,
            rule: self.rule,
            grid: self.grid(),
            generation: self.generation,
            ..Pattern::default()
        })
    }

    /// Equal for equal cells on this board and its copies, and almost never otherwise.
    pub(crate) fn fingerprint(&mut self) -> Result<u64, BoardError> {
        Ok(self.survey()?.hash)
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub(crate) fn pool(&self) -> &Pool {
        &self.pool
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.table.layout
    }

    /// Slots from 1 up to this may hold tiles.
    pub(crate) fn slots(&self) -> u32 {
        self.table.slots()
    }

    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        self.pool.memory.bytes()
    }

    /// The cells that a generation stands for: all of a finite board, or else the occupied tiles.
    pub(crate) fn area(&self) -> u64 {
        let grid = self.grid();
        if grid.is_finite() {
            u64::from(grid.width()) * u64::from(grid.height())
        } else {
            self.totals.occupied_tiles * u64::from(TILE_WIDTH * TILE_HEIGHT)
        }
    }
}

impl Table {
    /// Refuses a finite board that cannot fit before building its table, which is large too.
    fn for_new_board(gpu: &Gpu, layout: Layout) -> Result<Self, BoardError> {
        let [columns, rows] = layout.finite_tiles().unwrap_or_default().map(u64::from);
        let slots = 1 + columns * rows;
        Atlas::fitting(gpu, slots, slots, gpu.empty_reservation().room())?;
        Ok(Self::new(layout))
    }
}
