//! The file that each board came from or was last saved to. Undo can bring an earlier board back.

use crate::io::files::shown;
use crate::session::Status;
use std::path::{Path, PathBuf};

/// As many as there are steps of undo.
const MOST_BOARDS: usize = 500;

/// What a file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Stored {
    pub origin: u64,
    pub last_edit: Option<u64>,
    pub generation: u64,
}

#[derive(Default)]
pub(crate) struct OwnFiles(Vec<(PathBuf, Stored)>);

impl OwnFiles {
    pub(super) fn note(&mut self, path: &Path, stored: Stored) {
        self.0.retain(|(_, known)| known.origin != stored.origin);
        self.0.drain(..self.0.len().saturating_sub(MOST_BOARDS));
        self.0.push((std::path::absolute(path).unwrap_or_else(|_| path.into()), stored));
    }

    fn of(&self, status: &Status) -> Option<&(PathBuf, Stored)> {
        self.0.iter().find(|(_, stored)| stored.origin == status.origin.id)
    }

    pub fn path(&self, status: &Status) -> Option<&Path> {
        self.of(status).map(|(path, _)| &**path)
    }

    pub(super) fn name(&self, status: &Status) -> Option<String> {
        self.path(status)?.file_name().map(|name| shown(Path::new(name)))
    }

    pub(super) fn has_changed(&self, status: &Status) -> bool {
        let (last_edit, generation) = (status.mark.last_edit, status.generation);
        let now = Stored { origin: status.origin.id, last_edit, generation };
        self.of(status).map_or(last_edit.is_some(), |(_, stored)| *stored != now)
    }
}
