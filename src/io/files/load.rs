//! Loads a pattern from a file, whose content decides its format.

use super::error::FileError;
use crate::io::disk::open;
use crate::io::format::{self, Loaded, ReadOptions};
use crate::io::printable::shown;
use crate::io::tables::RuleLoader;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// Loads a pattern in any format that Teem reads, and places it on the grid that the file names.
pub fn load(path: impl AsRef<Path>) -> Result<Pattern, FileError> {
    Pattern::load(path, &Progress::default())
}

impl Pattern {
    /// Does what [`load`] does, but reports the bytes read to `progress`, which can cancel it.
    pub fn load(path: impl AsRef<Path>, progress: &Progress) -> Result<Self, FileError> {
        let path = path.as_ref();
        let options = ReadOptions { progress: progress.clone(), ..ReadOptions::default() };
        let Loaded { mut pattern, contents } = load_with(path, &options)?;
        if let Some(warning) = contents.omissions.warning() {
            log::warn!("{}: {warning}", shown(path));
        }
        pattern
            .place_on(pattern.grid)
            .map_err(|cause| FileError::DoesNotFit { path: path.into(), cause })?;
        Ok(pattern)
    }
}

/// Loads a pattern, and leaves [`Pattern::place_on`] to the caller.
pub(crate) fn load_with(path: &Path, options: &ReadOptions) -> Result<Loaded, FileError> {
    let read = || {
        let file = open(path)?;
        let total = file.metadata()?.len();
        let inputs = &options.tables.inputs;
        inputs.add(path);
        let options = &ReadOptions { tables: RuleLoader::beside(path, inputs), ..options.clone() };
        format::read(ProgressReader { file, done: 0, total, progress: &options.progress }, options)
    };
    read().map_err(|cause| FileError::Load { path: path.into(), cause })
}

struct ProgressReader<'a> {
    file: File,
    done: u64,
    total: u64,
    progress: &'a Progress,
}

impl Read for ProgressReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.done += count as u64;
        // The reader checks for cancellation itself after every read, so this result is not needed.
        let _ = self.progress.report(self.done, self.total);
        Ok(count)
    }
}
