//! A board: cells on a grid under a rule, held by whichever engine suits them.
//!
//! This file makes, steps and counts a board. [`switching`] moves it from one engine to another.

mod drawing;
mod editing;
mod selector;
mod switching;
mod trial;

use super::context::Context;
use super::error::BoardError;
use super::hashlife;
use super::interface::{Counts, Engine, Source};
use super::kind::EngineKind;
use super::snapshot::{PendingSnapshot, Snapshot};
use crate::gpu::GpuError;
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use selector::EngineSelector;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use trial::{PendingTrial, Trial};

/// Cells with their grid, rule and generation.
///
/// Unless its [`Context`] names an engine, a board times the engines as it runs and moves to the
/// fastest. Every public method blocks until its work is done.
pub struct Board {
    /// This is unique in the process, and stays the same when the engine changes.
    id: u64,
    context: Context,
    grid: Grid,
    rule: Rule,
    /// The engine that currently holds the cells.
    engine: Box<dyn Engine>,
    kind: EngineKind,
    /// The engines that can run this rule and grid, less any that have proved to be unavailable.
    able_engines: Vec<EngineKind>,
    /// A pinned board does not change its engine for speed or for memory.
    is_pinned: bool,
    selector: EngineSelector,
    trial: Option<Trial>,
    pending_trial: Option<PendingTrial>,
    /// The last generation from which an engine could not go on.
    stuck_at: Option<u64>,
    /// These two are totals over the engines that held the board before the present one.
    earlier_revisions: u64,
    earlier_busy_time: Duration,
}

/// Identifies one state of one board. While it stays the same, so does every field of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Revision {
    pub board: u64,
    pub number: u64,
}

impl Board {
    /// Puts `pattern` on its own grid, with its own rule and generation. `context` is a
    /// [`Context`] or an open [`Gpu`](crate::Gpu), by reference.
    pub fn new(context: impl Into<Context>, pattern: &Pattern) -> Result<Self, BoardError> {
        Self::load(&context.into(), pattern, &Progress::default())
    }

    /// Makes a board of random cells in state 1. A bounded side of `grid` must equal the soup's.
    pub fn random(
        context: impl Into<Context>,
        soup: &Soup,
        grid: Grid,
        rule: Rule,
    ) -> Result<Self, BoardError> {
        Self::fill(&context.into(), &soup.on(grid, rule), &Progress::default())
    }

    /// Makes a board with the same live cells as [`Self::random`], each in a random live state.
    pub fn random_states(
        context: impl Into<Context>,
        soup: &Soup,
        grid: Grid,
        rule: Rule,
    ) -> Result<Self, BoardError> {
        let spec = SoupSpec { has_all_states: true, ..soup.on(grid, rule) };
        Self::fill(&context.into(), &spec, &Progress::default())
    }

    pub(crate) fn load(
        context: &Context,
        pattern: &Pattern,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        if pattern.cells.bounds().is_some_and(|bounds| !pattern.grid.extent().encloses(bounds)) {
            let mut placed = pattern.clone();
            placed.place_on(pattern.grid)?;
            return Self::load(context, &placed, progress);
        }
        BoardError::check_states(&pattern.cells, &pattern.rule)?;
        Self::create(context, Source::Pattern(pattern), progress)
    }

    pub(crate) fn fill(
        context: &Context,
        spec: &SoupSpec,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        spec.check().map_err(BoardError::InvalidSoup)?;
        Self::create(context, Source::Soup(spec), progress)
    }

    pub(crate) fn from_snapshot(
        context: &Context,
        snapshot: &Snapshot,
    ) -> Result<Self, BoardError> {
        Self::create(context, Source::Snapshot(snapshot), &Progress::default())
    }

    /// Makes an empty plane. This needs no device and no room under the memory cap.
    pub(crate) fn placeholder(context: &Context) -> Self {
        let engine = hashlife::empty(&context.resources);
        Self::on_engine(context, EngineKind::HashLife, engine, Grid::PLANE, Rule::LIFE)
    }

    /// Starts on the first engine that is available and has room. If none has, the first engine's
    /// error is returned.
    fn create(
        context: &Context,
        source: Source<'_>,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        source.rule().check_grid(source.grid())?;
        let mut first_error: Option<BoardError> = None;
        for kind in context.engines_for(source) {
            // After a refusal for size, a tree is worth trying only for cells that may be regular.
            let is_too_large = first_error.as_ref().is_some_and(BoardError::is_lack_of_room);
            if is_too_large && kind.info().has_cache && !matches!(source, Source::Pattern(_)) {
                continue;
            }
            let error = match (kind.info().create)(&context.resources, source, progress) {
                Ok(engine) => {
                    return Ok(Self::on_engine(
                        context,
                        kind,
                        engine,
                        source.grid(),
                        source.rule().clone(),
                    ));
                }
                Err(error @ BoardError::Cancelled(_)) => return Err(error),
                Err(error) => error,
            };
            log::info!("the {} engine cannot take the board: {error}", kind.title());
            let may_fit_elsewhere =
                error.is_lack_of_room() || matches!(error, BoardError::Gpu(GpuError::OutOfMemory));
            let is_unavailable = !context.is_available(kind);
            first_error.get_or_insert(error);
            if !may_fit_elsewhere && !is_unavailable {
                break;
            }
        }
        Err(first_error.expect("some engine accepts each rule on any grid that it suits"))
    }

    fn on_engine(
        context: &Context,
        kind: EngineKind,
        engine: Box<dyn Engine>,
        grid: Grid,
        rule: Rule,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Relaxed),
            context: context.clone(),
            grid,
            rule: rule.clone(),
            engine,
            kind,
            able_engines: EngineKind::able_to_run(&rule, grid),
            is_pinned: false,
            selector: EngineSelector::default(),
            trial: None,
            pending_trial: None,
            stuck_at: None,
            earlier_revisions: 0,
            earlier_busy_time: Duration::ZERO,
        }
    }

    /// Makes an independent copy of the board, on the same engine.
    pub fn duplicate(&mut self) -> Result<Self, BoardError> {
        let engine = self.engine.duplicate()?;
        Ok(Self::on_engine(&self.context, self.kind, engine, self.grid, self.rule.clone()))
    }

    /// Returns the generation that the board has reached.
    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    /// Returns the board's size and the way that its edges join.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Returns the rule that the next generation will follow.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// Returns the engine that currently holds the cells.
    pub fn engine(&self) -> EngineKind {
        self.kind
    }

    /// Returns the context that the board was made in.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// Advances exactly this many generations. After [`BoardError::Outgrown`] the board is intact,
    /// at an earlier generation.
    pub fn step(&mut self, generations: u64) -> Result<(), BoardError> {
        let target = self.generation().checked_add(generations);
        self.step_to(target.ok_or(BoardError::GenerationOverflow)?, &Progress::default())
    }

    /// Advances to generation `target`, unless the board is there or beyond already. It reports the
    /// generation reached to `progress`. If that is cancelled, the board stops on a whole generation.
    pub fn step_to(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        while self.generation() < target {
            progress.report(self.generation(), target)?;
            self.advance(target - self.generation())?;
        }
        self.finish()
    }

    /// Waits for all queued work.
    pub(crate) fn finish(&mut self) -> Result<(), BoardError> {
        self.timed(|engine| engine.finish())
    }

    /// Counts the live cells. HashLife can reach populations that do not fit in 64 bits.
    pub fn population(&mut self) -> Result<u128, BoardError> {
        Ok(self.counts()?.population)
    }

    /// Returns the smallest rectangle around the live cells, or `None` if there are none.
    pub fn bounding_box(&mut self) -> Result<Option<CellRect>, BoardError> {
        self.counts()?;
        Ok(self.latest_bounds())
    }

    /// Waits for the counts of the board as it is.
    pub(crate) fn counts(&mut self) -> Result<Counts, BoardError> {
        self.timed(|engine| engine.counts())
    }

    pub(crate) fn fingerprint(&mut self) -> Result<u64, BoardError> {
        Ok(self.counts()?.fingerprint)
    }

    /// Starts counting without waiting, and estimates how much of the engine's time that takes.
    pub(crate) fn request_counts(&mut self) -> Result<Duration, BoardError> {
        self.engine.request_counts()
    }

    /// Returns the last counts that arrived, which may be of an earlier generation.
    pub(crate) fn latest_counts(&self) -> Counts {
        self.engine.latest_counts()
    }

    /// Returns the bounding box at the generation of [`Self::latest_counts`].
    pub(crate) fn latest_bounds(&self) -> Option<CellRect> {
        self.engine.latest_bounds()
    }

    /// Returns the number of generations whose multiples are the fastest to advance by.
    pub(crate) fn stride(&self) -> u64 {
        self.engine.stride()
    }

    /// Compiles what stepping will need. A failure recurs when the board is stepped.
    pub(crate) fn warm_up(&self) {
        if let Err(error) = self.engine.warm_up() {
            log::warn!("the engine could not be warmed up: {error}");
        }
    }

    pub(crate) fn memory_bytes(&self) -> u64 {
        let on_trial = self.trial.as_ref().map_or(0, |trial| trial.engine.usage().memory_bytes);
        self.engine.usage().memory_bytes + on_trial
    }

    /// Returns the time spent advancing, which leaves out work that is still queued.
    pub(crate) fn busy_time(&self) -> Duration {
        self.earlier_busy_time + self.engine.usage().busy_time
    }

    pub(crate) fn revision(&self) -> Revision {
        Revision { board: self.id, number: self.earlier_revisions + self.engine.revision() }
    }

    /// Returns the most memory that a snapshot would need, as of [`Self::latest_counts`].
    pub(crate) fn latest_snapshot_bytes(&self) -> u64 {
        self.engine.snapshot_bytes()
    }

    /// Returns the most memory that a snapshot of the board as it is would need.
    pub(crate) fn snapshot_bytes(&mut self) -> Result<u64, BoardError> {
        self.counts()?;
        Ok(self.latest_snapshot_bytes())
    }

    pub(crate) fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        self.engine.snapshot()
    }

    /// See [`Engine::start_snapshot`].
    pub(crate) fn start_snapshot(&mut self) -> Result<Option<PendingSnapshot>, BoardError> {
        self.engine.start_snapshot()
    }

    /// Replaces the board with a [placeholder](Self::placeholder), and waits until its memory is free.
    pub(crate) fn release(&mut self) -> Result<(), BoardError> {
        *self = Self::placeholder(&self.context);
        if let Some(gpu) = self.context.gpu_if_open() {
            gpu.wait()?;
        }
        Ok(())
    }
}
