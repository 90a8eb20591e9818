//! What is remembered between runs. Fields may be added, but never renamed or removed.

use super::Viewer;
use crate::engine::Soup;
use crate::io::folders::store;
use crate::life::geometry::{Edges, GridError};
use crate::life::rule::Rule;
use crate::render::{PALETTES, Palette};
use crate::session::Origin;
use serde::{Deserialize, Serialize};
use std::io;
use std::path::{Path, PathBuf};

const MOST_RECENT_FILES: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub version: u32,
    pub palette: String,
    pub damp_strobing: bool,
    pub brush_size: u32,
    pub log_graph: bool,
    pub recent_files: Vec<PathBuf>,
    pub pattern_folders: Vec<PathBuf>,
    pub new_board: NewBoard,
}

/// What a new random board will be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct NewBoard {
    pub width: u32,
    pub height: u32,
    pub edges: Edges,
    pub density: f64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: 1,
            palette: PALETTES[0].name.into(),
            damp_strobing: true,
            brush_size: 1,
            log_graph: false,
            recent_files: Vec::new(),
            pattern_folders: Vec::new(),
            new_board: NewBoard::default(),
        }
    }
}

impl Default for NewBoard {
    fn default() -> Self {
        Self { width: 4096, height: 4096, edges: Edges::Torus, density: 0.5 }
    }
}

impl NewBoard {
    pub(super) fn origin(self, seed: Option<u64>, rule: Rule) -> Result<Origin, GridError> {
        let Self { width, height, edges, density } = self;
        let soup = Soup { width, height, density, seed: seed.unwrap_or_else(Soup::fresh_seed) };
        Ok(Origin::soup(soup, edges.grid(width, height)?, rule))
    }
}

impl Settings {
    pub fn palette(&self) -> &'static Palette {
        Palette::named(&self.palette).unwrap_or(&PALETTES[0])
    }
}

impl Viewer {
    pub(super) fn load_settings(&mut self) {
        let Some(path) = self.folders.as_ref().map(|folders| folders.settings.clone()) else {
            return;
        };
        let read = || -> anyhow::Result<Settings> {
            Ok(toml::from_str(&std::fs::read_to_string(&path)?)?)
        };
        match read() {
            Ok(settings) => self.settings = settings,
            Err(_) if !path.exists() => {}
            Err(_) => {
                let kept = path.with_extension("toml.damaged");
                let aside = std::fs::rename(&path, &kept)
                    .map(|()| format!(" It is kept as {}.", kept.display()));
                self.complain(format!(
                    "The settings file is damaged, so the defaults are in use.{}",
                    aside.unwrap_or_default()
                ));
            }
        }
        self.stored_settings = self.settings.clone();
    }

    pub fn store_settings(&mut self) {
        let Some(folders) = self.folders.as_ref().filter(|_| self.settings != self.stored_settings)
        else {
            return;
        };
        self.stored_settings = self.settings.clone();
        let text = toml::to_string(&self.settings).map_err(io::Error::other);
        if let Err(error) =
            text.and_then(|text| store(&folders.settings, |file| file.write_all(text.as_bytes())))
        {
            self.complain(format!(
                "cannot store the settings in {}: {error}",
                folders.settings.display()
            ));
        }
    }

    pub fn note_recent(&mut self, path: &Path) {
        // TOML cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
        let recent = &mut self.settings.recent_files;
        recent.retain(|known| *known != path);
        recent.insert(0, path);
        recent.truncate(MOST_RECENT_FILES);
        self.store_settings();
    }
}
