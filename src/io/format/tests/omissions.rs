//! What a file holds besides its pattern is recorded, so that saving over it can be refused.

use super::{FORMATS, accepted, written};
use crate::io::format::{FileContents, Format, Omission, ReadOptions, read};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
const TABLE: &str =
    "@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none\n1,0,0,0,0,0,0,0,0,2\n";

fn contents(bytes: impl AsRef<[u8]>) -> FileContents {
    read(bytes.as_ref(), &ReadOptions::default()).unwrap().contents
}

fn omissions(bytes: impl AsRef<[u8]>) -> Vec<Omission> {
    contents(bytes).omissions.iter().collect()
}

#[test]
fn each_part_that_is_not_kept_is_named() {
    use Omission::*;
    let with_table = "x = 2, y = 1, rule = Mine\nAB!\n@RULE Mine";
    for (text, expected) in [
        (format!("{GLIDER} Found today"), OtherText),
        (format!("{GLIDER}\n\nFound today"), OtherText),
        (format!("Look: [code]{GLIDER}[/code]"), OtherText),
        (format!("[code]{GLIDER}[/code] Wow"), OtherText),
        (format!("```\n{GLIDER}\n```\nThanks"), OtherText),
        (format!("{GLIDER}\n@RULE Unused\n{TABLE}"), OtherText),
        (format!("{with_table}\nIt ripens.\n{TABLE}"), TableExtras),
        (format!("{with_table}\n{TABLE}@ICONS\ncircles"), TableExtras),
        (format!("{with_table}\n{TABLE}# No more"), TableExtras),
        ("x = 3, y = 1, rule = LifeHistory\nABC!".into(), Markings),
        ("[M2]\n#R LifeSuper\n1 1 2 0 0".into(), Markings),
        ("x = 1, y = 1, author = Guy\no!".into(), HeaderFields),
        ("#R 23/36\n.O\nOO".into(), HeaderFields),
        ("[M2]\n#FRAMES 1 0 1^1\n*$\n4 1 0 0 0\n#FRAME 0 2".into(), Timeline),
    ] {
        assert_eq!(omissions(&text), [expected], "{text}");
    }
    assert_eq!(omissions(b"#O Jos\xe9\no!"), [UndecodableText]);
}

#[test]
fn a_second_pattern_is_left_out_with_a_warning() {
    for (first, second) in [
        (GLIDER, GLIDER),
        (GLIDER, "2o$2o!"),
        (GLIDER, ".O\nOO"),
        ("[code]\n.O\nOO\n[/code]", "[code]O.\nOO[/code]"),
        ("```\nxs4_33\n```", "xp2_7"),
        ("#Life 1.05\n#P 0 0\n**", "#Life 1.05\n#P 5 5\n*"),
        ("#Life 1.06\n0 0", "#Life 1.06\n5 5"),
        ("[M2]\n*$", "[M2]\n**$"),
        ("#MCell 4.00\n#L A", "#MCell 4.00\n#L 2A"),
    ] {
        let (text, line) = (format!("{first}\n{second}"), first.lines().count() + 1);
        assert_eq!(accepted(&text), accepted(first));
        let warning = contents(&text).omissions.warning().expect(&text);
        assert!(warning.ends_with(&format!("second pattern on line {line}")), "{warning}");
    }
    assert_eq!(omissions(format!(".O\nOO\n{GLIDER}")), [Omission::OtherPattern { line: 1 }]);
    assert_eq!(contents(format!("{GLIDER}\nSo good!\n...")).omissions.warning(), None);
}

#[test]
fn nothing_is_omitted_from_what_teem_writes() {
    let noted = format!("#N Glider\n#O Guy\n#C Small.\n{GLIDER}\n#C [[ ZOOM 4 ]]\n\n");
    assert_eq!(omissions(&noted), []);
    for format in FORMATS {
        let bytes = written(&accepted(&noted), format);
        assert_eq!((contents(&bytes).format, omissions(&bytes)), (Some(format), Vec::new()));
    }
    for text in ["x = 1, y = 1, rule = WireWorld\nC!", "x = 2, y = 1, rule = LifeHistory\nBF!"] {
        assert_eq!(omissions(written(&accepted(text), Format::Rle)), [], "{text}");
    }
    for text in ["#MCell 4.00\n#L A", "#Life 1.06\n0 0", "x,y\n1,2", "xs4_33"] {
        assert_eq!(contents(text).format, None, "{text}");
    }
}
