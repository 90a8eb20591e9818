//! Finds the exact generation at which a board settled, once it has been seen to repeat.

use super::state::Session;
use crate::engine::BoardError;
use crate::life::progress::Progress;

/// The first search starts at least this many generations back.
const MIN_SEARCH: u64 = 1200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Onset {
    pub generation: u64,
    pub period: u64,
    /// The board has been settled ever since it was made or last edited.
    pub is_from_start: bool,
}

impl Session {
    /// Searches the past of a board that had settled `by` this generation. Call it on a fork.
    pub fn into_onset(mut self, by: u64, progress: &Progress) -> Result<Option<Onset>, BoardError> {
        self.followers.butterfly = None;
        let applied = self.main.applied();
        self.main.history.timeline.edits.truncate(applied);
        let last_edit = self.main.timeline().edits.last().map(|edit| edit.generation);
        let earliest = last_edit.unwrap_or(self.origin().generation());
        let mut reach = (by.saturating_sub(earliest) / 4).max(MIN_SEARCH);
        loop {
            let start = by.saturating_sub(reach).max(earliest);
            self.seek(start, progress)?;
            let Some(cycle) = self.board_mut().run_until_stable(by.max(start), progress)? else {
                return Ok(None);
            };
            // A search that starts within the cycle says only that it began earlier.
            let generation = self.generation();
            if generation > start || start == earliest {
                let is_from_start = generation == earliest;
                return Ok(Some(Onset { generation, period: cycle.period(), is_from_start }));
            }
            reach = reach.saturating_mul(4);
        }
    }
}
