//! A moment that any session can go to exactly: an origin, its edits, and any second future.

use super::butterfly::Parting;
use super::timeline::{Change, Edit, Timeline};
use super::undo::Moment;
use super::{Mark, Origin, Session};
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use anyhow::{Result, ensure};
use std::sync::Arc;

/// Clones share their cells.
#[derive(Clone)]
pub(crate) struct Bookmark {
    timeline: Timeline,
    pub generation: u64,
    /// Never later than the generation.
    pub parting: Option<Parting>,
}

impl Bookmark {
    pub fn at_start_of(origin: Origin) -> Self {
        Self { generation: origin.generation(), timeline: Timeline::new(origin), parting: None }
    }

    pub fn origin(&self) -> &Arc<Origin> {
        &self.timeline.origin
    }

    /// Each with its generation.
    pub fn edits(&self) -> impl DoubleEndedIterator<Item = (u64, &Change)> {
        self.timeline.edits.iter().map(|edit| (edit.generation, &edit.change))
    }

    /// After every edit.
    pub fn rule(&self) -> Rule {
        let changed = self.edits().rev().find_map(|(_, change)| match change {
            Change::Rule { to, .. } => Some(*to),
            Change::Flip(_) => None,
        });
        changed.unwrap_or(self.origin().rule_and_grid().0)
    }

    pub fn add_edit(&mut self, generation: u64, change: Change) -> Result<()> {
        let earliest = self.edits().next_back().map_or(self.origin().generation(), |last| last.0);
        ensure!(generation >= earliest, "this edit must be at generation {earliest} or later");
        let (_, grid) = self.origin().rule_and_grid();
        match &change {
            Change::Flip(cells) => {
                let bits = self.rule().states().next_power_of_two();
                ensure!(u16::from(cells.highest_state()) < bits, "the rule lacks such states");
                let fits = cells.bounds().is_none_or(|bounds| grid.extent().encloses(bounds));
                ensure!(fits, "these cells are not all on the board");
            }
            Change::Rule { from, to } => {
                ensure!(!loses_states(&change), "{to} has fewer states than {from}");
                to.check_grid(grid)?;
            }
        }
        self.timeline.branch(self.timeline.edits.len(), Edit::new(generation, change));
        Ok(())
    }

    /// If it has the origin of `earlier` and begins with all its edits, how many those are.
    pub fn adds_to(&self, earlier: &Self) -> Option<usize> {
        let shared = earlier.timeline.edits.len();
        (self.timeline.place(0, shared).lineage == earlier.timeline.story()).then_some(shared)
    }
}

/// Such a change is sound only after just the right flips, which a file could not be checked for.
fn loses_states(change: &Change) -> bool {
    matches!(change, Change::Rule { from, to } if to.states() < from.states())
}

impl Session {
    pub fn bookmark(&mut self, progress: &Progress) -> Result<Bookmark, BoardError> {
        let (mut timeline, generation) = (self.timeline.clone(), self.generation());
        timeline.edits.truncate(self.edits_so_far());
        timeline.graph.forget_from(generation.saturating_add(1));
        timeline.furthest = generation;
        if timeline.edits.iter().any(|edit| loses_states(&edit.change)) {
            return Ok(Bookmark::at_start_of(self.read_pattern(progress)?.into()));
        }
        Ok(Bookmark { timeline, generation, parting: self.parting() })
    }

    /// To another board or another future, that is one step of undo.
    pub fn go_to(&mut self, bookmark: &Bookmark, progress: &Progress) -> Result<(), BoardError> {
        let Bookmark { timeline, generation, parting } = bookmark;
        if (self.timeline.story(), self.parting()) != (timeline.story(), *parting) {
            let first = parting.map_or(*generation, |parting| parting.generation);
            let timeline = Timeline { furthest: timeline.furthest.max(first), ..timeline.clone() };
            self.note_kept_elsewhere(Mark::of(timeline.origin.id, &timeline.edits));
            self.open_at(&Moment { timeline, generation: first }, None, progress)?;
            parting.map_or(Ok(()), |parting| self.start_butterfly(parting.cell))?;
        }
        self.seek(*generation, progress)
    }
}
