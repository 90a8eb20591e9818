//! A *survey* asks the GPU for the population, bounds and hash of each tile that has changed. It
//! keeps the host's table and totals up to date. A *report of occupancy* is far cheaper: it reads no
//! cells, and gives one bit for each slot.

use super::pacing::Work;
use super::records::{Span, TileReport};
use super::shaders::{Program, groups_for};
use super::submissions::{SubmissionKind, SurveyPart, SurveyTime};
use super::{GpuEngine, TILE_CELLS};
use crate::engine::error::BoardError;
use crate::engine::interface::Counts;
use crate::engine::tile_grid::TilePos;
use crate::gpu::{GpuError, Kernel, NamedResources};
use crate::life::geometry::Grid;
use std::time::Duration;

#[derive(Clone, Default)]
pub(super) struct Surveys {
    pub requested: SurveyTime,
    /// The survey that the table and the totals describe.
    pub arrived: SurveyTime,
    pub occupied_tiles: u64,
    population: u64,
    hash: u64,
    /// The reports so far of a survey whose last part has not arrived.
    received: Vec<TileReport>,
}

impl Surveys {
    pub fn counts(&self, grid: Grid) -> Counts {
        let area = if grid.is_finite() {
            u64::from(grid.width()) * u64::from(grid.height())
        } else {
            self.occupied_tiles * u64::from(TILE_CELLS)
        };
        let generation = self.arrived.generation;
        Counts { generation, population: self.population.into(), fingerprint: self.hash, area }
    }

    pub fn receive(&mut self, bytes: &[u8]) {
        let Some((count, reports)) = bytes.split_first_chunk() else { return };
        let reports =
            reports.chunks(size_of::<TileReport>()).take(u32::from_le_bytes(*count) as usize);
        self.received.extend(reports.map(bytemuck::pod_read_unaligned::<TileReport>));
    }
}

impl GpuEngine {
    /// Waits until the table and the totals describe the board as it is.
    pub(super) fn survey(&mut self) -> Result<(), BoardError> {
        self.request_survey()?;
        self.wait_until(|engine| engine.surveys.arrived.revision == engine.revision)
    }

    pub(super) fn request_survey(&mut self) -> Result<Duration, BoardError> {
        let since = self.surveys.requested.revision;
        let revision = self.revision;
        if since == revision {
            return Ok(Duration::ZERO);
        }
        let now = SurveyTime { revision, generation: self.generation };
        self.in_pieces(Work::Counting, |engine, slots| {
            let completes = (slots.end == engine.table.slots()).then_some(now);
            let part = SurveyPart { slots: slots.len() as u32, completes };
            engine.scratch[1].reserve(part.bytes());
            let reports = &engine.scratch[1];
            let kernel =
                |entry| engine.pool.kernel(Program::Survey, entry, &[("reports", reports)]);
            let kernels = [kernel("list_written")?, kernel("survey")?];
            let span =
                Span { first: slots.start, end: slots.end, stamp: since as u32, takes_all: 0 };
            let mut encoder = engine.gpu.encoder("survey");
            encoder.clear_buffer(reports, 0, Some(4));
            engine.record(&mut encoder, |pass| {
                kernels
                    .iter()
                    .for_each(|kernel| kernel.dispatch(pass, &span, groups_for(part.slots)));
            });
            engine.submit(encoder, SubmissionKind::Survey(part))
        })?;
        self.surveys.requested = now;
        Ok(self.pacer.cost(Work::Counting, self.table.slots().into()))
    }

    /// Returns the kernel that reports which slots are occupied once this many more passes have run.
    pub(super) fn occupancy_kernel(&mut self, passes: u32) -> Result<Kernel, GpuError> {
        self.scratch[1].reserve(4 * u64::from(self.table.slots().div_ceil(32)));
        let resources: &NamedResources<'_> = &[("occupancy", &self.scratch[1])];
        self.pool.kernel_after(passes as usize, Program::Survey, "report_occupancy", resources)
    }

    pub(super) fn dispatch_occupancy(&self, kernel: &Kernel, pass: &mut wgpu::ComputePass<'_>) {
        let span = Span { end: self.table.slots(), ..Span::default() };
        kernel.dispatch(pass, &span, groups_for(self.occupancy_words()));
    }

    /// A report of occupancy has one bit for each slot.
    pub(super) fn occupancy_words(&self) -> u32 {
        self.table.slots().div_ceil(32)
    }

    /// Asks for a report of occupancy by itself, for when no slice has carried one.
    pub(super) fn request_occupancy(&mut self) -> Result<(), BoardError> {
        let kernel = self.occupancy_kernel(0)?;
        let mut encoder = self.gpu.encoder("occupancy");
        self.record(&mut encoder, |pass| self.dispatch_occupancy(&kernel, pass));
        self.submit(encoder, SubmissionKind::Occupancy(self.frontier.elapsed))
    }

    pub(super) fn apply_survey(&mut self, part: SurveyPart) {
        if let Some(moment) = part.completes {
            std::mem::take(&mut self.surveys.received).iter().for_each(|report| self.note(report));
            self.surveys.arrived = moment;
        }
    }

    fn note(&mut self, report: &TileReport) {
        let entry = &mut self.table.entries[report.slot as usize];
        let Some(tile) = entry.tile else { return };
        let was_occupied = entry.population > 0;
        let is_occupied = report.population > 0;
        let place = self.table.layout.on_own_board(tile);
        let hash = if is_occupied { placed_hash(report, place) } else { 0 };
        let totals = &mut self.surveys;
        totals.population =
            totals.population + u64::from(report.population) - u64::from(entry.population);
        totals.occupied_tiles =
            totals.occupied_tiles + u64::from(is_occupied) - u64::from(was_occupied);
        totals.hash = totals.hash.wrapping_sub(entry.hash).wrapping_add(hash);
        entry.population = report.population;
        entry.hash = hash;
        entry.bounds = report.bounds.to_le_bytes();
        entry.copy = None;
    }
}

/// The host does this for every tile that has run, so it is only a few rounds of multiplying.
fn placed_hash(report: &TileReport, tile: TilePos) -> u64 {
    let stirred = |value: u64| {
        let product = u128::from(value) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let cells = u64::from(report.hash_high) << 32 | u64::from(report.hash_low);
    let place = u64::from(tile.y as u32) << 32 | u64::from(tile.x as u32);
    stirred(stirred(cells ^ stirred(place)))
}
