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
            names.insert((pattern.rule, apgcode), entry.title.to_lowercase());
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

pub(super) fn common_name(rule: &Rule, apgcode: &str) -> Option<String> {
    NAMES.get(&(rule.clone(), apgcode.to_owned())).cloned()
}
