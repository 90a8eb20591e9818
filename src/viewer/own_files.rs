//! The file that each board came from or was last saved to. Earlier boards are remembered, because
//! undo can bring them back.

use crate::io::files::OwnFile;
use crate::session::{EditVersion, Origin, Status};
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;

/// Undo cannot go back past this many boards.
const MAX_BOARDS: usize = 500;

/// The state of the board that a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
struct BoardState {
    version: EditVersion,
    generation: u64,
}

#[derive(Clone)]
struct BoardFile {
    file: Arc<OwnFile>,
    holds: BoardState,
}

/// Clones share one list, so that a save can read and update it from its own thread.
#[derive(Clone, Default)]
pub(crate) struct OwnFiles(Arc<Mutex<Vec<BoardFile>>>);

impl OwnFiles {
    /// Notes that `origin` was read from `file`, and names it after the file.
    pub(super) fn note_read(&self, origin: Origin, file: Option<OwnFile>) -> Origin {
        let Some(file) = file else { return origin };
        let origin = origin.read_from(Some(&file.path));
        let generation = origin.generation();
        self.insert(file, BoardState { version: EditVersion::unedited(&origin), generation });
        origin
    }

    pub(super) fn note_saved(&self, file: OwnFile, version: EditVersion, generation: u64) {
        self.insert(file, BoardState { version, generation });
    }

    fn insert(&self, file: OwnFile, holds: BoardState) {
        let mut files = self.0.lock();
        files.retain(|known| known.holds.version.origin != holds.version.origin);
        if files.len() > MAX_BOARDS {
            files.remove(0);
        }
        files.push(BoardFile { file: Arc::new(file), holds });
    }

    fn find(&self, origin: u64) -> Option<BoardFile> {
        self.0.lock().iter().find(|known| known.holds.version.origin == origin).cloned()
    }

    /// Returns the file of the board whose origin has this id.
    pub(super) fn get(&self, origin: u64) -> Option<Arc<OwnFile>> {
        Some(self.find(origin)?.file)
    }

    pub fn path(&self, status: &Status) -> Option<PathBuf> {
        Some(self.get(status.origin.id)?.path.clone())
    }

    pub(super) fn name(&self, status: &Status) -> Option<String> {
        Some(self.get(status.origin.id)?.name())
    }

    /// Returns the reason why Save must not write the board to its own file, if there is one.
    pub fn overwrite_problem(&self, status: &Status) -> Option<String> {
        self.get(status.origin.id)?.overwrite_problem_for(&status.rule)
    }

    /// Says whether the board differs from its file, or has edits and no file.
    pub(super) fn has_changed(&self, status: &Status) -> bool {
        match self.find(status.origin.id) {
            Some(known) => {
                known.holds
                    != BoardState { version: status.edit_version, generation: status.generation }
            }
            None => status.edit_version.is_edited(),
        }
    }
}
