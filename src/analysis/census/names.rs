//! The common names of objects, from a table and from the built-in library.

use super::apgcode::identify;
use crate::io::library::{self, PatternKind};
use crate::life::rule::Rule;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const TABLE: &str = include_str!("../../../assets/object-names.txt");

/// The keys are rules and apgcodes.
static NAMES: LazyLock<FxHashMap<(Rule, String), String>> = LazyLock::new(|| {
    let mut names = FxHashMap::default();
    let may_repeat = [
        PatternKind::StillLife,
        PatternKind::Oscillator,
        PatternKind::Spaceship,
        PatternKind::OtherRule,
    ];
    for entry in library::entries().iter().filter(|entry| may_repeat.contains(&entry.kind)) {
        let pattern = entry.pattern();
        if let Some(apgcode) = identify(&pattern.cells, &pattern.rule) {
            names.insert((pattern.rule, apgcode), in_a_sentence(&entry.title));
        }
    }
    // The table comes last, so that its names replace the library's.
    for row in TABLE.lines().filter(|line| !line.starts_with('#')) {
        if let [rule, apgcode, name] = Vec::from_iter(row.splitn(3, ' '))[..] {
            let rule = rule.parse().expect("a test checks the table");
            names.insert((rule, apgcode.to_owned()), name.to_owned());
        }
    }
    names
});

/// Titles that begin with one of these words keep its capital.
const PROPER_NOUNS: [&str; 3] = ["Canada", "Cordership", "Schick"];

/// Writes a title as it would stand in the middle of a sentence. A person's name, a title with a
/// second capital and a proper noun stay as they are.
fn in_a_sentence(title: &str) -> String {
    let first_word = title.split(' ').next().unwrap_or_default();
    let is_proper = first_word.ends_with("'s")
        || title.chars().skip(1).any(char::is_uppercase)
        || PROPER_NOUNS.contains(&first_word);
    if is_proper { title.into() } else { title.to_lowercase() }
}

pub(super) fn common_name(rule: &Rule, apgcode: &str) -> Option<String> {
    NAMES.get(&(rule.clone(), apgcode.to_owned())).cloned()
}

#[test]
fn proper_names_keep_their_capitals() {
    let names = Vec::from_iter(NAMES.values().map(String::as_str));
    for name in ["Sir Robin", "Kok's galaxy", "Schick engine", "Coe ship", "copperhead", "block"] {
        assert!(names.contains(&name), "{name}");
    }
}
