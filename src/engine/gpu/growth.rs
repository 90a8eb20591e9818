//! Keeps tiles allocated ahead of the cells on an unbounded board.
//!
//! Each occupied tile has a *ring* of tiles around it, which is some tiles deep. No cell can then
//! leave the pool until light has crossed that ring. Well before that, a slice ends by reporting which
//! slots are occupied, in one bit each, and the host adds rings while later slices run. Empty tiles
//! are freed only when the pool is full. Time here is the distance that light has travelled:
//! generations times the rule's range.

use super::GpuEngine;
use super::layout::{HALO, TILE_WIDTH};
use super::pool::bytes_per_slot;
use crate::engine::error::BoardError;
use crate::engine::tile_grid::{LAST_TILE, TilePos};
use crate::gpu::Pacing;
use rustc_hash::FxHashSet;

/// Rings of this depth let the host queue 416 generations at once.
const DEEP_RING: u32 = 4;

/// Rings start as shallow as they can be, so that a short run takes little memory. They deepen at this time.
const DEEPEN_AT: u64 = 1024;

/// A deep ring round a lone glider is 81 tiles. So rings stay shallow if they would take more than
/// this many tiles, and more than twice as many as hold cells.
const MAX_SPARSE_TILES: u64 = 1 << 14;

#[derive(Clone)]
pub(super) struct Frontier {
    /// The distance that light has travelled on this board. Unlike the generation, it never goes
    /// back.
    pub elapsed: u64,
    /// No cell can leave the pool until `elapsed` reaches this.
    safe_until: u64,
    /// Every tile that held cells at this time, or has been edited since, has a ring or is among
    /// `lacking_rings`.
    known_at: u64,
    /// The time of the last report of occupancy that was asked for.
    pub requested_at: u64,
    lacking_rings: FxHashSet<TilePos>,
    /// This has one bit for each slot, which is set if its tile has a ring.
    has_ring: Vec<u32>,
    depth: u32,
    /// The time at which the rings were last made afresh.
    renewed_at: u64,
    /// Whether whole rings failed to fit in memory, or came near [`LAST_TILE`], when they were last
    /// tried.
    at_memory_cap: bool,
}

impl Default for Frontier {
    fn default() -> Self {
        Self {
            elapsed: 0,
            safe_until: 0,
            known_at: 0,
            requested_at: 0,
            lacking_rings: FxHashSet::default(),
            has_ring: Vec::new(),
            depth: 1,
            renewed_at: 0,
            at_memory_cap: false,
        }
    }
}

impl Frontier {
    /// Records that these tiles may have gained cells, so they need rings before the next pass.
    pub fn note_edit(&mut self, tiles: impl IntoIterator<Item = TilePos>) {
        self.lacking_rings.extend(tiles);
        self.safe_until = 0;
    }

    /// Returns the number of cells across a ring.
    fn ring_width(&self) -> u64 {
        (self.depth * TILE_WIDTH).into()
    }

    fn is_near_edge(tiles: &FxHashSet<TilePos>, depth: u32) -> bool {
        tiles.iter().any(|tile| tile.distance() >= LAST_TILE - depth)
    }
}

impl GpuEngine {
    fn safe_generations(&self) -> u64 {
        self.frontier.safe_until.saturating_sub(self.frontier.elapsed)
            / u64::from(self.rule.range())
    }

    /// Returns the depth of a ring that one generation cannot cross.
    fn least_ring_depth(&self) -> u32 {
        self.rule.range().div_ceil(TILE_WIDTH)
    }

    /// Returns the generations until the next report of occupancy is due.
    pub(super) fn generations_to_report(&self) -> u64 {
        if self.grid().is_finite() {
            return u64::MAX;
        }
        let passes = self.frontier.ring_width() / u64::from(HALO);
        // A real GPU needs a second slice to run while the host deals with the first one's report.
        let passes = if self.tuning.pacing == Pacing::Hardware { passes / 2 } else { passes - 1 };
        (self.frontier.requested_at + passes * u64::from(HALO))
            .saturating_sub(self.frontier.elapsed)
            .div_ceil(self.rule.range().into())
    }

    /// Takes in a report of the slots that were occupied at `time`.
    pub(super) fn note_occupancy(&mut self, time: u64, words: &[u32]) {
        for (index, &word) in words.iter().enumerate() {
            let mut lacking = word & !self.frontier.has_ring.get(index).copied().unwrap_or(0);
            while lacking != 0 {
                let slot = 32 * index + lacking.trailing_zeros() as usize;
                self.frontier.lacking_rings.extend(self.table.entries[slot].tile);
                lacking &= lacking - 1;
            }
        }
        self.frontier.known_at = self.frontier.known_at.max(time);
    }

    /// Returns how many generations can safely run now. It is 0 while a report is awaited.
    /// Otherwise it is less than `wanted` only at the memory cap or at the edge of the plane.
    pub(super) fn ensure_room_for(&mut self, wanted: u64) -> Result<u64, BoardError> {
        if self.grid().is_finite() {
            return Ok(u64::MAX);
        }
        // Adding tiles would discard a pass that has been begun.
        let may_link = self.safe_generations() < wanted || self.passes.begun_pass().is_none();
        if may_link && !self.frontier.at_memory_cap {
            self.add_rings()?;
        }
        if self.safe_generations() < wanted {
            if !self.frontier.at_memory_cap {
                if !self.in_flight.iter().any(|queued| queued.reports_occupancy()) {
                    self.request_occupancy()?;
                }
                return Ok(0);
            }
            self.keep_only_reachable()?;
        }
        Ok(self.safe_generations())
    }

    fn add_rings(&mut self) -> Result<(), BoardError> {
        let Frontier { elapsed, renewed_at, depth, .. } = self.frontier;
        let entered = std::mem::take(&mut self.frontier.lacking_rings);
        let rings = self.table.layout.rings(&entered, depth);
        let missing = self.table.missing_among(&rings).len();
        if self.table.slots_after(missing) > self.pool.capacity().into()
            || Frontier::is_near_edge(&entered, depth)
            || depth < self.least_ring_depth()
            || (renewed_at < DEEPEN_AT && DEEPEN_AT <= elapsed)
        {
            return self.renew_rings();
        }
        if self.try_allocate(&rings, 0)? {
            self.note_rings(&entered);
        } else {
            self.frontier.at_memory_cap = true;
        }
        Ok(())
    }

    fn note_rings(&mut self, tiles: &FxHashSet<TilePos>) {
        let frontier = &mut self.frontier;
        frontier.has_ring.resize(self.table.slots().div_ceil(32) as usize, 0);
        for slot in tiles.iter().filter_map(|&tile| self.table.slot_of(tile)) {
            frontier.has_ring[slot as usize / 32] |= 1 << (slot % 32);
        }
        frontier.safe_until = frontier.known_at + frontier.ring_width();
    }

    /// Waits for a survey, and returns the tiles that hold cells. The caller may then free others,
    /// because no tile is taken to have a ring any longer.
    fn forget_rings(&mut self) -> Result<FxHashSet<TilePos>, BoardError> {
        self.survey()?;
        let elapsed = self.frontier.elapsed;
        self.frontier = Frontier {
            elapsed,
            known_at: elapsed,
            requested_at: elapsed,
            renewed_at: elapsed,
            at_memory_cap: self.frontier.at_memory_cap,
            ..Frontier::default()
        };
        Ok(self.table.occupied().map(|(tile, _)| tile).collect())
    }

    /// Gives the occupied tiles the deepest rings that fit, and frees all other tiles.
    fn renew_rings(&mut self) -> Result<(), BoardError> {
        let occupied = self.forget_rings()?;
        let may_deepen = self.frontier.elapsed >= DEEPEN_AT && !self.frontier.at_memory_cap;
        let small_share = self.gpu.budget().cap() / 16 / bytes_per_slot(self.pool.planes);
        let most_deep = small_share.min(MAX_SPARSE_TILES).max(2 * occupied.len() as u64);
        self.frontier.at_memory_cap = true;
        let least = self.least_ring_depth();
        for depth in [DEEP_RING * least, least].into_iter().skip(usize::from(!may_deepen)) {
            let rings = self.table.layout.rings(&occupied, depth);
            let is_wasteful = depth > least && rings.len() as u64 > most_deep;
            if is_wasteful || Frontier::is_near_edge(&occupied, depth) {
                continue;
            }
            self.keep_only(&rings);
            // The spare slots keep this from being needed again at once.
            if self.try_allocate(&rings, rings.len() / 4)? {
                self.frontier.depth = depth;
                self.frontier.at_memory_cap = false;
                self.note_rings(&occupied);
                break;
            }
        }
        Ok(())
    }

    /// Keeps only the tiles that the next pass can reach. So a run stops where one more generation
    /// would pass the memory cap or the edge, however it came there, and a replay gets as far.
    fn keep_only_reachable(&mut self) -> Result<(), BoardError> {
        self.renew_rings()?;
        if !self.frontier.at_memory_cap {
            return Ok(());
        }
        let layout = self.table.layout;
        let mut passes_edge = false;
        for reach in [self.rule.range().max(HALO), self.rule.range()] {
            let bounds = (1..self.table.slots()).filter_map(|slot| self.table.bounds_in(slot));
            let needed: FxHashSet<TilePos> =
                bounds.flat_map(|cells| layout.within_reach(cells, reach)).collect();
            passes_edge = needed.iter().any(|tile| tile.distance() > LAST_TILE);
            self.keep_only(&needed);
            if self.try_allocate(&needed, 0)? && !passes_edge {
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

    /// Gives `tiles` slots for an edit, making room from empty ones if it must.
    pub(super) fn allocate_for_edit(&mut self, tiles: &[TilePos]) -> Result<(), BoardError> {
        let layout = self.table.layout;
        if layout.grid.is_finite() {
            return Ok(());
        }
        // On a tube, a tile is drawn together with the one that it has borrowed cells from.
        let depth = u32::from(layout.loans() != [0; 2]);
        let wanted = layout.rings(&tiles.iter().copied().collect(), depth);
        if !self.try_allocate(&wanted, 0)? {
            let occupied = self.forget_rings()?;
            self.keep_only(&occupied);
            self.frontier.note_edit(occupied);
            self.allocate(&wanted, 0)?;
        }
        Ok(())
    }
}
