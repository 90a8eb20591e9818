//! Loads and stores the settings. Only what this window has changed is written, so that windows
//! do not undo each other.

use super::new_board::NewBoard;
use super::notices::Notices;
use super::settings::Settings;
use crate::io::folders::store;
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const MAX_RECENT_FILES: usize = 8;

pub(crate) struct Preferences {
    pub settings: Settings,
    /// This is what `settings` would be if the user had changed nothing since they were stored.
    unchanged: Settings,
    path: Option<PathBuf>,
}

fn read(path: &Path) -> Result<Settings> {
    Ok(toml::from_str(&std::fs::read_to_string(path)?)?)
}

/// Copies into `stored` whatever differs between `before` and `after`.
fn merge(stored: &mut Table, before: &Table, after: Table) {
    // An option that has been unset is missing from `after`.
    stored.retain(|key, _| after.contains_key(key) || !before.contains_key(key));
    for (key, value) in after {
        match (stored.get_mut(&key), before.get(&key), value) {
            (Some(Value::Table(stored)), Some(Value::Table(before)), Value::Table(after)) => {
                merge(stored, before, after);
            }
            (_, before, after) if before != Some(&after) => _ = stored.insert(key, after),
            _ => {}
        }
    }
}

/// Renames a damaged file, so that it is not overwritten, and returns the error to show.
fn set_aside(path: &Path) -> anyhow::Error {
    let message = "The settings file is damaged, so the defaults are in use.";
    let kept = path.with_extension("toml.damaged");
    match std::fs::rename(path, &kept) {
        Ok(()) => anyhow!("{message} It is kept as {}.", kept.display()),
        Err(error) => {
            log::warn!("cannot rename {}: {error}", path.display());
            anyhow!(message)
        }
    }
}

impl Preferences {
    pub(super) fn load(path: Option<PathBuf>, notices: &mut Notices) -> Self {
        let mut settings = Settings::default();
        if let Some(path) = path.as_deref().filter(|path| path.exists()) {
            match read(path) {
                Ok(stored) => settings = stored,
                Err(error) => {
                    log::warn!("cannot read {}: {error:#}", path.display());
                    notices.report(set_aside(path));
                }
            }
        }
        Self { unchanged: settings.clone(), settings, path }
    }

    /// Makes new boards like this one until Teem closes, without storing the choice.
    pub fn use_for_now(&mut self, new_board: NewBoard) {
        self.settings.new_board = new_board;
        self.unchanged.new_board = new_board;
    }

    pub fn store(&mut self, notices: &mut Notices) {
        let before = std::mem::replace(&mut self.unchanged, self.settings.clone());
        if before == self.settings {
            return;
        }
        let Some(path) = &self.path else { return };
        let write = || -> Result<()> {
            let mut stored = Table::try_from(read(path).unwrap_or_default())?;
            merge(&mut stored, &Table::try_from(&before)?, Table::try_from(&self.settings)?);
            Ok(store(path, |file| file.write_all(stored.to_string().as_bytes()))?)
        };
        if let Err(error) = write() {
            notices
                .report(error.context(format!("cannot store the settings in {}", path.display())));
        }
    }

    pub(super) fn note_recent(&mut self, path: &Path, notices: &mut Notices) {
        // TOML cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
        // Another window may have added to the list since this one read it.
        if let Some(stored) = self.path.as_deref().and_then(|path| read(path).ok()) {
            self.unchanged.recent_files.clone_from(&stored.recent_files);
            self.settings.recent_files = stored.recent_files;
        }
        let recent = &mut self.settings.recent_files;
        recent.retain(|known| *known != path);
        recent.insert(0, path);
        recent.truncate(MAX_RECENT_FILES);
        self.store(notices);
    }
}
