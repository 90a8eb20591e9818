//! The host's record of which tile is in which slot, and of what each held when last surveyed.

use super::layout::Layout;
use super::records::Tile;
use crate::engine::snapshot::SavedTile;
use crate::engine::tile_grid::TilePos;
use crate::life::geometry::CellRect;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::BTreeSet;
use std::sync::Weak;

#[derive(Clone, Default)]
pub(super) struct Slot {
    /// This is `None` in a free slot.
    pub tile: Option<TilePos>,
    pub population: u32,
    /// The first column and row that have live cells, and then the last.
    pub bounds: [u8; 4],
    /// A hash of the cells and their position, which is 0 for an empty tile.
    pub hash: u64,
    /// The tile's copy in a snapshot, if the tile has not changed since.
    pub copy: Option<Weak<SavedTile>>,
}

/// A finite board always has all its tiles, in reading order. On any other, tiles come and go.
#[derive(Clone)]
pub(super) struct TileTable {
    pub layout: Layout,
    /// This is indexed by slot. Slot 0 is always empty, and stands for "no tile".
    pub entries: Vec<Slot>,
    sparse_slots: FxHashMap<TilePos, u32>,
    free_slots: BTreeSet<u32>,
}

impl TileTable {
    pub fn new(layout: Layout) -> Self {
        let [columns, rows] = layout.finite_tiles().unwrap_or_default().map(|count| count as i32);
        let tiles = (0..rows).flat_map(|y| (0..columns).map(move |x| Some(TilePos { x, y })));
        let entries = [None].into_iter().chain(tiles).map(|tile| Slot { tile, ..Slot::default() });
        Self {
            layout,
            entries: entries.collect(),
            sparse_slots: FxHashMap::default(),
            free_slots: BTreeSet::new(),
        }
    }

    /// Returns one more than the highest slot that has ever been used.
    pub fn slots(&self) -> u32 {
        self.entries.len() as u32
    }

    /// Returns what [`Self::slots`] would be after inserting this many tiles.
    pub fn slots_after(&self, inserted: usize) -> u64 {
        (self.entries.len() + inserted.saturating_sub(self.free_slots.len())) as u64
    }

    pub fn slot_of(&self, tile: TilePos) -> Option<u32> {
        match self.layout.finite_tiles() {
            Some([columns, _]) => Some(1 + tile.y as u32 * columns + tile.x as u32),
            None => self.sparse_slots.get(&tile).copied(),
        }
    }

    /// Returns those of `tiles` that have no slot.
    pub fn missing_among(&self, tiles: &FxHashSet<TilePos>) -> Vec<TilePos> {
        tiles.iter().copied().filter(|&tile| self.slot_of(tile).is_none()).collect()
    }

    pub fn tiles(&self) -> impl Iterator<Item = TilePos> {
        self.entries.iter().filter_map(|entry| entry.tile)
    }

    pub fn occupied(&self) -> impl Iterator<Item = (TilePos, &Slot)> {
        let occupied = self.entries.iter().filter(|slot| slot.population > 0);
        occupied.filter_map(|slot| Some((slot.tile?, slot)))
    }

    /// Returns the bounding box of the live cells in one slot.
    pub fn bounds_in(&self, slot: u32) -> Option<CellRect> {
        let entry = &self.entries[slot as usize];
        if entry.population == 0 {
            return None;
        }
        let corner = self.layout.corner(entry.tile?);
        let [left, top, right, bottom] = entry.bounds.map(i64::from);
        Some(CellRect::new(left, top, right - left + 1, bottom - top + 1).translated(corner))
    }

    pub fn bounds(&self) -> Option<CellRect> {
        (1..self.slots()).filter_map(|slot| self.bounds_in(slot)).reduce(CellRect::union)
    }

    pub fn insert(&mut self, tile: TilePos) -> u32 {
        let slot = self.free_slots.pop_first().unwrap_or_else(|| {
            self.entries.push(Slot::default());
            self.slots() - 1
        });
        self.entries[slot as usize].tile = Some(tile);
        self.sparse_slots.insert(tile, slot);
        slot
    }

    pub fn remove(&mut self, tile: TilePos) -> Option<u32> {
        let slot = self.sparse_slots.remove(&tile)?;
        self.entries[slot as usize] = Slot::default();
        self.free_slots.insert(slot);
        Some(slot)
    }

    /// Returns the slots of the tile and its eight neighbours, with 0 where there is none.
    pub fn near(&self, tile: TilePos) -> [u32; 9] {
        let own = self.layout.on_own_board(tile);
        let slot_of =
            |near: TilePos| self.slot_of(TilePos { y: near.y + (tile.y - own.y), ..near });
        self.layout.neighbours(own).map(|near| near.and_then(slot_of).unwrap_or(0))
    }

    pub fn record(&self, slot: u32) -> Tile {
        self.entries[slot as usize].tile.map_or(Tile::default(), |tile| {
            let own = self.layout.on_own_board(tile);
            Tile { near: self.near(tile), shape: self.layout.shape(own), position: [own.x, own.y] }
        })
    }
}
