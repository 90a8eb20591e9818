//! Where a pattern comes from.

use crate::io::files;
use crate::io::format::{self, FileContents, Loaded, ReadOptions};
use crate::io::library::Entry;
use crate::life::progress::Progress;
use anyhow::{Context, Result};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) enum Source {
    File(PathBuf),
    Library(&'static Entry),
    Clipboard(String),
}

impl Source {
    pub(super) fn path(&self) -> Option<PathBuf> {
        if let Self::File(path) = self { Some(path.clone()) } else { None }
    }

    pub fn read(&self, options: ReadOptions, progress: &Progress) -> Result<Loaded> {
        let options = ReadOptions { progress: progress.clone(), ..options };
        match self {
            Self::File(path) => Ok(files::load_with(path, &options)?),
            Self::Library(entry) => {
                Ok(Loaded { pattern: entry.pattern(), contents: FileContents::default() })
            }
            Self::Clipboard(text) => {
                format::read(text.as_bytes(), &options).context("cannot paste")
            }
        }
    }
}
