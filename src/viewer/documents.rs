//! Opening and saving boards, and choosing files.

use super::event::{Event, Opening};
use super::exports::ExportRequest;
use super::hub::Hub;
use super::notices::is_cancellation;
use super::own_files::{OwnFiles, Stored};
use super::source::Source;
use super::tasks::{Activity, Awaited};
use super::tours::Tour;
use crate::io::files::{self, shown};
use crate::io::format::{self, Format, Loaded};
use crate::life::pattern::Pattern;
use crate::render::camera::Pixels;
use crate::session::{Mark, Order, Origin, ReadPattern};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// A missing system dialog looks like one that was cancelled, but quicker than any hand.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

#[derive(Clone, Debug)]
pub(crate) enum FilePurpose {
    Open,
    Save,
    Export(ExportRequest),
    Graph,
    SaveTour,
    FilmTour(Arc<Tour>, Pixels),
}

impl FilePurpose {
    /// Gives the usual extension to a name that is to be written and has none.
    pub fn complete(&self, path: PathBuf) -> PathBuf {
        match self {
            _ if path.extension().is_some_and(|given| !given.is_empty()) || path.is_dir() => path,
            Self::Open => path,
            Self::Save => path.with_extension("rle"),
            Self::Export(_) => path.with_extension("png"),
            Self::Graph => path.with_extension("csv"),
            Self::SaveTour => path.with_extension("toml"),
            Self::FilmTour(..) => path.with_extension("gif"),
        }
    }
}

#[derive(Default)]
pub(crate) struct Documents {
    pub own_files: OwnFiles,
    /// Of the last file that was to be opened, saved or exported, if that failed.
    pub refused: Option<PathBuf>,
    /// Wayland's are not passed on by winit.
    pub takes_drops: bool,
    pub lacks_dialog: bool,
    reading: Awaited<(Option<PathBuf>, Opening), Loaded>,
    /// With whether the old board was running.
    opening: Awaited<(Opening, bool), ()>,
    fetching: Awaited<(PathBuf, Format), (Pattern, Mark)>,
    /// With the generation. Each ends with what the format could not hold.
    writing: Awaited<(PathBuf, Mark, u64), Option<String>>,
    dialogs: Awaited<(FilePurpose, Instant), Option<PathBuf>>,
}

impl Documents {
    /// Notes that `origin` is what `file` holds.
    pub(super) fn adopt(&mut self, origin: Origin, file: Option<&Path>) -> Origin {
        let stored = Stored { origin: origin.id, last_edit: None, generation: origin.generation() };
        file.into_iter().for_each(|path| self.own_files.note(path, stored));
        origin.read_from(file)
    }

    pub(super) fn refuse(
        &mut self,
        hub: &mut Hub,
        path: Option<PathBuf>,
        error: impl Into<anyhow::Error>,
    ) {
        self.refused = path;
        hub.notices.report(error);
    }

    fn refuse_save(&mut self, hub: &mut Hub, path: PathBuf, error: anyhow::Error) {
        hub.events.extend((!is_cancellation(&error)).then_some(Event::NotSaved));
        self.refuse(hub, Some(path), error);
    }

    pub(super) fn read(&mut self, hub: &mut Hub, source: Source, opening: Opening) {
        self.cancel_loading();
        let path = source.path();
        let options = hub.read_options();
        let read = hub.spawn(Activity::Loading, move |progress| {
            let mut loaded = source.read(options, progress)?;
            loaded.pattern.place_on(loaded.pattern.grid)?;
            Ok(loaded)
        });
        self.reading.add((path, opening), read);
    }

    pub(super) fn open(
        &mut self,
        hub: &mut Hub,
        order: Order,
        opening: Opening,
        was_running: bool,
    ) {
        self.cancel_loading();
        self.opening.add((opening, was_running), hub.ask(Activity::Loading, order));
    }

    pub(super) fn is_opening(&self) -> bool {
        !self.opening.is_empty()
    }

    fn cancel_loading(&self) {
        self.reading.cancel();
        self.opening.cancel();
    }

    pub(super) fn save(&mut self, hub: &mut Hub, path: PathBuf) {
        match files::check_target(&path) {
            Ok(format) => self.fetching.add((path, format), hub.ask(Activity::Saving, ReadPattern)),
            Err(error) => self.refuse_save(hub, path, error.into()),
        }
    }

    pub(super) fn show_dialog(&mut self, hub: &mut Hub, purpose: FilePurpose, suggestion: &Path) {
        let dialog = match suggestion.parent().zip(suggestion.file_name()) {
            Some((folder, name)) if !suggestion.is_dir() => {
                rfd::FileDialog::new().set_directory(folder).set_file_name(name.to_string_lossy())
            }
            _ => rfd::FileDialog::new().set_directory(suggestion),
        };
        let is_opening = matches!(purpose, FilePurpose::Open);
        let answer = hub.spawn(Activity::Optional, move |_| {
            Ok(if is_opening { dialog.pick_file() } else { dialog.save_file() })
        });
        self.dialogs.add((purpose, Instant::now()), answer);
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        while let Some(((path, opening), outcome)) = hub.outcome(&mut self.reading) {
            match outcome {
                Ok(Loaded { pattern, contents }) => {
                    hub.notices.warn_of(&contents.omissions);
                    hub.events.push_back(Event::PatternRead(Box::new(pattern), path, opening))
                }
                Err(error) => self.refuse(hub, path, error),
            }
        }
        while let Some(((opening, was_running), outcome)) = hub.outcome(&mut self.opening) {
            hub.events.push_back(match outcome {
                Ok(()) => Event::Opened(opening),
                Err(error) => {
                    hub.notices.report(error);
                    Event::NotOpened { was_running: was_running && self.opening.is_empty() }
                }
            });
        }
        while let Some(((purpose, shown_at), chosen)) = hub.success(&mut self.dialogs) {
            self.lacks_dialog = chosen.is_none() && shown_at.elapsed() < QUICKEST_CANCEL;
            hub.events.extend(chosen.map(|path| Event::FileChosen(purpose, path)));
        }
        self.collect_saves(hub);
    }

    fn collect_saves(&mut self, hub: &mut Hub) {
        // One at a time, so that the later of two saves to one file is the one that stays.
        while let Some(((path, mark, generation), outcome)) = hub.outcome(&mut self.writing) {
            let losses = match outcome {
                Ok(losses) => losses,
                Err(error) => {
                    self.refuse_save(hub, path, error);
                    continue;
                }
            };
            let Mark { origin, last_edit, .. } = mark;
            self.own_files.note(&path, Stored { origin, last_edit, generation });
            // A format that drops things may have dropped the rule.
            if losses.is_none() || !mark.changes_rule {
                hub.order(Activity::Housekeeping, Order::NoteSaved(mark));
            }
            let losses = losses.map(|losses| format!(", but {losses}")).unwrap_or_default();
            hub.notices.inform(format!("Saved {}{losses}.", shown(&path)));
            hub.events.push_back(Event::UsedFile(path));
        }
        if self.writing.is_empty()
            && let Some(((path, format), (pattern, mark))) = hub.success(&mut self.fetching)
        {
            let (target, generation) = (path.clone(), pattern.generation);
            let write = hub.spawn(Activity::Saving, move |progress| {
                files::save_with(&pattern, &target, progress)?;
                Ok(format::losses(&pattern, format))
            });
            self.writing.add((path, mark, generation), write);
        }
    }
}
