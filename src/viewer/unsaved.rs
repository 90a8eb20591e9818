//! Boards and tours that an earlier run left unsaved.

use super::hub::Hub;
use super::tasks::{Activity, Awaited};
use crate::io::format::ReadOptions;
use crate::life::numbers::{counted, grouped};
use crate::render::Thumbnail;
use crate::session::{DRAFT, JournalSummary, SessionAction};
use crate::tour::Tour;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

/// A larger board is not read just to be shown.
const MAX_SHOWN: u64 = 64 << 20;

pub(crate) struct UnsavedItem {
    pub journal: PathBuf,
    pub edited: Option<SystemTime>,
    /// `None` until it has been read, and if it cannot be.
    pub likeness: Option<Likeness>,
}

pub(crate) struct Likeness {
    pub name: String,
    pub detail: String,
    pub picture: Option<Arc<[Thumbnail]>>,
}

impl Likeness {
    fn read(path: &Path, options: &ReadOptions) -> anyhow::Result<Self> {
        if path.extension().is_some_and(|extension| extension == DRAFT) {
            let Tour { title, stops, .. } = Tour::load(path, options)?;
            let detail = format!("a tour of {}", counted(stops.len() as u64, "stop"));
            return Ok(Self { name: title, detail, picture: None });
        }
        let JournalSummary { name, generation, likeness, rule } =
            JournalSummary::read(path, options)?;
        let picture =
            Thumbnail::of(&likeness, &rule, Thumbnail::square_around(likeness.bounds()), 96);
        Ok(Self {
            name: name.unwrap_or_else(|| "A drawing".into()),
            detail: format!("generation {}", grouped(generation)),
            picture: Some(Arc::new([picture])),
        })
    }
}

#[derive(Default)]
pub(crate) struct Unsaved {
    /// Newest first.
    pub boards: Vec<UnsavedItem>,
    pub is_put_off: bool,
    unread: Vec<PathBuf>,
    reading: Awaited<PathBuf, Likeness>,
}

impl Unsaved {
    /// `journals` are oldest first.
    pub(super) fn in_journals(journals: Vec<PathBuf>) -> Self {
        let board = |journal: &PathBuf| UnsavedItem {
            edited: journal.metadata().and_then(|file| file.modified()).ok(),
            journal: journal.clone(),
            likeness: None,
        };
        Self {
            boards: journals.iter().rev().map(board).collect(),
            unread: journals,
            ..Self::default()
        }
    }

    /// For one that is being restored.
    pub(super) fn take(&mut self, journal: &Path) {
        self.boards.retain(|board| board.journal != journal);
        self.is_put_off = true;
    }

    pub(super) fn restore(&mut self, hub: &mut Hub, journal: PathBuf) {
        self.take(&journal);
        hub.order(Activity::Restoring, SessionAction::Restore(journal, hub.read_options()));
    }

    pub(super) fn discard(&mut self, journal: &Path) {
        for board in self.boards.extract_if(.., |board| board.journal == journal) {
            drop(std::fs::remove_file(board.journal));
        }
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        while let Some((journal, outcome)) = hub.outcome(&mut self.reading) {
            if let Some(board) = self.boards.iter_mut().find(|board| board.journal == journal) {
                board.likeness = outcome.ok();
            }
        }
        if self.reading.is_empty()
            && let Some(journal) = self.unread.pop()
        {
            let path = journal.clone();
            let read = hub.spawn(Activity::Optional, move |progress| {
                let (max_bytes, progress) = (MAX_SHOWN, progress.clone());
                let options = ReadOptions { max_bytes, progress, ..ReadOptions::default() };
                Likeness::read(&path, &options)
            });
            self.reading.add(journal, read);
        }
    }
}
