//! A trial: another engine runs a copy of the board, only to be timed.

use super::selector::{BURST_SECONDS, EngineSelector, Timing};
use crate::engine::error::BoardError;
use crate::engine::interface::{Engine, Source};
use crate::engine::kind::EngineKind;
use crate::engine::resources::Resources;
use crate::engine::snapshot::{PendingSnapshot, Snapshot};
use crate::life::background::Background;
use std::time::{Duration, Instant};

pub(super) struct Trial {
    pub kind: EngineKind,
    pub engine: Box<dyn Engine>,
    pub bursts_left: u32,
    /// The seconds of the bursts since the last one in which the generation changed.
    stalled_seconds: f64,
}

type Loaded = Result<Box<dyn Engine>, BoardError>;

/// A trial whose engine is being loaded on another thread, because that can take seconds.
pub(super) struct PendingTrial {
    kind: EngineKind,
    loading: Background<(Loaded, Duration)>,
}

impl PendingTrial {
    pub fn start(kind: EngineKind, snapshot: PendingSnapshot, resources: Resources) -> Self {
        let loading = Background::spawn(move |progress| {
            let started = Instant::now();
            let load = |snapshot: Snapshot| {
                let engine =
                    (kind.info().create)(&resources, Source::Snapshot(&snapshot), progress)?;
                engine.warm_up().map(|()| engine)
            };
            (snapshot().and_then(load), started.elapsed())
        });
        Self { kind, loading }
    }

    pub fn is_ready(&self) -> bool {
        self.loading.is_finished()
    }

    /// Charges the time of the loading to `selector`, and returns the trial.
    pub fn finish(self, selector: &mut EngineSelector) -> Result<Trial, BoardError> {
        let (engine, took) = self.loading.join();
        selector.note_trial(took.as_secs_f64());
        Ok(Trial::new(self.kind, engine?, selector.trial_length()))
    }
}

impl Trial {
    pub fn new(kind: EngineKind, engine: Box<dyn Engine>, bursts_left: u32) -> Self {
        Self { kind, engine, bursts_left, stalled_seconds: 0.0 }
    }

    /// Runs for one burst, and says whether the engine has won. To be fair to the board, the engine
    /// stops to count its cells as often as the board may: every `limit` generations.
    pub fn burst(&mut self, limit: u64, selector: &EngineSelector) -> Result<bool, BoardError> {
        let started = Instant::now();
        let first = self.engine.generation();
        let stalled_seconds = self.stalled_seconds;
        let timing_of = |engine: &dyn Engine| Timing {
            generations: (engine.generation() - first) as f64,
            seconds: stalled_seconds + started.elapsed().as_secs_f64(),
        };
        while started.elapsed().as_secs_f64() < BURST_SECONDS
            && !selector.is_beaten_by(timing_of(&*self.engine))
            && self.engine.generation() < u64::MAX
        {
            let now = self.engine.generation();
            let until_count = limit - (now - first) % limit;
            self.engine.advance(until_count.min(u64::MAX - now))?;
            if self.engine.generation() - now == until_count {
                self.engine.counts()?;
            }
        }
        self.engine.finish()?;
        let timing = timing_of(&*self.engine);
        self.stalled_seconds = if timing.generations > 0.0 { 0.0 } else { timing.seconds };
        self.bursts_left -= 1;
        Ok(selector.is_beaten_by(timing))
    }
}
