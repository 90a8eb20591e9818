//! A board with its past: edits, undo, rewind, a journal and a second future. A [`Runner`] drives
//! one from a thread of its own.

mod autosave;
mod bookmark;
mod brush;
mod butterfly;
mod changes;
mod checkpoints;
mod comparison;
mod editing;
mod formation;
mod graph;
mod journal;
mod origin;
mod presets;
mod requests;
mod runner;
mod seek;
mod settling;
#[cfg(test)]
mod tests;
mod time_share;
mod timeline;
mod undo;
mod undo_stack;

pub(crate) use autosave::{
    Autosave, AutosaveLock, AutosaveQueue, DRAFT, abandoned_work, remove_autosave,
};
pub(crate) use bookmark::Bookmark;
pub(crate) use butterfly::ForkPoint;
pub(crate) use comparison::Variant;
pub(crate) use editing::{BoardEdit, BrushMode, CopyText};
pub(crate) use formation::{FindFormation, Formation};
pub(crate) use graph::PopulationGraph;
pub(crate) use journal::{EditVersion, JournalSummary};
pub(crate) use origin::{Origin, Start};
pub(crate) use presets::{PRESETS, Preset, rule_name};
pub(crate) use requests::{Fork, ReadPattern, SessionAction, SpreadButterfly};
pub(crate) use runner::{
    Controls, NoRunner, Request, Runner, RunnerHandle, Scenes, Speed, Status, Waker, guarded,
};
pub(crate) use settling::Onset;
pub(crate) use time_share::TimeShare;
pub(crate) use timeline::Change;
pub(crate) use undo_stack::{UndoDirection, UndoStack};

use crate::engine::{Board, BoardError, Context};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use butterfly::Butterfly;
use checkpoints::Checkpoints;
use std::sync::Arc;
use std::time::{Duration, Instant};
use timeline::Timeline;

pub(crate) struct Session {
    board: Board,
    timeline: Timeline,
    /// How many of the timeline's edits the board has had. `None` if the board is a stand-in, or
    /// was left half restored.
    applied: Option<usize>,
    /// Where the board is to be rebuilt, while `applied` is `None`.
    lost_generation: u64,
    checkpoints: Checkpoints,
    undo: undo::UndoStack,
    butterfly: Option<Butterfly>,
    company: comparison::Company,
    safekeeping: Option<autosave::schedule::AutosaveState>,
    carried: Option<editing::FloatingSelection>,
    /// Changes whenever the board does anything but run forward.
    epoch: u64,
    running_time: Duration,
    /// A board, and how much of its busy time is in `running_time`.
    busy_seen: Option<(u64, Duration)>,
}

/// All of a session that outlives its device.
struct History {
    timeline: Timeline,
    generation: u64,
    checkpoints: Checkpoints,
    undo: undo::UndoStack,
    safekeeping: Option<autosave::schedule::AutosaveState>,
    epoch: u64,
}

impl Session {
    /// A blank plane.
    pub fn new(context: &Context) -> Result<Self, BoardError> {
        Self::starting_from(context, Origin::from(Pattern::default()), &Progress::default())
    }

    pub fn starting_from(
        context: &Context,
        origin: Origin,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        Ok(Self::with(origin.build(context, progress)?, Timeline::new(origin)))
    }

    fn with(board: Board, timeline: Timeline) -> Self {
        Self {
            board,
            timeline,
            applied: Some(0),
            lost_generation: 0,
            checkpoints: Checkpoints::default(),
            undo: undo::UndoStack::default(),
            butterfly: None,
            company: Default::default(),
            safekeeping: None,
            carried: None,
            epoch: 0,
            running_time: Duration::ZERO,
            busy_seen: None,
        }
    }

    /// Starts anew, with nothing to undo.
    fn restart(&mut self, origin: Origin, progress: &Progress) -> Result<(), BoardError> {
        self.open(origin, progress)?;
        self.undo = undo::UndoStack::default();
        Ok(())
    }

    /// A session that can go anywhere in this one's timeline without disturbing it.
    fn fork(&mut self) -> Result<Self, BoardError> {
        let board = self.board.duplicate()?;
        Ok(Self {
            applied: self.applied,
            lost_generation: self.lost_generation,
            checkpoints: self.checkpoints.clone(),
            butterfly: self.butterfly.as_mut().map(Butterfly::duplicate).transpose()?,
            company: self.company.fork()?,
            ..Self::with(board, self.timeline.clone())
        })
    }

    fn into_history(self) -> History {
        let generation = self.generation();
        let Self { timeline, checkpoints, undo, safekeeping, epoch, .. } = self;
        History { timeline, generation, checkpoints, undo, safekeeping, epoch }
    }

    /// `stand_in` is replaced by [`Self::rebuild_if_lost`].
    fn from_history(stand_in: Board, history: History) -> Self {
        let History { timeline, generation, checkpoints, undo, safekeeping, epoch } = history;
        let (applied, lost_generation) = (None, generation);
        Self {
            applied,
            lost_generation,
            checkpoints,
            undo,
            safekeeping,
            epoch,
            ..Self::with(stand_in, timeline)
        }
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// For reading and drawing. Stepping or editing it would part it from its history.
    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    pub fn generation(&self) -> u64 {
        self.applied.map_or(self.lost_generation, |_| self.board.generation())
    }

    /// How long the engine has spent running this session's boards.
    pub fn running_time(&self) -> Duration {
        self.running_time
    }

    pub fn origin(&self) -> &Arc<Origin> {
        &self.timeline.origin
    }

    /// The last generation that this future has reached.
    pub fn furthest(&self) -> u64 {
        self.timeline.furthest
    }

    pub fn graph(&self) -> &PopulationGraph {
        &self.timeline.graph
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    pub fn set_history_budget(&mut self, bytes: u64) {
        self.checkpoints.budget = bytes;
    }

    /// For a long run that will not be rewound. Seeking still leaves checkpoints.
    pub fn pause_checkpoints(&mut self, is_paused: bool) {
        self.checkpoints.is_paused = is_paused;
        self.companions_mut().iter_mut().for_each(|it| it.pause_checkpoints(is_paused));
    }

    fn record_population(&mut self, generation: u64, population: u128) {
        if self.applied.is_some() {
            self.timeline.graph.record(generation, population);
        }
    }

    pub fn read_pattern(&mut self, progress: &Progress) -> Result<Pattern, BoardError> {
        self.rebuild_if_lost(progress)?;
        Ok(Pattern { notes: self.origin().notes(), ..self.board.read_pattern_with(progress)? })
    }

    /// Whether the board must be rebuilt from its history before it can be used.
    pub fn is_lost(&self) -> bool {
        self.applied.is_none()
    }

    /// Queues a slice of at most `limit` generations, through any edits that lie ahead, on this
    /// board and on those beside it. The board must not be lost.
    fn advance_slice(&mut self, limit: u64, progress: &Progress) -> Result<(), BoardError> {
        let start = self.generation();
        let outcome = self.advance_own_board(limit.min(self.slice_with_company()));
        // A board that fails may still have moved.
        self.keep_company(progress)?;
        outcome?;
        if self.checkpoints.is_due() && self.generation() > start {
            self.take_checkpoint()?;
        }
        Ok(())
    }

    fn advance_own_board(&mut self, limit: u64) -> Result<(), BoardError> {
        let next_edit = self.next_edit().map_or(u64::MAX, |edit| edit.generation);
        let limit = limit.min(next_edit - self.generation()).min(self.longest_slice());
        if limit > 0 {
            self.timed(|engine| engine.advance(limit))?;
        }
        self.timeline.furthest = self.timeline.furthest.max(self.generation());
        self.keep_butterfly_in_step()?;
        self.apply_due_edits()
    }

    pub fn advance_to(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        self.rebuild_if_lost(progress)?;
        let start = self.generation();
        while self.generation() < target {
            progress.report(self.generation() - start, target - start)?;
            self.advance_slice(target - self.generation(), progress)?;
        }
        self.rebuild_if_lost(progress)?;
        self.timed(|engine| engine.finish())
    }

    fn timed(
        &mut self,
        work: impl FnOnce(&mut Board) -> Result<(), BoardError>,
    ) -> Result<(), BoardError> {
        work(&mut self.board)?;
        let (board, busy) = (self.board.revision().board, self.board.busy_time());
        let seen = self.busy_seen.replace((board, busy)).filter(|seen| seen.0 == board);
        let run = busy - seen.map_or(Duration::ZERO, |seen| seen.1);
        self.running_time += run;
        self.checkpoints.note_run(run);
        Ok(())
    }

    fn take_checkpoint(&mut self) -> Result<(), BoardError> {
        let Some(applied) = self.applied else { return Ok(()) };
        self.checkpoints.take(&mut self.board, &self.timeline, applied)?;
        let started = Instant::now();
        self.companions_mut().iter_mut().try_for_each(Self::take_checkpoint)?;
        self.checkpoints.add_cost(started.elapsed());
        Ok(())
    }
}

// The old names, for the modules that have yet to move to the new ones.
pub(crate) use {
    BoardEdit as Edit, BrushMode as Ink, EditVersion as Mark, FindFormation as FindBirth,
    Formation as Birth, PopulationGraph as Graph, SessionAction as Order,
};
