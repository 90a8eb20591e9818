//! Everything that the user can ask for. Keys, buttons, the help and the tests all go through here.

use super::documents::FilePurpose;
use super::pointer::{PointerInput, Tool};
use super::script::Tour;
use super::settings::Settings;
use super::shelf::PreviewRequest;
use super::source::Source;
use crate::life::pattern::Turn;
use crate::life::rule::Rule;
use crate::render::View;
use crate::render::camera::PixelPos;
use crate::session::Speed;
use std::path::PathBuf;

/// A card that can be opened beside the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Library,
    Census,
    Open,
    Save,
    Export,
    Help,
}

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
    ZoomAbout(PixelPos, f64),
    Fit,
    Follow,
    /// By shares of the window's height.
    Pan([f64; 2]),
    CentreOn([f64; 2]),
    Pointer(PointerInput),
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
    UseFile(FilePurpose, PathBuf),
    /// The system's own, starting at this file.
    ShowDialog(FilePurpose, PathBuf),
    Preview(PreviewRequest),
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
        use {crate::life::pattern::Turn::*, Panel as P, Tool as T};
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

    /// Whether it takes the camera or the clock from a tour.
    pub(super) fn takes_over(&self) -> bool {
        use Command::*;
        matches!(self, Step | StepBack | Reset | Seek(_) | Undo | Redo | ToggleGateInput(_))
            || matches!(
                self,
                ZoomIn | ZoomOut | ZoomAbout(..) | Fit | Follow | Pan(_) | CentreOn(_)
            )
            || matches!(self, Visit(_) | Pointer(PointerInput::Press(..)))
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
