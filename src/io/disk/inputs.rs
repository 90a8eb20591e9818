//! The files that a piece of work has read, so that none of its outputs replaces one.

use super::identity::is_same;
use parking_lot::Mutex;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct InputFiles(Arc<Mutex<BTreeSet<PathBuf>>>);

impl InputFiles {
    pub fn add(&self, path: &Path) {
        self.0.lock().insert(path.into());
    }

    /// Says whether writing to `output` would replace one of the files, under whatever name.
    pub fn includes(&self, output: &Path) -> bool {
        self.0.lock().iter().any(|input| input.is_file() && is_same(input, output))
    }
}
