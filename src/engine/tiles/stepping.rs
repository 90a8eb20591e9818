//! Advances a board by any number of generations, in slices of bounded time.

use super::layout::HALO;
use super::pacing::{Pacer, Slice};
use super::passes::Step;
use super::{Board, BoardError, Contrast};
use crate::gpu::Tuning;
use crate::life::progress::Progress;
use std::time::{Duration, Instant};

/// With nothing else waiting for the GPU, slices need only be short enough to cancel.
const UNSHARED_SLICE: Duration = Duration::from_millis(100);

/// Compiling a kernel takes about as long as this many single-generation passes over a tile.
const COMPILE_COST: u64 = 200_000;

/// What a pass costs however few its tiles, in the same unit.
const PASS_COST: u64 = 100;

#[derive(Default)]
pub(super) struct Stepper {
    /// The pass that made the wake masks. `None` wakes everything.
    last: Option<Step>,
    unfinished: Option<UnfinishedPass>,
    pacer: Pacer,
    /// Replaces the adapter's tuning.
    tuning: Option<Tuning>,
    /// For each short pass with no kernel yet, the cost so far of doing without.
    paid_for_lack: [u64; HALO as usize],
}

#[derive(Clone, Copy)]
struct UnfinishedPass {
    step: Step,
    wake_all: bool,
    next_slot: u32,
}

impl Stepper {
    pub fn is_mid_pass(&self) -> bool {
        self.unfinished.is_some()
    }

    pub fn wake_all(&mut self) {
        (self.last, self.unfinished) = (None, None);
    }

    /// An unfinished pass has used up some wake masks, so dropping it wakes everything.
    pub fn abandon_pass(&mut self) {
        if self.is_mid_pass() {
            self.wake_all();
        }
    }

    pub fn note_edit(&mut self, tiles: u32) {
        self.abandon_pass();
        self.pacer.note_woken(tiles.saturating_mul(9));
    }
}

impl Board {
    /// Advances exactly this many generations. After [`BoardError::Outgrown`] the board is whole,
    /// at an earlier generation.
    pub fn step(&mut self, generations: u64) -> Result<(), BoardError> {
        let target =
            self.generation.checked_add(generations).ok_or(BoardError::GenerationOverflow)?;
        self.step_to(target, &Progress::default())
    }

    /// Reports the generation reached, out of `target`.
    pub(crate) fn step_to(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        while self.generation < target {
            progress.report(self.generation, target)?;
            self.step_slice(target - self.generation, UNSHARED_SLICE)?;
        }
        Ok(())
    }

    pub(crate) fn is_mid_pass(&self) -> bool {
        self.stepper.is_mid_pass()
    }

    pub(crate) fn set_tuning(&mut self, tuning: Tuning) {
        self.stepper.tuning = Some(tuning);
    }

    pub(super) fn tuning(&self) -> Tuning {
        self.stepper.tuning.unwrap_or_else(|| self.gpu.tuning())
    }

    /// The generations in a full pass. Stepping in multiples of this lets settled tiles sleep.
    pub(crate) fn stride(&self) -> u32 {
        let longest = self.table.layout.longest_pass();
        [self.tuning().generations, 6, 2].into_iter().find(|&stride| stride <= longest).unwrap_or(1)
    }

    /// Compiles the kernels that stepping will need.
    pub(crate) fn warm_up(&self) {
        self.compile(self.step_of(self.stride()));
        self.compile(self.step_of(1));
    }

    /// Advances up to `limit` generations in about `budget`. On a huge board that may be none:
    /// the pass then goes on in the next call, and the current cells stay whole meanwhile.
    pub(crate) fn step_slice(&mut self, limit: u64, budget: Duration) -> Result<(), BoardError> {
        if limit == 0 {
            return Ok(());
        }
        let resumable = self.stepper.unfinished.filter(|pass| {
            u64::from(pass.step.generations) <= limit
                && pass.step == self.step_of(pass.step.generations)
        });
        let pass = match resumable {
            Some(pass) => pass,
            None => self.begin_pass(limit)?,
        };
        let (step, slots) = (pass.step, self.slots());
        let slice = self.stepper.pacer.next(budget, slots, self.gpu.is_software());
        let started = Instant::now();
        let passes = match slice {
            Slice::Passes(wanted) if pass.next_slot == 1 && slots <= self.widest_pass() => {
                let repeats =
                    !pass.wake_all && (step.generations % 2 == 0 || step.rules[0] == step.rules[1]);
                let room = limit.min(self.safe_generations()) / u64::from(step.generations);
                let passes = if repeats { room.min(wanted.into()) as u32 } else { 1 };
                self.submit_passes(step, pass.wake_all, 1..slots, passes);
                self.finish_passes(step, passes);
                f64::from(passes)
            }
            Slice::Passes(_) => self.submit_part(pass, slots),
            Slice::Slots(count) => self.submit_part(pass, count),
        };
        if self.safe_generations() < step.generations.into() {
            // The next pass needs a survey, which can share this wait.
            self.survey()?;
        }
        self.gpu.wait()?;
        self.stepper.pacer.record(passes, started.elapsed());
        Ok(())
    }

    /// Writes the board of a full pass from now into the spare texture, without advancing.
    pub(super) fn look_ahead(&mut self) -> Result<(), BoardError> {
        self.stepper.wake_all();
        self.pool.ensure_spare(&self.gpu)?;
        let step = self.step_of(self.stride());
        for slots in super::slot_ranges(self.slots()) {
            self.submit_passes(step, true, slots, 1);
            self.gpu.wait()?;
        }
        self.revision.advance();
        Ok(())
    }

    fn step_of(&self, generations: u32) -> Step {
        let rule_at = |stage: u64| {
            self.rule.on_stored_cells(self.grid(), self.generation.wrapping_add(stage))
        };
        Step { generations, rules: [rule_at(0), rule_at(1)] }
    }

    fn safe_generations(&self) -> u64 {
        if self.grid().is_finite() { u64::MAX } else { self.frontier.safe_generations.into() }
    }

    /// A full pass if there is room for one. A remainder goes a generation at a time, until that
    /// has cost as much as compiling its own kernel would.
    fn choose_step(&mut self, limit: u64) -> Step {
        let exact = self.step_of(limit.min(self.stride().into()) as u32);
        if exact.generations == self.stride() || self.has_compiled(exact) {
            return exact;
        }
        let cost = u64::from(self.slots()) + PASS_COST;
        let paid = &mut self.stepper.paid_for_lack[exact.generations as usize];
        *paid += cost * u64::from(exact.generations);
        if *paid > 4 * COMPILE_COST {
            *paid = 0;
            return exact;
        }
        self.step_of(1)
    }

    fn begin_pass(&mut self, limit: u64) -> Result<UnfinishedPass, BoardError> {
        self.stepper.abandon_pass();
        let step = self.choose_step(limit);
        if self.safe_generations() < step.generations.into() {
            self.renew_rings()?;
        }
        self.pool.ensure_spare(&self.gpu)?;
        let wake_all = self.stepper.last != Some(step);
        if wake_all {
            self.stepper.pacer.note_woken(self.slots());
        }
        if !self.has_compiled(step) {
            self.compile(step);
        }
        if self.contrast != contrast_after(step) {
            self.contrast = None;
        }
        Ok(UnfinishedPass { step, wake_all, next_slot: 1 })
    }

    /// Submits up to `count` more slots of `pass`, and returns their share of the whole.
    fn submit_part(&mut self, pass: UnfinishedPass, count: u32) -> f64 {
        let slots = self.slots();
        let end = slots.min(pass.next_slot + count.min(self.widest_pass()));
        self.submit_passes(pass.step, pass.wake_all, pass.next_slot..end, 1);
        self.stepper.unfinished = Some(UnfinishedPass { next_slot: end, ..pass });
        if end == slots {
            self.finish_passes(pass.step, 1);
        }
        f64::from(end - pass.next_slot + 1) / f64::from(slots)
    }

    fn finish_passes(&mut self, step: Step, passes: u32) {
        if passes % 2 == 1 {
            self.pool.cells.swap(0, 1);
            self.pool.wake.swap(0, 1);
        }
        let generations = step.generations * passes;
        self.generation += u64::from(generations);
        self.frontier.safe_generations = self.frontier.safe_generations.saturating_sub(generations);
        (self.stepper.last, self.stepper.unfinished) = (Some(step), None);
        self.contrast = contrast_after(step);
        self.revision.advance();
    }
}

fn contrast_after(step: Step) -> Option<Contrast> {
    step.generations.is_multiple_of(6).then_some(Contrast::Activity)
}
