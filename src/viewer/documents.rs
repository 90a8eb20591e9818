//! Opening boards, and choosing files.

use super::event::{Event, Opening};
use super::exports::ExportRequest;
use super::hub::Hub;
use super::own_files::{OwnFiles, Stored};
use super::question::Question;
use super::saving::{SaveTarget, Saves};
use super::source::Source;
use super::tasks::{Activity, Awaited};
use crate::io::files::{OwnFile, is_ambiguous_b0};
use crate::io::format::Loaded;
use crate::render::camera::Pixels;
use crate::session::{Origin, SessionAction};
use crate::tour::Tour;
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
    reading: Awaited<(Source, Opening), Loaded>,
    /// With whether the old board was running.
    opening: Awaited<(Opening, bool), ()>,
    saves: Saves,
    dialogs: Awaited<(FilePurpose, Instant), Option<PathBuf>>,
}

impl Documents {
    /// Notes that `origin` is what `file` holds.
    pub(super) fn adopt(&mut self, origin: Origin, file: Option<OwnFile>) -> Origin {
        let Some(file) = file else { return origin };
        let origin = origin.read_from(Some(&file.path));
        let stored = Stored { origin: origin.id, last_edit: None, generation: origin.generation() };
        self.own_files.note(file, stored);
        origin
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

    pub(super) fn read(&mut self, hub: &mut Hub, source: Source, opening: Opening) {
        self.cancel_loading();
        let purpose = (source.clone(), opening);
        let options = hub.read_options();
        let read = hub.spawn(Activity::Loading, move |progress| {
            let mut loaded = source.read(options, progress)?;
            loaded.pattern.place_on(loaded.pattern.grid)?;
            Ok(loaded)
        });
        self.reading.add(purpose, read);
    }

    pub(super) fn open(
        &mut self,
        hub: &mut Hub,
        order: SessionAction,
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

    pub(super) fn save(&mut self, hub: &mut Hub, target: SaveTarget) {
        self.saves.start(hub, target);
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
        while let Some(((source, opening), outcome)) = hub.outcome(&mut self.reading) {
            match outcome {
                Ok(Loaded { pattern, contents }) => {
                    hub.notices.warn_of(&contents.omissions);
                    let file = source.path().map(|path| OwnFile::new(&path, contents));
                    hub.events.push_back(Event::PatternRead(Box::new(pattern), file, opening))
                }
                Err(error) if is_ambiguous_b0(&error) => {
                    hub.events.push_back(Event::Ask(Question::b0_cells(&source)))
                }
                Err(error) => self.refuse(hub, source.path(), error),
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
        self.saves.collect(hub, &mut self.own_files);
    }
}
