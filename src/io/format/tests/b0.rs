//! Odd generations under B0 mean the same in Teem's RLE as in Golly's.

use super::{accepted, assert_refused, read, to_rle, written};
use crate::io::format::{B0Cells, Format, ReadOptions, why_unwritable};
use crate::life::pattern::Pattern;
use crate::testing::gpu::advance;

const GLIDER: &str = "x = 3, y = 3, rule = B017/S1:T8,8\nbo$2bo$3o!";
const HEADER: &str = "x = 4, y = 4, rule = B017/S1:T8,8\n";
/// The cells that `bgolly` 3.3 writes for the next generation.
const GOLLY_CELLS: &str = "2bo$4o$b3o$3o!\n";

fn next_generation() -> Pattern {
    advance(&accepted(GLIDER), 1)
}

#[test]
fn teem_writes_the_cells_that_golly_does_and_reads_them_back() {
    let pattern = next_generation();
    let text = to_rle(&pattern);
    let expected = format!("#CXRLE Pos=-1,-1 Gen=1\n#C B0 cells: inverted\n{HEADER}{GOLLY_CELLS}");
    assert_eq!((pattern.cells.population(), &text), (53, &expected));
    assert_eq!(accepted(text), pattern);
    assert!(!to_rle(&advance(&pattern, 1)).contains("B0 cells"));
}

#[test]
fn a_file_that_does_not_say_which_cells_it_lists_needs_a_choice() {
    let unmarked = format!("#CXRLE Pos=-1,-1 Gen=1\n{HEADER}{GOLLY_CELLS}");
    assert_refused(&unmarked, "`#C B0 cells: inverted` or `#C B0 cells: as-written`");
    let chosen = |b0_cells| {
        let options = ReadOptions { b0_cells: Some(b0_cells), ..ReadOptions::default() };
        read(unmarked.as_bytes(), &options).unwrap()
    };
    assert_eq!(chosen(B0Cells::Inverted), next_generation());
    assert_eq!(chosen(B0Cells::AsWritten).cells.population(), 11);
    assert_eq!(
        accepted(format!("#C B0 cells: as-written\n{unmarked}")),
        chosen(B0Cells::AsWritten)
    );
    for clear in [unmarked.replace("Gen=1", "Gen=2"), unmarked.replace(":T8,8", "")] {
        assert_eq!(accepted(clear).cells.population(), 11);
    }
}

#[test]
fn a_format_with_no_generation_cannot_hold_an_inverted_plane() {
    let on_the_plane = advance(&accepted(GLIDER.replace(":T8,8", "")), 1);
    for format in [Format::Life, Format::Plaintext] {
        assert!(why_unwritable(&on_the_plane, format).is_some_and(|cause| cause.contains("B0")));
    }
    assert_eq!(accepted(written(&next_generation(), Format::Life)).cells, next_generation().cells);
}
