//! Brings the viewer's work to an end: for good, or to go on with another device.

use super::Viewer;
use super::tasks::Activity;
use crate::gpu::Gpu;
use crate::session::Order;

impl Viewer {
    /// Drops all that belongs to a device that has failed. Only [`Self::move_to`] or
    /// [`Self::shut_down`] may follow.
    pub fn leave_device(&mut self) {
        let was_running = self.playback.is_running;
        self.wind_down();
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

    /// Finishes any save, and stores the settings and unsaved edits. Returns what went wrong.
    pub fn shut_down(&mut self) -> Vec<String> {
        self.hub.notices.shown.clear();
        (self.tour, self.census.refreshes_itself) = (None, false);
        self.talk.insist(&mut self.hub);
        if self.hub.runner.has_device() {
            self.wind_down();
            self.hub.order(Activity::Housekeeping, Order::Close);
        }
        self.finish_tasks();
        self.store_settings();
        self.hub.notices.errors().map(String::from).collect()
    }

    /// Pauses, and ends every task: saves and quick edits by finishing, and the rest by cancelling.
    fn wind_down(&mut self) {
        self.tuner.stop();
        loop {
            self.playback.pause(&mut self.hub);
            self.hub.tasks.cancel(|task| match task.activity {
                Activity::Saving | Activity::Housekeeping => false,
                Activity::Editing => task.is_slow(),
                _ => true,
            });
            if self.hub.tasks.iter().all(|task| task.activity == Activity::Optional) {
                return;
            }
            self.hub.wait_for_news();
            self.collect();
        }
    }
}
