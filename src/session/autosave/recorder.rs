//! Decides when a session's journal is written.

use super::journals::JournalQueue;
use super::writer::Autosave;
use crate::session::journal::Journal;
use crate::session::state::Session;
use crate::session::timeline::EditVersion;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// A journal also stores the board itself, once replaying to it would take this long.
const MAX_REPLAY: Duration = Duration::from_secs(10);

/// Something that a request does which the autosave cannot see in the session.
pub(crate) enum AutosaveEvent {
    /// The board came from this abandoned journal.
    Restored(PathBuf),
    Saved(EditVersion),
    /// The journal is to store the generation that was reached, and nothing after that.
    Closing,
}

pub(in crate::session) struct JournalRecorder {
    /// This is `None` if there is no folder for autosaves, and after closing.
    autosave: Option<Arc<Autosave<JournalQueue>>>,
    last_sent: Option<EditVersion>,
    /// This is the session's running time when a shortcut was last sent.
    last_shortcut: Duration,
}

impl JournalRecorder {
    pub fn new(autosave: Option<Arc<Autosave<JournalQueue>>>) -> Self {
        Self { autosave, last_sent: None, last_shortcut: Duration::ZERO }
    }

    /// Sends the session's edits to be written if they have changed, and then acts on `event`.
    pub fn after_request(&mut self, session: &mut Session, event: Option<AutosaveEvent>) {
        let Some(autosave) = &self.autosave else { return };
        let version = session.main.timeline().version();
        let is_edited = version.is_edited();
        let is_last = is_edited && matches!(event, Some(AutosaveEvent::Closing));
        if session.bookmarked != Some(version) && (is_last || self.last_sent != Some(version)) {
            let is_long_run = is_edited && session.running_time() - self.last_shortcut > MAX_REPLAY;
            if is_long_run {
                self.last_shortcut = session.running_time();
            }
            self.last_sent = Some(version);
            let journal = Journal::of(session, is_last || is_long_run);
            autosave.update(|queue| queue.push(journal));
        }
        match event {
            Some(AutosaveEvent::Restored(path)) => autosave.supersede(path),
            Some(AutosaveEvent::Saved(saved)) => autosave.update(move |it| it.note_saved(saved)),
            Some(AutosaveEvent::Closing) => self.autosave = None,
            None => {}
        }
    }
}
