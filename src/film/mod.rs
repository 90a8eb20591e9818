//! Films a session as it runs, or takes one picture of it.

mod frames;
mod writer;

pub(crate) use writer::FilmWriter;

use crate::annotation::Annotations;
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::render::Scene;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::ExportError;
use crate::session::Session;
use frames::FrameMaker;
use std::path::PathBuf;

/// Rows of RGBA pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Picture {
    pub pixels: Pixels,
    pub rgba: Vec<u8>,
}

impl Picture {
    /// Draws the session as it is now, just as a PNG of it would be.
    pub fn of(
        session: &mut Session,
        pixels: Pixels,
        scene: Scene,
        annotations: &Annotations,
        progress: &Progress,
    ) -> Result<Self, ExportError> {
        let mut maker = FrameMaker::new(pixels, None)?;
        let rgba = maker.frame(session, session.generation(), scene, annotations, progress)?;
        Ok(Self { pixels, rgba: rgba.to_vec() })
    }
}

#[derive(Clone)]
pub(crate) struct Film {
    pub path: PathBuf,
    pub first_generation: u64,
    pub last_generation: u64,
    /// Frames are this many generations apart, though the last one may follow sooner.
    pub every: u64,
    pub frame_rate: Option<u32>,
    pub pixels: Pixels,
    /// This is the scene of the first frame. The camera flies from there to `last_camera`.
    pub scene: Scene,
    pub last_camera: Camera,
    pub annotations: Annotations,
}

impl Film {
    /// Writes the film, and leaves the session at the last generation filmed.
    pub fn record(&self, session: &mut Session, progress: &Progress) -> Result<(), ExportError> {
        let Self { first_generation, last_generation, every, scene, .. } = *self;
        let mut writer = FilmWriter::create(&self.path, self.pixels, scene, self.frame_rate)?;
        writer.add(session, first_generation, scene, &self.annotations, progress)?;
        let last_frame = (last_generation - first_generation).div_ceil(every);
        let unreported = progress.without_reports();
        for frame in 1..=last_frame {
            progress.report(frame - 1, last_frame).map_err(BoardError::from)?;
            let generation = first_generation.saturating_add(frame.saturating_mul(every));
            let generation = generation.min(last_generation);
            let part = frame as f64 / last_frame as f64;
            let mut scene = scene;
            if scene.camera != self.last_camera {
                scene.camera = scene.camera.flown_to(self.last_camera, part, scene.pixels);
            }
            writer.add(session, generation, scene, &self.annotations, &unreported)?;
        }
        writer.finish()
    }
}
