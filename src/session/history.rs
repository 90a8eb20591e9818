//! A board's past. It is all in host memory, so it outlives the board and its device.

use super::checkpoints::Checkpoints;
use super::timeline::{RecordedEdit, Timeline, TimelinePoint};
use super::undo_stack::UndoStack;
use std::sync::Arc;

pub(super) struct History {
    pub timeline: Timeline,
    pub checkpoints: Checkpoints,
    /// Each step is a point to seek to. The steps share their origins and edits.
    pub undo: UndoStack<TimelinePoint>,
    /// The next edit joins the last undo step. Only an edit opens a step, so an action that changes
    /// nothing leaves none.
    is_step_open: bool,
}

impl History {
    pub fn new(timeline: Timeline, checkpoints: Checkpoints) -> Self {
        Self { timeline, checkpoints, undo: UndoStack::default(), is_step_open: false }
    }

    /// Makes the next edit begin an undo step of its own.
    pub fn close_undo_step(&mut self) {
        self.is_step_open = false;
    }

    /// Adds an undo step that leads back to `point`, and that keeps `bytes` of memory alive.
    pub fn push_undo_step(&mut self, point: TimelinePoint, bytes: u64) {
        self.undo.push(point);
        self.undo.charge(bytes);
        self.close_undo_step();
    }

    /// Starts a new future with `edit`, after the first `kept` edits.
    pub fn record_edit(&mut self, kept: usize, edit: Arc<RecordedEdit>) {
        if !self.is_step_open {
            self.undo.push(self.timeline.at(edit.generation));
            self.is_step_open = true;
        }
        self.undo.charge(edit.change.memory_bytes());
        self.timeline.branch(kept, edit);
    }
}
