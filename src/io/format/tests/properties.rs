//! Seeded properties: writers round-trip, and readers survive any damage.

use super::reading::GLIDERS;
use super::{FORMATS, accepted, gzip, read, written};
use crate::io::format::{Format, ReadOptions, why_unwritable};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Notes, Pattern};
use crate::life::rule::Rule;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn grids() -> impl Strategy<Value = Grid> {
    prop_oneof![
        Just(Grid::PLANE),
        (0..300_u64, 0..300_u64)
            .prop_map(|(width, height)| Grid::dead_edges(width, height).unwrap()),
        (1..300_u64, 1..300_u64, -9..9_i64).prop_map(|(width, height, shift)| {
            Grid::torus(width, height).unwrap().shifted(CellPos::new(0, shift)).unwrap()
        }),
    ]
}

fn notes() -> impl Strategy<Value = Notes> {
    let text = || "[!-~é]([ -~]{0,12}[!-~])?";
    (proptest::option::of(text()), proptest::option::of(text()), vec(text(), 0..3))
        .prop_map(|(name, author, comments)| Notes { name, author, comments })
}

fn patterns() -> impl Strategy<Value = Pattern> {
    let runs =
        vec((-150..150_i64, -70..70_i64, prop_oneof![4 => 1..4_i64, 1 => 1..300_i64]), 0..40);
    (runs, any::<(u16, u16, u64)>(), grids(), notes()).prop_map(
        |(runs, (birth, survival, generation), grid, notes)| {
            let cells = runs
                .into_iter()
                .flat_map(|(x, y, length)| (x..x + length).map(move |x| CellPos::new(x, y)));
            let cells = cells.filter(|&cell| grid.extent().contains(cell)).collect();
            let rule = Rule::from_masks(birth, survival);
            Pattern { cells, rule, grid, generation, notes, movable_box: None }
        },
    )
}

fn edits() -> impl Strategy<Value = Vec<(Index, usize, Vec<u8>)>> {
    let symbols = ["\n", "\r", "$", "!", "#", "-", " ", "é", "`"];
    let numbers = ["0", "1", "64", "99999999999", "9223372036854775807"];
    let pieces = [&symbols[..], &numbers, &["x=", "#P ", "#R ", "[code]"]].concat();
    let insertion = prop_oneof![vec(any::<u8>(), 0..3), select(pieces).prop_map(Vec::from)];
    vec((any::<Index>(), prop_oneof![9 => 0..3_usize, 1 => 0..9999_usize], insertion), 1..5)
}

fn survives(mut bytes: Vec<u8>, edits: Vec<(Index, usize, Vec<u8>)>) {
    for (at, removed, inserted) in edits {
        let at = at.index(bytes.len() + 1);
        bytes.splice(at..bytes.len().min(at + removed), inserted);
    }
    let options = ReadOptions { max_bytes: 1 << 20, ..ReadOptions::default() };
    let outcome = read(&bytes[..], &options).map(|mut pattern| pattern.place_on(pattern.grid));
    if let Err(error) = outcome {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn every_writer_round_trips(pattern in patterns()) {
        for format in [Format::Rle, Format::Macrocell, Format::Teem] {
            prop_assert_eq!(&accepted(written(&pattern, format)), &pattern);
        }
        prop_assume!(why_unwritable(&pattern, Format::Life).is_none());
        let life = accepted(written(&pattern, Format::Life));
        prop_assert_eq!(&Pattern { generation: pattern.generation, ..life }, &pattern);

        let mut plain = accepted(written(&pattern, Format::Plaintext));
        plain.place_on(pattern.grid).unwrap();
        let boxes = pattern.cells.bounds().zip(plain.cells.bounds());
        if let Some((was, is)) = boxes.filter(|_| !pattern.grid.is_finite()) {
            plain.cells = plain.cells.translated(was.top_left() - is.top_left());
        }
        prop_assert_eq!((plain.cells, plain.notes), (pattern.cells, pattern.notes));
    }
}

proptest! {
    #![proptest_config(config(2000))]

    #[test]
    fn no_damage_to_a_written_file_panics(
        pattern in patterns(),
        format in select(FORMATS.to_vec()),
        packed in prop::bool::weighted(0.1),
        edits in edits(),
    ) {
        prop_assume!(why_unwritable(&pattern, format).is_none());
        let bytes = written(&pattern, format);
        survives(if packed { gzip(bytes) } else { bytes }, edits);
    }

    #[test]
    fn no_damage_to_a_typed_file_panics(text in select(GLIDERS.to_vec()), edits in edits()) {
        survives(text.into(), edits);
    }
}
