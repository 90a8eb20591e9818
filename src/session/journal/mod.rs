//! A session as a file: its origin and edits, from which any generation can be replayed.
//! `docs/formats.md` gives the format. Every version must stay readable.

mod read;
mod summary;
mod write;

pub(crate) use summary::JournalSummary;
pub(super) use write::JournalWriter;

use super::timeline::{RecordedEdit, StateId};
use super::undo::TimelinePoint;
use crate::life::pattern::Pattern;
use crate::life::soup::Soup;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

const VERSION: u32 = 2;

pub(crate) struct Journal {
    pub(super) point: TimelinePoint,
    /// The board somewhere on the way to that moment, which saves replaying a long run.
    pub(super) shortcut: Option<(StateId, Pattern)>,
}

/// Names an origin with some of its edits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct EditVersion {
    pub origin: u64,
    pub last_edit: Option<u64>,
}

impl EditVersion {
    pub(super) fn of(origin: u64, edits: &[Arc<RecordedEdit>]) -> Self {
        Self { origin, last_edit: edits.last().map(|edit| edit.id) }
    }
}

impl Journal {
    pub(super) fn version(&self) -> EditVersion {
        EditVersion::of(self.point.timeline.origin.id, &self.point.timeline.edits)
    }
}

/// The first line.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    /// With its rule and grid. Otherwise the origin is the first part.
    soup: Option<(Soup, String)>,
    /// The text of the table that the soup's rule names.
    table: Option<String>,
    #[serde(default)]
    all_states: bool,
    file_name: Option<String>,
}

/// A later line. Each first drops all but so many of the edits before it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum JournalEntry {
    /// Without the rules from and to, a part with the flipped cells follows.
    Edit { after: usize, generation: u64, rules: Option<(String, String)> },
    /// With a shortcut, a part with the whole board follows.
    Now { after: usize, generation: u64, shortcut: Option<usize> },
}
