//! Gives tiles slots in the pool of an unbounded board, and takes them back.

use super::GpuEngine;
use super::pool::atlas_fitting;
use super::records::{Link, Span};
use super::shaders::{Program, groups_for};
use crate::engine::error::BoardError;
use crate::engine::tile_grid::TilePos;
use crate::gpu::GpuError;
use rustc_hash::FxHashSet;

const LINKS_PER_DISPATCH: usize = 1 << 15;

impl GpuEngine {
    /// Frees every tile that is not `needed`. They must be empty. The links are left stale, until
    /// the next allocation.
    pub(super) fn keep_only(&mut self, needed: &FxHashSet<TilePos>) {
        for tile in Vec::from_iter(self.table.tiles().filter(|tile| !needed.contains(tile))) {
            if let Some(slot) = self.table.remove(tile) {
                self.stale_links.insert(slot, false);
                self.relink_around(tile);
            }
        }
    }

    /// Does as [`Self::allocate`] does, and says whether the tiles fitted.
    pub(super) fn try_allocate(
        &mut self,
        tiles: &FxHashSet<TilePos>,
        spare: usize,
    ) -> Result<bool, BoardError> {
        match self.allocate(tiles, spare) {
            Err(BoardError::TooLarge { .. }) => Ok(false),
            Err(BoardError::Gpu(GpuError::OutOfMemory)) if self.gpu.check().is_ok() => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }

    /// If the tiles do not all fit, none is added. The pool also grows if that would leave it fewer
    /// than `spare` free slots, and there is memory for more.
    pub(super) fn allocate(
        &mut self,
        tiles: &FxHashSet<TilePos>,
        spare: usize,
    ) -> Result<(), BoardError> {
        let mut missing = self.table.missing_among(tiles);
        let room = self.make_room(missing.len(), spare);
        if room.is_ok() {
            // In reading order, neighbours tend to be close in memory too.
            missing.sort_unstable();
            for tile in missing {
                let slot = self.table.insert(tile);
                self.stale_links.insert(slot, true);
                self.relink_around(tile);
            }
        }
        self.write_links()?;
        room
    }

    fn relink_around(&mut self, tile: TilePos) {
        for slot in self.table.near(tile).into_iter().filter(|&slot| slot != 0) {
            self.stale_links.entry(slot).or_insert(false);
        }
    }

    fn make_room(&mut self, missing: usize, spare: usize) -> Result<(), BoardError> {
        let capacity = u64::from(self.pool.capacity());
        if self.table.slots_after(missing + spare) > capacity {
            let slots = self.table.slots_after(missing);
            // There is room for a ring round the whole board, so that one just loaded does not grow
            // at once.
            let wanted = (capacity * 3 / 2).max(slots + slots / 16 + 5 * slots.isqrt());
            let room = self.pool.memory.room();
            let planes = self.pool.planes;
            let atlas = atlas_fitting(&self.gpu, &self.table.layout, [slots, wanted], room)?;
            if u64::from(atlas.places() / planes) > capacity {
                log::debug!("growing from {capacity} to {} slots", atlas.places() / planes);
                self.move_into(atlas)?;
            }
        }
        Ok(self.pool.ensure_back_buffer()?)
    }

    fn write_links(&mut self) -> Result<(), BoardError> {
        let link = |(slot, is_new): (u32, bool)| Link {
            tile: self.table.record(slot),
            slot,
            is_new: is_new.into(),
        };
        let links = Vec::from_iter(std::mem::take(&mut self.stale_links).into_iter().map(link));
        for batch in links.chunks(LINKS_PER_DISPATCH) {
            let span =
                Span { end: batch.len() as u32, stamp: self.next_revision(), ..Span::default() };
            self.scratch[0].refill(batch);
            let kernel = self.pool.kernel(Program::Link, "link", &[("links", &self.scratch[0])])?;
            self.receipts.submit("link", |pass| kernel.dispatch(pass, &span, groups_for(span.end)));
        }
        Ok(())
    }
}
