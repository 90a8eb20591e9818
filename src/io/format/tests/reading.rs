//! Reads every format, with the encodings and quirks that real files have.

use super::{accepted, cells, glider_at, gzip, read};
use crate::io::format::{ReadOptions, apgcode};
use crate::life::geometry::{CellPos, Grid};
use crate::life::rule::Rule;

/// Each is a glider centred on the origin.
pub const GLIDERS: [&str; 17] = [
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "x = 3, y = 3\nbo$2bo$3o\n",
    "bo$2bo\n$3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    ".#.\n..#\n###\n",
    ".X.\n..X\nXXX\n",
    "#Life 1.05\n#N\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "\"y\",\"x\"\n\"-1\",\"0\"\n0,1\n1,-1\n1,0\n1,1\n",
    "id;x;y\na;0;-1\nb;1,0;0\n;;\nc;-1;1\nd;0;1\ne;1;1\n",
    "010\n001\n111\n",
    "0, 1, 0\n0, 0, 1\n1, 1, 1\n",
    "! counts\n.O\n2.O\n3O\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n1 1\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "0,-1\n1,0\n-1,1\n0,1\n1,1\n",
    "[M2] (test)\n$$$$$$*$.*$\n.......*$\n**$\n4 0 1 2 3\n",
    "xq4_456\n",
];

#[test]
fn every_format_survives_every_way_of_saving_it() {
    for text in GLIDERS {
        let utf16 =
            |text: String, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
        let each_line = |start: &str, end: &str| -> String {
            text.lines().flat_map(|line| [start, line, end]).collect()
        };
        let texts = [
            text.to_owned(),
            text.trim_end().to_owned(),
            text.to_uppercase(),
            text.to_lowercase(),
            each_line("", "\r\n"),
            each_line("", "\r"),
            each_line("\t  ", " \n"),
            each_line("> ", "\n"),
            each_line("\u{a0}\u{a0}", "\u{200b}\n"),
            format!("\u{feff}{text}"),
            format!("\n\n{text}\n\n\x1a"),
            format!("My first glider!\n\n{text}"),
            format!("```life\n{text}```\nWhat a find!\n"),
            format!("Look: [CODE]{}[/code] wow\nThanks\n", text.trim_end()),
        ];
        let encoded: [Vec<u8>; 5] = [
            gzip(text),
            [gzip(&text[..5]), gzip(&text[5..])].concat(),
            utf16(format!("\u{feff}{text}"), u16::to_le_bytes),
            gzip(utf16(format!("\u{feff}{text}"), u16::to_be_bytes)),
            [b"Jos\xe9 found this\n", text.as_bytes()].concat(),
        ];
        for bytes in texts.map(String::into_bytes).into_iter().chain(encoded) {
            assert_eq!(accepted(&bytes).cells, glider_at(-1, -1), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn rle_quirks() {
    for text in [
        "X=3,Y=3,RULE=b3s23\nbo$2bo$3o!",
        "y = 3 x = 3,\nrule = Life\nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3, rule =\n\nb o $\n#C aside\n2\nbo$3o!",
        "x = 3, y = 3\n.A$2.A$3A!",
        "x = 3, y = 3\nbx$2by$\nxyo!",
        "x = 3, y = 3\nbo$2bo$3o! found today\nx = 1, y = 1, rule = WireWorld\nC!",
        "#C costs $5!\n#C [[ ZOOM 4 ]]\nx = 3, y = 3\nbo$2bo$3o!\n[[ LOOP 9 ]]",
        "x = 3, y = 3, rule = LifeHistory\nBAD$2BC$EAC!",
        "x = 3, y = 3, rule = LifeSuper\nHpAX$2NO$GIM!",
        "x = 3, y = 3, h = -1, rule = B3/S23, author = R. Guy, v=2\nbo$2bo$3o!",
        "x = 3, y = 3, skip = 10 bo$2bo$3o!",
        "Made by:\n```\nimport golly\n```\nwhich gives\n```\nx = 3, y = 3\nbo$2bo$3o!\n```",
        "The '''glider''' (1969), a local favourite\nbo$2bo$3o!\nimport golly",
        "#P -1 -1\nx = 99, y = 99\nbo$2bo$3o!",
        "#P 7 7\n#CXRLE Pos=-1,-1\nx = 1, y = 1\nbo$2bo$3o!",
    ] {
        assert_eq!(accepted(text).cells, glider_at(-1, -1), "{text}");
    }
    assert_eq!(accepted("x = 0, y = 0\n1\n2bo3$o!").cells, cells(&[(12, 0), (0, 3)]));
    assert!(accepted("x = 0, y = 0\n!").cells.is_empty());
}

#[test]
fn rules_generations_and_positions_are_read() {
    let pattern =
        accepted("#CXRLE Gen=77 Pos=-40,9\nx = 3, y = 3, rule = 23/36:t100,50\nbo$2bo$3o!");
    assert_eq!(format!("{}{}", pattern.rule, pattern.grid), "B36/S23:T100,50");
    assert_eq!(
        (pattern.generation, pattern.cells, pattern.movable_box),
        (77, glider_at(-40, 9), None)
    );
    for text in [
        "#r 23/36\nx = 1, y = 1\no!",
        "#r /2\nx=1,y=1,rule=B36/S23\no!",
        "x = 1, y = 1, rule = B36/S23, colour = red\no!",
        "#R 23/36\n#P\n*",
        "[M2]\n#R HighLife\n*$",
    ] {
        assert_eq!(accepted(text).rule.to_string(), "B36/S23", "{text}");
    }
}

#[test]
fn text_grid_quirks() {
    assert_eq!(accepted("O\n\r\r\n*..\n\n").cells, cells(&[(-1, -2), (-1, 1)]));
    assert_eq!(accepted("###\n#.#").cells.population(), 5);
    assert_eq!(accepted("#####\n# boat\n#\nOO.\nO.O\n.O.").cells.population(), 5);
    assert_eq!(accepted(". O .\n. . O\nO O O").cells, glider_at(-1, -1));
    assert_eq!(accepted("x,y\n(3, -4)\n").cells, cells(&[(3, -4)]));
    assert_eq!(accepted("#P 5 5\n*\n\n.\n*").cells, cells(&[(5, 5), (5, 7)]));
}

#[test]
fn a_dblife_offset_is_neither_a_row_nor_a_name() {
    for offset in ["7k@!", "12h@!", "7k12h@!"] {
        let pattern = accepted(format!("! A ship\n{offset}\n.O\n2.O\n3O\n"));
        assert_eq!((pattern.cells, pattern.notes.name), (glider_at(-1, -1), None), "{offset}");
    }
}

#[test]
fn macrocell_roots_sit_one_row_below_the_origin() {
    let pattern = accepted("[M2]\n#G 12\n*$\n4 1 0 0 1");
    assert_eq!((pattern.cells, pattern.generation), (cells(&[(-8, -7), (0, 1)]), 12));
    let history = accepted("[M2]\n#R LifeHistory\n1 1 2 4 5\n2 0 0 0 1");
    assert_eq!(history.cells, cells(&[(0, 1), (1, 2)]));
}

#[test]
fn apgcodes_decode() {
    assert_eq!(apgcode::decode("xs4_33").unwrap(), cells(&[(0, 0), (0, 1), (1, 0), (1, 1)]));
    let gaps = cells(&[(0, 0), (3, 0), (7, 0), (12, 0), (52, 4), (0, 11)]);
    assert_eq!(apgcode::decode("xp2_1w1x1y01yzgzz2").unwrap(), gaps);
    assert!(apgcode::looks_like("yl144_1_16_afb5") && !apgcode::looks_like("xs4_33.rle"));
}

#[test]
fn notes_are_kept_and_cleaned() {
    let notes =
        accepted("#N Gl\x1b[2Jider\n#O José\n#C  two\n#N again\nx=1,y=1\no!\n#C last").notes;
    assert_eq!((notes.name.unwrap(), notes.author.unwrap()), ("Gl[2Jider".into(), "José".into()));
    assert_eq!(notes.comments, [" two", "again", "last"]);
    assert_eq!(accepted("A title\nx=1,y=1\no!").notes.name.unwrap(), "A title");
}

#[test]
fn characters_and_line_ends_may_straddle_a_read() {
    for padding in 0..2 {
        let comment = "a".repeat(padding) + &"🦠".repeat(40_000);
        let text = format!("\u{feff}!{comment}\r\n{}", "O\r\n".repeat(200_000));
        let pattern = accepted(text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_eq!(pattern.notes.comments, [comment]);
        assert_eq!(pattern.cells.bounds().unwrap().height, 200_000);
    }
}

#[test]
fn an_overridden_rule_need_not_be_one_that_teem_runs() {
    let options = ReadOptions { new_rule: Some(crate::Rule::LIFE), ..ReadOptions::default() };
    let pattern = read(&b"x = 3, y = 3, rule = B4/S345L:T9,8\nbo$2bo$3o!"[..], &options).unwrap();
    assert_eq!((pattern.rule, pattern.grid), (Rule::LIFE, Grid::torus(9, 8).unwrap()));
    assert_eq!(pattern.cells, glider_at(-1, -1));
    // States are kept, so that the board refuses those that its new rule lacks.
    let pattern = read(&b"x = 2, y = 1, rule = /2/3\nAB!"[..], &options).unwrap();
    assert_eq!(pattern.cells.state(CellPos::new(0, 0)), 2);
}
