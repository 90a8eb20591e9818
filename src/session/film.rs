//! Films a session as it runs, or takes one picture of it.

use super::Session;
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::render::Scene;
use crate::render::export::{ExportError, FrameWriter, Medium, PictureMaker};
use std::path::PathBuf;

#[derive(Clone, Debug)]
pub(crate) struct Film {
    pub path: PathBuf,
    pub first_generation: u64,
    pub last_generation: u64,
    /// Generations from one frame to the next. The last frame may follow sooner.
    pub every: u64,
    pub frame_rate: Option<u32>,
}

impl Film {
    /// Leaves the session at the last generation filmed.
    pub fn shoot(
        &self,
        session: &mut Session,
        scene: Scene,
        progress: &Progress,
    ) -> Result<(), ExportError> {
        let medium = Medium::of(&self.path)?;
        let mut maker = PictureMaker::new(session.board().gpu(), scene, medium != Medium::Png)?;
        let frame_rate = self.frame_rate.unwrap_or(medium.usual_frame_rate());
        let mut writer = FrameWriter::create(&self.path, medium, &scene, frame_rate)?;
        maker.first_generation = session.origin().generation();
        let mut generation =
            if medium == Medium::Png { self.last_generation } else { self.first_generation };
        let (mut last_frame, unreported) = (None, progress.without_reports());
        loop {
            let progress_of_seeks = if last_frame.is_none() { progress } else { &unreported };
            // A pane that remembers the last frame need see no more than what came since.
            let earliest = match (last_frame.filter(|_| maker.remembers()), scene.memory()) {
                (Some(last), Some(memory)) if memory.needs_each => last + 1,
                (Some(_), _) => generation,
                (None, _) => maker.first_generation,
            };
            for is_drawing in [false, true] {
                for pane in maker.panes() {
                    let memory = scene.memory().filter(|_| is_drawing != maker.remembers());
                    for earlier in memory.iter().flat_map(|past| past.before(generation, earliest))
                    {
                        session.seek(earlier, progress_of_seeks)?;
                        maker.observe(pane, session.board_mut())?;
                    }
                    progress.check().map_err(BoardError::from)?;
                    session.seek(generation, progress_of_seeks)?;
                    session.compare_futures()?;
                    match is_drawing {
                        true => maker.draw_pane(pane, session.board_mut())?,
                        false => maker.meter(pane, session.board_mut())?,
                    }
                }
                if !is_drawing {
                    maker.expose(last_frame.map_or(f32::INFINITY, |_| 1.0 / frame_rate as f32));
                }
            }
            writer.add(maker.rgba())?;
            if generation >= self.last_generation {
                return writer.finish();
            }
            last_frame = Some(generation);
            generation = generation.saturating_add(self.every).min(self.last_generation);
            let memory = scene.memory().filter(|memory| memory.needs_each);
            let unwatched =
                generation.saturating_sub(memory.map_or(0, |memory| memory.generations));
            session.advance_to(unwatched, &unreported)?;
            let filmed = generation - self.first_generation;
            progress
                .report(filmed, self.last_generation - self.first_generation)
                .map_err(BoardError::from)?;
        }
    }
}
