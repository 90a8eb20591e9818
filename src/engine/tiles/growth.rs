//! On an unbounded board: allocates tiles ahead of the cells, and frees them behind.
//!
//! While every occupied tile has its ring of neighbours, no cell can leave the pool for
//! [`TILE_WIDTH`] generations. So the host looks at the board only that often.

use super::layout::{HALO, TILE_WIDTH, TilePos};
use super::pool::{Atlas, Pool, SLOTS_PER_DISPATCH};
use super::table::TileRecord;
use super::{Board, BoardError};
use crate::gpu::KernelSpec;
use crate::gpu::shaders::Shader;
use crate::life::geometry::Grid;
use bytemuck::{Pod, Zeroable};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// `Link` in `link.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Link {
    tile: TileRecord,
    slot: u32,
    wake: u32,
}

#[derive(Clone, Default)]
pub(super) struct Frontier {
    /// Generations that may run before the rings must be renewed.
    pub safe_generations: u32,
    /// Tiles that have gained their first cell, or lost their last, since the rings were renewed.
    pub changed: FxHashSet<TilePos>,
    /// Slots whose record the GPU has yet to hear of, and whether each holds a new tile.
    stale_links: BTreeMap<u32, bool>,
}

impl Board {
    pub(super) fn renew_rings(&mut self) -> Result<(), BoardError> {
        self.free_unreachable()?;
        let entered = Vec::from_iter(self.frontier.changed.iter().copied());
        if entered
            .iter()
            .any(|tile| tile.x.unsigned_abs().max(tile.y.unsigned_abs()) > i32::MAX as u32 - 4)
        {
            return Err(BoardError::EdgeOfPlane);
        }
        self.allocate_rings(entered).map_err(|error| match error {
            BoardError::TooLarge { available, .. } => {
                BoardError::Outgrown { generation: self.generation, available }
            }
            BoardError::Gpu(crate::gpu::GpuError::OutOfMemory) if self.gpu.check().is_ok() => {
                BoardError::Outgrown { generation: self.generation, available: self.memory_bytes() }
            }
            other => other,
        })?;
        self.frontier.changed.clear();
        self.frontier.safe_generations = TILE_WIDTH;
        Ok(())
    }

    /// Frees the tiles that are in no occupied tile's ring. The links are left stale.
    pub(super) fn free_unreachable(&mut self) -> Result<(), BoardError> {
        self.survey()?;
        let layout = self.table.layout;
        let left: Vec<TilePos> =
            self.frontier.changed.extract_if(|&tile| !self.table.is_occupied(tile)).collect();
        for tile in left.into_iter().flat_map(|tile| layout.ring(tile)) {
            if !layout.ring(tile).any(|near| self.table.is_occupied(near))
                && let Some(slot) = self.table.remove(tile)
            {
                self.frontier.stale_links.insert(slot, false);
                self.relink_around(tile);
            }
        }
        Ok(())
    }

    /// Gives each of `tiles` a slot and a ring. If they do not all fit, none is added.
    pub(super) fn allocate_rings(
        &mut self,
        tiles: impl IntoIterator<Item = TilePos>,
    ) -> Result<(), BoardError> {
        if self.grid().is_finite() {
            return Ok(());
        }
        let layout = self.table.layout;
        let rings = tiles.into_iter().flat_map(|tile| layout.ring(tile));
        let missing: FxHashSet<TilePos> =
            rings.filter(|&tile| self.table.slot_of(tile).is_none()).collect();
        let room = self.make_room(self.table.slots_after(missing.len()));
        if room.is_ok() {
            // In reading order, neighbours tend to be close in memory too.
            let mut missing = Vec::from_iter(missing);
            missing.sort_unstable();
            for tile in missing {
                let slot = self.table.insert(tile);
                self.frontier.stale_links.insert(slot, true);
                self.relink_around(tile);
            }
        }
        self.write_links();
        room
    }

    fn relink_around(&mut self, tile: TilePos) {
        for slot in self.table.near(tile).into_iter().filter(|&slot| slot != 0) {
            self.frontier.stale_links.entry(slot).or_insert(false);
        }
    }

    /// Only one texture of each pool exists while both do, so growing never passes the cap.
    fn make_room(&mut self, slots: u64) -> Result<(), BoardError> {
        let capacity = u64::from(self.pool.capacity());
        if slots > capacity {
            let wanted = (capacity * 3 / 2).max(slots + slots / 16);
            let atlas = Atlas::fitting(&self.gpu, slots, wanted, self.pool.memory.room())?;
            self.stepper.wake_all();
            self.contrast = None;
            self.pool.drop_spare();
            // Textures are freed once the GPU is known to be done with them.
            self.gpu.wait()?;
            let larger = Pool::new(&self.gpu, atlas, &self.table)?;
            let smaller = std::mem::replace(&mut self.pool, larger);
            self.take_cells_from(&smaller)?;
        }
        Ok(self.pool.ensure_spare(&self.gpu)?)
    }

    /// A new tile can start asleep if it is known that no live cell is within reach of it.
    fn may_be_reached(&self, slot: u32) -> bool {
        let Some(tile) = self.table.entries[slot as usize].tile else { return false };
        let reach = self.table.layout.rect(tile).grown(HALO.into());
        let is_in_reach = |near: u32| {
            self.table.bounds_in(near).is_some_and(|cells| cells.intersection(reach).is_some())
        };
        // On a tube, a neighbour across the seam has coordinates far away.
        !self.is_surveyed()
            || self.grid() != Grid::PLANE
            || self.table.near(tile).into_iter().any(is_in_reach)
    }

    fn write_links(&mut self) {
        let mut stale = Vec::from_iter(std::mem::take(&mut self.frontier.stale_links));
        if stale.is_empty() {
            return;
        }
        stale.sort_by_key(|&(_, is_new)| !is_new);
        self.stepper.abandon_pass();
        let (gpu, pool) = (&self.gpu, &self.pool);
        for batch in stale.chunks(SLOTS_PER_DISPATCH as usize) {
            let link = |&(slot, is_new): &(u32, bool)| {
                let wake = if is_new && self.may_be_reached(slot) { u32::MAX } else { 0 };
                Link { tile: self.table.record(slot), slot, wake }
            };
            let new_tiles = batch.partition_point(|&(_, is_new)| is_new) as u32;
            let kernel = gpu.kernel(
                &KernelSpec::new(Shader::Link, "link"),
                &[
                    (0, &pool.uniform(gpu, 0..new_tiles, self.revision.next_stamp())),
                    (1, &gpu.storage_from("links", &Vec::from_iter(batch.iter().map(link)))),
                    (2, &pool.cells[0]),
                    (3, &pool.cells[1]),
                    (4, &pool.tiles),
                    (5, &pool.wake[0]),
                    (6, &pool.stamps),
                ],
            );
            let mut encoder = gpu.encoder("link tiles");
            kernel.record(&mut encoder, [batch.len().div_ceil(64) as u32, 1]);
            gpu.submit(encoder);
        }
        self.revision.advance();
    }
}
