//! The journals that are waiting to be written. Each board that is edited gets a file of its own.

use super::lock::{AutosaveLock, JOURNAL, STANDBY, remove_autosave};
use super::writer::AutosaveQueue;
use crate::io::folders::store;
use crate::life::progress::Progress;
use crate::session::journal::{Journal, JournalWriter};
use crate::session::origin::Origin;
use crate::session::timeline::EditVersion;
use std::fs::{self, File};
use std::io::{self, BufWriter};
use std::path::PathBuf;

/// A pattern this large takes too long to write once an edit is waiting, so it is written early.
const LARGE_ORIGIN_BYTES: u64 = 16 << 20;

struct OpenJournal {
    origin: u64,
    path: PathBuf,
    writer: JournalWriter,
}

impl Drop for OpenJournal {
    fn drop(&mut self) {
        remove_autosave(&self.path.with_extension(STANDBY));
    }
}

#[derive(Default)]
pub(in crate::session) struct JournalQueue {
    open: Option<OpenJournal>,
    /// This holds at most one journal for each origin, oldest first.
    waiting: Vec<Journal>,
    latest: Option<EditVersion>,
    saved: Option<EditVersion>,
    /// The origins whose files are no longer needed.
    discarded: Vec<u64>,
}

impl JournalQueue {
    pub fn push(&mut self, mut journal: Journal) {
        let version = *self.latest.insert(journal.version());
        let is_outdated = |older: &mut Journal| {
            !older.version().is_edited() || older.version().origin == version.origin
        };
        for older in self.waiting.extract_if(.., is_outdated) {
            // A shortcut can be stored only with its own generation.
            if older.point.generation == journal.point.generation && older.version() == version {
                journal.shortcut = journal.shortcut.take().or(older.shortcut);
            }
        }
        self.waiting.push(journal);
    }

    /// Records that the user has saved this version of the board to a file.
    pub fn note_saved(&mut self, version: EditVersion) {
        self.saved = Some(version);
        if self.latest == self.saved {
            self.waiting.retain(|journal| journal.version().origin != version.origin);
            self.discarded.push(version.origin);
        }
    }

    /// Removes a journal. The open one is only renamed, so that the next edit can add to it.
    fn discard(&self, origin: u64, lock: &AutosaveLock) {
        let path = lock.path(origin, JOURNAL);
        if self.open.as_ref().is_none_or(|open| open.origin != origin) {
            remove_autosave(&path);
        } else if let Err(error) = fs::rename(&path, path.with_extension(STANDBY)) {
            log::debug!("cannot set {} aside: {error}", path.display());
        }
    }

    fn open_for(
        &mut self,
        origin: &Origin,
        lock: &AutosaveLock,
        progress: &Progress,
    ) -> io::Result<&mut OpenJournal> {
        lock.hold()?;
        if let Some(open) = self.open.take().filter(|open| open.origin == origin.id) {
            return Ok(self.open.insert(open));
        }
        let path = lock.path(origin.id, JOURNAL);
        let standby = path.with_extension(STANDBY);
        let writer = store(&standby, |file| JournalWriter::begin(origin, file, progress))?;
        Ok(self.open.insert(OpenJournal { origin: origin.id, path, writer }))
    }

    fn append(&mut self, journal: &Journal, lock: &AutosaveLock) -> io::Result<()> {
        let open = self.open_for(&journal.point.timeline.origin, lock, &Progress::default())?;
        let standby = open.path.with_extension(STANDBY);
        let is_standby = standby.exists();
        let path = if is_standby { &standby } else { &open.path };
        let mut output = BufWriter::new(File::options().append(true).open(path)?);
        open.writer.add(journal, &mut output)?;
        output.into_inner()?.sync_data()?;
        if is_standby { fs::rename(standby, &open.path) } else { Ok(()) }
    }
}

impl AutosaveQueue for JournalQueue {
    const CONTENTS: &str = "edits";

    fn write(&mut self, lock: &AutosaveLock, optional_work: &Progress) -> anyhow::Result<()> {
        while let Some(origin) = self.discarded.pop() {
            self.discard(origin, lock);
        }
        while !self.waiting.is_empty() {
            let journal = self.waiting.remove(0);
            let origin = &journal.point.timeline.origin;
            if Some(journal.version()) == self.saved {
                self.discard(origin.id, lock);
            } else if !journal.version().is_edited() {
                if origin.memory_bytes() >= LARGE_ORIGIN_BYTES
                    && let Err(error) = self.open_for(origin, lock, optional_work)
                {
                    log::debug!("the first edit will have to begin the journal: {error}");
                }
            } else if let Err(error) = self.append(&journal, lock) {
                // The file may end in half an entry, so the next attempt starts it anew.
                self.open = None;
                self.waiting.insert(0, journal);
                return Err(error.into());
            }
        }
        Ok(())
    }
}
