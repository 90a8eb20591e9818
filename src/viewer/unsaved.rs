//! Boards and tours that an earlier run left unsaved.

use super::tasks::{Activity, Queue, Tasks};
use crate::io::format::ReadOptions;
use crate::life::numbers::{counted, grouped};
use crate::render::Thumbnail;
use crate::session::{DRAFT, JournalSummary};
use crate::tour::Tour;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

/// A board of more bytes than this is not read just for its picture.
const MAX_SHOWN_BYTES: u64 = 64 << 20;

pub(crate) struct UnsavedItem {
    /// The file is a board's journal or a tour's draft.
    pub path: PathBuf,
    pub edited: Option<SystemTime>,
    /// A worker thread sets this, unless the file cannot be read.
    pub summary: Arc<OnceLock<UnsavedSummary>>,
}

pub(crate) struct UnsavedSummary {
    pub name: String,
    pub detail: String,
    pub picture: Option<Arc<[Thumbnail]>>,
}

pub(super) fn is_draft(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == DRAFT)
}

fn summarise(path: &Path) -> anyhow::Result<UnsavedSummary> {
    let options = ReadOptions { max_bytes: MAX_SHOWN_BYTES, ..ReadOptions::default() };
    if is_draft(path) {
        let Tour { title, stops, .. } = Tour::load(path, &options)?;
        let detail = format!("a tour of {}", counted(stops.len() as u64, "stop"));
        return Ok(UnsavedSummary { name: title, detail, picture: None });
    }
    let JournalSummary { name, generation, preview, rule } = JournalSummary::read(path, &options)?;
    let picture = Thumbnail::of(&preview, &rule, Thumbnail::square_around(preview.bounds()), 96);
    Ok(UnsavedSummary {
        name: name.unwrap_or_else(|| "A drawing".into()),
        detail: format!("generation {}", grouped(generation)),
        picture: Some(Arc::new([picture])),
    })
}

pub(crate) struct Unsaved {
    /// The newest item comes first.
    pub items: Vec<UnsavedItem>,
    /// The offer to restore has been answered, or was made at an earlier launch. A badge on the
    /// File menu then takes the place of its banner.
    pub is_put_off: bool,
}

impl Unsaved {
    /// Lists `paths`, which are oldest first, and reads their summaries one at a time. `offered`
    /// names the files that were offered at the last launch, and is brought up to date.
    pub(super) fn new(paths: Vec<PathBuf>, offered: &mut Vec<String>, tasks: &Tasks) -> Self {
        let names =
            paths.iter().filter_map(|path| Some(path.file_name()?.to_string_lossy().into()));
        let before = std::mem::replace(offered, names.collect());
        let is_put_off = offered.iter().all(|name| before.contains(name));
        let mut queue = Queue::default();
        let mut items = Vec::new();
        for path in paths.into_iter().rev() {
            let edited = path.metadata().and_then(|file| file.modified()).ok();
            let summary = Arc::<OnceLock<_>>::default();
            items.push(UnsavedItem { path: path.clone(), edited, summary: summary.clone() });
            tasks.detach(tasks.spawn_in(&mut queue, Activity::Optional, move |_| {
                match summarise(&path) {
                    Ok(read) => _ = summary.get_or_init(|| read),
                    Err(error) => log::debug!("no summary of {}: {error:#}", path.display()),
                }
                Ok(())
            }));
        }
        Self { items, is_put_off }
    }

    /// Removes an item from the list, because it is being restored.
    pub(super) fn take(&mut self, path: &Path) {
        self.items.retain(|item| item.path != path);
        self.is_put_off = true;
    }

    pub(super) fn discard(&mut self, path: &Path) {
        for item in self.items.extract_if(.., |item| item.path == path) {
            if let Err(error) = std::fs::remove_file(item.path) {
                log::warn!("cannot remove {}: {error}", path.display());
            }
        }
    }
}
