//! A journal is a file of a timeline's origin and edits, from which any generation can be replayed.
//! `docs/layouts.md` gives the format. Every version must stay readable.

mod read;
mod summary;
mod write;

pub(crate) use summary::JournalSummary;
pub(super) use write::JournalWriter;

use super::state::Session;
use super::timeline::{EditVersion, Shortcut, TimelinePoint};
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::life::soup::{Shaping, Soup};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 3;

/// A larger board is never stored as a shortcut.
const MAX_SHORTCUT_BYTES: u64 = 8 << 20;

pub(super) struct Journal {
    pub point: TimelinePoint,
    pub shortcut: Option<Shortcut>,
}

impl Journal {
    pub fn of(session: &mut Session, wants_shortcut: bool) -> Self {
        let main = &mut session.main;
        let point = main.point();
        let mut shortcut = None;
        let has_run = point.generation > point.timeline.origin.generation();
        if wants_shortcut
            && has_run
            && !main.is_lost()
            && main.board.latest_snapshot_bytes() <= MAX_SHORTCUT_BYTES
            && main.board.snapshot_bytes().is_ok_and(|bytes| bytes <= MAX_SHORTCUT_BYTES)
        {
            let state = point.timeline.state_id(point.generation, main.applied());
            match main.board.read_pattern() {
                Ok(pattern) => shortcut = Some(Shortcut { state, pattern }),
                // After a fault the board cannot be read, but the edits are all that is needed.
                Err(error) => log::debug!("the journal gets no shortcut: {error}"),
            }
        }
        Self { point, shortcut }
    }

    pub fn restore(&self, session: &mut Session, progress: &Progress) -> Result<(), BoardError> {
        let shortcut = self.shortcut.as_ref().filter(|Shortcut { state, .. }| {
            state.generation <= self.point.generation && self.point.timeline.passes_through(*state)
        });
        session.open_at(&self.point, shortcut, progress)
    }

    pub fn version(&self) -> EditVersion {
        self.point.timeline.version()
    }
}

/// The first line of a journal. A "part" is a pattern in Teem's format, after its length in bytes.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    /// This is the soup with its rule and grid. Without it, the origin is the first part.
    soup: Option<(Soup, String)>,
    /// This is the text of the table that the soup's rule names.
    table: Option<String>,
    #[serde(default)]
    all_states: bool,
    #[serde(default)]
    shaping: Shaping,
    file_name: Option<String>,
}

/// A later line of a journal. An entry with `after` first drops all but the first `after` edits.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum JournalEntry {
    /// `rules` holds the old rule and the new. Without it, a part with the flipped cells follows.
    Edit { after: usize, generation: u64, rules: Option<(String, String)> },
    /// With `is_edited`, a part follows that holds the notes. Without it, they are the origin's again.
    Notes { is_edited: bool },
    /// With `shortcut`, a part follows that holds the whole board after that many edits.
    Now { after: usize, generation: u64, shortcut: Option<usize> },
}
