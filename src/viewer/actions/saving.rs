//! Saves boards and tours on worker threads, one at a time.
//!
//! With no chosen path, a save goes to the board's or the tour's own file. That file is looked up
//! just before writing, because an earlier save or open can change which it is and what it holds.

use crate::io::disk::AtomicFile;
use crate::io::files::{self, OwnFile};
use crate::io::format::{self, FileContents};
use crate::io::printable::shown;
use crate::life::progress::Progress;
use crate::session::{ReadPattern, SessionAction};
use crate::tour::Tour;
use crate::viewer::appearance::Panel;
use crate::viewer::notices::is_cancellation;
use crate::viewer::own_tour::TourFile;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use anyhow::{Context, Result, ensure};
use std::io::Write;
use std::path::{Path, PathBuf};

enum SaveResult {
    /// The losses describe what the format could not hold.
    Saved {
        path: PathBuf,
        losses: Option<String>,
    },
    Failed(PathBuf, anyhow::Error),
    /// There is no own file, or it holds something that saving would destroy.
    NeedsName,
}

/// The user has already agreed to replace any file at a `chosen` path.
pub(super) fn save_board(viewer: &mut Viewer, chosen: Option<PathBuf>) -> Result<()> {
    if let Some(path) = &chosen
        && let Err(error) = files::check_target(path)
    {
        viewer.appearance.panel = Some(Panel::Save);
        return Err(viewer.documents.fail(path.clone(), error));
    }
    let own_files = viewer.documents.own_files.clone();
    let runner = viewer.board.runner.handle();
    let board = viewer.board.ask(Activity::Saving, ReadPattern);
    let task = board.then_in(&mut viewer.documents.saves, move |(pattern, mark), progress| {
        let own_path = || {
            let file = own_files.get(mark.origin)?;
            file.overwrite_problem_for(&pattern.rule).is_none().then(|| file.path.clone())
        };
        let Some(path) = chosen.or_else(own_path) else { return Ok(SaveResult::NeedsName) };
        let format = match files::save_with(&pattern, &path, progress) {
            Ok(format) => format,
            Err(error) => return Ok(SaveResult::Failed(path, error.into())),
        };
        let file = OwnFile::new(&path, FileContents::written(&pattern, format));
        let path = file.path.clone();
        own_files.note_saved(file, mark, pattern.generation);
        // The file takes the place of the journal only if it holds the rule and the grid.
        if format::keeps_rule_and_grid(&pattern, format) {
            runner.submit(SessionAction::NoteSaved(mark), Progress::default());
        }
        Ok(SaveResult::Saved { path, losses: format::losses(&pattern, format) })
    });
    viewer.on_result(task, |viewer, result| {
        let result = result?;
        match &result {
            // This makes quitting wait until the runner has heard of the save.
            SaveResult::Saved { .. } => {
                viewer.board.order(Activity::Autosaving, SessionAction::Nothing)
            }
            SaveResult::Failed(_, error) if is_cancellation(error) => {}
            _ => viewer.appearance.panel = Some(Panel::Save),
        }
        announce(viewer, result)
    });
    Ok(())
}

pub(super) fn save_tour(viewer: &mut Viewer, chosen: Option<PathBuf>) {
    let draft = viewer.own_tour.editor.draft();
    if viewer.own_tour.capturing.is_running() {
        // A stop is on its way through the runner's queue, and belongs in the file.
        let turn = viewer.board.ask(Activity::Autosaving, SessionAction::Nothing);
        let turn = viewer.own_tour.capturing.follow(turn);
        viewer.on_success(turn, move |viewer, ()| save_draft(viewer, draft, chosen));
    } else {
        save_draft(viewer, draft, chosen);
    }
}

fn save_draft(viewer: &mut Viewer, draft: usize, chosen: Option<PathBuf>) {
    let tour = viewer.own_tour.editor.drafts()[draft].clone();
    let files = viewer.own_tour.files.clone();
    let saves = &mut viewer.own_tour.saves;
    let task = viewer.tasks.spawn_in(saves, Activity::Saving, move |progress| {
        let own_path = || {
            let file = files.lock().get(&draft)?.file.clone();
            file.overwrite_problem().is_none().then_some(file.path)
        };
        let Some(path) = chosen.or_else(own_path) else { return Ok(SaveResult::NeedsName) };
        let written = write_tour(&tour, &path, progress);
        if let Err(error) = written.with_context(|| format!("cannot save {}", shown(&path))) {
            return Ok(SaveResult::Failed(path, error));
        }
        let file = OwnFile::of_tour(&path, Default::default());
        files.lock().insert(draft, TourFile { file, tour });
        Ok(SaveResult::Saved { path, losses: None })
    });
    viewer.on_result(task, |viewer, result| {
        if let Ok(SaveResult::NeedsName) = result {
            viewer.appearance.panel = Some(Panel::SaveTour);
        }
        announce(viewer, result?)
    });
}

fn write_tour(tour: &Tour, path: &Path, progress: &Progress) -> Result<()> {
    ensure!(!tour.stops.is_empty(), "the tour has no stops yet");
    let mut file = AtomicFile::create(path)?;
    file.write_all(tour.text(progress)?.as_bytes())?;
    Ok(file.commit()?)
}

fn announce(viewer: &mut Viewer, result: SaveResult) -> Result<()> {
    match result {
        SaveResult::Saved { path, losses } => {
            let losses = losses.map(|losses| format!(", but {losses}")).unwrap_or_default();
            viewer.notices.inform(format!("Saved {}{losses}.", shown(&path)));
            viewer.preferences.note_recent(&path, &mut viewer.notices);
        }
        SaveResult::Failed(path, error) => return Err(viewer.documents.fail(path, error)),
        SaveResult::NeedsName => {}
    }
    Ok(())
}
