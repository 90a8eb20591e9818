//! Decides how much work goes in a submission and how many are kept queued, from what earlier ones
//! took. It touches no device and reads no clock, so tests can simulate both.

use crate::gpu::Pacing;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

const MAX_PASSES: u32 = 256;
const MAX_QUEUED: usize = 24;

/// A shorter time on the host's clock is mostly latency, so it cannot vouch for the GPU's clock.
const MIN_COMPARED: Duration = Duration::from_millis(1);

/// Frames and other boards can keep a submission waiting for this long.
const MAX_HOLD_UP: Duration = Duration::from_millis(50);

/// The kinds of work, whose costs are learnt separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    /// Its unit is a pass.
    Stepping,
    /// The unit of this and of the next is a tile.
    Counting,
    AllSlots,
    /// Its unit is a report of occupancy.
    Reporting,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Slice {
    Passes(u32),
    /// One pass is spread over this many slices.
    Parts(u32),
}

/// When and how a submission was found to be done.
#[derive(Clone, Copy, Debug)]
pub(super) struct Completion {
    pub at: Instant,
    /// Whether it ended while the host was waiting for it, so that `at` is accurate.
    pub is_prompt: bool,
    pub on_gpu_clock: Option<Duration>,
}

struct Queued {
    work: Work,
    units: f64,
    seconds: f64,
    since: Instant,
    /// Whether its time says nothing of what passes cost now, as when tiles have been woken since.
    is_atypical: bool,
    /// It was seen to be unfinished this long after the one before had ended.
    lasted: Duration,
}

pub(super) struct Pacer {
    pub pacing: Pacing,
    /// Whether the driver accepts only one submission at a time. Each must then hold all the work
    /// that is kept queued.
    pub has_shallow_queue: bool,
    /// See [`crate::gpu::Gpu::present_time`].
    pub present_time: Duration,
    /// Whether the GPU's clock has agreed with the host's, and not contradicted it since. Some
    /// drivers write a pass's first timestamp after its work, or return an earlier pass's.
    pub trusts_clock: bool,
    pub stepping_time: Duration,
    /// The measured cost of each kind of [`Work`].
    seconds_per_unit: [f64; 4],
    queued: VecDeque<Queued>,
    last_completion: Option<Completion>,
    last_passes: u32,
}

impl Pacer {
    pub fn new(pacing: Pacing) -> Self {
        let per_tile = pacing.seconds_per_tile();
        Self {
            pacing,
            has_shallow_queue: false,
            present_time: Duration::ZERO,
            trusts_clock: false,
            stepping_time: Duration::ZERO,
            seconds_per_unit: [0.0, per_tile / 8.0, per_tile / 2.0, 0.0],
            queued: VecDeque::new(),
            last_completion: None,
            last_passes: 0,
        }
    }

    pub fn has_room(&self) -> bool {
        let seconds: f64 = self.queued.iter().map(|queued| queued.seconds).sum();
        self.queued.len() < 2
            || (self.queued.len() < MAX_QUEUED
                && seconds < self.pacing.lead(self.present_time).as_secs_f64())
    }

    pub fn cost(&self, work: Work, units: f64) -> Duration {
        Duration::from_secs_f64(self.seconds_per_unit[work as usize] * units)
    }

    pub fn units_in_slice(&self, work: Work) -> f64 {
        let slice = if self.has_shallow_queue {
            self.pacing.lead(self.present_time)
        } else {
            self.pacing.slice()
        };
        slice.as_secs_f64() / self.seconds_per_unit[work as usize]
    }

    pub fn next_slice(&self) -> Slice {
        let passes = self.units_in_slice(Work::Stepping);
        if passes >= 1.0 {
            let passes = if self.has_shallow_queue { passes.ceil() } else { passes };
            // Activity can grow between slices, so they lengthen gradually.
            Slice::Passes((passes as u32).min(MAX_PASSES).min((4 * self.last_passes).max(1)))
        } else {
            Slice::Parts((1.0 / passes) as u32)
        }
    }

    pub fn note_woken(&mut self, tiles: u32) {
        let per_pass = &mut self.seconds_per_unit[Work::Stepping as usize];
        *per_pass = per_pass.max(f64::from(tiles) * self.pacing.seconds_per_tile());
        self.queued.iter_mut().for_each(|queued| queued.is_atypical = true);
    }

    pub fn note_queued(&mut self, work: Work, units: f64, since: Instant) {
        let seconds = self.seconds_per_unit[work as usize] * units;
        self.queued.push_back(Queued {
            work,
            units,
            seconds,
            since,
            is_atypical: false,
            lasted: Duration::ZERO,
        });
    }

    pub fn learn_nothing_from_last(&mut self) {
        if let Some(last) = self.queued.back_mut() {
            last.is_atypical = true;
        }
    }

    /// Raises the estimate if the oldest submission is overdue. With no clock on the GPU, this may
    /// be the only sign that work costs more than was thought.
    pub fn note_still_running(&mut self, now: Instant) {
        let (Some(oldest), Some(last)) = (self.queued.front_mut(), self.last_completion) else {
            return;
        };
        oldest.lasted = now.saturating_duration_since(oldest.since.max(last.at));
        if last.on_gpu_clock.is_none() && !oldest.is_atypical {
            let per_unit = &mut self.seconds_per_unit[oldest.work as usize];
            *per_unit = per_unit.max(oldest.lasted.as_secs_f64() / oldest.units);
        }
    }

    /// Says whether `reading`, which is the GPU's own time for `done`, is to be believed.
    fn believes(&mut self, reading: Duration, on_host: Option<Duration>, done: &Queued) -> bool {
        if on_host.is_some_and(|on_host| MIN_COMPARED <= on_host && on_host <= 2 * reading) {
            self.trusts_clock = true;
            return true;
        }
        if on_host.unwrap_or(done.lasted) > 4 * reading + MAX_HOLD_UP {
            self.trusts_clock = false;
        }
        // Even a clock that is trusted may be wrong now and then.
        self.trusts_clock && 4 * reading >= self.cost(done.work, done.units)
    }

    /// Records that the oldest submission is done, and learns from its time.
    pub fn note_completion(&mut self, completion: Completion) {
        let Some(done) = self.queued.pop_front() else { return };
        let at_most = completion.at - done.since;
        let on_host = match self.last_completion.filter(|last| last.at > done.since) {
            _ if !completion.is_prompt => None,
            None => Some(at_most),
            Some(last) => last.is_prompt.then(|| completion.at - last.at),
        };
        let reading = completion.on_gpu_clock;
        let on_gpu_clock =
            reading.filter(|&took| took <= at_most && self.believes(took, on_host, &done));
        self.last_completion = Some(Completion { on_gpu_clock, ..completion });
        let expected = self.cost(done.work, done.units);
        let took = match on_gpu_clock.or(on_host) {
            Some(took) => took,
            // The host was held up, perhaps by the display, and that time is not work. If the GPU
            // ran dry meanwhile, more can be queued.
            None if self.queued.is_empty() => expected.mul_f64(0.8).min(at_most),
            None => expected.min(at_most),
        };
        if done.work == Work::Stepping {
            self.stepping_time += took;
            if done.is_atypical {
                return;
            }
            self.last_passes = (done.units as u32).max(self.last_passes / 2);
        }
        self.seconds_per_unit[done.work as usize] = took.as_secs_f64() / done.units;
    }
}
