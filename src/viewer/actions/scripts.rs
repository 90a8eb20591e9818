//! Shows a pattern as its LifeViewer script asks.

use super::tours::pause_or_resume;
use crate::session::{Speed, Start};
use crate::tour::Script;
use crate::viewer::state::Viewer;
use std::sync::Arc;

impl Viewer {
    /// Follows the script of the pattern that has just opened, and says whether it has one. `runs`
    /// and `speed` override the script. With a speed, there is no tour, because its stops have their own.
    pub fn follow_script(&mut self, runs: Option<bool>, speed: Option<Speed>) -> bool {
        let origin = self.board.status.origin.clone();
        let Start::Pattern(pattern) = &origin.start else { return false };
        let Some(script) = Script::of(pattern) else { return false };
        let runs = runs.unwrap_or(script.starts_running || script.has_waypoints());
        if let Some(notice) = script.notice() {
            self.notices.inform(format!("{notice}."));
        }
        if script.needs_tour() && speed.is_none() {
            self.start_tour(Arc::new(script.tour(origin)), 0);
            if !runs {
                pause_or_resume(self);
            }
        } else {
            script.first_target().steer(&mut self.navigator, self.board.status.subject, 0.0);
            self.playback.set_fixed_speed(speed.unwrap_or(script.first_speed()));
            self.playback.is_running = runs;
        }
        true
    }
}
