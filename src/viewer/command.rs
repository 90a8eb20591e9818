//! Everything that the user can ask for. Keys, buttons, the help and the tests all go through here.

use super::{ExportRequest, HostRequest, Panel, Settings, Source, Speed, Tool, Tour, Viewer};
use crate::life::pattern::Turn;
use crate::life::rule::Rule;
use crate::render::View;
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    RunOrPause,
    Step,
    StepBack,
    Reset,
    Seek(u64),
    Faster,
    Slower,
    SetSpeed(Speed),
    ZoomIn,
    ZoomOut,
    Fit,
    Follow,
    /// By shares of the window's height.
    Pan([f64; 2]),
    CentreOn([f64; 2]),
    UseTool(Tool),
    Undo,
    Redo,
    SelectAll,
    Copy,
    Cut,
    Paste,
    Clear,
    FillAtRandom,
    Turn(Turn),
    NewBlank,
    NewSoup,
    Open(Source),
    Stamp(Source),
    Save(PathBuf),
    Export(ExportRequest),
    SetRule(Rule),
    SetView(View),
    NextView,
    ToggleMarks,
    ToggleGateInput(usize),
    EndButterfly,
    TakeCensus,
    ToggleCensusRefresh,
    ToggleCensusLabels,
    /// By apgcode.
    Visit(String),
    StartTour(&'static Tour),
    NextStop,
    EndTour,
    Toggle(Panel),
    RestoreAutosave,
    DiscardAutosaves,
    Configure(Settings),
    SetSeed(Option<u64>),
    /// By its place among the notices.
    Dismiss(usize),
    Present,
    Cancel,
    Quit,
}

/// A key by its name in the help, such as `Ctrl+Shift+Z`. Cmd stands for Ctrl on macOS.
pub(crate) type Shortcut = &'static str;

/// Pans by arrow keys move this share of the window.
const PAN: f64 = 0.15;

impl Command {
    /// Every command that has a key, in the order of the help.
    pub fn keyed() -> [Self; 41] {
        use Command::*;
        use {super::Panel as P, super::Tool as T, crate::life::pattern::Turn::*};
        [
            RunOrPause,
            Step,
            StepBack,
            Reset,
            Faster,
            Slower,
            ZoomIn,
            ZoomOut,
            Fit,
            Follow,
            Pan([-PAN, 0.0]),
            Pan([PAN, 0.0]),
            Pan([0.0, -PAN]),
            Pan([0.0, PAN]),
            UseTool(T::Draw),
            UseTool(T::Spray),
            UseTool(T::Select),
            UseTool(T::Pan),
            UseTool(T::Butterfly),
            Undo,
            Redo,
            SelectAll,
            Copy,
            Cut,
            Paste,
            Clear,
            Turn(Anticlockwise),
            Turn(Clockwise),
            Turn(FlipLeftRight),
            Turn(FlipTopBottom),
            NewBlank,
            NewSoup,
            Toggle(P::Open),
            Toggle(P::Save),
            Toggle(P::Library),
            Toggle(P::Census),
            NextView,
            Present,
            Toggle(P::Help),
            Cancel,
            Quit,
        ]
    }

    /// The button's label, what the command does, and its keys.
    pub fn describe(&self) -> (&'static str, &'static str, &'static [Shortcut]) {
        match self {
            Self::RunOrPause => ("Run", "Run or pause", &["Enter"]),
            Self::Step => ("Step", "One generation", &["Space"]),
            Self::StepBack => ("Back", "One generation back", &["B", "Backspace"]),
            Self::Reset => ("Reset", "Back to the start", &["Ctrl+R"]),
            Self::Faster => ("Faster", "Faster", &["+", "="]),
            Self::Slower => ("Slower", "Slower", &["-"]),
            Self::ZoomIn => ("Zoom in", "Zoom in", &["]"]),
            Self::ZoomOut => ("Zoom out", "Zoom out", &["["]),
            Self::Fit => ("Fit", "Fit the board", &["F"]),
            Self::Follow => ("Follow", "Keep the pattern in view", &["T"]),
            Self::Pan([right, _]) if *right < 0.0 => ("Left", "Pan left", &["Left"]),
            Self::Pan([right, _]) if *right > 0.0 => ("Right", "Pan right", &["Right"]),
            Self::Pan([_, down]) if *down < 0.0 => ("Up", "Pan up", &["Up"]),
            Self::Pan(_) => ("Down", "Pan down", &["Down"]),
            Self::UseTool(Tool::Draw) => ("Draw", "Draw, or erase from a live cell", &["F2"]),
            Self::UseTool(Tool::Spray) => ("Spray", "Spray random cells", &["F3"]),
            Self::UseTool(Tool::Select) => ("Select", "Select a rectangle", &["F4"]),
            Self::UseTool(Tool::Pan) => ("Pan", "Drag the board", &["F5"]),
            Self::UseTool(Tool::Butterfly) => {
                ("Butterfly", "Flip one cell, and run both futures", &["F6"])
            }
            Self::Undo => ("Undo", "Undo", &["Ctrl+Z"]),
            Self::Redo => ("Redo", "Redo", &["Ctrl+Shift+Z", "Ctrl+Y"]),
            Self::SelectAll => ("Select all", "Select all", &["Ctrl+A"]),
            Self::Copy => ("Copy", "Copy as RLE", &["Ctrl+C"]),
            Self::Cut => ("Cut", "Cut as RLE", &["Ctrl+X"]),
            Self::Paste => ("Paste", "Paste any pattern", &["Ctrl+V"]),
            Self::Clear => ("Clear", "Clear the selection", &["Delete"]),
            Self::FillAtRandom => ("Random fill", "Fill the selection at random", &[]),
            Self::Turn(Turn::Anticlockwise) => ("Turn left", "Rotate anticlockwise", &["<"]),
            Self::Turn(Turn::Clockwise) => ("Turn right", "Rotate clockwise", &[">"]),
            Self::Turn(Turn::FlipLeftRight) => ("Flip X", "Flip left and right", &["X"]),
            Self::Turn(Turn::FlipTopBottom) => ("Flip Y", "Flip top and bottom", &["Y"]),
            Self::NewBlank => ("Blank", "A blank plane to draw on", &["Ctrl+N"]),
            Self::NewSoup => ("New soup", "A new random board", &["N"]),
            Self::NextView => ("Next view", "Cells, activity or trails", &["V"]),
            Self::ToggleMarks => {
                ("Show the rule", "Zoomed in: neighbour counts, births and deaths", &[])
            }
            Self::EndButterfly => ("End", "Drop the second future", &[]),
            Self::TakeCensus => {
                ("Count now", "Count the objects on the board, or in the selection", &[])
            }
            Self::ToggleCensusRefresh => ("Keep counting", "Count again as the board runs", &[]),
            Self::ToggleCensusLabels => ("Labels", "Name each object when zoomed in", &[]),
            Self::NextStop => ("Next", "Go on to the next caption", &[]),
            Self::EndTour => ("End tour", "Leave the tour, and keep its board", &[]),
            Self::Toggle(Panel::Library) => ("Library", "Browse patterns", &["L"]),
            Self::Toggle(Panel::Census) => ("Census", "Name what grew", &["C"]),
            Self::Toggle(Panel::Open) => ("Open", "Open a file", &["Ctrl+O"]),
            Self::Toggle(Panel::Save) => ("Save", "Save the board", &["Ctrl+S"]),
            Self::Toggle(Panel::Export) => ("Export", "A picture or a film", &[]),
            Self::Toggle(Panel::Help) => ("Help", "Help", &["H", "?"]),
            Self::RestoreAutosave => ("Restore", "Open the latest unsaved edits", &[]),
            Self::DiscardAutosaves => ("Discard", "Delete all the unsaved edits", &[]),
            Self::Present => ("Present", "Only the board and captions", &["F11"]),
            Self::Cancel => ("Cancel", "Cancel or close", &["Escape"]),
            Self::Quit => ("Quit", "Quit", &["Ctrl+Q"]),
            // These carry a value, which the widget that sends them shows.
            _ => ("", "", &[]),
        }
    }
}

impl Viewer {
    pub fn execute(&mut self, command: Command) {
        use Command::*;
        if let Step | StepBack | Reset | Seek(_) | Fit | Follow | Pan(_) | CentreOn(_) | Undo
        | Redo | Visit(_) = command
        {
            self.interrupt_tour();
        }
        let middle = self.navigator.pixels.middle();
        match command {
            RunOrPause if self.tour.is_some() => self.toggle_tour(),
            RunOrPause => self.set_running(!self.playback.is_running),
            Step => self.step_forward(),
            StepBack => self.step_back(),
            Reset => self.seek(0),
            Seek(generation) => self.seek(generation),
            Faster => self.playback.speed = self.playback.speed.faster(),
            Slower => self.playback.speed = self.playback.speed.slower(),
            SetSpeed(speed) => self.playback.speed = speed,
            ZoomIn => self.zoom_about(middle, 2.0),
            ZoomOut => self.zoom_about(middle, 0.5),
            Fit => self.navigator.fit(self.status.subject),
            Follow => self.navigator.is_following ^= true,
            Pan(by) => self.navigator.pan(by),
            CentreOn(point) => self.navigator.centre_on(point),
            UseTool(tool) => self.tool = tool,
            Undo | Redo => {
                self.set_running(false);
                self.autosave_if_behind();
                self.change_board(Some("Rewinding"), move |session, progress| {
                    Ok(if matches!(command, Undo) {
                        session.undo(progress)
                    } else {
                        session.redo(progress)
                    }?)
                });
            }
            SelectAll => self.select_all(),
            Copy => self.copy(false),
            Cut => self.copy(true),
            Paste => self.paste(),
            Clear => self.clear_selection(),
            FillAtRandom => self.fill_selection(),
            Turn(turn) => self.turn(turn),
            NewBlank => self.new_blank(),
            NewSoup => self.new_soup(),
            Open(source) => self.open(source),
            Stamp(source) => self.stamp(source),
            Save(path) => self.save(path),
            Export(request) => self.export(request),
            SetRule(rule) => self.change_board(None, move |session, _| {
                session.begin_edit();
                Ok(session.set_rule(rule)?)
            }),
            SetView(view) => self.view = view,
            NextView => self.view = View::ALL[(self.view as usize + 1) % View::ALL.len()],
            ToggleMarks => self.shows_marks ^= true,
            ToggleGateInput(index) => self.toggle_gate_input(index),
            EndButterfly => self.change_board(None, |session, _| {
                session.end_butterfly();
                Ok(())
            }),
            TakeCensus => self.take_census(|_| {}),
            ToggleCensusRefresh => self.census.refreshes_itself ^= true,
            ToggleCensusLabels => self.census.shows_labels ^= true,
            Visit(apgcode) => self.visit(apgcode, 1.6),
            StartTour(tour) => self.start_tour(tour),
            NextStop => self.next_stop(),
            EndTour => self.end_tour(),
            Toggle(panel) => self.toggle_panel(panel),
            RestoreAutosave => self.restore_abandoned(),
            DiscardAutosaves => self.autosave.discard_abandoned(),
            Configure(settings) => self.settings = settings,
            SetSeed(seed) => self.seed = seed,
            Dismiss(index) => drop(self.notices.drain(index..self.notices.len().min(index + 1))),
            Present => self.present(!self.is_presenting),
            Cancel => self.cancel(),
            Quit => self.host_requests.push(HostRequest::Quit),
        }
    }

    fn toggle_panel(&mut self, panel: Panel) {
        self.panel = (self.panel != Some(panel)).then_some(panel);
        self.census.visiting = None;
        if self.panel == Some(Panel::Census) && self.census.result.is_none() {
            self.take_census(|_| {});
        }
    }

    fn present(&mut self, is_presenting: bool) {
        self.is_presenting = is_presenting;
        self.host_requests.push(HostRequest::Fullscreen(is_presenting));
    }

    /// Backs out of one thing, the most recent sort first.
    fn cancel(&mut self) {
        let slow_task = self
            .labelled_tasks()
            .find(|(_, is_shown)| *is_shown)
            .map(|(task, _)| task.progress.clone());
        if let Some(progress) = slow_task {
            return progress.cancel();
        }
        let was_something_closed = self.ghost.take().is_some()
            || self.panel.take().is_some()
            || self.selection.take().is_some()
            || self.notices.pop().is_some();
        match () {
            () if was_something_closed => {}
            () if self.is_presenting => self.present(false),
            () if self.tour.is_some() => self.end_tour(),
            () => self.census.visiting = None,
        }
    }
}
