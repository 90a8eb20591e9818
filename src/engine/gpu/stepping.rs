//! Chooses the passes that advance a board, a slice at a time.
//!
//! A pass writes only the back buffer. So it can be spread over several slices, or discarded, or
//! left finished but not yet *adopted* as the front buffer. That is how a field sees 12 generations
//! ahead at no extra cost. If the board is running shorter passes, it would not adopt that one, so
//! only the tiles in view are run.

use super::GpuEngine;
use super::codegen;
use super::layout::{HALO, TILE_HEIGHT};
use super::pacing::{Slice, Work};
use super::passes::LOOK_AHEAD_COST;
use super::records::{Pass, TileWindow};
use super::shaders::PassSpec;
use crate::engine::error::BoardError;
use crate::engine::field::{Contrast, Draw};
use crate::engine::interface::Engine;
use crate::life::rule::Rule;
use std::time::Duration;

/// Compiling a kernel takes about as long as this many single-generation passes over a tile.
const COMPILE_COST: u64 = 200_000;

/// The fixed cost of a pass, in the same unit.
const PASS_COST: u64 = 100;

/// A smaller part of a pass would cost more to dispatch than to run.
const MIN_SLOTS_IN_PART: u32 = 1024;

/// A neighbourhood with this many runs of equal weights costs about as much as a pass of Life.
const RUNS_PER_USUAL_PASS: u32 = 64;

/// Returns the longest pass that the rule allows within `generations`. Its length divides 12, so
/// that common oscillators look unchanged and sleep.
fn length_within(rule: &Rule, generations: u32) -> u32 {
    let longest = codegen::max_pass_length(rule).min(generations);
    [12, 6, 4, 2].into_iter().find(|&length| length <= longest).unwrap_or(1)
}

/// Returns how many generations the activity view looks ahead on the plane.
pub(in crate::engine) fn activity_generations(rule: &Rule) -> u64 {
    length_within(rule, HALO).into()
}

#[derive(Default)]
pub(super) struct PassState {
    /// The pass that made the wake masks. If it is `None`, the next pass wakes every row.
    last: Option<PassSpec>,
    /// The generations in the last pass that was adopted.
    last_adopted: Option<u32>,
    back: Option<BackBuffer>,
    /// Whether either texture has been written since the last pass was adopted.
    pub textures_may_differ: bool,
    /// The number of awake tiles that the GPU last reported, plus those that have been woken since.
    pub awake_tiles: u32,
    /// For each length of pass that has no kernel yet, this is what single generations have cost in
    /// its place.
    cost_without_kernel: [u64; HALO as usize],
}

/// What the back buffer holds, if that is of any use.
#[derive(Clone)]
enum BackBuffer {
    /// A pass that has been begun or finished. Its `part` is the next to submit.
    Pass(PassSpec, Pass),
    Twin,
}

/// Why a pass is run.
#[derive(Clone, Copy)]
enum Purpose {
    /// Up to this many passes are run, and adopted.
    Advance {
        most: u32,
    },
    LookAhead(TileWindow),
}

impl PassState {
    pub fn discard_back_buffer(&mut self) {
        self.back = None;
    }

    /// Makes the next pass run every row, which is needed once the back buffer has been
    /// overwritten.
    pub fn wake_all(&mut self) {
        self.last = None;
        self.back = None;
    }

    pub fn note_twin(&mut self) {
        self.last = None;
        self.back = Some(BackBuffer::Twin);
    }

    pub fn note_jobs(&mut self, jobs: u32, rows: u32) {
        self.awake_tiles = jobs.div_ceil(TILE_HEIGHT / rows);
    }

    /// Returns the pass in the back buffer, if it could be adopted.
    pub fn begun_pass(&self) -> Option<PassSpec> {
        match &self.back {
            Some(BackBuffer::Pass(step, _)) if self.covers(TileWindow::default()) => {
                Some(step.clone())
            }
            _ => None,
        }
    }

    fn window(&self) -> TileWindow {
        if let Some(BackBuffer::Pass(_, pass)) = &self.back {
            pass.window
        } else {
            TileWindow::default()
        }
    }

    /// Says whether the work in the back buffer, if there is any, covers all of `window`.
    pub fn covers(&self, window: TileWindow) -> bool {
        [window, TileWindow::default()].contains(&self.window())
    }

    pub fn contrast(&self, activity: &PassSpec) -> Option<Contrast> {
        match self.back.as_ref()? {
            BackBuffer::Twin => Some(Contrast::Twin),
            BackBuffer::Pass(step, pass) => {
                (step == activity && pass.part == pass.parts).then_some(Contrast::Activity)
            }
        }
    }
}

impl GpuEngine {
    pub(super) fn pass_of(&self, generations: u32) -> PassSpec {
        let rule_at = |stage: u64| {
            self.rule.on_stored_cells(self.grid(), self.generation.wrapping_add(stage))
        };
        PassSpec { generations, rules: [rule_at(0), rule_at(1)] }
    }

    fn pass_within(&self, generations: u32) -> PassSpec {
        self.pass_of(length_within(
            &self.rule,
            self.table.layout.max_pass_length().min(generations),
        ))
    }

    pub(super) fn full_pass(&self) -> PassSpec {
        self.pass_within(self.tuning.generations)
    }

    /// Returns the pass that the activity view looks ahead by. It ignores the tuning, so that
    /// pictures are the same on every adapter.
    pub(super) fn activity_pass(&self) -> PassSpec {
        self.pass_within(HALO)
    }

    pub(super) fn note_woken(&mut self, tiles: u32) {
        let awake = self.passes.awake_tiles.saturating_add(tiles).min(self.table.slots());
        self.passes.awake_tiles = awake;
        self.pacer.note_woken(tiles.min(awake));
    }

    pub(super) fn queue_slice(&mut self, limit: u64) -> Result<(), BoardError> {
        self.collect()?;
        let stride = self.stride();
        let limit = limit.min(self.ensure_room_for(limit.min(stride))?);
        if limit == 0 || !self.pacer.has_room() {
            return self.poll_timeout();
        }
        let begun = self.passes.begun_pass();
        let step = begun.filter(|step| u64::from(step.generations) <= limit.min(stride));
        let step = step.unwrap_or_else(|| self.choose_pass(limit));
        let repeats = step.generations.is_multiple_of(2) || step.rules[0] == step.rules[1];
        let room = limit.min(self.generations_to_report()) / u64::from(step.generations);
        let most = if repeats { room.clamp(1, u32::MAX.into()) as u32 } else { 1 };
        let passes = self.work_on(&step, Purpose::Advance { most })?;
        if passes > 0 {
            self.adopt(&step, passes);
        }
        Ok(())
    }

    fn would_adopt_activity_pass(&self) -> bool {
        self.passes.last_adopted == Some(self.activity_pass().generations)
    }

    /// Estimates the time that the last look ahead took from the run.
    pub(super) fn cost_of_looking_ahead(&self) -> Duration {
        let whole = if self.would_adopt_activity_pass() { 0.0 } else { LOOK_AHEAD_COST };
        self.pacer.cost(Work::Stepping, self.share_of_pass(self.passes.window()).unwrap_or(whole))
    }

    /// Works on the activity pass without adopting it, and says whether it is finished for the tiles
    /// in view.
    pub(super) fn look_ahead(&mut self, in_view: TileWindow) -> Result<bool, BoardError> {
        if self.contrast() == Some(Contrast::Activity) && self.passes.covers(in_view) {
            return Ok(true);
        }
        self.collect()?;
        let step = self.activity_pass();
        let is_clear = match self.ensure_room_for(step.generations.into()) {
            // A board with no room to grow is still drawn.
            Err(BoardError::Outgrown { .. } | BoardError::EdgeOfPlane) => true,
            outcome => outcome? > 0,
        };
        if !is_clear || !self.pacer.has_room() {
            return self.poll_timeout().map(|()| false);
        }
        // Two views of one generation, such as the minimap's and the main one, share a whole pass.
        let is_whole = self.would_adopt_activity_pass() || !self.passes.covers(in_view);
        let window = if is_whole { TileWindow::default() } else { in_view };
        let is_done = self.work_on(&step, Purpose::LookAhead(window))? > 0;
        self.revision += u64::from(is_done);
        Ok(is_done)
    }

    /// Chooses a full pass if `limit` allows one. A remainder goes one generation at a time, until
    /// that has cost as much as compiling a kernel for it would.
    fn choose_pass(&mut self, limit: u64) -> PassSpec {
        let exact = self.pass_of(limit.min(self.stride()) as u32);
        if exact == self.full_pass() || self.has_compiled(&exact) {
            return exact;
        }
        let cost = u64::from(self.table.slots()) + PASS_COST;
        let paid = &mut self.passes.cost_without_kernel[exact.generations as usize];
        *paid += cost * u64::from(exact.generations);
        if *paid > 4 * COMPILE_COST {
            *paid = 0;
            return exact;
        }
        self.pass_of(1)
    }

    /// Submits a slice, and returns how many passes it finishes.
    fn work_on(&mut self, step: &PassSpec, purpose: Purpose) -> Result<u32, BoardError> {
        let (most, window) = match purpose {
            Purpose::Advance { most } => (most, TileWindow::default()),
            Purpose::LookAhead(window) => (1, window),
        };
        let (mut pass, passes) = match &self.passes.back {
            Some(BackBuffer::Pass(begun, pass)) if begun == step && self.passes.covers(window) => {
                (*pass, 1)
            }
            _ => self.begin(step, most, window)?,
        };
        if pass.part < pass.parts {
            let generations = u64::from(step.generations * passes);
            let is_last_part = pass.part + 1 == pass.parts;
            // The report is due if one more pass would end too late for it.
            let is_due = generations + u64::from(step.generations) > self.generations_to_report();
            let end = self.frontier.elapsed + generations * u64::from(self.rule.range());
            let will_adopt = matches!(purpose, Purpose::Advance { .. });
            let reports_at = (will_adopt && is_last_part && is_due).then_some(end);
            self.submit_passes(step, pass, passes, reports_at)?;
            pass.part += 1;
        }
        self.passes.back = Some(BackBuffer::Pass(step.clone(), pass));
        Ok(if pass.part == pass.parts { passes } else { 0 })
    }

    fn begin(
        &mut self,
        step: &PassSpec,
        most: u32,
        window: TileWindow,
    ) -> Result<(Pass, u32), BoardError> {
        self.pool.ensure_back_buffer()?;
        let slots = self.table.slots();
        let last = self.passes.last.clone();
        let wakes_all = !last.is_some_and(|last| last.lets_sleep(step));
        if wakes_all {
            self.passes.wake_all();
            self.passes.textures_may_differ = true;
            self.note_woken(slots);
        }
        let (parts, passes) = match self.pacer.next_slice() {
            Slice::Passes(passes) => (1, passes.min(most)),
            Slice::Parts(parts) => {
                let parts = (f64::from(parts) * self.share_of_pass(window).unwrap_or(1.0)).ceil();
                let runs = self.rule.ranged().map_or(0, codegen::most_runs) as u32;
                let least = MIN_SLOTS_IN_PART.div_ceil(1 + runs / RUNS_PER_USUAL_PASS);
                ((parts as u32).min(slots.div_ceil(least)), 1)
            }
        };
        let pass = self.describe_pass(window, wakes_all, parts);
        self.passes.textures_may_differ = true;
        Ok((pass, if pass.parts > 1 { 1 } else { passes }))
    }

    fn adopt(&mut self, step: &PassSpec, passes: u32) {
        self.pool.cells.rotate_left(passes as usize % 2);
        self.pool.masks.rotate_left(passes as usize % 2);
        let generations = u64::from(step.generations * passes);
        self.generation += generations;
        self.frontier.elapsed += generations * u64::from(self.rule.range());
        self.passes.last = Some(step.clone());
        self.passes.last_adopted = Some(step.generations);
        self.passes.back = None;
        self.passes.textures_may_differ = false;
        self.revision += 2;
    }
}
