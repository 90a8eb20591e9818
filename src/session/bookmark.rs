//! A bookmark holds all that any session needs to reach one exact state: an origin, its edits, a
//! generation and any butterfly.

use super::followers::ForkPoint;
use super::graph::PopulationGraph;
use super::origin::{EditedNotes, Origin};
use super::state::Session;
use super::timeline::{Change, RecordedEdit, Timeline, TimelinePoint};
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use anyhow::{Result, ensure};
use std::sync::Arc;

/// Clones share their cells and their edits, so a tour's size follows the length of its file.
#[derive(Clone)]
pub(crate) struct Bookmark {
    origin: Arc<Origin>,
    last_edit: Option<Arc<Link>>,
    edited_notes: Option<Arc<EditedNotes>>,
    graph: PopulationGraph,
    pub generation: u64,
    /// This is where the butterfly began, which is never later than `generation`.
    pub fork_point: Option<ForkPoint>,
}

/// An edit, in a list that runs from the last edit back to the first.
struct Link {
    edit: Arc<RecordedEdit>,
    /// These are the number of edits up to and including this one, and the rule after them.
    count: usize,
    rule: Rule,
    previous: Option<Arc<Link>>,
}

/// The default drop would recurse once for each edit, and overflow the stack.
impl Drop for Link {
    fn drop(&mut self) {
        let mut next = self.previous.take();
        while let Some(mut link) = next.and_then(Arc::into_inner) {
            next = link.previous.take();
        }
    }
}

impl Bookmark {
    pub fn at_start_of(origin: impl Into<Arc<Origin>>) -> Self {
        let origin = origin.into();
        let generation = origin.generation();
        Self {
            origin,
            last_edit: None,
            edited_notes: None,
            graph: PopulationGraph::default(),
            generation,
            fork_point: None,
        }
    }

    pub fn origin(&self) -> &Arc<Origin> {
        &self.origin
    }

    pub fn edit_count(&self) -> usize {
        self.last_edit.as_ref().map_or(0, |link| link.count)
    }

    /// Lists the edits from the last to the first.
    fn links(&self) -> impl Iterator<Item = &Link> {
        std::iter::successors(self.last_edit.as_deref(), |link| link.previous.as_deref())
    }

    /// Returns the edits that follow the first `skipped`, in order.
    pub fn edits_after(&self, skipped: usize) -> Vec<Arc<RecordedEdit>> {
        let links = self.links().take_while(|link| link.count > skipped);
        let mut edits = Vec::from_iter(links.map(|link| link.edit.clone()));
        edits.reverse();
        edits
    }

    /// Returns the rule that holds after every edit.
    pub fn rule(&self) -> Rule {
        self.last_edit.as_ref().map_or(self.origin.rule_and_grid().0, |link| link.rule.clone())
    }

    fn push(&mut self, edit: Arc<RecordedEdit>) {
        let rule = match &edit.change {
            Change::Rule { to, .. } => to.clone(),
            Change::Flip(_) => self.rule(),
        };
        let count = self.edit_count() + 1;
        self.last_edit =
            Some(Arc::new(Link { edit, count, rule, previous: self.last_edit.take() }));
    }

    /// Identifies the origin with its first `count` edits, if it has that many.
    fn id_after(&self, count: usize) -> Option<u64> {
        if count == 0 {
            return Some(self.origin.id);
        }
        let link = self.links().find(|link| link.count <= count)?;
        (link.count == count).then_some(link.edit.id)
    }

    pub fn add_edit(&mut self, generation: u64, change: Change) -> Result<()> {
        let earliest =
            self.links().next().map_or(self.origin.generation(), |last| last.edit.generation);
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
        self.push(RecordedEdit::new(generation, change));
        Ok(())
    }

    /// If this has the origin of `earlier` and begins with all of its edits, returns their number.
    pub fn adds_to(&self, earlier: &Self) -> Option<usize> {
        let shared = earlier.edit_count();
        (self.id_after(shared) == earlier.id_after(shared)).then_some(shared)
    }
}

/// A change to a rule with fewer states is sound only after the flips that remove the other states.
/// A tour file cannot be checked for those, so a bookmark never holds such a change.
fn loses_states(change: &Change) -> bool {
    matches!(change, Change::Rule { from, to } if to.states() < from.states())
}

impl Session {
    pub fn bookmark(&mut self, progress: &Progress) -> Result<Bookmark, BoardError> {
        let edits = &self.main.timeline().edits[..self.main.applied()];
        if edits.iter().any(|edit| loses_states(&edit.change)) {
            return Ok(Bookmark::at_start_of(Origin::from(self.read_pattern(progress)?)));
        }
        let mut bookmark = Bookmark {
            edited_notes: self.main.timeline().edited_notes.clone(),
            graph: self.graph().clone(),
            generation: self.generation(),
            fork_point: self.fork_point(),
            ..Bookmark::at_start_of(self.origin().clone())
        };
        bookmark.graph.forget_from(bookmark.generation.saturating_add(1));
        edits.iter().for_each(|edit| bookmark.push(edit.clone()));
        Ok(bookmark)
    }

    /// Goes to a bookmark. If it has another timeline or butterfly, that is one undo step.
    pub fn go_to(&mut self, bookmark: &Bookmark, progress: &Progress) -> Result<(), BoardError> {
        let Bookmark { generation, fork_point, .. } = *bookmark;
        let last_id = self.main.timeline().version().last_id();
        if bookmark.id_after(bookmark.edit_count()) != Some(last_id)
            || self.fork_point() != fork_point
        {
            let edits = bookmark.edits_after(0);
            let timeline = Timeline {
                origin: bookmark.origin.clone(),
                furthest: edits.last().map_or(generation, |last| last.generation.max(generation)),
                graph: bookmark.graph.clone(),
                edited_notes: bookmark.edited_notes.clone(),
                edits,
            };
            self.bookmarked = Some(timeline.version());
            let first_stop = fork_point.map_or(generation, |point| point.generation);
            self.open_at(&TimelinePoint { timeline, generation: first_stop }, None, progress)?;
            if let Some(fork_point) = fork_point {
                self.start_butterfly(fork_point.cell, progress)?;
            }
        }
        self.seek(generation, progress)
    }
}
