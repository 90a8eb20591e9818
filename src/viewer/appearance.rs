//! How the board is shown, and which panel is open over it.

use super::settings::Settings;
use crate::io::collection::Term;
use crate::life::geometry::CellPos;
use crate::render::{Metering, Palette, View};

/// A card that can be opened over the board. At most one is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Panel {
    Tours,
    Stops,
    SaveTour,
    FilmTour,
    Library,
    Term,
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
    /// Says whether the panel opens with the focus in a text field.
    pub const fn takes_typing(self) -> bool {
        use Panel::*;
        matches!(
            self,
            Library | Open | Save | Export | ExportGraph | SaveTour | FilmTour | Search | GoTo
        )
    }
}

#[derive(Clone, Debug)]
pub(crate) enum AppearanceCommand {
    SetView(View),
    NextView,
    SetPalette(&'static Palette),
    ToggleAutoExposure,
    Brighter,
    Darker,
    /// Sets the exposure, in photographic stops.
    SetExposure(f32),
    ToggleMarks,
    ShowTerm(&'static Term),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Appearance {
    pub view: View,
    /// A tour's stop can put this palette in place of the one in the settings.
    pub palette: Option<&'static Palette>,
    pub metering: Metering,
    /// The cell that the user last went to is drawn with an outline.
    pub outlined_cell: Option<CellPos>,
    /// Marks show neighbour counts and the coming births and deaths.
    pub shows_marks: bool,
    pub panel: Option<Panel>,
    /// The entry of the Lexicon that [`Panel::Term`] shows.
    pub term: Option<&'static Term>,
    pub is_presenting: bool,
}

impl Appearance {
    pub(super) fn execute(&mut self, command: AppearanceCommand, settings: &mut Settings) {
        use AppearanceCommand::*;
        match command {
            SetView(view) => self.view = view,
            NextView => self.view = View::ALL[(self.view as usize + 1) % View::ALL.len()],
            SetPalette(palette) => {
                settings.palette = palette.name.into();
                self.palette = None;
            }
            ToggleAutoExposure => self.metering.is_automatic ^= true,
            Brighter => self.metering.set_exposure_ev(self.metering.exposure_ev + 0.5),
            Darker => self.metering.set_exposure_ev(self.metering.exposure_ev - 0.5),
            SetExposure(stops) => self.metering.set_exposure_ev(stops),
            ToggleMarks => self.shows_marks ^= true,
            ShowTerm(term) => {
                self.term = Some(term.main_entry());
                self.panel = Some(Panel::Term);
            }
        }
    }
}
