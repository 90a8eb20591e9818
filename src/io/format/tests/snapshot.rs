//! Old `.teem` files keep loading, and damaged ones are refused.

use super::{accepted, assert_refused};
use crate::io::format::{ReadOptions, read};
use crate::life::geometry::{CellPos, CellRect};

/// Never regenerate these files: they stand for the ones that people have already saved.
const VERSION_1: &[u8] = include_bytes!("../../../../tests/fixtures/version-1.teem");
const VERSION_3: &[u8] = include_bytes!("../../../../tests/fixtures/version-3.teem");
const VERSION_4: &[u8] = include_bytes!("../../../../tests/fixtures/version-4.teem");

#[test]
fn version_1_still_loads() {
    // The fixture has 300 blocks in one row, so it has a full chunk and a partial one.
    let expected = accepted(format!(
        "#CXRLE Pos=-9000,-70 Gen=5000000000\n#N Fixture\n#O Zoë\n#C First.\n#C Second.\n\
         x = 0, y = 0, rule = B36/S125:T21000-7,300\n{}$bo$3o!",
        "o63b".repeat(300)
    ));
    assert_eq!(accepted(VERSION_1), expected);
}

#[test]
fn a_newer_version_is_refused_by_name() {
    let mut bytes = VERSION_1.to_vec();
    bytes[8] = 5;
    assert_refused(bytes, "version 5");
}

#[test]
fn version_3_still_loads() {
    let stored = accepted(VERSION_3);
    // Golly gives this population for a Gosper gun after 2^40 generations.
    assert_eq!((stored.generation, stored.cells.population()), (1 << 40, 183_251_938_004));
}

#[test]
fn version_4_still_loads() {
    let stored = accepted(VERSION_4);
    let CellRect { x, y, width, height } = stored.cells.bounds().unwrap();
    let states = [(0, 0), (1, 0), (0, 1), (1, 1)]
        .map(|(dx, dy)| stored.cells.state(CellPos::new(x + dx, y + dy)));
    assert_eq!(
        (width, height, stored.cells.population(), states),
        (1 << 30, 1 << 30, 3 << 58, [1, 2, 3, 0])
    );
}

#[test]
fn any_damage_is_caught() {
    for file in [VERSION_1, VERSION_3] {
        for at in 0..file.len() {
            let mut bytes = file.to_vec();
            bytes[at] ^= 1 << (at % 8);
            assert!(read(&bytes[..], &ReadOptions::default()).is_err(), "byte {at}");
            if at >= 8 {
                assert_refused(&file[..at], "truncated");
            }
        }
        assert_refused([file, b"\n"].concat(), "after its end");
    }
}
