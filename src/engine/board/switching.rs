//! Moves a board between engines: for speed, for memory, and for what only some of them can run.

use super::Board;
use super::trial::{PendingTrial, Trial};
use crate::engine::error::BoardError;
use crate::engine::interface::{Engine, Source, Suitability, Workload};
use crate::engine::kind::EngineKind;
use crate::engine::snapshot::Snapshot;
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use std::time::Instant;

/// An edit of up to this many bytes is not worth a change of engine.
const LARGE_EDIT: u64 = 2 << 20;

/// An engine with a cache that loses the board gets a trial this many times the usual length.
const COMEBACK_FACTOR: u32 = 16;

impl Board {
    /// Moves the cells to another engine now. An engine that cannot run this rule and grid is
    /// refused, and an error changes nothing. The board may later move again by itself, unless its
    /// context names an engine.
    pub fn switch_to(&mut self, kind: EngineKind) -> Result<(), BoardError> {
        if kind == self.kind {
            return Ok(());
        }
        if let Some(limitation) = kind.limitation(&self.rule, self.grid) {
            return Err(BoardError::UnsuitedEngine { engine: kind.title(), limitation });
        }
        self.end_trial();
        let pattern = self.read_pattern()?;
        let engine = self.create_engine(kind, &pattern)?;
        drop(pattern);
        self.adopt_engine(kind, engine)?;
        Ok(())
    }

    /// Moves the cells to `kind` if that can take them, and otherwise leaves them where they are.
    pub(crate) fn prefer_engine(&mut self, kind: EngineKind) {
        if let Err(error) = self.switch_to(kind) {
            log::debug!("the board stays on the {} engine: {error}", self.kind.title());
        }
    }

    /// While a board is pinned it does not change its engine for speed or for memory, so its
    /// fingerprints stay comparable.
    pub(crate) fn pin_engine(&mut self, is_pinned: bool) {
        self.is_pinned = is_pinned;
    }

    /// Says whether HashLife has the board, or is allowed to take it.
    pub(crate) fn can_leap(&self) -> bool {
        self.able_engines.contains(&EngineKind::HashLife)
            && self.context.engine().is_none_or(|chosen| chosen == EngineKind::HashLife)
    }

    /// Goes back to a snapshot of this board, on the engine that suits the snapshot.
    pub(crate) fn restore(&mut self, snapshot: &Snapshot) -> Result<(), BoardError> {
        if !self.restore_in_place(snapshot)? {
            let restored = Self::from_snapshot(&self.context, snapshot)?;
            self.adopt_engine(restored.kind, restored.engine)?;
            self.note_restored(snapshot);
        }
        Ok(())
    }

    /// Loads a snapshot into the present engine, which needs no memory for a second board. It
    /// returns `false`, and changes no cells, if the snapshot needs a new engine. After an error the
    /// cells are unspecified.
    pub(crate) fn restore_in_place(&mut self, snapshot: &Snapshot) -> Result<bool, BoardError> {
        self.end_trial();
        let source = Source::Snapshot(snapshot);
        let is_restored =
            self.context.engines_for(source)[0] == self.kind && self.engine.reload(source)?;
        if is_restored {
            self.note_restored(snapshot);
        }
        Ok(is_restored)
    }

    fn note_restored(&mut self, snapshot: &Snapshot) {
        self.grid = snapshot.grid;
        self.rule = snapshot.rule.clone();
        self.able_engines = EngineKind::able_to_run(&self.rule, self.grid);
        self.stuck_at = None;
    }

    /// Does or queues a few milliseconds of work, for at most `limit` generations. The generation
    /// may stay the same: a huge board takes many calls to move, and some calls go to a trial.
    pub(crate) fn advance(&mut self, limit: u64) -> Result<(), BoardError> {
        if limit == 0 {
            return Ok(());
        }
        if self.work_on_trial(limit) {
            return Ok(self.context.check_device()?);
        }
        match self.timed(|engine| engine.advance(limit)) {
            Err(error @ (BoardError::Outgrown { .. } | BoardError::EdgeOfPlane)) => {
                if self.find_room() { Ok(()) } else { Err(error) }
            }
            outcome => outcome,
        }
    }

    /// Tries to let a board go on that has outgrown its engine, and says whether it may.
    fn find_room(&mut self) -> bool {
        // A trial may have been what left no room.
        if self.end_trial() {
            self.selector.note_loss();
            return true;
        }
        // Moving twice at one generation would send the board back and forth for ever.
        let generation = Some(self.generation());
        if self.stuck_at == generation {
            return false;
        }
        self.stuck_at = generation;
        self.switch_to_any_candidate()
    }

    /// Does `work`, which concerns `cells`, on another engine if the present one has no room for it.
    pub(super) fn edit_on_any_engine<T>(
        &mut self,
        cells: &Cells,
        work: impl Fn(&mut dyn Engine) -> Result<T, BoardError>,
    ) -> Result<T, BoardError> {
        // An edit that dwarfs the board decides which engine suits the result. HashLife would take
        // seconds, and several times the memory, to store a large patch of random cells.
        if cells.memory_bytes() > LARGE_EDIT
            && let Some(best) = self.candidate_suiting(cells)
            && cells.memory_bytes() > self.engine.snapshot_bytes()
        {
            self.prefer_engine(best);
        }
        match work(&mut *self.engine) {
            Err(error) if error.is_lack_of_room() && self.switch_to_any_candidate() => {
                work(&mut *self.engine)
            }
            outcome => outcome,
        }
    }

    /// Returns the engine that best suits `cells`, if the present one suits them poorly.
    fn candidate_suiting(&self, cells: &Cells) -> Option<EngineKind> {
        let workload = Workload::of_cells(&self.rule, cells);
        let suitability = |kind: &EngineKind| self.context.suitability(*kind, workload);
        if suitability(&self.kind) > Suitability::Poor {
            return None;
        }
        self.candidates()
            .max_by_key(suitability)
            .filter(|best| suitability(best) > Suitability::Poor)
    }

    /// Lists the other engines that the board is free to move to.
    fn candidates(&self) -> impl Iterator<Item = EngineKind> {
        let is_free = !self.is_pinned && self.context.engine() != Some(self.kind);
        self.able_engines.iter().copied().filter(move |&kind| is_free && kind != self.kind)
    }

    fn switch_to_any_candidate(&mut self) -> bool {
        let before = self.kind;
        let mut candidates: Vec<EngineKind> = self.candidates().collect();
        // Only a tree can take much less memory than tiles do, or reach much farther.
        candidates.sort_by_key(|kind| !kind.info().has_cache);
        for candidate in candidates {
            self.prefer_engine(candidate);
            if self.kind != before {
                return true;
            }
        }
        false
    }

    /// Frees the memory of any trial, and says whether there was one.
    pub(super) fn end_trial(&mut self) -> bool {
        self.trial.take().is_some() | self.pending_trial.take().is_some()
    }

    /// Starts a trial or runs a burst of one, if either is due, and says whether it did.
    fn work_on_trial(&mut self, limit: u64) -> bool {
        if self.candidates().next().is_none() {
            return false;
        }
        if let Some(pending) = self.pending_trial.take_if(|pending| pending.is_ready()) {
            match pending.finish(&mut self.selector) {
                Ok(trial) => self.trial = Some(trial),
                Err(error) => self.lose_trial(&error),
            }
        }
        let candidate = match self.trial {
            None if self.pending_trial.is_some() => return false,
            Some(_) if self.selector.is_burst_due() => None,
            Some(_) => return false,
            None => match self.due_candidate() {
                None => return false,
                candidate => candidate,
            },
        };
        let started = Instant::now();
        let outcome = match candidate {
            Some(kind) => self.start_trial(kind),
            None => self.run_burst(limit),
        };
        if let Err(error) = outcome {
            self.lose_trial(&error);
        }
        self.selector.note_trial(started.elapsed().as_secs_f64());
        true
    }

    fn lose_trial(&mut self, error: &BoardError) {
        log::debug!("a trial of another engine ended: {error}");
        self.end_trial();
        self.selector.note_loss();
    }

    /// Returns the engine whose turn it is for a trial. This is where the GPU is first opened, which
    /// is not charged to the trial because it happens only once.
    fn due_candidate(&mut self) -> Option<EngineKind> {
        let candidates: Vec<EngineKind> = self.candidates().collect();
        let workload = Workload { rule: &self.rule, cells: None, area: self.latest_counts().area };
        let kind = self
            .selector
            .due(&candidates, workload.area)
            .find(|kind| self.context.suitability(*kind, workload) > Suitability::Hopeless)?;
        if !self.context.is_available(kind) {
            log::info!("the {} engine is unavailable", kind.title());
            self.able_engines.retain(|&able| able != kind);
            return None;
        }
        Some(kind)
    }

    fn start_trial(&mut self, kind: EngineKind) -> Result<(), BoardError> {
        // The last counts may be old, and a board that has grown since costs more to copy.
        let area = self.engine.counts()?.area;
        if !self.selector.is_trial_due(kind, area) {
            return Ok(());
        }
        match self.engine.start_snapshot()? {
            Some(snapshot) => {
                let resources = self.context.resources.clone();
                self.pending_trial = Some(PendingTrial::start(kind, snapshot, resources));
            }
            None => self.selector.note_loss(),
        }
        Ok(())
    }

    fn run_burst(&mut self, limit: u64) -> Result<(), BoardError> {
        self.finish()?;
        let Some(mut trial) = self.trial.take() else { return Ok(()) };
        if trial.burst(limit, &self.selector)? {
            self.switch_to_winner(trial)?;
        } else if trial.bursts_left > 0 {
            self.trial = Some(trial);
        } else {
            self.selector.note_loss();
        }
        Ok(())
    }

    /// The winner ran a copy that is now at another generation, so it is given the cells afresh. An
    /// engine with a cache keeps it, whether it takes the board or loses it.
    fn switch_to_winner(&mut self, trial: Trial) -> Result<(), BoardError> {
        let Trial { kind, engine: mut winner, .. } = trial;
        let pattern = self.read_pattern()?;
        if !winner.reload(Source::Pattern(&pattern))? {
            drop(winner);
            winner = self.create_engine(kind, &pattern)?;
        }
        let loser_kind = self.kind;
        let loser = self.adopt_engine(kind, winner)?;
        if loser_kind.info().has_cache {
            let bursts = COMEBACK_FACTOR * self.selector.trial_length();
            self.trial = Some(Trial::new(loser_kind, loser, bursts));
        }
        Ok(())
    }

    fn create_engine(
        &self,
        kind: EngineKind,
        pattern: &Pattern,
    ) -> Result<Box<dyn Engine>, BoardError> {
        let source = Source::Pattern(pattern);
        (kind.info().create)(&self.context.resources, source, &Progress::default())
    }

    /// Makes `engine` the one that holds the board, and returns the one that held it before.
    pub(super) fn adopt_engine(
        &mut self,
        kind: EngineKind,
        mut engine: Box<dyn Engine>,
    ) -> Result<Box<dyn Engine>, BoardError> {
        log::debug!("{} takes over at generation {}", kind.title(), engine.generation());
        engine.counts()?;
        self.earlier_revisions = self.revision().number + 1;
        self.earlier_busy_time = self.busy_time();
        self.end_trial();
        self.selector.note_switch();
        self.kind = kind;
        Ok(std::mem::replace(&mut self.engine, engine))
    }

    /// Does `work` on the present engine, and tells the selector how long it took.
    pub(super) fn timed<T>(&mut self, work: impl FnOnce(&mut dyn Engine) -> T) -> T {
        let started = Instant::now();
        let first = self.generation();
        let outcome = work(&mut *self.engine);
        self.selector.note_work(self.generation() - first, started.elapsed().as_secs_f64());
        outcome
    }
}
