//! The commands' names and keys, from which the buttons, the help and the search are made.

use super::appearance::Panel;
use super::command::{Command, commands, variants::*};
use super::pointer::Tool;
use crate::life::geometry::CellPos;
use crate::life::pattern::Transform;
use crate::render::{PALETTES, View};
use crate::session::{PRESETS, PasteMode, Speed};
use crate::tour::{TourEdit, tours};

/// An arrow key pans by this share of the window.
const PAN: f64 = 0.15;

#[derive(Clone, Copy)]
pub(crate) struct Description {
    pub label: &'static str,
    pub purpose: &'static str,
    /// Keys are named as in the help, such as `Ctrl+Shift+Z`. Cmd stands for Ctrl on macOS.
    pub keys: &'static [&'static str],
}

pub(crate) struct Topic {
    pub name: &'static str,
    pub commands: Vec<Command>,
}

impl Topic {
    fn new(name: &'static str) -> Self {
        Self { name, commands: Vec::new() }
    }

    fn with(mut self, commands: impl IntoIterator<Item: Into<Command>>) -> Self {
        self.commands.extend(commands.into_iter().map(Into::into));
        self
    }

    fn with_panels(self, panels: impl IntoIterator<Item = Panel>) -> Self {
        self.with(panels.into_iter().map(Toggle))
    }
}

impl Command {
    /// Returns every command that needs no further input, in the order of the help.
    pub fn by_topic() -> [Topic; 10] {
        let compass = [[-1, 0], [1, 0], [0, -1], [0, 1]];
        [
            Topic::new("Finding things")
                .with_panels([Panel::Search, Panel::GoTo, Panel::Help])
                .with([Cancel]),
            Topic::new("Time")
                .with([RunOrPause, Step, StepBack, Reset, Faster, Slower, SetSpeed(Speed::Max)])
                .with([SetSpeed(Speed::EverFaster), ToggleSpeedFollowsZoom])
                .with([TogglePauseWhenSettled, ToggleLogGraph]),
            Topic::new("Camera")
                .with([ZoomIn, ZoomOut, Fit, FindActivity, Follow])
                .with(compass.map(|way| Pan(way.map(|along: i32| PAN * f64::from(along))))),
            Topic::new("Tools")
                .with(
                    [Tool::Draw, Tool::Spray, Tool::Select, Tool::Pan, Tool::Butterfly]
                        .map(UseTool),
                )
                .with(commands![Undo, Redo, FindSpreadingFlip, EndButterfly]),
            Topic::new("Selection")
                .with(commands![
                    SelectAll,
                    Deselect,
                    Copy,
                    Cut,
                    Paste,
                    Clear,
                    ClearOutside,
                    Invert,
                    FillAtRandom,
                    Advance
                ])
                .with([PasteMode::Or, PasteMode::Xor, PasteMode::Replace].map(SetPasteMode))
                .with(Transform::ALL.map(Transform))
                .with(compass.map(|[x, y]| Nudge(CellPos::new(x.into(), y.into())))),
            Topic::new("Boards and files")
                .with([NewSoup, NewBlank, Metafy])
                .with_panels([Panel::NewBoard, Panel::Library, Panel::Open])
                .with(commands![OpenClipboard, Save, CopyForForum, CopyPicture])
                .with_panels([Panel::Save, Panel::Export, Panel::ExportGraph])
                .with([Toggle(Panel::Restore), Toggle(Panel::Details), Quit]),
            Topic::new("Views and colours")
                .with([ToggleCallouts])
                .with(commands![NextView, Toggle(Panel::Census), Present, Toggle(Panel::Look)])
                .with(View::ALL.map(SetView))
                .with(PALETTES.iter().map(SetPalette))
                .with([ToggleAutoExposure, Brighter, Darker, ToggleMarks])
                .with([ToggleDamping, ToggleCounters])
                .with([TakeCensus, ToggleCensusRefresh, ToggleCensusLabels]),
            Topic::new("Rules")
                .with_panels([Panel::Rules])
                .with([ShowMarkings])
                .with(PRESETS.iter().map(StartPreset)),
            Topic::new("What if")
                .with_panels([Panel::Compare, Panel::RuleGallery, Panel::Sweep])
                .with([OpenAlone(0)]),
            Topic::new("Tours")
                .with_panels([Panel::Tours])
                .with(tours().iter().map(StartTour))
                .with([NextStop, PreviousStop, EndTour, AddStop, PlayOwnTour(0), SaveTour, NewTour])
                .with_panels([Panel::Stops, Panel::SaveTour, Panel::FilmTour]),
        ]
    }

    /// Returns the commands that have a key.
    pub fn keyed() -> Vec<Self> {
        let all = Self::by_topic().into_iter().flat_map(|topic| topic.commands);
        all.filter(|command| !command.describe().keys.is_empty()).collect()
    }

    #[rustfmt::skip]
    pub fn describe(&self) -> Description {
        let (label, purpose, keys): (_, _, &[_]) = match self {
            Playback(RunOrPause) => ("Run", "Run or pause", &["Enter"]),
            Playback(Step) => ("Step", "Step forward", &["Space"]),
            Playback(StepBack) => ("Back", "Step back", &["B", "Backspace"]),
            Playback(Reset) => ("Reset", "Back to the start", &["Ctrl+R"]),
            Playback(Rebuild) => ("Bring it back", "Replay the board to where it was", &[]),
            Playback(Faster) => ("Faster", "Faster", &["+", "="]),
            Playback(Slower) => ("Slower", "Slower", &["-"]),
            Playback(SetSpeed(Speed::Max)) => ("Max speed", "As fast as this machine can go", &[]),
            Playback(SetSpeed(Speed::EverFaster)) => ("Ever faster", "Double the generation twice a second", &[]),
            Playback(ToggleSpeedFollowsZoom) => ("Speed follows zoom", "Run faster the farther out you are", &[]),
            Settings(TogglePauseWhenSettled) => ("Pause when settled", "At max speed, stop where the board starts to repeat", &[]),
            Settings(ToggleLogGraph) => ("Logarithmic graph", "Draw the population on a log scale", &[]),
            Camera(ZoomIn) => ("Zoom in", "Zoom in", &["]"]),
            Camera(ZoomOut) => ("Zoom out", "Zoom out", &["["]),
            Camera(Fit) => ("Fit", "Fit the board", &["F"]),
            Camera(FindActivity) => ("Find activity", "Fly to the nearest activity", &["A"]),
            Camera(Follow) => ("Follow", "Follow the pattern, or a ship", &["T"]),
            Camera(Pan([right, _])) if *right < 0.0 => ("Pan left", "Pan left", &["Left"]),
            Camera(Pan([right, _])) if *right > 0.0 => ("Pan right", "Pan right", &["Right"]),
            Camera(Pan([_, down])) if *down < 0.0 => ("Pan up", "Pan up", &["Up"]),
            Camera(Pan(_)) => ("Pan down", "Pan down", &["Down"]),
            Pointer(UseTool(Tool::Draw)) => ("Draw", "Draw, or erase from a live cell", &["F2"]),
            Pointer(UseTool(Tool::Spray)) => ("Spray", "Spray random cells", &["F3"]),
            Pointer(UseTool(Tool::Select)) => ("Select", "Select, or drag the selection", &["F4"]),
            Pointer(UseTool(Tool::Pan)) => ("Pan", "Drag the board", &["F5"]),
            Pointer(UseTool(Tool::Butterfly)) => ("Butterfly", "Flip one cell, and run both futures", &["F6"]),
            Pointer(UseState(_)) => ("State", "Draw with this state", &[]),
            Board(StartButterfly(_)) => ("Flip it in a second future", "", &[]),
            Board(EndButterfly) => ("End the butterfly", "Drop the second future", &[]),
            Playback(Undo) => ("Undo", "Undo", &["Ctrl+Z"]),
            Playback(Redo) => ("Redo", "Redo", &["Ctrl+Shift+Z", "Ctrl+Y"]),
            Selection(SelectAll) => ("Select all", "Select all", &["Ctrl+A"]),
            Selection(Deselect) => ("Deselect", "Select nothing", &[]),
            Clipboard(Copy) => ("Copy", "Copy as RLE", &["Ctrl+C"]),
            Clipboard(Cut) => ("Cut", "Cut as RLE", &["Ctrl+X"]),
            Clipboard(Paste) => ("Paste", "Paste any pattern", &["Ctrl+V"]),
            Selection(Clear) => ("Clear", "Clear the selection", &["Delete", "Ctrl+Backspace"]),
            Selection(ClearOutside) => ("Clear outside", "Clear all but the selection", &["Ctrl+Delete"]),
            Selection(Invert) => ("Invert", "Swap the selection's live and dead cells", &[]),
            Selection(Advance) => ("Advance", "Step the selection or the paste alone", &["Shift+Space", "Ctrl+Space"]),
            Selection(SetPasteMode(PasteMode::Or)) => ("OR", "A paste adds its cells", &[]),
            Selection(SetPasteMode(PasteMode::Xor)) => ("XOR", "A paste flips the cells that it lands on", &[]),
            Selection(SetPasteMode(PasteMode::Replace)) => ("Replace", "A paste clears its box first", &[]),
            Clipboard(OpenClipboard) => ("Open the clipboard", "Open the clipboard as a new board", &["Ctrl+Shift+O"]),
            Clipboard(CopyForForum) => ("Copy for a forum", "RLE with a LifeViewer script for this view", &[]),
            Clipboard(CopyPicture) => ("Copy the picture", "Copy a picture of the board", &[]),
            Selection(FillAtRandom) => ("Random fill", "Fill the selection at random", &[]),
            Selection(Transform(Transform::Anticlockwise)) => ("Turn left", "Rotate anticlockwise", &["<"]),
            Selection(Transform(Transform::Clockwise)) => ("Turn right", "Rotate clockwise", &[">"]),
            Selection(Transform(Transform::FlipLeftRight)) => ("Flip across", "Flip left and right", &["X"]),
            Selection(Transform(Transform::FlipTopBottom)) => ("Flip over", "Flip top and bottom", &["Y"]),
            Selection(Nudge(by)) if by.x < 0 => ("Nudge left", "Nudge left", &["Shift+Left"]),
            Selection(Nudge(by)) if by.x > 0 => ("Nudge right", "Nudge right", &["Shift+Right"]),
            Selection(Nudge(by)) if by.y < 0 => ("Nudge up", "Nudge up", &["Shift+Up"]),
            Selection(Nudge(_)) => ("Nudge down", "Nudge down", &["Shift+Down"]),
            Clipboard(CancelPaste) => ("Cancel the paste", "", &[]),
            Board(NewBlank) => ("Blank plane", "A blank plane to draw on", &["Ctrl+N"]),
            Board(NewSoup) => ("New soup", "Another random board", &["N"]),
            Board(Create(..)) => ("Create", "", &[]),
            Board(StartPreset(preset)) => (preset.name, preset.description, &[]),
            File(Save) => ("Save", "Save to the board's own file", &["Ctrl+S"]),
            Appearance(NextView) => ("Next view", "Cells, activity, trails or age", &["V"]),
            Appearance(SetView(View::Cells)) => ("Cells", "Live cells, or from far out their density", &[]),
            Appearance(SetView(View::Activity)) => ("Activity", "What is still changing glows", &[]),
            Appearance(SetView(View::Trails)) => ("Trails", "What moves leaves a track", &[]),
            Appearance(SetView(View::Age)) => ("Age", "Close up, cells cool as they grow old", &[]),
            Appearance(SetPalette(palette)) => (palette.title, "A palette of colours", &[]),
            Appearance(ToggleAutoExposure) => ("Automatic exposure", "Spread the colours over what is in view", &[]),
            Appearance(Brighter) => ("Brighter", "More exposure", &[]),
            Appearance(Darker) => ("Darker", "Less exposure", &[]),
            Appearance(ToggleMarks) => ("Show the rule", "Zoomed in: neighbour counts, births and deaths", &[]),
            Settings(ToggleDamping) => ("Damp strobing", "Where cells would flash, show every second generation", &[]),
            Census(TakeCensus) => ("Count now", "Count the objects on the board, or in the selection", &[]),
            Census(ToggleCensusRefresh) => ("Keep counting", "Count again as the board runs", &[]),
            Census(ToggleCensusLabels) => ("Labels", "Name each object when zoomed in", &[]),
            Census(WatchBirth(..)) => ("Watch it being born", "Go back to just before it formed", &[]),
            Census(CopyRle(_)) => ("Copy RLE", "", &[]),
            Census(CopyApgcode(_)) => ("Copy apgcode", "", &[]),
            Board(Compare(_)) => ("Run them side by side", "", &[]),
            Board(OpenAlone(0)) => ("Back to one board", "Keep the first of those side by side", &[]),
            Experiment(ShowNearbyRules) => ("One change away", "From the rule of this board", &[]),
            Experiment(ShowRandomRules) => ("Random draw", "Click again for others", &[]),
            Toggle(Panel::Compare) => ("Side by side", "What if? Compare rules, densities or seeds", &[]),
            Toggle(Panel::RuleGallery) => ("Explore rules", "A wall of live rules to pick from", &[]),
            Toggle(Panel::Sweep) => ("Sweep", "Run many soups, and plot how they end", &[]),
            Toggle(Panel::ExportGraph) => ("Export the graph", "The population graph as CSV", &[]),
            Tour(StartTour(tour)) => (&*tour.title, &*tour.summary, &[]),
            Tour(DeclineNextTour) => ("No, thanks", "Stay with this board", &[]),
            Tour(NextStop) => ("Next stop", "The tour's next stop", &["PageDown"]),
            Tour(PreviousStop) => ("Previous stop", "The tour's previous stop", &["PageUp"]),
            Tour(AddStop) => ("Add stop", "Add this moment to your own tour", &["Ctrl+D"]),
            Tour(PlayOwnTour(0)) => ("Play your tour", "Play your stops from the first", &[]),
            Tour(PlayOwnTour(_)) => ("Play from here", "", &[]),
            Tour(UpdateStop(_)) => ("Update", "Make this stop show the present moment", &[]),
            Tour(EditTour(TourEdit::Move { from, to })) if to < from => ("Move up", "", &[]),
            Tour(EditTour(TourEdit::Move { .. })) => ("Move down", "", &[]),
            Tour(EditTour(TourEdit::Delete(_))) => ("Delete stop", "", &[]),
            Tour(EditTour(TourEdit::Undo)) => ("Undo in the stops", "", &[]),
            Tour(EditTour(TourEdit::Redo)) => ("Redo in the stops", "", &[]),
            Tour(NewTour) => ("New tour", "Start another tour, with no stops", &[]),
            Tour(SaveTour) => ("Save tour", "Save your stops to their file", &[]),
            Settings(ToggleCounters) => ("Counters when presenting", "Presenting: show the counts", &["I"]),
            Board(FindSpreadingFlip) => ("Flip a cell that spreads", "Look for one near the last flip", &[]),
            Toggle(Panel::Stops) => ("Your tour", "Bookmarks, and a talk of your own", &[]),
            Toggle(Panel::SaveTour) => ("Save tour as", "Save your stops under another name", &[]),
            Toggle(Panel::FilmTour) => ("Film a tour", "Make a film of any tour", &[]),
            Tour(EndTour) => ("End tour", "Leave the tour, and keep its board", &[]),
            Toggle(Panel::Tours) => ("Tours", "Take a guided tour", &[]),
            Toggle(Panel::Library) => ("Library", "Browse patterns", &["L"]),
            Toggle(Panel::NewBoard) => ("New board", "Choose a size, a density and a rule", &[]),
            Toggle(Panel::Rules) => ("Rules", "Try other rules", &[]),
            Toggle(Panel::Census) => ("Census", "Name what grew", &["C"]),
            Toggle(Panel::Details) => ("Details", "The board's name and comments, its rule and its rates", &[]),
            Toggle(Panel::Term) => ("Life Lexicon", "What a term means", &[]),
            Appearance(ShowTerm(_)) => ("Look it up", "Its entry in the Life Lexicon", &[]),
            Settings(ToggleCallouts) => ("Label the parts", "Point at the parts of a showpiece", &[]),
            Board(ShowMarkings) => ("Show markings", "Start a History or Super pattern again, with every state", &[]),
            Board(DeclineMarkings) => ("No, thanks", "Stay with the live cells alone", &[]),
            Board(Metafy) => ("Life inside it", "Metafy: turn each cell into a machine that acts as that cell", &[]),
            Toggle(Panel::Look) => ("Settings", "Colours, exposure and marks", &[]),
            Toggle(Panel::Open) => ("Open", "Open a file", &["Ctrl+O"]),
            Toggle(Panel::Save) => ("Save as", "Save under another name", &["Ctrl+Shift+S"]),
            Toggle(Panel::Export) => ("Export", "Make a picture or a film", &[]),
            Toggle(Panel::Restore) => ("Unsaved work", "Restore boards and tours from an earlier run", &[]),
            Toggle(Panel::Help) => ("Help", "The rules of Life, and the keys", &["H", "?"]),
            Toggle(Panel::Search) => ("Search", "Search and run any command", &["Ctrl+K"]),
            Toggle(Panel::GoTo) => ("Go to", "Go to a generation or a cell", &["Ctrl+G"]),
            File(Restore(_)) => ("Restore", "Open it as it was left", &[]),
            File(Discard(_)) => ("Discard", "Delete this unsaved work", &[]),
            File(PutOffRestoring) => ("Later", "It stays under File, as Unsaved work", &[]),
            Present => ("Present", "Only the board and captions", &["F11", "Ctrl+Enter"]),
            Cancel => ("Cancel", "Cancel or close", &["Escape"]),
            Quit => ("Quit", "Quit", &["Ctrl+Q"]),
            // The rest carry a value, and the widget that sends one shows that value instead.
            _ => ("", "", &[]),
        };
        Description { label, purpose, keys }
    }
}
