//! Films a session as it runs, or takes one picture of it.

use super::Session;
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::render::export::{ExportError, FrameWriter, Medium, PictureMaker};
use crate::render::{Scene, View};
use std::path::PathBuf;

/// Trails that no earlier frame has left are made by watching this many earlier generations.
const TRAIL_GENERATIONS: u64 = 144;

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
        let mut writer = FrameWriter::create(
            &self.path,
            medium,
            &scene,
            self.frame_rate.unwrap_or(medium.usual_frame_rate()),
        )?;
        let mut generation =
            if medium == Medium::Png { self.last_generation } else { self.first_generation };
        let (has_trails, mut is_first) = (scene.view == View::Trails && !scene.shows_twin, true);
        loop {
            for pane in maker.panes() {
                if has_trails && (is_first || !maker.remembers()) {
                    let first = generation.saturating_sub(TRAIL_GENERATIONS);
                    for earlier in (first.max(session.origin().generation())..generation).step_by(2)
                    {
                        session.seek(earlier, progress)?;
                        maker.observe(pane, session.board_mut())?;
                    }
                }
                progress.check().map_err(BoardError::from)?;
                session.seek(generation, progress)?;
                session.compare_futures()?;
                maker.draw_pane(pane, session.board_mut())?;
            }
            writer.add(maker.rgba())?;
            is_first = false;
            if generation >= self.last_generation {
                return writer.finish();
            }
            generation = generation.saturating_add(self.every).min(self.last_generation);
            session.advance_to(generation, &progress.without_reports())?;
            let filmed = generation - self.first_generation;
            progress
                .report(filmed, self.last_generation - self.first_generation)
                .map_err(BoardError::from)?;
        }
    }
}
