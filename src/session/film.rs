//! Films a session as it runs, or takes one picture of it.

use super::Session;
use crate::life::progress::Progress;
use crate::render::export::{ExportError, Medium, Reel, Studio};
use crate::render::{Scene, View};
use std::path::PathBuf;

/// Trails in the first frame are made by watching this many earlier generations.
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
        let mut studio = Studio::new(session.board().gpu(), scene)?;
        let mut reel = Reel::create(
            &self.path,
            medium,
            &scene,
            self.frame_rate.unwrap_or(medium.usual_frame_rate()),
        )?;
        let mut generation =
            if medium == Medium::Png { self.last_generation } else { self.first_generation };
        if scene.view == View::Trails && !scene.shows_twin {
            let first =
                generation.saturating_sub(TRAIL_GENERATIONS).max(session.origin().generation());
            for earlier in (first..generation).step_by(2) {
                session.seek(earlier, progress)?;
                studio.expose(session.board_mut())?;
            }
        }
        session.seek(generation, progress)?;
        loop {
            session.expose_butterfly()?;
            reel.add(&studio.shoot(session.board_mut(), progress)?)?;
            if generation >= self.last_generation {
                return reel.finish();
            }
            generation = generation.saturating_add(self.every).min(self.last_generation);
            session.advance_to(generation, &progress.without_reports())?;
            let filmed = generation - self.first_generation;
            progress
                .report(filmed, self.last_generation - self.first_generation)
                .map_err(crate::engine::BoardError::from)?;
        }
    }
}
