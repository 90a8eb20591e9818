//! Large patterns load; files that expand without bound do not.

use super::{FORMATS, accepted, assert_refused, cells, gzip, read, written};
use crate::io::format::{Format, ReadError, ReadOptions};
use crate::life::geometry::COORDINATE_LIMIT;
use crate::life::pattern::{BLOCK_BYTES, Pattern};
use std::io::{self, Read};

/// Returns a macrocell in which each node above `leaf` holds the one before in the quarters marked
/// `n`.
fn tower(leaf: &str, quarters: &str, top_level: u32) -> String {
    let node =
        |level: u32| format!("{level} {}\n", quarters.replace('n', &(level - 3).to_string()));
    format!("[M2]\n{leaf}\n") + &(4..=top_level).map(node).collect::<String>()
}

#[test]
fn memory_follows_the_cells_and_not_their_box() {
    let far = cells(&[
        (-COORDINATE_LIMIT, -COORDINATE_LIMIT),
        (19_000_000, 5),
        (COORDINATE_LIMIT, COORDINATE_LIMIT),
    ]);
    let pattern = Pattern { cells: far, ..Pattern::default() };
    for format in [Format::Rle, Format::Life, Format::Macrocell, Format::Teem] {
        assert_eq!(accepted(written(&pattern, format)), pattern);
    }
    assert_eq!(accepted("x = 99999999999999999999999, y = 4000000000\no!").cells.population(), 1);
}

#[test]
fn the_memory_cap_is_exact_in_every_format() {
    let pattern = accepted("#CXRLE Pos=0,0\nx = 0, y = 0\n256o$256o63$o!");
    let needed = 5 * BLOCK_BYTES;
    assert_eq!(pattern.cells.memory_bytes(), needed);
    for format in FORMATS {
        let bytes = written(&pattern, format);
        let within = |max_bytes| read(&bytes[..], &ReadOptions { max_bytes, ..Default::default() });
        assert!(within(needed).is_ok(), "{format:?}");
        assert!(matches!(within(needed - 1), Err(ReadError::TooLarge(_))), "{format:?}");
    }
}

#[test]
fn small_files_with_vast_contents_are_refused() {
    assert_eq!(accepted(tower("*$", "n n n n", 10)).cells.population(), 1 << 14);
    assert_refused(tower("*$", "n n n n", 120), "from the origin");
    assert_refused(tower("*$", "n 0 0 0", 64), "from the origin");
    assert!(accepted(tower("$", "n n n n", 120)).cells.is_empty());
    assert_refused("4000000000o!", "memory limit");
    assert_refused("2000o64$".repeat(100_000), "memory limit");
}

#[test]
fn a_vast_macrocell_stays_a_tree_through_every_format_that_has_one() {
    let pattern = accepted(tower("*$", "n n n n", 62));
    assert_eq!(pattern.cells.population(), 1 << 118);
    assert!(pattern.cells.memory_bytes() < 1 << 20);
    for format in FORMATS {
        let mut bytes = Vec::new();
        match crate::io::format::write(&pattern, format, &mut bytes, &Default::default()) {
            Ok(()) => assert_eq!(accepted(&bytes), pattern),
            Err(error) => assert!(error.to_string().contains(".mc") && bytes.is_empty(), "{error}"),
        }
        assert_eq!(bytes.is_empty(), ![Format::Macrocell, Format::Teem].contains(&format));
    }
}

#[test]
fn endless_filler_is_refused() {
    for (start, filler) in
        [("", b'\n'), ("x = 1, y = 1\n", b'\n'), ("#C ", b'a'), ("x = 1, y = 1\n", b' ')]
    {
        let error = read(start.as_bytes().chain(io::repeat(filler)), &ReadOptions::default());
        assert!(error.unwrap_err().to_string().contains("limit"), "{start:?}");
    }
    assert_refused("x = 1, y = 1\no$\n".to_owned() + &"#C\n".repeat(400_000), "comments");
}

#[test]
fn a_gzip_bomb_is_refused_even_after_a_whole_pattern() {
    let bomb =
        [gzip("x = 1, y = 1\no!\n"), gzip("filler!\n".repeat(1 << 17)).repeat(1024)].concat();
    assert_refused(bomb, "compressed data expands");
}
