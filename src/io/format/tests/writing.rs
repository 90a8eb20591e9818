//! The exact text that other programs will read, and what each format loses.

use super::{FORMATS, accepted, glider_at, to_rle, written};
use crate::io::format::{Format, losses, write};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;

const SAMPLE: &str = "#CXRLE Pos=-2,0 Gen=7\n#N Glider\n#O Guy\n#C Small.\n\
                      x = 3, y = 3, rule = B36/S23:T5,6\nbo$2bo$3o!\n";

#[test]
fn each_text_format_has_its_layout() {
    let pattern = accepted(SAMPLE);
    assert_eq!(to_rle(&pattern), SAMPLE);
    let text = |format| String::from_utf8(written(&pattern, format)).unwrap();
    assert_eq!(
        text(Format::Plaintext),
        "!Name: Glider\n!Author: Guy\n!Small.\n.....\n.....\n.....\n.O...\n..O..\nOOO..\n"
    );
    assert!(text(Format::Life).starts_with(
        "#Life 1.05\n#D Name: Glider\n#D Author: Guy\n#D Small.\n\
         #R 23/36:T5,6\n#P -2 0\n.*\n.\n**\n"
    ));
    assert!(text(Format::Macrocell).starts_with("[M2] (teem)\n#R B36/S23:T5,6\n#G 7\n#N Glider\n"));
}

#[test]
fn rle_lines_are_short_and_keep_counts_with_their_symbols() {
    let row = "o12b130o3bo1000b".repeat(40);
    let text = to_rle(&accepted(format!("{row}o!")));
    let body: Vec<_> = text.lines().skip(2).collect();
    assert!(body.iter().all(|line| line.len() <= 70 && line.ends_with(['b', 'o', '!'])));
    assert_eq!(body.concat(), row + "o!");
}

#[test]
fn notes_cannot_change_the_cells() {
    let hostile = "a\nx = 1, y = 1, rule = B2/S\r9o!\u{85}OOO\n#P 9 9\n[/code]\n```\n\x1b[2J";
    let mut pattern = Pattern { cells: glider_at(-1, -1), ..Pattern::default() };
    pattern.notes.name = Some(hostile.to_owned());
    pattern.notes.author = Some("O".repeat(30_000));
    pattern.notes.comments = vec![hostile.to_owned(), "XRLE Pos=5,5".to_owned()];
    for format in FORMATS {
        let bytes = written(&pattern, format);
        let loaded = accepted(&bytes);
        assert_eq!((&loaded.cells, &loaded.rule), (&pattern.cells, &pattern.rule), "{format:?}");
        assert!(!loaded.notes.comments.concat().contains(char::is_control));
        assert!(
            format == Format::Teem
                || bytes.split(|&byte| byte == b'\n').all(|line| line.len() < 20_000)
        );
    }
}

#[test]
fn losses_name_only_what_this_pattern_would_lose() {
    let lost = |text, format| losses(&accepted(text), format).unwrap_or_default();
    assert!(lost(SAMPLE, Format::Plaintext).contains("the rule, grid or generation;"));
    assert!(lost(SAMPLE, Format::Life).contains("the generation;"));
    assert!(lost("9 9", Format::Plaintext).contains("the position;"));
    assert_eq!(lost(SAMPLE, Format::Macrocell) + &lost("3o!", Format::Plaintext), "");
}

#[test]
fn losses_warn_of_what_golly_cannot_read() {
    let warned = |text: &str| {
        let pattern = accepted(text);
        let names_golly =
            |format| losses(&pattern, format).is_some_and(|lost| lost.contains("Golly"));
        Vec::from_iter(FORMATS.into_iter().filter(|&format| names_golly(format)))
    };
    assert_eq!(warned("5 2147483648"), [Format::Rle, Format::Life]);
    assert_eq!(warned("x = 1, y = 1, rule = B03/S23\no!"), [Format::Macrocell]);
    assert_eq!([warned("5 2147483647"), warned("x = 1, y = 1, rule = B03/S238\no!")], [[]; 2]);
}

#[test]
fn a_full_disk_is_reported_wherever_it_strikes() {
    let pattern = accepted(SAMPLE);
    for format in FORMATS {
        for room in 0..written(&pattern, format).len() {
            assert!(
                write(&pattern, format, &mut &mut vec![0; room][..], &Progress::default()).is_err()
            );
        }
    }
}
