//! Decides when the next frame is drawn.
//!
//! Input and animation get a frame at once. A board that has merely moved on waits its turn, so
//! that frames, which share the GPU, take a fixed share of it whatever the view costs.

use crate::viewer::Viewer;
use std::time::{Duration, Instant};

/// At max speed, the board runs this many times as long as a frame took.
const RUN_PER_FRAME: u32 = 4;

const LONGEST_REST: Duration = Duration::from_millis(250);

/// Where the display does not pace frames, nothing is gained by more than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);

/// An animation that starts after a pause moves by one frame, and not by the pause.
const FIRST_STEP: f64 = 1.0 / 60.0;
const LONGEST_STEP: f64 = 0.25;

#[derive(Default)]
pub(crate) struct FramePacer {
    last_start: Option<Instant>,
    was_animating: bool,
    /// When the overlay asked to be drawn again.
    asked_for: Option<Instant>,
    has_new_state: bool,
    rest_until: Option<Instant>,
}

impl FramePacer {
    /// Returns the seconds by which animations move on.
    pub fn begin_frame(&mut self) -> f64 {
        self.note_requested();
        let elapsed =
            self.last_start.replace(Instant::now()).map(|last| last.elapsed().as_secs_f64());
        elapsed
            .filter(|_| self.was_animating)
            .map_or(FIRST_STEP, |elapsed| elapsed.min(LONGEST_STEP))
    }

    /// `cost` is how long the frame kept the board from running.
    pub fn end_frame(&mut self, viewer: &Viewer, cost: Duration, repaint_after: Duration) {
        let now = Instant::now();
        let rest = if viewer.is_short_of_time() {
            (cost * RUN_PER_FRAME).min(LONGEST_REST)
        } else {
            Duration::ZERO
        };
        let earliest = self.last_start.unwrap_or(now) + SHORTEST_FRAME;
        self.rest_until = Some((now + rest).max(earliest));
        self.asked_for = now.checked_add(repaint_after).map(|asked| asked.max(earliest));
        self.was_animating = viewer.is_animating();
    }

    pub fn note_new_state(&mut self) {
        self.has_new_state = true;
    }

    pub fn note_requested(&mut self) {
        (self.asked_for, self.has_new_state) = (None, false);
    }

    pub fn next_frame(&self) -> Option<Instant> {
        let for_state = self.has_new_state.then(|| self.rest_until.unwrap_or_else(Instant::now));
        self.asked_for.into_iter().chain(for_state).min()
    }
}
