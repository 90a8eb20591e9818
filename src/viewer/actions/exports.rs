//! Writes pictures, films and the population graph, in the background.

use crate::annotation::Annotations;
use crate::film::Film;
use crate::io::disk::AtomicFile;
use crate::io::printable::shown;
use crate::life::progress::Progress;
use crate::render::Scene;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::ExportFormat;
use crate::session::{Fork, PopulationGraph, Session, SessionAction};
use crate::tour::{Tour, TourFilm};
use crate::viewer::documents::ExportRequest;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::{Activity, Pending};
use anyhow::{Context as _, Result};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Returns what the window shows, as it looks in a picture of another size.
pub(super) fn look_at_size(viewer: &Viewer, pixels: Pixels) -> (Scene, Annotations) {
    let seen = viewer.scene();
    let pixels = seen.split.pane_of(pixels);
    let scale = (f64::from(pixels.width) / f64::from(seen.pixels.width))
        .min(f64::from(pixels.height) / f64::from(seen.pixels.height));
    let camera = Camera { zoom: seen.camera.zoom * scale, ..seen.camera };
    let pixel_ratio = seen.pixel_ratio * scale;
    let scene = Scene { camera, pixels, pixel_ratio, fade_seconds: 0.0, is_moving: false, ..seen };
    (scene, Annotations { is_presenting: true, shows_graph: true, ..viewer.annotations() })
}

/// Runs `work`, which may move a session in time, on a copy of the board. If there is no room for a copy,
/// it runs on the board itself, which is then put back.
pub(super) fn on_copy_of_board<T: Send + 'static>(
    viewer: &mut Viewer,
    activity: Activity,
    work: impl FnOnce(&mut Session, &Progress) -> Result<T> + Send + 'static,
    then: impl FnOnce(&mut Viewer, Result<T>) -> Result<()> + Send + 'static,
) {
    let task = viewer.board.ask(activity, Fork).then(|fork, progress| match fork {
        Some(mut fork) => work(&mut fork, progress).map(ControlFlow::Break),
        None => Ok(ControlFlow::Continue(work)),
    });
    viewer.on_result(task, move |viewer, result| {
        let work = match result {
            Ok(ControlFlow::Continue(work)) => work,
            Ok(ControlFlow::Break(value)) => return then(viewer, Ok(value)),
            Err(error) => return then(viewer, Err(error)),
        };
        let task = viewer.board.ask(activity, |session: &mut Session, progress: &Progress| {
            let result = work(session, progress);
            session.pause_checkpoints(false);
            result
        });
        viewer.on_result(task, then);
        viewer
            .board
            .order(Activity::Rewinding, SessionAction::Seek(viewer.board.status.generation));
        Ok(())
    });
}

/// Films what the window shows, from the current generation on.
pub(super) fn film_board(viewer: &mut Viewer, path: PathBuf, request: ExportRequest) -> Result<()> {
    let ExportRequest { pixels, frames, every, frame_rate } = request;
    let frames = if medium_of(viewer, &path)? == ExportFormat::Png { 1 } else { frames };
    let (scene, annotations) = look_at_size(viewer, pixels);
    let target = path.clone();
    let record = move |session: &mut Session, progress: &Progress| {
        let first_generation = session.generation();
        let span = frames.saturating_sub(1).saturating_mul(every);
        let film = Film {
            path: target,
            first_generation,
            last_generation: first_generation.saturating_add(span),
            every,
            frame_rate: Some(frame_rate),
            pixels,
            scene,
            last_camera: scene.camera,
            annotations,
        };
        Ok(film.record(session, progress)?)
    };
    on_copy_of_board(viewer, Activity::Exporting, record, |viewer, result| {
        announce(viewer, path, result)
    });
    Ok(())
}

pub(super) fn film_tour(
    viewer: &mut Viewer,
    path: PathBuf,
    tour: Arc<Tour>,
    pixels: Pixels,
) -> Result<()> {
    medium_of(viewer, &path)?;
    let palette = viewer.preferences.settings.palette();
    let film =
        TourFilm { tour, path: path.clone(), pixels, palette, frame_rate: None, max_frames: None };
    let context = viewer.board.runner.context().clone();
    let task = viewer.tasks.spawn(Activity::Exporting, move |it| film.record(&context, it));
    announce_when_done(viewer, path, task);
    Ok(())
}

/// Writes the points that the timeline is drawn from, as CSV.
pub(super) fn export_graph(viewer: &mut Viewer, path: PathBuf) {
    let graphs = Vec::from_iter(viewer.board.status.curves().map(|(_, graph)| graph.clone()));
    let names = viewer.board.status.origin.board_names();
    let target = path.clone();
    let task = viewer.tasks.spawn(Activity::Saving, move |_| {
        write_graphs(&graphs, &names, &target)
            .with_context(|| format!("cannot write {}", shown(&target)))
    });
    announce_when_done(viewer, path, task);
}

/// Boards that are side by side have their names in a third column.
fn write_graphs(graphs: &[PopulationGraph], names: &[String], path: &Path) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    let mut table = csv::Writer::from_writer(&mut file);
    let columns = if names.is_empty() { 2 } else { 3 };
    table.write_record(&["generation", "population", "board"][..columns])?;
    for (board, graph) in graphs.iter().enumerate() {
        for (generation, population) in graph.points() {
            let numbers = [generation.to_string(), population.to_string()];
            table.write_record(numbers.iter().chain(names.get(board)))?;
        }
    }
    table.flush()?;
    drop(table);
    Ok(file.commit()?)
}

/// Returns the medium that a file's name stands for, and tells the user of its limits.
fn medium_of(viewer: &mut Viewer, path: &Path) -> Result<ExportFormat> {
    let medium =
        ExportFormat::of(path).map_err(|error| viewer.documents.fail(path.into(), error))?;
    if let Some(caveat) = medium.caveat(None) {
        viewer.notices.inform(caveat);
    }
    Ok(medium)
}

fn announce_when_done(viewer: &mut Viewer, path: PathBuf, task: Pending<()>) {
    viewer.on_result(task, |viewer, result| announce(viewer, path, result));
}

fn announce(viewer: &mut Viewer, path: PathBuf, result: Result<()>) -> Result<()> {
    result.map_err(|error| viewer.documents.fail(path.clone(), error))?;
    viewer.notices.inform(format!("Exported {}.", shown(&path)));
    Ok(())
}
