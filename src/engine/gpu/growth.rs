//! Allocates tiles ahead of the cells on an unbounded board, and frees them behind.
//!
//! While every tile that a survey found occupied has its ring of neighbours, no cell can leave the
//! pool until light has crossed [`TILE_WIDTH`] cells. Surveys come sooner than that, so that the GPU
//! has work while one is being read. Time here is that distance: generations times the rule's range.

use super::GpuEngine;
use super::layout::TILE_WIDTH;
use super::pool::atlas_fitting;
use super::records::{Link, Span};
use super::shaders::{Program, groups_for};
use super::submissions::SurveyTime;
use crate::engine::error::BoardError;
use crate::engine::tile_grid::{LAST_TILE, TilePos};
use crate::gpu::GpuError;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

const RING_WIDTH: u64 = TILE_WIDTH as u64;

const LINKS_PER_DISPATCH: usize = 1 << 15;

#[derive(Clone, Default)]
pub(super) struct Frontier {
    /// The distance that light has travelled on this board. Unlike the generation, it never goes
    /// back.
    pub elapsed: u64,
    /// No cell can leave the pool until `elapsed` reaches this.
    safe_until: u64,
    /// The revision of the last edit. An earlier survey does not know of its cells.
    edited: u64,
    /// Tiles whose rings may be missing, or no longer needed.
    pub changed: FxHashSet<TilePos>,
    /// The slots whose records have not been uploaded yet, and whether each holds a new tile.
    stale_links: BTreeMap<u32, bool>,
    /// Whether whole rings failed to fit in memory, or came near [`LAST_TILE`], when they were last
    /// tried.
    at_memory_cap: bool,
}

impl Frontier {
    /// Records that these tiles may have gained or lost cells, so their rings must be renewed
    /// before the next pass.
    pub fn note_edit(&mut self, tiles: impl IntoIterator<Item = TilePos>, revision: u64) {
        self.changed.extend(tiles);
        self.safe_until = 0;
        self.edited = revision;
    }
}

impl GpuEngine {
    fn safe_generations(&self) -> u64 {
        self.frontier.safe_until.saturating_sub(self.frontier.elapsed)
            / u64::from(self.rule.range())
    }

    pub(super) fn generations_to_survey(&self) -> u64 {
        if self.grid().is_finite() {
            u64::MAX
        } else {
            (self.surveys.requested.elapsed + self.tuning.pacing.survey_gap())
                .saturating_sub(self.frontier.elapsed)
                .div_ceil(self.rule.range().into())
        }
    }

    /// Returns how many generations can safely run now. It is 0 while a survey is awaited.
    /// Otherwise it is less than `wanted` only at the memory cap or at the edge of the plane.
    pub(super) fn ensure_room_for(&mut self, wanted: u64) -> Result<u64, BoardError> {
        if self.grid().is_finite() {
            return Ok(u64::MAX);
        }
        let is_blocked = self.safe_generations() < wanted;
        let extends_safe_time = |survey: SurveyTime, frontier: &Frontier| {
            survey.revision >= frontier.edited && survey.elapsed + RING_WIDTH > frontier.safe_until
        };
        // Adding tiles would discard a pass that has been begun.
        let may_link = is_blocked || self.passes.begun_pass().is_none();
        if may_link
            && !self.frontier.at_memory_cap
            && extends_safe_time(self.surveys.arrived, &self.frontier)
        {
            self.renew_rings()?;
        }
        if self.safe_generations() < wanted {
            if !self.frontier.at_memory_cap {
                if !extends_safe_time(self.surveys.requested, &self.frontier) {
                    self.request_survey()?;
                }
                return Ok(0);
            }
            self.keep_only_reachable()?;
        }
        Ok(self.safe_generations())
    }

    fn renew_rings(&mut self) -> Result<(), BoardError> {
        let layout = self.table.layout;
        let surveyed = self.surveys.arrived;
        self.free_unreachable();
        let entered = std::mem::take(&mut self.frontier.changed);
        let fits = self.try_allocate(entered.iter().flat_map(|&tile| layout.ring(tile)))?;
        let is_near_edge = entered.iter().any(|tile| tile.distance() >= LAST_TILE - 1);
        self.frontier.at_memory_cap = !fits || is_near_edge;
        if self.frontier.at_memory_cap {
            self.frontier.changed.extend(entered);
        } else {
            self.frontier.safe_until = surveyed.elapsed + RING_WIDTH;
        }
        Ok(())
    }

    /// Keeps only the tiles that the next pass can reach. So a run stops where one more generation
    /// would pass the memory cap or the edge, however it came there, and a replay gets as far.
    fn keep_only_reachable(&mut self) -> Result<(), BoardError> {
        self.survey()?;
        self.renew_rings()?;
        if !self.frontier.at_memory_cap {
            return Ok(());
        }
        let layout = self.table.layout;
        let mut passes_edge = false;
        for reach in [layout.halo, self.rule.range()] {
            let bounds = (1..self.table.slots()).filter_map(|slot| self.table.bounds_in(slot));
            let needed: FxHashSet<TilePos> =
                bounds.flat_map(|cells| layout.within_reach(cells, reach)).collect();
            passes_edge = needed.iter().any(|tile| tile.distance() > LAST_TILE);
            let surplus = Vec::from_iter(self.table.tiles().filter(|tile| !needed.contains(tile)));
            surplus.into_iter().for_each(|tile| self.free(tile));
            self.frontier.changed.extend(&needed);
            self.frontier.safe_until = 0;
            if self.try_allocate(needed)? && !passes_edge {
                self.frontier.safe_until = self.frontier.elapsed + u64::from(reach);
                return Ok(());
            }
        }
        if passes_edge {
            return Err(BoardError::EdgeOfPlane);
        }
        let available = self.pool.memory.room();
        Err(BoardError::Outgrown { generation: self.generation, available })
    }

    /// Frees the tiles that are in no occupied tile's ring. The links are left stale.
    fn free_unreachable(&mut self) {
        let layout = self.table.layout;
        let left: Vec<TilePos> =
            self.frontier.changed.extract_if(|&tile| !self.table.is_occupied(tile)).collect();
        for tile in left.into_iter().flat_map(|tile| layout.ring(tile)) {
            if !layout.ring(tile).any(|near| self.table.is_occupied(near)) {
                self.free(tile);
            }
        }
    }

    fn free(&mut self, tile: TilePos) {
        if let Some(slot) = self.table.remove(tile) {
            self.frontier.stale_links.insert(slot, false);
            self.relink_around(tile);
        }
    }

    /// Gives `tiles` slots for an edit, making room from empty ones if it must.
    pub(super) fn allocate_for_edit(&mut self, tiles: &[TilePos]) -> Result<(), BoardError> {
        let layout = self.table.layout;
        if layout.grid.is_finite() {
            return Ok(());
        }
        // On a tube, a tile is drawn together with the one that it has borrowed cells from.
        let is_tube = layout.loans() != [0; 2];
        let with_rings = if is_tube { tiles } else { &[] };
        let rings = with_rings.iter().flat_map(|&tile| layout.ring(tile));
        let wanted = || tiles.iter().copied().chain(rings.clone());
        if !self.try_allocate(wanted())? {
            self.survey()?;
            let empty =
                Vec::from_iter(self.table.tiles().filter(|&tile| !self.table.is_occupied(tile)));
            empty.into_iter().for_each(|tile| self.free(tile));
            self.frontier.note_edit(self.table.tiles(), self.revision);
            self.allocate(wanted())?;
        }
        // If the tiles stay empty, they are freed again.
        self.frontier.changed.extend(tiles);
        Ok(())
    }

    fn try_allocate(
        &mut self,
        tiles: impl IntoIterator<Item = TilePos>,
    ) -> Result<bool, BoardError> {
        match self.allocate(tiles) {
            Err(BoardError::TooLarge { .. }) => Ok(false),
            Err(BoardError::Gpu(GpuError::OutOfMemory)) if self.gpu.check().is_ok() => Ok(false),
            outcome => outcome.map(|()| true),
        }
    }

    /// If the tiles do not all fit, none is added.
    fn allocate(&mut self, tiles: impl IntoIterator<Item = TilePos>) -> Result<(), BoardError> {
        let missing: FxHashSet<TilePos> =
            tiles.into_iter().filter(|&tile| self.table.slot_of(tile).is_none()).collect();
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
        self.write_links()?;
        room
    }

    fn relink_around(&mut self, tile: TilePos) {
        for slot in self.table.near(tile).into_iter().filter(|&slot| slot != 0) {
            self.frontier.stale_links.entry(slot).or_insert(false);
        }
    }

    fn make_room(&mut self, slots: u64) -> Result<(), BoardError> {
        let capacity = u64::from(self.pool.capacity());
        if slots > capacity {
            // There is room for a ring round the whole board, so that one just loaded does not grow
            // at once.
            let wanted = (capacity * 3 / 2).max(slots + slots / 16 + 5 * slots.isqrt());
            let room = self.pool.memory.room();
            let planes = self.pool.planes;
            let atlas = atlas_fitting(&self.gpu, planes, [slots, wanted], room)?;
            log::debug!("growing from {capacity} to {} slots", atlas.places() / planes);
            self.move_into(atlas)?;
        }
        Ok(self.pool.ensure_back_buffer()?)
    }

    fn write_links(&mut self) -> Result<(), BoardError> {
        let link = |(slot, is_new): (u32, bool)| Link {
            tile: self.table.record(slot),
            slot,
            is_new: is_new.into(),
        };
        let links =
            Vec::from_iter(std::mem::take(&mut self.frontier.stale_links).into_iter().map(link));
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
