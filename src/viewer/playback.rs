//! Running, pausing and speed, and going back in time.

use super::board_client::BoardClient;
use super::tasks::Activity;
use crate::session::{SessionAction, Speed, Status};

/// When the speed follows the zoom, it rises below this zoom, in points a cell.
const CLOSE_UP: f64 = 8.0;

pub(super) const DEFAULT_SPEED: Speed = Speed::Limited(60.0);

#[derive(Clone, Debug)]
pub(crate) enum PlaybackCommand {
    RunOrPause,
    Step,
    StepBack,
    SetStepSize(u64),
    Reset,
    Seek(u64),
    Undo,
    Redo,
    /// Brings back a board whose replay was cancelled.
    Rebuild,
    Faster,
    Slower,
    SetSpeed(Speed),
    ToggleSpeedFollowsZoom,
}

impl PlaybackCommand {
    /// Says whether the command pauses the board and takes it to another generation.
    pub(super) fn moves_in_time(&self) -> bool {
        use PlaybackCommand::*;
        matches!(self, Step | StepBack | Reset | Seek(_) | Undo | Redo)
    }
}

pub(crate) struct Playback {
    pub is_running: bool,
    pub speed: Speed,
    pub follows_zoom: bool,
    /// A limited speed is multiplied by this.
    zoom_factor: f64,
    /// One step is this many generations.
    pub step_size: u64,
    /// The current run began at this generation.
    pub(super) began_at: u64,
    /// The run waits when it reaches this generation.
    pub(super) stop_at: Option<u64>,
}

impl Default for Playback {
    fn default() -> Self {
        Self {
            is_running: false,
            speed: DEFAULT_SPEED,
            follows_zoom: false,
            zoom_factor: 1.0,
            step_size: 1,
            began_at: 0,
            stop_at: None,
        }
    }
}

impl Playback {
    pub(super) fn execute(&mut self, command: PlaybackCommand, board: &mut BoardClient) {
        use PlaybackCommand::*;
        let was_running = self.is_running;
        if command.moves_in_time() {
            self.pause(board);
        }
        match command {
            RunOrPause if was_running => self.pause(board),
            RunOrPause => {
                self.is_running = true;
                self.began_at = board.status.generation;
                board.order(Activity::Housekeeping, SessionAction::BeginRun);
                if board.status.is_lost {
                    board.rebuild();
                }
            }
            Step => {
                if !was_running {
                    board.order(Activity::Housekeeping, SessionAction::BeginRun);
                }
                let generations = self.step_size;
                board.order(
                    Activity::Stepping,
                    SessionAction::Advance { generations, stop_at: None },
                );
            }
            StepBack => board.order(Activity::Rewinding, SessionAction::StepBack(self.step_size)),
            SetStepSize(generations) => self.step_size = generations.max(1),
            Reset => board.seek(0),
            Seek(generation) => board.seek(generation),
            Undo => board.order(Activity::Rewinding, SessionAction::Undo),
            Redo => board.order(Activity::Rewinding, SessionAction::Redo),
            Rebuild => board.rebuild(),
            Faster => self.speed = self.speed.faster(board.status.can_leap),
            Slower => self.speed = self.speed.slower(board.status.can_leap),
            SetSpeed(speed) => self.speed = speed,
            ToggleSpeedFollowsZoom => self.follows_zoom ^= true,
        }
    }

    /// The pause takes effect before the next request to the board.
    pub(super) fn pause(&mut self, board: &mut BoardClient) {
        board.runner.pause();
        self.is_running = false;
    }

    /// Runs at `rate` generations a second. Unlike `RunOrPause`, this adds no step of undo.
    pub(super) fn run_at(&mut self, rate: f64) {
        self.set_fixed_speed(Speed::Limited(rate));
        self.is_running = true;
    }

    /// Sets a speed that does not follow the zoom.
    pub(super) fn set_fixed_speed(&mut self, speed: Speed) {
        self.speed = speed;
        self.follows_zoom = false;
        self.zoom_factor = 1.0;
    }

    /// `zoom` is in points a cell. The speed grows a little faster than the view, as the periods of
    /// machines do with their size.
    pub(super) fn note_zoom(&mut self, zoom: f64) {
        let factor = (CLOSE_UP / zoom).max(1.0).powf(1.25);
        self.zoom_factor = if self.follows_zoom { factor } else { 1.0 };
    }

    /// Returns the speed with the zoom taken into account.
    pub fn effective_speed(&self) -> Speed {
        match self.speed {
            Speed::Limited(rate) => Speed::Limited((rate * self.zoom_factor).min(1e19)),
            unlimited => unlimited,
        }
    }

    /// Returns the effective speed, or `None` while the board is paused.
    pub(super) fn running_speed(&self) -> Option<Speed> {
        self.is_running.then(|| self.effective_speed())
    }

    /// Returns the current speed in a form that is the same on every machine.
    pub fn portable_speed(&self, status: &Status) -> Speed {
        match self.effective_speed() {
            Speed::Max => Speed::Limited(status.generations_per_second.round().max(240.0)),
            speed => speed,
        }
    }

    /// Returns the generations a second that a film or a script needs to keep up with the board.
    pub fn steady_rate(&self, status: &Status) -> f64 {
        self.portable_speed(status).rate(status.generation - status.origin.generation(), f64::MAX)
    }

    /// Returns the generations a second that are asked of the board.
    pub fn rate(&self, status: &Status) -> f64 {
        let age = status.generation - status.origin.generation();
        self.effective_speed().rate(age, status.max_rate)
    }

    /// Says whether the board would run faster if it had more of the GPU's time.
    pub fn is_short_of_time(&self, status: &Status) -> bool {
        let wanted = self.rate(status);
        self.is_running
            && wanted >= Speed::WHOLE_PASSES
            && status.generations_per_second < 0.9 * wanted
    }
}
