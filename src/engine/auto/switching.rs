//! Moves the cells between the engines: for speed, for room, and for what only one of them can do.

use super::trial::Trial;
use super::{AutoEngine, build};
use crate::engine::hashlife::HashLifeEngine;
use crate::engine::{BoardError, Engine, EngineKind};
use crate::life::geometry::Grid;
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use std::any::Any;
use std::time::Instant;

/// An edit of up to this many bytes is not worth a change of engine.
const LARGE_EDIT: u64 = 2 << 20;

impl AutoEngine {
    fn pattern(&mut self) -> Result<Pattern, BoardError> {
        let cells = self.active.read(None, &Progress::default())?;
        Ok(Pattern {
            cells,
            rule: self.rule(),
            generation: self.generation(),
            ..Pattern::default()
        })
    }

    pub(super) fn copy_as(&mut self, kind: EngineKind) -> Result<Box<dyn Engine>, BoardError> {
        let pattern = self.pattern()?;
        build(kind, self.gpu(), &pattern, &Progress::default())
    }

    /// Returns the engine that had the board.
    pub(super) fn hand_to(
        &mut self,
        mut engine: Box<dyn Engine>,
    ) -> Result<Box<dyn Engine>, BoardError> {
        log::debug!("{} takes over at generation {}", engine.kind().title(), engine.generation());
        engine.counts()?;
        self.earlier.number = self.revision().number + 1;
        (self.earlier_busy, self.trial) = (self.busy_time(), None);
        self.selector.note_switch();
        Ok(std::mem::replace(&mut self.active, engine))
    }

    /// The other engine, if it may have the board.
    pub(super) fn candidate(&self) -> Option<EngineKind> {
        let is_free = !self.is_held && self.asked.is_none();
        Some(self.kind().other()).filter(|other| is_free && other.runs(self.rule(), Grid::PLANE))
    }

    /// Moves to the GPU before an edit that dwarfs the board and suits it. HashLife would take
    /// seconds, and several times the memory, to store a large patch of random cells.
    pub(super) fn prepare_for(&mut self, edit: &Cells) {
        let is_for_gpu = self.candidate() == Some(EngineKind::Gpu)
            && edit.memory_bytes() > LARGE_EDIT
            && EngineKind::likely_for(edit) == EngineKind::Gpu
            && edit.memory_bytes() > self.active.snapshot_bytes();
        if is_for_gpu && let Err(error) = self.move_to(EngineKind::Gpu) {
            log::debug!("a large edit stays on HashLife: {error}");
        }
    }

    /// Does `work`, on the other engine if this one has no room or reach for it.
    pub(super) fn on_either<T>(
        &mut self,
        work: impl Fn(&mut dyn Engine) -> Result<T, BoardError>,
    ) -> Result<T, BoardError> {
        match (work(&mut *self.active), self.candidate()) {
            (
                Err(error @ (BoardError::TooLarge { .. } | BoardError::OutOfReach)),
                Some(candidate),
            ) => {
                self.move_to(candidate).map_err(|_| error)?;
                work(&mut *self.active)
            }
            (outcome, _) => outcome,
        }
    }

    /// It changes engine at most once, so that a twin can follow.
    pub(super) fn advance_or_try(&mut self, limit: u64) -> Result<(), BoardError> {
        if let Some(candidate) = self.candidate() {
            let started = Instant::now();
            let has_tried = self.try_candidate(candidate, limit).unwrap_or_else(|error| {
                log::debug!("the trial of {} ended: {error}", candidate.title());
                self.trial = None;
                self.selector.note_loss();
                true
            });
            if has_tried {
                self.selector.note_trial(started.elapsed().as_secs_f64());
                return Ok(self.gpu().check()?);
            }
        }
        match (self.timed(|engine| engine.advance(limit)), self.candidate()) {
            (
                Err(error @ (BoardError::Outgrown { .. } | BoardError::EdgeOfPlane)),
                Some(candidate),
            ) => {
                // A trial may have been what left no room.
                if self.trial.take().is_some() {
                    self.selector.note_loss();
                    return Ok(());
                }
                let is_first = self.stuck_at.replace(self.generation()) != Some(self.generation());
                if is_first && self.move_to(candidate).is_ok() { Ok(()) } else { Err(error) }
            }
            (outcome, _) => outcome,
        }
    }

    /// Says whether there was anything to do.
    fn try_candidate(&mut self, candidate: EngineKind, limit: u64) -> Result<bool, BoardError> {
        if self.trial.is_none() {
            if self.selector.trial_due(candidate, self.latest_counts().area).is_none() {
                return Ok(false);
            }
            let area = self.active.counts()?.area;
            if let Some(bursts) = self.selector.trial_due(candidate, area) {
                self.trial = Some(Trial::new(self.copy_as(candidate)?, bursts));
            }
            return Ok(true);
        } else if !self.selector.is_burst_due() {
            return Ok(false);
        }
        self.timed(|engine| engine.finish())?;
        let Some(mut trial) = self.trial.take() else { return Ok(false) };
        if trial.burst(limit, &self.selector)? {
            self.switch_to_winner(trial.engine)?;
        } else if trial.bursts_left > 0 {
            self.trial = Some(trial);
        } else {
            self.selector.note_loss();
        }
        Ok(true)
    }

    /// HashLife keeps what it has learnt, whether it takes the board or loses it.
    fn switch_to_winner(&mut self, mut winner: Box<dyn Engine>) -> Result<(), BoardError> {
        let pattern = self.pattern()?;
        if let Some(hashlife) = (&mut *winner as &mut dyn Any).downcast_mut::<HashLifeEngine>() {
            hashlife.take_cells_of(&pattern)?;
            return self.hand_to(winner).map(drop);
        }
        drop(winner);
        let loser =
            self.hand_to(build(EngineKind::Gpu, self.gpu(), &pattern, &Progress::default())?)?;
        self.trial = Some(Trial::new(loser, 16 * self.selector.trial_length()));
        Ok(())
    }

    pub(super) fn timed<T>(&mut self, work: impl FnOnce(&mut dyn Engine) -> T) -> T {
        let (started, first) = (Instant::now(), self.generation());
        let outcome = work(&mut *self.active);
        self.selector.note_work(self.generation() - first, started.elapsed().as_secs_f64());
        outcome
    }
}
