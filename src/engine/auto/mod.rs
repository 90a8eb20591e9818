//! On the plane: whichever engine is the faster for the pattern at hand, found by trying both.

mod selector;
mod switching;
mod trial;

use super::gpu::GpuEngine;
use super::hashlife::HashLifeEngine;
use super::{
    BoardError, Contrast, Counts, Engine, EngineKind, FieldRequest, Lattice, Revision, SavedBoard,
    Snapshot, Viewport,
};
use crate::gpu::{Gpu, Tuning};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use selector::EngineSelector;
use std::any::Any;
use std::time::Duration;
use trial::Trial;

struct AutoEngine {
    active: Box<dyn Engine>,
    asked: Option<EngineKind>,
    is_held: bool,
    /// The board's own number, and the states and the time of the engines that had it before.
    earlier: Revision,
    earlier_busy: Duration,
    selector: EngineSelector,
    trial: Option<Trial>,
    /// The last generation from which an engine could not go on.
    stuck_at: Option<u64>,
}

/// Starts on the engine that is likely to be the faster, or else on the one that has room.
pub(super) fn load(
    gpu: &Gpu,
    pattern: &Pattern,
    progress: &Progress,
) -> Result<Box<dyn Engine>, BoardError> {
    let (likely, asked) = (EngineKind::likely_for(&pattern.cells), EngineKind::asked_of(gpu));
    let has_choice = EngineKind::HashLife.runs(pattern.rule, pattern.grid);
    let first = if has_choice { asked.unwrap_or(likely) } else { EngineKind::Gpu };
    around(match build(first, gpu, pattern, progress) {
        Err(error @ (BoardError::TooLarge { .. } | BoardError::OutOfReach))
            if has_choice && asked.is_none() =>
        {
            build(first.other(), gpu, pattern, progress).map_err(|_| error)?
        }
        outcome => outcome?,
    })
}

fn build(
    kind: EngineKind,
    gpu: &Gpu,
    pattern: &Pattern,
    progress: &Progress,
) -> Result<Box<dyn Engine>, BoardError> {
    Ok(match kind {
        EngineKind::Gpu => Box::new(GpuEngine::load(gpu, pattern, progress)?),
        EngineKind::HashLife => Box::new(HashLifeEngine::load(gpu, pattern)?),
    })
}

/// Gives an engine the choice of the other, where there is one.
pub(super) fn around(engine: Box<dyn Engine>) -> Result<Box<dyn Engine>, BoardError> {
    let asked = EngineKind::asked_of(engine.gpu());
    if engine.grid() != Grid::PLANE || asked == Some(EngineKind::Gpu) {
        return Ok(engine);
    }
    let mut auto = AutoEngine::new(engine, asked);
    auto.move_to(asked.unwrap_or(auto.kind()))?;
    Ok(Box::new(auto))
}

impl AutoEngine {
    fn new(active: Box<dyn Engine>, asked: Option<EngineKind>) -> Self {
        Self {
            active,
            asked,
            is_held: false,
            earlier: Revision::of_new_board(),
            earlier_busy: Duration::ZERO,
            selector: EngineSelector::default(),
            trial: None,
            stuck_at: None,
        }
    }
}

impl Engine for AutoEngine {
    fn gpu(&self) -> &Gpu {
        self.active.gpu()
    }

    fn grid(&self) -> Grid {
        self.active.grid()
    }

    fn rule(&self) -> Rule {
        self.active.rule()
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError> {
        if self.kind().runs(rule, Grid::PLANE) {
            self.active.set_rule(rule)?;
        } else {
            let mut other = self.copy_as(self.kind().other())?;
            other.set_rule(rule)?;
            self.hand_to(other)?;
        }
        (self.trial, self.selector) = Default::default();
        // The rule has changed, whether or not the engine that was asked for has room.
        drop(self.move_to(self.asked.unwrap_or(self.kind())));
        Ok(())
    }

    fn generation(&self) -> u64 {
        self.active.generation()
    }

    fn revision(&self) -> Revision {
        Revision { number: self.earlier.number + self.active.revision().number, ..self.earlier }
    }

    fn memory_bytes(&self) -> u64 {
        self.active.memory_bytes() + self.trial.as_ref().map_or(0, |it| it.engine.memory_bytes())
    }

    fn kind(&self) -> EngineKind {
        self.active.kind()
    }

    fn move_to(&mut self, kind: EngineKind) -> Result<(), BoardError> {
        if kind == self.kind() || !kind.runs(self.rule(), Grid::PLANE) {
            return Ok(());
        }
        self.trial = None;
        let engine = self.copy_as(kind)?;
        self.hand_to(engine).map(drop)
    }

    fn hold(&mut self, is_held: bool) {
        self.is_held = is_held;
    }

    fn stride(&self) -> u64 {
        self.active.stride()
    }

    fn set_tuning(&mut self, tuning: Tuning) {
        self.active.set_tuning(tuning);
    }

    fn busy_time(&self) -> Duration {
        self.earlier_busy + self.active.busy_time()
    }

    fn warm_up(&self) -> Result<(), BoardError> {
        self.active.warm_up()
    }

    fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        if limit == 0 { Ok(()) } else { self.advance_or_try(limit) }
    }

    fn finish(&mut self) -> Result<(), BoardError> {
        self.timed(|engine| engine.finish())
    }

    fn request_counts(&mut self) -> Result<Duration, BoardError> {
        self.active.request_counts()
    }

    fn latest_counts(&self) -> Counts {
        self.active.latest_counts()
    }

    fn latest_bounds(&self) -> Option<CellRect> {
        self.active.latest_bounds()
    }

    fn counts(&mut self) -> Result<Counts, BoardError> {
        self.timed(|engine| engine.counts())
    }

    fn read(&mut self, within: Option<CellRect>, progress: &Progress) -> Result<Cells, BoardError> {
        self.active.read(within, progress)
    }

    fn live_among(&mut self, cells: &Cells) -> Result<Cells, BoardError> {
        self.prepare_for(cells);
        self.on_either(|engine| engine.live_among(cells))
    }

    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        self.selector.note_edit();
        self.stuck_at = None;
        self.prepare_for(cells);
        self.on_either(|engine| engine.toggle(cells, progress))
    }

    fn snapshot_bytes(&self) -> u64 {
        self.active.snapshot_bytes()
    }

    fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        self.active.snapshot()
    }

    fn can_restore(&self, snapshot: &dyn SavedBoard) -> bool {
        self.active.can_restore(snapshot)
    }

    /// It also takes one from before it changed engine.
    fn restore(&mut self, snapshot: &dyn SavedBoard) -> Result<(), BoardError> {
        (self.trial, self.stuck_at) = (None, None);
        match self.can_restore(snapshot) {
            true => self.active.restore(snapshot),
            false => self.hand_to(snapshot.rebuild(self.gpu())?).map(drop),
        }
    }

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError> {
        Ok(Box::new(Self::new(self.active.duplicate()?, self.asked)))
    }

    fn contrast(&self) -> Option<Contrast> {
        self.active.contrast()
    }

    fn prepare_activity(&mut self) -> Result<bool, BoardError> {
        self.active.prepare_activity()
    }

    fn prepare_twin(&mut self, twin: &mut dyn Engine) -> Result<u128, BoardError> {
        let twin: &mut Self = (twin as &mut dyn Any).downcast_mut().expect("a twin is a duplicate");
        twin.move_to(self.kind())?;
        self.active.prepare_twin(&mut *twin.active)
    }

    fn lattice(&self, viewport: &Viewport) -> Lattice {
        self.active.lattice(viewport)
    }

    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError> {
        self.active.fill_field(request)
    }
}
