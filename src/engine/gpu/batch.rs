//! Runs many small boards of one rule and grid in one pool, so that they share every dispatch.

use super::GpuEngine;
use super::layout::{Layout, TileRows};
use super::pool::bytes_per_slot;
use super::records::SoupSpan;
use super::shaders::Program;
use super::soup::soup_rows;
use super::transfer::TILES_PER_TRANSFER;
use crate::engine::error::BoardError;
use crate::engine::interface::Engine;
use crate::engine::tile_grid::TilePos;
use crate::gpu::{Gpu, Pacing};
use crate::life::geometry::Grid;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct BoardCounts {
    pub population: u64,
    /// A hash of the cells, which can be compared between any boards in any batches of the same
    /// grid.
    pub fingerprint: u64,
}

/// A copy of one board's cells in host memory.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct BoardCells(Vec<TileRows>);

/// Boards that are always at the same generation. Each is identified by its index.
pub(crate) struct BoardBatch {
    engine: GpuEngine,
    tiles_each: usize,
}

impl BoardBatch {
    /// Returns how many such boards make a good batch, leaving room for a second batch. It is 0
    /// unless the grid is finite and small.
    pub fn capacity(gpu: &Gpu, grid: Grid, rule: &Rule) -> usize {
        let layout = Layout::new(grid, rule);
        let Some([columns, rows]) = layout.finite_tiles() else { return 0 };
        // This many tiles keep the adapter busy. More would take memory and delay the first
        // results.
        let enough = if gpu.tuning().pacing == Pacing::Software { 1536 } else { 1 << 15 };
        let room = gpu.budget().room() / bytes_per_slot(layout.planes) / 3;
        (room.min(enough) / (u64::from(columns) * u64::from(rows))) as usize
    }

    fn empty(gpu: &Gpu, grid: Grid, rule: &Rule, boards: usize) -> Result<Self, BoardError> {
        let mut layout = Layout::new(grid, rule);
        layout.boards = boards as u32;
        let engine = GpuEngine::empty(gpu, layout, rule)?;
        Ok(Self { tiles_each: (engine.table.entries.len() - 1) / boards, engine })
    }

    /// There must be at least one soup, and all must have the same finite grid and the same rule.
    pub fn from_soups(gpu: &Gpu, soups: &[SoupSpec]) -> Result<Self, BoardError> {
        soups.iter().try_for_each(SoupSpec::check).map_err(BoardError::InvalidSoup)?;
        let mut batch = Self::empty(gpu, soups[0].grid, &soups[0].rule, soups.len())?;
        let layout = batch.engine.table.layout;
        if soups.iter().any(|spec| !spec.shaping.is_plain()) {
            let first_board = batch.tiles_of([0]);
            let make =
                |spec: &SoupSpec| BoardCells(soup_rows(&spec.generator(), &layout, &first_board));
            batch.upload(&Vec::from_iter(soups.iter().map(make)))?;
            return Ok(batch);
        }
        let stamp = batch.engine.next_revision();
        let tiles = batch.tiles_each as u32;
        let kernel = batch.engine.pool.kernel(Program::Soup, "fill", &[])?;
        gpu.wait_for(&batch.engine.receipts.submit("soups", |pass| {
            for (place, board) in (0..).zip(soups) {
                let span =
                    SoupSpan { first: 1 + place * tiles, ..SoupSpan::new(board, &layout, stamp) };
                kernel.dispatch(pass, &span, [tiles, 1]);
            }
        }))?;
        Ok(batch)
    }

    /// There must be at least one board, and all must come from a batch of this grid and rule. They
    /// start at generation 0.
    pub fn from_cells(
        gpu: &Gpu,
        grid: Grid,
        rule: &Rule,
        samples: &[BoardCells],
    ) -> Result<Self, BoardError> {
        let mut batch = Self::empty(gpu, grid, rule, samples.len())?;
        batch.upload(samples)?;
        Ok(batch)
    }

    fn upload(&mut self, samples: &[BoardCells]) -> Result<(), BoardError> {
        let tiles = self.tiles_of(0..samples.len());
        let rows = Vec::from_iter(samples.iter().flat_map(|sample| sample.0.iter().copied()));
        let rows = rows.chunks(TILES_PER_TRANSFER * self.engine.pool.planes as usize);
        for (tiles, rows) in tiles.chunks(TILES_PER_TRANSFER).zip(rows) {
            self.engine.upload(tiles, rows)?;
        }
        Ok(())
    }

    pub fn run_to(&mut self, generation: u64, progress: &Progress) -> Result<(), BoardError> {
        while self.engine.generation < generation {
            progress.check()?;
            self.engine.advance(generation - self.engine.generation)?;
        }
        Ok(())
    }

    /// Counts every board, in order of index.
    pub fn counts_by_board(&mut self) -> Result<Vec<BoardCounts>, BoardError> {
        self.engine.survey()?;
        Ok(Vec::from_iter(self.engine.table.entries[1..].chunks(self.tiles_each).map(|tiles| {
            BoardCounts {
                population: tiles.iter().map(|tile| u64::from(tile.population)).sum(),
                fingerprint: tiles.iter().fold(0, |sum, tile| sum.wrapping_add(tile.hash)),
            }
        })))
    }

    pub fn samples(
        &mut self,
        places: impl IntoIterator<Item = usize>,
    ) -> Result<Vec<BoardCells>, BoardError> {
        let mut rows = Vec::new();
        for tiles in self.tiles_of(places).chunks(TILES_PER_TRANSFER) {
            rows.extend(self.engine.download(tiles)?);
        }
        let each = self.tiles_each * self.engine.pool.planes as usize;
        Ok(rows.chunks(each).map(|rows| BoardCells(rows.into())).collect())
    }

    pub fn cells_of(&self, sample: &BoardCells) -> Cells {
        let mut planes = vec![Cells::new(); self.engine.pool.planes as usize];
        for (tile, own) in self.tiles_of([0]).into_iter().zip(sample.0.chunks(planes.len())) {
            let corner = self.engine.table.layout.corner(tile);
            planes.iter_mut().zip(own).for_each(|(plane, rows)| plane.add_rows(corner, rows));
        }
        Cells::from_planes(planes)
    }

    fn tiles_of(&self, places: impl IntoIterator<Item = usize>) -> Vec<TilePos> {
        let entries =
            |place| &self.engine.table.entries[1 + place * self.tiles_each..][..self.tiles_each];
        places.into_iter().flat_map(entries).filter_map(|entry| entry.tile).collect()
    }
}
