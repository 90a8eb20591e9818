//! Patterns on disk: loading by content, and saving atomically by extension.

pub(crate) mod collections;
#[cfg(test)]
mod tests;

use crate::io::format::{self, Format, ReadError, ReadOptions, printable};
use crate::life::pattern::{DoesNotFit, Pattern};
use crate::life::progress::{Cancelled, Progress};
use flate2::Compression;
use flate2::write::GzEncoder;
use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

const BUFFER_BYTES: usize = 1 << 16;

/// Higher levels take several times as long on a soup's RLE, and save little.
const GZIP_LEVEL: Compression = Compression::new(2);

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

/// A path as it may be put in a message.
pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// Loads a pattern in any format that Teem reads, and places it on the grid that the file names.
pub fn load(path: impl AsRef<Path>) -> Result<Pattern, FileError> {
    let path = path.as_ref();
    let mut pattern = load_with(path, &ReadOptions::default())?;
    pattern
        .place_on(pattern.grid)
        .map_err(|cause| FileError::DoesNotFit { path: path.into(), cause })?;
    Ok(pattern)
}

/// Saves a pattern in the format that the extension names. A failure leaves any old file whole.
pub fn save(pattern: &Pattern, path: impl AsRef<Path>) -> Result<(), FileError> {
    save_with(pattern, path.as_ref(), &Progress::default())
}

/// Loads a pattern, and leaves [`Pattern::place_on`] to the caller.
pub(crate) fn load_with(path: &Path, options: &ReadOptions) -> Result<Pattern, FileError> {
    let read = || {
        let file = File::open(path)?;
        let total = file.metadata()?.len();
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

pub(crate) fn save_with(
    pattern: &Pattern,
    path: &Path,
    progress: &Progress,
) -> Result<(), FileError> {
    let (format, gzipped) = format_of(path)?;
    let write = || {
        let mut file = AtomicFile::create(path)?;
        if gzipped {
            let mut packer =
                BufWriter::with_capacity(BUFFER_BYTES, GzEncoder::new(&mut file, GZIP_LEVEL));
            format::write(pattern, format, &mut packer, progress)?;
            packer.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
        } else {
            format::write(pattern, format, &mut file, progress)?;
        }
        file.commit()
    };
    write().map_err(|cause| FileError::Save { path: path.into(), cause })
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

enum Destination {
    /// A file that a rename can replace or create, at the end of any symbolic links.
    Regular { path: PathBuf, old: Option<Metadata> },
    /// A device, a FIFO or an open descriptor.
    Stream,
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            Ok(old) if old.is_dir() => {
                return Err(io::Error::new(ErrorKind::IsADirectory, "it is a folder"));
            }
            Ok(old) if !old.is_file() => return Ok(Self::Stream),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // `canonicalize` cannot follow a link to a file that is yet to be made. A loop of links has
        // already failed above.
        let mut path = std::path::absolute(path)?;
        loop {
            if path.starts_with("/proc") || path.starts_with("/dev/fd") {
                return Ok(Self::Stream);
            }
            let Ok(target) = fs::read_link(&path) else { return Ok(Self::Regular { path, old }) };
            path = folder_of(&path).join(target);
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A file that replaces its destination only once it is whole. Dropping it discards what was
/// written. A destination that cannot be replaced, such as a FIFO, is written directly.
pub(crate) struct AtomicFile {
    // Declared first, because Windows cannot remove the temporary file while it is open.
    writer: BufWriter<File>,
    temporary: Option<TempPath>,
    destination: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, temporary, destination) = match Destination::of(path)? {
            Destination::Stream => (OpenOptions::new().append(true).open(path)?, None, path.into()),
            Destination::Regular { path: destination, old } => {
                let (file, temporary) = create_beside(&destination, path, old)?;
                (file, Some(temporary), destination)
            }
        };
        Ok(Self { writer: BufWriter::with_capacity(BUFFER_BYTES, file), temporary, destination })
    }

    /// Where another program can write in place of this one. It has the destination's extension.
    pub fn temp_path(&self) -> &Path {
        self.temporary.as_deref().unwrap_or(&self.destination)
    }

    pub fn commit(self) -> io::Result<()> {
        let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        let Some(temporary) = self.temporary else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        temporary.persist(&self.destination)?;
        // This makes the rename survive a power cut, but not every system can sync a folder.
        let _ = File::open(folder_of(&self.destination)).and_then(|folder| folder.sync_all());
        Ok(())
    }
}

fn create_beside(
    destination: &Path,
    named: &Path,
    old: Option<Metadata>,
) -> io::Result<(File, TempPath)> {
    if let Some(old) = &old {
        // A rename asks only the folder's permission, so the file's own is checked here.
        if old.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        OpenOptions::new().write(true).open(destination)?;
    }
    let folder = folder_of(destination);
    if !folder.try_exists()? {
        let cause = format!("the folder {} does not exist", shown(folder));
        return Err(io::Error::new(ErrorKind::NotFound, cause));
    }
    let mut suffix = OsString::from(".");
    suffix.push(named.extension().unwrap_or("tmp".as_ref()));
    // `tempfile` would make the file private; creating it here leaves that to the umask.
    let created = tempfile::Builder::new()
        .prefix(".teem-")
        .suffix(&suffix)
        .make_in(folder, |path| File::create_new(path))?;
    let (file, temporary) = created.into_parts();
    if let Some(old) = old {
        // Only root may give a file away, and some file systems have no modes to set.
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&file, Some(old.uid()), Some(old.gid()));
        }
        let _ = file.set_permissions(old.permissions());
    }
    Ok((file, temporary))
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
