//! Passes the events of each part on to the parts that they concern.

use super::Viewer;
use super::census::frame_around;
use super::command::Panel;
use super::documents::FilePurpose;
use super::event::{Event, Opening};
use super::question::Question;
use super::saving::SaveTarget;
use super::source::Source;
use super::tours::TourFilm;
use crate::io::files::{is_same, shown};
use crate::life::numbers::grouped;
use crate::render::{Tiling, View};
use crate::session::{Formation, Origin, SessionAction, Speed};
use crate::tour::is_tour_file;
use anyhow::anyhow;
use std::path::{Path, PathBuf};

/// Generations a second, close up.
const MACHINE_SPEED: f64 = 30.0;
const BIRTH_SPEED: f64 = 6.0;

/// How long the camera takes to reach an object of the census.
pub(super) const VISIT_SECONDS: f64 = 1.6;

impl Viewer {
    pub(super) fn collect(&mut self) {
        let hub = &mut self.hub;
        hub.collect();
        self.documents.collect(hub);
        self.exports.collect(hub);
        self.own_tour.collect(hub);
        self.experiments.collect(hub);
        self.unsaved.collect(hub);
        self.selection.collect(hub);
        self.census.collect(hub);
        self.previews.collect(hub);
        self.tuner.collect(hub);
        while let Some(((), found)) = hub.success(&mut self.spreading) {
            self.appearance.outlined_cell = found;
            hub.notices.inform(match found {
                Some(cell) => format!("The flip at {}, {} will spread.", cell.x, cell.y),
                None => "No flip near there spreads. Try where the board is still changing.".into(),
            });
        }
        self.navigator.share_between(hub.status.split());
        self.navigator.tiling = Tiling::of(&hub.status.rule);
        while let Some(event) = self.hub.events.pop_front() {
            self.react(event);
        }
        self.carry_out_commands();
    }

    fn react(&mut self, event: Event) {
        match event {
            Event::BoardReplaced => {
                (self.selection.rect, self.census.result) = (None, None);
                (self.intro, self.appearance.outlined_cell) = (None, None);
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
            Event::PatternRead(pattern, file, opening) => {
                let origin = self.documents.adopt((*pattern).into(), file);
                self.open(origin, opening)
            }
            Event::Opened(opening) => self.welcome(opening),
            Event::NotOpened { .. } if self.tour.is_some() && !self.documents.is_opening() => {
                self.hold_tour()
            }
            Event::NotOpened { was_running } => self.playback.is_running |= was_running,
            Event::RunStopped => drop(self.playback.pause(&mut self.hub)),
            Event::Ask(question) => self.question = Some(question),
            Event::UsedFile(path) => self.preferences.note_recent(&path, &mut self.hub.notices),
            Event::NotSaved(panel) => self.appearance.panel = Some(panel),
            Event::FileChosen(purpose, path) => self.use_file(purpose, path),
            Event::CensusTaken => self.visit_rarest(),
            Event::BirthFound(title, Formation { generation, place }) => {
                self.navigator.fly_to(frame_around(place), VISIT_SECONDS);
                self.playback.start_over_at(Some(Speed::Limited(BIRTH_SPEED)));
                self.playback.is_running = true;
                self.hub.notices.inform(match generation {
                    Some(at) => format!(
                        "Watch the middle: the {title} forms at generation {}.",
                        grouped(at)
                    ),
                    None => format!("The {title} was there from the start."),
                });
            }
            Event::Refused(path, error) => self.documents.refuse(&mut self.hub, Some(path), error),
            Event::TourRead(None) => {
                self.visit_stop(0);
                self.appearance.panel = Some(Panel::Stops);
            }
            Event::TourRead(Some(path)) => {
                self.hub.events.push_back(Event::UsedFile(path));
                self.play_own_tour(0);
            }
        }
    }

    pub(super) fn open(&mut self, origin: Origin, opening: Opening) {
        self.open_with(SessionAction::Open(origin), opening);
    }

    pub(super) fn open_with(&mut self, order: SessionAction, opening: Opening) {
        let was_running = self.playback.pause(&mut self.hub);
        self.documents.open(&mut self.hub, order, opening, was_running);
    }

    pub(super) fn open_source(&mut self, source: Source) {
        self.end_tour();
        match source {
            Source::File(path) if is_tour_file(&path) => {
                self.own_tour.load(&mut self.hub, path, false)
            }
            Source::Library(entry) => {
                self.open(Origin::from_library(entry, &[]), Opening::Library(entry))
            }
            _ => {
                let opening = Opening::Pattern(source.path());
                self.documents.read(&mut self.hub, source, opening)
            }
        }
    }

    pub(super) fn use_file(&mut self, purpose: FilePurpose, chosen: PathBuf) {
        let path = purpose.complete(chosen.clone());
        // The system's dialog has asked about replacing only the name that was typed.
        if path != chosen && path.exists() {
            self.question = Some(Question::replace_file(purpose, path));
            return;
        }
        (self.appearance.panel, self.documents.refused) = (None, None);
        let (seen, legend) = (self.scene(), self.legend());
        match purpose {
            FilePurpose::Open => self.open_source(Source::File(path)),
            FilePurpose::Save if !is_tour_file(&path) => {
                self.documents.save(&mut self.hub, SaveTarget::Chosen(path))
            }
            FilePurpose::SaveTour if !is_tour_file(&path) => {
                let error =
                    anyhow!("cannot save {}: a tour's name must end in .toml", shown(&path));
                self.documents.refuse(&mut self.hub, Some(path), error);
            }
            FilePurpose::Save | FilePurpose::SaveTour => {
                self.appearance.panel = Some(Panel::Stops);
                self.own_tour.save(&mut self.hub, SaveTarget::Chosen(path));
            }
            _ if self.is_own_file(&path) => {
                let error = anyhow!(
                    "cannot export to {}: the board or the tour came from it",
                    shown(&path)
                );
                self.documents.refuse(&mut self.hub, Some(path), error);
            }
            FilePurpose::Graph => {
                self.exports.export_graph(&mut self.hub, path, legend.board_names)
            }
            FilePurpose::Export(request) => {
                self.exports.export(&mut self.hub, path, request, seen, legend)
            }
            FilePurpose::FilmTour(tour, pixels) => {
                let (palette, frame_rate, most_frames) =
                    (self.preferences.settings.palette(), None, None);
                let film = TourFilm { tour, path, pixels, palette, frame_rate, most_frames };
                self.exports.film_tour(&mut self.hub, film);
            }
        }
    }

    fn is_own_file(&self, path: &Path) -> bool {
        let board_file = self.documents.own_files.of(self.hub.status.origin.id);
        board_file.into_iter().chain(self.own_tour.file()).any(|file| is_same(&file.path, path))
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
            Opening::Find(apgcode, bounds) => {
                self.navigator.fly_to(frame_around(bounds), VISIT_SECONDS);
                self.census.take(&mut self.hub, None);
                self.census.visiting = Some((apgcode, 0));
            }
            Opening::Stop { showing, speed, fly } => self.arrive(&showing, speed, fly),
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
