//! Finds a pattern of the collection by name, and reads it.

use super::lexicon::Term;
use super::machines::{Machine, machines};
use super::patterns::file_named;
use crate::io::files;
use crate::io::format::{FileContents, Loaded, ReadOptions};
use crate::io::library::{Callout, simplified};
use crate::life::pattern::Pattern;
use anyhow::Result;
use std::path::Path;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry {
    Machine(&'static Machine),
    File(&'static Path),
    /// The term has a pattern.
    Term(&'static Term),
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
