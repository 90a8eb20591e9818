//! Copies of a board on the host. Successive copies share the tiles that slept in between.

use super::GpuEngine;
use super::layout::{Layout, TILE_HEIGHT, TilePos};
use super::table::{SavedTile, TileRows};
use super::transfer::TILES_PER_TRANSFER;
use crate::engine::{BoardError, Engine, SavedBoard, Snapshot};
use crate::gpu::{Gpu, Tuning};
use crate::life::rule::Rule;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::{Arc, Weak};

const PLANE_BYTES: u64 = size_of::<TileRows>() as u64;
const ENTRY_BYTES: u64 = 32;

pub(super) const fn bytes_for(tiles: u64, planes: u32) -> u64 {
    tiles * (ENTRY_BYTES + planes as u64 * PLANE_BYTES)
}

pub(super) struct SavedTiles {
    layout: Layout,
    rule: Rule,
    generation: u64,
    /// The occupied tiles.
    tiles: FxHashMap<TilePos, Arc<SavedTile>>,
}

impl SavedBoard for SavedTiles {
    fn generation(&self) -> u64 {
        self.generation
    }

    fn most_memory(&self) -> u64 {
        bytes_for(self.tiles.len() as u64, self.layout.planes)
    }

    fn share_of_memory(&self) -> u64 {
        let share = |rows: &Arc<SavedTile>| {
            ENTRY_BYTES + rows.0.len() as u64 * PLANE_BYTES / Arc::strong_count(rows) as u64
        };
        self.tiles.values().map(share).sum()
    }

    fn has_same_cells(&self, other: &Snapshot) -> bool {
        (&**other as &dyn Any).downcast_ref().is_some_and(|other: &Self| self.tiles == other.tiles)
    }

    fn rebuild(&self, gpu: &Gpu) -> Result<Box<dyn Engine>, BoardError> {
        let mut engine = GpuEngine::empty(gpu, Tuning::of(gpu), self.layout, self.rule)?;
        engine.restore_tiles(self)?;
        Ok(Box::new(engine))
    }
}

impl GpuEngine {
    pub(super) fn save_tiles(&mut self) -> Result<SavedTiles, BoardError> {
        self.survey()?;
        let mut tiles = FxHashMap::default();
        let mut uncopied = Vec::new();
        for (tile, entry) in self.table.occupied() {
            match entry.copy.as_ref().and_then(Weak::upgrade) {
                Some(rows) => drop(tiles.insert(tile, rows)),
                None => uncopied.push(tile),
            }
        }
        for batch in uncopied.chunks(TILES_PER_TRANSFER) {
            let planes = self.download(batch)?;
            let copies = planes.chunks(self.pool.planes as usize).map(|it| SavedTile(it.into()));
            tiles.extend(batch.iter().copied().zip(copies.map(Arc::new)));
        }
        let (layout, rule, generation) = (self.table.layout, self.rule, self.generation);
        let saved = SavedTiles { layout, rule, generation, tiles };
        self.remember_copies(&saved);
        Ok(saved)
    }

    pub(super) fn restorable<'a>(&self, snapshot: &'a dyn SavedBoard) -> Option<&'a SavedTiles> {
        let saved: &SavedTiles = (snapshot as &dyn Any).downcast_ref()?;
        (saved.layout == self.table.layout).then_some(saved)
    }

    /// Uploads only the tiles that may differ.
    pub(super) fn restore_tiles(&mut self, saved: &SavedTiles) -> Result<(), BoardError> {
        self.survey()?;
        let is_current = |tile: TilePos, rows: &Arc<SavedTile>| {
            let entry = self.table.slot_of(tile).map(|slot| &self.table.entries[slot as usize]);
            let copy = entry.and_then(|entry| entry.copy.as_ref());
            copy.is_some_and(|copy| copy.as_ptr() == Arc::as_ptr(rows))
        };
        let stale = saved.tiles.iter().filter(|(tile, rows)| !is_current(**tile, rows));
        let mut stale: Vec<TilePos> = stale.map(|(&tile, _)| tile).collect();
        stale.sort_unstable();
        let occupied = self.table.occupied().map(|(tile, _)| tile);
        let surplus = Vec::from_iter(occupied.filter(|tile| !saved.tiles.contains_key(tile)));

        // Emptying first lets a snapshot fit wherever it once did.
        self.upload_from(saved, &surplus)?;
        self.allocate_for_edit(&stale)?;
        self.upload_from(saved, &stale)?;
        self.generation = saved.generation;
        self.set_rule(saved.rule)?;
        self.survey()?;
        self.remember_copies(saved);
        Ok(())
    }

    fn upload_from(&mut self, saved: &SavedTiles, tiles: &[TilePos]) -> Result<(), BoardError> {
        let blank = vec![[0; TILE_HEIGHT as usize]; self.pool.planes as usize];
        let planes_of = |tile| saved.tiles.get(tile).map_or(&blank[..], |planes| &planes.0);
        for batch in tiles.chunks(TILES_PER_TRANSFER) {
            self.upload(batch, &Vec::from_iter(batch.iter().flat_map(planes_of).copied()))?;
        }
        Ok(())
    }

    fn remember_copies(&mut self, saved: &SavedTiles) {
        for entry in &mut self.table.entries {
            entry.copy = entry.tile.and_then(|tile| saved.tiles.get(&tile)).map(Arc::downgrade);
        }
    }
}
