//! Describes a journal well enough for the user to recognise it, without replaying it.

use super::Journal;
use crate::io::format::ReadOptions;
use crate::life::pattern::Cells;
use crate::life::rule::Rule;
use crate::session::origin::Start;
use crate::session::timeline::Change;
use anyhow::Result;
use std::path::Path;

pub(crate) struct JournalSummary {
    pub name: Option<String>,
    pub generation: u64,
    /// This is the board if the journal stores it, or else the edits laid over the first pattern.
    /// One soup looks like any other, so for a soup it is the edits alone.
    pub preview: Cells,
    pub rule: Rule,
}

impl JournalSummary {
    pub fn read(path: &Path, options: &ReadOptions) -> Result<Self> {
        let Journal { point, shortcut } = Journal::load(path, options)?;
        let origin = &point.timeline.origin;
        let edits = &point.timeline.edits;
        let (mut preview, applied) = match (&origin.start, shortcut) {
            (Start::Soup(_), _) => (Cells::new(), 0),
            (_, Some(shortcut)) => (shortcut.pattern.cells, shortcut.state.applied),
            (Start::Pattern(pattern), None) => (pattern.cells.clone(), 0),
        };
        for edit in edits.iter().skip(applied) {
            if let Change::Flip(cells) = &edit.change {
                preview.toggle(cells);
            }
        }
        let (first_rule, _) = origin.rule_and_grid();
        let rule = edits.iter().fold(first_rule, |rule, edit| match &edit.change {
            Change::Rule { to, .. } => to.clone(),
            Change::Flip(_) => rule,
        });
        Ok(Self { name: point.timeline.name(), generation: point.generation, preview, rule })
    }
}
