//! Where Teem keeps things between runs.

use super::disk::AtomicFile;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

#[derive(Clone, Debug)]
pub(crate) struct Folders {
    pub settings: PathBuf,
    pub autosaves: PathBuf,
    pub measurements: PathBuf,
    pub pipelines: PathBuf,
    pub opening_markers: PathBuf,
}

impl Folders {
    /// Returns the platform's standard folders, or `None` for a user with no home folder.
    pub fn of_user() -> Option<Self> {
        let folders = directories::ProjectDirs::from("", "", "teem")?;
        Some(Self {
            settings: folders.config_dir().join("settings.toml"),
            autosaves: folders.data_local_dir().join("autosave"),
            measurements: folders.cache_dir().join("adapters.json"),
            pipelines: folders.cache_dir().join("pipelines"),
            opening_markers: folders.cache_dir().join("opening"),
        })
    }
}

/// Replaces a file atomically, making its folder if need be.
pub(crate) fn store<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<T>,
) -> io::Result<T> {
    path.parent().map_or(Ok(()), std::fs::create_dir_all)?;
    let mut file = AtomicFile::create(path)?;
    let written = write(&mut file)?;
    file.commit().map(|()| written)
}
