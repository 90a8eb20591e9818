//! What the window calls: at the start, for each frame, when the GPU fails, and at the end.

use super::execute::execute_queued;
use super::quitting::{flush_autosaves, wind_down};
use super::results::collect;
use super::{camera, census, tours};
use crate::gpu::Gpu;
use crate::io::files::OwnFile;
use crate::session::{Origin, SessionAction};
use crate::viewer::appearance::Panel;
use crate::viewer::intro::Intro;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use anyhow::Result;
use std::time::Duration;

/// Shutting down waits this long for cancelled work to stop. A driver that is compiling a shader
/// cannot be interrupted, and may take many seconds.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_millis(400);

impl Viewer {
    /// Sets the first board, with nothing to undo, and waits for it.
    pub fn begin_with(&mut self, origin: Origin, file: Option<OwnFile>) -> Result<()> {
        let path = file.as_ref().map(|file| file.path.clone());
        self.board
            .ask_and_wait(SessionAction::Begin(self.documents.own_files.note_read(origin, file)))?;
        if let Some(path) = path {
            self.preferences.note_recent(&path, &mut self.notices);
        }
        collect(self);
        Ok(())
    }

    pub fn start_intro(&mut self) {
        let Self { board, navigator, playback, appearance, .. } = self;
        self.intro = Some(Intro::start(&board.status, navigator, playback, appearance));
    }

    /// Takes in finished work, and moves the camera and any tour on by `seconds`.
    pub fn tick(&mut self, seconds: f64) {
        self.clock += seconds;
        collect(self);
        execute_queued(self);
        self.intro.take_if(|intro| intro.is_over());
        if let Some(intro) = &mut self.intro {
            intro.tick(seconds, &mut self.playback, &mut self.appearance);
        }
        // Tuning would make the intro stutter.
        if !self.intro.as_ref().is_some_and(Intro::is_playing) {
            self.tuner.start_if_wanted(&self.tasks, self.board.runner.gpu());
        }
        let pauses = self.pauses_when_settled();
        if self.tour.is_none()
            && let Some(search) = self.settling.tick(&mut self.board, &mut self.playback, pauses)
        {
            self.on_success(search, |viewer, onset| {
                viewer.settling.finish(onset, &mut viewer.board, &mut viewer.playback)
            });
        }
        tours::tick(self, seconds);
        camera::tick(self);
        self.navigator.tick(seconds, self.board.status.subject);
        if self.census.due_in(&self.board.status) == Some(Duration::ZERO) {
            census::take(self, self.selection.rect);
        }
        let folders = &self.preferences.settings.pattern_folders;
        match self.appearance.panel {
            Some(Panel::Library) => self.previews.list_files(folders, &self.tasks),
            Some(Panel::RuleGallery) => self.experiments.gallery.tick(seconds),
            _ => {}
        }
        let shows_stops = self.appearance.panel == Some(Panel::Stops);
        self.own_tour.draw_pictures(shows_stops, &self.tasks, self.board.runner.context());
        self.send_controls();
    }

    /// Blocks until every task, and all that follows from it, is done.
    pub fn finish_tasks(&mut self) {
        self.work_while(Self::is_busy);
    }

    fn work_while(&mut self, condition: impl Fn(&Self) -> bool) {
        loop {
            collect(self);
            execute_queued(self);
            if !condition(self) {
                return;
            }
            self.tasks.wait_for_news();
        }
    }

    /// Drops all that belongs to a device that has failed. Only [`Self::move_to`] or
    /// [`Self::shut_down`] may follow.
    pub fn leave_device(&mut self) {
        self.work_while(|viewer| !viewer.queued_commands.is_empty());
        let was_running = self.playback.is_running;
        wind_down(self, Duration::MAX);
        self.playback.is_running = was_running;
        self.board.runner.leave_device();
    }

    /// Goes on with a new device, after the old one failed with `cause`.
    pub fn move_to(&mut self, gpu: &Gpu, cause: &str) -> Result<()> {
        self.board.runner.move_to(gpu)?;
        self.notices.inform(format!("Recovered the board after a fault: {cause}"));
        self.board.rebuild();
        Ok(())
    }

    /// Finishes any save, and stores the settings and unsaved work. Returns what went wrong.
    pub fn shut_down(&mut self) -> Vec<String> {
        self.notices.shown.clear();
        self.tour = None;
        if self.board.runner.has_device() {
            self.work_while(|viewer| !viewer.queued_commands.is_empty());
            wind_down(self, SHUTDOWN_TIMEOUT);
            self.board.order(Activity::Housekeeping, SessionAction::Close);
        }
        wind_down(self, SHUTDOWN_TIMEOUT);
        flush_autosaves(self);
        self.preferences.store(&mut self.notices);
        self.notices.errors().map(String::from).chain(self.autosave_faults()).collect()
    }
}
