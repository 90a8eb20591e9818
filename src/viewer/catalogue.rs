//! The commands' names and keys, from which the buttons, the help and the search are made.

use super::command::{Command, Panel};
use super::pointer::Tool;
use super::tours::TourEdit;
use crate::life::geometry::CellPos;
use crate::life::pattern::Transform;
use crate::render::{PALETTES, View};
use crate::session::{PRESETS, Speed};
use crate::tour::tours;

/// Pans by arrow keys move this share of the window.
const PAN: f64 = 0.15;

#[derive(Clone, Copy)]
pub(crate) struct Description {
    pub label: &'static str,
    pub purpose: &'static str,
    /// By their names in the help, such as `Ctrl+Shift+Z`. Cmd stands for Ctrl on macOS.
    pub keys: &'static [&'static str],
}

impl Command {
    /// Every command that needs nothing more to be said, by topic.
    pub fn by_topic() -> Vec<(&'static str, Vec<Self>)> {
        use Command::*;
        let panels = |panels: &[Panel]| Vec::from_iter(panels.iter().copied().map(Toggle));
        let compass = [[-1, 0], [1, 0], [0, -1], [0, 1]];
        let tools = [Tool::Draw, Tool::Spray, Tool::Select, Tool::Pan, Tool::Butterfly];
        let topics: [(_, &[&[Self]]); 10] = [
            ("Finding things", &[&panels(&[Panel::Search, Panel::GoTo, Panel::Help]), &[Cancel]]),
            (
                "Time",
                &[
                    &[RunOrPause, Step, StepBack, Reset, Faster, Slower, SetSpeed(Speed::Max)],
                    &[SetSpeed(Speed::EverFaster), ToggleSpeedFollowsZoom],
                    &[TogglePauseWhenSettled, ToggleLogGraph],
                ],
            ),
            (
                "Camera",
                &[
                    &[ZoomIn, ZoomOut, Fit, Follow],
                    &compass.map(|way| Pan(way.map(|along: i32| PAN * f64::from(along)))),
                ],
            ),
            ("Tools", &[&tools.map(UseTool), &[Undo, Redo, FindSpreadingFlip, EndButterfly]]),
            (
                "Selection",
                &[
                    &[SelectAll, Deselect, Copy, Cut, Paste, Clear, FillAtRandom],
                    &crate::life::pattern::Transform::ALL.map(Transform),
                    &compass.map(|[x, y]| Nudge(CellPos::new(x.into(), y.into()))),
                ],
            ),
            (
                "Boards and files",
                &[
                    &[NewSoup, NewBlank, Toggle(Panel::NewBoard), Toggle(Panel::Library)],
                    &[Toggle(Panel::Open), Save],
                    &panels(&[
                        Panel::Save,
                        Panel::Export,
                        Panel::ExportGraph,
                        Panel::Restore,
                        Panel::Details,
                    ]),
                    &[Quit],
                ],
            ),
            (
                "Views and colours",
                &[
                    &[NextView, Toggle(Panel::Census), Present, Toggle(Panel::Look)],
                    &View::ALL.map(SetView),
                    &PALETTES.each_ref().map(SetPalette),
                    &[
                        ToggleAutoExposure,
                        Brighter,
                        Darker,
                        ToggleMarks,
                        ToggleDamping,
                        ToggleCounters,
                    ],
                    &[TakeCensus, ToggleCensusRefresh, ToggleCensusLabels],
                ],
            ),
            ("Rules", &[&[Toggle(Panel::Rules)], &PRESETS.each_ref().map(StartPreset)]),
            (
                "What if",
                &[&panels(&[Panel::Compare, Panel::RuleGallery, Panel::Sweep]), &[OpenAlone(0)]],
            ),
            (
                "Tours",
                &[
                    &[Toggle(Panel::Tours)],
                    &Vec::from_iter(tours().iter().map(StartTour)),
                    &[NextStop, PreviousStop, EndTour, AddStop, PlayOwnTour(0), SaveTour, NewTour],
                    &panels(&[Panel::Stops, Panel::SaveTour, Panel::FilmTour]),
                ],
            ),
        ];
        topics.map(|(topic, commands)| (topic, commands.concat())).into()
    }

    pub fn keyed() -> Vec<Self> {
        let all = Self::by_topic().into_iter().flat_map(|(_, commands)| commands);
        all.filter(|command| !command.describe().keys.is_empty()).collect()
    }

    #[rustfmt::skip]
    pub fn describe(&self) -> Description {
        let (label, purpose, keys): (_, _, &[_]) = match self {
            Self::RunOrPause => ("Run", "Run or pause", &["Enter"]),
            Self::Step => ("Step", "Step forward", &["Space"]),
            Self::StepBack => ("Back", "Step back", &["B", "Backspace"]),
            Self::Reset => ("Reset", "Back to the start", &["Ctrl+R"]),
            Self::Rebuild => ("Bring it back", "Replay the board to where it was", &[]),
            Self::Faster => ("Faster", "Faster", &["+", "="]),
            Self::Slower => ("Slower", "Slower", &["-"]),
            Self::SetSpeed(Speed::Max) => ("Max speed", "As fast as the GPU can go", &[]),
            Self::SetSpeed(Speed::EverFaster) => ("Ever faster", "Double the generation twice a second", &[]),
            Self::ToggleSpeedFollowsZoom => ("Speed follows zoom", "Run faster the farther out you are", &[]),
            Self::TogglePauseWhenSettled => ("Pause when settled", "At max speed, stop where the board starts to repeat", &[]),
            Self::ToggleLogGraph => ("Logarithmic graph", "Draw the population on a log scale", &[]),
            Self::ZoomIn => ("Zoom in", "Zoom in", &["]"]),
            Self::ZoomOut => ("Zoom out", "Zoom out", &["["]),
            Self::Fit => ("Fit", "Fit the board", &["F"]),
            Self::Follow => ("Follow", "Keep the pattern in view", &["T"]),
            Self::Pan([right, _]) if *right < 0.0 => ("Pan left", "Pan left", &["Left"]),
            Self::Pan([right, _]) if *right > 0.0 => ("Pan right", "Pan right", &["Right"]),
            Self::Pan([_, down]) if *down < 0.0 => ("Pan up", "Pan up", &["Up"]),
            Self::Pan(_) => ("Pan down", "Pan down", &["Down"]),
            Self::UseTool(Tool::Draw) => ("Draw", "Draw, or erase from a live cell", &["F2"]),
            Self::UseTool(Tool::Spray) => ("Spray", "Spray random cells", &["F3"]),
            Self::UseTool(Tool::Select) => ("Select", "Select, or drag the selection", &["F4"]),
            Self::UseTool(Tool::Pan) => ("Pan", "Drag the board", &["F5"]),
            Self::UseTool(Tool::Butterfly) => ("Butterfly", "Flip one cell, and run both futures", &["F6"]),
            Self::UseState(_) => ("State", "Draw with this state", &[]),
            Self::StartButterfly(_) => ("Flip it in a second future", "", &[]),
            Self::EndButterfly => ("End the butterfly", "Drop the second future", &[]),
            Self::Undo => ("Undo", "Undo", &["Ctrl+Z"]),
            Self::Redo => ("Redo", "Redo", &["Ctrl+Shift+Z", "Ctrl+Y"]),
            Self::SelectAll => ("Select all", "Select all", &["Ctrl+A"]),
            Self::Deselect => ("Deselect", "Select nothing", &[]),
            Self::Copy => ("Copy", "Copy as RLE", &["Ctrl+C"]),
            Self::Cut => ("Cut", "Cut as RLE", &["Ctrl+X"]),
            Self::Paste => ("Paste", "Paste any pattern", &["Ctrl+V"]),
            Self::Clear => ("Clear", "Clear the selection", &["Delete", "Ctrl+Backspace"]),
            Self::FillAtRandom => ("Random fill", "Fill the selection at random", &[]),
            Self::Transform(Transform::Anticlockwise) => ("Turn left", "Rotate anticlockwise", &["<"]),
            Self::Transform(Transform::Clockwise) => ("Turn right", "Rotate clockwise", &[">"]),
            Self::Transform(Transform::FlipLeftRight) => ("Flip across", "Flip left and right", &["X"]),
            Self::Transform(Transform::FlipTopBottom) => ("Flip over", "Flip top and bottom", &["Y"]),
            Self::Nudge(by) if by.x < 0 => ("Nudge left", "Nudge left", &["Shift+Left"]),
            Self::Nudge(by) if by.x > 0 => ("Nudge right", "Nudge right", &["Shift+Right"]),
            Self::Nudge(by) if by.y < 0 => ("Nudge up", "Nudge up", &["Shift+Up"]),
            Self::Nudge(_) => ("Nudge down", "Nudge down", &["Shift+Down"]),
            Self::CancelPaste => ("Cancel the paste", "", &[]),
            Self::NewBlank => ("Blank plane", "A blank plane to draw on", &["Ctrl+N"]),
            Self::NewSoup => ("New soup", "Another random board", &["N"]),
            Self::Create(..) => ("Create", "", &[]),
            Self::StartPreset(preset) => (preset.name, preset.description, &[]),
            Self::Save => ("Save", "Save to the board's own file", &["Ctrl+S"]),
            Self::NextView => ("Next view", "Cells, activity, trails or age", &["V"]),
            Self::SetView(View::Cells) => ("Cells", "Live cells, or from far out their density", &[]),
            Self::SetView(View::Activity) => ("Activity", "What is still changing glows", &[]),
            Self::SetView(View::Trails) => ("Trails", "What moves leaves a track", &[]),
            Self::SetView(View::Age) => ("Age", "Close up, cells cool as they grow old", &[]),
            Self::SetPalette(palette) => (palette.title, "A palette of colours", &[]),
            Self::ToggleAutoExposure => ("Automatic exposure", "Spread the colours over what is in view", &[]),
            Self::Brighter => ("Brighter", "More exposure", &[]),
            Self::Darker => ("Darker", "Less exposure", &[]),
            Self::ToggleMarks => ("Show the rule", "Zoomed in: neighbour counts, births and deaths", &[]),
            Self::ToggleDamping => ("Damp strobing", "Where cells would flash, show every second generation", &[]),
            Self::TakeCensus => ("Count now", "Count the objects on the board, or in the selection", &[]),
            Self::ToggleCensusRefresh => ("Keep counting", "Count again as the board runs", &[]),
            Self::ToggleCensusLabels => ("Labels", "Name each object when zoomed in", &[]),
            Self::WatchBirth(..) => ("Watch it being born", "Go back to just before it formed", &[]),
            Self::CopyObject { as_rle: true, .. } => ("Copy RLE", "", &[]),
            Self::CopyObject { .. } => ("Copy apgcode", "", &[]),
            Self::Compare(_) => ("Run them side by side", "", &[]),
            Self::OpenAlone(0) => ("Back to one board", "Keep the first of those side by side", &[]),
            Self::ShowNearbyRules => ("One change away", "From the rule of this board", &[]),
            Self::ShowRandomRules => ("Random draw", "Click again for others", &[]),
            Self::Toggle(Panel::Compare) => ("Side by side", "What if? Compare rules, densities or seeds", &[]),
            Self::Toggle(Panel::RuleGallery) => ("Explore rules", "A wall of live rules to pick from", &[]),
            Self::Toggle(Panel::Sweep) => ("Sweep", "Run many soups, and plot how they end", &[]),
            Self::Toggle(Panel::ExportGraph) => ("Export the graph", "The population graph as CSV", &[]),
            Self::StartTour(tour) => (&*tour.title, &*tour.summary, &[]),
            Self::NextStop => ("Next stop", "The tour's next stop", &["PageDown"]),
            Self::PreviousStop => ("Previous stop", "The tour's previous stop", &["PageUp"]),
            Self::AddStop => ("Add stop", "Add this moment to your own tour", &["Ctrl+D"]),
            Self::PlayOwnTour(0) => ("Play your tour", "Play your stops from the first", &[]),
            Self::PlayOwnTour(_) => ("Play from here", "", &[]),
            Self::UpdateStop(_) => ("Update", "Make this stop show the present moment", &[]),
            Self::EditTour(TourEdit::Move { from, to }) if to < from => ("Move up", "", &[]),
            Self::EditTour(TourEdit::Move { .. }) => ("Move down", "", &[]),
            Self::EditTour(TourEdit::Delete(_)) => ("Delete stop", "", &[]),
            Self::EditTour(TourEdit::Undo) => ("Undo in the stops", "", &[]),
            Self::EditTour(TourEdit::Redo) => ("Redo in the stops", "", &[]),
            Self::NewTour => ("New tour", "Start another tour, with no stops", &[]),
            Self::SaveTour => ("Save tour", "Save your stops to their file", &[]),
            Self::ToggleCounters => ("Counters when presenting", "Presenting: show the counts", &["I"]),
            Self::FindSpreadingFlip => ("Flip a cell that spreads", "Look for one near the last flip", &[]),
            Self::Toggle(Panel::Stops) => ("Your tour", "Bookmarks, and a talk of your own", &[]),
            Self::Toggle(Panel::SaveTour) => ("Save tour as", "Save your stops under another name", &[]),
            Self::Toggle(Panel::FilmTour) => ("Film a tour", "Make a film of any tour", &[]),
            Self::EndTour => ("End tour", "Leave the tour, and keep its board", &[]),
            Self::Toggle(Panel::Tours) => ("Tours", "Take a guided tour", &[]),
            Self::Toggle(Panel::Library) => ("Library", "Browse patterns", &["L"]),
            Self::Toggle(Panel::NewBoard) => ("New board", "Choose a size, a density and a rule", &[]),
            Self::Toggle(Panel::Rules) => ("Rules", "Try other rules", &[]),
            Self::Toggle(Panel::Census) => ("Census", "Name what grew", &["C"]),
            Self::Toggle(Panel::Details) => ("Details", "The rule string, the rates and the engine", &[]),
            Self::Toggle(Panel::Look) => ("Settings", "Colours, exposure and marks", &[]),
            Self::Toggle(Panel::Open) => ("Open", "Open a file", &["Ctrl+O"]),
            Self::Toggle(Panel::Save) => ("Save as", "Save under another name", &["Ctrl+Shift+S"]),
            Self::Toggle(Panel::Export) => ("Export", "Make a picture or a film", &[]),
            Self::Toggle(Panel::Restore) => ("Unsaved work", "Restore boards and tours from an earlier run", &[]),
            Self::Toggle(Panel::Help) => ("Help", "The rules of Life, and the keys", &["H", "?"]),
            Self::Toggle(Panel::Search) => ("Search", "Search and run any command", &["Ctrl+K"]),
            Self::Toggle(Panel::GoTo) => ("Go to", "Go to a generation or a cell", &["Ctrl+G"]),
            Self::Restore(_) => ("Restore", "Open it as it was left", &[]),
            Self::Discard(_) => ("Discard", "Delete this unsaved work", &[]),
            Self::PutOffRestoring => ("Later", "It stays under File, as Unsaved work", &[]),
            Self::Present => ("Present", "Only the board and captions", &["F11", "Ctrl+Enter"]),
            Self::Cancel => ("Cancel", "Cancel or close", &["Escape"]),
            Self::Quit => ("Quit", "Quit", &["Ctrl+Q"]),
            // These carry a value, which the widget that sends them shows.
            _ => ("", "", &[]),
        };
        Description { label, purpose, keys }
    }
}
