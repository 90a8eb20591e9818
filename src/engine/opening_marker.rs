//! Remembers that a launch died while it opened an adapter, which a driver's crash leaves no other
//! way to report.
//!
//! While a process opens an adapter, it holds the lock on a file that names it. The system releases
//! the lock if the process dies, and the file stays.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// The marker files of one adapter and driver.
pub(super) struct OpeningMarkers {
    folder: PathBuf,
    prefix: String,
}

impl OpeningMarkers {
    pub fn new(folder: &Path, driver_key: &str) -> Self {
        Self {
            folder: folder.into(),
            prefix: format!("{:08x}-", crc32fast::hash(driver_key.as_bytes())),
        }
    }

    pub fn has_crashed(&self) -> bool {
        self.abandoned().next().is_some()
    }

    /// Runs `open` under a marker. If the process survives that, earlier crashes are forgotten.
    pub fn around<T>(&self, open: impl FnOnce() -> T) -> T {
        let marker = self.create().inspect_err(|error| log::debug!("no marker was made: {error}"));
        let outcome = open();
        // The file is emptied while it is locked, in case another process has it open already.
        let cleared = marker.and_then(|marker| marker.as_file().set_len(0));
        if let Err(error) = cleared.and(self.abandoned().try_for_each(std::fs::remove_file)) {
            log::debug!("a marker was not removed: {error}");
        }
        outcome
    }

    /// A marker is empty until it is locked, so that no other process takes it to be abandoned.
    fn create(&self) -> io::Result<tempfile::NamedTempFile> {
        std::fs::create_dir_all(&self.folder)?;
        let mut marker = tempfile::Builder::new().prefix(&self.prefix).tempfile_in(&self.folder)?;
        marker.as_file().lock()?;
        marker.write_all(b"Teem was opening an adapter.\n")?;
        Ok(marker)
    }

    fn abandoned(&self) -> impl Iterator<Item = PathBuf> {
        let is_abandoned = |file: File| {
            file.try_lock_shared().is_ok() && file.metadata().is_ok_and(|facts| facts.len() > 0)
        };
        let entries = std::fs::read_dir(&self.folder).into_iter().flatten().flatten();
        entries
            .filter(|entry| entry.file_name().to_string_lossy().starts_with(&self.prefix))
            .map(|entry| entry.path())
            .filter(move |path| File::open(path).is_ok_and(is_abandoned))
    }
}

#[test]
fn a_launch_that_is_still_opening_an_adapter_has_not_crashed() {
    let folder = tempfile::tempdir().unwrap();
    let [ours, other] = ["ours", "other"].map(|key| OpeningMarkers::new(folder.path(), key));
    assert!(!ours.around(|| ours.has_crashed()));
    let (file, _) = ours.create().unwrap().keep().unwrap();
    file.unlock().unwrap();
    assert!(ours.has_crashed() && !other.has_crashed());
    ours.around(|| {});
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}
