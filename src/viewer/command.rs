//! Everything that the user can ask for. Keys, buttons, the search and the tests all send commands.
//!
//! A part that executes its own commands defines them. The commands that are defined here involve
//! several parts, and a file in `actions` executes each group.

use super::appearance::{AppearanceCommand, Panel};
use super::camera::CameraCommand;
use super::documents::FilePurpose;
use super::experiments::ExperimentCommand;
use super::new_board::NewBoard;
use super::playback::PlaybackCommand;
use super::pointer::PointerCommand;
use super::previews::PreviewRequest;
use super::selection::SelectionCommand;
use super::settings::SettingsCommand;
use super::source::Source;
use crate::analysis::census::ObjectKind;
use crate::analysis::experiment::KindTotal;
use crate::io::collection::Term;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Notes;
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;
use crate::render::camera::Pixels;
use crate::session::{Preset, Variant};
use crate::tour::{BuiltInTour, TourEdit};
use std::path::PathBuf;

/// The variants of every group, for code that lists many commands. No two have the same name.
pub(crate) mod variants {
    pub(crate) use super::Command::*;
    pub(crate) use super::{
        AppearanceCommand::*, BoardCommand::*, CameraCommand::*, CensusCommand::*,
        ClipboardCommand::*, ExperimentCommand::*, FileCommand::*, PlaybackCommand::*,
        PointerCommand::*, SelectionCommand::*, SettingsCommand::*, TourCommand::*,
    };
}

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Playback(PlaybackCommand),
    Camera(CameraCommand),
    Pointer(PointerCommand),
    Selection(SelectionCommand),
    Clipboard(ClipboardCommand),
    Board(BoardCommand),
    File(FileCommand),
    Appearance(AppearanceCommand),
    Settings(SettingsCommand),
    Census(CensusCommand),
    Experiment(ExperimentCommand),
    Tour(TourCommand),
    Preview(PreviewRequest),
    /// Draws a small picture of what an export of this size would begin with.
    PreviewExport(Pixels),
    Toggle(Panel),
    /// Removes the notice with this index.
    Dismiss(usize),
    /// Gives the open question the answer with this index.
    Answer(usize),
    /// Ends the intro, for input that asks for nothing else.
    TakeOver,
    Present,
    Cancel,
    /// Closes the window, but asks first if anything would be lost.
    Quit,
    QuitAnyway,
}

macro_rules! command_groups {
    ($($variant:ident($group:ty)),*) => {$(
        impl From<$group> for Command {
            fn from(command: $group) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

/// Makes an array of commands from commands of any groups.
macro_rules! commands {
    ($($command:expr),* $(,)?) => { [$($crate::viewer::Command::from($command)),*] };
}

pub(crate) use commands;

command_groups! {
    Playback(PlaybackCommand), Camera(CameraCommand), Pointer(PointerCommand),
    Selection(SelectionCommand), Clipboard(ClipboardCommand), Board(BoardCommand),
    File(FileCommand), Appearance(AppearanceCommand), Settings(SettingsCommand),
    Census(CensusCommand), Experiment(ExperimentCommand), Tour(TourCommand)
}

#[derive(Clone, Debug)]
pub(crate) enum ClipboardCommand {
    Copy,
    Cut,
    /// Asks the window for the clipboard's text, which comes back as a `Stamp`.
    Paste,
    /// Asks the window for the clipboard's text, and opens it as a new board.
    OpenClipboard,
    /// Copies the selection, or else the board, with a LifeViewer script for the present view.
    CopyForForum,
    CopyPicture,
    /// Reads a pattern, which then follows the pointer until a click places it.
    Stamp(Source),
    CancelPaste,
    /// Keeps the board's rule, although the pasted pattern has another.
    DeclineRule,
}

#[derive(Clone, Debug)]
pub(crate) enum BoardCommand {
    NewBlank,
    NewSoup,
    /// Opens a soup with this seed, or else with a random one.
    Create(NewBoard, Option<u64>, Rule),
    StartPreset(&'static Preset),
    /// Turns the selection, or else the board, into metapixels.
    Metafy,
    SetRule(Rule),
    SetNotes(Notes),
    /// Opens the board's file again, with the markings of its History or Super rule.
    ShowMarkings,
    DeclineMarkings,
    ToggleGateInput(usize),
    StartButterfly(CellPos),
    FindSpreadingFlip,
    EndButterfly,
    /// Runs two or four variants of one sort side by side.
    Compare(Vec<Variant>),
    /// Opens one of the boards that are side by side, by its index.
    OpenAlone(usize),
    /// Opens a soup under a rule from the gallery.
    Explore(Rule),
    /// Opens a soup at this generation.
    OpenSoup(SoupSpec, u64),
    OpenFind(Box<KindTotal>),
}

#[derive(Clone, Debug)]
pub(crate) enum FileCommand {
    Open(Source),
    /// Saves to the board's own file, or asks for a name if it has none.
    Save,
    UseFile(FilePurpose, PathBuf),
    /// Shows the system's file dialog, starting at this path.
    ShowDialog(FilePurpose, PathBuf),
    /// Opens a journal or a tour's draft that an earlier run left behind.
    Restore(PathBuf),
    Discard(PathBuf),
    PutOffRestoring,
}

#[derive(Clone, Debug)]
pub(crate) enum CensusCommand {
    TakeCensus,
    ToggleCensusRefresh,
    ToggleCensusLabels,
    /// Flies to an object with this apgcode.
    Visit(String),
    /// Rewinds to just before the object with this apgcode and these bounds formed.
    WatchBirth(String, CellRect),
    CopyRle(String),
    CopyApgcode(String),
}

#[derive(Clone, Debug)]
pub(crate) enum TourCommand {
    StartTour(&'static BuiltInTour),
    DeclineNextTour,
    NextStop,
    PreviousStop,
    EndTour,
    /// Plays the user's own tour from the stop with this index.
    PlayOwnTour(usize),
    AddStop,
    UpdateStop(usize),
    VisitStop(usize),
    EditTour(TourEdit),
    NewTour,
    SaveTour,
}

impl Command {
    /// Returns what can be done with the object of this kind that has these bounds.
    pub fn for_object(kind: &ObjectKind, bounds: CellRect) -> Vec<Self> {
        use CensusCommand::*;
        let code = || kind.apgcode.clone();
        let own = match kind.category {
            Some(_) => vec![CopyRle(code())],
            None => vec![WatchBirth(code(), bounds), CopyRle(code()), CopyApgcode(code())],
        };
        let term = kind.name.as_deref().and_then(Term::named).map(AppearanceCommand::ShowTerm);
        own.into_iter().map(Self::Census).chain(term.map(Self::Appearance)).collect()
    }

    /// Says whether the command takes the camera or the clock away from a playing tour.
    pub(super) fn holds_tour(&self) -> bool {
        match self {
            Self::Playback(command) => command.moves_in_time(),
            Self::Camera(_)
            | Self::Pointer(PointerCommand::Press(..))
            | Self::Board(BoardCommand::ToggleGateInput(_) | BoardCommand::FindSpreadingFlip)
            | Self::Census(CensusCommand::Visit(_) | CensusCommand::WatchBirth(..)) => true,
            _ => false,
        }
    }

    /// Says whether the command can come while the user does no more than move the mouse.
    pub(super) fn is_passive(&self) -> bool {
        use PointerCommand::{Leave, Move, Release};
        matches!(
            self,
            Self::Pointer(Move(_) | Release | Leave)
                | Self::Preview(_)
                | Self::PreviewExport(_)
                | Self::Dismiss(_)
        )
    }
}
