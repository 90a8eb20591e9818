//! Copies of a board on the host. Successive copies share the tiles that slept in between.

use super::layout::{Layout, TILE_HEIGHT, TilePos};
use super::table::Table;
use super::transfer::TILES_PER_TRANSFER;
use super::{Board, BoardError};
use crate::gpu::Gpu;
use crate::life::rule::Rule;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

/// Bit x of row y is the cell at (x, y) from the tile's top left.
pub(super) type TileRows = [u128; TILE_HEIGHT as usize];

/// Boxed, so that a `Weak` left in the table does not keep the rows' memory.
#[derive(PartialEq, Eq)]
pub(super) struct SavedTile(Box<TileRows>);

const TILE_BYTES: u64 = size_of::<TileRows>() as u64;
const ENTRY_BYTES: u64 = 32;

pub(crate) struct Snapshot {
    layout: Layout,
    rule: Rule,
    generation: u64,
    /// The occupied tiles.
    tiles: FxHashMap<TilePos, Arc<SavedTile>>,
}

impl Snapshot {
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Its memory if it shared no tile.
    pub fn most_memory(&self) -> u64 {
        self.tiles.len() as u64 * (ENTRY_BYTES + TILE_BYTES)
    }

    /// This snapshot's part of the memory, with each shared tile split between its owners.
    pub fn share_of_memory(&self) -> u64 {
        self.tiles
            .values()
            .map(|rows| ENTRY_BYTES + TILE_BYTES / Arc::strong_count(rows) as u64)
            .sum()
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}

impl Board {
    /// The most memory that a snapshot taken now would need.
    pub(crate) fn snapshot_bytes(&mut self) -> Result<u64, BoardError> {
        Ok(self.survey()?.occupied_tiles * (TILE_BYTES + ENTRY_BYTES))
    }

    pub(crate) fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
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
            tiles.extend(batch.iter().copied().zip(
                self.download(batch)?.into_iter().map(|rows| Arc::new(SavedTile(Box::new(rows)))),
            ));
        }
        let snapshot = Snapshot {
            layout: self.table.layout,
            rule: self.rule,
            generation: self.generation,
            tiles,
        };
        self.remember_copies(&snapshot);
        Ok(snapshot)
    }

    pub(crate) fn from_snapshot(gpu: &Gpu, snapshot: &Snapshot) -> Result<Self, BoardError> {
        let mut board =
            Self::empty(gpu, Table::for_new_board(gpu, snapshot.layout)?, snapshot.rule)?;
        board.restore(snapshot)?;
        Ok(board)
    }

    pub(crate) fn can_restore(&self, snapshot: &Snapshot) -> bool {
        self.table.layout == snapshot.layout
    }

    /// Uploads only the tiles that may differ. After an error the cells are unspecified.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<(), BoardError> {
        debug_assert!(self.can_restore(snapshot));
        self.survey()?;
        let is_current = |tile: TilePos, rows: &Arc<SavedTile>| {
            let copy = self
                .table
                .slot_of(tile)
                .and_then(|slot| self.table.entries[slot as usize].copy.as_ref());
            copy.is_some_and(|copy| copy.as_ptr() == Arc::as_ptr(rows))
        };
        let stale = snapshot.tiles.iter().filter(|(tile, rows)| !is_current(**tile, rows));
        let mut stale: Vec<TilePos> = stale.map(|(&tile, _)| tile).collect();
        stale.sort_unstable();
        let occupied = self.table.occupied().map(|(tile, _)| tile);
        let surplus: Vec<TilePos> =
            occupied.filter(|tile| !snapshot.tiles.contains_key(tile)).collect();

        // Freeing first lets a snapshot fit wherever it once did.
        self.upload_from(snapshot, &surplus)?;
        if !surplus.is_empty() && !self.grid().is_finite() {
            self.free_unreachable()?;
        }
        self.allocate_rings(stale.iter().copied())?;
        self.upload_from(snapshot, &stale)?;
        self.stepper.abandon_pass();
        (self.rule, self.generation) = (snapshot.rule, snapshot.generation);
        self.survey()?;
        self.remember_copies(snapshot);
        Ok(())
    }

    fn upload_from(&mut self, snapshot: &Snapshot, tiles: &[TilePos]) -> Result<(), BoardError> {
        let rows_of =
            |tile| snapshot.tiles.get(tile).map_or([0; TILE_HEIGHT as usize], |rows| *rows.0);
        for batch in tiles.chunks(TILES_PER_TRANSFER) {
            self.upload(batch, &batch.iter().map(rows_of).collect::<Vec<TileRows>>())?;
        }
        Ok(())
    }

    fn remember_copies(&mut self, snapshot: &Snapshot) {
        for entry in &mut self.table.entries {
            entry.copy = entry.tile.and_then(|tile| snapshot.tiles.get(&tile)).map(Arc::downgrade);
        }
    }
}
