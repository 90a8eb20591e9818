//! Finds a pattern of the collection by name, and reads it.

use super::folders::golly_folder;
use super::lexicon::Term;
use super::machines::{Machine, machines};
use crate::io::files::{self, collections::patterns_in};
use crate::io::format::{FileContents, Loaded, ReadOptions};
use crate::io::library::{Callout, simplified};
use crate::life::pattern::Pattern;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    Machine(&'static Machine),
    File(&'static Path),
    /// The term has a pattern.
    Term(&'static Term),
}

/// Finds a file of the collection by its name, with or without its extensions.
pub(super) fn file_named(name: &str) -> Option<&'static Path> {
    static FILES: LazyLock<Vec<PathBuf>> =
        LazyLock::new(|| golly_folder("Patterns").map(|it| patterns_in(&it)).unwrap_or_default());
    let wanted = simplified(name);
    let is_named = |path: &&PathBuf| {
        let whole = path.file_name().unwrap_or_default().to_string_lossy();
        let unpacked = whole.trim_end_matches(".gz");
        let stem = unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem);
        [&whole, stem].map(simplified).contains(&wanted)
    };
    FILES.iter().find(is_named).map(PathBuf::as_path)
}

/// Finds a machine by its title, a file by its name, or a term of the Lexicon, in that order. Case,
/// spaces and punctuation do not matter.
pub(crate) fn find(name: &str) -> Option<Entry> {
    let wanted = simplified(name);
    let file = file_named(name);
    let is_meant = |it: &&Machine| simplified(&it.title) == wanted || Some(&*it.path) == file;
    let term = || Some(Term::named(name)?.main_entry()).filter(|term| term.has_pattern());
    let machine = machines().iter().find(is_meant).map(Entry::Machine);
    machine.or(file.map(Entry::File)).or_else(|| term().map(Entry::Term))
}

impl Entry {
    pub fn read(self, options: &ReadOptions) -> Result<Loaded> {
        Ok(match self {
            Self::File(path) => files::load_with(path, options)?,
            Self::Term(term) => {
                Loaded { pattern: term.pattern()?, contents: FileContents::default() }
            }
            Self::Machine(machine) => {
                let mut loaded = files::load_with(&machine.path, options)?;
                let notes = &mut loaded.pattern.notes;
                notes.name = Some(machine.title.clone());
                notes.comments.splice(..0, [machine.description.clone(), String::new()]);
                loaded
            }
        })
    }

    /// Returns the callouts of the pattern that [`Self::read`] gave.
    pub fn callouts(self, pattern: &Pattern) -> &'static [Callout] {
        match self {
            Self::Machine(it) if pattern.cells.population() == it.cells.into() => &it.callouts,
            _ => &[],
        }
    }
}
