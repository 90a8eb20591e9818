//! The common names of objects, from a table and from the built-in library.

use super::apgcode::identify;
use crate::io::library::{self, Kind};
use crate::life::rule::Rule;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

const TABLE: &str = include_str!("../../../assets/object-names.txt");

pub(super) fn common_name(rule: &Rule, apgcode: &str) -> Option<String> {
    // The table comes last, so that it wins.
    static NAMES: LazyLock<FxHashMap<(Rule, String), String>> =
        LazyLock::new(|| from_library().chain(from_table()).collect());
    NAMES.get(&(rule.clone(), apgcode.to_owned())).cloned()
}

fn from_table() -> impl Iterator<Item = ((Rule, String), String)> {
    TABLE.lines().filter(|line| !line.starts_with('#')).filter_map(|row| {
        let (rule, rest) = row.split_once(' ')?;
        let (apgcode, name) = rest.split_once(' ')?;
        Some(((rule.parse().ok()?, apgcode.to_owned()), name.to_owned()))
    })
}

fn from_library() -> impl Iterator<Item = ((Rule, String), String)> {
    let may_repeat = [Kind::StillLife, Kind::Oscillator, Kind::Spaceship, Kind::OtherRule];
    let entries = library::entries().iter().filter(move |entry| may_repeat.contains(&entry.kind));
    entries.filter_map(|entry| {
        let pattern = entry.pattern();
        let apgcode = identify(&pattern.cells, &pattern.rule)?;
        Some(((pattern.rule, apgcode), entry.title.to_lowercase()))
    })
}
