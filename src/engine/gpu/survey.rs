//! A *survey* asks the GPU for the population, bounds and hash of each tile that has changed. It
//! keeps the host's table and totals up to date.

use super::pacing::Work;
use super::records::{Span, TileReport};
use super::shaders::{Program, groups_for};
use super::submissions::{SubmissionKind, SurveyPart, SurveyTime};
use super::{GpuEngine, TILE_CELLS};
use crate::engine::error::BoardError;
use crate::engine::interface::Counts;
use crate::engine::tile_grid::TilePos;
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
        let now =
            SurveyTime { revision, generation: self.generation, elapsed: self.frontier.elapsed };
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

    pub(super) fn apply_survey(&mut self, part: SurveyPart) {
        if let Some(moment) = part.completes {
            std::mem::take(&mut self.surveys.received).iter().for_each(|report| self.note(report));
            self.surveys.arrived = moment;
        }
    }

    fn note(&mut self, report: &TileReport) {
        let is_finite = self.grid().is_finite();
        let entry = &mut self.table.entries[report.slot as usize];
        let Some(tile) = entry.tile else { return };
        let was_occupied = entry.population > 0;
        let is_occupied = report.population > 0;
        if was_occupied != is_occupied && !is_finite {
            self.frontier.changed.insert(tile);
        }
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

fn placed_hash(report: &TileReport, tile: TilePos) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one((
        report.hash_low,
        report.hash_high,
        tile,
    ))
}
