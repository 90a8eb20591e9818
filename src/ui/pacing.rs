//! Decides when the next frame is drawn.
//!
//! Presenting may hold the GPU's queue until the display's next refresh. So frames come no faster
//! than refreshes, and each starts as late before one as it safely can.

use crate::engine::EngineKind;
use crate::gpu::Pacing;
use crate::viewer::Viewer;
use std::time::{Duration, Instant};

/// An animation that starts after a pause moves by one frame, and not by the pause.
const FIRST_STEP: f64 = 1.0 / 60.0;
const MAX_STEP: f64 = 0.25;

/// The time between frames that are drawn in software, beside a busy engine that runs on the CPU.
const SOFTWARE_FRAME: Duration = Duration::from_millis(45);

/// What the pacer needs to know about a finished frame.
pub(crate) struct FrameEnd {
    pub submitted: Instant,
    pub presented: Instant,
    /// The delay after which the overlay wants another frame.
    pub repaint_after: Duration,
    pub is_animating: bool,
    /// The board would run faster if it had more of the GPU.
    pub is_board_busy: bool,
    pub engine: EngineKind,
}

impl FrameEnd {
    /// Describes a frame that has just been presented.
    pub fn now(viewer: &Viewer, submitted: Instant, repaint_after: Duration) -> Self {
        let is_board_busy = viewer.playback.is_short_of_time(&viewer.board.status);
        let presented = Instant::now();
        let is_animating = viewer.is_animating() || is_board_busy || repaint_after.is_zero();
        let engine = viewer.board.status.engine;
        Self { submitted, presented, repaint_after, is_animating, is_board_busy, engine }
    }
}

#[derive(Clone, Copy)]
struct FrameStart {
    actual: Instant,
    /// When the frame would have started if its timer had not fired late.
    on_time: Instant,
}

/// The earliest times at which the next frame may start.
#[derive(Clone, Copy)]
struct Earliest {
    for_request: Instant,
    /// This applies to a frame that only shows the board's progress.
    for_board: Instant,
}

pub(crate) struct FramePacer {
    pub pacing: Pacing,
    pub refresh: Duration,
    last_start: Option<FrameStart>,
    was_animating: bool,
    earliest: Option<Earliest>,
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
        let due = self.earliest.map(|earliest| earliest.for_request);
        let on_time = due.filter(|&due| due <= now && now < due + self.refresh / 4).unwrap_or(now);
        match self.last_start.replace(FrameStart { actual: now, on_time }) {
            Some(last) if self.was_animating => (now - last.actual).as_secs_f64().min(MAX_STEP),
            _ => FIRST_STEP,
        }
    }

    pub fn end_frame(&mut self, end: FrameEnd) {
        let start = self.last_start.map_or(end.submitted, |start| start.actual);
        let on_time = self.last_start.map_or(end.submitted, |start| start.on_time);
        let lead_time = (2 * (end.submitted - start)).max(self.refresh / 4);
        let earliest =
            (on_time + self.refresh).max(end.presented + self.refresh.saturating_sub(lead_time));
        let mut for_board = earliest;
        if end.is_board_busy && self.pacing == Pacing::Software {
            // The GPU engine stops while a frame is drawn, so it needs time of its own. The other
            // engines have their own threads, and the system shares the cores out.
            for_board = if end.engine.needs_gpu() {
                (on_time + self.pacing.busy_frame())
                    .max(end.presented + (end.presented - start) / 2)
            } else {
                on_time + SOFTWARE_FRAME
            };
        }
        self.earliest =
            Some(Earliest { for_request: earliest, for_board: for_board.max(earliest) });
        self.requested_at = end.presented.checked_add(end.repaint_after);
        self.was_animating = end.is_animating;
    }

    /// Skips a frame of a window that cannot be drawn. Only input brings another before `until`.
    pub fn skip_frame(&mut self, until: Instant, is_idle: bool) {
        let next_refresh = self.last_start.map(|start| start.actual + self.refresh);
        self.earliest = next_refresh.map(|for_request| Earliest { for_request, for_board: until });
        self.requested_at = (!is_idle).then_some(until);
    }

    pub fn note_input(&mut self, now: Instant) {
        self.requested_at = Some(self.requested_at.map_or(now, |asked| asked.min(now)));
    }

    pub fn note_new_state(&mut self) {
        self.has_new_state = true;
    }

    pub fn note_requested(&mut self) {
        self.requested_at = None;
        self.has_new_state = false;
    }

    pub fn next_frame(&self, now: Instant) -> Option<Instant> {
        let earliest = self.earliest.unwrap_or(Earliest { for_request: now, for_board: now });
        let requested = self.requested_at.map(|at| at.max(earliest.for_request));
        requested.into_iter().chain(self.has_new_state.then_some(earliest.for_board)).min()
    }
}

/// Simulates ten seconds. Returns the frame rate, and the share of the time that presenting blocks.
#[cfg(test)]
fn simulate(refresh: Duration, blocks: bool) -> (f64, f64) {
    let start = Instant::now();
    let mut pacer = FramePacer::new(Pacing::Hardware);
    pacer.refresh = refresh;
    let mut now = start;
    let mut frames = 0.0;
    let mut blocked = Duration::ZERO;
    while now < start + Duration::from_secs(10) {
        pacer.note_input(now);
        now = pacer.next_frame(now).unwrap().max(now) + Duration::from_micros(300);
        pacer.begin_frame(now);
        let submitted = now + Duration::from_millis(1);
        let refreshes = (submitted - start).as_nanos() / refresh.as_nanos() + 1;
        now = if blocks { start + refresh * refreshes as u32 } else { submitted };
        frames += 1.0;
        blocked += now - submitted;
        pacer.end_frame(FrameEnd {
            submitted,
            presented: now,
            repaint_after: Duration::MAX,
            is_animating: false,
            is_board_busy: true,
            engine: EngineKind::Gpu,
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
