//! Where a pattern comes from.

use crate::io::files;
use crate::io::format::{self, ReadOptions};
use crate::io::library::Entry;
use crate::life::pattern::Pattern;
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

    pub fn read(&self, options: ReadOptions, progress: &Progress) -> Result<Pattern> {
        let options = ReadOptions { progress: progress.clone(), ..options };
        match self {
            Self::File(path) => Ok(files::load_with(path, &options)?),
            Self::Library(entry) => Ok(entry.pattern()),
            Self::Clipboard(text) => {
                format::read(text.as_bytes(), &options).context("cannot paste")
            }
        }
    }
}
