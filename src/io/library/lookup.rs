//! Finds a built-in pattern from what a person types.

use super::catalogue::{LibraryPattern, PARSED, entries};
use crate::life::pattern::Pattern;

/// A shorter fragment occurs in too many names to say which was meant.
const MIN_FRAGMENT: usize = 3;

impl Pattern {
    /// Returns the built-in pattern with this name, title or alias, such as `acorn` or `LWSS`.
    /// Case, spaces and punctuation do not matter.
    pub fn builtin(name: &str) -> Option<Self> {
        find(name).map(LibraryPattern::pattern)
    }

    /// Lists one name for each built-in pattern, grouped by kind of behaviour.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        entries().iter().map(|entry| entry.name.as_str())
    }
}

/// Returns the entry with this name, title or alias. Case, spaces and punctuation do not matter.
pub(crate) fn find(name: &str) -> Option<&'static LibraryPattern> {
    let wanted = simplified(name);
    spellings().find(|(spelling, _)| *spelling == wanted).map(|(_, entry)| entry)
}

/// Returns the most striking patterns, which are shown first.
pub(crate) fn showpieces() -> impl Iterator<Item = &'static LibraryPattern> {
    PARSED.showpieces.iter().map(|name| find(name).expect("each showpiece is an entry"))
}

/// Returns the entry that a mistyped or partial name most likely means.
pub(crate) fn suggest(name: &str) -> Option<&'static LibraryPattern> {
    // A name that is neither a file nor a built-in pattern often ends in a file's extension.
    let typed = simplified(name.rsplit_once('.').map_or(name, |(stem, _)| stem));
    let candidates = spellings().filter_map(|(spelling, entry)| {
        let edits = strsim::damerau_levenshtein(&typed, &spelling);
        Some(((preview(&typed, &spelling, edits)?, edits), entry))
    });
    candidates.min_by_key(|&(rank, _)| rank).map(|(_, entry)| entry)
}

/// How the typed text resembles a name. The closest resemblance comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    OneTypo,
    Prefix,
    Fragment,
    SeveralTypos,
}

fn preview(typed: &str, spelling: &str, edits: usize) -> Option<Likeness> {
    let length = typed.chars().count();
    if length < MIN_FRAGMENT {
        None
    } else if edits <= 1 {
        Some(Likeness::OneTypo)
    } else if spelling.starts_with(typed) {
        Some(Likeness::Prefix)
    } else if spelling.contains(typed) {
        Some(Likeness::Fragment)
    } else {
        (edits <= length / 3).then_some(Likeness::SeveralTypos)
    }
}

fn spellings() -> impl Iterator<Item = (String, &'static LibraryPattern)> {
    entries().iter().flat_map(|entry| {
        let names = [&entry.name, &entry.title].into_iter().chain(&entry.aliases);
        names.map(move |name| (simplified(name), entry))
    })
}

/// Drops the case, spaces and punctuation of a name.
pub(crate) fn simplified(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
