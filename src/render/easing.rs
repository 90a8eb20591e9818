//! Smooths what changes from one picture to the next: the exposure, and births and deaths.

use super::Field;
use super::exposure::Exposure;
use crate::engine::Contrast;

/// The exposure covers 63% of the way to its goal in this time.
const ADAPTING_SECONDS: f32 = 0.45;

/// A smaller change of exposure cannot be seen, and is not worth a frame.
const MIN_VISIBLE_CHANGE: f32 = 0.004;

/// The state of the smoothing. A new board, or a new kind of heat, is shown at once.
#[derive(Clone, Copy)]
pub(crate) struct Easing {
    pub(super) exposure: Exposure,
    /// How far cells have gone from the last generation to this one, from 0 to 1.
    pub(super) transition: f32,
    goal: Exposure,
    /// The identity of the last field's board, and what its heat stood for.
    source: Option<(u64, Option<Contrast>)>,
    generation: u64,
}

impl Default for Easing {
    fn default() -> Self {
        let exposure = Exposure::STANDARD;
        Self { exposure, transition: 1.0, goal: exposure, source: None, generation: 0 }
    }
}

impl Easing {
    /// Moves on by `seconds` towards a picture of `field`.
    pub fn follow(&mut self, field: &Field, fade_seconds: f32, seconds: f32) {
        let source = Some((field.board, field.contrast));
        let is_new = std::mem::replace(&mut self.source, source) != source;
        self.adapt(field.exposure, if is_new { f32::INFINITY } else { seconds });
        self.fade(field.generation, if is_new { 0.0 } else { fade_seconds }, seconds);
    }

    pub(super) fn fade(&mut self, generation: u64, fade_seconds: f32, seconds: f32) {
        let last = std::mem::replace(&mut self.generation, generation);
        if last != generation {
            self.transition = f32::from(last.wrapping_add(1) != generation);
        }
        let has_fade = fade_seconds > 0.0;
        self.transition =
            if has_fade { (self.transition + seconds / fade_seconds).min(1.0) } else { 1.0 };
    }

    pub(super) fn adapt(&mut self, goal: Exposure, seconds: f32) {
        let eased = self.exposure.towards(goal, 1.0 - (-seconds / ADAPTING_SECONDS).exp());
        self.exposure = if eased.distance_to(goal) < MIN_VISIBLE_CHANGE { goal } else { eased };
        self.goal = goal;
    }

    pub fn is_fading(&self) -> bool {
        self.transition < 1.0
    }

    pub fn is_adapting(&self) -> bool {
        self.exposure != self.goal
    }
}
