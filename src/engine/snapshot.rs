//! Copies of a board in host memory. Any engine can be made from any snapshot, and a snapshot
//! outlives the device that it came from.

use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::Cells;
use crate::life::rule::Rule;
use crate::life::tree::{Summaries, Tree};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// One bit plane of a tile. Bit x of row y is the cell at (x, y) from the tile's top left.
pub(super) type TileRows = [u128; 128];

const PLANE_BYTES: u64 = size_of::<TileRows>() as u64;

/// The memory of one entry in the map of tiles.
const ENTRY_BYTES: u64 = 32;

pub(crate) struct Snapshot {
    pub rule: Rule,
    pub grid: Grid,
    pub generation: u64,
    pub(super) cells: SavedCells,
}

pub(super) enum SavedCells {
    Tiles(SavedTiles),
    Tree(Tree),
}

/// The occupied tiles of a board. Successive snapshots share the tiles that did not change.
#[derive(PartialEq, Eq)]
pub(super) struct SavedTiles {
    /// The top left cell of any one tile, which fixes where all the others lie.
    pub anchor: CellPos,
    pub planes: u32,
    pub by_corner: FxHashMap<CellPos, Arc<SavedTile>>,
}

/// The bit planes of a tile. They are boxed, so that a `Weak` to the tile does not keep their memory.
#[derive(PartialEq, Eq)]
pub(super) struct SavedTile(pub Box<[TileRows]>);

impl SavedTiles {
    pub const fn bytes_for(tiles: u64, planes: u32) -> u64 {
        tiles * (ENTRY_BYTES + planes as u64 * PLANE_BYTES)
    }
}

impl Snapshot {
    /// Returns the memory that this snapshot would take if it shared nothing with others.
    pub fn max_memory(&self) -> u64 {
        match &self.cells {
            SavedCells::Tiles(tiles) => {
                SavedTiles::bytes_for(tiles.by_corner.len() as u64, tiles.planes)
            }
            SavedCells::Tree(tree) => tree.forest.memory_bytes(),
        }
    }

    /// Returns its memory, with each shared tile divided among the snapshots that hold it.
    pub fn share_of_memory(&self) -> u64 {
        let SavedCells::Tiles(tiles) = &self.cells else { return self.max_memory() };
        let share = |tile: &Arc<SavedTile>| {
            ENTRY_BYTES + tile.0.len() as u64 * PLANE_BYTES / Arc::strong_count(tile) as u64
        };
        tiles.by_corner.values().map(share).sum()
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        match (&self.cells, &other.cells) {
            (SavedCells::Tiles(ours), SavedCells::Tiles(theirs))
                if (ours.anchor, ours.planes) == (theirs.anchor, theirs.planes) =>
            {
                ours == theirs
            }
            (SavedCells::Tree(ours), SavedCells::Tree(theirs)) => ours == theirs,
            _ => self.to_cells() == other.to_cells(),
        }
    }

    pub(super) fn to_cells(&self) -> Cells {
        match &self.cells {
            SavedCells::Tiles(tiles) => {
                let mut planes = vec![Cells::new(); tiles.planes as usize];
                for (&corner, tile) in &tiles.by_corner {
                    for (plane, rows) in planes.iter_mut().zip(&tile.0) {
                        plane.add_rows(corner, rows);
                    }
                }
                Cells::from_planes(planes)
            }
            SavedCells::Tree(tree) => {
                Cells::from_forest(&tree.forest, tree.root, &mut Summaries::default())
            }
        }
    }
}
