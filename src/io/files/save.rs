//! Saves a pattern atomically, in the format that its extension names.

use super::error::FileError;
use super::gzip::GzipWriter;
use crate::io::disk::{AtomicFile, BUFFER_BYTES, Destination};
use crate::io::format::{self, Format, MinGzipSize};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use std::io::{self, BufWriter};
use std::path::{Path, PathBuf};

/// Saves a pattern in the format that the extension names. A failure leaves any old file whole.
pub fn save(pattern: &Pattern, path: impl AsRef<Path>) -> Result<(), FileError> {
    pattern.save(path, &Progress::default())
}

impl Pattern {
    /// Does what [`save`] does, but reports to `progress`, which can cancel it.
    pub fn save(&self, path: impl AsRef<Path>, progress: &Progress) -> Result<(), FileError> {
        save_with(self, path.as_ref(), progress)?;
        Ok(())
    }
}

/// Saves a pattern, and returns the format that was written.
pub(crate) fn save_with(
    pattern: &Pattern,
    path: &Path,
    progress: &Progress,
) -> Result<Format, FileError> {
    let format = format_of(path)?;
    let write = || {
        let mut file = AtomicFile::create(path)?;
        if is_gzipped(path) {
            let gzip = GzipWriter::new(&mut file, MinGzipSize::of(&pattern.cells, format));
            let mut text = BufWriter::with_capacity(BUFFER_BYTES, gzip);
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
    let format = format_of(path)?;
    let probe = || match Destination::of(path)? {
        Destination::Regular { .. } => AtomicFile::create(path).map(drop),
        // Opening a FIFO would wait for its reader, and closing it would end that reader's input.
        Destination::Stream => Ok(()),
    };
    probe().map_err(|cause| FileError::Save { path: path.into(), cause })?;
    Ok(format)
}

/// Returns an unused path beside `path` with this extension, for a file that is saved in its place.
pub(crate) fn free_name_beside(path: &Path, extension: &str) -> PathBuf {
    let (plain, extension) = match format_of(path) {
        Ok(_) if is_gzipped(path) => (path.with_extension(""), &format!("{extension}.gz")[..]),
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

/// Returns the format that a file's name asks for.
pub(super) fn format_of(path: &Path) -> Result<Format, FileError> {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let plain = name.strip_suffix(".gz").unwrap_or(&name);
    match plain.rsplit_once('.').map(|(_, extension)| extension) {
        Some("rle") => Ok(Format::Rle),
        Some("cells") => Ok(Format::Plaintext),
        Some("lif") => Ok(Format::Life),
        Some("npy") => Ok(Format::Npy),
        Some("mc") => Ok(Format::Macrocell),
        Some("teem") if !is_gzipped(path) => Ok(Format::Teem),
        _ => Err(FileError::UnknownExtension { path: path.into() }),
    }
}

fn is_gzipped(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
