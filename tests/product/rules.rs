//! Markings, zips of several patterns, triangles, and the colours of a table in a GIF.

use crate::Home;
use crate::refusals::assert_refuses;
use std::io::Write;

const MARKED: &str = "x = 5, y = 1, rule = B36/S23History\nDCAEB!";

fn body(rle: &str) -> &str {
    rle.trim_end().lines().last().unwrap()
}

#[test]
fn markings_are_dropped_unless_they_are_asked_for_and_then_every_format_keeps_them() {
    let home = Home::new();
    home.write("marked.rle", MARKED);
    let plain = home.output("run marked.rle --gens 1 --out -");
    assert!(plain.contains("rule = B36/S23\n") && body(&plain) == "o$o$o!", "{plain}");
    for name in ["a.rle", "a.mc", "a.teem"] {
        home.output(&format!("run marked.rle --markings --gens 1 --out {name}"));
        let marked = home.output(&format!("run {name} --markings --out -"));
        assert!(marked.contains("rule = B36/S23History\n"), "{marked}");
        assert_eq!(body(&marked), "2.A$2DADB$2.A!");
    }
    assert!(home.output("run a.teem --out -").contains("History"));
    assert!(home.output("run glider --rule LifeSuper --markings --out -").contains("LifeSuper"));
    assert!(home.output("run glider --rule LifeSuper --out -").contains("B3/S23\n"));
}

#[test]
fn a_zip_of_several_patterns_lists_them_and_opens_the_one_that_is_named() {
    let home = Home::new();
    let mut archive = zip::ZipWriter::new(std::fs::File::create(home.path("all.zip")).unwrap());
    for (name, text) in [("a/row.rle", "3o!"), ("b/row.rle", "4o!"), ("b/dot.rle", "o!")] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        write!(archive, "x = 4, y = 1\n{text}").unwrap();
    }
    archive.finish().unwrap();
    for flags in ["", "--entry row.rle", "--entry none.rle"] {
        let listing = "with --entry:\n  a/row.rle\n  b/dot.rle\n  b/row.rle\n";
        assert_refuses(&mut home.teem(&format!("run all.zip {flags}")), 1, listing);
    }
    for (entry, cells) in [("dot.rle", "o!"), ("b/row.rle", "4o!")] {
        assert_eq!(body(&home.output(&format!("run all.zip --entry {entry} --out -"))), cells);
    }
}

#[test]
fn triangles_point_the_same_way_wherever_they_are_centred() {
    let home = Home::new();
    let (rule, cells) = ("rule = R1,C0,S3-6,B4-5,NL", "2ob2o$3o$b2o!");
    let after = |header: &str, flags: &str| {
        home.write("a.rle", &format!("{header}, {rule}\n{cells}"));
        body(&home.output(&format!("run a.rle --gens 3 --out - {flags}"))).to_owned()
    };
    let expected = after("#CXRLE Pos=0,0\nx = 5, y = 3", "");
    assert_ne!(after("#CXRLE Pos=1,0\nx = 5, y = 3", ""), expected);
    for header in ["x = 5, y = 3", "x = 6, y = 3", "#CXRLE Pos=1,1\nx = 5, y = 3"] {
        for flags in ["", "--size 40x40", "--size 42x40", "--size 43x41 --edges dead"] {
            assert_eq!(after(header, flags), expected, "{header} {flags}");
        }
    }
}

#[test]
fn a_gif_has_the_colours_of_its_table() {
    let home = Home::new();
    let table = "@RULE Still\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n\
                 @COLORS\n1 10 200 30\n2 130 60 250\n";
    home.write("a.rle", &format!("x = 2, y = 1, rule = Still\nAB!\n{table}"));
    home.output("render a.rle --frames 2 --pixels 160x100 --out a.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let film = options.read_info(std::fs::File::open(home.path("a.gif")).unwrap()).unwrap();
    let frame = film.into_iter().next().unwrap().unwrap();
    for colour in [[10, 200, 30, 255], [130, 60, 250, 255]] {
        assert!(
            frame.buffer.chunks(4).filter(|pixel| *pixel == colour).count() > 200,
            "{colour:?}"
        );
    }
}
