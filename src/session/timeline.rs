//! A timeline is one future of a board: an origin, and the edits made along the way.
//!
//! The board "at generation n" has had every edit made at n.

use super::graph::PopulationGraph;
use super::origin::{EditedNotes, Origin, next_id};
use crate::engine::{Board, BoardError};
use crate::life::pattern::{Cells, Notes, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use std::sync::Arc;

pub(crate) enum Change {
    /// These are exactly the cells that changed, so the change is its own inverse.
    Flip(Cells),
    Rule {
        from: Rule,
        to: Rule,
    },
}

impl Change {
    /// Makes the change. If it is cancelled, the board stays as it was.
    pub fn apply(&self, board: &mut Board, progress: &Progress) -> Result<(), BoardError> {
        match self {
            Self::Flip(cells) => board.toggle(cells, progress),
            Self::Rule { to, .. } => board.replace_rule(to),
        }
    }

    pub fn revert(&self, board: &mut Board) -> Result<(), BoardError> {
        match self {
            Self::Flip(cells) => board.toggle(cells, &Progress::default()),
            Self::Rule { from, .. } => board.replace_rule(from),
        }
    }

    pub fn memory_bytes(&self) -> u64 {
        if let Self::Flip(cells) = self { cells.memory_bytes() } else { 0 }
    }
}

pub(crate) struct RecordedEdit {
    pub id: u64,
    pub generation: u64,
    pub change: Change,
}

impl RecordedEdit {
    pub fn new(generation: u64, change: Change) -> Arc<Self> {
        Arc::new(Self { id: next_id(), generation, change })
    }
}

/// Identifies an origin with some of its edits. An edit's id stands for the edits before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EditVersion {
    pub origin: u64,
    pub last_edit: Option<u64>,
    pub edited_notes: Option<u64>,
}

impl EditVersion {
    pub fn unedited(origin: &Origin) -> Self {
        Self { origin: origin.id, last_edit: None, edited_notes: None }
    }

    pub fn is_edited(self) -> bool {
        self.last_edit.is_some() || self.edited_notes.is_some()
    }

    /// Identifies the cells and the rule, whatever the notes are.
    pub(super) fn last_id(self) -> u64 {
        self.last_edit.unwrap_or(self.origin)
    }
}

/// Identifies one exact state of a board, which several timelines may share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StateId {
    pub generation: u64,
    /// This is the number of edits that the board has had.
    pub applied: usize,
    last_id: u64,
}

/// A generation of a timeline. Undo, journals and bookmarks all lead to one.
#[derive(Clone)]
pub(super) struct TimelinePoint {
    pub timeline: Timeline,
    pub generation: u64,
}

/// A stored board on the way to a [`TimelinePoint`], which saves replaying a long run.
pub(super) struct Shortcut {
    pub state: StateId,
    pub pattern: Pattern,
}

#[derive(Clone)]
pub(super) struct Timeline {
    pub origin: Arc<Origin>,
    /// The edits are in order of generation.
    pub edits: Vec<Arc<RecordedEdit>>,
    pub edited_notes: Option<Arc<EditedNotes>>,
    /// This is the last generation that the timeline has reached.
    pub furthest: u64,
    pub graph: PopulationGraph,
}

impl Timeline {
    pub fn new(origin: impl Into<Arc<Origin>>) -> Self {
        let origin = origin.into();
        let graph = PopulationGraph::default();
        Self { furthest: origin.generation(), origin, edits: Vec::new(), edited_notes: None, graph }
    }

    pub fn at(&self, generation: u64) -> TimelinePoint {
        TimelinePoint { timeline: self.clone(), generation }
    }

    pub fn version(&self) -> EditVersion {
        self.version_after(self.edits.len())
    }

    pub fn version_after(&self, applied: usize) -> EditVersion {
        let last_edit = self.edits[..applied].last().map(|edit| edit.id);
        let edited_notes = self.edited_notes.as_ref().map(|edited| edited.id);
        EditVersion { origin: self.origin.id, last_edit, edited_notes }
    }

    pub fn notes(&self) -> Notes {
        self.origin.notes_after(self.edited_notes.as_deref())
    }

    pub fn name(&self) -> Option<String> {
        self.origin.name_after(self.edited_notes.as_deref())
    }

    pub fn state_id(&self, generation: u64, applied: usize) -> StateId {
        StateId { generation, applied, last_id: self.version_after(applied).last_id() }
    }

    /// Says whether a replay of this timeline would reach that state.
    pub fn passes_through(&self, state: StateId) -> bool {
        state.applied <= self.edits.len()
            && self.version_after(state.applied).last_id() == state.last_id
            && self.edits.get(state.applied).is_none_or(|next| state.generation <= next.generation)
    }

    /// Drops everything after the first `kept` edits, and adds `edit`.
    pub fn branch(&mut self, kept: usize, edit: Arc<RecordedEdit>) {
        self.furthest = edit.generation;
        self.graph.forget_from(edit.generation);
        self.edits.truncate(kept);
        self.edits.push(edit);
    }
}
