//! Rows of two symbols, as people type them and programs print them.

use super::{accepted, assert_refused, cells, glider_at, read};
use crate::io::format::{Omission, ReadOptions};
use crate::life::geometry::CellPos;
use crate::life::pattern::Cells;

/// A glider in a 5x5 grid, so that a row which is dropped or added moves it off the centre.
const FRAMED: [&str; 5] = [".....", "..O..", "...O.", ".OOO.", "....."];

fn rows(dead: &str, live: &str, gap: &str) -> Vec<String> {
    let symbol = |cell| if cell == 'O' { live } else { dead };
    FRAMED.iter().map(|row| Vec::from_iter(row.chars().map(symbol)).join(gap)).collect()
}

#[test]
fn any_dead_symbol_goes_with_any_live_one() {
    for dead in [".", "-", "_", "0", "□"] {
        for live in ["O", "o", "*", "#", "X", "x", "1", "@", "■"] {
            for gap in ["", " ", ",", ", ", ";", "\t"] {
                let text = rows(dead, live, gap).join("\n");
                if dead == "0" && gap.is_empty() && "Oo*".contains(live) {
                    // These zeros would be read as dblife's repeat counts.
                    assert_refused(&text, "count");
                } else {
                    assert_eq!(accepted(&text).cells, glider_at(-1, -1), "{text}");
                }
            }
        }
    }
}

#[test]
fn a_row_that_starts_with_a_live_hash_is_not_a_comment() {
    let expected = cells(&[(-1, -1), (1, -1), (-1, 0), (0, 0), (1, 0)]);
    for text in ["#-#\n###", "#.#\n# a note\n###", "# - #\n# # #", "#,.,#\n#,#,#", "#0#\n###"] {
        assert_eq!(accepted(text).cells, expected, "{text}");
    }
    assert_eq!(accepted("###\n...").cells.population(), 3);
    assert_refused("#.#\n#?#", "line 2: unexpected character '?'");
}

#[test]
fn text_around_the_rows_is_not_read_as_cells() {
    for (dead, live) in [(".", "O"), ("0", "1"), (".", "1")] {
        let grid = rows(dead, live, "").join("\n");
        for above in [
            "5",
            "5 5",
            "5x5",
            "5,5",
            "Glider\n------",
            "#0",
            "#,,",
            "#-------\n# Glider\n########",
        ] {
            let text = format!("{above}\n{grid}\nIt moves, and costs $5!\n\nSee also: boat");
            assert_eq!(accepted(&text).cells, glider_at(-1, -1), "{text}");
        }
    }
    let ten = format!("10\n{}1{}", "0000000000\n".repeat(9), "0".repeat(9));
    assert_eq!(accepted(ten).cells, cells(&[(-5, 4)]));
    assert_eq!(accepted("10\n01").cells, cells(&[(-1, -1), (0, 0)]));
    assert_eq!(accepted("2 3\n..O\n.O.").cells, accepted("3 2\n..O\n.O.").cells);
}

#[test]
fn the_symbols_may_first_appear_far_down() {
    let text = format!("{}-X-\n", "---\n".repeat(1000));
    assert_eq!(accepted(text).cells, cells(&[(0, 500)]));
    let text = format!("{}#..\n", "...\n".repeat(1000));
    assert_eq!(accepted(text).cells, cells(&[(-1, 500)]));
}

#[test]
fn arrays_are_read_as_programs_write_them() {
    let bracketed = |dead, live, gap| {
        Vec::from_iter(rows(dead, live, gap).iter().map(|row| format!("[{row}]")))
    };
    let json = bracketed("0", "1", ", ");
    let one_a_line =
        Vec::from_iter(json.iter().map(|row| row.replace(", ", ",\n").replace('[', "[\n")));
    for text in [
        format!("[{}]", json.join(",")),
        format!("[\n  {}\n]\n", json.join(",\n  ")),
        format!("[\n{}\n]", one_a_line.join(",\n")),
        json.join("\n"),
        format!("[{}]", bracketed("0", "1", " ").join("\n ")),
        format!("[{}]", bracketed("0.", "1.", " ").join("\n ")),
        format!("array([{}], dtype=uint8)", json.join(",\n       ")),
        format!("[{}]", bracketed("False", " True", " ").join("\n ")),
        format!("[{}]", bracketed("'.'", "'#'", ", ").join(", ")),
        format!("[\"{}\"]", FRAMED.join("\", \"")),
        format!(
            "{{\n \"note\": \"a [\\\"]\", \"x\": 1, \"y\": 2,\n \"grid\": [{}]\n}}",
            json.join(",\n")
        ),
        rows("0.000000e+00", "1.000000e+00", " ").join("\n"),
        rows("FALSE", "TRUE", ",").join("\n"),
        rows("0,0", "1,0", ";").join("\n"),
        "[[0, -1], [1, 0], [-1, 1], [0, 1], [1, 1]]".into(),
        "[(0, -1), (1, 0),\n (-1, 1), (0, 1), (1, 1)]".into(),
    ] {
        assert_eq!(accepted(&text).cells, glider_at(-1, -1), "{text}");
    }
    let named = accepted(r#"{"name": "Pair", "cells": [[0, 0], [1, 0]], "rule": "B2/S"}"#);
    assert_eq!((named.notes.name.unwrap(), named.rule.to_string()), ("Pair".into(), "B2/S".into()));
}

#[test]
fn what_could_be_read_two_ways_is_refused_with_the_cause() {
    for (text, cause) in [
        ("  111\n1   1", "line 2: spaces may be dead cells"),
        ("1 1\n111", "line 1: spaces may be dead cells"),
        ("11 1 1\n111111", "line 1: spaces may be dead cells"),
        ("ooo\no*o", "line 2: the grid has both 'o' and '*'"),
        ("#--#\n-O--", "line 2: the grid has both '#' and 'O'"),
        (".0.\n000", "line 1: the grid has both '.' and '0'"),
        (".1.\n1#1", "line 2: the grid has both '1' and '#'"),
        ("..2.\n.22.", "line 1: its digits may be counts or states"),
        ("0110$\n1100$", "no live cell"),
        ("x = 4, y = 2\n1110$\n1100$!", "no live cell"),
        (".11.$\n1...$", "no live cell"),
        ("4 4\n.O.\n..O\nOOO", "line 1: this looks like a size, but the grid below is 3x3"),
        (".O.\r\r\n..O\r\r\nOOO\r\r\n", "line 1: an empty line follows every row"),
        ("0 1 0\n0 0.5 1", "line 2: `0.5` is neither"),
        (".O.\nOOO is the second row", "line 2"),
        ("[0, 1, 0, 0, 0, 1]", "a flat array"),
        ("[[0, 1, 0],\n [0, 0, 1],", "line 2: the file is cut short"),
        ("[[[0, 1, 0]]]", "two dimensions"),
        ("[[0 1 ... 0 1]\n [0 0 ... 0 0]]", "line 1: NumPy has left cells out"),
        ("[[1, 2], [3, 4, 5]]", "expected two integers"),
        (r#"{"size": [3, 1], "rows": [[1, 1, 1]]}"#, "two arrays"),
        (r#"{"cells": [{"x": 1, "y": 2}]}"#, "array of objects"),
        (r#"{"name": "Nothing"}"#, "no array"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn printed_states_are_read_under_a_rule_that_has_them() {
    let printed = "Generation 7:\nA.#\n#2O\n";
    let options = ReadOptions { new_rule: "/2/30".parse().ok(), ..ReadOptions::default() };
    let mut expected = Cells::new();
    for (x, y, state) in [(-1, -1, 10), (1, -1, 1), (-1, 0, 1), (0, 0, 2), (1, 0, 24)] {
        expected.set_state(CellPos::new(x, y), state);
    }
    assert_eq!(read(printed.as_bytes(), &options).unwrap().cells, expected);
    assert_eq!(accepted(format!("#R /2/30\n{printed}")).cells, expected);
    assert_refused("Generation 0:\n#.#\n#22", "line 3: state 2 needs a rule with more than two");
    assert_refused("#.#\n#22", "line 2: unexpected character '2'");
    assert_refused("#22\n#.#", "line 1: unexpected character '2'");
    assert_refused("#R /2/99\nGeneration 0:\n#+", "line 3: `+` stands for any state above 35");
}

#[test]
fn grids_that_follow_each_other_are_not_joined() {
    for text in [
        "Generation 0:\n###\nGeneration 1:\n#\n#\n#",
        "!Name: A\nOOO\n!Name: B\nO\nO\nO",
        "111\nAnd then this:\n010",
    ] {
        let loaded = crate::io::format::read(text.as_bytes(), &ReadOptions::default()).unwrap();
        assert_eq!(loaded.pattern.cells.population(), 3);
        assert!(
            loaded.contents.omissions.iter().any(|it| it == Omission::OtherPattern { line: 3 })
        );
    }
}
