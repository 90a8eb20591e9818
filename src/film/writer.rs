//! Writes a film frame by frame. Each is sent to the file as soon as it is drawn, and none is kept.

use super::frames::FrameMaker;
use crate::annotation::Annotations;
use crate::life::progress::Progress;
use crate::render::Scene;
use crate::render::camera::Pixels;
use crate::render::export::{ExportError, ExportFormat, FrameWriter};
use crate::session::Session;
use std::path::Path;

pub(crate) struct FilmWriter {
    maker: FrameMaker,
    writer: FrameWriter,
    pub frame_rate: u32,
}

impl FilmWriter {
    /// See [`FrameMaker::new`] for `pixels`.
    pub fn create(
        path: &Path,
        pixels: Pixels,
        scene: Scene,
        frame_rate: Option<u32>,
    ) -> Result<Self, ExportError> {
        let medium = ExportFormat::of(path)?;
        let frame_rate = frame_rate.unwrap_or(medium.default_frame_rate());
        let maker = FrameMaker::new(pixels, (medium != ExportFormat::Png).then_some(frame_rate))?;
        let writer = FrameWriter::create(path, medium, &Scene { pixels, ..scene }, frame_rate)?;
        Ok(Self { maker, writer, frame_rate })
    }

    /// Adds the frame that [`FrameMaker::frame`] draws.
    pub fn add(
        &mut self,
        session: &mut Session,
        generation: u64,
        scene: Scene,
        annotations: &Annotations,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        let rgba = self.maker.frame(session, generation, scene, annotations, progress)?;
        let own_colours =
            Vec::from_iter(session.rules().flat_map(|rule| scene.colours_of_own(rule)));
        self.writer.use_colours(scene.palette, &own_colours);
        self.writer.add(rgba)
    }

    pub fn finish(self) -> Result<(), ExportError> {
        self.writer.finish()
    }
}
