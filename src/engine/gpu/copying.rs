//! Copies cells from one pool to another.
//!
//! Between passes the back buffer is free to hold another board, so showing the difference between
//! two boards costs no memory.

use super::GpuEngine;
use super::atlas::Atlas;
use super::pool::{Pool, atlas_fitting};
use super::shaders::Program;
use super::table::Slot;
use crate::engine::error::BoardError;
use crate::engine::interface::Engine;
use crate::gpu::NamedResources;
use crate::life::rule::Rule;

impl GpuEngine {
    pub(super) fn copy(&mut self) -> Result<Self, BoardError> {
        self.survey()?;
        let mut twin = Self::with_table(&self.gpu, self.table.clone(), &self.rule)?;
        twin.generation = self.generation;
        twin.revision = self.revision;
        twin.frontier = self.frontier.clone();
        twin.surveys = self.surveys.clone();
        twin.take_cells_from(&self.pool)?;
        Ok(twin)
    }

    /// Makes a new pool, if the rule needs another number of planes or another seam.
    pub(super) fn lay_out_for(&mut self, rule: &Rule) -> Result<(), BoardError> {
        let old = self.table.layout;
        let new = self.table.layout.under(rule);
        if old == new {
            return Ok(());
        }
        let slots = self.table.slots().into();
        let room = self.pool.memory.room();
        let atlas = atlas_fitting(&self.gpu, &new, [slots; 2], room)?;
        self.table.layout = new;
        if let Err(error) = self.move_into(atlas) {
            self.table.layout = old;
            return Err(error);
        }
        self.table.entries.iter_mut().for_each(|entry| entry.copy = None);
        self.fields.forget_summaries();
        Ok(self.pool.ensure_back_buffer()?)
    }

    /// Moves the cells to a new pool. Neither pool has a back buffer meanwhile, so this never
    /// passes the cap.
    pub(super) fn move_into(&mut self, atlas: Atlas) -> Result<(), BoardError> {
        self.finish()?;
        self.passes.wake_all();
        self.pool.cells[1].clear();
        self.gpu.wait()?;
        let new = Pool::new(&self.gpu, self.tuning, atlas, &self.table)?;
        let old = std::mem::replace(&mut self.pool, new);
        self.take_cells_from(&old)?;
        drop(old);
        Ok(self.gpu.wait()?)
    }

    /// Copies the current cells of a pool whose slots match this board's table.
    fn take_cells_from(&mut self, source: &Pool) -> Result<(), BoardError> {
        self.copy_tiles("copy_to_cells", source, &Vec::from_iter(0..self.table.slots()))?;
        self.passes.wake_all();
        Ok(())
    }

    /// Copies the twin's cells to the back buffer, and returns how many differ from this board's.
    pub(super) fn copy_to_back_buffer(&mut self, twin: &mut Self) -> Result<u64, BoardError> {
        twin.survey()?;
        let tiles = twin.table.occupied().map(|(tile, _)| tile);
        let missing = Vec::from_iter(tiles.filter(|&tile| self.table.slot_of(tile).is_none()));
        self.allocate_for_edit(&missing)?;
        let twin_slot = |entry: &Slot| entry.tile.and_then(|tile| twin.table.slot_of(tile));
        let slots =
            Vec::from_iter(self.table.entries.iter().map(|entry| twin_slot(entry).unwrap_or(0)));
        self.scratch[1].write(&[0u64]);
        self.copy_tiles("copy_to_back", &twin.pool, &slots)?;
        self.passes.note_twin();
        let count = self.receipts.read(self.gpu.encoder("count"), &[(&self.scratch[1], 8)]);
        Ok(count.take(bytemuck::pod_read_unaligned)?)
    }

    fn copy_tiles(&mut self, entry: &str, source: &Pool, slots: &[u32]) -> Result<(), BoardError> {
        let stamp = self.next_revision();
        self.scratch[0].refill(slots);
        let resources: &NamedResources<'_> = &[
            ("other_pool", &source.shape),
            ("other_in", &source.cells[0]),
            ("other_slots", &self.scratch[0]),
            ("differing", &self.scratch[1]),
        ];
        let program =
            Program::Copy { other_parts: source.atlas.parts(), other_planes: source.planes };
        let kernel = self.pool.kernel(program, entry, resources)?;
        self.for_all_slots(&kernel, stamp, 1)
    }
}
