//! Where a pattern comes from.

use crate::io::collection::Entry;
use crate::io::files;
use crate::io::format::{self, B0Cells, FileContents, Loaded, ReadOptions};
use crate::io::library::LibraryPattern;
use crate::life::progress::Progress;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    File(PathBuf),
    Library(&'static LibraryPattern),
    /// Saving never writes to the collection's files, so such a source has no path.
    Collection(Entry),
    Clipboard(String),
    /// The pattern has a rule with B0 and can be read two ways, and the user has chosen one.
    WithB0Cells(Box<Source>, B0Cells),
    /// The user has chosen the pattern with this path, from a zip archive that holds several.
    ZipEntry(Box<Source>, String),
}

impl Source {
    pub(super) fn path(&self) -> Option<PathBuf> {
        match self {
            Self::File(path) => Some(path.clone()),
            Self::WithB0Cells(source, _) | Self::ZipEntry(source, _) => source.path(),
            Self::Library(_) | Self::Collection(_) | Self::Clipboard(_) => None,
        }
    }

    pub fn read(&self, options: ReadOptions, progress: &Progress) -> Result<Loaded> {
        let options = ReadOptions { progress: progress.clone(), ..options };
        match self {
            Self::File(path) => Ok(files::load_with(path, &options)?),
            Self::Library(entry) => {
                Ok(Loaded { pattern: entry.pattern(), contents: FileContents::default() })
            }
            Self::Collection(entry) => entry.read(&options),
            Self::WithB0Cells(source, reading) => {
                source.read(ReadOptions { b0_cells: Some(*reading), ..options }, progress)
            }
            Self::ZipEntry(source, path) => {
                source.read(ReadOptions { entry: Some(path.clone()), ..options }, progress)
            }
            Self::Clipboard(text) => {
                format::read(text.as_bytes(), &options).context("cannot paste")
            }
        }
    }
}
