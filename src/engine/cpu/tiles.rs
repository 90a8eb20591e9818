//! Stores the tiles, and allocates and frees them on an unbounded board.
//!
//! A finite board always has all its tiles. Before each pass, any other gets those that a live cell
//! could reach during it.

use super::bits::SlotSet;
use super::layout::{EdgeWindow, HALO, HEIGHT, Layout, Reach, Rows, WIDTH, beside};
use crate::engine::error::BoardError;
use crate::engine::snapshot::SavedTile;
use crate::engine::tile_grid::{LAST_TILE, TilePos};
use crate::life::geometry::{CellPos, CellRect};
use crate::memory::{Budget, Reservation};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

/// Where a slot's window comes from.
#[derive(Clone, Default)]
pub(super) struct Links {
    /// The slots of the 3x3 tiles around it, in reading order, with 0 for one that is missing.
    pub around: [u32; 9],
    /// A tile at the board's edge uses this in place of `around`.
    pub edge: Option<Arc<EdgeWindow>>,
}

/// What is known of a tile's cells, as of the last time that they were counted.
#[derive(Clone, Default)]
pub(super) struct Facts {
    pub hash: u64,
    pub population: u16,
    /// The first column and row that have live cells, and then the last.
    pub bounds: [u8; 4],
    /// The tile's copy in a snapshot.
    pub copy: Weak<SavedTile>,
}

impl Facts {
    /// Returns the bounding box of the live cells, in a tile whose top left cell is `corner`.
    pub fn rect(&self, corner: CellPos) -> Option<CellRect> {
        let [left, top, right, bottom] = self.bounds.map(i64::from);
        let within = CellRect::new(left, top, right - left + 1, bottom - top + 1);
        (self.population > 0).then(|| within.translated(corner))
    }
}

pub(super) struct Tiles {
    pub layout: Layout,
    pub planes: usize,
    /// The planes of each slot in turn. Slot 0 stays empty, and stands for every missing tile. So
    /// does one after the last, so that a vector may be loaded across the end of any tile.
    pub front: Vec<Rows>,
    /// A pass writes here. A tile that is asleep is the same in both buffers, so it needs no copy.
    pub back: Vec<Rows>,
    pub links: Vec<Links>,
    pub facts: Vec<Facts>,
    pub positions: Vec<TilePos>,
    /// This is empty on a finite board, whose slots are in reading order.
    slots: FxHashMap<TilePos, u32>,
    free_slots: Vec<u32>,
    pub in_use: SlotSet,
    /// The tiles that the next pass must run.
    pub awake: SlotSet,
    /// The tiles whose facts may be out of date.
    pub uncounted: SlotSet,
    memory: Reservation,
}

/// Returns the memory of one slot, with a share of the map that an unbounded board needs.
fn bytes_per_slot(layout: &Layout, planes: usize) -> u64 {
    let in_map = if layout.finite_tiles.is_some() { 0 } else { 32 };
    let records = size_of::<Links>() + size_of::<Facts>() + size_of::<TilePos>();
    (2 * planes * size_of::<Rows>() + records + in_map) as u64
}

impl Tiles {
    pub fn new(layout: Layout, planes: usize, budget: &Budget) -> Result<Self, BoardError> {
        let mut tiles = Self {
            layout,
            planes,
            front: Vec::new(),
            back: Vec::new(),
            links: Vec::new(),
            facts: Vec::new(),
            positions: Vec::new(),
            slots: FxHashMap::default(),
            free_slots: Vec::new(),
            in_use: SlotSet::default(),
            awake: SlotSet::default(),
            uncounted: SlotSet::default(),
            memory: budget.empty_reservation(),
        };
        let [columns, rows] = layout.finite_tiles.unwrap_or_default().map(u64::from);
        tiles.reserve(columns * rows)?;
        tiles.push_slot();
        if layout.finite_tiles.is_some() {
            for tile in layout.covering(layout.grid.extent()) {
                let slot = tiles.push_slot();
                tiles.place(tile, slot);
            }
        }
        Ok(tiles)
    }

    /// Copies the cells into a store with this many planes, of which only the lowest may be in use.
    /// `budget` must have room for the copy, once `replaced_bytes` have been given back.
    pub fn copy(
        &self,
        planes: usize,
        budget: &Budget,
        replaced_bytes: u64,
    ) -> Result<Self, BoardError> {
        let slots = self.positions.len() + 1;
        let bytes = bytes_per_slot(&self.layout, planes);
        check_room(slots as u64, bytes, budget.room() + replaced_bytes)?;
        let mut memory = budget.empty_reservation();
        memory.resize(slots as u64 * bytes);
        let mut front = vec![Rows::EMPTY; slots * planes];
        let kept = planes.min(self.planes);
        for (new, old) in front.chunks_mut(planes).zip(self.front.chunks(self.planes)) {
            new[..kept].copy_from_slice(&old[..kept]);
        }
        Ok(Self {
            layout: self.layout,
            planes,
            back: front.clone(),
            front,
            links: self.links.clone(),
            facts: self.facts.clone(),
            positions: self.positions.clone(),
            slots: self.slots.clone(),
            free_slots: self.free_slots.clone(),
            in_use: self.in_use.clone(),
            awake: self.in_use.clone(),
            uncounted: self.in_use.clone(),
            memory,
        })
    }

    pub fn memory_bytes(&self) -> u64 {
        self.memory.bytes()
    }

    /// Returns the most memory that the tiles are allowed now.
    pub fn room(&self) -> u64 {
        self.memory.room()
    }

    #[inline(always)]
    pub fn slot_of(&self, tile: TilePos) -> Option<usize> {
        let Some([columns, rows]) = self.layout.finite_tiles else {
            return self.slots.get(&tile).map(|&slot| slot as usize);
        };
        let [x, y] = [tile.x as u32, tile.y as u32];
        if x < columns && y < rows {
            Some(1 + y as usize * columns as usize + x as usize)
        } else {
            None
        }
    }

    /// Returns the planes of a slot's present cells.
    #[inline(always)]
    pub fn cells(&self, slot: usize) -> &[Rows] {
        &self.front[slot * self.planes..][..self.planes]
    }

    /// Returns a slot's planes for editing. The caller must wake the tiles that the edit reaches.
    pub fn cells_mut(&mut self, slot: usize) -> &mut [Rows] {
        self.uncounted.insert(slot);
        &mut self.front[slot * self.planes..][..self.planes]
    }

    /// Makes sure that all of `wanted` exist and are awake. If they do not all fit, none is added.
    pub fn wake(&mut self, wanted: &[TilePos]) -> Result<(), BoardError> {
        self.wake_keeping(wanted, HALO)
    }

    /// Adds the missing tiles that a live cell could affect in this many generations.
    pub fn prepare_for(&mut self, generations: usize) -> Result<(), BoardError> {
        let reached = self.in_use.iter().flat_map(|slot| {
            let reach = Rows::union(self.cells(slot)).reach(generations);
            self.layout.reached(self.positions[slot], reach)
        });
        let missing: Vec<TilePos> = reached.filter(|&tile| self.slot_of(tile).is_none()).collect();
        self.wake_keeping(&missing, generations)
    }

    /// To make room, this frees the tiles that no cell could reach in this many generations.
    fn wake_keeping(&mut self, wanted: &[TilePos], generations: usize) -> Result<(), BoardError> {
        let mut missing = self.missing(wanted);
        if missing.iter().any(|tile| tile.distance() > LAST_TILE) {
            return Err(BoardError::OutOfReach);
        }
        if self.reserve(missing.len() as u64).is_err() {
            self.free_unneeded(&self.in_use.clone(), generations);
            missing = self.missing(wanted);
            self.reserve(missing.len() as u64)?;
        }
        for tile in missing {
            let slot = self.free_slots.pop().map_or_else(|| self.push_slot(), |slot| slot as usize);
            self.slots.insert(tile, slot as u32);
            self.place(tile, slot);
            self.link_neighbours(slot, slot as u32);
        }
        for &tile in wanted {
            let slot = self.slot_of(tile).expect("every wanted tile has just been made");
            self.awake.insert(slot);
        }
        Ok(())
    }

    /// They are returned in reading order, so that neighbours tend to be close in memory too.
    fn missing(&self, wanted: &[TilePos]) -> Vec<TilePos> {
        let mut missing: Vec<TilePos> =
            wanted.iter().copied().filter(|&tile| self.slot_of(tile).is_none()).collect();
        missing.sort_unstable();
        missing.dedup();
        missing
    }

    /// Frees those of `candidates` that are empty and that no cell could reach in this many generations.
    pub fn free_unneeded(&mut self, candidates: &SlotSet, generations: usize) {
        if self.layout.finite_tiles.is_some() {
            return;
        }
        for slot in candidates.iter() {
            if self.in_use.contains(slot) && !self.is_needed(slot, generations) {
                self.link_neighbours(slot, 0);
                self.slots.remove(&self.positions[slot]);
                self.back[slot * self.planes..][..self.planes].fill(Rows::EMPTY);
                self.in_use.remove(slot);
                self.awake.remove(slot);
                self.uncounted.insert(slot);
                self.free_slots.push(slot as u32);
            }
        }
    }

    fn is_needed(&self, slot: usize, generations: usize) -> bool {
        let reach = |slot: usize| Rows::union(self.cells(slot)).reach(generations);
        if self.cells(slot).iter().any(|rows| *rows != Rows::EMPTY) {
            return true;
        }
        let Links { around, edge } = &self.links[slot];
        if let Some(edge) = edge {
            let mut near = edge.pieces.iter().filter_map(|piece| self.slot_of(piece.tile));
            return near.any(|near| reach(near) != Reach::default());
        }
        (0..9).any(|side| {
            let near = around[side] as usize;
            let is_on_edge = self.links[near].edge.is_some();
            near != 0 && reach(near).has(if is_on_edge { 4 } else { 8 - side })
        })
    }

    fn place(&mut self, tile: TilePos, slot: usize) {
        let around =
            std::array::from_fn(|side| self.slot_of(beside(tile, side)).unwrap_or(0) as u32);
        self.links[slot] = Links { around, edge: self.layout.edge_window(tile).map(Arc::new) };
        self.positions[slot] = tile;
        self.in_use.insert(slot);
        self.awake.insert(slot);
    }

    /// Makes the neighbours of `slot` point at `target` where they have it beside them.
    fn link_neighbours(&mut self, slot: usize, target: u32) {
        for (side, near) in self.links[slot].around.into_iter().enumerate() {
            if near != 0 {
                self.links[near as usize].around[8 - side] = target;
            }
        }
    }

    fn push_slot(&mut self) -> usize {
        self.links.push(Links::default());
        self.facts.push(Facts::default());
        self.positions.push(TilePos::default());
        let slots = self.positions.len();
        self.front.resize((slots + 1) * self.planes, Rows::EMPTY);
        self.back.resize((slots + 1) * self.planes, Rows::EMPTY);
        for set in [&mut self.in_use, &mut self.awake, &mut self.uncounted] {
            set.grow_to(slots);
        }
        slots - 1
    }

    /// Fails if this many tiles would not fit in `room` bytes.
    pub fn check_room_for(&self, tiles: u64, room: u64) -> Result<(), BoardError> {
        check_room(tiles, bytes_per_slot(&self.layout, self.planes), room)
    }

    /// Makes room under the cap for this many more tiles. Growing discards the back buffer.
    pub fn reserve(&mut self, tiles: u64) -> Result<(), BoardError> {
        let bytes = bytes_per_slot(&self.layout, self.planes);
        let fresh = tiles.saturating_sub(self.free_slots.len() as u64);
        let needed = fresh.saturating_add(self.positions.len().max(1) as u64 + 1);
        if needed <= self.memory.bytes() / bytes {
            return Ok(());
        }
        check_room(needed, bytes, self.memory.room())?;
        // There is room to grow by a quarter, and by a ring round a board that has just been loaded.
        let spare =
            if self.layout.finite_tiles.is_some() { 0 } else { needed / 4 + 8 * needed.isqrt() };
        let capacity = (needed + spare).min(self.memory.room() / bytes) as usize;
        self.memory.resize(capacity as u64 * bytes);
        // The back buffer goes first, so that moving the front one never passes the cap.
        self.back = Vec::new();
        self.front.reserve_exact(capacity * self.planes - self.front.len());
        self.back.reserve_exact(capacity * self.planes);
        self.back.extend_from_slice(&self.front);
        self.links.reserve_exact(capacity - self.links.len());
        self.facts.reserve_exact(capacity - self.facts.len());
        self.positions.reserve_exact(capacity - self.positions.len());
        Ok(())
    }
}

fn check_room(slots: u64, bytes_per_slot: u64, available: u64) -> Result<(), BoardError> {
    let max_slots = (available / bytes_per_slot).min(u32::MAX.into());
    if slots <= max_slots {
        return Ok(());
    }
    let tiles = max_slots.saturating_sub(2);
    let [width, height] = [WIDTH as u64, HEIGHT as u64];
    // A soup on the plane also needs a ring of tiles round it.
    let fits = |side: &u64| (side.div_ceil(width) + 2) * (side.div_ceil(height) + 2) <= tiles;
    let side = (0..=(tiles * width * height).isqrt()).rev().find(fits).unwrap_or(0);
    Err(BoardError::TooLarge { needed: slots.saturating_mul(bytes_per_slot), available, side })
}
