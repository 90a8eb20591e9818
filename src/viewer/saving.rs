//! Saves boards in the background, one at a time, so that the later of two saves is what stays.

use super::command::Panel;
use super::event::Event;
use super::hub::Hub;
use super::notices::is_cancellation;
use super::own_files::{OwnFiles, Stored};
use super::tasks::{Activity, Awaited};
use crate::io::files::{self, OwnFile, shown};
use crate::io::format::{self, FileContents};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::session::{EditVersion, ReadPattern, SessionAction};
use anyhow::Result;
use std::path::{Path, PathBuf};

pub(super) enum SaveTarget {
    /// The board's or the tour's own file. It is looked up just before writing, because a save or
    /// an open that is still under way can change which file that is and what it holds.
    OwnFile,
    /// A file that the user has named, and agreed to replace if it exists.
    Chosen(PathBuf),
}

struct Saved {
    file: OwnFile,
    generation: u64,
    /// What the format could not hold.
    losses: Option<String>,
    /// The file can take the place of the journal.
    keeps_rule_and_grid: bool,
}

#[derive(Default)]
pub(super) struct Saves {
    fetching: Awaited<SaveTarget, (Pattern, EditVersion)>,
    writing: Awaited<(PathBuf, EditVersion), Saved>,
}

impl Saves {
    pub fn start(&mut self, hub: &mut Hub, target: SaveTarget) {
        if let SaveTarget::Chosen(path) = &target
            && let Err(error) = files::check_target(path)
        {
            return refuse(hub, path.clone(), error.into());
        }
        self.fetching.add(target, hub.ask(Activity::Saving, ReadPattern));
    }

    pub fn collect(&mut self, hub: &mut Hub, own_files: &mut OwnFiles) {
        while let Some(((path, mark), outcome)) = hub.outcome(&mut self.writing) {
            match outcome {
                Ok(saved) => note_saved(hub, own_files, saved, mark),
                Err(error) => refuse(hub, path, error),
            }
        }
        while self.writing.is_empty()
            && let Some((target, (pattern, mark))) = hub.success(&mut self.fetching)
        {
            let path = match (target, own_files.of(mark.origin)) {
                (SaveTarget::Chosen(path), _) => path,
                (SaveTarget::OwnFile, Some(file))
                    if file.objection_to_pattern(&pattern.rule).is_none() =>
                {
                    file.path.clone()
                }
                (SaveTarget::OwnFile, _) => {
                    hub.events.push_back(Event::NotSaved(Panel::Save));
                    continue;
                }
            };
            let target = path.clone();
            let write =
                hub.spawn(Activity::Saving, move |progress| write(&pattern, &target, progress));
            self.writing.add((path, mark), write);
        }
    }
}

fn write(pattern: &Pattern, path: &Path, progress: &Progress) -> Result<Saved> {
    let format = files::save_with(pattern, path, progress)?;
    Ok(Saved {
        file: OwnFile::new(path, FileContents::written(pattern, format)),
        generation: pattern.generation,
        losses: format::losses(pattern, format),
        keeps_rule_and_grid: format::keeps_rule_and_grid(pattern, format),
    })
}

fn note_saved(hub: &mut Hub, own_files: &mut OwnFiles, saved: Saved, mark: EditVersion) {
    let Saved { file, generation, losses, keeps_rule_and_grid } = saved;
    if keeps_rule_and_grid {
        hub.order(Activity::Autosaving, SessionAction::NoteSaved(mark));
    }
    let losses = losses.map(|losses| format!(", but {losses}")).unwrap_or_default();
    hub.notices.inform(format!("Saved {}{losses}.", shown(&file.path)));
    hub.events.push_back(Event::UsedFile(file.path.clone()));
    own_files.note(file, Stored { origin: mark.origin, last_edit: mark.last_edit, generation });
}

fn refuse(hub: &mut Hub, path: PathBuf, error: anyhow::Error) {
    let was_cancelled = is_cancellation(&error);
    hub.events.push_back(Event::Refused(path, error));
    if !was_cancelled {
        hub.events.push_back(Event::NotSaved(Panel::Save));
    }
}
