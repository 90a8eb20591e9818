//! Fills fields from the pool.
//!
//! Up to 8 cells a texel they are read from the cells. Beyond that they come from summaries: 8x8
//! counts for each tile, which are refreshed only for the tiles that changed.

use super::GpuEngine;
use super::layout::TILE_WIDTH;
use super::pacing::Work;
use super::pool::SUMMARY_BYTES;
use super::records::TileWindow;
use super::shaders::{GROUP, Program, TINT_TOTALS, groups_for};
use crate::engine::error::BoardError;
use crate::engine::field::{Contrast, Draw, FIELD_FORMAT, FieldRequest, Viewport};
use crate::engine::texels::FieldPlan;
use crate::engine::tile_grid::{FieldWindow, TexelScale};
use crate::gpu::{Buffer, Gpu, NamedResources, Texture};
use std::time::Duration;

/// The ways to divide a tile into texels. The first four are read from the cells, and the rest from
/// the tile's summary.
const DIVISIONS: [[u32; 2]; 7] = [[104, 128], [52, 64], [26, 32], [13, 16], [8, 8], [4, 4], [2, 2]];

/// Where texels come from. The number is the log2 of a texel's side, in the variant's own unit.
#[derive(Clone, Copy)]
enum TexelSource {
    Cells(u32),
    /// The unit is a block of a tile's summary, which is an eighth of the tile's side.
    Blocks(u32),
    Tiles(u32),
}

impl TexelSource {
    fn of(scale: TexelScale) -> Self {
        match scale.texels_per_entry[1] {
            1 => Self::Tiles(scale.group_bits),
            rows @ ..=8 => Self::Blocks((8 / rows).ilog2()),
            rows => Self::Cells((DIVISIONS[0][1] / rows).ilog2()),
        }
    }
}

pub(super) struct FieldBuffers {
    /// The slots of the tiles in view, as a grid.
    directory: Buffer,
    summaries: Buffer,
    /// What the summaries were last made from.
    summarised: Option<Summarised>,
    /// The colours of the states, as `shaders/colours.wgsl` reads them.
    colours: Buffer,
    /// What `colours` holds. It is empty while fields are not tinted.
    uploaded_colours: Vec<[u8; 3]>,
    /// This is bound when there is no previous field.
    blank: Texture,
}

#[derive(Clone, Copy, PartialEq)]
struct Summarised {
    revision: u64,
    contrast: Option<Contrast>,
}

impl FieldBuffers {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            directory: gpu.storage("directory", 1 << 12),
            summaries: gpu.storage("summaries", SUMMARY_BYTES),
            summarised: None,
            colours: gpu.storage("colours", 4 * 256),
            uploaded_colours: Vec::new(),
            blank: gpu.texture("blank", [1, 1], FIELD_FORMAT, wgpu::TextureUsages::TEXTURE_BINDING),
        }
    }

    fn use_colours(&mut self, colours: &[[u8; 3]]) {
        if self.uploaded_colours != colours {
            let counted = colours.iter().map(|&[red, green, blue]| [1, red, green, blue]);
            self.colours.write(&Vec::from_iter([[0; 4]].into_iter().chain(counted)));
            self.uploaded_colours = colours.into();
            self.summarised = None;
        }
    }

    pub fn forget_summaries(&mut self) {
        self.summarised = None;
    }
}

impl GpuEngine {
    pub(super) fn field_window(&self, viewport: &Viewport) -> FieldWindow {
        let scale = TexelScale::for_zoom(TILE_WIDTH, &DIVISIONS, viewport.zoom);
        FieldWindow::showing(self.grid(), self.table.layout.tiles, scale, viewport)
    }

    /// Returns the tiles that a field of `viewport` reads, with one more on each side for the cells
    /// that they lend. If that is most of the board, it returns all of it.
    pub(super) fn tiles_in(&self, viewport: &Viewport) -> TileWindow {
        let FieldWindow { scale, first_entry, entries, lap, .. } = self.field_window(viewport);
        let size = entries.map(|count| count + 2);
        if scale.group_bits > 0 || 2 * size[0] * size[1] >= self.table.slots() {
            return TileWindow::default();
        }
        TileWindow { first: first_entry.map(|first| first.saturating_sub(1)), size, lap }
    }

    pub(super) fn queue_field(
        &mut self,
        request: &FieldRequest<'_>,
    ) -> Result<Duration, BoardError> {
        self.collect()?;
        let window = self.field_window(&request.viewport);
        let source = TexelSource::of(window.scale);
        let (TexelSource::Cells(level) | TexelSource::Blocks(level) | TexelSource::Tiles(level)) =
            source;
        let contrast = request.contrast;
        let has_loans = self.table.layout.loans() != [0; 2];
        let mut cost = Duration::ZERO;
        let is_tinted = request.colours.is_some();
        self.fields.use_colours(request.colours.unwrap_or_default());
        if !matches!(source, TexelSource::Cells(_)) {
            let program = if is_tinted {
                Program::SummariseTints { has_loans }
            } else {
                Program::Summarise { contrast, has_loans }
            };
            cost += self.summarise(program, contrast)?;
        }
        if contrast == Some(Contrast::Activity) {
            cost += self.cost_of_looking_ahead();
        }
        let prepared = self.contrast().filter(|_| self.has_heat_in(&request.viewport));

        let has_tint_totals = is_tinted && matches!(source, TexelSource::Tiles(_));
        let entry_bytes = if has_tint_totals { 4 * u64::from(TINT_TOTALS) } else { 8 };
        let directory_bytes = entry_bytes * u64::from(window.entries[0] * window.entries[1]);
        self.fields.directory.reserve(directory_bytes);
        let FieldBuffers { directory, summaries, blank, colours, .. } = &self.fields;
        let resources: &NamedResources<'_> = &[
            ("directory", directory),
            ("directory_out", directory),
            ("totals", directory),
            ("colours", colours),
            ("summaries", summaries),
            ("previous", request.fading.map_or(blank, |fading| fading.texture)),
            ("dst", request.target),
        ];
        let (placing, filling) = match source {
            TexelSource::Cells(_) => ("place_slots", "from_cells"),
            TexelSource::Blocks(_) => ("place_slots", "from_summaries"),
            TexelSource::Tiles(_) => ("place_totals", "from_totals"),
        };
        let remembers = request.fading.is_some();
        let [plain, program] = if is_tinted {
            [false, has_loans].map(|has_loans| Program::TintedField { has_loans })
        } else {
            [
                Program::Field { contrast: None, has_loans: false, remembers: false },
                Program::Field { contrast, has_loans, remembers },
            ]
        };
        let placer = self.pool.kernel(plain, placing, resources)?;
        let filler = self.pool.kernel(program, filling, resources)?;

        let plan = FieldPlan {
            first_entry: window.first_entry,
            entries: window.entries,
            lap: window.lap,
            slots: self.table.slots(),
            level,
            group_bits: window.scale.group_bits,
            ..FieldPlan::new(window.lattice, request, prepared)
        };
        let mut encoder = self.gpu.encoder("field");
        encoder.clear_buffer(directory, 0, Some(directory_bytes));
        let mut pass = encoder.begin_compute_pass(&Default::default());
        placer.dispatch(&mut pass, &plan, groups_for(plan.slots - 1));
        let rows = window.lattice.texels[1];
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
        let now = Summarised { revision: self.revision, contrast };
        let last = self.fields.summarised.replace(now).filter(|last| last.contrast == contrast);
        if last == Some(now) {
            return Ok(Duration::ZERO);
        }
        let stamp = last.map_or(0, |last| last.revision as u32);
        let takes_all = u32::from(last.is_none());
        let FieldBuffers { summaries, colours, .. } = &self.fields;
        let resources: &NamedResources<'_> = &[("summaries", summaries), ("colours", colours)];
        let kernel = self.pool.kernel(program, "summarise", resources)?;
        self.for_all_slots(&kernel, stamp, takes_all)?;
        Ok(self.pacer.cost(Work::AllSlots, self.table.slots().into()))
    }
}
