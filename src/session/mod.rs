//! A board with its past: edits, undo, rewind, and a second future. Nothing here knows of threads
//! or windows.

mod butterfly;
mod checkpoints;
mod film;
mod graph;
mod journal;
mod origin;
#[cfg(test)]
mod tests;
mod timeline;
mod travel;
mod undo;

pub(crate) use film::Film;
pub(crate) use graph::Graph;
pub(crate) use journal::Journal;
pub(crate) use origin::{Origin, Start};

use crate::engine::{Board, BoardError};
use crate::gpu::Gpu;
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use butterfly::Butterfly;
use checkpoints::Checkpoints;
use std::sync::Arc;
use timeline::{Change, Edit, Timeline};
use undo::UndoStack;

pub(crate) struct Session {
    board: Board,
    timeline: Timeline,
    /// How many of the timeline's edits the board has had. `None` if the board is a stand-in, or
    /// was left half restored.
    applied: Option<usize>,
    checkpoints: Checkpoints,
    undo: UndoStack,
    butterfly: Option<Butterfly>,
    /// Changes whenever the board does anything but run forward.
    epoch: u64,
}

impl Session {
    /// A blank plane.
    pub fn new(gpu: &Gpu) -> Result<Self, BoardError> {
        Self::starting_from(gpu, Origin::from(Pattern::default()), &Progress::default())
    }

    pub fn starting_from(
        gpu: &Gpu,
        origin: Origin,
        progress: &Progress,
    ) -> Result<Self, BoardError> {
        Ok(Self {
            board: origin.build(gpu, progress)?,
            timeline: Timeline::new(origin),
            applied: Some(0),
            checkpoints: Checkpoints::default(),
            undo: UndoStack::default(),
            butterfly: None,
            epoch: 0,
        })
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// For reading and drawing. Stepping or editing it would part it from its history.
    pub fn board_mut(&mut self) -> &mut Board {
        &mut self.board
    }

    pub fn generation(&self) -> u64 {
        self.board.generation()
    }

    pub fn origin(&self) -> &Arc<Origin> {
        &self.timeline.origin
    }

    /// The last generation that this future has reached.
    pub fn furthest(&self) -> u64 {
        self.timeline.furthest
    }

    pub fn graph(&self) -> &Graph {
        &self.timeline.graph
    }

    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Identifies the last edit of cells on this timeline, if it has any.
    pub fn last_drawing(&self) -> Option<u64> {
        self.timeline
            .edits
            .iter()
            .rfind(|edit| matches!(edit.change, Change::Flip(_)))
            .map(|edit| edit.id)
    }

    pub fn set_history_budget(&mut self, bytes: u64) {
        self.checkpoints.budget = bytes;
    }

    /// Counts the cells, and adds the count to the graph.
    pub fn record_population(&mut self) -> Result<u64, BoardError> {
        let population = self.board.population()?;
        self.timeline.graph.record(self.board.generation(), population);
        Ok(population)
    }

    pub fn read_pattern(&mut self, progress: &Progress) -> Result<Pattern, BoardError> {
        Ok(Pattern { notes: self.origin().notes(), ..self.board.read_pattern_with(progress)? })
    }

    /// Queues a slice of at most `limit` generations, through any edits that lie ahead.
    pub fn advance_slice(&mut self, limit: u64) -> Result<(), BoardError> {
        let now = self.generation();
        let next_edit = self
            .timeline
            .edits
            .get(self.applied.unwrap_or(usize::MAX))
            .map_or(u64::MAX, |edit| edit.generation);
        let busy_before = self.board.engine.busy_time();
        self.board.engine.advance(limit.min(next_edit - now))?;
        self.timeline.furthest = self.timeline.furthest.max(self.generation());
        self.keep_butterfly_in_step()?;
        self.apply_due_edits()?;
        let run = self.board.engine.busy_time() - busy_before;
        if self.checkpoints.is_due_after(run) && self.generation() > now {
            self.take_checkpoint()?;
        }
        Ok(())
    }

    pub fn advance_to(&mut self, target: u64, progress: &Progress) -> Result<(), BoardError> {
        let start = self.generation();
        while self.generation() < target {
            progress.report(self.generation() - start, target - start)?;
            self.advance_slice(target - self.generation())?;
        }
        self.finish()
    }

    /// Waits for the slices that are queued.
    pub fn finish(&mut self) -> Result<(), BoardError> {
        let busy_before = self.board.engine.busy_time();
        self.board.engine.finish()?;
        self.checkpoints.is_due_after(self.board.engine.busy_time() - busy_before);
        Ok(())
    }

    /// Makes each of `cells` alive, or dead. Those that are off the board are ignored.
    pub fn paint(&mut self, cells: &Cells, alive: bool) -> Result<(), BoardError> {
        let mut flips = self.board.engine.live_among(cells)?;
        if alive {
            flips.toggle(&cells.clipped(self.board.grid().extent()));
        }
        self.flip(flips)
    }

    /// Clears `rect`, then adds `cells`, which may lie anywhere.
    pub fn replace(
        &mut self,
        rect: CellRect,
        cells: &Cells,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let mut flips = self.board.engine.read(Some(rect), progress)?;
        flips.add(&self.board.engine.live_among(cells)?);
        flips.toggle(&cells.clipped(self.board.grid().extent()));
        self.flip(flips)
    }

    pub fn set_rule(&mut self, to: Rule) -> Result<(), BoardError> {
        let from = self.board.rule();
        if from == to { Ok(()) } else { self.edit(Change::Rule { from, to }) }
    }

    fn flip(&mut self, cells: Cells) -> Result<(), BoardError> {
        if cells.is_empty() { Ok(()) } else { self.edit(Change::Flip(cells)) }
    }

    /// Starts a new future from here.
    fn edit(&mut self, change: Change) -> Result<(), BoardError> {
        let before = self.undo.is_armed().then(|| self.moment());
        self.apply(&change)?;
        self.undo.record(before, change.memory_bytes());
        self.timeline.branch(self.applied.unwrap_or(0), Edit::new(self.generation(), change));
        self.applied = Some(self.timeline.edits.len());
        Ok(())
    }

    fn apply(&mut self, change: &Change) -> Result<(), BoardError> {
        self.epoch += 1;
        change.apply(&mut self.board)?;
        self.edit_butterfly(change);
        Ok(())
    }

    fn apply_due_edits(&mut self) -> Result<(), BoardError> {
        while let Some(index) = self.applied
            && let Some(edit) = self
                .timeline
                .edits
                .get(index)
                .filter(|edit| edit.generation <= self.generation())
                .cloned()
        {
            self.apply(&edit.change)?;
            self.applied = Some(index + 1);
        }
        Ok(())
    }

    fn take_checkpoint(&mut self) -> Result<(), BoardError> {
        let Some(applied) = self.applied else { return Ok(()) };
        self.checkpoints.take(&mut self.board, &self.timeline, applied)
    }
}
