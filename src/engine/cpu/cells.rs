//! Moves cells into and out of the tiles: edits, soups and snapshots.

use super::layout::{HALO, HEIGHT, Layout, Reach, Rows, WIDTH};
use super::tiles::Tiles;
use crate::engine::error::BoardError;
use crate::engine::snapshot::{SavedTile, SavedTiles};
use crate::engine::tile_grid::{LAST_TILE, TilePos};
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, MAX_EXPANSION_BYTES};
use crate::life::progress::{Cancelled, Progress};
use crate::life::soup::Generator;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::sync::Arc;

/// Long work reports its progress after this many tiles.
const TILES_PER_REPORT: usize = 4096;

/// A soup is made this many tiles at a time, which the processor's cache can hold.
const TILES_PER_SOUP_PART: usize = 128;

impl Tiles {
    /// Lists the tiles that exist and that `rect` touches.
    pub fn slots_in(&self, rect: CellRect) -> Vec<usize> {
        let Some([first, last]) = self.layout.corners(rect) else { return Vec::new() };
        let columns = u64::from(first.x.abs_diff(last.x)) + 1;
        let rows = u64::from(first.y.abs_diff(last.y)) + 1;
        if columns.saturating_mul(rows) < self.positions.len() as u64 {
            return self.layout.covering(rect).filter_map(|tile| self.slot_of(tile)).collect();
        }
        let is_inside = |&slot: &usize| {
            let TilePos { x, y } = self.positions[slot];
            (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y)
        };
        self.in_use.iter().filter(is_inside).collect()
    }

    pub fn read(&self, slots: &[usize], progress: &Progress) -> Result<Cells, Cancelled> {
        let mut planes = vec![Cells::new(); self.planes];
        for (done, &slot) in slots.iter().enumerate() {
            if done % TILES_PER_REPORT == 0 {
                progress.report(done as u64, slots.len() as u64)?;
            }
            let corner = self.layout.tiles.corner(self.positions[slot]);
            for (plane, rows) in planes.iter_mut().zip(self.cells(slot)) {
                if *rows != Rows::EMPTY {
                    plane.add_rows(corner, &rows.0.map(|row| u128::from(row >> HALO)));
                }
            }
        }
        Ok(Cells::from_planes(planes))
    }

    /// Lists the board's tiles that may hold some of `cells`, in reading order.
    pub fn tiles_under(&self, cells: &Cells) -> Result<Vec<TilePos>, BoardError> {
        let corners = cells.bounds().and_then(|bounds| self.layout.corners(bounds));
        if corners.iter().flatten().any(|tile| tile.distance() >= LAST_TILE) {
            return Err(BoardError::OutOfReach);
        }
        if let Some(tree) = cells.tree() {
            // A tree is expanded only if its blocks might fit, at no more than four to a tile.
            let room = if cells.can_expand() {
                self.room()
            } else {
                self.room().min(MAX_EXPANSION_BYTES / 4)
            };
            self.check_room_for(tree.summary.blocks / 4, room)?;
        }
        let mut tiles: FxHashSet<TilePos> = FxHashSet::default();
        for (block, _) in cells.blocks() {
            tiles.extend(self.layout.covering(block.rect()));
        }
        let mut tiles = Vec::from_iter(tiles);
        tiles.sort_unstable();
        Ok(tiles)
    }

    /// Applies [`Cells::toggle`]. If it fails or is cancelled, no cell changes.
    pub fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        let mut tiles = self.tiles_under(cells)?;
        if self.layout.finite_tiles.is_some() {
            // Waking whole neighbours is quicker than finding which of them the edit reaches.
            for &tile in &tiles {
                self.wake(&self.layout.reached(tile, Reach::ALL))?;
            }
        } else {
            let mut reached: Vec<TilePos> = Vec::new();
            tiles.retain(|&tile| {
                let reach = part_of(cells, &self.layout, tile).reach(HALO);
                reached.extend(self.layout.reached(tile, reach));
                reach != Reach::default()
            });
            self.wake(&reached)?;
        }
        let planes = cells.planes();
        for (done, &tile) in tiles.iter().enumerate() {
            if done % TILES_PER_REPORT == 0
                && let Err(cancelled) = progress.report(done as u64, tiles.len() as u64)
            {
                for &tile in &tiles[..done] {
                    self.toggle_tile(&planes, tile);
                }
                return Err(cancelled.into());
            }
            self.toggle_tile(&planes, tile);
        }
        Ok(())
    }

    fn toggle_tile(&mut self, planes: &[Cow<'_, Cells>], tile: TilePos) {
        let slot = self.slot_of(tile).expect("an edit's tiles are made first");
        for (index, plane) in planes.iter().enumerate().take(self.planes) {
            let flips = part_of(plane, &self.layout, tile);
            for (row, flips) in self.cells_mut(slot)[index].0.iter_mut().zip(flips.0) {
                *row ^= flips;
            }
        }
    }

    /// Makes the tiles of a soup on a board that is new, and returns the first and the last. They
    /// take the slots from 1 on, in reading order.
    pub fn make_room_for(&mut self, soup: CellRect) -> Result<[TilePos; 2], BoardError> {
        let near = soup.padded(HALO as i64);
        let [first, last] = self.layout.corners(near).expect("a soup lies on its board");
        if self.layout.finite_tiles.is_none() {
            let columns = u64::from(first.x.abs_diff(last.x)) + 1;
            self.reserve(columns * (u64::from(first.y.abs_diff(last.y)) + 1))?;
            self.wake(&Vec::from_iter(self.layout.covering(near)))?;
        }
        self.uncounted.add(&self.in_use);
        Ok([first, last])
    }

    /// The tiles must have been counted since they last changed.
    pub fn save(&mut self) -> SavedTiles {
        let mut by_corner =
            FxHashMap::with_capacity_and_hasher(self.in_use.len(), Default::default());
        for slot in self.in_use.iter() {
            if self.facts[slot].population == 0 {
                continue;
            }
            let copy = self.facts[slot].copy.upgrade().unwrap_or_else(|| {
                let words: &[u64] = bytemuck::cast_slice(self.cells(slot));
                Arc::new(SavedTile(Box::from_iter(words.iter().map(|row| row >> HALO)).into()))
            });
            self.facts[slot].copy = Arc::downgrade(&copy);
            by_corner.insert(self.layout.tiles.corner(self.positions[slot]), copy);
        }
        SavedTiles { tiles: self.layout.tiles, planes: self.planes as u32, by_corner }
    }

    /// Replaces all cells with those that [`Self::save`] gave on this grid, under as many planes.
    pub fn restore(&mut self, saved: &SavedTiles) -> Result<(), BoardError> {
        let unpacked = |tile: &SavedTile| -> Vec<Rows> {
            let planes = tile.words().as_chunks::<HEIGHT>().0;
            planes.iter().map(|rows| Rows(rows.map(|row| row << HALO))).collect()
        };
        self.front.fill(Rows::EMPTY);
        self.uncounted.add(&self.in_use);
        if self.layout.finite_tiles.is_none() {
            let corners = saved.by_corner.keys();
            self.wake(&Vec::from_iter(corners.map(|&corner| saved.tiles.tile_at(corner))))?;
        }
        for (&corner, tile) in &saved.by_corner {
            let slot = self.slot_of(saved.tiles.tile_at(corner)).expect("it has just been made");
            self.cells_mut(slot).copy_from_slice(&unpacked(tile));
        }
        self.awake.add(&self.in_use);
        Ok(())
    }

    /// Lets the next snapshot share the tiles of `saved`, which the board has just been restored to.
    pub fn remember_copies(&mut self, saved: &SavedTiles) {
        for (&corner, tile) in &saved.by_corner {
            if let Some(slot) = self.slot_of(saved.tiles.tile_at(corner)) {
                self.facts[slot].copy = Arc::downgrade(tile);
            }
        }
    }
}

/// Fills one row of tiles with a soup's cells. Each tile has `planes` elements of `tiles`.
pub(super) fn fill_with_soup(
    tiles: &mut [Rows],
    planes: usize,
    first: TilePos,
    layout: &Layout,
    generator: &Generator<'_>,
) {
    let mut tile = first;
    for batch in tiles.chunks_mut(planes * TILES_PER_SOUP_PART) {
        let width = (batch.len() / planes * WIDTH) as i64;
        let soup = generator.planes_in(CellRect { width, ..layout.rect(tile) });
        for own in batch.chunks_mut(planes) {
            own.iter_mut()
                .zip(&soup)
                .for_each(|(rows, cells)| *rows = part_of(cells, layout, tile));
            tile.x += 1;
        }
    }
}

/// Returns the live cells of `cells` that lie in a tile.
fn part_of(cells: &Cells, layout: &Layout, tile: TilePos) -> Rows {
    let rect = layout.rect(tile);
    let mut rows = [0u128; HEIGHT];
    cells.read_rows(rect.top_left(), &mut rows[..rect.height as usize]);
    Rows(rows.map(|row| (row as u64 & u64::MAX >> (64 - rect.width)) << HALO))
}
