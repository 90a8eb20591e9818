//! The other engine, running a copy of the board only to be timed.

use super::selector::{BURST, EngineSelector, Lap};
use crate::engine::{BoardError, Engine};
use std::time::Instant;

pub(super) struct Trial {
    pub engine: Box<dyn Engine>,
    pub bursts_left: u32,
    /// Since the last burst in which it moved.
    lap: Lap,
}

impl Trial {
    pub fn new(engine: Box<dyn Engine>, bursts_left: u32) -> Self {
        Self { engine, bursts_left, lap: Lap::default() }
    }

    /// Runs as the board is being run, `limit` generations between counts. Says whether it has won.
    pub fn burst(&mut self, limit: u64, selector: &EngineSelector) -> Result<bool, BoardError> {
        let (started, first, before) = (Instant::now(), self.engine.generation(), self.lap);
        let lap_of = |engine: &dyn Engine| Lap {
            generations: (engine.generation() - first) as f64,
            seconds: before.seconds + started.elapsed().as_secs_f64(),
        };
        while started.elapsed().as_secs_f64() < BURST
            && !selector.is_beaten_by(lap_of(&*self.engine))
        {
            let now = self.engine.generation();
            let to_count = limit - (now - first) % limit;
            self.engine.advance(to_count.min(u64::MAX - now))?;
            if self.engine.generation() - now == to_count {
                self.engine.counts()?;
            }
        }
        self.engine.finish()?;
        let lap = lap_of(&*self.engine);
        self.lap = if lap.generations > 0.0 { Lap::default() } else { lap };
        self.bursts_left -= 1;
        Ok(selector.is_beaten_by(lap))
    }
}
