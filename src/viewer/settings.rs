//! The settings that are remembered between runs. Fields may be added, but never renamed or removed.

use super::new_board::NewBoard;
use crate::render::{PALETTES, Palette};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub version: u32,
    pub palette: String,
    pub damp_strobing: bool,
    pub brush_size: u32,
    pub log_graph: bool,
    pub pause_when_settled: bool,
    pub show_counters: bool,
    pub show_callouts: bool,
    pub recent_files: Vec<PathBuf>,
    pub pattern_folders: Vec<PathBuf>,
    /// These are the names of the files of unsaved work that a launch has already offered.
    pub offered_work: Vec<String>,
    pub new_board: NewBoard,
}

#[derive(Clone, Debug)]
pub(crate) enum SettingsCommand {
    TogglePauseWhenSettled,
    ToggleCounters,
    ToggleCallouts,
    ToggleDamping,
    ToggleLogGraph,
    Configure(Settings),
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            palette: PALETTES[0].name.into(),
            damp_strobing: true,
            brush_size: 1,
            log_graph: false,
            pause_when_settled: true,
            show_counters: false,
            show_callouts: true,
            recent_files: Vec::new(),
            pattern_folders: Vec::new(),
            offered_work: Vec::new(),
            new_board: NewBoard::default(),
        }
    }
}

impl Settings {
    pub(super) fn execute(&mut self, command: SettingsCommand) {
        match command {
            SettingsCommand::TogglePauseWhenSettled => self.pause_when_settled ^= true,
            SettingsCommand::ToggleCounters => self.show_counters ^= true,
            SettingsCommand::ToggleCallouts => self.show_callouts ^= true,
            SettingsCommand::ToggleDamping => self.damp_strobing ^= true,
            SettingsCommand::ToggleLogGraph => self.log_graph ^= true,
            SettingsCommand::Configure(settings) => *self = settings,
        }
    }

    pub fn palette(&self) -> &'static Palette {
        Palette::named(&self.palette).unwrap_or(&PALETTES[0])
    }
}
