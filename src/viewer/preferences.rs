//! Loads and stores the settings. Only what this window has changed is written, so that windows
//! do not undo each other.

use super::notices::Notices;
use super::settings::{NewBoard, Settings};
use crate::io::folders::store;
use anyhow::{Context, Result};
use std::path::{Path, PathBuf};
use toml::{Table, Value};

const MAX_RECENT_FILES: usize = 8;

pub(crate) struct Preferences {
    pub settings: Settings,
    /// What `settings` would be had the user changed nothing since they were last stored.
    unchanged: Settings,
    path: Option<PathBuf>,
}

fn read(path: &Path) -> Result<Settings> {
    Ok(toml::from_str(&std::fs::read_to_string(path)?)?)
}

/// Copies into `stored` whatever differs between `before` and `after`.
fn merge(stored: &mut Table, before: &Table, after: Table) {
    for (key, value) in after {
        match (stored.get_mut(&key), before.get(&key), value) {
            (Some(Value::Table(stored)), Some(Value::Table(before)), Value::Table(after)) => {
                merge(stored, before, after);
            }
            (_, before, after) if before != Some(&after) => drop(stored.insert(key, after)),
            _ => {}
        }
    }
}

impl Preferences {
    pub(super) fn load(path: Option<PathBuf>, notices: &mut Notices) -> Self {
        let settings = path.as_deref().filter(|path| path.exists()).and_then(|path| {
            let set_aside = |_: &anyhow::Error| {
                let kept = path.with_extension("toml.damaged");
                let aside = std::fs::rename(path, &kept)
                    .map(|()| format!(" It is kept as {}.", kept.display()));
                let aside = aside.unwrap_or_default();
                notices.complain(format!(
                    "The settings file is damaged, so the defaults are in use.{aside}"
                ));
            };
            read(path).inspect_err(set_aside).ok()
        });
        let settings = settings.unwrap_or_default();
        Self { unchanged: settings.clone(), settings, path }
    }

    /// Makes new boards like this one for now, without storing that.
    pub fn use_for_now(&mut self, new_board: NewBoard) {
        (self.settings.new_board, self.unchanged.new_board) = (new_board, new_board);
    }

    pub(super) fn store(&mut self, notices: &mut Notices) {
        let before = std::mem::replace(&mut self.unchanged, self.settings.clone());
        let Some(path) = self.path.as_deref().filter(|_| before != self.settings) else { return };
        let write = || -> Result<()> {
            let mut stored = Table::try_from(read(path).unwrap_or_default())?;
            merge(&mut stored, &Table::try_from(&before)?, Table::try_from(&self.settings)?);
            Ok(store(path, |file| file.write_all(stored.to_string().as_bytes()))?)
        };
        let outcome =
            write().with_context(|| format!("cannot store the settings in {}", path.display()));
        outcome.err().into_iter().for_each(|error| notices.report(error));
    }

    pub(super) fn note_recent(&mut self, path: &Path, notices: &mut Notices) {
        // TOML cannot hold a path that is not Unicode.
        let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some())
        else {
            return;
        };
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
