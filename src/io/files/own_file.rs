//! The file that a board or a tour came from, and whether saving over it would lose anything.

use super::save::format_of;
use crate::io::format::{FileContents, Format, Omissions};
use crate::io::printable::shown;
use crate::life::numbers::listed;
use crate::life::rule::Rule;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

#[derive(Clone, Debug)]
pub(crate) struct OwnFile {
    pub path: PathBuf,
    contents: FileContents,
    /// The file's length and modification time when Teem last read or wrote it.
    stamp: Option<Stamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
}

impl Stamp {
    /// Returns `None` unless there is a regular file, since nothing else can be overwritten.
    fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(|metadata| metadata.is_file())?;
        Some(Self { length: metadata.len(), modified: metadata.modified().ok() })
    }
}

impl OwnFile {
    /// Describes a file that has just been read or written.
    pub fn new(path: &Path, contents: FileContents) -> Self {
        let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
        Self { stamp: Stamp::of(&path), path, contents }
    }

    /// Describes a tour's file, which is not in any pattern format.
    pub fn of_tour(path: &Path, omissions: Omissions) -> Self {
        Self::new(path, FileContents { omissions, ..FileContents::default() })
    }

    /// Says why a pattern under `rule` must not be saved over the file, if it must not.
    pub fn overwrite_problem_for(&self, rule: &Rule) -> Option<String> {
        let written_format: Option<Format> = format_of(&self.path).ok();
        if written_format.is_none() || self.contents.format.is_none() {
            Some(format!("{} is in a format that Teem reads but does not write", self.name()))
        } else if written_format != self.contents.format {
            Some(format!("{} is not in the format that its name stands for", self.name()))
        } else if self.contents.table.as_ref().is_some_and(|carried| carried != rule) {
            Some(format!("saving over {} would drop its rule table", self.name()))
        } else {
            self.overwrite_problem()
        }
    }

    /// Says why nothing may be saved over the file, if it holds more than Teem has kept.
    pub fn overwrite_problem(&self) -> Option<String> {
        let now = Stamp::of(&self.path)?;
        if self.stamp != Some(now) {
            return Some(format!("{} has changed since Teem read or saved it", self.name()));
        }
        let parts = listed(self.contents.omissions.iter(), "and")?;
        Some(format!("saving over {} would drop {parts}", self.name()))
    }

    pub fn omissions(&self) -> &Omissions {
        &self.contents.omissions
    }

    pub fn name(&self) -> String {
        shown(Path::new(self.path.file_name().unwrap_or_default()))
    }
}
