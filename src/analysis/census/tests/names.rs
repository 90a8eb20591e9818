//! Codes and common names.

use super::*;
use crate::io::library::{self, PatternKind};
use rustc_hash::FxHashSet;

#[test]
fn every_named_code_is_canonical_and_does_what_its_prefix_says() {
    let table = include_str!("../../../../assets/object-names.txt");
    let mut seen = FxHashSet::default();
    for row in table.lines().filter(|line| !line.starts_with('#')) {
        let [rule, code, name] = row.splitn(3, ' ').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        assert!(seen.insert((rule, code)) && seen.insert((rule, name)), "{row} is repeated");
        assert!(name.chars().filter(char::is_ascii_uppercase).count() <= 1, "{name}");

        let start = Pattern { rule: rule.parse().unwrap(), ..on_plane(&object(code, 0, 0)) };
        let returns = |now: &Pattern| placed(&now.cells, 0, 0) == start.cells;
        let back = generations(&start, 100).skip(1).find(returns).expect(row);
        let prefix = match (back.generation, back.cells == start.cells) {
            (1, true) => format!("xs{}_", start.cells.population()),
            (period, true) => format!("xp{period}_"),
            (period, false) => format!("xq{period}_"),
        };
        assert!(code.starts_with(&prefix), "{row} is {prefix}");

        for phase in generations(&start, back.generation as u32) {
            assert_census(&phase, &[(code, 1)], 0);
        }
        assert_eq!(take(&start).kinds[0].name.as_deref(), Some(name));
    }
    assert!(seen.len() >= 2 * 40);
}

#[test]
fn everything_periodic_in_the_library_is_one_named_object_in_every_phase() {
    let mut failures = Vec::new();
    for entry in library::entries() {
        let periodic = [PatternKind::StillLife, PatternKind::Oscillator, PatternKind::Spaceship]
            .contains(&entry.kind);
        if !periodic && entry.name != "day-and-night-rocket" {
            continue;
        }
        let start = entry.pattern();
        let code = census::identify(&start.cells, &start.rule).expect(&entry.name);
        for phase in generations(&start, take(&start).kinds.first().map_or(1, |kind| kind.period)) {
            let census = take(&phase);
            let is_whole =
                census.unidentified_cells == 0 && counts(&census) == [(&*code, 1)].into();
            if !is_whole || census.kinds[0].name.is_none() {
                failures.push((&entry.name, phase.generation));
            }
        }
    }
    assert_eq!(failures, []);
}

#[test]
fn long_gaps_and_empty_strips_are_encoded() {
    let two_blocks = |x, y| {
        census::identify(&together([object(BLOCK, 0, 0), object(BLOCK, x, y)]), &Rule::LIFE)
            .unwrap()
    };
    assert_eq!(two_blocks(3, 0), "xs8_rr");
    assert_eq!(two_blocks(41, 0), "xs8_33yz33");
    assert_eq!(two_blocks(45, 0), "xs8_33yzy033");
    assert_eq!(two_blocks(10, 10), "xs8_33zzy633");
}

#[test]
fn only_periodic_cells_have_a_code() {
    assert_eq!(census::identify(&Cells::new(), &Rule::LIFE), None);
    assert_eq!(census::identify(&picture("OO O.", 0, 0), &Rule::LIFE), None);
    let far_apart = together([object(BLOCK, 0, 0), object(BLOCK, 1 << 36, 1 << 36)]);
    assert_eq!(census::identify(&far_apart, &Rule::LIFE), None);
}

#[test]
fn motion_is_described_in_the_usual_way() {
    for (name, motion, (x, y)) in [
        ("block", "still life", (0, 0)),
        ("pulsar", "period 3", (0, 0)),
        ("glider", "c/4 diagonal", (1, 1)),
        ("lightweight-spaceship", "c/2 orthogonal", (2, 0)),
        ("weekender", "2c/7 orthogonal", (2, 0)),
        ("sir-robin", "(2,1)c/6 oblique", (2, 1)),
    ] {
        let kind = &take(&library::find(name).unwrap().pattern()).kinds[0];
        assert_eq!((kind.motion().as_str(), kind.displacement), (motion, CellPos::new(x, y)));
    }
}
