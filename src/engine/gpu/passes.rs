//! Records the dispatches of passes: plan the awake rows, then advance them.

use super::GpuEngine;
use super::codegen;
use super::layout::TILE_HEIGHT;
use super::records::Pass;
use super::shaders::{PassSpec, Program, groups_for};
use super::submissions::SubmissionKind;
use crate::engine::error::BoardError;
use crate::gpu::{GpuError, Kernel};

/// The most workgroups in one dimension of a dispatch, on every adapter.
const MAX_GROUPS: u32 = 65_535;

impl GpuEngine {
    fn advance_program(&self, step: &PassSpec, is_seam: bool) -> Program {
        let (workgroup, claims_jobs) = (self.tuning.workgroup, self.tuning.claims_jobs);
        let has_walls = self.table.layout.has_walls();
        Program::Advance { step: step.clone(), workgroup, claims_jobs, has_walls, is_seam }
    }

    pub(super) fn has_compiled(&self, step: &PassSpec) -> bool {
        self.gpu.has_compiled(&self.pool.shader(self.advance_program(step, false)), "advance", None)
    }

    pub(super) fn compile(&self, step: &PassSpec) -> Result<(), BoardError> {
        self.plan_kernel(0)?;
        Ok(self.advance_kernels(step, 0, 0).map(drop)?)
    }

    /// The arguments of a pass over about this many awake tiles, in at least this many parts.
    pub(super) fn describe_pass(&self, awake_tiles: u32, wakes_all: bool, parts: u32) -> Pass {
        let (slots, max_jobs) = (self.table.slots(), self.pool.max_jobs());
        let jobs_per_slot = max_jobs / slots;
        let shortest = TILE_HEIGHT >> jobs_per_slot.ilog2().min(3);
        let max_groups = max_jobs.min(8 * slots).div_ceil(self.tuning.workgroup);
        let rows = self.tuning.rows_for(awake_tiles).max(shortest);
        let merges_bins = jobs_per_slot < 2 * (TILE_HEIGHT / rows + 1);
        Pass {
            slots,
            // One state for the spare cells, and one for when they become the current ones.
            stamp: (self.revision + 2) as u32,
            wakes_all: wakes_all.into(),
            stores_all: self.passes.textures_may_differ.into(),
            rows,
            may_split: (jobs_per_slot >= 4).into(),
            stretch: if merges_bins { max_jobs } else { max_jobs / 2 },
            merges_bins: merges_bins.into(),
            part: 0,
            parts: parts.max(max_groups.div_ceil(MAX_GROUPS)),
        }
    }

    /// Submits one part of a pass, or several whole passes. The textures and masks are left for
    /// the caller to swap.
    pub(super) fn submit_passes(
        &mut self,
        step: &PassSpec,
        first: Pass,
        passes: u32,
    ) -> Result<(), BoardError> {
        let is_planning = first.part == 0;
        let mut directions = Vec::new();
        for after in 0..passes.min(2) as usize {
            // A later part reads the counts that were swapped away once its pass was planned.
            let counts = if is_planning { after } else { 1 };
            let plan_kernel = is_planning.then(|| self.plan_kernel(after)).transpose()?;
            directions.push((plan_kernel, self.advance_kernels(step, after, counts)?, counts));
        }
        let mut encoder = self.gpu.encoder("passes");
        if !is_planning {
            encoder.clear_buffer(&self.pool.claimed, 0, None);
        }
        let seam_tiles = self.pool.seam_slots.as_ref().map_or(0, |slots| slots.size() as u32 / 4);
        let seam_jobs = seam_tiles * codegen::seam_jobs(&self.rule);
        let seam_groups = [seam_jobs.div_ceil(self.tuning.workgroup * first.parts), 1];
        self.record(&mut encoder, |compute| {
            let mut pass = first;
            for (plan_kernel, (advancer, seam), counts) in
                directions.iter().cycle().take(passes as usize)
            {
                if let Some(plan_kernel) = plan_kernel {
                    plan_kernel.dispatch(compute, &pass, groups_for(pass.slots - 1));
                }
                advancer.dispatch_indirect(compute, &pass, &self.pool.counts[*counts]);
                if let Some(seam) = seam {
                    seam.dispatch(compute, &pass, seam_groups);
                }
                (pass.wakes_all, pass.stores_all) = (0, 0);
            }
        });
        if is_planning {
            self.pool.counts.rotate_left(passes as usize % 2);
            self.pool.passes_planned = self.pool.passes_planned.wrapping_add(passes);
        }
        self.submit(
            encoder,
            SubmissionKind::Passes(f64::from(passes) / f64::from(first.parts), first.rows),
        )
    }

    fn plan_kernel(&self, after: usize) -> Result<Kernel, GpuError> {
        let [counts, next] = [after, 1 - after].map(|index| &self.pool.counts[index]);
        let program = Program::Plan { workgroup: self.tuning.workgroup };
        self.pool.kernel_after(after, program, "plan", &[("counts", counts), ("next_counts", next)])
    }

    /// The kernel for the job list, and the one for the seam if there is one.
    fn advance_kernels(
        &self,
        step: &PassSpec,
        after: usize,
        counts: usize,
    ) -> Result<(Kernel, Option<Kernel>), GpuError> {
        let (pool, counts) = (&self.pool, &self.pool.counts[counts]);
        let seam = pool.seam_slots.as_ref().map(|slots| {
            let program = self.advance_program(step, true);
            pool.kernel_after(
                after,
                program,
                "advance_seam",
                &[("seam_slots", slots), ("lookup", &self.lookup)],
            )
        });
        let program = self.advance_program(step, false);
        Ok((
            pool.kernel_after(
                after,
                program,
                "advance",
                &[("counts", counts), ("lookup", &self.lookup)],
            )?,
            seam.transpose()?,
        ))
    }
}
