//! Copies between pools, and loans of the spare texture to the renderer.
//!
//! Between passes the spare texture is free to hold something to compare the cells with, so
//! showing activity or a second future costs no memory per cell.

use super::pool::{Pool, slot_ranges};
use super::{Board, BoardError};
use crate::gpu::KernelSpec;
use crate::gpu::shaders::Shader;

/// What the spare texture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contrast {
    /// The board a multiple of 6 generations away, so that periods 1, 2 and 3 do not differ.
    Activity,
    /// Another board.
    Twin,
}

impl Board {
    pub(crate) fn contrast(&self) -> Option<Contrast> {
        self.contrast
    }

    /// Makes the spare texture show [`Contrast::Activity`]. After a full pass it already does.
    pub(crate) fn expose_activity(&mut self) -> Result<(), BoardError> {
        if self.contrast != Some(Contrast::Activity) && !self.stepper.is_mid_pass() {
            self.look_ahead()?;
            self.contrast = Some(Contrast::Activity);
        }
        Ok(())
    }

    /// Puts `twin`, which must come from [`Self::duplicate`], in the spare texture, and counts
    /// the cells that differ.
    pub(crate) fn expose_twin(&mut self, twin: &mut Self) -> Result<u64, BoardError> {
        twin.survey()?;
        let tiles = twin.table.occupied().map(|(tile, _)| tile);
        let missing: Vec<_> = tiles.filter(|&tile| self.table.slot_of(tile).is_none()).collect();
        self.allocate_rings(missing.iter().copied())?;
        self.frontier.changed.extend(missing);
        let twin_slot =
            |entry: &super::table::Entry| entry.tile.and_then(|tile| twin.table.slot_of(tile));
        let slots: Vec<u32> =
            self.table.entries.iter().map(|entry| twin_slot(entry).unwrap_or(0)).collect();
        let differing = self.copy_into(1, &twin.pool, &slots)?;
        self.contrast = Some(Contrast::Twin);
        Ok(differing)
    }

    pub(crate) fn duplicate(&mut self) -> Result<Self, BoardError> {
        self.survey()?;
        let mut twin = Self::empty(&self.gpu, self.table.clone(), self.rule)?;
        twin.generation = self.generation;
        twin.frontier = self.frontier.clone();
        twin.totals = self.totals.restamped();
        twin.take_cells_from(&self.pool)?;
        Ok(twin)
    }

    /// Copies the current cells of a pool whose slots match this board's table.
    pub(super) fn take_cells_from(&mut self, source: &Pool) -> Result<(), BoardError> {
        self.copy_into(0, source, &Vec::from_iter(0..self.slots())).map(drop)
    }

    /// Fills one of the two textures from `source`. For the spare one, it also counts the cells
    /// that then differ from the current ones.
    fn copy_into(
        &mut self,
        texture: usize,
        source: &Pool,
        source_slots: &[u32],
    ) -> Result<u64, BoardError> {
        self.stepper.wake_all();
        let (gpu, pool) = (&self.gpu, &self.pool);
        let mut total = 0;
        for slots in slot_ranges(self.table.slots()) {
            let sources = &source_slots[slots.start as usize..slots.end as usize];
            let differing = gpu.storage("differing cells", 4);
            let kernel = gpu.kernel(
                &KernelSpec::new(Shader::Copy, "copy"),
                &[
                    (0, &pool.uniform(gpu, slots, self.revision.next_stamp())),
                    (1, &gpu.uniform("source pool", &source.layer_bits())),
                    (2, &gpu.storage_from("source slots", sources)),
                    (3, &source.cells[0]),
                    (4, if texture == 0 { &source.cells[0] } else { &pool.cells[0] }),
                    (5, &pool.cells[texture]),
                    (6, &pool.stamps),
                    (7, &differing),
                ],
            );
            let mut encoder = gpu.encoder("copy tiles");
            kernel.record(&mut encoder, [sources.len().div_ceil(64) as u32, 1]);
            total += u64::from(gpu.read_buffer::<u32>(encoder, &differing)?[0]);
        }
        self.revision.advance();
        Ok(total)
    }
}
