//! Keeps the host's counts up to date, by asking the GPU about the tiles that have changed.

use super::layout::TilePos;
use super::pool::slot_ranges;
use super::{Board, BoardError};
use crate::gpu::shaders::Shader;
use crate::gpu::{KernelSpec, Resource};
use bytemuck::{Pod, Zeroable};

/// `Report` in `survey.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Report {
    slot: u32,
    population: u32,
    bounds: [u8; 4],
    hash: [u32; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    pub population: u64,
    pub occupied_tiles: u64,
    pub hash: u64,
    /// The state that these describe.
    stamp: u32,
}

impl Totals {
    /// The same figures for a board whose stamps start again.
    pub fn restamped(self) -> Self {
        Self { stamp: 0, ..self }
    }
}

impl Board {
    pub(super) fn is_surveyed(&self) -> bool {
        self.totals.stamp == self.revision.stamp
    }

    pub(super) fn survey(&mut self) -> Result<Totals, BoardError> {
        if self.is_surveyed() {
            return Ok(self.totals);
        }
        for slots in slot_ranges(self.table.slots()) {
            let (gpu, pool, count) = (&self.gpu, &self.pool, slots.len());
            let reports = gpu.storage("reports", (4 + count * size_of::<Report>()) as u64);
            let uniform = pool.uniform(gpu, slots, self.totals.stamp);
            let mut encoder = gpu.encoder("survey");
            let steps: [(_, (u32, &dyn Resource)); 2] =
                [("list_written", (2, &pool.stamps)), ("survey", (1, &pool.cells[0]))];
            for (entry, input) in steps {
                let kernel = gpu.kernel(
                    &KernelSpec::new(Shader::Survey, entry),
                    &[(0, &uniform), input, (3, &reports)],
                );
                kernel.record(&mut encoder, [count.div_ceil(64) as u32, 1]);
            }
            let words: Vec<u32> = gpu.read_buffer(encoder, &reports)?;
            let reports: &[Report] = bytemuck::cast_slice(&words[1..]);
            reports.iter().take(words[0] as usize).for_each(|report| self.note(report));
        }
        self.totals.stamp = self.revision.stamp;
        Ok(self.totals)
    }

    fn note(&mut self, report: &Report) {
        let is_finite = self.grid().is_finite();
        let entry = &mut self.table.entries[report.slot as usize];
        let Some(tile) = entry.tile else { return };
        let (was_occupied, is_occupied) = (entry.population > 0, report.population > 0);
        if was_occupied != is_occupied && !is_finite {
            self.frontier.changed.insert(tile);
        }
        let hash = if is_occupied { placed_hash(bytemuck::cast(report.hash), tile) } else { 0 };
        let totals = &mut self.totals;
        totals.population =
            totals.population + u64::from(report.population) - u64::from(entry.population);
        totals.occupied_tiles =
            totals.occupied_tiles + u64::from(is_occupied) - u64::from(was_occupied);
        totals.hash = totals.hash.wrapping_sub(entry.hash).wrapping_add(hash);
        (entry.population, entry.bounds, entry.hash) = (report.population, report.bounds, hash);
        entry.copy = None;
    }
}

fn placed_hash(cells: u64, tile: TilePos) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one((cells, tile))
}
