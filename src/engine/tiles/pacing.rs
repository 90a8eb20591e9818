//! Sizes each slice of stepping from the time that the last one took.
//!
//! Frames share the GPU's queue, and Windows resets a GPU that stays busy for two seconds.

use std::time::Duration;

const MOST_PASSES: u32 = 512;

/// How much to submit at once.
pub(super) enum Slice {
    Passes(u32),
    /// Part of one pass.
    Slots(u32),
}

#[derive(Clone, Default)]
pub(super) struct Pacer {
    seconds_per_pass: f64,
    /// Tiles that were woken since that was measured.
    woken_tiles: u32,
    last_passes: u32,
}

impl Pacer {
    pub fn note_woken(&mut self, tiles: u32) {
        self.woken_tiles = self.woken_tiles.saturating_add(tiles);
    }

    pub fn next(&mut self, budget: Duration, slots: u32, is_software: bool) -> Slice {
        let seconds_per_tile = if is_software { 2e-6 } else { 1e-7 };
        let woken = std::mem::take(&mut self.woken_tiles).min(slots);
        self.seconds_per_pass = self.seconds_per_pass.max(f64::from(woken) * seconds_per_tile);
        let passes = budget.as_secs_f64() / self.seconds_per_pass;
        if passes >= 1.0 {
            // Activity can grow between slices, so they lengthen gradually.
            Slice::Passes((passes as u32).min(MOST_PASSES).min(4 * self.last_passes.max(2)))
        } else {
            // Equal parts, and none so small that the dispatch costs more than the work.
            Slice::Slots(slots.div_ceil((1.0 / passes).ceil() as u32).max(1024))
        }
    }

    /// `passes` is a fraction for part of a pass.
    pub fn record(&mut self, passes: f64, took: Duration) {
        let measured = took.as_secs_f64() / passes;
        // One part says little about the others, which may be busier.
        let trust = passes.min(1.0);
        self.seconds_per_pass =
            measured * trust + self.seconds_per_pass.max(measured) * (1.0 - trust);
        self.last_passes = (passes as u32).max(self.last_passes / 2);
    }
}
