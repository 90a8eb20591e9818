//! One future of a board: an origin, and the edits made along the way.
//!
//! The board "at generation n" has had every edit made at n.

use super::origin::next_id;
use super::{Origin, PopulationGraph};
use crate::engine::{Board, BoardError};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use std::sync::Arc;

pub(crate) enum Change {
    /// Exactly the cells that changed, so it is its own inverse.
    Flip(Cells),
    Rule {
        from: Rule,
        to: Rule,
    },
}

impl Change {
    /// If it is cancelled, nothing changes.
    pub fn apply(&self, board: &mut Board, progress: &Progress) -> Result<(), BoardError> {
        match self {
            Self::Flip(cells) => board.toggle(cells, progress)?,
            Self::Rule { to, .. } => board.replace_rule(to)?,
        }
        Ok(())
    }

    pub fn revert(&self, board: &mut Board) -> Result<(), BoardError> {
        match self {
            Self::Flip(_) => self.apply(board, &Progress::default()),
            Self::Rule { from, to } => {
                Self::Rule { from: to.clone(), to: from.clone() }.apply(board, &Progress::default())
            }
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

/// A place on some timeline. An edit's id stands for everything before it too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct StateId {
    pub generation: u64,
    pub applied: usize,
    /// The id of the last edit applied, or of the origin.
    pub lineage: u64,
}

#[derive(Clone)]
pub(super) struct Timeline {
    pub origin: Arc<Origin>,
    /// In order of generation.
    pub edits: Vec<Arc<RecordedEdit>>,
    pub furthest: u64,
    pub graph: PopulationGraph,
}

impl Timeline {
    pub fn new(origin: impl Into<Arc<Origin>>) -> Self {
        let origin = origin.into();
        Self {
            furthest: origin.generation(),
            origin,
            edits: Vec::new(),
            graph: PopulationGraph::default(),
        }
    }

    fn lineage(&self, applied: usize) -> Option<u64> {
        applied
            .checked_sub(1)
            .map_or(Some(self.origin.id), |last| self.edits.get(last).map(|edit| edit.id))
    }

    /// Stands for the origin and every edit.
    pub fn last_id(&self) -> u64 {
        self.edits.last().map_or(self.origin.id, |edit| edit.id)
    }

    pub fn place(&self, generation: u64, applied: usize) -> StateId {
        StateId { generation, applied, lineage: self.lineage(applied).unwrap_or(u64::MAX) }
    }

    pub fn passes_through(&self, place: StateId) -> bool {
        self.lineage(place.applied) == Some(place.lineage)
            && self.edits.get(place.applied).is_none_or(|next| place.generation <= next.generation)
    }

    /// Drops everything after the first `kept` edits, and adds `edit`.
    pub fn branch(&mut self, kept: usize, edit: Arc<RecordedEdit>) {
        self.furthest = edit.generation;
        self.graph.forget_from(edit.generation);
        self.edits.truncate(kept);
        self.edits.push(edit);
    }
}
