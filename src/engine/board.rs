//! A board as programs see it: an engine whose answers are waited for.

use super::gpu::GpuEngine;
use super::{BoardError, Engine, EngineKind, Snapshot, Soup, SoupSpec, auto};
use crate::gpu::Gpu;
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;

/// Cells with their rule and generation, on the GPU or in HashLife, whichever is the faster. Every
/// method blocks until its work is done.
pub struct Board {
    pub(crate) engine: Box<dyn Engine>,
    /// One that [`Self::set_rule`] could not take up, and had no way to say so.
    awaited_rule: Option<Rule>,
}

impl Board {
    pub(crate) fn of(engine: Box<dyn Engine>) -> Self {
        Self { engine, awaited_rule: None }
    }

    /// Puts `pattern` on its own grid, with its own rule and generation.
    pub fn new(gpu: &Gpu, pattern: &Pattern) -> Result<Self, BoardError> {
        Self::load(gpu, pattern, &Progress::default())
    }

    pub(crate) fn load(
        gpu: &Gpu,
        pattern: &Pattern,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        if pattern.cells.bounds().is_some_and(|bounds| !pattern.grid.extent().encloses(bounds)) {
            let mut placed = pattern.clone();
            placed.place_on(pattern.grid)?;
            return Self::load(gpu, &placed, progress);
        }
        BoardError::check_states(&pattern.cells, pattern.rule)?;
        auto::load(gpu, pattern, progress).map(Self::of)
    }

    /// Fills a board at random, on the GPU. A bounded side of `grid` must equal the soup's.
    pub fn random(gpu: &Gpu, soup: &Soup, grid: Grid, rule: Rule) -> Result<Self, BoardError> {
        Self::fill(gpu, soup.on(grid, rule), &Progress::default())
    }

    /// As [`Self::random`], and the same cells are alive, but each in any of the rule's live states.
    pub fn random_states(
        gpu: &Gpu,
        soup: &Soup,
        grid: Grid,
        rule: Rule,
    ) -> Result<Self, BoardError> {
        Self::fill(
            gpu,
            SoupSpec { has_all_states: true, ..soup.on(grid, rule) },
            &Progress::default(),
        )
    }

    pub(crate) fn fill(
        gpu: &Gpu,
        board: SoupSpec,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        board.soup.check(board.grid)?;
        auto::around(Box::new(GpuEngine::random(gpu, board, progress)?)).map(Self::of)
    }

    pub(crate) fn rebuild(gpu: &Gpu, snapshot: &Snapshot) -> Result<Self, BoardError> {
        auto::around(snapshot.rebuild(gpu)?).map(Self::of)
    }

    pub fn generation(&self) -> u64 {
        self.engine.generation()
    }

    pub fn grid(&self) -> Grid {
        self.engine.grid()
    }

    pub fn rule(&self) -> Rule {
        self.awaited_rule.unwrap_or(self.engine.rule())
    }

    /// Changes the rule from this generation on. Cells in a state that it lacks take its highest.
    /// If the board cannot take the rule, the next [`Self::step`] says why.
    pub fn set_rule(&mut self, rule: Rule) {
        self.awaited_rule = self.take_up(rule).err().map(|_| rule);
    }

    fn take_up(&mut self, rule: Rule) -> Result<(), BoardError> {
        rule.check_grid(self.grid())?;
        let flips = self.flips_to_suit(rule, &Progress::default())?;
        self.toggle(&flips)?;
        self.engine.set_rule(rule)
    }

    /// What to toggle so that no cell is in a state that `rule` lacks.
    pub(crate) fn flips_to_suit(
        &mut self,
        rule: Rule,
        progress: &Progress,
    ) -> Result<Cells, BoardError> {
        if rule.states() >= self.engine.rule().states() {
            return Ok(Cells::new());
        }
        let mut flips = self.engine.read(None, progress)?.above_state(rule.highest_state());
        flips.toggle(&flips.in_state(rule.highest_state()));
        Ok(flips)
    }

    /// Advances exactly this many generations. After [`BoardError::Outgrown`] the board is whole,
    /// at an earlier generation.
    pub fn step(&mut self, generations: u64) -> Result<(), BoardError> {
        if let Some(rule) = self.awaited_rule {
            self.take_up(rule)?;
            self.awaited_rule = None;
        }
        let target =
            self.generation().checked_add(generations).ok_or(BoardError::GenerationOverflow)?;
        self.step_to(target, &Progress::default())
    }

    /// Reports the generation reached, out of `target`.
    pub(crate) fn step_to(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        while self.generation() < target {
            progress.report(self.generation(), target)?;
            self.engine.advance(target - self.generation())?;
        }
        self.engine.finish()
    }

    /// One that passes `u64::MAX` is an error here, and not in [`Self::wide_population`].
    pub fn population(&mut self) -> Result<u64, BoardError> {
        let population = self.wide_population()?;
        population.try_into().map_err(|_| BoardError::PopulationOverflow(population))
    }

    pub fn wide_population(&mut self) -> Result<u128, BoardError> {
        Ok(self.engine.counts()?.population)
    }

    /// The smallest rectangle around the live cells.
    pub fn bounding_box(&mut self) -> Result<Option<CellRect>, BoardError> {
        self.engine.counts()?;
        Ok(self.engine.latest_bounds())
    }

    /// Reads the whole board back.
    pub fn read_pattern(&mut self) -> Result<Pattern, BoardError> {
        self.read_pattern_with(&Progress::default())
    }

    pub(crate) fn read_pattern_with(&mut self, progress: &Progress) -> Result<Pattern, BoardError> {
        Ok(Pattern {
            cells: self.engine.read(None, progress)?,
            rule: self.rule(),
            grid: self.grid(),
            generation: self.generation(),
            ..Pattern::default()
        })
    }

    pub(crate) fn fingerprint(&mut self) -> Result<u64, BoardError> {
        Ok(self.engine.counts()?.fingerprint)
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        self.engine.gpu()
    }

    /// Whether HashLife has it, or may take it.
    pub(crate) fn can_leap(&self) -> bool {
        EngineKind::HashLife.runs(self.rule(), self.grid())
            && EngineKind::asked_of(self.gpu()) != Some(EngineKind::Gpu)
    }

    /// A fault shows when the board is stepped.
    pub(crate) fn warm_up(&self) {
        drop(self.engine.warm_up());
    }

    pub(crate) fn toggle(&mut self, cells: &Cells) -> Result<(), BoardError> {
        self.engine.toggle(cells, &Progress::default())
    }

    pub(crate) fn snapshot_bytes(&mut self) -> Result<u64, BoardError> {
        self.engine.counts()?;
        Ok(self.engine.snapshot_bytes())
    }

    pub(crate) fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        self.engine.snapshot()
    }

    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<(), BoardError> {
        self.engine.restore(&**snapshot)
    }

    /// Becomes an empty plane, which gives nearly all of its memory back.
    pub(crate) fn release(&mut self) -> Result<(), BoardError> {
        let gpu = self.gpu().clone();
        self.engine = Box::new(GpuEngine::stand_in(&gpu)?);
        Ok(gpu.wait()?)
    }
}
