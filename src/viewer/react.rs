//! Passes the events of each part, and the cues of a tour, on to the parts that they concern.

use super::Viewer;
use super::command::Panel;
use super::documents::FilePurpose;
use super::event::{Event, Opening};
use super::source::Source;
use super::tasks::Activity;
use super::tour::{Cue, TourPlayer};
use crate::render::{Tiling, View};
use crate::session::{Order, Origin, Speed};
use std::path::PathBuf;

/// Generations a second, close up.
const MACHINE_SPEED: f64 = 30.0;

impl Viewer {
    pub(super) fn collect(&mut self) {
        let hub = &mut self.hub;
        hub.collect();
        self.documents.collect(hub);
        self.unsaved.collect(hub);
        self.selection.collect(hub);
        self.census.collect(hub);
        self.shelf.collect(hub);
        self.tuner.collect(hub);
        self.navigator.tiling = Tiling::of(hub.status.rule);
        while let Some(event) = self.hub.events.pop_front() {
            self.react(event);
        }
    }

    fn react(&mut self, event: Event) {
        match event {
            Event::BoardReplaced => {
                (self.selection.rect, self.census.result) = (None, None);
                (self.intro, self.appearance.sought_cell) = (None, None);
                self.playback.follows_zoom = false;
                let status = &self.hub.status;
                (self.navigator.grid, self.playback.began_at) = (status.grid, status.generation);
                // Only that view shows states.
                if status.rule.states() > 2 && self.tour.is_none() {
                    self.appearance.view = View::Cells;
                }
                if self.navigator.framed_origin.take() != Some(status.origin.id)
                    && self.tour.is_none()
                {
                    self.navigator.fit(status.subject);
                    self.navigator.arrive();
                }
            }
            Event::PatternRead(pattern, path, opening) => {
                let origin = self.documents.adopt((*pattern).into(), path.as_deref());
                self.open(origin, opening)
            }
            Event::Opened(opening) => self.welcome(opening),
            Event::NotOpened { was_running } => self.playback.is_running |= was_running,
            Event::RunStopped => drop(self.playback.pause(&mut self.hub)),
            Event::UsedFile(path) => self.preferences.note_recent(&path, &mut self.hub.notices),
            Event::NotSaved => self.appearance.panel = Some(Panel::Save),
            Event::FileChosen(purpose, path) => self.use_file(purpose, path),
            Event::CensusTaken => {
                if let Some(census) = self.census.result.clone() {
                    self.direct_tour(|player| player.visit_rarest(&census));
                }
            }
        }
    }

    pub(super) fn open(&mut self, origin: Origin, opening: Opening) {
        let was_running = self.playback.pause(&mut self.hub);
        self.documents.open(&mut self.hub, origin, opening, was_running);
    }

    pub(super) fn open_source(&mut self, source: Source) {
        self.end_tour();
        match source {
            Source::Library(entry) => {
                self.open(Origin::from_library(entry, &[]), Opening::Library(entry))
            }
            _ => {
                let opening = Opening::Pattern(source.path());
                self.documents.read(&mut self.hub, source, opening)
            }
        }
    }

    pub(super) fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        (self.appearance.panel, self.documents.refused) = (None, None);
        match purpose {
            FilePurpose::Open => self.open_source(Source::File(path)),
            FilePurpose::Save => self.documents.save(&mut self.hub, path),
            FilePurpose::Export(request) => {
                let seen = self.scene();
                self.documents.export(&mut self.hub, path, request, seen);
            }
        }
    }

    /// A board that has just been opened runs without a step of undo of its own.
    fn welcome(&mut self, opening: Opening) {
        match opening {
            Opening::Paused => {}
            Opening::Running => self.playback.is_running = true,
            Opening::RunningAt(rate) => {
                (self.playback.speed, self.playback.is_running) = (Speed::Limited(rate), true)
            }
            Opening::Library(entry) => {
                self.welcome(Opening::RunningAt(entry.speed));
                self.navigator.is_following = entry.is_on_the_move();
            }
            Opening::Pattern(path) => {
                self.navigator.is_following = false;
                self.hub.events.extend(path.map(Event::UsedFile));
            }
            Opening::Machine => {
                self.welcome(Opening::RunningAt(MACHINE_SPEED));
                (self.playback.follows_zoom, self.navigator.is_following) = (true, false);
            }
            Opening::TourStop(stop) => self.direct_tour(|player| player.play(stop)),
        }
    }

    pub(super) fn direct_tour(&mut self, direct: impl FnOnce(&mut TourPlayer) -> Vec<Cue>) {
        for cue in self.tour.as_mut().map(direct).unwrap_or_default() {
            match cue {
                Cue::Open(origin, stop) => self.open(*origin, Opening::TourStop(stop)),
                Cue::Seek(generation) => self.playback.seek(&mut self.hub, generation),
                Cue::Show { view, marks } => {
                    (self.appearance.view, self.appearance.shows_marks) = (view, marks)
                }
                Cue::Run { speed, until } => {
                    (self.playback.is_running, self.playback.stop_at) = (speed.is_some(), until);
                    self.playback.speed = speed.unwrap_or(self.playback.speed);
                }
                Cue::Fly { to, seconds } => self.navigator.fly_to(to, seconds),
                Cue::Follow => self.navigator.is_following = true,
                Cue::Butterfly(cell) => {
                    self.hub.order(Activity::CopyingBoard, Order::StartButterfly(cell))
                }
                Cue::TakeCensus => self.census.take(&mut self.hub, None),
                Cue::Visit { apgcode, seconds } => self.visit(apgcode, seconds),
                Cue::End => self.end_tour(),
            }
        }
    }

    pub(super) fn end_tour(&mut self) {
        if let Some(player) = self.tour.take() {
            (self.appearance.view, self.appearance.shows_marks) = (player.view_before, false);
            self.playback.stop_at = None;
        }
    }

    pub(super) fn visit(&mut self, apgcode: String, seconds: f64) {
        let here = self.navigator.cell_at(self.navigator.pixels.middle());
        let Some(visit) = self.census.visit(apgcode, here) else { return };
        let has_moved =
            |&then: &u64| self.playback.is_running || self.hub.status.generation != then;
        if let Some(generation) = visit.generation.filter(has_moved) {
            self.playback.seek(&mut self.hub, generation);
        }
        self.navigator.fly_to(visit.frame, seconds);
    }
}
