//! The commands that open, save, export and restore files.

use super::opening::{open, open_entry, read_and_open};
use super::{exports, saving, tours};
use crate::io::collection::Entry;
use crate::io::disk::is_same;
use crate::io::printable::shown;
use crate::io::soup_image::load_soup_image;
use crate::session::{Origin, SessionAction};
use crate::tour::is_tour_file;
use crate::viewer::appearance::Panel;
use crate::viewer::command::FileCommand;
use crate::viewer::documents::FilePurpose;
use crate::viewer::question::Question;
use crate::viewer::source::Source;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use crate::viewer::unsaved::is_draft;
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// A missing system dialog looks like one that was cancelled, but sooner than a user could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(400);

pub(super) fn execute(viewer: &mut Viewer, command: FileCommand) -> Result<()> {
    use FileCommand::*;
    match command {
        Open(source) => open_source(viewer, source),
        Save => match viewer.documents.own_files.path(&viewer.board.status) {
            Some(_) => saving::save_board(viewer, None)?,
            None => viewer.appearance.panel = Some(Panel::Save),
        },
        UseFile(purpose, path) => use_file(viewer, purpose, path)?,
        ShowDialog(purpose, suggestion) => show_dialog(viewer, purpose, &suggestion),
        Restore(path) => {
            viewer.unsaved.take(&path);
            if is_draft(&path) {
                tours::restore(viewer, path);
            } else {
                viewer.appearance.panel.take_if(|panel| *panel == Panel::Restore);
                open(viewer, SessionAction::Restore(path, viewer.board.read_options()), |_| {});
            }
        }
        Discard(path) => viewer.unsaved.discard(&path),
        PutOffRestoring => viewer.unsaved.is_put_off = true,
    }
    Ok(())
}

fn open_source(viewer: &mut Viewer, source: Source) {
    let path = source.path();
    match source {
        Source::File(path) if is_tour_file(&path) => tours::open_file(viewer, path),
        Source::Library(entry) => open_entry(viewer, Origin::from_library(entry, &[]), entry),
        Source::Collection(Entry::Machine(_)) => {
            read_and_open(viewer, source, Viewer::show_machine)
        }
        _ => read_and_open(viewer, source, |viewer| {
            viewer.navigator.is_following = false;
            if let Some(path) = path {
                viewer.preferences.note_recent(&path, &mut viewer.notices);
            }
            viewer.follow_script(None, None);
        }),
    }
}

fn use_file(viewer: &mut Viewer, purpose: FilePurpose, chosen: PathBuf) -> Result<()> {
    let path = purpose.complete(chosen.clone());
    // The system's dialog has asked about replacing only the name that was typed.
    if path != chosen && path.exists() {
        viewer.question = Some(Question::replace_file(purpose, path));
        return Ok(());
    }
    viewer.appearance.panel = None;
    viewer.documents.failed_path = None;
    match purpose {
        FilePurpose::Open => open_source(viewer, Source::File(path)),
        FilePurpose::SoupImage => read_soup_image(viewer, path),
        FilePurpose::Save | FilePurpose::SaveTour if is_tour_file(&path) => {
            viewer.appearance.panel = Some(Panel::Stops);
            saving::save_tour(viewer, Some(path));
        }
        FilePurpose::Save => saving::save_board(viewer, Some(path))?,
        FilePurpose::SaveTour => {
            let error = anyhow!("cannot save {}: a tour's name must end in .toml", shown(&path));
            return Err(viewer.documents.fail(path, error));
        }
        _ if is_own_file(viewer, &path) => {
            let name = shown(&path);
            let error = anyhow!("cannot export to {name}: the board or the tour came from it");
            return Err(viewer.documents.fail(path, error));
        }
        FilePurpose::Graph => exports::export_graph(viewer, path),
        FilePurpose::Export(request) => exports::film_board(viewer, path, request)?,
        FilePurpose::FilmTour(tour, pixels) => exports::film_tour(viewer, path, tour, pixels)?,
    }
    Ok(())
}

fn read_soup_image(viewer: &mut Viewer, path: PathBuf) {
    viewer.appearance.panel = Some(Panel::NewBoard);
    let task = viewer.tasks.spawn(Activity::Reading, move |_| load_soup_image(&path));
    viewer.on_success(task, |viewer, image| viewer.new_boards.image = Some(image.into()));
}

fn is_own_file(viewer: &Viewer, path: &Path) -> bool {
    let board_path = viewer.documents.own_files.path(&viewer.board.status);
    let tour_path = viewer.own_tour.file().map(|file| file.path);
    [board_path, tour_path].iter().flatten().any(|own| is_same(own, path))
}

fn show_dialog(viewer: &mut Viewer, purpose: FilePurpose, suggestion: &Path) {
    let dialog = match suggestion.parent().zip(suggestion.file_name()) {
        Some((folder, name)) if !suggestion.is_dir() => {
            rfd::FileDialog::new().set_directory(folder).set_file_name(name.to_string_lossy())
        }
        _ => rfd::FileDialog::new().set_directory(suggestion),
    };
    let is_opening = matches!(purpose, FilePurpose::Open | FilePurpose::SoupImage);
    let shown_at = Instant::now();
    let task = viewer.tasks.spawn(Activity::Optional, move |_| {
        Ok(if is_opening { dialog.pick_file() } else { dialog.save_file() })
    });
    viewer.on_result(task, move |viewer, chosen| {
        let chosen = chosen?;
        viewer.documents.lacks_dialog = chosen.is_none() && shown_at.elapsed() < QUICKEST_CANCEL;
        chosen.map_or(Ok(()), |path| use_file(viewer, purpose, path))
    });
}
