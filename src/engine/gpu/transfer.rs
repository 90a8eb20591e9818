//! Reads and edits cells. The cost depends only on the tiles that are touched.

use super::GpuEngine;
use super::layout::{Layout, TILE_HEIGHT, TILE_WIDTH, TileRows};
use super::pool::atlas_fitting;
use super::records::{Span, Transfer};
use super::shaders::Program;
use crate::engine::error::BoardError;
use crate::engine::tile_grid::TilePos;
use crate::gpu::{Buffer, Submission};
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, MAX_EXPANSION_BYTES};
use crate::life::progress::Progress;
use rustc_hash::FxHashSet;

/// This limits the staging memory to 8 MiB for each plane.
pub(super) const TILES_PER_TRANSFER: usize = 4096;

/// The part of the plane whose tiles can be numbered with 32 bits.
const REACH: CellRect = CellRect::centred(
    2 * TILE_WIDTH as i64 * i32::MAX as i64 + 1,
    2 * TILE_HEIGHT as i64 * i32::MAX as i64 + 1,
);

/// What becomes of the tiles that a cancelled flip has already changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnCancel {
    Revert,
    /// They stay changed, because the engine is about to be dropped.
    Leave,
}

impl Layout {
    /// Returns the live cells of `cells` that lie in a tile.
    pub fn part_of(&self, cells: &Cells, tile: TilePos) -> TileRows {
        let rect = self.rect(tile);
        let mut rows: TileRows = [0; TILE_HEIGHT as usize];
        cells.read_rows(rect.top_left(), &mut rows[..rect.height as usize]);
        rows.map(|row| row & ((1 << rect.width) - 1))
    }
}

impl GpuEngine {
    pub(super) fn flip(
        &mut self,
        cells: &Cells,
        on_cancel: OnCancel,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let mut tiles = self.tiles_under(cells)?;
        let layout = self.table.layout;
        let mut planes = cells.planes();
        planes.resize(layout.planes as usize, Default::default());
        if !self.grid().is_finite() {
            tiles.retain(|&tile| layout.part_of(cells, tile).iter().any(|&row| row != 0));
        }
        let is_blank = self.revision == 0;
        self.allocate_for_edit(&tiles)?;
        let mut flip_batch = |batch: &[TilePos], is_blank: bool| {
            let flips_in =
                |&tile: &TilePos| planes.iter().map(move |plane| layout.part_of(plane, tile));
            let mut rows: Vec<TileRows> = batch.iter().flat_map(flips_in).collect();
            if !is_blank {
                let before = self.download(batch)?;
                let pairs = rows.as_flattened_mut().iter_mut().zip(before.as_flattened());
                pairs.for_each(|(row, old)| *row ^= old);
            }
            self.upload(batch, &rows)
        };
        for (index, batch) in tiles.chunks(TILES_PER_TRANSFER).enumerate() {
            let done = index * TILES_PER_TRANSFER;
            if let Err(cancelled) = progress.report(done as u64, tiles.len() as u64) {
                if on_cancel == OnCancel::Revert {
                    let mut flipped = tiles[..done].chunks(TILES_PER_TRANSFER);
                    flipped.try_for_each(|batch| flip_batch(batch, false))?;
                }
                return Err(cancelled.into());
            }
            flip_batch(batch, is_blank)?;
        }
        Ok(())
    }

    pub(super) fn read_within(
        &mut self,
        rect: Option<CellRect>,
        progress: &Progress,
    ) -> Result<Cells, BoardError> {
        self.survey()?;
        let touches = |tile: &TilePos| {
            rect.is_none_or(|rect| self.table.layout.rect(*tile).intersection(rect).is_some())
        };
        let tiles = self.table.occupied().map(|(tile, _)| tile).filter(touches).collect();
        let cells = self.read_tiles(tiles, progress)?;
        Ok(rect.map(|rect| cells.clipped(rect)).unwrap_or(cells))
    }

    pub(super) fn read_tiles(
        &mut self,
        tiles: Vec<TilePos>,
        progress: &Progress,
    ) -> Result<Cells, BoardError> {
        let mut planes = vec![Cells::new(); self.pool.planes as usize];
        for (index, batch) in tiles.chunks(TILES_PER_TRANSFER).enumerate() {
            progress.report((index * TILES_PER_TRANSFER) as u64, tiles.len() as u64)?;
            for (&tile, own) in batch.iter().zip(self.download(batch)?.chunks(planes.len())) {
                let corner = self.table.layout.corner(tile);
                planes.iter_mut().zip(own).for_each(|(plane, rows)| plane.add_rows(corner, rows));
            }
        }
        Ok(Cells::from_planes(planes))
    }

    pub(super) fn tiles_under(&self, cells: &Cells) -> Result<Vec<TilePos>, BoardError> {
        let layout = &self.table.layout;
        let on_board = cells.bounds().and_then(|live| live.intersection(layout.grid.extent()));
        if on_board.is_some_and(|live| !REACH.encloses(live)) {
            return Err(BoardError::OutOfReach);
        }
        if let Some(tree) = cells.tree() {
            // A tree is expanded only if its blocks might fit, at no more than nine to a tile.
            let fewest = tree.summary.blocks / 9;
            let room = self.pool.memory.room();
            let room = if cells.can_expand() { room } else { room.min(MAX_EXPANSION_BYTES / 2) };
            atlas_fitting(&self.gpu, layout, [fewest; 2], room)?;
        }
        let tiles: FxHashSet<TilePos> =
            cells.blocks().flat_map(|(at, _)| layout.covering(at.rect())).collect();
        let mut tiles = Vec::from_iter(tiles);
        tiles.sort_unstable();
        Ok(tiles)
    }

    /// Reads tiles back. The planes of each tile are consecutive in the result.
    pub(super) fn download(&mut self, tiles: &[TilePos]) -> Result<Vec<TileRows>, BoardError> {
        let bytes = (tiles.len() * size_of::<TileRows>()) as u64 * u64::from(self.pool.planes);
        self.scratch[1].reserve(bytes);
        let encoder = self.transfer("download", tiles.iter().map(|&tile| (tile, 0)), 0, None)?;
        Ok(self
            .receipts
            .read(encoder, &[(&self.scratch[1], bytes)])
            .take(bytemuck::pod_collect_to_vec)?)
    }

    /// Overwrites tiles, each of which must already have a slot.
    pub(super) fn upload(
        &mut self,
        tiles: &[TilePos],
        rows: &[TileRows],
    ) -> Result<(), BoardError> {
        let submission = self.start_upload(tiles, rows)?;
        if tiles.len() == TILES_PER_TRANSFER {
            // Without this wait, the staging memory of a large pattern would pile up.
            self.gpu.wait_for(&submission)?;
        }
        Ok(())
    }

    pub(super) fn start_upload(
        &mut self,
        tiles: &[TilePos],
        rows: &[TileRows],
    ) -> Result<Submission, BoardError> {
        let stamp = self.next_revision();
        self.passes.textures_may_differ = true;
        self.note_woken(9 * tiles.len() as u32);
        if !self.grid().is_finite() {
            self.frontier.note_edit(tiles.iter().copied());
        }
        let live_mask = |rows: &TileRows| {
            rows.chunks(4).rfold(0, |mask, four| mask << 1 | u32::from(four != [0; 4]))
        };
        self.scratch[1].refill(rows);
        let in_any = |planes: &[TileRows]| planes.iter().fold(0, |mask, it| mask | live_mask(it));
        let entries = tiles.iter().copied().zip(rows.chunks(self.pool.planes as usize).map(in_any));
        let encoder = self.transfer("upload", entries, stamp, None)?;
        Ok(self.gpu.submit(encoder))
    }

    /// Records a kernel of `transfer.wgsl`. It moves the rows through the scratch buffer, unless it is
    /// given another.
    pub(super) fn transfer(
        &mut self,
        entry: &str,
        tiles: impl Iterator<Item = (TilePos, u32)>,
        stamp: u32,
        rows: Option<&Buffer>,
    ) -> Result<wgpu::CommandEncoder, BoardError> {
        let transfer =
            |(tile, live)| Transfer { slot: self.table.slot_of(tile).unwrap_or(0), live };
        let entries = Vec::from_iter(tiles.map(transfer));
        self.scratch[0].refill(&entries);
        let [list, scratch] = &self.scratch;
        let rows = rows.unwrap_or(scratch);
        let kernel =
            self.pool.kernel(Program::Transfer, entry, &[("entries", list), ("rows", rows)])?;
        let span = Span { stamp, ..Span::default() };
        Ok(self
            .receipts
            .record(entry, |pass| kernel.dispatch(pass, &span, [entries.len() as u32, 1])))
    }
}
