//! How things stand: which commands are lit or of any use just now, and what the board is called.

use super::Viewer;
use super::command::{Command, Panel};
use super::tours::TourEdit;
use crate::life::rule::RuleKind;
use crate::session::Speed;
use crate::tour::TourPlayer;

impl Viewer {
    /// `None` for a command that is neither a switch nor one of a set of choices.
    pub fn is_on(&self, command: &Command) -> Option<bool> {
        use Command::*;
        let (appearance, settings) = (&self.appearance, &self.preferences.settings);
        Some(match command {
            UseTool(tool) => self.pointer.tool == *tool,
            UseState(state) => self.pointer.state(&self.hub.status.rule) == *state,
            SetView(view) => appearance.view == *view,
            SetPalette(palette) => self.palette() == *palette,
            StartPreset(preset) => self.hub.status.rule == preset.rule(),
            Toggle(panel) => appearance.panel == Some(*panel),
            ShowNearbyRules => self.rule_gallery.centre.is_some(),
            ShowRandomRules => self.rule_gallery.centre.is_none(),
            Follow => self.navigator.is_following,
            ToggleSpeedFollowsZoom => self.playback.follows_zoom,
            TogglePauseWhenSettled => settings.pause_when_settled,
            ToggleAutoExposure => appearance.metering.is_automatic,
            ToggleMarks => appearance.shows_marks,
            ToggleCounters => settings.show_counters,
            ToggleDamping => settings.damp_strobing,
            ToggleLogGraph => settings.log_graph,
            ToggleCensusRefresh => self.census.refreshes_itself,
            ToggleCensusLabels => self.census.shows_labels,
            _ => return None,
        })
    }

    pub fn is_available(&self, command: &Command) -> bool {
        use Command::*;
        let (status, selection) = (&self.hub.status, &self.selection);
        let has_stops = !self.own_tour.tour.stops.is_empty();
        match command {
            SetSpeed(Speed::EverFaster) => status.can_leap,
            Undo => status.can_undo,
            Redo => status.can_redo,
            Follow => !status.grid.is_finite(),
            Deselect | Copy | Cut | Clear | FillAtRandom | Nudge(_) => selection.rect.is_some(),
            Transform(_) => selection.rect.is_some() || selection.paste.is_some(),
            ToggleMarks => {
                matches!(status.rule.kind(), RuleKind::Block(_)) && status.companions.is_empty()
            }
            OpenAlone(_) => !status.companions.is_empty(),
            TakeCensus => status.rule.transitions().is_some(),
            EndButterfly | FindSpreadingFlip => status.differing_cells.is_some(),
            NextStop => self.tour.as_ref().map_or(has_stops, TourPlayer::has_next),
            PreviousStop => self.tour.is_some() || has_stops,
            EndTour => self.tour.is_some(),
            PlayOwnTour(_) | SaveTour | NewTour | Toggle(Panel::SaveTour) => has_stops,
            EditTour(TourEdit::Undo) => self.own_tour.next_step(true).is_some(),
            EditTour(TourEdit::Redo) => self.own_tour.next_step(false).is_some(),
            EditTour(TourEdit::Move { to, .. }) => *to < self.own_tour.tour.stops.len(),
            Toggle(Panel::Restore) => !self.unsaved.boards.is_empty(),
            _ => true,
        }
    }

    pub fn board_name(&self) -> String {
        let status = &self.hub.status;
        let name = status.origin.name().or_else(|| self.documents.own_files.name(status));
        let toured = || self.tour.as_ref().map(|player| player.tour.title.clone());
        name.or_else(toured).unwrap_or_else(|| "Untitled".into())
    }

    /// Says why Save does not write the board to its own file, if it has one and does not.
    pub fn objection_to_saving(&self) -> Option<String> {
        let status = &self.hub.status;
        self.documents.own_files.of(status.origin.id)?.objection_to_pattern(&status.rule)
    }

    /// The window's. A star says that the board differs from its file, or has edits and no file.
    pub fn title(&self) -> String {
        let (status, files) = (&self.hub.status, &self.documents.own_files);
        let star = if files.has_changed(status) { "*" } else { "" };
        format!("{star}{} - Teem", files.name(status).unwrap_or_else(|| self.board_name()))
    }
}
