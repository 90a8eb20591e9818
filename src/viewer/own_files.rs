//! The file that each board came from or was last saved to. Undo can bring an earlier board back.

use crate::io::files::OwnFile;
use crate::session::Status;
use std::path::Path;

/// As many as there are steps of undo.
const MAX_BOARDS: usize = 500;

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stored {
    pub origin: u64,
    pub last_edit: Option<u64>,
    pub generation: u64,
}

#[derive(Default)]
pub(crate) struct OwnFiles(Vec<(OwnFile, Stored)>);

impl OwnFiles {
    pub(super) fn note(&mut self, file: OwnFile, stored: Stored) {
        self.0.retain(|(_, known)| known.origin != stored.origin);
        self.0.drain(..self.0.len().saturating_sub(MAX_BOARDS));
        self.0.push((file, stored));
    }

    fn find(&self, origin: u64) -> Option<&(OwnFile, Stored)> {
        self.0.iter().find(|(_, stored)| stored.origin == origin)
    }

    /// The file of the board whose origin has this id.
    pub fn of(&self, origin: u64) -> Option<&OwnFile> {
        self.find(origin).map(|(file, _)| file)
    }

    pub fn path(&self, status: &Status) -> Option<&Path> {
        self.of(status.origin.id).map(|file| &*file.path)
    }

    pub(super) fn name(&self, status: &Status) -> Option<String> {
        self.of(status.origin.id).map(OwnFile::name)
    }

    pub(super) fn has_changed(&self, status: &Status) -> bool {
        let (last_edit, generation) = (status.mark.last_edit, status.generation);
        let now = Stored { origin: status.origin.id, last_edit, generation };
        self.find(now.origin).map_or(last_edit.is_some(), |(_, stored)| *stored != now)
    }
}
