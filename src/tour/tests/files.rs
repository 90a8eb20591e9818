//! Tests of reading and writing a tour's text.

use super::tour;
use crate::io::collection::tests::is_installed;
use crate::io::format::ReadOptions;
use crate::life::geometry::CellPos;
use crate::life::progress::Progress;
use crate::life::soup::{Shaping, SoupImage, SoupShape, Symmetry};
use crate::session::{Change, Start};
use crate::tour::{BUILT_IN, Tour};

const GLIDER: &str = "[[stop]]\nboard.patterns = [['glider', 0, 0]]\n";

#[test]
fn a_fault_is_given_with_its_line_and_cause() {
    let soup = "board.soup = { width = 9, height = 9, density = 0.5, seed = 1 }";
    let after_a_glider = [
        ("caption = \"unfinished", 3, "string"),
        ("captoin = 'a'", 3, "unknown field `captoin`"),
        ("\nseconds = -1", 4, "from 0 to"),
        ("seconds = nan", 3, "from 0 to"),
        ("fly = inf", 3, "from 0 to"),
        ("speed = 0", 3, "above 0"),
        ("speed = 'max'", 3, "needs an `until`"),
        ("until = 5", 3, "needs a `speed`"),
        ("generation = 9\nspeed = 1\nuntil = 5", 5, "begins later"),
        ("look = [0, 0, 0]", 3, "height"),
        ("look = [0, 0, 9, 9]", 3, "three numbers"),
        ("look = [1e30, 0, 9]", 3, "not on the board"),
        ("look = [0, 0, 9]\nfollow = true", 1, "one of `look`"),
        ("view = 'smell'", 3, "activity"),
        ("palette = 'mauve'", 3, "ember"),
        ("labels = [['a', 1, 2, 3]]", 3, "length"),
        ("butterfly = [1, 2, 3]", 3, "length"),
        ("board.rule = 'B3/S23:T9,9'\nbutterfly = [50, 0]", 4, "not on the board"),
        ("board.rule = 'B9'", 3, "9"),
        ("board.file = 'nowhere.rle'", 3, "no file"),
        ("beside = [{ rule = 'Maze' }, { rule = 'Seeds' }]", 3, "or three"),
        (soup, 2, "one of grid"),
        ("[[stop.edit]]\nrule = 'Life'\ngrid = 'o!'", 3, "one of rule"),
        ("board.rule = 'Star Wars'\nedit = [{ rule = 'Life' }]", 4, "fewer states"),
        ("[[stop]]\nboard.patterns = [['glidr', 0, 0]]", 4, "did you mean glider"),
        ("[[stop]]\nboard.gate = ['and-gate', [true]]", 4, "list of 2"),
        ("[[stop]]\nboard.preset = ['Bosco', 0, 1]", 4, "side"),
        ("[[stop]]\nboard.snapshot = '?'", 4, "damaged"),
        ("[[stop]]\nboard.grid = 'x = 1, y = 1\u{20}o?o!'", 4, "in its pattern"),
        (&format!("[[stop]]\n{}", soup.replace("0.5", "7")), 4, "density"),
    ];
    let alone = [
        ("title = 'a'", 1, "no [[stop]]"),
        ("\nversion = 3\nnovelty = 1", 2, "newer Teem"),
        ("\n[[stop]]\ncaption = 'a'", 2, "needs a board"),
    ];
    let texts = after_a_glider.map(|(text, line, cause)| (format!("{GLIDER}{text}"), line, cause));
    for (text, line, cause) in texts.into_iter().chain(alone.map(|it| (it.0.into(), it.1, it.2))) {
        let error = format!("{:#}", tour(&text).expect_err(&text));
        assert!(
            error.starts_with(&format!("line {line}: ")) && error.contains(cause),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_file_reads_alike_however_its_editor_saved_it() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("row.rle"), "x = 3, y = 1\n3o!").unwrap();
    let text = "[[stop]]\ncaption = \'\'\'\nCafé <b>\ntwo\'\'\'\nboard.file = 'row.rle'\n";
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let written = [text.as_bytes(), windows.as_bytes(), &utf_16].map(|bytes| {
        let path = folder.path().join("talk.toml");
        std::fs::write(&path, bytes).unwrap();
        let read = Tour::load(&path, &ReadOptions::default()).unwrap();
        assert_eq!([&read.title, &read.stops[0].narration.caption], ["talk", "Café <b>\ntwo"]);
        read.text(&Progress::default()).unwrap()
    });
    assert!(written.iter().all(|text| *text == written[0] && text.contains("3o!")));
}

#[test]
fn a_stop_begins_where_the_last_one_ends() {
    let stops = "speed = 7\nseconds = 1.5\n[[stop]]\nspeed = 1\nuntil = 99\n[[stop]]\n\
                 [[stop]]\ngeneration = 3";
    let read = tour(&format!("{GLIDER}{stops}")).unwrap();
    assert!(read.stops.iter().map(|stop| stop.bookmark.generation).eq([0, 10, 99, 3]));
}

#[test]
fn what_is_written_reads_back_the_same() {
    let extremes = "[[stop]]\nlook = [4611686018427387001, -0.25, 9]\ngeneration = 18446744073709551615\n\
                    board.soup = { width = 9, height = 9, density = 0.1, seed = 18446744073709551615 }";
    for text in BUILT_IN.map(|(_, text)| text).into_iter().chain([extremes]) {
        if text.contains("board.collection") && !is_installed() {
            continue;
        }
        let first = tour(text).unwrap();
        let written = first.text(&Progress::default()).unwrap();
        let second = tour(&written).unwrap();
        assert_eq!(second.text(&Progress::default()).unwrap(), written);
        for (a, b) in first.stops.iter().zip(&second.stops) {
            let place = |it: &super::super::Stop| {
                let (bookmark, origin) = (&it.bookmark, it.bookmark.origin());
                (bookmark.generation, bookmark.fork_point, origin.rule_and_grid(), origin.seed())
            };
            assert_eq!((&a.narration, &a.display, place(a)), (&b.narration, &b.display, place(b)));
        }
    }
}

#[test]
fn a_shaped_soup_is_stored_as_its_recipe() {
    let image = SoupImage::reduced([3, 2], |x, y| (100 * x + y) as u8);
    let soup =
        "width = 5000, height = 5000, density = 0.5, seed = 1, shape = 'disc', symmetry = 'C4'";
    let stored = serde_json::to_string(&image).unwrap();
    let first = tour(&format!("[[stop]]\nboard.soup = {{ {soup}, image = {stored} }}")).unwrap();
    let written = first.text(&Progress::default()).unwrap();
    let second = tour(&written).unwrap();
    let Start::Soup(spec) = &second.stops[0].bookmark.origin().start else { panic!("{written}") };
    let symmetry = Some(Symmetry::C4);
    assert_eq!(
        spec.shaping,
        Shaping { shape: SoupShape::Disc, symmetry, image: Some(image.into()) }
    );
    assert!(written.len() < 1000);
}

#[test]
fn a_tour_uses_no_file_outside_its_own_folder() {
    let home = tempfile::tempdir().unwrap();
    let (folder, private) = (home.path().join("talk"), home.path().join("private.rle"));
    std::fs::create_dir_all(folder.join("patterns")).unwrap();
    for file in [&private, &home.path().join("Private.rule"), &folder.join("patterns/a.rle")] {
        std::fs::write(file, "3o!").unwrap();
    }
    let load = |board: &str| {
        std::fs::write(folder.join("talk.toml"), format!("[[stop]]\nboard = {{ {board} }}"))
            .unwrap();
        Tour::load(&folder.join("talk.toml"), &ReadOptions::default())
    };
    assert!(
        load("file = 'patterns/a.rle'").is_ok()
            && load("file = 'patterns/../patterns/a.rle'").is_ok()
    );
    let mut outside = vec![
        "file = '../private.rle'".to_owned(),
        format!("file = '{}'", private.display()),
        "grid = '3o!', rule = '../Private.rule'".to_owned(),
    ];
    #[cfg(unix)]
    std::os::unix::fs::symlink(&private, folder.join("link.rle")).unwrap();
    outside.extend(cfg!(unix).then(|| "file = 'link.rle'".to_owned()));
    for board in outside {
        let error = format!("{:#}", load(&board).unwrap_err());
        assert!(error.contains("line 2") && error.contains("outside the tour's folder"), "{error}");
    }
}

#[test]
fn a_long_tour_shares_its_edits_between_its_stops() {
    let text = GLIDER.to_owned() + &"[[stop]]\nedit = [{ grid = 'o!' }]\n".repeat(40_000);
    let read = tour(&text).unwrap();
    let edits = read.stops[40_000].bookmark.edits_after(0);
    // The tour holds the first edit once, and not once for each stop.
    assert_eq!((edits.len(), std::sync::Arc::strong_count(&edits[0])), (40_000, 2));
}

#[test]
fn a_text_that_would_be_costly_to_parse_is_refused_by_its_limit() {
    for (text, limit) in [
        (format!("look = [{}]", "1,".repeat(1_000_000)), "2,000,000 TOML tokens"),
        ("\n".repeat(2_000_000), "2,000,000 TOML tokens"),
        (format!("edit = [{}]", "{},".repeat(200_000)), "200,000 TOML tables"),
        ("a.b.c.d.e = 1\n".repeat(50_000), "200,000 TOML tables"),
        (format!("look = {}", "[".repeat(1_000_000)), "line 3"),
    ] {
        let error = format!("{:#}", tour(&format!("{GLIDER}{text}")).unwrap_err());
        assert!(error.contains(limit), "{error}");
    }
}

#[test]
fn a_saved_tour_opens_whole_however_many_edits_it_has() {
    let mut long = tour(&format!("{GLIDER}[[stop]]\n[[stop]]\ncaption = 'The end'")).unwrap();
    for generation in 0..110_000 {
        let flip = Change::Flip([CellPos::new(generation as i64, 0)].into_iter().collect());
        long.stops[1].bookmark.add_edit(generation, flip).unwrap();
    }
    let read = tour(&long.text(&Progress::default()).unwrap()).unwrap();
    assert!(read.stops.iter().map(|stop| stop.bookmark.edit_count()).eq([0, 110_000, 0]));
    assert!(read.stops[1].bookmark.edits_after(0).iter().map(|it| it.generation).eq(0..110_000));
    assert_eq!(read.stops[2].narration.caption, "The end");
}

#[test]
fn a_long_file_is_cut_only_at_real_headers_and_keeps_its_line_numbers() {
    // The padding fills a piece, so the next header begins a new one.
    let long = GLIDER.to_owned() + &"\n".repeat(60_000);
    let decoys = "caption = '''\n[[stop]]\n'''\n# [[stop]]\nlabels = [\n['stop', 0, 0]]\n";
    let edit = "[[stop.edit]]\ngrid = 'o!'\n";
    let read = tour(&format!("{long}{decoys}{edit}[[ 'stop' ]]\n{edit}")).unwrap();
    assert!(read.stops.iter().map(|stop| stop.bookmark.edit_count()).eq([1, 2]));
    assert_eq!(read.stops[0].narration.caption, "[[stop]]");

    let late_board = format!("[[stop]]{}{edit}[stop.board]\ngrid = '3o!'", "\n".repeat(60_000));
    assert_eq!(tour(&late_board).unwrap().stops[0].bookmark.edit_count(), 1);

    for (end, line, cause) in [
        ("[[stop]]\ncaption = \"unfinished", 2, "string"),
        ("[[stop]]\ncaptoin = 'a'", 2, "unknown field `captoin`"),
        ("[[stop]]\n\nseconds = -1", 3, "from 0 to"),
        ("[[stop]]\nboard.patterns = [['glider', 0, 'x']]", 2, "invalid type"),
        ("[[stop.edit]]\nrule = 'B9'", 2, "9"),
        ("[[stop.edit]]\nrule = 'Life'\n[stop.board]", 3, "already has"),
        ("[[stop.edit]]\nrule = 'Life'\n[[stop]]\nuntil = 5", 4, "needs a `speed`"),
    ] {
        let error = format!("{:#}", tour(&format!("{long}{end}")).expect_err(end));
        let expected = format!("line {}: ", 60_002 + line);
        assert!(error.starts_with(&expected) && error.contains(cause), "{end}: {error}");
    }
}

#[test]
fn stops_and_edits_count_towards_the_memory_limit() {
    let options = ReadOptions { max_bytes: 1 << 20, ..ReadOptions::default() };
    for header in ["[[stop]]\n", "[[stop.edit]]\n"] {
        let text = GLIDER.to_owned() + &header.repeat(30_000);
        let error = format!("{:#}", Tour::read(&text, None, &options).unwrap_err());
        assert!(error.contains("memory limit"), "{error}");
    }
}
