//! Undo and redo. Each step is a moment to travel back to, and shares its edits with the others.

use super::Session;
use super::timeline::Timeline;
use crate::engine::BoardError;
use crate::life::progress::Progress;
use std::collections::VecDeque;

const MAX_STEPS: usize = 500;

/// Host memory for the edits and patterns that only undo still needs.
const BUDGET: u64 = 1 << 30;

pub(super) struct TimelinePoint {
    pub timeline: Timeline,
    pub generation: u64,
}

struct Step {
    point: TimelinePoint,
    bytes: u64,
}

#[derive(Default)]
pub(super) struct UndoStack {
    back: VecDeque<Step>,
    forward: Vec<Step>,
    /// The next edit begins a new step. An action that changes nothing so leaves none.
    is_armed: bool,
}

impl UndoStack {
    pub fn is_armed(&self) -> bool {
        self.is_armed || self.back.is_empty() || !self.forward.is_empty()
    }

    /// With no moment, the bytes join the last step.
    pub fn record(&mut self, before: Option<TimelinePoint>, bytes: u64) {
        self.back.extend(before.map(|point| Step { point, bytes: 0 }));
        if let Some(last) = self.back.back_mut() {
            last.bytes += bytes;
        }
        self.is_armed = false;
        self.forward.clear();
        while self.back.len() > MAX_STEPS
            || (self.back.len() > 1
                && self.back.iter().map(|step| step.bytes).sum::<u64>() > BUDGET)
        {
            self.back.pop_front();
        }
    }
}

impl Session {
    pub(super) fn point(&self) -> TimelinePoint {
        TimelinePoint { timeline: self.timeline.clone(), generation: self.generation() }
    }

    /// The edits from now until the next call are undone together.
    pub fn begin_edit(&mut self) {
        self.undo.is_armed = true;
    }

    /// Undo will come back to here from the run that follows.
    pub fn begin_run(&mut self) {
        self.undo.record(Some(self.point()), 0);
        self.begin_edit();
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.back.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undo.forward.is_empty()
    }

    pub fn undo(&mut self, progress: &Progress) -> Result<(), BoardError> {
        let Some(step) = self.undo.back.pop_back() else { return Ok(()) };
        self.swap_with(
            step,
            progress,
            |stack, step| stack.back.push_back(step),
            |stack, step| stack.forward.push(step),
        )
    }

    pub fn redo(&mut self, progress: &Progress) -> Result<(), BoardError> {
        let Some(step) = self.undo.forward.pop() else { return Ok(()) };
        self.swap_with(
            step,
            progress,
            |stack, step| stack.forward.push(step),
            |stack, step| stack.back.push_back(step),
        )
    }

    fn swap_with(
        &mut self,
        step: Step,
        progress: &Progress,
        put_back: fn(&mut UndoStack, Step),
        file_opposite: fn(&mut UndoStack, Step),
    ) -> Result<(), BoardError> {
        let left = self.point();
        self.end_butterfly();
        self.begin_edit();
        if let Err(error) = self.enter(&step.point, progress) {
            put_back(&mut self.undo, step);
            return Err(error);
        }
        file_opposite(&mut self.undo, Step { point: left, bytes: step.bytes });
        self.replay_to(step.point.generation, progress)
    }
}
