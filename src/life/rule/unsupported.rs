//! Names the rules that Teem does not run, so that a refusal gives the true cause.
//!
//! Each function takes a rule string in lower case with no spaces, and returns the words that
//! complete the sentence "This is ...".

use super::error::{OLD_TABLE, UNKNOWN_NAME};

/// Recognises notations that no supported rule has. The parsers would give the wrong cause for
/// these.
pub(super) fn recognise(plain: &str) -> Option<&'static str> {
    let continues_with_digit = |prefix: &str| {
        let rest = plain.strip_prefix(prefix).unwrap_or_default();
        rest.starts_with(|c: char| c.is_ascii_digit()) && rest.contains([',', ';', '/'])
    };
    if plain.ends_with(".table") || plain.ends_with(".tree") {
        Some(OLD_TABLE)
    } else if is_path(plain) {
        Some(
            "a path, where a name is expected; put the .rule file beside the pattern, and give its name alone",
        )
    } else if continues_with_digit("3d") || plain.starts_with("3d/") {
        Some("a three-dimensional rule, which Teem does not run")
    } else if continues_with_digit("m") || continues_with_digit("ms,d") {
        Some("a Margolus block rule, which Teem does not run")
    } else if is_hexagonal_isotropic(plain) {
        Some("an isotropic rule for a hexagonal neighbourhood, which Teem does not run")
    } else {
        None
    }
}

/// Guesses the family of a rule string that every parser has declined. `None` means that it is only
/// mistyped.
pub(super) fn guess(plain: &str) -> Option<&'static str> {
    if !starts_with_counts(plain) || plain.ends_with("investigator") {
        Some(UNKNOWN_NAME)
    } else if ["l", "le", "lv"].iter().any(|ending| plain.ends_with(ending)) {
        Some("a rule for a triangular neighbourhood, which Teem does not run")
    } else {
        None
    }
}

fn starts_with_counts(plain: &str) -> bool {
    let counts = plain.trim_start_matches(['b', 's']);
    counts.is_empty() || counts.starts_with(|c: char| c.is_ascii_digit() || c == '/')
}

/// Rule strings have slashes too, but only a MAP has a whole word before one.
fn is_path(plain: &str) -> bool {
    let is_folder = |part: &str| {
        matches!(part, "." | ".." | "~")
            || (part.len() > 2 && !part.contains(|c: char| c.is_ascii_digit()))
    };
    let has_folder = !plain.starts_with("map") && plain.rsplit('/').skip(1).any(is_folder);
    has_folder || plain.contains('\\') || plain.ends_with(".rule")
}

/// The letters `o`, `m` and `p` stand for ortho, meta and para neighbours.
fn is_hexagonal_isotropic(plain: &str) -> bool {
    plain.strip_suffix('h').is_some_and(|halves| {
        halves.contains(['o', 'm', 'p'])
            && starts_with_counts(halves)
            && halves.chars().all(|c| c.is_ascii_digit() || "bscg/_-omp".contains(c))
    })
}
