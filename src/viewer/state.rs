//! The viewer's parts, and the scene and the legend that they add up to.

use super::appearance::{Appearance, Panel};
use super::board_client::BoardClient;
use super::callbacks::Callbacks;
use super::camera::EmptyView;
use super::census::CensusState;
use super::command::Command;
use super::documents::Documents;
use super::experiments::Experiments;
use super::followed_ship::FollowedShip;
use super::intro::Intro;
use super::new_board::{NewBoard, NewBoards};
use super::notices::Notices;
use super::own_tour::OwnTour;
use super::playback::Playback;
use super::pointer::Pointer;
use super::preferences::Preferences;
use super::previews::PreviewCache;
use super::question::Question;
use super::selection::Selection;
use super::settling::Settling;
use super::tasks::{Activity, Pending, Tasks};
use super::tuner::Tuner;
use super::unsaved::Unsaved;
use crate::annotation::Annotations;
use crate::engine::{BoardError, Context};
use crate::film::Picture;
use crate::io::folders::Folders;
use crate::life::geometry::CellRect;
use crate::life::rule::Rule;
use crate::render::{Navigator, Palette, Scene};
use crate::session::{Controls, Waker, abandoned_work};
use crate::tour::{self, BuiltInTour, TourPlayer};
use anyhow::Result;
use std::collections::VecDeque;

/// Something that only the window can do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum WindowRequest {
    Copy(String),
    CopyPicture(Picture),
    Paste,
    OpenClipboard,
    Fullscreen(bool),
    Quit,
}

pub(crate) struct Viewer {
    pub board: BoardClient,
    pub tasks: Tasks,
    pub notices: Notices,
    pub question: Option<Question>,
    pub window_requests: Vec<WindowRequest>,
    pub preferences: Preferences,
    pub new_boards: NewBoards,
    pub appearance: Appearance,
    pub playback: Playback,
    pub navigator: Navigator,
    pub empty_view: EmptyView,
    pub followed_ship: FollowedShip,
    pub pointer: Pointer,
    pub selection: Selection,
    pub documents: Documents,
    pub unsaved: Unsaved,
    pub settling: Settling,
    pub census: CensusState,
    pub previews: PreviewCache,
    pub experiments: Experiments,
    pub tour: Option<TourPlayer>,
    /// A built-in tour has played to its end, and this one is on offer.
    pub next_tour: Option<&'static BuiltInTour>,
    pub own_tour: OwnTour,
    pub intro: Option<Intro>,
    pub tuner: Tuner,
    /// The ticks so far add up to this many seconds.
    pub clock: f64,
    /// The parts were last reset for the board whose origin has this id.
    pub(super) origin_id: u64,
    pub(super) queued_commands: VecDeque<Command>,
    pub(super) callbacks: Callbacks<Self>,
}

impl Viewer {
    /// Starts paused on a blank plane. With no `folders`, nothing is stored.
    pub fn new(
        context: &Context,
        folders: Option<Folders>,
        wake: Waker,
    ) -> Result<Self, BoardError> {
        let (autosaves, settings) = folders.map(|it| (it.autosaves, it.settings)).unzip();
        let abandoned = autosaves.as_deref().map(abandoned_work).unwrap_or_default();
        let tasks = Tasks::new(wake);
        let board = BoardClient::new(context, autosaves.clone(), &tasks)?;
        let mut notices = Notices::default();
        let mut preferences = Preferences::load(settings, &mut notices);
        Ok(Self {
            unsaved: Unsaved::new(abandoned, &mut preferences.settings.offered_work, &tasks),
            preferences,
            own_tour: OwnTour::new(autosaves, &tasks),
            origin_id: board.status.origin.id,
            board,
            tasks,
            notices,
            question: None,
            window_requests: Vec::new(),
            new_boards: Default::default(),
            appearance: Default::default(),
            playback: Default::default(),
            navigator: Default::default(),
            empty_view: Default::default(),
            followed_ship: Default::default(),
            pointer: Default::default(),
            selection: Default::default(),
            documents: Default::default(),
            settling: Default::default(),
            census: Default::default(),
            previews: Default::default(),
            experiments: Default::default(),
            tour: None,
            next_tour: None,
            intro: None,
            tuner: Default::default(),
            clock: 0.0,
            queued_commands: VecDeque::new(),
            callbacks: Callbacks::new(),
        })
    }

    /// Calls `callback` on the window's thread when the task ends, with a status at least as new as
    /// the task's result. The user is told of any error that the callback returns.
    pub(super) fn on_result<T: Send + 'static>(
        &mut self,
        task: Pending<T>,
        callback: impl FnOnce(&mut Self, Result<T>) -> Result<()> + Send + 'static,
    ) {
        self.callbacks.add(task, callback);
    }

    /// Does the same as [`Self::on_result`] if the task succeeds, and tells the user if it fails.
    pub(super) fn on_success<T: Send + 'static>(
        &mut self,
        task: Pending<T>,
        callback: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        self.on_result(task, |viewer, result| result.map(|value| callback(viewer, value)));
    }

    /// Says whether some work has yet to stop. After `shut_down`, dropping the viewer would wait
    /// for that work, and nothing is lost by leaving it.
    pub fn is_busy(&self) -> bool {
        self.tasks.iter().any(|task| task.activity != Activity::Optional)
    }

    /// Says whether frames are needed even if there is no input.
    pub fn is_animating(&self) -> bool {
        self.navigator.is_moving() || self.tour.as_ref().is_some_and(TourPlayer::is_timed)
    }

    /// Returns the reasons why unsaved work is not reaching the disk, for as long as it is not.
    pub fn autosave_faults(&self) -> impl Iterator<Item = String> {
        self.board.runner.autosave_fault().into_iter().chain(self.own_tour.autosave_fault())
    }

    /// Returns the random board that N makes, and New board offers, under `rule`.
    pub fn new_board(&self, rule: &Rule) -> NewBoard {
        let cap = self.board.runner.gpu().budget().cap();
        self.new_boards.suited_to(rule, self.preferences.settings.new_board, cap)
    }

    pub fn palette(&self) -> &'static Palette {
        self.appearance.palette.unwrap_or_else(|| self.preferences.settings.palette())
    }

    pub fn annotations(&self) -> Annotations {
        let is_presenting = self.appearance.is_presenting;
        let annotations = Annotations {
            shows_marks: self.appearance.shows_marks,
            shows_callouts: self.preferences.settings.show_callouts,
            census: self.census.findings(),
            board_names: self.board.status.origin.board_names(),
            shows_graph: is_presenting,
            is_presenting,
            shows_counters: is_presenting && self.preferences.settings.show_counters,
            ..Annotations::default()
        };
        match &self.tour {
            Some(player) => player.annotations(annotations),
            None => {
                // The labels of the stop that is being edited show where they will be.
                let editor = &self.own_tour.editor;
                let chosen = editor.chosen.filter(|_| self.appearance.panel == Some(Panel::Stops));
                let stop = chosen.and_then(|index| editor.tour().stops.get(index));
                Annotations {
                    labels: stop.map(|it| it.display.labels.clone()).unwrap_or_default(),
                    ..annotations
                }
            }
        }
    }

    pub fn scene(&self) -> Scene {
        let mut scene = Scene {
            view: self.appearance.view,
            palette: self.palette(),
            shows_twin: self.board.status.differing_cells.is_some(),
            warmth: self.intro.as_ref().map_or(1.0, Intro::warmth),
            ..self.navigator.scene(self.appearance.metering)
        };
        scene.is_moving |= self.pointer.is_panning();
        if self.playback.is_running {
            scene.drift = self.followed_ship.drift(self.board.status.generations_per_second);
        }
        // Marks describe the current generation, so cells that are marked must not fade.
        if self.marked_cells(&scene).is_none() {
            scene.fade_seconds = tour::fade_seconds(self.playback.running_speed());
        }
        scene
    }

    fn marked_cells(&self, scene: &Scene) -> Option<CellRect> {
        let annotations =
            Annotations { shows_marks: self.appearance.shows_marks, ..Annotations::default() };
        annotations.marked(scene, &self.board.status.rule)
    }

    pub(super) fn pauses_when_settled(&self) -> bool {
        self.preferences.settings.pause_when_settled && self.tour.is_none()
    }

    /// Tells the runner how to run the board.
    pub(super) fn send_controls(&mut self) {
        self.playback.note_zoom(self.navigator.camera.zoom / self.navigator.pixel_ratio);
        let Self { playback, board: BoardClient { status, .. }, .. } = &*self;
        let mut stop_at = playback.stop_at;
        if self.pauses_when_settled() {
            stop_at = stop_at.or(self.settling.stop_at(status, playback));
        }
        let would_strobe = playback.is_running && tour::would_strobe(playback.rate(status), status);
        self.board.runner.control(Controls {
            speed: playback.running_speed(),
            stop_at,
            marked: self.marked_cells(&self.scene()),
            selected: self.selection.rect,
            in_pairs: would_strobe && self.preferences.settings.damp_strobing,
        });
    }
}
