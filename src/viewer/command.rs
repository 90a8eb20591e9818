//! Everything that the user can ask for. Keys, buttons, the search and the tests all go through here.

use super::documents::FilePurpose;
use super::machines::Machine;
use super::pointer::{PointerCommand, Tool};
use super::previews::PreviewRequest;
use super::settings::{NewBoard, Settings};
use super::source::Source;
use super::tours::TourEdit;
use crate::analysis::census::Kind;
use crate::analysis::experiment::{Find, Sweep};
use crate::life::geometry::{CellPos, CellRect, Point};
use crate::life::pattern::Transform;
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;
use crate::render::camera::PixelPos;
use crate::render::{Palette, View};
use crate::session::{Preset, Speed, Variant};
use crate::tour::Tour;
use std::path::PathBuf;
use std::sync::Arc;

/// A card that can be opened over the board, one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Tours,
    Stops,
    SaveTour,
    FilmTour,
    Library,
    NewBoard,
    Rules,
    Census,
    Compare,
    RuleGallery,
    Sweep,
    Details,
    Look,
    Open,
    Save,
    Export,
    ExportGraph,
    Restore,
    Help,
    Search,
    GoTo,
}

impl Panel {
    /// Whether it opens with the focus in a text field.
    pub const fn takes_typing(self) -> bool {
        use Panel::*;
        matches!(
            self,
            Library | Open | Save | Export | ExportGraph | SaveTour | FilmTour | Search | GoTo
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    RunOrPause,
    Step,
    StepBack,
    SetStepSize(u64),
    Reset,
    Seek(u64),
    /// Brings back a board whose replay was cancelled.
    Rebuild,
    Faster,
    Slower,
    SetSpeed(Speed),
    ToggleSpeedFollowsZoom,
    TogglePauseWhenSettled,
    ZoomIn,
    ZoomOut,
    ZoomAbout(PixelPos, f64),
    Fit,
    Follow,
    /// By shares of the window's height.
    Pan([f64; 2]),
    CentreOn(Point),
    GoToCell(CellPos),
    Pointer(PointerCommand),
    UseTool(Tool),
    /// To draw, spray and fill with.
    UseState(u8),
    Undo,
    Redo,
    SelectAll,
    Deselect,
    Copy,
    Cut,
    Paste,
    Clear,
    FillAtRandom,
    Transform(Transform),
    Nudge(CellPos),
    CancelPaste,
    /// Keeps the board's rule, though what was pasted is for another.
    DeclineRule,
    NewBlank,
    NewSoup,
    /// With no seed, one is picked.
    Create(NewBoard, Option<u64>, Rule),
    StartPreset(&'static Preset),
    StartMachine(&'static Machine),
    Open(Source),
    Stamp(Source),
    /// To the board's own file, if it has one.
    Save,
    UseFile(FilePurpose, PathBuf),
    /// The system's own, starting at this file.
    ShowDialog(FilePurpose, PathBuf),
    Preview(PreviewRequest),
    SetRule(Rule),
    SetView(View),
    NextView,
    SetPalette(&'static Palette),
    ToggleAutoExposure,
    Brighter,
    Darker,
    SetExposure(f32),
    ToggleMarks,
    ToggleCounters,
    ToggleDamping,
    ToggleLogGraph,
    ToggleGateInput(usize),
    StartButterfly(CellPos),
    FindSpreadingFlip,
    EndButterfly,
    TakeCensus,
    ToggleCensusRefresh,
    ToggleCensusLabels,
    /// By apgcode.
    Visit(String),
    /// Of the object with this apgcode and this box.
    WatchBirth(String, CellRect),
    CopyObject {
        apgcode: String,
        as_rle: bool,
    },
    /// Two or four, of one sort.
    Compare(Vec<Variant>),
    /// One of the boards that are side by side.
    OpenAlone(usize),
    ShowNearbyRules,
    ShowRandomRules,
    Explore(Rule),
    RunSweep(Sweep),
    RunHunt(Sweep),
    /// At this generation.
    OpenSoup(SoupSpec, u64),
    OpenFind(Box<Find>),
    StartTour(&'static Arc<Tour>),
    NextStop,
    PreviousStop,
    EndTour,
    /// The user's own tour, from this stop.
    PlayOwnTour(usize),
    AddStop,
    UpdateStop(usize),
    VisitStop(usize),
    EditTour(TourEdit),
    NewTour,
    SaveTour,
    Toggle(Panel),
    /// By their journals or drafts.
    Restore(PathBuf),
    Discard(PathBuf),
    PutOffRestoring,
    Configure(Settings),
    /// By its place among the notices.
    Dismiss(usize),
    /// By its place among the answers to the open question.
    Answer(usize),
    /// Input that asks for nothing else still ends the intro.
    TakeOver,
    Present,
    Cancel,
    /// Asks first if anything would be lost.
    Quit,
    QuitAnyway,
}

impl Command {
    /// What can be done with the object of this kind that has this box.
    pub fn for_object(kind: &Kind, bounds: CellRect) -> Vec<Self> {
        let copy = |as_rle: bool| Self::CopyObject { apgcode: kind.apgcode.clone(), as_rle };
        match kind.shelf {
            Some(_) => vec![copy(true)],
            None => vec![Self::WatchBirth(kind.apgcode.clone(), bounds), copy(true), copy(false)],
        }
    }

    /// Whether it takes the camera or the clock from a tour.
    pub(super) fn holds_tour(&self) -> bool {
        use Command::*;
        matches!(self, Step | StepBack | Reset | Seek(_) | Undo | Redo | ToggleGateInput(_))
            || matches!(self, ZoomIn | ZoomOut | ZoomAbout(..) | Fit | Follow | Pan(_))
            || matches!(
                self,
                CentreOn(_) | GoToCell(_) | Visit(_) | FindSpreadingFlip | WatchBirth(..)
            )
            || matches!(self, Pointer(PointerCommand::Press(..)))
    }

    /// Whether it can come without the user doing more than move the mouse.
    pub(super) fn is_passive(&self) -> bool {
        match self {
            Self::Pointer(input) => !matches!(input, PointerCommand::Press(..)),
            _ => matches!(self, Self::Preview(_) | Self::Dismiss(_)),
        }
    }
}
