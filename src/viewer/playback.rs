//! Running, pausing and speed, and going back in time.

use super::Viewer;
use super::worker::Controls;
use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;
use std::time::{Duration, Instant};

/// From this many pixels a point, cells are large enough to hold a number.
const MARKING_ZOOM: f64 = 14.0;

/// From this speed on, the board moves in whole passes, so that settled tiles sleep.
const WHOLE_PASS_SPEED: f64 = 240.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Speed {
    /// Generations a second.
    Limited(f64),
    Max,
}

impl Speed {
    /// The stops of the speed control. Max follows the last.
    pub const STOPS: [f64; 16] =
        [1., 2., 4., 8., 15., 30., 60., 120., 240., 500., 1e3, 2e3, 5e3, 1e4, 2e4, 5e4];

    pub fn per_second(self) -> f64 {
        if let Self::Limited(rate) = self { rate } else { f64::INFINITY }
    }

    pub fn at_stop(stop: usize) -> Self {
        Self::STOPS.get(stop).map_or(Self::Max, |&rate| Self::Limited(rate))
    }

    /// The first stop that is at least this fast.
    pub fn stop(self) -> usize {
        Self::STOPS.partition_point(|&rate| rate < self.per_second())
    }

    pub fn faster(self) -> Self {
        Self::at_stop(Self::STOPS.partition_point(|&rate| rate <= self.per_second()))
    }

    pub fn slower(self) -> Self {
        self.stop().checked_sub(1).map_or(self, Self::at_stop)
    }
}

impl FromStr for Speed {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.parse::<f64>() {
            Ok(rate) if (0.001..=1e15).contains(&rate) => Ok(Self::Limited(rate)),
            _ if text.eq_ignore_ascii_case("max") => Ok(Self::Max),
            _ => Err("expected generations a second, above 0, or max".into()),
        }
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Limited(rate) => write!(f, "{rate}/s"),
            Self::Max => write!(f, "max"),
        }
    }
}

/// Turns time into generations owed, and measures the rate achieved.
#[derive(Default)]
pub(super) struct Clock {
    owed: f64,
    last_reading: Option<Instant>,
    total: u64,
    /// When the total stood where, over about the last second.
    history: VecDeque<(Instant, u64)>,
}

impl Clock {
    fn unit(speed: Speed, stride: u64) -> u64 {
        if speed.per_second() >= WHOLE_PASS_SPEED { stride } else { 1 }
    }

    pub fn due(&mut self, speed: Option<Speed>, stride: u64) -> u64 {
        let Some(speed) = speed else {
            *self = Self::default();
            return 0;
        };
        let Speed::Limited(rate) = speed else { return u64::MAX };
        let now = Instant::now();
        let elapsed = self.last_reading.replace(now).map_or(0.0, |last| (now - last).as_secs_f64());
        // A board that cannot keep up owes no more than it can repay at once.
        self.owed = (self.owed + rate * elapsed)
            .min((rate / 4.0).max(2.0 * Self::unit(speed, stride) as f64));
        let owed = self.owed as u64;
        owed - owed % if owed >= stride { stride } else { Self::unit(speed, stride) }
    }

    pub fn spend(&mut self, generations: u64) {
        self.owed = (self.owed - generations as f64).max(0.0);
        if generations > 0 {
            self.total += generations;
            self.history.push_back((Instant::now(), self.total));
            while self.history.len() > 2 && self.history[1].0.elapsed() > Duration::from_secs(1) {
                self.history.pop_front();
            }
        }
    }

    pub fn time_until_due(&self, speed: Speed, stride: u64) -> Duration {
        let missing = (Self::unit(speed, stride) as f64 - self.owed).max(0.0);
        let wait = Duration::from_secs_f64(missing / speed.per_second());
        // Waking more often than frames are drawn would gain nothing.
        if wait.is_zero() { wait } else { wait.max(Duration::from_millis(4)) }
    }

    pub fn rate(&self) -> f64 {
        match (self.history.front(), self.history.back()) {
            (Some(first), Some(last)) if first != last => {
                (last.1 - first.1) as f64 / (last.0 - first.0).as_secs_f64()
            }
            _ => 0.0,
        }
    }
}

pub(crate) struct Playback {
    pub is_running: bool,
    pub speed: Speed,
    /// The run waits at this generation.
    pub(super) stop_at: Option<u64>,
    /// For a film: the generations owed, which [`Viewer::advance_film`] runs in place of the worker.
    film_debt: Option<f64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { is_running: false, speed: Speed::Limited(60.0), stop_at: None, film_debt: None }
    }
}

impl Viewer {
    pub fn set_running(&mut self, is_running: bool) {
        if is_running && !self.playback.is_running {
            self.change_board(None, |session, _| {
                session.begin_run();
                Ok(())
            });
        }
        self.playback.is_running = is_running;
        self.send_controls();
    }

    pub(super) fn step_forward(&mut self) {
        let was_running = self.playback.is_running;
        self.set_running(false);
        self.change_board(Some("Stepping"), move |session, progress| {
            if !was_running {
                session.begin_run();
            }
            Ok(session.advance_to(session.generation().saturating_add(1), progress)?)
        });
    }

    pub(super) fn step_back(&mut self) {
        self.set_running(false);
        self.change_board(Some("Rewinding"), |session, progress| {
            Ok(session.seek(session.generation().saturating_sub(1), progress)?)
        });
    }

    /// While the timeline is being dragged, each seek replaces the one before.
    pub(super) fn seek(&mut self, generation: u64) {
        self.set_running(false);
        self.tasks.cancel_labelled("Seeking");
        self.change_board(Some("Seeking"), move |session, progress| {
            progress.check()?;
            Ok(session.seek(generation, progress)?)
        });
    }

    /// Whether the board would run faster if it had more of the GPU.
    pub fn is_short_of_time(&self) -> bool {
        let wanted = self.playback.speed.per_second();
        self.playback.is_running
            && wanted >= WHOLE_PASS_SPEED
            && self.status.generations_per_second < 0.9 * wanted
    }

    /// Moves on by `seconds` of film time, however long that takes.
    pub fn advance_film(&mut self, seconds: f64) {
        let rate = if self.playback.is_running { self.playback.speed.per_second() } else { 0.0 };
        let owed = self.playback.film_debt.unwrap_or(0.0) + rate * seconds;
        let unit = Clock::unit(self.playback.speed, 12);
        let generations = owed as u64 / unit * unit;
        self.playback.film_debt = Some(owed - generations as f64);
        let stop_at = self.playback.stop_at.unwrap_or(u64::MAX);
        self.change_board(None, move |session, progress| {
            Ok(session.advance_to(stop_at.min(session.generation() + generations), progress)?)
        });
        self.finish_tasks();
        self.tick(seconds);
        // An empty job, so that the status takes in the camera that the tick has moved.
        self.change_board(None, |_, _| Ok(()));
        self.finish_tasks();
    }

    /// Flashing rules, and speeds at which blinkers would flicker, are blended over frames.
    pub(super) fn damping(&self) -> f32 {
        let Playback { is_running, speed, .. } = self.playback;
        let rule = self.status.rule.on_stored_cells(self.status.grid, 0);
        match speed.per_second() {
            _ if !is_running => 0.0,
            2.5.. if rule.next(false, 0) => 0.9,
            // Where nothing survives, every cell flashes.
            6.0.. if rule.survival_mask() == 0 => 0.7,
            12.0..WHOLE_PASS_SPEED => 0.4,
            _ => 0.0,
        }
    }

    pub(super) fn send_controls(&mut self) {
        let scene = self.scene();
        let is_marking = self.shows_marks && scene.camera.zoom >= MARKING_ZOOM * scene.pixel_ratio;
        let Playback { is_running, speed, stop_at, film_debt } = self.playback;
        self.worker.control(Controls {
            speed: (is_running && film_debt.is_none() && self.distrust.is_none()).then_some(speed),
            stop_at,
            contrast: scene.contrast(),
            marked: is_marking.then(|| scene.camera.visible_cells(scene.pixels).grown(2)),
        });
    }
}
