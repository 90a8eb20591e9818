//! Finding an entry by name, and suggesting one for a near miss.

use crate::io::library::{entries, find, suggest};

fn found(name: &str) -> Option<&'static str> {
    find(name).map(|entry| entry.name.as_str())
}

fn suggested(name: &str) -> Option<&'static str> {
    suggest(name).map(|entry| entry.name.as_str())
}

#[test]
fn every_name_title_and_alias_finds_its_own_entry() {
    for entry in entries() {
        for spelling in [&entry.name, &entry.title].into_iter().chain(&entry.aliases) {
            assert!(find(spelling).is_some_and(|hit| std::ptr::eq(hit, entry)), "{spelling}");
        }
    }
}

#[test]
fn case_spaces_and_punctuation_do_not_matter() {
    assert_eq!(found(" Gosper_Glider GUN "), Some("gosper-glider-gun"));
    assert_eq!(found("rpentomino"), Some("r-pentomino"));
    assert_eq!(found("LWSS"), Some("lightweight-spaceship"));
}

#[test]
fn near_misses_are_suggested_but_not_found() {
    for (typed, meant) in [
        ("glidr", "glider"),
        ("gilder", "glider"),
        ("acron", "acorn"),
        ("pulser", "pulsar"),
        ("pentadecathalon", "pentadecathlon"),
        ("gosper-glidr-gnu", "gosper-glider-gun"),
        ("gosper", "gosper-glider-gun"),
        ("copper", "copperhead"),
        ("robin", "sir-robin"),
        ("glider.rle", "glider"),
    ] {
        assert_eq!(found(typed), None, "{typed}");
        assert_eq!(suggested(typed), Some(meant), "{typed}");
    }
}

#[test]
fn nothing_is_suggested_for_a_name_like_no_other() {
    for typed in ["", "-", "e", "xylophone", "生命游戏", "experiments/run-17.rle"] {
        assert_eq!((found(typed), suggested(typed)), (None, None), "{typed}");
    }
}
