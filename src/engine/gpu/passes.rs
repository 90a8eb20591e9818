//! Records the dispatches of a pass. One kernel lists the awake rows as jobs, and another advances
//! them.

use super::GpuEngine;
use super::codegen;
use super::layout::TILE_HEIGHT;
use super::records::{Pass, TileWindow};
use super::shaders::{PassSpec, Program, groups_for};
use super::submissions::SubmissionKind;
use crate::engine::error::BoardError;
use crate::gpu::{GpuError, Kernel, Resource};

/// The most workgroups in one dimension of a dispatch, on every adapter.
const MAX_GROUPS: u32 = 65_535;

/// If a board runs shorter passes than the one that looks ahead, that costs about this many of them.
pub(super) const LOOK_AHEAD_COST: f64 = 2.0;

/// The kernels of one pass, bound to the textures as they will be when it runs.
struct PassKernels {
    /// Only the first part of a pass plans its jobs.
    plan: Option<Kernel>,
    advance: Kernel,
    /// Only a board with a seam has this.
    seam: Option<Kernel>,
    /// The index of the job counts that `advance` is dispatched from.
    counts: usize,
}

impl GpuEngine {
    fn advance_program(&self, step: &PassSpec, is_seam: bool) -> Program {
        let workgroup = self.tuning.workgroup;
        let has_walls = self.table.layout.has_walls();
        // Only a kernel that takes whole tiles differs on the plane, so no other is compiled twice.
        let is_finite = self.grid().is_finite() && codegen::takes_whole_tiles(&self.rule);
        Program::Advance { step: step.clone(), workgroup, has_walls, is_finite, is_seam }
    }

    pub(super) fn has_compiled(&self, step: &PassSpec) -> bool {
        self.gpu.has_compiled(&self.pool.shader(self.advance_program(step, false)), "advance", None)
    }

    pub(super) fn compile(&self, spec: &PassSpec) -> Result<(), BoardError> {
        self.kernels_for(spec, 0, true)?;
        Ok(())
    }

    /// Returns the arguments of a pass over `window`, split into at least `parts`
    /// parts.
    pub(super) fn describe_pass(&self, window: TileWindow, wakes_all: bool, parts: u32) -> Pass {
        let awake_tiles = match window.size[0] * window.size[1] {
            0 => self.passes.awake_tiles,
            tiles => tiles.min(self.passes.awake_tiles),
        };
        let slots = self.table.slots();
        let max_jobs = self.pool.max_jobs();
        let jobs_per_slot = max_jobs / slots;
        let shortest = TILE_HEIGHT >> jobs_per_slot.ilog2().min(3);
        let max_groups = if codegen::takes_whole_tiles(&self.rule) {
            slots
        } else {
            max_jobs.min(8 * slots).div_ceil(self.tuning.workgroup)
        };
        let rows = self.tuning.rows_for(awake_tiles).max(shortest);
        let merges_bins = jobs_per_slot < 2 * (TILE_HEIGHT / rows + 1);
        Pass {
            window,
            slots,
            // Writing the back buffer is one revision, and swapping it to the front is another.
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

    /// Estimates what looking ahead over `window` costs, in the passes that the board runs. It
    /// returns `None` if the window is the whole board.
    pub(super) fn share_of_pass(&self, window: TileWindow) -> Option<f64> {
        let tiles = window.size[0] * window.size[1];
        let share = f64::from(tiles) / f64::from(self.passes.awake_tiles.max(tiles));
        (tiles > 0).then_some(LOOK_AHEAD_COST * share)
    }

    /// Submits one part of a pass, or several whole passes. The textures and masks are left for
    /// the caller to swap. If `reports_at` is given, a report of occupancy follows, for that time.
    pub(super) fn submit_passes(
        &mut self,
        step: &PassSpec,
        first: Pass,
        passes: u32,
        reports_at: Option<u64>,
    ) -> Result<(), BoardError> {
        let is_planning = first.part == 0;
        // Consecutive passes run in opposite directions between the two textures.
        let mut directions: Vec<PassKernels> = Vec::new();
        for after in 0..passes.min(2) as usize {
            directions.push(self.kernels_for(step, after, is_planning)?);
        }
        let report = reports_at.map(|_| self.occupancy_kernel(passes)).transpose()?;
        let mut encoder = self.gpu.encoder("passes");
        let seam_tiles = self.pool.seam_slots.as_ref().map_or(0, |slots| slots.size() as u32 / 4);
        let seam_jobs = seam_tiles * codegen::seam_jobs(&self.rule);
        let seam_groups = [seam_jobs.div_ceil(self.tuning.workgroup * first.parts), 1];
        let takes_whole_tiles = codegen::takes_whole_tiles(&self.rule);
        self.record(&mut encoder, |compute| {
            let mut pass = first;
            for kernels in directions.iter().cycle().take(passes as usize) {
                if let Some(plan) = &kernels.plan {
                    plan.dispatch(compute, &pass, groups_for(pass.slots - 1));
                }
                if takes_whole_tiles {
                    kernels.advance.dispatch(compute, &pass, [pass.slots.div_ceil(pass.parts), 1]);
                } else {
                    kernels.advance.dispatch_indirect(
                        compute,
                        &pass,
                        &self.pool.counts[kernels.counts],
                    );
                }
                if let Some(seam) = &kernels.seam {
                    seam.dispatch(compute, &pass, seam_groups);
                }
                pass.wakes_all = 0;
                pass.stores_all = 0;
            }
            if let Some(kernel) = &report {
                self.dispatch_occupancy(kernel, compute);
            }
        });
        if is_planning {
            self.pool.counts.rotate_left(passes as usize % 2);
        }
        let count = f64::from(passes) / f64::from(first.parts);
        let kind = match self.share_of_pass(first.window) {
            Some(share) => SubmissionKind::PassInWindow(count * share),
            None => SubmissionKind::Passes { count, rows: first.rows, reports_at },
        };
        self.submit(encoder, kind)
    }

    /// Returns the kernels of a pass that comes `after` others in its submission.
    fn kernels_for(
        &self,
        spec: &PassSpec,
        after: usize,
        is_planning: bool,
    ) -> Result<PassKernels, GpuError> {
        let pool = &self.pool;
        // A later part reads the counts that were swapped to the back when its pass was planned.
        let counts = if is_planning { after } else { 1 };
        let mut resources: Vec<(&'static str, &dyn Resource)> = vec![
            ("counts", &pool.counts[counts]),
            ("next_counts", &pool.counts[1 - counts]),
            ("lookup", &self.lookups[(self.generation % self.lookups.len() as u64) as usize]),
        ];
        if let Some(slots) = &pool.seam_slots {
            resources.push(("seam_slots", slots));
        }
        let kernel =
            |program: Program, entry: &str| pool.kernel_after(after, program, entry, &resources);
        let advance = kernel(self.advance_program(spec, false), "advance")?;
        let mut kernels = PassKernels { plan: None, advance, seam: None, counts };
        if is_planning {
            kernels.plan =
                Some(kernel(Program::Plan { workgroup: self.tuning.workgroup }, "plan")?);
        }
        if pool.seam_slots.is_some() && !codegen::takes_whole_tiles(&self.rule) {
            kernels.seam = Some(kernel(self.advance_program(spec, true), "advance_seam")?);
        }
        Ok(kernels)
    }
}
