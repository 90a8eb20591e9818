//! Patterns on disk: loading by content, and saving atomically by extension.

mod atomic;
pub(crate) mod collections;
mod identity;
mod inputs;
mod own_file;
mod packer;
#[cfg(test)]
mod tests;

pub(crate) use atomic::{AtomicFile, remove_unfinished_files};
pub(crate) use identity::is_same;
pub(crate) use inputs::InputFiles;
pub(crate) use own_file::OwnFile;

use crate::io::format::{self, Format, Loaded, PackedSize, ReadError, ReadOptions, printable};
use crate::io::tables::Tables;
use crate::life::pattern::{DoesNotFit, Pattern};
use crate::life::progress::{Cancelled, Progress};
use atomic::Destination;
use packer::Packer;
use std::fs::File;
use std::io::{self, BufWriter, Read};
use std::path::{Path, PathBuf};

const BUFFER_BYTES: usize = 1 << 16;

/// Why a pattern could not be loaded or saved. It displays the path and the whole cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum FileError {
    #[error("cannot load {}: {cause}", shown(path))]
    Load { path: PathBuf, cause: ReadError },
    #[error("cannot load {}: {cause}", shown(path))]
    DoesNotFit { path: PathBuf, cause: DoesNotFit },
    #[error("cannot save {}: {cause}", shown(path))]
    Save { path: PathBuf, cause: io::Error },
    #[error(
        "cannot save {}: the extension must be .rle, .cells, .lif or .mc, each with an \
         optional .gz, or .teem",
        shown(path)
    )]
    UnknownExtension { path: PathBuf },
}

impl FileError {
    /// Whether the work was stopped on request, and did not fail.
    pub fn is_cancelled(&self) -> bool {
        match self {
            Self::Load { cause, .. } => matches!(cause, ReadError::Cancelled),
            Self::Save { cause, .. } => {
                cause.get_ref().is_some_and(|cause| cause.is::<Cancelled>())
            }
            Self::DoesNotFit { .. } | Self::UnknownExtension { .. } => false,
        }
    }
}

/// Whether the pattern would load if the user said how to read its B0 cells.
pub(crate) fn is_ambiguous_b0(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(FileError::Load { cause, .. }) => Some(cause),
        _ => error.downcast_ref(),
    };
    matches!(cause, Some(ReadError::AmbiguousB0))
}

/// A path as it may be put in a message.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// To read. Left to itself, Windows would say of a folder that access is denied.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() { Err(is_a_folder()) } else { File::open(path) }
}

fn is_a_folder() -> io::Error {
    io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")
}

/// Loads a pattern in any format that Teem reads, and places it on the grid that the file names.
pub fn load(path: impl AsRef<Path>) -> Result<Pattern, FileError> {
    Pattern::load(path, &Progress::default())
}

/// Saves a pattern in the format that the extension names. A failure leaves any old file whole.
pub fn save(pattern: &Pattern, path: impl AsRef<Path>) -> Result<(), FileError> {
    pattern.save(path, &Progress::default())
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

    /// Does what [`save`] does, but reports to `progress`, which can cancel it.
    pub fn save(&self, path: impl AsRef<Path>, progress: &Progress) -> Result<(), FileError> {
        save_with(self, path.as_ref(), progress)?;
        Ok(())
    }
}

/// Loads a pattern, and leaves [`Pattern::place_on`] to the caller.
pub(crate) fn load_with(path: &Path, options: &ReadOptions) -> Result<Loaded, FileError> {
    let read = || {
        let file = open(path)?;
        let total = file.metadata()?.len();
        let inputs = &options.tables.inputs;
        inputs.add(path);
        let options = &ReadOptions { tables: Tables::beside(path, inputs), ..options.clone() };
        format::read(Reporting { file, done: 0, total, progress: &options.progress }, options)
    };
    read().map_err(|cause| FileError::Load { path: path.into(), cause })
}

struct Reporting<'a> {
    file: File,
    done: u64,
    total: u64,
    progress: &'a Progress,
}

impl Read for Reporting<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        self.done += count as u64;
        // The reader checks for cancellation itself, after every read.
        let _ = self.progress.report(self.done, self.total);
        Ok(count)
    }
}

/// Returns the format that was written.
pub(crate) fn save_with(
    pattern: &Pattern,
    path: &Path,
    progress: &Progress,
) -> Result<Format, FileError> {
    let (format, gzipped) = format_of(path)?;
    let write = || {
        let mut file = AtomicFile::create(path)?;
        if gzipped {
            let packer = Packer::new(&mut file, PackedSize::of(&pattern.cells, format));
            let mut text = BufWriter::with_capacity(BUFFER_BYTES, packer);
            format::write(pattern, format, &mut text, progress)?;
            text.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        } else {
            format::write(pattern, format, &mut file, progress)?;
        }
        file.commit()
    };
    write().map_err(|cause| FileError::Save { path: path.into(), cause })?;
    Ok(format)
}

/// Finds out, before a long run, whether its result could be saved to `path`.
pub(crate) fn check_target(path: &Path) -> Result<Format, FileError> {
    let (format, _) = format_of(path)?;
    let probe = || match Destination::of(path)? {
        Destination::Regular { .. } => AtomicFile::create(path).map(drop),
        // Opening a FIFO would wait for its reader, and closing it would send that reader away.
        Destination::Stream => Ok(()),
    };
    probe().map_err(|cause| FileError::Save { path: path.into(), cause })?;
    Ok(format)
}

/// A name beside `path` that no file has, for a file with this extension that stands in for it.
pub(crate) fn free_name_beside(path: &Path, extension: &str) -> PathBuf {
    let (plain, extension) = match format_of(path) {
        Ok((_, true)) => (path.with_extension(""), &format!("{extension}.gz")[..]),
        _ => (path.into(), extension),
    };
    let mut free = plain.with_extension(extension);
    for number in 2.. {
        if free.symlink_metadata().is_err() {
            break;
        }
        free = plain.with_extension(format!("{number}.{extension}"));
    }
    free
}

/// The format that a name asks for, and whether it is gzipped.
fn format_of(path: &Path) -> Result<(Format, bool), FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let (name, gzipped) = name.strip_suffix(".gz").map_or((&*name, false), |name| (name, true));
    let format = match name.rsplit_once('.').map(|(_, extension)| extension) {
        Some("rle") => Format::Rle,
        Some("cells") => Format::Plaintext,
        Some("lif") => Format::Life,
        Some("mc") => Format::Macrocell,
        Some("teem") if !gzipped => Format::Teem,
        _ => return Err(FileError::UnknownExtension { path: path.into() }),
    };
    Ok((format, gzipped))
}
