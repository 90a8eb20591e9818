//! Copies the pool's tiles to a snapshot and back. Only the tiles that changed are transferred.

use super::GpuEngine;
use super::layout::{TILE_HEIGHT, TileRows};
use super::transfer::TILES_PER_TRANSFER;
use crate::engine::error::BoardError;
use crate::engine::interface::Engine;
use crate::engine::snapshot::{SavedTile, SavedTiles, Snapshot};
use crate::engine::tile_grid::TilePos;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

impl GpuEngine {
    pub(super) fn save_tiles(&mut self) -> Result<SavedTiles, BoardError> {
        self.survey()?;
        let layout = self.table.layout;
        let mut by_corner = FxHashMap::default();
        let mut changed: Vec<TilePos> = Vec::new();
        for (tile, entry) in self.table.occupied() {
            if let Some(copy) = entry.copy.as_ref().and_then(Weak::upgrade) {
                by_corner.insert(layout.corner(tile), copy);
            } else {
                changed.push(tile);
            }
        }
        for batch in changed.chunks(TILES_PER_TRANSFER) {
            let rows = self.download(batch)?;
            for (&tile, planes) in batch.iter().zip(rows.chunks(layout.planes as usize)) {
                by_corner.insert(
                    layout.corner(tile),
                    Arc::new(SavedTile(bytemuck::cast_slice(planes).into())),
                );
            }
        }
        let saved = SavedTiles { tiles: layout.tiles, planes: layout.planes, by_corner };
        self.remember_copies(&saved);
        Ok(saved)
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
                    bytemuck::cast_slice_mut(rows).copy_from_slice(&copy.0);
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
