//! Films a tour, by playing it in a viewer of its own whose clock is the film's.

use crate::annotation::Annotations;
use crate::engine::Context;
use crate::film::FilmWriter;
use crate::life::progress::Progress;
use crate::render::camera::Pixels;
use crate::render::export::Medium;
use crate::render::{Palette, Scene};
use crate::session::{Request, Session};
use crate::tour::Tour;
use crate::viewer::Viewer;
use anyhow::{Result, bail, ensure};
use std::path::PathBuf;
use std::sync::Arc;

pub(crate) struct TourFilm {
    pub tour: Arc<Tour>,
    pub path: PathBuf,
    pub pixels: Pixels,
    /// For the stops that name none.
    pub palette: &'static Palette,
    pub frame_rate: Option<u32>,
    pub most_frames: Option<u64>,
}

/// Adds a frame of the board as it is, and hands the reel back.
struct AddFrame(Box<FilmWriter>, Scene, Annotations, Progress);

impl Request for AddFrame {
    type Reply = Box<FilmWriter>;

    fn run(self, session: &mut Session, _: &Progress) -> Result<Self::Reply> {
        let Self(mut writer, scene, legend, progress) = self;
        writer.add(session, session.generation(), scene, &legend, &progress)?;
        Ok(writer)
    }
}

impl TourFilm {
    pub fn record(self, context: &Context, progress: &Progress) -> Result<()> {
        let is_film = Medium::of(&self.path)? != Medium::Png;
        ensure!(is_film, "a PNG holds one frame; write a .gif or an .mp4");
        let mut viewer = Viewer::new(context, None, Arc::new(|| {}))?;
        viewer.hub.outer = progress.clone();
        viewer.preferences.settings.palette = self.palette.name.into();
        viewer.appearance.is_presenting = true;
        viewer.navigator.resize(self.pixels, self.pixels.default_ratio());
        let palette = self.tour.stops[0].showing.palette.unwrap_or(self.palette);
        let first = Scene { palette, ..viewer.scene() };
        let mut writer =
            Box::new(FilmWriter::create(&self.path, self.pixels, first, self.frame_rate)?);
        let (frame_rate, most_frames) =
            (f64::from(writer.frame_rate), self.most_frames.unwrap_or(u64::MAX));
        let expected_frames = most_frames.min((self.tour.length() * frame_rate) as u64);
        viewer.advance_film(0.0);
        viewer.start_tour(self.tour, 0);
        viewer.finish_tasks();
        for frame in 0..most_frames {
            if frame > 0 {
                viewer.advance_film(1.0 / frame_rate);
            }
            progress.report(frame, expected_frames.max(frame + 1))?;
            if let Some(error) = viewer.hub.notices.errors().next() {
                bail!("at stop {}: {error}", viewer.tour.as_ref().map_or(1, |it| it.index + 1));
            } else if viewer.tour.is_none() {
                break;
            }
            context.check_device()?;
            let (scene, legend) = (Scene { is_moving: false, ..viewer.scene() }, viewer.legend());
            writer = viewer.hub.ask_and_wait(AddFrame(
                writer,
                scene,
                legend,
                progress.without_reports(),
            ))?;
        }
        Ok(writer.finish()?)
    }
}
