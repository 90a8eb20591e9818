//! Copies of a board in host memory. Any engine can be made from any snapshot, and a snapshot
//! outlives the device that it came from.

use super::error::BoardError;
use super::tile_grid::TileGrid;
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{CellLeaf, Cells};
use crate::life::rule::Rule;
use crate::life::tree::{Summaries, Tree};
use rustc_hash::FxHashMap;
use std::any::Any;
use std::sync::{Arc, OnceLock};

/// The memory of one entry in the map of tiles, with the headers of its allocations.
const ENTRY_BYTES: u64 = 88;

pub(crate) struct Snapshot {
    pub rule: Rule,
    pub grid: Grid,
    pub generation: u64,
    /// The name of the engine that took the snapshot, which can load it the fastest.
    pub(super) engine: &'static str,
    pub(super) cells: SavedCells,
}

pub(super) enum SavedCells {
    Tiles(SavedTiles),
    Tree(Box<dyn SavedTree>),
}

/// A [`Tree`] with either kind of leaf.
pub(super) trait SavedTree: Any + Send + Sync {
    fn memory_bytes(&self) -> u64;

    fn to_cells(&self) -> Cells;

    /// Compares two trees, if they have the same kind of leaf.
    fn equals(&self, other: &dyn Any) -> Option<bool>;
}

impl<L: CellLeaf> SavedTree for Tree<L> {
    fn memory_bytes(&self) -> u64 {
        self.forest.memory_bytes()
    }

    fn to_cells(&self) -> Cells {
        L::cells_of(&self.forest, self.root, &mut Summaries::default())
    }

    fn equals(&self, other: &dyn Any) -> Option<bool> {
        other.downcast_ref::<Self>().map(|other| self == other)
    }
}

/// The occupied tiles of a board. Successive snapshots share the tiles that did not change.
#[derive(PartialEq, Eq)]
pub(super) struct SavedTiles {
    pub tiles: TileGrid,
    pub planes: u32,
    pub by_corner: FxHashMap<CellPos, Arc<SavedTile>>,
}

/// The rows of each bit plane of a tile, in turn. A row is one or two words, starting with its
/// leftmost cell in bit 0. They are boxed, so that a `Weak` to the tile does not keep their memory.
/// They are missing only while a [`PendingSnapshot`] has yet to read them back.
#[derive(Default, PartialEq, Eq)]
pub(super) struct SavedTile(pub OnceLock<Box<[u64]>>);

impl SavedTile {
    pub fn words(&self) -> &[u64] {
        self.0.get().expect("a snapshot is given out only once it is whole")
    }
}

/// A snapshot whose cells have been set aside, so that the board can go on. Calling this completes
/// it, which may take long and can be done on any thread.
pub(crate) type PendingSnapshot = Box<dyn FnOnce() -> Result<Snapshot, BoardError> + Send>;

impl SavedTiles {
    pub const fn bytes_for(count: u64, [width, height]: [u32; 2], planes: u32) -> u64 {
        count * (ENTRY_BYTES + (planes * height * width.div_ceil(64) * 8) as u64)
    }

    fn to_cells(&self) -> Cells {
        let [width, height] = self.tiles.size.map(|side| side as usize);
        let row_words = width.div_ceil(64);
        let mut planes = vec![Cells::new(); self.planes as usize];
        for (&corner, tile) in &self.by_corner {
            for (plane, words) in planes.iter_mut().zip(tile.words().chunks(row_words * height)) {
                let row = |words: &[u64]| {
                    words.iter().rfold(0, |row, &word| row << 64 | u128::from(word))
                };
                let rows: Vec<u128> = words.chunks(row_words).map(row).collect();
                plane.add_rows(corner, &rows);
            }
        }
        Cells::from_planes(planes)
    }
}

impl Snapshot {
    /// Returns the memory that this snapshot would take if it shared nothing with others.
    pub fn max_memory(&self) -> u64 {
        match &self.cells {
            SavedCells::Tiles(tiles) => {
                SavedTiles::bytes_for(tiles.by_corner.len() as u64, tiles.tiles.size, tiles.planes)
            }
            SavedCells::Tree(tree) => tree.memory_bytes(),
        }
    }

    /// Returns its memory, with each shared tile divided among the snapshots that hold it.
    pub fn share_of_memory(&self) -> u64 {
        let SavedCells::Tiles(tiles) = &self.cells else { return self.max_memory() };
        let share = |tile: &Arc<SavedTile>| {
            ENTRY_BYTES + size_of_val(tile.words()) as u64 / Arc::strong_count(tile) as u64
        };
        tiles.by_corner.values().map(share).sum()
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        match (&self.cells, &other.cells) {
            (SavedCells::Tiles(ours), SavedCells::Tiles(theirs))
                if ours.tiles == theirs.tiles && ours.planes == theirs.planes =>
            {
                ours == theirs
            }
            (SavedCells::Tree(ours), SavedCells::Tree(theirs))
                if let Some(is_equal) = ours.equals(&**theirs) =>
            {
                is_equal
            }
            _ => self.to_cells() == other.to_cells(),
        }
    }

    pub(super) fn to_cells(&self) -> Cells {
        match &self.cells {
            SavedCells::Tiles(tiles) => tiles.to_cells(),
            SavedCells::Tree(tree) => tree.to_cells(),
        }
    }
}
