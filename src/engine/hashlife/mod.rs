//! The CPU engine: HashLife, for rules with two states on a 3x3 block, on the plane.

pub(super) mod fields;
mod kernel;
mod leap;
mod memory;
mod snapshot;
mod stepping;
#[cfg(test)]
mod tests;

use super::{
    BoardError, Contrast, Counts, Engine, EngineKind, FieldRequest, Lattice, Revision, SavedBoard,
    Snapshot, Viewport,
};
use crate::gpu::{Gpu, Tuning};
use crate::life::geometry::{CellRect, Grid};
use crate::life::pattern::{BLOCK_SIDE, Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::tree::{Forest, LEAF_SIDE, Root, Summaries, Tree};
use memory::Allowance;
use snapshot::SavedTree;
use std::any::Any;
use std::time::{Duration, Instant};
use stepping::Stepper;

pub(super) struct HashLifeEngine {
    gpu: Gpu,
    rule: Rule,
    generation: u64,
    revision: Revision,
    forest: Forest,
    root: Root,
    summaries: Summaries,
    allowance: Allowance,
    stepper: Stepper,
    busy: Duration,
    /// The last that were taken.
    counts: (Counts, Option<CellRect>),
    /// The cells that a field shows as heat.
    heat: Option<(Contrast, Root)>,
    fields: Option<fields::FieldBuffers>,
}

impl HashLifeEngine {
    /// It must be one that [`EngineKind::HashLife`] runs.
    pub fn load(gpu: &Gpu, pattern: &Pattern) -> Result<Self, BoardError> {
        let mut engine = Self::empty(gpu, pattern.rule);
        engine.take_cells_of(pattern)?;
        Ok(engine)
    }

    fn empty(gpu: &Gpu, rule: Rule) -> Self {
        Self {
            gpu: gpu.clone(),
            rule,
            generation: 0,
            revision: Revision::of_new_board(),
            forest: Forest::default(),
            root: Root::EMPTY,
            summaries: Summaries::default(),
            allowance: Allowance::new(gpu),
            stepper: Stepper::new(rule),
            busy: Duration::ZERO,
            counts: Default::default(),
            heat: None,
            fields: None,
        }
    }

    /// With its generation, under the engine's own rule. What is known of futures stays.
    pub fn take_cells_of(&mut self, pattern: &Pattern) -> Result<(), BoardError> {
        let root = pattern.cells.add_to_forest(&mut self.forest);
        self.adopt(root)?;
        self.generation = pattern.generation;
        Ok(())
    }

    /// An error changes nothing.
    fn adopt(&mut self, root: Root) -> Result<(), BoardError> {
        let available = self.allowance.ceiling();
        if self.forest.memory_bytes() > available
            && let needed = self.forest.bytes_of(root)
            && needed > available
        {
            self.keep_within_allowance();
            let side = (available / Forest::bytes_for(3, 1) * 3).isqrt() * LEAF_SIDE as u64;
            return Err(BoardError::TooLarge { needed, available, side });
        }
        self.revise(root);
        self.keep_within_allowance();
        Ok(())
    }

    fn revise(&mut self, root: Root) {
        (self.root, self.heat) = (root, None);
        self.revision.number += 1;
    }

    fn mark(&mut self, contrast: Contrast, marked: Root) {
        self.heat = Some((contrast, marked));
        self.revision.number += 1;
        self.keep_within_allowance();
    }

    fn save(&mut self) -> SavedTree {
        let summary = self.summaries.of(&self.forest, self.root);
        let tree = Tree::copied_from(&self.forest, self.root, summary);
        SavedTree { tree, rule: self.rule, generation: self.generation }
    }

    fn cells_of(&mut self, root: Root) -> Cells {
        let cells = Cells::of_tree(&self.forest, root, &mut self.summaries);
        self.keep_within_allowance();
        cells
    }
}

impl Engine for HashLifeEngine {
    fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    fn grid(&self) -> Grid {
        Grid::PLANE
    }

    fn rule(&self) -> Rule {
        self.rule
    }

    fn set_rule(&mut self, rule: Rule) -> Result<(), BoardError> {
        if std::mem::replace(&mut self.rule, rule) != rule {
            self.stepper = Stepper::new(rule);
            self.forest.forget_results();
        }
        self.revise(self.root);
        Ok(())
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn revision(&self) -> Revision {
        self.revision
    }

    fn memory_bytes(&self) -> u64 {
        self.allowance.reservation.bytes()
    }

    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn stride(&self) -> u64 {
        4
    }

    fn set_tuning(&mut self, _: Tuning) {}

    fn busy_time(&self) -> Duration {
        self.busy
    }

    fn warm_up(&self) -> Result<(), BoardError> {
        Ok(())
    }

    fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        if limit == 0 { Ok(()) } else { self.work_on_leap(limit) }
    }

    fn finish(&mut self) -> Result<(), BoardError> {
        Ok(())
    }

    fn request_counts(&mut self) -> Result<Duration, BoardError> {
        let started = Instant::now();
        self.counts().map(|_| started.elapsed())
    }

    fn latest_counts(&self) -> Counts {
        self.counts.0
    }

    fn latest_bounds(&self) -> Option<CellRect> {
        self.counts.1
    }

    fn counts(&mut self) -> Result<Counts, BoardError> {
        let summary = self.summaries.of(&self.forest, self.root);
        let counts = Counts {
            generation: self.generation,
            population: summary.population,
            fingerprint: summary.hash,
            area: summary.blocks.saturating_mul((BLOCK_SIDE * BLOCK_SIDE) as u64),
        };
        self.counts = (counts, summary.bounds(self.root));
        Ok(counts)
    }

    fn read(&mut self, within: Option<CellRect>, _: &Progress) -> Result<Cells, BoardError> {
        let root = within.map_or(self.root, |rect| self.forest.clipped(self.root, rect));
        Ok(self.cells_of(root))
    }

    fn live_among(&mut self, cells: &Cells) -> Result<Cells, BoardError> {
        let asked = cells.add_to_forest(&mut self.forest);
        let live = self.forest.merged(self.root, asked, |live, asked| live & asked);
        Ok(self.cells_of(live))
    }

    fn toggle(&mut self, cells: &Cells, progress: &Progress) -> Result<(), BoardError> {
        let flips = cells.try_add_to_forest(&mut self.forest, progress)?;
        let flips = self.forest.clipped(flips, Grid::PLANE.extent());
        let root = self.forest.merged(self.root, flips, |live, flip| live ^ flip);
        self.adopt(root)
    }

    fn snapshot_bytes(&self) -> u64 {
        self.forest.bytes_of(self.root)
    }

    fn snapshot(&mut self) -> Result<Snapshot, BoardError> {
        Ok(Box::new(self.save()))
    }

    fn can_restore(&self, snapshot: &dyn SavedBoard) -> bool {
        (snapshot as &dyn Any).is::<SavedTree>()
    }

    fn restore(&mut self, snapshot: &dyn SavedBoard) -> Result<(), BoardError> {
        let SavedTree { tree, rule, generation } =
            (snapshot as &dyn Any).downcast_ref().expect("the caller checks `can_restore`");
        let root = self.forest.add_tree(&tree.forest, tree.root);
        self.adopt(root)?;
        self.generation = *generation;
        self.set_rule(*rule)
    }

    fn duplicate(&mut self) -> Result<Box<dyn Engine>, BoardError> {
        self.save().rebuild(&self.gpu)
    }

    fn contrast(&self) -> Option<Contrast> {
        self.heat.map(|(contrast, _)| contrast)
    }

    fn prepare_activity(&mut self) -> Result<bool, BoardError> {
        Ok(self.contrast() == Some(Contrast::Activity) || self.look_ahead())
    }

    fn prepare_twin(&mut self, twin: &mut dyn Engine) -> Result<u128, BoardError> {
        let twin: &mut Self = (twin as &mut dyn Any).downcast_mut().expect("a twin is a duplicate");
        let theirs = self.forest.add_tree(&twin.forest, twin.root);
        let differing = self.forest.merged(self.root, theirs, |ours, theirs| ours ^ theirs);
        let count = self.summaries.of(&self.forest, differing).population;
        self.mark(Contrast::Twin, differing);
        Ok(count)
    }

    fn lattice(&self, viewport: &Viewport) -> Lattice {
        fields::lattice(viewport)
    }

    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError> {
        self.queue_field(request)
    }
}
