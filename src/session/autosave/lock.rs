//! A lock file marks the autosaves that belong to a running Teem, so that another Teem does not
//! take them for abandoned ones. Its name is the first part of theirs.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

/// The extension of a board's journal.
pub(super) const JOURNAL: &str = "journal";
/// The extension of a journal that has no unsaved edit, and so is never offered to the user.
pub(super) const STANDBY: &str = "ahead";
/// The extension of an unsaved tour.
pub(crate) const DRAFT: &str = "draft";

pub(crate) struct AutosaveLock {
    pub folder: PathBuf,
    name: String,
    file: OnceLock<File>,
}

impl AutosaveLock {
    pub fn on(folder: PathBuf) -> Self {
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = format!("{millis:015}x{:08x}", fastrand::u32(..));
        Self { folder, name, file: OnceLock::new() }
    }

    pub fn path(&self, number: u64, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{number:09}.{extension}", self.name))
    }

    /// Takes the lock if it is not held yet. This must come before anything is written.
    pub fn hold(&self) -> io::Result<()> {
        if self.file.get().is_none() {
            fs::create_dir_all(&self.folder)?;
            // The file gets its name only once it is locked, or a launch at this moment would take
            // it for that of a run that has ended.
            let unlocked = self.folder.join(format!("{}.locking", self.name));
            let file = File::create(&unlocked)?;
            // Where files cannot be locked, the work is still worth keeping.
            if let Err(error) = file.try_lock() {
                log::warn!("the autosaves cannot be locked: {error}");
            }
            fs::rename(&unlocked, unlocked.with_extension("lock"))?;
            self.file.get_or_init(|| file);
        }
        Ok(())
    }
}

/// Removes an autosave that is no longer needed. A failure only leaves clutter, so it is logged.
pub(crate) fn remove_autosave(path: &Path) {
    if let Err(error) = fs::remove_file(path)
        && error.kind() != ErrorKind::NotFound
    {
        log::warn!("cannot remove {}: {error}", path.display());
    }
}

/// Lists the journals and drafts of runs that have ended, oldest first, and removes their other files.
pub(crate) fn abandoned_work(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    let files: Vec<PathBuf> = entries.flatten().map(|entry| entry.path()).collect();
    let with_extension = |wanted: &'static str| {
        files.iter().filter(move |path| path.extension().is_some_and(|found| found == wanted))
    };
    let is_held = |lock: &Path| {
        File::open(lock)
            .is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
    };
    with_extension("lock").filter(|lock| !is_held(lock)).for_each(|lock| remove_autosave(lock));
    let is_abandoned = |path: &&PathBuf| !path.with_extension("").with_extension("lock").exists();
    with_extension(STANDBY).filter(is_abandoned).for_each(|path| remove_autosave(path));
    let work = with_extension(JOURNAL).chain(with_extension(DRAFT));
    let mut abandoned: Vec<PathBuf> = work.filter(is_abandoned).cloned().collect();
    abandoned.sort();
    abandoned
}
