//! Tracks the work that is queued on the GPU. Each submission reads back its time.

use super::GpuEngine;
use super::pacing::{Completion, Work};
use super::receipts::CheckedReadback;
use super::records::{JobCounts, Span, TileReport};
use super::shaders::groups_for;
use crate::engine::error::BoardError;
use crate::gpu::{Kernel, Stopwatch};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// A wait that took longer than this was held up by something other than the GPU.
const PROMPT: Duration = Duration::from_millis(4);

/// Work over every slot goes in pieces between these sizes.
const MIN_PIECE: u32 = 1 << 13;
const MAX_PIECE: u32 = 1 << 18;

/// What a submission does.
#[derive(Debug)]
pub(super) enum SubmissionKind {
    Passes {
        /// The number of passes, which is a fraction for a part of one.
        count: f64,
        /// The most rows in a job.
        rows: u32,
        /// If the passes end with a report of occupancy, this is its time.
        reports_at: Option<u64>,
    },
    /// A pass over only some tiles, with what it is expected to cost in whole passes.
    PassInWindow(f64),
    /// A report of occupancy by itself, with its time.
    Occupancy(u64),
    Survey(SurveyPart),
    AllSlots(u32),
}

impl SubmissionKind {
    fn occupancy_time(&self) -> Option<u64> {
        match *self {
            Self::Passes { reports_at, .. } => reports_at,
            Self::Occupancy(time) => Some(time),
            Self::PassInWindow(_) | Self::Survey(_) | Self::AllSlots(_) => None,
        }
    }
}

/// When a survey was taken.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SurveyTime {
    pub revision: u64,
    pub generation: u64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct SurveyPart {
    pub slots: u32,
    /// This is set only in the last part of a survey.
    pub completes: Option<SurveyTime>,
}

impl SurveyPart {
    /// Returns the bytes to read back: a count, and room for a report from every slot.
    pub fn bytes(self) -> u64 {
        4 + u64::from(self.slots) * size_of::<TileReport>() as u64
    }
}

pub(super) struct InFlight {
    checked: CheckedReadback,
    kind: SubmissionKind,
}

impl InFlight {
    pub fn reports_occupancy(&self) -> bool {
        self.kind.occupancy_time().is_some()
    }
}

impl GpuEngine {
    pub(super) fn record(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        dispatches: impl FnOnce(&mut wgpu::ComputePass<'_>),
    ) {
        let dispatches = |pass: &mut wgpu::ComputePass<'_>| {
            dispatches(pass);
            self.receipts.end(pass);
        };
        if self.tuning.uses_timestamps {
            self.gpu.stopwatch().time(encoder, dispatches);
        } else {
            dispatches(&mut encoder.begin_compute_pass(&Default::default()));
        }
    }

    /// Submits what [`Self::record`] put in `encoder`.
    pub(super) fn submit(
        &mut self,
        encoder: wgpu::CommandEncoder,
        kind: SubmissionKind,
    ) -> Result<(), BoardError> {
        let mut sources = vec![
            (&self.gpu.stopwatch().readings, Stopwatch::BYTES),
            (&*self.pool.counts[1], size_of::<JobCounts>() as u64),
        ];
        let (work, units) = match &kind {
            SubmissionKind::Passes { count, .. } => (Work::Stepping, *count),
            SubmissionKind::PassInWindow(share) => (Work::Stepping, *share),
            SubmissionKind::Occupancy(_) => (Work::Reporting, 1.0),
            SubmissionKind::AllSlots(slots) => (Work::AllSlots, f64::from(*slots)),
            SubmissionKind::Survey(part) => {
                sources.push((&self.scratch[1], part.bytes()));
                (Work::Counting, f64::from(part.slots))
            }
        };
        if let Some(time) = kind.occupancy_time() {
            sources.push((&self.scratch[1], 4 * u64::from(self.occupancy_words())));
            self.frontier.requested_at = time;
        }
        self.pacer.note_queued(work, units, Instant::now());
        if matches!(kind, SubmissionKind::PassInWindow(_)) {
            self.pacer.learn_nothing_from_last();
        }
        let checked = self.receipts.read(encoder, &sources);
        let had_to_wait = checked.readback.submission().had_to_wait;
        self.in_flight.push_back(InFlight { checked, kind });
        self.pacer.has_shallow_queue = self.gpu.has_shallow_queue();
        if had_to_wait { self.take_completions(true) } else { Ok(()) }
    }

    /// Processes the submissions that have finished, without waiting.
    pub(super) fn collect(&mut self) -> Result<(), BoardError> {
        self.gpu.poll()?;
        self.take_completions(false)
    }

    /// Waits a moment for the oldest submission.
    pub(super) fn poll_timeout(&mut self) -> Result<(), BoardError> {
        let Some(oldest) = self.in_flight.front() else { return Ok(self.gpu.check()?) };
        let started = Instant::now();
        let was_running = !oldest.checked.readback.has_arrived();
        self.gpu.poll_timeout(oldest.checked.readback.submission())?;
        self.take_completions(was_running && started.elapsed() < PROMPT)
    }

    pub(super) fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) -> Result<(), BoardError> {
        self.collect()?;
        while !is_so(self) {
            self.poll_timeout()?;
        }
        Ok(())
    }

    /// Does `work` for every slot, in slices that leave the queue free for frames in between.
    pub(super) fn in_pieces(
        &mut self,
        work: Work,
        mut piece: impl FnMut(&mut Self, Range<u32>) -> Result<(), BoardError>,
    ) -> Result<(), BoardError> {
        let size = (self.pacer.units_in_slice(work) as u32).clamp(MIN_PIECE, MAX_PIECE);
        let size = 1 << size.ilog2();
        let slots = self.table.slots();
        for first in (0..slots).step_by(size as usize) {
            if first > 0 {
                self.wait_until(|engine| engine.pacer.has_room())?;
            }
            piece(self, first..slots.min(first + size))?;
        }
        Ok(())
    }

    /// Runs a kernel that reads whole tiles over every slot.
    pub(super) fn for_all_slots(
        &mut self,
        kernel: &Kernel,
        stamp: u32,
        takes_all: u32,
    ) -> Result<(), BoardError> {
        self.in_pieces(Work::AllSlots, |engine, slots| {
            let span = Span { first: slots.start.max(1), end: slots.end, stamp, takes_all };
            let mut encoder = engine.gpu.encoder("sweep");
            let count = slots.len() as u32;
            engine.record(&mut encoder, |pass| kernel.dispatch(pass, &span, groups_for(count)));
            engine.submit(encoder, SubmissionKind::AllSlots(count))
        })
    }

    fn take_completions(&mut self, mut is_prompt: bool) -> Result<(), BoardError> {
        while let Some(done) =
            self.in_flight.pop_front_if(|oldest| oldest.checked.readback.has_arrived())
        {
            let InFlight { checked, kind } = done;
            let (elapsed, counts) = checked.take(|bytes| {
                let (readings, bytes) = bytes.split_at(Stopwatch::BYTES as usize);
                let (counts, reports) = bytes.split_at(size_of::<JobCounts>());
                match kind.occupancy_time() {
                    Some(time) => self.note_occupancy(time, &bytemuck::pod_collect_to_vec(reports)),
                    None => self.surveys.receive(reports),
                }
                let counts: JobCounts = bytemuck::pod_read_unaligned(counts);
                (self.gpu.stopwatch().elapsed(readings), counts)
            })?;
            let on_gpu_clock = if self.tuning.uses_timestamps { elapsed } else { None };
            log::trace!("{kind:?} took {on_gpu_clock:?}; jobs by length: {:?}", counts.in_bin);
            // What one board learns of the clock holds for all on the device.
            let is_trusted = &self.gpu.stopwatch().is_trusted;
            self.pacer.trusts_clock = is_trusted.load(Relaxed);
            self.pacer.note_completion(Completion { at: Instant::now(), is_prompt, on_gpu_clock });
            is_trusted.store(self.pacer.trusts_clock, Relaxed);
            is_prompt = false;
            match kind {
                SubmissionKind::Passes { rows, .. } => self.passes.note_jobs(counts.total, rows),
                SubmissionKind::Survey(part) => self.apply_survey(part),
                _ => {}
            }
        }
        self.pacer.note_still_running(Instant::now());
        Ok(())
    }
}
