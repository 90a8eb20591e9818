//! Bad input is refused with its line and cause, never misread.

use super::{assert_refused, gzip};

#[test]
fn other_kinds_of_file_are_named() {
    assert_refused(b"PK\x03\x04rest", "zip");
    assert_refused(gzip(b"\x89PNG\r\n\x1a\n"), "PNG");
    assert_refused(b"\x7fELF\x02\x01\x01\0\0\0\0", "binary");
    assert_refused("\n<HTML>\nx = 1, y = 1\no!", "HTML");
    assert_refused("@RULE Wires\n", "rule table");
    assert_refused("", "empty");
    assert_refused("#N Only a name\n", "only comments");
    assert_refused("Dear diary\nnothing happened", "line 1: `Dear diary` is not a pattern");
}

#[test]
fn a_script_is_not_the_first_pattern_in_it() {
    for opening in [
        "local g = golly()\nlocal ship = g.parse([[",
        "ship = [[",
        "import golly as g\nship = g.parse(",
        "from glife import *",
        "ship = pattern(\"\"\"",
        "#!/usr/bin/env python3",
    ] {
        for body in ["bo$2bo$3o!", "x = 3, y = 3\nbo$2bo$3o!", ".O\n..O\nOOO"] {
            assert_refused(format!("{opening}\n{body}\n"), "a script");
        }
    }
}

#[test]
fn faults_are_given_with_their_line() {
    for (text, cause) in [
        ("#C\r\nx = 1, y = 1\ro$\no?!", "line 4: unexpected character '?'"),
        ("x = 1, y = 1\no\x1b!", r"line 2: unexpected character '\u{1b}'"),
        ("x = 1, y = 1\n18446744073709551617o!", "line 2: a run count is too large"),
        ("x = 1, y = 1\n4611686018427387904bo!", "line 2: a position or count passes the limit"),
        ("x = 1, y = 1\n0bo!", "line 2: a run count of 0"),
        ("x = 9, y = 9\no$3", "line 2: the count 3 has no symbol"),
        ("x = 1, y = 1\noC!", "line 2: state 3"),
        ("x = 1, y = 1\npA!", "line 2: state 25"),
        ("x = 1, y = 1, rule = LifeHistory\nAG!", "line 2: state 7"),
        ("x = 1, y = 1, rule = B03/S23Super\nAF!", "B0 needs S8"),
        ("x = 1, y = 1, rule = LifeSuper\npB!", "line 2: state 26"),
        ("x = 1, y = 1, ruel = Seeds\no!", "line 1: unexpected `ruel = Seeds`"),
        ("x = 1, y = 1, law = 23/36\no!", "line 1: unexpected `law = 23/36`"),
        ("OO.pq.O\n..O\nOOO", "line 1: unexpected character 'p'"),
        ("x = 1, y = 1\no$\nx = 1, y = 1\no!", "line 3: a second header"),
        ("x = 1, y = 1, rul = B2/S\no!", "line 1: unexpected `rul = B2/S`"),
        ("#C\nx = 1, y = 1, rule = /2/3\nAC!", "line 3: state 3 is beyond the rule"),
        ("#C\nx = 1, y = 1, rule = B3/S23L\no!", "line 2: `B3/S23L` is a rule for a triangular"),
        ("#MCell 4.00\n#L A\n#RULE 23/3", "line 3: #RULE must come before"),
        ("#MCell 4.00\n#BOARD wide\n#L A", "line 2: the board `wide`"),
        ("#MCell 4.00\n#L A?", "line 2: unexpected character '?'"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "line 1: the position"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "line 1: the generation"),
        ("x = 3, y = 3\n.O.\n..O\nOOO!", "line 4: the rows have no `$`"),
        (".O.\n..O\nwow!", "line 3: unexpected character 'w'"),
        (".X.O\n..O\nOOO", "line 1: the grid has both 'X' and 'O'"),
        (" O\n  O\nOOO", "line 2: spaces may be dead cells"),
        ("0,1,0\n1,,1", "line 2: unexpected character ','"),
        ("010\n012", "line 2: unexpected character '2'"),
        ("1 2\n3 4 5", "line 2: expected two integers"),
        ("1 2\n3 -99999999999999999999", "line 2: a position or count passes the limit"),
        ("#Life 1.05\n#P 1 x\n*", "line 2: expected two integers"),
        ("#Life 1.05\n#R 34/7H\n*", "line 2: `34/7H`"),
        ("[M2]\n*$\n4 1 0 0 2", "line 3: node 2 is not defined"),
        ("[M2]\n*$\n5 1 0 0 0", "line 3: node 1 has level 3"),
        ("[M2]\n*$\n4 1 0 0", "line 3: `4 1 0 0` is not a node"),
        ("[M2]\n........*$", "line 2: a leaf node is larger than 8x8"),
        ("[M2]\n1 0 1 2 0", "line 2: state 2"),
        ("xs5_33", "spells out 4 cells"),
        ("xq4_15y", "middle of a gap"),
        ("ov_p30", "only xs, xp and xq"),
        ("xs4_33\nxp2_7", "line 2: unexpected text"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn gzip_is_checked_to_its_last_byte() {
    let whole = gzip("x = 3, y = 3\nbo$2bo$3o!\n".to_owned() + &"more text\n".repeat(100_000));
    for length in [2, 12, whole.len() / 2, whole.len() - 8, whole.len() - 1] {
        assert_refused(&whole[..length], "gzip");
    }
    let mut damaged = whole.clone();
    damaged[whole.len() - 6] ^= 1;
    assert_refused(damaged, "gzip");
}

#[test]
fn utf_16_needs_its_byte_order_mark() {
    for text in super::reading::GLIDERS {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes = Vec::from_iter(text.encode_utf16().flat_map(unit));
            assert_refused(bytes, "UTF-16 with no byte order mark");
        }
    }
}

#[test]
fn a_file_that_was_cut_short_is_not_taken_for_a_whole_one() {
    let whole = "x = 3, y = 3\nbo$2bo$3o!";
    for length in "x = 3, y = 3".len()..="x = 3, y = 3\nbo$2bo$".len() {
        let cause =
            if whole[..length].ends_with('2') { "truncated" } else { "line 1: the file is cut" };
        assert_refused(&whole[..length], cause);
    }
    assert_refused("[M2]\n*$\n4 1 0 0 0\n**$", "line 4: the file is cut short");
    assert_refused("[M2]\n*$\n4 1 0 0 0\n4 0 0 1 1\n", "line 4: the file is cut short");
}

#[test]
fn a_rule_that_teem_does_not_run_is_refused_for_what_it_is() {
    for (rule, cause) in [
        ("3D5,6/4", "three-dimensional"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("B2o3m/S2-p4H", "hexagonal"),
        ("B2a/S2H", "hexagonal"),
        ("Wires.table", "old format"),
        ("Wires.rule", "a path"),
        ("rules/Wires", "a path"),
        ("../Wires.rule:T9,9", "a path"),
        (r"C:\Rules\Wires.rule", "a path"),
    ] {
        assert_refused(format!("x = 1, y = 1, rule = {rule}\no!"), cause);
    }
    assert_refused("3D version=1 size=9\nx=1 y=1 z=1\no!", "three-dimensional");
    assert_refused("# Wires\nn_states:4\nneighborhood:Moore\n1,0,0,0,0,0,0,0,0,2", ".table");

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Wires.table"), "n_states:4").unwrap();
    std::fs::write(folder.path().join("a.rle"), "x = 1, y = 1, rule = Wires\no!").unwrap();
    let error = crate::load(folder.path().join("a.rle")).unwrap_err().to_string();
    assert!(error.contains("`Wires.table` is a table or tree in Golly's old format"), "{error}");
}
