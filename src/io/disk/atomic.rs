//! Files that replace their destination only once they are whole.

use super::identity::standard_stream;
use super::paths::{Destination, folder_of};
use crate::io::printable::shown;
use parking_lot::Mutex;
use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::TempPath;

pub(in crate::io) const BUFFER_BYTES: usize = 1 << 16;

/// The waits between attempts at a rename, in milliseconds.
const RENAME_WAITS: [u64; 8] = [5, 10, 20, 40, 80, 160, 320, 640];

/// The temporary files that are being written.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Removes the temporary files, for a process that is about to end without dropping them.
pub(crate) fn remove_unfinished_files() {
    for path in UNFINISHED.lock().drain(..) {
        if let Err(error) = fs::remove_file(&path) {
            log::debug!("cannot remove {}: {error}", shown(&path));
        }
    }
}

/// A temporary file that is listed in [`UNFINISHED`] until it is dropped.
struct Temporary(TempPath);

impl Temporary {
    fn register(path: TempPath) -> Self {
        UNFINISHED.lock().push(path.to_path_buf());
        Self(path)
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        UNFINISHED.lock().retain(|path| *path != *self.0);
    }
}

/// A file that replaces its destination only once it is whole. Dropping it discards what was
/// written. A destination that cannot be replaced, such as a FIFO, is written directly.
pub(crate) struct AtomicFile {
    // The writer must be dropped first, because Windows cannot remove a file while it is open.
    writer: BufWriter<File>,
    temporary: Option<Temporary>,
    destination: PathBuf,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let (file, temporary, destination) = match Destination::of(path)? {
            Destination::Stream => {
                let open = || OpenOptions::new().append(true).open(path);
                (standard_stream(path).map_or_else(open, Ok)?, None, path.into())
            }
            Destination::Regular { path: destination, old } => {
                let (file, temporary) = create_beside(&destination, path, old)?;
                (file, Some(Temporary::register(temporary)), destination)
            }
        };
        Ok(Self { writer: BufWriter::with_capacity(BUFFER_BYTES, file), temporary, destination })
    }

    pub fn is_stream(&self) -> bool {
        self.temporary.is_none()
    }

    /// Returns a path to which another program can write the content. It has the destination's
    /// extension.
    pub fn temp_path(&self) -> &Path {
        self.temporary.as_ref().map_or(&self.destination, |temporary| &temporary.0)
    }

    pub fn commit(self) -> io::Result<()> {
        self.commit_by(|from, to| fs::rename(from, to), std::thread::sleep)
    }

    pub(in crate::io) fn commit_by(
        self,
        mut rename: impl FnMut(&Path, &Path) -> io::Result<()>,
        mut sleep: impl FnMut(Duration),
    ) -> io::Result<()> {
        let file = self.writer.into_inner().map_err(io::IntoInnerError::into_error)?;
        let Some(mut temporary) = self.temporary else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        let mut waits = RENAME_WAITS.into_iter();
        while let Err(error) = rename(&temporary.0, &self.destination) {
            match waits.next() {
                Some(wait) if may_be_held(&error) => sleep(Duration::from_millis(wait)),
                _ => return Err(error),
            }
        }
        temporary.0.disable_cleanup(true);
        // This makes the rename survive a power cut, but not every system can sync a folder.
        let folder = folder_of(&self.destination);
        if let Err(error) = File::open(folder).and_then(|folder| folder.sync_all()) {
            log::debug!("cannot sync {}: {error}", shown(folder));
        }
        Ok(())
    }
}

/// On Windows, virus scanners and indexers hold a new file open for a moment.
fn may_be_held(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    matches!(error.kind(), ErrorKind::PermissionDenied | ErrorKind::ResourceBusy)
        || (cfg!(windows)
            && matches!(error.raw_os_error(), Some(SHARING_VIOLATION | LOCK_VIOLATION)))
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
            if let Err(error) = fchown(&file, Some(old.uid()), Some(old.gid())) {
                log::debug!("cannot keep the owner of {}: {error}", shown(destination));
            }
        }
        if let Err(error) = file.set_permissions(old.permissions()) {
            log::debug!("cannot keep the permissions of {}: {error}", shown(destination));
        }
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
