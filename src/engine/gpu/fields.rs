//! Fills fields from the pool.
//!
//! Up to 8 cells a texel they are read from the cells. Beyond that they come from summaries: 8x8
//! counts for each tile, which are refreshed only for the tiles that changed.

use super::GpuEngine;
use super::pacing::Work;
use super::pool::SUMMARY_BYTES;
use super::shaders::{GROUP, Program, TINT_TOTALS, groups_for};
use super::window::{FieldWindow, Scale};
use crate::engine::error::BoardError;
use crate::engine::field::{Contrast, Draw, FIELD_FORMAT, FieldRequest};
use crate::engine::texels::FieldPlan;
use crate::gpu::{Buffer, Gpu, NamedResources, Texture};
use std::time::Duration;

pub(super) struct FieldBuffers {
    /// The tiles in view, by their place in the window.
    directory: Buffer,
    summaries: Buffer,
    /// The revision and the contrast that the summaries are of.
    summarised: Option<(u64, Option<Contrast>)>,
    /// As `shaders/colours.wgsl` reads them, and what was last put there. It is empty for no tint.
    colours: (Buffer, Vec<[u8; 3]>),
    /// Bound in place of a previous field.
    blank: Texture,
}

impl FieldBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            directory: gpu.storage("directory", 1 << 12),
            summaries: gpu.storage("summaries", SUMMARY_BYTES),
            summarised: None,
            colours: (gpu.storage("colours", 4 * 256), Vec::new()),
            blank: gpu.texture("blank", [1, 1], FIELD_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING),
        }
    }

    fn use_colours(&mut self, colours: &[[u8; 3]]) {
        if self.colours.1 != colours {
            let counted = colours.iter().map(|&[red, green, blue]| [1, red, green, blue]);
            self.colours.0.write(&Vec::from_iter([[0; 4]].into_iter().chain(counted)));
            (self.colours.1, self.summarised) = (colours.into(), None);
        }
    }

    pub fn forget_summaries(&mut self) {
        self.summarised = None;
    }
}

impl GpuEngine {
    pub(super) fn queue_field(
        &mut self,
        request: &FieldRequest<'_>,
    ) -> Result<Duration, BoardError> {
        self.collect()?;
        let window = FieldWindow::showing(&self.table.layout, &request.viewport);
        let (contrast, has_loans) = (request.contrast, self.table.layout.loans() != [0; 2]);
        let (mut cost, is_tinted) = (Duration::ZERO, request.colours.is_some());
        self.fields.use_colours(request.colours.unwrap_or_default());
        if window.scale.is_coarse() {
            let program = match is_tinted {
                true => Program::SummariseTints { has_loans },
                false => Program::Summarise { contrast, has_loans },
            };
            cost += self.summarise(program, contrast)?;
        }
        if contrast == Some(Contrast::Activity) && self.activity_pass() != self.full_pass() {
            // The look ahead will not be adopted, and is as long as two passes.
            cost += self.pacer.cost(Work::Stepping, 2.0);
        }

        let has_tint_totals = is_tinted && matches!(window.scale, Scale::Tiles(_));
        let entry_bytes = if has_tint_totals { 4 * u64::from(TINT_TOTALS) } else { 8 };
        let directory_bytes = entry_bytes * u64::from(window.entries[0] * window.entries[1]);
        self.fields.directory.reserve(directory_bytes);
        let FieldBuffers { directory, summaries, blank, colours, .. } = &self.fields;
        let resources: &NamedResources<'_> = &[
            ("directory", directory),
            ("directory_out", directory),
            ("totals", directory),
            ("colours", &colours.0),
            ("summaries", summaries),
            ("previous", request.fading.map_or(blank, |fading| fading.texture)),
            ("dst", request.target),
        ];
        let (placing, filling) = match window.scale {
            Scale::Cells(_) => ("place_slots", "from_cells"),
            Scale::Blocks(_) => ("place_slots", "from_summaries"),
            Scale::Tiles(_) => ("place_totals", "from_totals"),
        };
        let remembers = request.fading.is_some();
        let [plain, program] = match is_tinted {
            true => [false, has_loans].map(|has_loans| Program::TintedField { has_loans }),
            false => [
                Program::Field { contrast: None, has_loans: false, remembers: false },
                Program::Field { contrast, has_loans, remembers },
            ],
        };
        let placer = self.pool.kernel(plain, placing, resources)?;
        let filler = self.pool.kernel(program, filling, resources)?;

        let plan = FieldPlan {
            first_entry: window.first_entry,
            entries: window.entries,
            lap: window.lap,
            slots: self.table.slots(),
            level: window.scale.level(),
            group_bits: window.scale.group_bits(),
            ..FieldPlan::new(window.lattice(), request, self.contrast())
        };
        let mut encoder = self.gpu.encoder("field");
        encoder.clear_buffer(directory, 0, Some(directory_bytes));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        placer.dispatch(&mut pass, &plan, groups_for(plan.slots - 1));
        let rows = window.lattice().texels[1];
        filler.dispatch(&mut pass, &plan, [rows.div_ceil(GROUP), window.entries[0]]);
        drop(pass);
        self.gpu.submit(encoder);
        Ok(cost)
    }

    fn summarise(
        &mut self,
        program: Program,
        contrast: Option<Contrast>,
    ) -> Result<Duration, BoardError> {
        // A tinted summary is twice as large, and its slot has at least two places.
        let size = u64::from(self.pool.atlas.places()) * SUMMARY_BYTES;
        if self.fields.summaries.size() != size {
            self.fields.summaries =
                self.gpu.try_allocate(|| self.gpu.storage("summaries", size))?;
            self.fields.summarised = None;
        }
        let now = (self.revision, contrast);
        let last = self.fields.summarised.replace(now).filter(|last| last.1 == contrast);
        if last == Some(now) {
            return Ok(Duration::ZERO);
        }
        let (stamp, takes_all) = last.map_or((0, 1), |(revision, _)| (revision as u32, 0));
        let FieldBuffers { summaries, colours, .. } = &self.fields;
        let resources: &NamedResources<'_> = &[("summaries", summaries), ("colours", &colours.0)];
        let kernel = self.pool.kernel(program, "summarise", resources)?;
        self.for_all_slots(&kernel, stamp, takes_all)?;
        Ok(self.pacer.cost(Work::AllSlots, self.table.slots().into()))
    }
}
