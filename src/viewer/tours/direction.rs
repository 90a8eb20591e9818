//! Takes the viewer to a stop, in a tour or as a bookmark, and describes the present as one.

use crate::session::{SessionAction, Speed};
use crate::tour::{Aim, Flow, Look, Script, Showing, Stop, Tour, TourPlayer};
use crate::viewer::event::Opening;
use crate::viewer::tasks::Activity;
use crate::viewer::{Panel, Tool, Viewer};
use std::sync::Arc;

/// In seconds, for a move that the user is waiting for.
const QUICK_FLIGHT: f64 = 0.6;

impl Viewer {
    /// The tour must have a stop at `index`.
    pub fn start_tour(&mut self, tour: Arc<Tour>, index: usize) {
        self.end_tour();
        (self.appearance.panel, self.pointer.tool) = (None, Tool::Pan);
        (self.selection.paste, self.selection.rect, self.intro) = (None, None, None);
        self.tour = Some(TourPlayer::new(tour, self.appearance.view, self.playback.is_filmed()));
        self.turn_to(index, 0.0);
    }

    pub(in crate::viewer) fn end_tour(&mut self) {
        if let Some(player) = self.tour.take() {
            let appearance = &mut self.appearance;
            (appearance.view, appearance.shows_marks) = (player.view_before, false);
            (appearance.palette, self.playback.stop_at) = (None, None);
        }
    }

    pub(in crate::viewer) fn play_own_tour(&mut self, index: usize) {
        if index < self.own_tour.tour.stops.len() {
            self.start_tour(self.own_tour.tour.clone(), index);
        }
    }

    /// With no tour playing, the clicker starts the user's own. It never ends one.
    pub(in crate::viewer) fn click(&mut self, is_forward: bool) {
        match (&self.tour, is_forward) {
            (None, true) => self.play_own_tour(0),
            (None, false) => self.play_own_tour(self.own_tour.tour.stops.len().saturating_sub(1)),
            (Some(player), true) if !player.has_next() => {}
            (Some(player), true) => self.turn_to(player.index + 1, f64::INFINITY),
            (Some(player), false) => self.turn_to(player.index.saturating_sub(1), QUICK_FLIGHT),
        }
    }

    pub(in crate::viewer) fn hold_tour(&mut self) {
        if let Some(player) = self.tour.as_mut().filter(|player| player.flow == Flow::Playing) {
            player.flow = Flow::Held;
            self.playback.stop_at = player.goal();
        }
    }

    pub(in crate::viewer) fn pause_or_resume_tour(&mut self) {
        let Some(player) = &mut self.tour else { return };
        player.flow = if player.flow == Flow::Playing { Flow::Paused } else { Flow::Playing };
        let Stop { script, showing, .. } = player.stop();
        let (aim, fly) = (showing.aim, (script.fly - player.elapsed).max(1.0));
        if self.documents.is_opening() {
            return;
        } else if player.flow == Flow::Playing && aim != Aim::Rarest {
            self.aim(aim, fly);
        }
        self.run_as_toured();
    }

    pub(in crate::viewer) fn tick_tour(&mut self, seconds: f64) {
        let is_awaited = |activity| {
            !matches!(activity, Activity::Exporting | Activity::Saving | Activity::Sweeping)
        };
        let is_held_up = self.hub.tasks.labelled().any(|task| is_awaited(task.activity));
        let Some(player) = self.tour.as_mut().filter(|_| !is_held_up) else { return };
        let running_at = self.playback.is_running.then_some(self.hub.status.generation);
        match (player.tick(seconds, running_at), player.has_next(), player.index + 1) {
            (false, ..) => {}
            (true, true, next) => self.turn_to(next, f64::INFINITY),
            (true, false, _) => self.end_tour(),
        }
    }

    fn turn_to(&mut self, index: usize, longest_flight: f64) {
        let Some(player) = &mut self.tour else { return };
        player.turn_to(index);
        let (stop, is_paused) = (player.stop().clone(), player.flow == Flow::Paused);
        let fly = stop.script.fly.min(if is_paused { QUICK_FLIGHT } else { longest_flight });
        self.go_to(stop, fly);
    }

    /// As a bookmark: paused, and with the tools at hand.
    pub(in crate::viewer) fn visit_stop(&mut self, index: usize) {
        let Some(stop) = self.own_tour.tour.stops.get(index).cloned() else { return };
        self.end_tour();
        self.own_tour.chosen = Some(index);
        let is_same_board = stop.bookmark.origin().id == self.hub.status.origin.id;
        self.go_to(stop, if is_same_board { QUICK_FLIGHT } else { 0.0 });
    }

    fn go_to(&mut self, stop: Stop, fly: f64) {
        self.navigator.framed_origin = Some(stop.bookmark.origin().id);
        let opening = Opening::Stop { showing: stop.showing, speed: stop.script.speed, fly };
        self.open_with(SessionAction::GoTo(stop.bookmark), opening);
    }

    /// Once the stop's board is there.
    pub(in crate::viewer) fn arrive(&mut self, showing: &Showing, speed: Option<Speed>, fly: f64) {
        // A later board is on its way, and this one must not start to run.
        if self.documents.is_opening() {
            return;
        }
        let appearance = &mut self.appearance;
        (appearance.view, appearance.shows_marks) = (showing.view, showing.marks);
        (appearance.palette, self.census.visiting) = (showing.palette, None);
        self.playback.start_over_at(speed);
        self.aim(showing.aim, fly);
        self.run_as_toured();
    }

    fn aim(&mut self, aim: Aim, seconds: f64) {
        let (navigator, subject) = (&mut self.navigator, self.hub.status.subject);
        match aim {
            Aim::At(look) => {
                navigator.fly_between(navigator.camera, look.camera(navigator.pixels), seconds)
            }
            Aim::Fit => {
                navigator.fly_between(navigator.camera, navigator.framing(subject), seconds)
            }
            Aim::Follow => navigator.is_following = true,
            Aim::Rarest => self.census.take(&mut self.hub, None),
        }
    }

    fn run_as_toured(&mut self) {
        let Some(player) = &self.tour else { return };
        let playback = &mut self.playback;
        (playback.is_running, playback.stop_at) = (player.speed().is_some(), player.goal());
        playback.speed = player.speed().unwrap_or(playback.speed);
    }

    pub(in crate::viewer) fn visit_rarest(&mut self) {
        let Some((player, census)) = self.tour.as_mut().zip(self.census.result.as_ref()) else {
            return;
        };
        if let Some(apgcode) = player.find_rarest(census) {
            let seconds = player.stop().script.fly;
            self.visit(apgcode, seconds);
        }
    }

    /// The present speed, as one that is the same on every machine.
    pub fn steady_speed(&self) -> Speed {
        match self.playback.pace() {
            Speed::Max => Speed::Limited(self.hub.status.generations_per_second.round().max(240.0)),
            pace => pace,
        }
    }

    /// Makes the present moment a new stop, or puts it in place of one.
    pub(in crate::viewer) fn capture_stop(&mut self, replaced: Option<usize>) {
        let navigator = &self.navigator;
        let look = Look::through(navigator.destination(), navigator.pixels);
        let showing = Showing {
            aim: if navigator.is_following { Aim::Follow } else { Aim::At(look) },
            view: self.appearance.view,
            palette: Some(self.palette()),
            marks: self.appearance.shows_marks,
            counters: self.preferences.settings.show_counters,
            labels: Default::default(),
        };
        let old = replaced.and_then(|index| self.own_tour.tour.stops.get(index));
        let runs = self.playback.is_running || old.is_some_and(|old| old.script.speed.is_some());
        let script = Script { speed: runs.then(|| self.steady_speed()), ..Script::default() };
        self.own_tour.capture(&mut self.hub, replaced, script, showing);
        if self.appearance.is_presenting {
            self.hub.notices.inform("Added a stop to your tour.");
        } else {
            self.appearance.panel = Some(Panel::Stops);
        }
    }
}
