//! Pictures, films and the graph as a table, made in the background.

use super::event::Event;
use super::hub::Hub;
use super::tasks::{Activity, Awaited};
use super::tours::TourFilm;
use crate::annotation::Annotations;
use crate::film::Film;
use crate::io::files::{AtomicFile, shown};
use crate::life::progress::Progress;
use crate::render::Scene;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::Medium;
use crate::session::{Fork, PopulationGraph, Request, Session, SessionAction};
use anyhow::{Context as _, Result};
use std::path::{Path, PathBuf};

#[derive(Clone, Copy, Debug)]
pub(crate) struct ExportRequest {
    pub pixels: Pixels,
    /// A picture has one, whatever this says.
    pub frames: u64,
    pub every: u64,
}

/// Films from the present generation on, and leaves the session at the last frame.
struct Export {
    path: PathBuf,
    request: ExportRequest,
    scene: Scene,
    legend: Annotations,
}

impl Request for Export {
    type Reply = ();

    fn run(self, session: &mut Session, progress: &Progress) -> Result<()> {
        let Self { path, request: ExportRequest { pixels, frames, every }, scene, legend } = self;
        let (first_generation, span) =
            (session.generation(), frames.saturating_sub(1).saturating_mul(every));
        let film = Film {
            path,
            first_generation,
            last_generation: first_generation.saturating_add(span),
            every,
            frame_rate: None,
            pixels,
            scene,
            last_camera: scene.camera,
            legend,
        };
        let outcome = film.record(session, progress);
        session.pause_checkpoints(false);
        Ok(outcome?)
    }
}

#[derive(Default)]
pub(super) struct Exports {
    forking: Awaited<Export, Option<Session>>,
    writing: Awaited<PathBuf, ()>,
}

/// `None` if the name is refused.
fn medium_of(hub: &mut Hub, path: &Path) -> Option<Medium> {
    let refuse =
        |error| hub.events.push_back(Event::Refused(path.into(), anyhow::Error::new(error)));
    let medium = Medium::of(path).map_err(refuse).ok()?;
    medium.caveat(None).into_iter().for_each(|caveat| hub.notices.inform(caveat));
    Some(medium)
}

impl Exports {
    /// Films what the window shows, at another size, on a copy of the board.
    pub fn export(
        &mut self,
        hub: &mut Hub,
        path: PathBuf,
        mut request: ExportRequest,
        seen: Scene,
        legend: Annotations,
    ) {
        match medium_of(hub, &path) {
            None => return,
            Some(Medium::Png) => request.frames = 1,
            Some(_) => {}
        }
        let pixels = seen.split.pane_of(request.pixels);
        let scale = (f64::from(pixels.width) / f64::from(seen.pixels.width))
            .min(f64::from(pixels.height) / f64::from(seen.pixels.height));
        let camera = Camera { zoom: seen.camera.zoom * scale, ..seen.camera };
        let pixel_ratio = seen.pixel_ratio * scale;
        let scene =
            Scene { camera, pixels, pixel_ratio, fade_seconds: 0.0, is_moving: false, ..seen };
        let legend = Annotations { is_presenting: true, shows_graph: true, ..legend };
        self.forking
            .add(Export { path, request, scene, legend }, hub.ask(Activity::Exporting, Fork));
    }

    /// The points that the timeline is drawn from.
    pub fn export_graph(&mut self, hub: &mut Hub, path: PathBuf, board_names: Vec<String>) {
        let graphs = Vec::from_iter(hub.status.curves().map(|(_, graph)| graph.clone()));
        let target = path.clone();
        let write = hub.spawn(Activity::Saving, move |_| {
            write_graphs(&graphs, &board_names, &target)
                .with_context(|| format!("cannot write {}", shown(&target)))
        });
        self.writing.add(path, write);
    }

    pub fn film_tour(&mut self, hub: &mut Hub, film: TourFilm) {
        if medium_of(hub, &film.path).is_some() {
            let (path, context) = (film.path.clone(), hub.runner.context().clone());
            let record =
                hub.spawn(Activity::Exporting, move |progress| film.record(&context, progress));
            self.writing.add(path, record);
        }
    }

    pub fn collect(&mut self, hub: &mut Hub) {
        while let Some((export, fork)) = hub.success(&mut self.forking) {
            let path = export.path.clone();
            if let Some(mut fork) = fork {
                let film =
                    hub.spawn(Activity::Exporting, move |progress| export.run(&mut fork, progress));
                self.writing.add(path, film);
            } else {
                // With no room for a copy, the board itself is filmed, and then put back.
                self.writing.add(path, hub.ask(Activity::Exporting, export));
                hub.order(Activity::Rewinding, SessionAction::Seek(hub.status.generation));
            }
        }
        while let Some((path, outcome)) = hub.outcome(&mut self.writing) {
            match outcome {
                Ok(()) => hub.notices.inform(format!("Exported {}.", shown(&path))),
                Err(error) => hub.events.push_back(Event::Refused(path, error)),
            }
        }
    }
}

/// Boards that are side by side have their names in a third column.
fn write_graphs(graphs: &[PopulationGraph], names: &[String], path: &Path) -> Result<()> {
    let mut file = AtomicFile::create(path)?;
    let mut table = csv::Writer::from_writer(&mut file);
    table.write_record(
        ["generation", "population"].into_iter().chain(names.first().map(|_| "board")),
    )?;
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
