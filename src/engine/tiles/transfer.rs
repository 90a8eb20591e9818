//! Reading and editing cells. The cost follows the tiles that are touched.

use super::layout::{TILE_HEIGHT, TilePos};
use super::snapshot::TileRows;
use super::{Board, BoardError};
use crate::gpu::KernelSpec;
use crate::gpu::shaders::Shader;
use crate::life::geometry::CellRect;
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use rustc_hash::FxHashSet;

/// Bounds the staging memory at 8 MiB.
pub(super) const TILES_PER_TRANSFER: usize = 4096;

impl Board {
    /// Flips each of `cells`. Those that are off the board are ignored.
    pub(crate) fn toggle(&mut self, cells: &Cells) -> Result<(), BoardError> {
        self.toggle_with(cells, &Progress::default())
    }

    /// A cancelled toggle is left half done.
    pub(super) fn toggle_with(
        &mut self,
        cells: &Cells,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let layout = self.table.layout;
        let flips_in = |tile: TilePos| {
            let rect = layout.rect(tile);
            let mut rows: TileRows = [0; TILE_HEIGHT as usize];
            cells.read_rows(rect.top_left(), &mut rows[..rect.height as usize]);
            rows.map(|row| row & ((1 << rect.width) - 1))
        };
        let mut tiles = self.tiles_under(cells);
        if !self.grid().is_finite() {
            tiles.retain(|&tile| flips_in(tile).iter().any(|&row| row != 0));
        }
        let is_blank = self.revision.stamp == 0;
        self.allocate_rings(tiles.iter().copied())?;
        for (index, batch) in tiles.chunks(TILES_PER_TRANSFER).enumerate() {
            progress.report((index * TILES_PER_TRANSFER) as u64, tiles.len() as u64)?;
            let mut rows: Vec<TileRows> = batch.iter().map(|&tile| flips_in(tile)).collect();
            if !is_blank {
                let before = self.download(batch)?;
                rows.as_flattened_mut()
                    .iter_mut()
                    .zip(before.as_flattened())
                    .for_each(|(row, old)| *row ^= old);
            }
            self.upload(batch, &rows)?;
        }
        Ok(())
    }

    /// Those of `cells` that are alive.
    pub(crate) fn live_among(&mut self, cells: &Cells) -> Result<Cells, BoardError> {
        Ok(cells.shared_with(&self.read_tiles(self.tiles_under(cells), &Progress::default())?))
    }

    pub(crate) fn read(
        &mut self,
        rect: CellRect,
        progress: &Progress,
    ) -> Result<Cells, BoardError> {
        self.survey()?;
        let touches = |tile: &TilePos| self.table.layout.rect(*tile).intersection(rect).is_some();
        let tiles = self.table.occupied().map(|(tile, _)| tile).filter(touches).collect();
        Ok(self.read_tiles(tiles, progress)?.clipped(rect))
    }

    pub(super) fn read_all(&mut self, progress: &Progress) -> Result<Cells, BoardError> {
        self.survey()?;
        self.read_tiles(self.table.occupied().map(|(tile, _)| tile).collect(), progress)
    }

    fn read_tiles(&self, tiles: Vec<TilePos>, progress: &Progress) -> Result<Cells, BoardError> {
        let mut cells = Cells::new();
        for (index, batch) in tiles.chunks(TILES_PER_TRANSFER).enumerate() {
            progress.report((index * TILES_PER_TRANSFER) as u64, tiles.len() as u64)?;
            for (&tile, rows) in batch.iter().zip(&self.download(batch)?) {
                cells.add_rows(self.table.layout.corner(tile), rows);
            }
        }
        Ok(cells)
    }

    fn tiles_under(&self, cells: &Cells) -> Vec<TilePos> {
        let layout = &self.table.layout;
        let tiles: FxHashSet<TilePos> =
            cells.blocks().flat_map(|(at, _)| layout.covering(at.rect())).collect();
        let mut tiles = Vec::from_iter(tiles);
        tiles.sort_unstable();
        tiles
    }

    fn slot_list(&self, tiles: &[TilePos]) -> wgpu::Buffer {
        let slots: Vec<u32> =
            tiles.iter().map(|&tile| self.table.slot_of(tile).unwrap_or(0)).collect();
        self.gpu.storage_from("slots", &slots)
    }

    pub(super) fn download(&self, tiles: &[TilePos]) -> Result<Vec<TileRows>, BoardError> {
        let (gpu, pool) = (&self.gpu, &self.pool);
        let rows = gpu.storage("downloaded rows", (tiles.len() * size_of::<TileRows>()) as u64);
        let kernel = gpu.kernel(
            &KernelSpec::new(Shader::Transfer, "download"),
            &[
                (0, &pool.uniform(gpu, 0..0, 0)),
                (1, &self.slot_list(tiles)),
                (2, &pool.cells[0]),
                (3, &rows),
            ],
        );
        let mut encoder = gpu.encoder("download tiles");
        kernel.record(&mut encoder, [tiles.len() as u32, 1]);
        Ok(gpu.read_buffer(encoder, &rows)?)
    }

    /// Every tile must have a slot.
    pub(super) fn upload(
        &mut self,
        tiles: &[TilePos],
        rows: &[TileRows],
    ) -> Result<(), BoardError> {
        self.stepper.note_edit(tiles.len() as u32);
        if !self.grid().is_finite() {
            // If the cells are gone again by the next survey, the rings must still be freed.
            self.frontier.changed.extend(tiles);
        }
        let (gpu, pool) = (&self.gpu, &self.pool);
        let kernel = gpu.kernel(
            &KernelSpec::new(Shader::Transfer, "upload"),
            &[
                (0, &pool.uniform(gpu, 0..0, self.revision.next_stamp())),
                (1, &self.slot_list(tiles)),
                (4, &gpu.storage_from("uploaded rows", rows)),
                (5, &pool.cells[0]),
                (7, &pool.tiles),
                (8, &pool.wake[0]),
                (9, &pool.stamps),
            ],
        );
        let mut encoder = gpu.encoder("upload tiles");
        kernel.record(&mut encoder, [tiles.len() as u32, 1]);
        gpu.submit(encoder);
        self.revision.advance();
        self.contrast = None;
        Ok(gpu.wait()?)
    }
}
