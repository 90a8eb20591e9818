//! Whose the files of unsaved work are. A running Teem locks a `.lock` file with the same first
//! name as its own, so that another does not take them for abandoned ones.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::SystemTime;

// Extensions: of a board's edits, of a journal that has no edit yet, and of a tour.
pub(super) const JOURNAL: &str = "journal";
pub(super) const AHEAD: &str = "ahead";
pub(crate) const DRAFT: &str = "draft";

pub(crate) struct AutosaveLock {
    pub folder: PathBuf,
    name: String,
    lock: OnceLock<File>,
}

impl AutosaveLock {
    pub fn on(folder: PathBuf) -> Self {
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = format!("{millis:015}x{:08x}", fastrand::u32(..));
        Self { folder, name, lock: OnceLock::new() }
    }

    pub fn path(&self, number: u64, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{number:09}.{extension}", self.name))
    }

    /// Comes before anything is written.
    pub fn hold(&self) -> io::Result<()> {
        if self.lock.get().is_none() {
            fs::create_dir_all(&self.folder)?;
            let file = File::create(self.folder.join(format!("{}.lock", self.name)))?;
            // Where files cannot be locked, the work is still worth keeping.
            drop(file.try_lock());
            drop(self.lock.set(file));
        }
        Ok(())
    }
}

/// The journals and drafts of runs that have ended, oldest first. It clears away what else they left.
pub(crate) fn abandoned_work(folder: &Path) -> Vec<PathBuf> {
    let files: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let with_extension = |wanted: &'static str| {
        files.iter().filter(move |path| path.extension().is_some_and(|found| found == wanted))
    };
    let is_held = |lock: &Path| {
        File::open(lock)
            .is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
    };
    let remove = |path: &PathBuf| drop(fs::remove_file(path));
    with_extension("lock").filter(|lock| !is_held(lock)).for_each(remove);
    let is_abandoned = |path: &&PathBuf| !path.with_extension("").with_extension("lock").exists();
    with_extension(AHEAD).filter(is_abandoned).for_each(remove);
    let work = with_extension(JOURNAL).chain(with_extension(DRAFT));
    let mut abandoned: Vec<PathBuf> = work.filter(is_abandoned).cloned().collect();
    abandoned.sort();
    abandoned
}
