//! The window's state, without the window: input becomes a [`Command`], and the overlay reads the
//! result. Each part owns its own state and tasks, and the board lives with the runner, so nothing
//! here waits for the GPU.

mod catalogue;
mod census;
mod closing;
mod command;
mod command_state;
mod destination;
mod documents;
mod event;
mod execute;
mod experiments;
mod exports;
mod hub;
mod intro;
mod machines;
mod notices;
mod own_files;
mod playback;
mod pointer;
mod preferences;
mod previews;
mod question;
mod react;
pub(crate) mod rule_gallery;
mod saving;
mod selection;
mod settings;
mod settling;
mod source;
mod tasks;
#[cfg(test)]
pub(crate) mod tests;
mod tours;
mod tuner;
mod unsaved;
mod what_if;

pub(crate) use command::{Command, Panel};
pub(crate) use destination::Destination;
pub(crate) use documents::FilePurpose;
pub(crate) use event::WindowRequest;
pub(crate) use experiments::SweepResults;
pub(crate) use exports::ExportRequest;
pub(crate) use machines::machines;
pub(crate) use notices::is_cancellation;
pub(crate) use pointer::{Button, PointerCommand, Tool};
pub(crate) use previews::{PreviewRequest, PreviewSubject};
pub(crate) use settings::{NewBoard, Settings};
pub(crate) use source::Source;
pub(crate) use tours::{TourEdit, TourFilm};
pub(crate) use unsaved::UnsavedItem;

use crate::annotation::Annotations;
use crate::engine::{BoardError, Context};
use crate::io::files::OwnFile;
use crate::io::folders::Folders;
use crate::life::geometry::{CellPos, CellRect};
use crate::render::{Metering, Navigator, Palette, Scene, View};
use crate::session::{Controls, Origin, SessionAction, Waker, abandoned_work};
use crate::tour::TourPlayer;
use std::collections::VecDeque;
use tasks::{Activity, Awaited};

#[derive(Clone, Copy, Default)]
pub(crate) struct Appearance {
    pub view: View,
    /// A stop's, in place of the user's own.
    pub palette: Option<&'static Palette>,
    pub metering: Metering,
    /// The last that was gone to, which is outlined.
    pub outlined_cell: Option<CellPos>,
    /// Mark neighbour counts and the coming births and deaths.
    pub shows_marks: bool,
    pub panel: Option<Panel>,
    pub is_presenting: bool,
}

pub(crate) struct Viewer {
    pub hub: hub::Hub,
    pub appearance: Appearance,
    pub playback: playback::Playback,
    pub navigator: Navigator,
    pub pointer: pointer::Pointer,
    pub selection: selection::Selection,
    pub documents: documents::Documents,
    pub unsaved: unsaved::Unsaved,
    pub settling: settling::Settling,
    pub census: census::CensusState,
    pub previews: previews::PreviewCache,
    pub experiments: experiments::Experiments,
    pub rule_gallery: rule_gallery::RuleGallery,
    pub tour: Option<TourPlayer>,
    pub own_tour: tours::TourEditor,
    pub intro: Option<intro::Intro>,
    pub preferences: preferences::Preferences,
    pub tuner: tuner::Tuner,
    pub question: Option<question::Question>,
    /// The seconds of all ticks so far.
    pub clock: f64,
    /// Not yet carried out.
    commands: VecDeque<Command>,
    exports: exports::Exports,
    /// The search for a flip that spreads.
    spreading: Awaited<(), Option<CellPos>>,
}

impl Viewer {
    /// Starts paused on a blank plane. With no `folders`, nothing is stored.
    pub fn new(
        context: &Context,
        folders: Option<Folders>,
        waker: Waker,
    ) -> Result<Self, BoardError> {
        let (autosaves, settings) =
            folders.map(|folders| (folders.autosaves, folders.settings)).unzip();
        let abandoned = autosaves.as_deref().map(abandoned_work).unwrap_or_default();
        let mut hub = hub::Hub::new(context, autosaves.clone(), waker)?;
        Ok(Self {
            preferences: preferences::Preferences::load(settings, &mut hub.notices),
            unsaved: unsaved::Unsaved::in_journals(abandoned),
            hub,
            appearance: Default::default(),
            playback: Default::default(),
            navigator: Default::default(),
            pointer: Default::default(),
            selection: Default::default(),
            documents: Default::default(),
            settling: Default::default(),
            census: Default::default(),
            previews: Default::default(),
            experiments: Default::default(),
            rule_gallery: Default::default(),
            tour: None,
            own_tour: tours::TourEditor::kept_in(autosaves),
            intro: None,
            tuner: Default::default(),
            question: None,
            clock: 0.0,
            commands: VecDeque::new(),
            exports: Default::default(),
            spreading: Default::default(),
        })
    }

    /// Sets the first board, with nothing to undo, and waits for it.
    pub fn begin_with(&mut self, origin: Origin, file: Option<OwnFile>) -> anyhow::Result<()> {
        let used = file.as_ref().map(|file| event::Event::UsedFile(file.path.clone()));
        self.hub.ask_and_wait(SessionAction::Begin(self.documents.adopt(origin, file)))?;
        self.hub.events.extend(used);
        self.collect();
        Ok(())
    }

    /// Takes in finished work, and moves the camera and any tour on by `seconds`.
    pub fn tick(&mut self, seconds: f64) {
        self.clock += seconds;
        self.collect();
        self.play_intro(seconds);
        // Tuning would make the intro stutter.
        if !self.is_intro_playing() {
            self.tuner.start_if_wanted(&mut self.hub);
        }
        if self.tour.is_none() {
            let pauses = self.preferences.settings.pause_when_settled;
            self.settling.tick(&mut self.hub, &mut self.playback, pauses);
        }
        self.tick_tour(seconds);
        self.navigator.tick(seconds, self.hub.status.subject);
        if self.census.due_in(&self.hub.status).is_some_and(|wait| wait.is_zero()) {
            self.census.take(&mut self.hub, self.selection.rect);
        }
        if self.appearance.panel == Some(Panel::Library) {
            self.previews.list(&mut self.hub, &self.preferences.settings.pattern_folders);
        }
        if self.appearance.panel == Some(Panel::RuleGallery) {
            self.rule_gallery.tick(seconds);
        }
        self.own_tour.draw_pictures(&mut self.hub, self.appearance.panel == Some(Panel::Stops));
        self.send_controls();
    }

    /// Blocks until every task, and all that follows from it, is done.
    pub fn finish_tasks(&mut self) {
        self.collect();
        while self.is_busy() {
            self.wait_and_collect();
        }
    }

    /// Moves on by `seconds` of film time, however long that takes.
    pub fn advance_film(&mut self, seconds: f64) {
        let in_pairs = self.steps_in_pairs();
        self.playback.advance_film(&mut self.hub, seconds, in_pairs);
        self.finish_tasks();
        self.tick(seconds);
        // So that the status takes in the camera that the tick has moved.
        self.hub.order(Activity::Housekeeping, SessionAction::Nothing);
        self.finish_tasks();
    }

    /// Whether frames are needed even if there is no input.
    pub fn is_animating(&self) -> bool {
        self.navigator.is_moving() || self.tour.as_ref().is_some_and(TourPlayer::is_timed)
    }

    pub fn palette(&self) -> &'static Palette {
        self.appearance.palette.unwrap_or_else(|| self.preferences.settings.palette())
    }

    pub fn legend(&self) -> Annotations {
        let (appearance, player) = (&self.appearance, self.tour.as_ref());
        let showing = player.map(|player| &player.stop().showing);
        let always_counts = appearance.is_presenting && self.preferences.settings.show_counters;
        Annotations {
            shows_marks: appearance.shows_marks,
            findings: self.census.findings(),
            labels: showing.map(|showing| showing.labels.clone()).unwrap_or_default(),
            caption: player.map(TourPlayer::caption).unwrap_or_default(),
            board_names: self.board_names(),
            shows_graph: appearance.is_presenting || player.is_some(),
            is_presenting: appearance.is_presenting,
            shows_counters: always_counts || showing.is_some_and(|showing| showing.counters),
        }
    }

    pub fn scene(&self) -> Scene {
        let (split, metering) = (self.navigator.split, self.appearance.metering);
        let mut scene = Scene {
            pixel_ratio: self.navigator.pixel_ratio,
            tiling: self.navigator.tiling,
            view: self.appearance.view,
            palette: self.palette(),
            split,
            // Side by side, one density must have one colour.
            metering: Metering {
                is_automatic: metering.is_automatic && split.boards == 1,
                ..metering
            },
            shows_twin: self.hub.status.differing_cells.is_some(),
            repeats: true,
            warmth: self.warmth(),
            is_moving: self.navigator.is_moving() || self.pointer.is_panning(),
            ..Scene::new(self.navigator.camera, self.navigator.pixels)
        };
        // The marks are of the generation as it is.
        if self.marked(&scene).is_none() {
            scene.fade_seconds = self.playback.fade_seconds();
        }
        scene
    }

    /// The width of what the tool paints, in cells.
    pub fn brush_diameter(&self) -> i64 {
        self.pointer.brush_diameter(self.preferences.settings.brush_size, &self.navigator)
    }

    pub fn store_settings(&mut self) {
        self.preferences.store(&mut self.hub.notices);
    }

    /// Tunes an adapter that has not been measured.
    pub fn calibrate(&mut self, folders: Option<Folders>) {
        self.tuner.wanted = Some(folders);
    }

    fn marked(&self, scene: &Scene) -> Option<CellRect> {
        let legend =
            Annotations { shows_marks: self.appearance.shows_marks, ..Annotations::default() };
        legend.marked(scene, &self.hub.status.rule)
    }

    fn steps_in_pairs(&self) -> bool {
        self.preferences.settings.damp_strobing && self.playback.would_strobe(&self.hub.status)
    }

    fn send_controls(&mut self) {
        self.playback.note_zoom(self.navigator.camera.zoom / self.navigator.pixel_ratio);
        let controls = self.playback.controls(self.steps_in_pairs());
        let pauses = self.preferences.settings.pause_when_settled && self.tour.is_none();
        let onset = self.settling.stop_at(&self.hub.status, &self.playback).filter(|_| pauses);
        self.hub.runner.control(Controls {
            speed: controls.speed.filter(|_| self.tuner.fault.is_none()),
            stop_at: controls.stop_at.or(onset),
            marked: self.marked(&self.scene()),
            selected: self.selection.rect,
            ..controls
        });
    }
}
