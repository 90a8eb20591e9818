//! Copies the pool's tiles to a snapshot and back. Only the tiles that changed are transferred.

use super::GpuEngine;
use super::layout::{TILE_HEIGHT, TileRows};
use super::transfer::TILES_PER_TRANSFER;
use crate::engine::error::BoardError;
use crate::engine::interface::Engine;
use crate::engine::snapshot::{PendingSnapshot, SavedCells, SavedTile, SavedTiles, Snapshot};
use crate::engine::tile_grid::TilePos;
use crate::gpu::{Buffer, GpuError};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

struct UnreadSnapshot {
    snapshot: Snapshot,
    changed: Vec<TilePos>,
    copies: Vec<Arc<SavedTile>>,
}

/// Shares out `rows` equally among the copies.
fn fill(copies: &[Arc<SavedTile>], rows: &[u8]) {
    for (copy, own) in copies.iter().zip(rows.chunks(rows.len() / copies.len())) {
        copy.0.get_or_init(|| bytemuck::pod_collect_to_vec(own).into());
    }
}

/// The rows of some tiles, which a snapshot holds but has not read yet.
struct SetAside {
    rows: Buffer,
    tiles: Vec<Arc<SavedTile>>,
}

impl GpuEngine {
    /// Takes a snapshot, and needs no memory on the GPU but the scratch buffer.
    pub(super) fn read_snapshot(&mut self) -> Result<Snapshot, BoardError> {
        let UnreadSnapshot { snapshot, changed, copies } = self.unread_snapshot()?;
        for (batch, copies) in
            changed.chunks(TILES_PER_TRANSFER).zip(copies.chunks(TILES_PER_TRANSFER))
        {
            fill(copies, bytemuck::cast_slice(&self.download(batch)?));
        }
        Ok(snapshot)
    }

    /// Copies the changed tiles within the GPU, which is many times quicker than reading them back.
    pub(super) fn set_snapshot_aside(&mut self) -> Result<Option<PendingSnapshot>, BoardError> {
        let UnreadSnapshot { snapshot, changed, copies } = self.unread_snapshot()?;
        let tile_bytes = size_of::<TileRows>() as u64 * u64::from(self.pool.planes);
        // The copy is brief, so it is not reserved. If it were, it could stop a board from growing.
        if changed.len() > TILES_PER_TRANSFER
            && changed.len() as u64 * tile_bytes > self.gpu.budget().room()
        {
            return Ok(None);
        }
        let mut buffers: Vec<Buffer> = Vec::new();
        for batch in changed.chunks(TILES_PER_TRANSFER) {
            let allocate = || self.gpu.storage("snapshot", batch.len() as u64 * tile_bytes);
            let rows = match self.gpu.try_allocate(allocate) {
                Err(GpuError::OutOfMemory) if self.gpu.check().is_ok() => return Ok(None),
                outcome => outcome?,
            };
            let encoder =
                self.transfer("download", batch.iter().map(|&tile| (tile, 0)), 0, Some(&rows))?;
            self.gpu.submit(encoder);
            buffers.push(rows);
        }
        let receipt = self.receipts.read(self.gpu.encoder("receipt"), &[]);
        let pieces: Vec<SetAside> = std::iter::zip(buffers, copies.chunks(TILES_PER_TRANSFER))
            .map(|(rows, tiles)| SetAside { rows, tiles: tiles.into() })
            .collect();
        let gpu = self.gpu.clone();
        Ok(Some(Box::new(move || {
            receipt.readback.wait_idly()?;
            receipt.take(|_| ())?;
            // One piece is read at a time, so the board's slices run between them.
            for SetAside { rows, tiles } in pieces {
                let readback = gpu.read_buffers(gpu.encoder("snapshot"), &[(&rows, rows.size())]);
                readback.wait_idly()?;
                readback.take(|bytes| fill(&tiles, bytes))?;
            }
            Ok(snapshot)
        })))
    }

    /// Makes a snapshot that shares what it can with earlier ones. It also returns the other tiles,
    /// and their copies in the snapshot, which are still empty.
    fn unread_snapshot(&mut self) -> Result<UnreadSnapshot, BoardError> {
        self.survey()?;
        let layout = self.table.layout;
        let occupied = self.surveys.occupied_tiles as usize;
        let mut by_corner = FxHashMap::with_capacity_and_hasher(occupied, Default::default());
        let mut changed: Vec<TilePos> = Vec::new();
        let mut copies: Vec<Arc<SavedTile>> = Vec::new();
        for entry in self.table.entries.iter_mut().filter(|entry| entry.population > 0) {
            let Some(tile) = entry.tile else { continue };
            let earlier = entry.copy.as_ref().and_then(Weak::upgrade);
            let copy = earlier.filter(|copy| copy.0.get().is_some()).unwrap_or_else(|| {
                changed.push(tile);
                copies.push_mut(Arc::default()).clone()
            });
            entry.copy = Some(Arc::downgrade(&copy));
            by_corner.insert(layout.corner(tile), copy);
        }
        let saved = SavedTiles { tiles: layout.tiles, planes: layout.planes, by_corner };
        let snapshot = Snapshot {
            rule: self.rule.clone(),
            grid: self.grid(),
            generation: self.generation,
            engine: super::INFO.name,
            cells: SavedCells::Tiles(saved),
        };
        Ok(UnreadSnapshot { snapshot, changed, copies })
    }

    /// `saved` holds the cells of `snapshot`, in tiles that lie where this pool's do.
    pub(super) fn restore_tiles(
        &mut self,
        snapshot: &Snapshot,
        saved: &SavedTiles,
    ) -> Result<(), BoardError> {
        self.survey()?;
        let layout = self.table.layout;
        let mut stale: Vec<TilePos> = Vec::new();
        for (&corner, wanted) in &saved.by_corner {
            let tile = layout.tile_at(corner);
            let entry = self.table.slot_of(tile).map(|slot| &self.table.entries[slot as usize]);
            let copy = entry.and_then(|entry| entry.copy.as_ref());
            if copy.is_none_or(|copy| copy.as_ptr() != Arc::as_ptr(wanted)) {
                stale.push(tile);
            }
        }
        stale.sort_unstable();
        let occupied = self.table.occupied().map(|(tile, _)| tile);
        let surplus: Vec<TilePos> =
            occupied.filter(|&tile| !saved.by_corner.contains_key(&layout.corner(tile))).collect();

        // Emptying the surplus tiles first lets a snapshot fit under any cap that it once fitted.
        self.upload_from(saved, &surplus)?;
        self.allocate_for_edit(&stale)?;
        self.upload_from(saved, &stale)?;
        self.generation = snapshot.generation;
        self.set_rule(&snapshot.rule)?;
        self.survey()?;
        self.remember_copies(saved);
        Ok(())
    }

    /// A tile that the snapshot lacks is uploaded as empty.
    fn upload_from(&mut self, saved: &SavedTiles, tiles: &[TilePos]) -> Result<(), BoardError> {
        let planes = saved.planes as usize;
        for batch in tiles.chunks(TILES_PER_TRANSFER) {
            let mut rows: Vec<TileRows> = vec![[0; TILE_HEIGHT as usize]; batch.len() * planes];
            for (&tile, rows) in batch.iter().zip(rows.chunks_mut(planes)) {
                if let Some(copy) = saved.by_corner.get(&self.table.layout.corner(tile)) {
                    bytemuck::cast_slice_mut(rows).copy_from_slice(copy.words());
                }
            }
            self.upload(batch, &rows)?;
        }
        Ok(())
    }

    fn remember_copies(&mut self, saved: &SavedTiles) {
        let layout = self.table.layout;
        for entry in &mut self.table.entries {
            let copy = entry.tile.and_then(|tile| saved.by_corner.get(&layout.corner(tile)));
            entry.copy = copy.map(Arc::downgrade);
        }
    }
}
