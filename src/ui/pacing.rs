//! Decides when the next frame is drawn.
//!
//! Presenting may hold the GPU's queue until the display's next refresh. So frames come no faster
//! than refreshes, and each starts as late before one as it safely can.

use crate::gpu::Pacing;
use crate::viewer::Viewer;
use std::time::{Duration, Instant};

/// An animation that starts after a pause moves by one frame, and not by the pause.
const FIRST_STEP: f64 = 1.0 / 60.0;
const MAX_STEP: f64 = 0.25;

/// What the pacer needs to know about a finished frame.
pub(crate) struct FrameEnd {
    pub submitted: Instant,
    pub presented: Instant,
    /// The delay after which the overlay wants another frame.
    pub repaint_after: Duration,
    pub is_animating: bool,
    /// The board would run faster if it had more of the GPU.
    pub is_board_busy: bool,
}

impl FrameEnd {
    /// Describes a frame that has just been presented.
    pub fn now(viewer: &Viewer, submitted: Instant, repaint_after: Duration) -> Self {
        let is_board_busy = viewer.playback.is_short_of_time(&viewer.hub.status);
        let (presented, is_animating) =
            (Instant::now(), viewer.is_animating() || is_board_busy || repaint_after.is_zero());
        Self { submitted, presented, repaint_after, is_animating, is_board_busy }
    }
}

pub(crate) struct FramePacer {
    pub pacing: Pacing,
    pub refresh: Duration,
    last_start: Option<(Instant, Instant)>,
    was_animating: bool,
    earliest: Option<[Instant; 2]>,
    /// The time at which input or the overlay wants a frame.
    requested_at: Option<Instant>,
    has_new_state: bool,
}

impl FramePacer {
    /// The refresh interval that is assumed if the display does not report one.
    pub const DEFAULT_REFRESH: Duration = Duration::from_nanos(16_666_667);

    pub fn new(pacing: Pacing) -> Self {
        Self {
            pacing,
            refresh: Self::DEFAULT_REFRESH,
            last_start: None,
            was_animating: false,
            earliest: None,
            requested_at: None,
            has_new_state: false,
        }
    }

    /// Returns the seconds by which animations move on.
    pub fn begin_frame(&mut self, now: Instant) -> f64 {
        self.note_requested();
        // Timers fire late. Counting from when they were due keeps that from adding up.
        let due = self.earliest.map(|[earliest, _]| earliest);
        let on_time = due.filter(|&due| due <= now && now < due + self.refresh / 4).unwrap_or(now);
        let last = self.last_start.replace((now, on_time)).filter(|_| self.was_animating);
        last.map_or(FIRST_STEP, |(last, _)| (now - last).as_secs_f64().min(MAX_STEP))
    }

    pub fn end_frame(&mut self, end: FrameEnd) {
        let (start, on_time) = self.last_start.unwrap_or((end.submitted, end.submitted));
        let lead_time = (2 * (end.submitted - start)).max(self.refresh / 4);
        let earliest =
            (on_time + self.refresh).max(end.presented + self.refresh.saturating_sub(lead_time));
        let mut for_board = earliest;
        if end.is_board_busy && self.pacing == Pacing::Software {
            // However costly a frame is, the board gets some time of its own.
            for_board = (on_time + self.pacing.busy_frame())
                .max(end.presented + (end.presented - start) / 2);
        }
        self.earliest = Some([earliest, for_board.max(earliest)]);
        self.requested_at = end.presented.checked_add(end.repaint_after);
        self.was_animating = end.is_animating;
    }

    /// Skips a frame of a window that cannot be drawn. Only input brings another before `until`.
    pub fn skip_frame(&mut self, until: Instant, is_idle: bool) {
        self.earliest = self.last_start.map(|(start, _)| [start + self.refresh, until]);
        self.requested_at = (!is_idle).then_some(until);
    }

    pub fn note_input(&mut self, now: Instant) {
        self.requested_at = Some(self.requested_at.map_or(now, |asked| asked.min(now)));
    }

    pub fn note_new_state(&mut self) {
        self.has_new_state = true;
    }

    pub fn note_requested(&mut self) {
        (self.requested_at, self.has_new_state) = (None, false);
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        let [earliest, for_board] = self.earliest.unwrap_or([now; 2]);
        let asked = self.requested_at.map(|asked| asked.max(earliest));
        asked.into_iter().chain(self.has_new_state.then_some(for_board)).min()
    }
}

/// Simulates ten seconds. Returns the frame rate, and the share of the time that presenting blocks.
#[cfg(test)]
fn simulate(refresh: Duration, blocks: bool) -> (f64, f64) {
    let (start, mut pacer) = (Instant::now(), FramePacer::new(Pacing::Hardware));
    pacer.refresh = refresh;
    let (mut now, mut frames, mut blocked) = (start, 0.0, Duration::ZERO);
    while now < start + Duration::from_secs(10) {
        pacer.note_input(now);
        now = pacer.next_frame(now).unwrap().max(now) + Duration::from_micros(300);
        pacer.begin_frame(now);
        let submitted = now + Duration::from_millis(1);
        let refreshes = (submitted - start).as_nanos() / refresh.as_nanos() + 1;
        now = if blocks { start + refresh * refreshes as u32 } else { submitted };
        (frames, blocked) = (frames + 1.0, blocked + (now - submitted));
        let (repaint_after, is_animating, is_board_busy) = (Duration::MAX, false, true);
        pacer.end_frame(FrameEnd {
            submitted,
            presented: now,
            repaint_after,
            is_animating,
            is_board_busy,
        });
    }
    (frames / 10.0, blocked.as_secs_f64() / 10.0)
}

#[test]
fn frames_keep_to_the_display_and_leave_the_queue_free() {
    for (hertz, blocks) in [(60.0, true), (60.0, false), (144.0, true), (144.0, false)] {
        let (rate, blocked) = simulate(Duration::from_secs_f64(1.0 / hertz), blocks);
        assert!((rate - hertz).abs() < 0.5 && blocked < 0.25, "{rate} {blocked} at {hertz}");
    }
}
