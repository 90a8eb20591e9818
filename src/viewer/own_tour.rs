//! The user's own tour: its editor, its file, and the crash-safe copies of its unsaved drafts.

use super::tasks::{Activity, Latest, Queue, Tasks};
use crate::engine::Context;
use crate::io::files::OwnFile;
use crate::io::folders::store;
use crate::life::progress::Progress;
use crate::session::{Autosave, AutosaveLock, AutosaveQueue, DRAFT, EditVersion, remove_autosave};
use crate::tour::{Tour, TourEditor, pictures};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A file, and the tour that it holds.
pub(super) struct TourFile {
    pub file: OwnFile,
    pub tour: Arc<Tour>,
}

pub(crate) struct OwnTour {
    pub editor: TourEditor,
    /// The key is the number of a draft. A save reads and updates this from its own thread.
    pub(super) files: Arc<Mutex<FxHashMap<usize, TourFile>>>,
    autosave: Option<Autosave<DraftQueue>>,
    /// This is what the autosave was last given for each draft that is unsaved.
    autosaved: FxHashMap<usize, Arc<Tour>>,
    pub(super) saves: Queue,
    pub(super) capturing: Latest,
    pub(super) loading: Latest,
    drawing: Latest,
}

/// The drafts that are to be written, by number. `None` removes a draft's copy.
#[derive(Default)]
struct DraftQueue(BTreeMap<usize, Option<Arc<Tour>>>);

impl AutosaveQueue for DraftQueue {
    const CONTENTS: &str = "stops";

    fn write(&mut self, lock: &AutosaveLock, _: &Progress) -> anyhow::Result<()> {
        while let Some(entry) = self.0.first_entry() {
            let path = lock.path(*entry.key() as u64, DRAFT);
            if let Some(tour) = entry.get() {
                let text = tour.text(&Progress::default())?;
                lock.hold()?;
                store(&path, |file| file.write_all(text.as_bytes()))?;
            } else {
                remove_autosave(&path);
            }
            entry.remove();
        }
        Ok(())
    }
}

impl OwnTour {
    pub(super) fn new(autosaves: Option<PathBuf>, tasks: &Tasks) -> Self {
        let waker = tasks.waker.clone();
        Self {
            editor: TourEditor::default(),
            files: Arc::default(),
            autosave: autosaves.map(|folder| Autosave::start(folder, move || waker())),
            autosaved: FxHashMap::default(),
            saves: Queue::default(),
            capturing: Latest::default(),
            loading: Latest::default(),
            drawing: Latest::default(),
        }
    }

    pub fn file(&self) -> Option<OwnFile> {
        Some(self.files.lock().get(&self.editor.draft())?.file.clone())
    }

    pub fn is_unsaved(&self) -> bool {
        self.unsaved(self.editor.draft()).is_some()
    }

    /// Returns a draft's tour, if it has stops that no file of the user's holds.
    fn unsaved(&self, draft: usize) -> Option<Arc<Tour>> {
        let tour = &self.editor.drafts()[draft];
        let is_saved = self.files.lock().get(&draft).is_some_and(|it| Arc::ptr_eq(&it.tour, tour));
        (!is_saved && !tour.stops.is_empty()).then(|| tour.clone())
    }

    /// Starts a new draft from a tour that was read from `path`.
    pub fn open(&mut self, tour: Tour, path: &Path, version: EditVersion) {
        let file = OwnFile::of_tour(path, tour.omissions.clone());
        self.editor.start_draft(tour, version);
        let tour = self.editor.tour().clone();
        self.files.lock().insert(self.editor.draft(), TourFile { file, tour });
    }

    /// Starts a new draft from an earlier run's copy, which is removed once it has been replaced.
    pub(super) fn restore(&mut self, tour: Tour, copy: &Path, version: EditVersion) {
        self.editor.start_draft(tour, version);
        self.autosave_changes();
        if let Some(autosave) = &self.autosave {
            autosave.supersede(copy.into());
        }
    }

    /// Tells the autosave of each draft that has been changed or saved since the last call.
    pub(super) fn autosave_changes(&mut self) {
        let Some(autosave) = &self.autosave else { return };
        for draft in 0..self.editor.drafts().len() {
            let unsaved = self.unsaved(draft);
            let before = match &unsaved {
                Some(tour) => self.autosaved.insert(draft, tour.clone()),
                None => self.autosaved.remove(&draft),
            };
            if before.as_ref().map(Arc::as_ptr) != unsaved.as_ref().map(Arc::as_ptr) {
                autosave.update(move |queue| _ = queue.0.insert(draft, unsaved));
            }
        }
    }

    pub(super) fn flush_autosave(&mut self) {
        self.autosave_changes();
        if let Some(autosave) = &self.autosave {
            autosave.flush();
        }
    }

    pub(super) fn autosave_fault(&self) -> Option<String> {
        self.autosave.as_ref()?.fault()
    }

    pub fn lacks_pictures(&self) -> bool {
        pictures::stops_with_thumbnails(self.editor.tour())
            .iter()
            .any(|stop| stop.picture.get().is_none())
    }

    /// The stops' pictures need a second board, so they are drawn only while they are shown.
    pub(super) fn draw_pictures(&mut self, are_shown: bool, tasks: &Tasks, context: &Context) {
        if !are_shown {
            self.drawing.supersede();
        } else if !self.drawing.is_running() && self.lacks_pictures() {
            let tour = self.editor.tour().clone();
            let context = context.clone();
            let task = tasks.spawn(Activity::Optional, move |progress| {
                Ok(pictures::draw_missing(&tour, &context, progress)?)
            });
            tasks.detach(self.drawing.replace(task));
        }
    }
}
