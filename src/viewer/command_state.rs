//! Which commands are switched on or available just now, and what the board is called.

use super::appearance::Panel;
use super::command::{Command, variants::*};
use super::state::Viewer;
use crate::life::rule::{Family, RuleKind};
use crate::session::{Speed, UndoDirection};
use crate::tour::{TourEdit, TourPlayer};

impl Viewer {
    /// Returns `None` for a command that is neither a switch nor one of a set of choices.
    pub fn is_on(&self, command: &Command) -> Option<bool> {
        let Self { appearance, preferences, board, .. } = self;
        Some(match command {
            Pointer(UseTool(tool)) => self.pointer.tool == *tool,
            Pointer(UseState(state)) => self.pointer.state(&board.status.rule) == *state,
            Selection(SetPasteMode(mode)) => self.selection.paste_mode == *mode,
            Appearance(SetView(view)) => appearance.view == *view,
            Appearance(SetPalette(palette)) => self.palette() == *palette,
            Appearance(ToggleAutoExposure) => appearance.metering.is_automatic,
            Appearance(ToggleMarks) => appearance.shows_marks,
            Board(StartPreset(preset)) => board.status.rule == preset.rule(),
            Toggle(panel) => appearance.panel == Some(*panel),
            Experiment(ShowNearbyRules) => self.experiments.gallery.centre.is_some(),
            Experiment(ShowRandomRules) => self.experiments.gallery.centre.is_none(),
            Camera(Follow) => self.navigator.is_following || self.navigator.follows_ship(),
            Playback(ToggleSpeedFollowsZoom) => self.playback.follows_zoom,
            Settings(TogglePauseWhenSettled) => preferences.settings.pause_when_settled,
            Settings(ToggleCounters) => preferences.settings.show_counters,
            Settings(ToggleCallouts) => preferences.settings.show_callouts,
            Settings(ToggleDamping) => preferences.settings.damp_strobing,
            Settings(ToggleLogGraph) => preferences.settings.log_graph,
            Census(ToggleCensusRefresh) => self.census.refreshes_itself,
            Census(ToggleCensusLabels) => self.census.shows_labels,
            _ => return None,
        })
    }

    pub fn is_available(&self, command: &Command) -> bool {
        let status = &self.board.status;
        let editor = &self.own_tour.editor;
        let has_selection = self.selection.rect.is_some();
        let has_stops = !editor.tour().stops.is_empty();
        match command {
            Playback(SetSpeed(Speed::EverFaster)) => status.can_leap,
            Playback(Undo) => status.can_undo,
            Playback(Redo) => status.can_redo,
            Selection(Deselect | Clear | ClearOutside | Invert | FillAtRandom | Nudge(_)) => {
                has_selection
            }
            Selection(Transform(_) | Advance) => has_selection || self.selection.paste.is_some(),
            Clipboard(Copy | Cut) => has_selection,
            Appearance(ToggleMarks) => {
                matches!(status.rule.kind(), RuleKind::Block(_)) && status.compared.is_empty()
            }
            Board(ShowMarkings) => status.origin.hidden_markings.is_some(),
            Board(OpenAlone(_)) => !status.compared.is_empty(),
            Board(EndButterfly | FindSpreadingFlip) => status.differing_cells.is_some(),
            Board(Metafy) => status.rule.family() == Family::LifeLike && status.compared.is_empty(),
            Census(TakeCensus) => status.rule.transitions().is_some(),
            Tour(NextStop) => self.tour.as_ref().map_or(has_stops, TourPlayer::has_next),
            Tour(PreviousStop) => self.tour.is_some() || has_stops,
            Tour(EndTour) => self.tour.is_some(),
            Tour(PlayOwnTour(_) | SaveTour | NewTour) | Toggle(Panel::SaveTour) => has_stops,
            Tour(EditTour(TourEdit::Undo)) => editor.board_version(UndoDirection::Undo).is_some(),
            Tour(EditTour(TourEdit::Redo)) => editor.board_version(UndoDirection::Redo).is_some(),
            Tour(EditTour(TourEdit::Move { to, .. })) => *to < editor.tour().stops.len(),
            Toggle(Panel::Restore) => !self.unsaved.items.is_empty(),
            _ => true,
        }
    }

    pub fn board_name(&self) -> String {
        let status = &self.board.status;
        let name = status.name().or_else(|| self.documents.own_files.name(status));
        let tour_title = || self.tour.as_ref().map(|player| player.tour.title.clone());
        name.or_else(tour_title).unwrap_or_else(|| "Untitled".into())
    }

    /// Returns the window's title. A star means that the board has changes that no file holds.
    pub fn title(&self) -> String {
        let status = &self.board.status;
        let files = &self.documents.own_files;
        let star = if files.has_changed(status) { "*" } else { "" };
        format!("{star}{} - Teem", files.name(status).unwrap_or_else(|| self.board_name()))
    }
}
