//! Records the dispatches of passes: plan the awake rows, then advance them.

use super::Board;
use crate::gpu::shaders::Shader;
use crate::gpu::{Kernel, KernelSpec, Resource};
use crate::life::rule::Rule;
use std::ops::Range;

/// Submitting in small batches lets the GPU start while the host is still encoding.
const PASSES_PER_SUBMISSION: u32 = 8;

/// What one pass computes. Rows may sleep only while this stays the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Step {
    pub generations: u32,
    /// The rules of the pass's even and odd stages.
    pub rules: [Rule; 2],
}

/// The kernels of a pass in one direction between the two textures.
struct Direction {
    seam: Option<(Kernel, u32)>,
    plan: Kernel,
    advance: Kernel,
}

impl Board {
    /// Invocations in a workgroup. A software driver runs eight at a time.
    fn workgroup(&self) -> u32 {
        if self.gpu.is_software() { 8 } else { 64 }
    }

    /// The most slots whose jobs one dispatch can hold.
    pub(super) fn widest_pass(&self) -> u32 {
        let jobs_per_slot = super::TILE_HEIGHT / self.rows_per_job();
        65_000 * self.workgroup() / jobs_per_slot
    }

    fn rows_per_job(&self) -> u32 {
        self.tuning().rows.max(self.pool.shortest_job(self.slots()))
    }

    fn stepping_spec(&self, entry: &'static str, step: Step) -> KernelSpec {
        let workgroup = self.workgroup();
        KernelSpec { rules: Some(step.rules), ..KernelSpec::new(Shader::Advance, entry) }
            .with("GENS", step.generations)
            .with("WALLS", self.table.layout.has_walls())
            .with("WORKGROUP", workgroup)
            .with("CLAIM_JOBS", self.gpu.is_software())
    }

    pub(super) fn has_compiled(&self, step: Step) -> bool {
        self.gpu.has_compiled(&self.stepping_spec("advance", step))
    }

    /// Compiles the kernels of `step` now, so that timings of it are of stepping alone.
    pub(super) fn compile(&self, step: Step) {
        let uniform = self.pool.uniform(&self.gpu, 0..0, 0);
        for wake_all in [true, false] {
            self.direction(step, wake_all, &uniform, 0);
        }
    }

    fn direction(
        &self,
        step: Step,
        wake_all: bool,
        uniform: &wgpu::Buffer,
        from: usize,
    ) -> Direction {
        let (gpu, pool, to) = (&self.gpu, &self.pool, 1 - from);
        let workgroup = self.workgroup();
        let plan = KernelSpec::new(Shader::Plan, "plan")
            .with("WAKE_ALL", wake_all)
            .with("ROWS", self.rows_per_job())
            .with("WORKGROUP", workgroup);
        let stepping = |spec: KernelSpec, own: &[(u32, &dyn Resource)]| {
            let shared: [(u32, &dyn Resource); 5] = [
                (0, uniform),
                (1, &pool.tiles),
                (2, &pool.cells[from]),
                (3, &pool.cells[to]),
                (4, &pool.wake[to]),
            ];
            gpu.kernel(&spec, &[&shared, own].concat())
        };
        let seam = pool.seam_slots.as_ref().map(|slots| {
            // A shifted torus's neighbours are not those in the table, so its seam never sleeps.
            let is_awake = u32::from(wake_all || self.table.layout.is_shifted());
            let kernel = stepping(
                self.stepping_spec("advance_seam", step).with("ACROSS_SEAM", true),
                &[
                    (7, slots),
                    (8, &pool.wake[from]),
                    (9, &pool.stamps),
                    (10, &gpu.uniform("wake seam", &is_awake)),
                ],
            );
            (kernel, (slots.size() as u32 / 4).div_ceil(workgroup))
        });
        Direction {
            seam,
            plan: gpu.kernel(
                &plan,
                &[
                    (0, uniform),
                    (1, &pool.tiles),
                    (2, &pool.wake[from]),
                    (3, &pool.stamps),
                    (4, &pool.jobs),
                    (5, &pool.counts[from]),
                    (6, &pool.counts[to]),
                    (7, &pool.claimed),
                ],
            ),
            advance: stepping(
                self.stepping_spec("advance", step),
                &[(5, &pool.jobs), (6, &pool.counts[from]), (11, &pool.claimed)],
            ),
        }
    }

    /// Submits `passes` passes over `slots`, which must be all of them if there is more than one.
    /// The textures and masks are left for the caller to swap.
    pub(super) fn submit_passes(
        &mut self,
        step: Step,
        wake_all: bool,
        slots: Range<u32>,
        passes: u32,
    ) {
        let uniform = self.pool.uniform(&self.gpu, slots.clone(), self.revision.next_stamp());
        let directions: Vec<Direction> = (0..passes.min(2))
            .map(|from| self.direction(step, wake_all, &uniform, from as usize))
            .collect();
        for first in (0..passes).step_by(PASSES_PER_SUBMISSION as usize) {
            let mut encoder = self.gpu.encoder("passes");
            let mut pass = encoder.begin_compute_pass(&Default::default());
            for from in
                (first..passes.min(first + PASSES_PER_SUBMISSION)).map(|index| index as usize % 2)
            {
                let Direction { seam, plan, advance } = &directions[from];
                // The seam reads its neighbours' masks, so it goes before any plan clears them.
                if let (Some((kernel, groups)), 1) = (seam, slots.start) {
                    kernel.dispatch(&mut pass, [*groups, 1]);
                }
                plan.dispatch(&mut pass, [(slots.len() as u32).div_ceil(64).max(1), 1]);
                advance.dispatch_indirect(&mut pass, &self.pool.counts[from]);
            }
            drop(pass);
            self.gpu.submit(encoder);
        }
        if passes % 2 == 1 {
            self.pool.counts.swap(0, 1);
        }
    }
}
