//! Keeps unsaved edits on disk, and offers them back after a quit or a crash.
//!
//! Each board that is drawn on gets a journal. A running Teem locks its `.lock` file, so that
//! another does not take its journals for abandoned ones.

use super::Viewer;
use crate::io::folders::{Folders, store};
use crate::io::format::ReadOptions;
use crate::life::progress::Progress;
use crate::session::{Journal, Session};
use anyhow::Context;
use std::fs::{self, File};
use std::io::{self, BufReader};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

/// The most that a crash can lose.
const INTERVAL: Duration = Duration::from_millis(400);

pub(crate) struct Autosave {
    folder: Option<PathBuf>,
    run_name: String,
    lock: Option<File>,
    /// Journals from earlier runs, oldest first.
    pub abandoned: Vec<PathBuf>,
    /// The last drawing that is safe, in a journal or in the user's own file.
    kept: Option<u64>,
    /// The last drawing that is in the user's own file.
    saved: Option<u64>,
    is_writing: bool,
    not_before: Instant,
    /// The journal that the board was restored from, to remove once the board has its own.
    superseded: Option<PathBuf>,
}

impl Autosave {
    pub(super) fn new(folders: Option<&Folders>) -> Self {
        let folder = folders.map(|folders| folders.autosaves.clone());
        let millis = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        Self {
            abandoned: folder.as_deref().map(abandoned_in).unwrap_or_default(),
            folder,
            run_name: format!("{millis:015}x{:08x}", fastrand::u32(..)),
            lock: None,
            kept: None,
            saved: None,
            is_writing: false,
            not_before: Instant::now(),
            superseded: None,
        }
    }

    fn journal_path(&self, origin: u64) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.{origin:09}.journal", self.run_name)))
    }

    fn take_lock(&mut self) -> io::Result<()> {
        if let (Some(folder), None) = (&self.folder, &self.lock) {
            fs::create_dir_all(folder)?;
            let file = File::create(folder.join(format!("{}.lock", self.run_name)))?;
            // Where files cannot be locked, the journal is still worth having.
            drop(file.try_lock());
            self.lock = Some(file);
        }
        Ok(())
    }

    pub(super) fn note_saved(&mut self, origin: u64, drawing: Option<u64>) {
        if self.kept <= drawing {
            (self.kept, self.saved) = (drawing, drawing);
            drop(self.journal_path(origin).map(fs::remove_file));
        }
    }

    pub(super) fn discard_abandoned(&mut self) {
        self.abandoned.drain(..).for_each(|path| drop(fs::remove_file(path)));
    }
}

fn abandoned_in(folder: &Path) -> Vec<PathBuf> {
    let files: Vec<PathBuf> =
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    let with_extension = |wanted: &'static str| {
        files.iter().filter(move |path| path.extension().is_some_and(|found| found == wanted))
    };
    let is_held = |lock: &Path| {
        File::open(lock)
            .is_ok_and(|file| matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)))
    };
    with_extension("lock")
        .filter(|lock| !is_held(lock))
        .for_each(|lock| drop(fs::remove_file(lock)));
    let is_abandoned =
        |journal: &&PathBuf| !journal.with_extension("").with_extension("lock").exists();
    let mut journals: Vec<PathBuf> =
        with_extension("journal").filter(is_abandoned).cloned().collect();
    journals.sort();
    journals
}

impl Viewer {
    /// How long until there are edits to write, if there are any.
    pub fn autosave_due_in(&self) -> Option<Duration> {
        let (autosave, drawing) = (&self.autosave, self.status.last_drawing);
        let is_behind = autosave.folder.is_some()
            && drawing.is_some()
            && drawing != autosave.kept
            && !autosave.is_writing;
        is_behind.then(|| autosave.not_before.saturating_duration_since(Instant::now()))
    }

    pub(super) fn tick_autosave(&mut self) {
        if self.autosave_due_in() == Some(Duration::ZERO) {
            self.autosave_now();
        }
    }

    /// Before the board is replaced, so that its last strokes are not missed.
    pub(super) fn autosave_if_behind(&mut self) {
        if self.status.last_drawing != self.autosave.kept {
            self.autosave_now();
        }
    }

    pub(super) fn autosave_now(&mut self) {
        let drawing = self.status.last_drawing;
        if drawing.is_none() || drawing == self.autosave.saved || self.autosave.folder.is_none() {
            self.autosave.kept = drawing;
            return;
        }
        (self.autosave.is_writing, self.autosave.kept) = (true, drawing);
        let capture =
            |session: &mut Session, _: &Progress| Ok((session.journal(), session.origin().id));
        self.on_board(None, capture, move |viewer, (journal, origin)| {
            let Some(path) = viewer.autosave.journal_path(origin) else { return };
            let locked = viewer.autosave.take_lock();
            let write = move |_: &Progress| {
                let outcome = locked.and_then(|()| store(&path, |file| journal.write(file)));
                Ok(outcome.with_context(|| {
                    format!("cannot keep your edits safe in {}", path.with_file_name("").display())
                }))
            };
            viewer.in_background(None, write, move |viewer, outcome| {
                let autosave = &mut viewer.autosave;
                (autosave.is_writing, autosave.not_before) = (false, Instant::now() + INTERVAL);
                match outcome {
                    Ok(()) => drop(autosave.superseded.take().map(fs::remove_file)),
                    Err(error) => return viewer.report(&error),
                }
                // The user's own save may have overtaken this one.
                if autosave.saved == drawing {
                    autosave.note_saved(origin, drawing);
                }
            });
        });
    }

    pub(super) fn restore_abandoned(&mut self) {
        let Some(path) = self.autosave.abandoned.pop() else { return };
        self.end_tour();
        self.set_running(false);
        self.autosave_if_behind();
        let options = self.read_options();
        let restore = move |session: &mut Session, progress: &Progress| {
            let read = || {
                Journal::read(
                    BufReader::new(File::open(&path)?),
                    &ReadOptions { progress: progress.clone(), ..options },
                )
            };
            let journal = read().with_context(|| format!("cannot restore {}", path.display()))?;
            session.restore(&journal, progress)?;
            Ok(path)
        };
        self.on_board(Some("Restoring"), restore, |viewer, path| {
            viewer.autosave.superseded = Some(path)
        });
    }
}
