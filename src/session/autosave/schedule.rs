//! Decides when a session's journal is written, and what it holds.

use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::session::Session;
use crate::session::autosave::{Autosave, JournalQueue};
use crate::session::journal::{EditVersion, Journal};
use crate::session::timeline::RecordedEdit;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A board up to this size is stored too, once replaying to it would take this long.
const MAX_SHORTCUT: u64 = 8 << 20;
const MAX_REPLAY: Duration = Duration::from_secs(10);

pub(in crate::session) struct AutosaveState {
    autosave: Arc<Autosave<JournalQueue>>,
    /// What was last sent to be written.
    kept: Option<EditVersion>,
    /// Edits that came with a bookmark, and so need no journal.
    kept_elsewhere: Option<EditVersion>,
    /// The session's running time when a shortcut was last sent.
    shortcut_at: Duration,
}

impl Session {
    pub(in crate::session) fn use_autosave(&mut self, autosave: Arc<Autosave<JournalQueue>>) {
        self.safekeeping = Some(AutosaveState {
            autosave,
            kept: None,
            kept_elsewhere: None,
            shortcut_at: Duration::ZERO,
        });
    }

    /// The edits that the board has had, which may be fewer than its timeline's.
    pub fn applied_mark(&self) -> EditVersion {
        EditVersion::of(self.origin().id, &self.timeline.edits[..self.edits_so_far()])
    }

    /// How many edits the board has had, or will have had once it is rebuilt.
    pub(in crate::session) fn edits_so_far(&self) -> usize {
        let is_past = |edit: &Arc<RecordedEdit>| edit.generation <= self.lost_generation;
        self.applied.unwrap_or_else(|| self.timeline.edits.partition_point(is_past))
    }

    pub fn journal(&mut self, wants_shortcut: bool) -> Journal {
        let (generation, applied) = (self.generation(), self.applied);
        let has_run = generation > self.origin().generation();
        // After a fault the board cannot be read, but the edits are all that is needed.
        let applied = applied.filter(|_| {
            wants_shortcut
                && has_run
                && self.board.latest_snapshot_bytes() <= MAX_SHORTCUT
                && self.board.snapshot_bytes().is_ok_and(|bytes| bytes <= MAX_SHORTCUT)
        });
        let shortcut = applied.and_then(|applied| {
            Some((self.timeline.place(generation, applied), self.board.read_pattern().ok()?))
        });
        Journal { point: self.point(), shortcut }
    }

    pub fn restore(&mut self, journal: &Journal, progress: &Progress) -> Result<(), BoardError> {
        let Journal { point, shortcut } = journal;
        let shortcut = shortcut.as_ref().filter(|(place, _)| {
            place.generation <= point.generation && point.timeline.passes_through(*place)
        });
        self.open_at(point, shortcut.map(|(place, board)| (place.applied, board)), progress)
    }

    /// Sends the edits to be written, if they have changed.
    pub(in crate::session) fn keep_edits_safe(&mut self) {
        let mark = EditVersion::of(self.origin().id, &self.timeline.edits);
        let is_new = |it: &&mut AutosaveState| ![it.kept, it.kept_elsewhere].contains(&Some(mark));
        let Some(keeping) = self.safekeeping.as_mut().filter(is_new) else { return };
        let wants_shortcut =
            mark.last_edit.is_some() && self.running_time - keeping.shortcut_at > MAX_REPLAY;
        keeping.kept = Some(mark);
        if wants_shortcut {
            keeping.shortcut_at = self.running_time;
        }
        let journal = self.journal(wants_shortcut);
        self.tell_autosave(|autosave| autosave.update(|queue| queue.push(journal)));
    }

    pub(in crate::session) fn note_kept_elsewhere(&mut self, mark: EditVersion) {
        if let Some(keeping) = &mut self.safekeeping {
            keeping.kept_elsewhere = Some(mark);
        }
    }

    pub(in crate::session) fn note_saved(&self, mark: EditVersion) {
        self.tell_autosave(|autosave| autosave.update(move |queue| queue.note_saved(mark)));
    }

    pub(in crate::session) fn supersede(&mut self, abandoned: PathBuf) {
        self.keep_edits_safe();
        self.tell_autosave(|autosave| autosave.supersede(abandoned));
    }

    /// Sends the generation that has been reached too, and nothing after that.
    pub(in crate::session) fn close_autosave(&mut self) {
        let Some(keeping) = self.safekeeping.take() else { return };
        let mark = EditVersion::of(self.origin().id, &self.timeline.edits);
        if mark.last_edit.is_some() && keeping.kept_elsewhere != Some(mark) {
            let journal = self.journal(true);
            keeping.autosave.update(|queue| queue.push(journal));
        }
    }

    fn tell_autosave(&self, tell: impl FnOnce(&Autosave<JournalQueue>)) {
        if let Some(keeping) = &self.safekeeping {
            tell(&keeping.autosave);
        }
    }
}
