//! Running, pausing and speed, and going back in time.

use super::hub::Hub;
use super::tasks::Activity;
use crate::session::{Controls, SessionAction, Speed, Status};

/// A film moves in whole passes of this length at high speeds, whatever the engine's own.
const FILM_STRIDE: u64 = 12;

/// From this speed on, blinkers would flicker. Below it, births and deaths fade.
const FLICKERING: f64 = 30.0;

/// In points a cell. Farther out than this, the speed may follow the zoom.
const CLOSE_UP: f64 = 8.0;

const MAX_FADE: f32 = 0.14;

pub(crate) struct Playback {
    pub is_running: bool,
    pub speed: Speed,
    pub follows_zoom: bool,
    /// What the zoom multiplies a limited speed by.
    pub(super) zoom_factor: f64,
    /// The generations in a step.
    pub step_size: u64,
    /// The generation at which this run began.
    pub(super) began_at: u64,
    /// The run waits at this generation.
    pub(super) stop_at: Option<u64>,
    /// For a film: the generations owed, which [`Self::advance_film`] runs in place of the clock.
    film_debt: Option<f64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_running: false,
            speed: Speed::Limited(60.0),
            follows_zoom: false,
            zoom_factor: 1.0,
            step_size: 1,
            began_at: 0,
            stop_at: None,
            film_debt: None,
        }
    }
}

impl Playback {
    /// `zoom` is in points a cell. The speed grows a little faster than the view, as the cycles of
    /// machines do with their size.
    pub(super) fn note_zoom(&mut self, zoom: f64) {
        let factor = (CLOSE_UP / zoom).max(1.0).powf(1.25);
        self.zoom_factor = if self.follows_zoom { factor } else { 1.0 };
    }

    /// With the zoom taken into account.
    pub fn pace(&self) -> Speed {
        match self.speed {
            Speed::Limited(rate) => Speed::Limited((rate * self.zoom_factor).min(1e19)),
            unlimited => unlimited,
        }
    }

    /// The generations a second that are asked of the board.
    pub fn rate(&self, status: &Status) -> f64 {
        self.pace().rate(status.generation - status.origin.generation(), status.can_leap)
    }

    pub(super) fn controls(&self, in_pairs: bool) -> Controls {
        let speed = (self.is_running && self.film_debt.is_none()).then_some(self.pace());
        Controls { speed, stop_at: self.stop_at, in_pairs, ..Controls::default() }
    }

    pub(super) fn run(&mut self, hub: &mut Hub) {
        if !std::mem::replace(&mut self.is_running, true) {
            self.began_at = hub.status.generation;
            hub.order(Activity::Housekeeping, SessionAction::BeginRun);
        }
        if hub.status.is_lost {
            hub.rebuild_board();
        }
    }

    /// Takes effect before whatever is asked of the board next. Returns whether it was running.
    pub(super) fn pause(&mut self, hub: &mut Hub) -> bool {
        hub.runner.pause();
        std::mem::take(&mut self.is_running)
    }

    pub(super) fn step(&mut self, hub: &mut Hub) {
        let generations = self.step_size;
        if !self.pause(hub) {
            hub.order(Activity::Housekeeping, SessionAction::BeginRun);
        }
        hub.order(Activity::Stepping, SessionAction::Advance { generations, stop_at: None });
    }

    /// For a step back, undo and redo.
    pub(super) fn rewind(&mut self, hub: &mut Hub, order: SessionAction) {
        self.pause(hub);
        hub.order(Activity::Rewinding, order);
    }

    /// While the timeline is being dragged, each seek replaces the one before.
    pub(super) fn seek(&mut self, hub: &mut Hub, generation: u64) {
        self.pause(hub);
        hub.tasks.cancel(|task| task.activity == Activity::Seeking);
        hub.order(Activity::Seeking, SessionAction::Seek(generation));
    }

    /// Whether the board would run faster if it had more of the GPU.
    pub fn is_short_of_time(&self, status: &Status) -> bool {
        let wanted = self.rate(status);
        self.is_running
            && wanted >= Speed::WHOLE_PASSES
            && status.generations_per_second < 0.9 * wanted
    }

    /// For a scene that brings its own speed, if it runs.
    pub(super) fn start_over_at(&mut self, speed: Option<Speed>) {
        (self.speed, self.follows_zoom) = (speed.unwrap_or(self.speed), false);
        (self.film_debt, self.zoom_factor) = (self.film_debt.map(|_| 0.0), 1.0);
    }

    pub(super) fn is_filmed(&self) -> bool {
        self.film_debt.is_some()
    }

    pub(super) fn advance_film(&mut self, hub: &mut Hub, seconds: f64, in_pairs: bool) {
        let rate = if self.is_running { self.rate(&hub.status) } else { 0.0 };
        let unit = if in_pairs { 2 } else { Speed::unit(rate, FILM_STRIDE) };
        let owed = self.film_debt.unwrap_or(0.0) + rate * seconds;
        let generations = (owed + 1e-6) as u64 / unit * unit;
        self.film_debt = Some(owed - generations as f64);
        hub.order(
            Activity::Housekeeping,
            SessionAction::Advance { generations, stop_at: self.stop_at },
        );
    }

    /// Whether cells of period 2 would flash. Faster still, the board moves in even passes anyway.
    pub(super) fn would_strobe(&self, status: &Status) -> bool {
        let is_flashing_rule = status.rule.on_stored_cells(status.grid, 0).has_b0();
        let slowest = if is_flashing_rule { 2.5 } else { FLICKERING };
        self.is_running && (slowest..Speed::WHOLE_PASSES).contains(&self.rate(status))
    }

    pub(super) fn fade_seconds(&self) -> f32 {
        match self.pace().rank() {
            _ if !self.is_running => MAX_FADE,
            rate if rate < FLICKERING => MAX_FADE.min(0.7 / rate as f32),
            _ => 0.0,
        }
    }
}
