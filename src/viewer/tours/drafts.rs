//! Each tour that has been worked on in this window: its file, and the copy that keeps it safe.

use crate::io::files::{AtomicFile, OwnFile, shown};
use crate::io::folders::store;
use crate::io::format::Omissions;
use crate::life::progress::Progress;
use crate::session::{AutosaveLock, DRAFT};
use crate::tour::Tour;
use crate::viewer::command::Panel;
use crate::viewer::event::Event;
use crate::viewer::hub::Hub;
use crate::viewer::saving::SaveTarget;
use crate::viewer::tasks::{Activity, Awaited};
use anyhow::{Context, Result};
use std::collections::VecDeque;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const RETRY_AFTER: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Draft {
    pub latest: Arc<Tour>,
    /// With what it holds.
    pub file: Option<(OwnFile, Arc<Tour>)>,
    /// An earlier run's copy, to remove once it is not needed.
    pub supersedes: Option<PathBuf>,
    /// What its own copy holds.
    pub kept: Option<Arc<Tour>>,
}

impl Draft {
    /// The tour, if it has stops that no file of the user's holds.
    pub fn unsaved(&self) -> Option<&Arc<Tour>> {
        let is_saved = self.file.as_ref().is_some_and(|(_, held)| Arc::ptr_eq(held, &self.latest));
        Some(&self.latest).filter(|tour| !is_saved && !tour.stops.is_empty())
    }

    fn is_safe(&self) -> bool {
        self.unsaved().map(Arc::as_ptr) == self.kept.as_ref().map(Arc::as_ptr)
    }
}

pub(super) struct Drafts {
    pub all: Vec<Draft>,
    /// By number. They are written one at a time, so that the last is the one that stays.
    pub to_save: VecDeque<(usize, SaveTarget)>,
    /// Of the last copy, if that failed.
    pub failed_at: Option<Instant>,
    /// Why stops are not reaching the disk, for as long as they are not.
    pub fault: Option<String>,
    claim: Option<Arc<AutosaveLock>>,
    saving: Awaited<(usize, PathBuf, Arc<Tour>), ()>,
    keeping: Awaited<(usize, Option<Arc<Tour>>), ()>,
}

impl Drafts {
    pub fn kept_in(folder: Option<PathBuf>) -> Self {
        Self {
            all: vec![Draft::default()],
            to_save: VecDeque::new(),
            failed_at: None,
            fault: None,
            claim: folder.map(|folder| Arc::new(AutosaveLock::on(folder))),
            saving: Awaited::default(),
            keeping: Awaited::default(),
        }
    }

    pub fn save(&mut self, hub: &mut Hub) {
        while let Some(((number, path, tour), outcome)) = hub.outcome(&mut self.saving) {
            match outcome {
                Ok(()) => {
                    hub.notices.inform(format!("Saved {}.", shown(&path)));
                    hub.events.push_back(Event::UsedFile(path.clone()));
                    self.all[number].file =
                        Some((OwnFile::of_tour(&path, Omissions::default()), tour));
                }
                Err(error) => hub.events.push_back(Event::Refused(path, error)),
            }
        }
        while self.saving.is_empty()
            && let Some((number, target)) = self.to_save.pop_front()
        {
            let path = match (target, &self.all[number].file) {
                (SaveTarget::Chosen(path), _) => path,
                (SaveTarget::OwnFile, Some((file, _))) if file.objection().is_none() => {
                    file.path.clone()
                }
                (SaveTarget::OwnFile, _) => {
                    hub.events.push_back(Event::NotSaved(Panel::SaveTour));
                    continue;
                }
            };
            let (tour, target) = (self.all[number].latest.clone(), path.clone());
            let purpose = (number, path, tour.clone());
            let write = hub.spawn(Activity::Saving, move |progress| {
                save(&tour, &target, progress)
                    .with_context(|| format!("cannot save {}", shown(&target)))
            });
            self.saving.add(purpose, write);
        }
    }

    pub fn keep_safe(&mut self, hub: &mut Hub) {
        while let Some(((number, kept), outcome)) = hub.outcome(&mut self.keeping) {
            self.failed_at = outcome.is_err().then(Instant::now);
            self.fault = outcome.err().map(|error| format!("{error:#}"));
            if self.fault.is_none() {
                self.all[number].kept = kept;
                self.all[number].supersedes = None;
            }
        }
        if self.all.iter().all(Draft::is_safe) {
            self.fault = None;
        }
        if self.keeping.is_empty()
            && self.failed_at.is_none_or(|at| at.elapsed() > RETRY_AFTER)
            && let Some(claim) = self.claim.clone()
            && let Some(number) = self.all.iter().position(|draft| !draft.is_safe())
        {
            let draft = &self.all[number];
            let (tour, superseded) = (draft.unsaved().cloned(), draft.supersedes.clone());
            let purpose = (number, tour.clone());
            let write = hub.spawn(Activity::Autosaving, move |progress| {
                let folder = claim.folder.display();
                keep(tour.as_deref(), &claim, number, progress)
                    .with_context(|| format!("cannot keep your stops safe in {folder}"))?;
                superseded.into_iter().for_each(|path| drop(std::fs::remove_file(path)));
                Ok(())
            });
            self.keeping.add(purpose, write);
        }
    }
}

fn save(tour: &Tour, path: &Path, progress: &Progress) -> Result<()> {
    anyhow::ensure!(!tour.stops.is_empty(), "the tour has no stops yet");
    let mut file = AtomicFile::create(path)?;
    file.write_all(tour.text(progress)?.as_bytes())?;
    Ok(file.commit()?)
}

fn keep(
    tour: Option<&Tour>,
    claim: &AutosaveLock,
    number: usize,
    progress: &Progress,
) -> Result<()> {
    let path = claim.path(number as u64, DRAFT);
    let Some(tour) = tour else {
        drop(std::fs::remove_file(path));
        return Ok(());
    };
    let text = tour.text(progress)?;
    claim.hold()?;
    Ok(store(&path, |file| file.write_all(text.as_bytes()))?)
}
