//! Brings the viewer's work to an end: for good, or to go on with another device.

use super::Viewer;
use super::command::Panel;
use super::event::WindowRequest;
use super::question::Question;
use super::tasks::{Activity, Task};
use crate::gpu::Gpu;
use crate::session::SessionAction;
use std::time::{Duration, Instant};

/// Quitting waits this long for cancelled work to stop. A driver that is compiling a shader cannot
/// be interrupted, and may take many seconds.
const QUITTING_PATIENCE: Duration = Duration::from_millis(400);

/// An edit that has taken this long is cancelled, and a quicker one is finished.
const MAX_EDIT_TIME: Duration = Duration::from_millis(700);

impl Viewer {
    /// Drops all that belongs to a device that has failed. Only [`Self::move_to`] or
    /// [`Self::shut_down`] may follow.
    pub fn leave_device(&mut self) {
        let was_running = self.playback.is_running;
        self.wind_down(Duration::MAX);
        self.playback.is_running = was_running;
        self.hub.runner.leave_device();
    }

    /// Goes on with a new device, after the old one failed with `cause`.
    pub fn move_to(&mut self, gpu: &Gpu, cause: &str) -> anyhow::Result<()> {
        self.hub.runner.move_to(gpu)?;
        self.hub.notices.inform(format!("Recovered the board after a fault: {cause}"));
        self.hub.rebuild_board();
        Ok(())
    }

    /// Why unsaved work is not reaching the disk, for as long as it is not.
    pub fn autosave_faults(&self) -> impl Iterator<Item = String> {
        self.hub.runner.autosave_fault().into_iter().chain(self.own_tour.autosave_fault())
    }

    /// Asks the window to close, unless that would lose something. Then it asks the user.
    pub(super) fn quit(&mut self) {
        if self.hub.tasks.iter().any(|task| task.activity == Activity::Exporting) {
            let fault = self.autosave_faults().next();
            self.question = Some(Question::quit(true, fault));
            return;
        }
        // The last edit or save may be about to fail, so those are finished first.
        let panel = self.appearance.panel;
        self.own_tour.retry_autosave(&mut self.hub);
        self.wind_down(Duration::ZERO);
        self.hub.runner.flush_autosave();
        let needs_another_name = self.appearance.panel != panel
            && matches!(self.appearance.panel, Some(Panel::Save | Panel::SaveTour));
        let fault = self.autosave_faults().next();
        if fault.is_some() {
            self.question = Some(Question::quit(false, fault));
        } else if !needs_another_name {
            self.hub.window_requests.push(WindowRequest::Quit);
        }
    }

    /// Finishes any save, and stores the settings and unsaved edits. Returns what went wrong.
    pub fn shut_down(&mut self) -> Vec<String> {
        self.hub.notices.shown.clear();
        self.tour = None;
        self.census.refreshes_itself = false;
        self.own_tour.retry_autosave(&mut self.hub);
        self.wind_down(QUITTING_PATIENCE);
        if self.hub.runner.has_device() {
            self.hub.order(Activity::Housekeeping, SessionAction::Close);
            self.wind_down(QUITTING_PATIENCE);
        }
        self.hub.runner.flush_autosave();
        self.store_settings();
        self.hub.notices.errors().map(String::from).chain(self.autosave_faults()).collect()
    }

    /// Whether some work has yet to stop. After [`Self::shut_down`], dropping the viewer would
    /// wait for it, and nothing is lost by leaving it.
    pub fn is_busy(&self) -> bool {
        self.hub.tasks.iter().any(|task| task.activity != Activity::Optional)
    }

    /// Pauses, finishes the tasks that hold the user's work, and cancels the rest. Those are then
    /// given `patience` to stop.
    fn wind_down(&mut self, patience: Duration) {
        let holds_work = |task: &Task| {
            matches!(task.activity, Activity::Saving | Activity::Autosaving | Activity::Editing)
        };
        self.tuner.stop();
        let mut work_ended = Instant::now();
        loop {
            self.playback.pause(&mut self.hub);
            self.hub.tasks.cancel(|task| match task.activity {
                Activity::Editing => task.age() > MAX_EDIT_TIME,
                Activity::Housekeeping => false,
                _ => !holds_work(task),
            });
            if self.hub.tasks.iter().any(|task| holds_work(&task)) {
                self.wait_and_collect();
                work_ended = Instant::now();
            } else if self.is_busy() && work_ended.elapsed() < patience {
                self.wait_and_collect();
            } else {
                return;
            }
        }
    }

    pub(super) fn wait_and_collect(&mut self) {
        self.hub.wait_for_news();
        self.collect();
    }
}
