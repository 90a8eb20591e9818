//! Coordinates as spreadsheets and data tools save them.

use super::{accepted, assert_refused, cells, read};
use crate::io::format::ReadOptions;
use crate::life::geometry::CellPos;
use crate::life::pattern::Pattern;

#[test]
fn every_layout_gives_the_same_cells() {
    for text in [
        "\"3\",\"-4\"\n\"10\",\"2\"",
        "3.0,-4.0\n10.00,2.0",
        "3,0;-4,0\n10,0;2,0",
        "3.000000e+00 -4.000000e+00\n1.000000e+01 2.000000e+00",
        "3\t\u{2212}4\n10\t2",
        ",,\n,3,-4,\n,,\n,10.0,2,",
        "Y,X\n-4,3\n2,10",
        "row,col\n-4,3\n2,10",
        "# y x\n-4 3\n2 10",
        ",x,y\n0,3,-4\n1,10,2",
        "#,x,y\n#1,3,-4\n#2,10,2",
        "sep=;\nMy cells;;\n;;\nname;cell_y;cell_x\n\"a; b\";-4;3\nsecond one;2;10\n;;",
        "x,y,note\n3,-4,\"two\n7,7,lines\"\n10,2",
        "x,y,speed x\n3,-4,0.5\nx,y,speed x\n10,2,0.5",
        "x,y,alive\n3,-4,1\n0,0,0\n1,1,FALSE\n10,2,TRUE",
        "x,y\n\"-\",\"-\"\n3,-4\n10,2",
        "x,y\ncells,cells\n3,-4\n10,2",
        "id,x,y\n,-,-\na,3,-4\nb,10,2\nTotal,13,-2",
        "| x | y |\n|---|---|\n| 3 | -4 |\n| 10 | 2 |",
        "(3.0, -4.0),\n[10.0, 2.0]",
        "Glider x y\n3 -4\n10 2",
        "Pattern 2\n3 -4\n10 2",
        "Glider, 1970\n3,-4\n#5,5\n10,2",
    ] {
        assert_eq!(accepted(text).cells, cells(&[(3, -4), (10, 2)]), "{text}");
    }
}

#[test]
fn a_damaged_row_is_refused_wherever_it_is() {
    for (text, cause) in [
        ("x,y\nNaN,0\n2,0", "line 2: the coordinate `NaN`"),
        ("x,y\nnull,null\n2,0", "line 2: the coordinate `null`"),
        ("x y\nthree 0\n2 0", "line 2: the coordinate `three`"),
        ("id,x,y\nfirst,,5\nsecond,2,0", "line 2: a coordinate is missing"),
        ("id,x,y\nfirst,5,\nsecond,2,0", "line 2: a coordinate is missing"),
        ("x,y\n#N/A,0\n2,0", "line 2: the coordinate `#N/A`"),
        ("x,y\none,two\n2,0", "line 2: the coordinate `one`"),
        ("id,x,y\nfirst,5\nsecond,2,0", "line 2: a coordinate is missing"),
        ("three,0\n2,0", "line 1: `three,0` is a damaged row"),
        ("Title\n5 NaN\n2 0", "line 2: `5 NaN` is a damaged row"),
        ("NaN,1,0\n0,0,1", "line 1: `NaN,1,0` is a damaged row"),
        ("1,2\n#REF!,3", "line 2: the coordinate `#REF!`"),
        ("1,2\n(3),(4)", "line 2: the coordinate `(3)`"),
        ("1.5,2\n3,4", "line 1: the coordinate `1.5` is not a whole number"),
        ("1;2\n3.000;4", "line 2: the coordinate `3.000` may hold"),
        ("5,6,7\n8,9,10", "need a header"),
        ("x,y,age\n1,2,3\n1,200,5,6", "line 3: `1,200,5,6` has more fields"),
        ("x,y,state\n1,2,maybe", "line 2: the state `maybe`"),
        ("x,y,note\n1,2,\"open\n3,4,b", "line 2: a quote is never closed"),
        ("1,2\n1e300,2", "line 2: a position or count passes the limit"),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_column_of_states_keeps_them_or_is_refused() {
    let rows = "0,0,1\n1,0,2\n2,0,0\n3,0,3.0\n1,0,2";
    let options = ReadOptions { new_rule: "WireWorld".parse().ok(), ..ReadOptions::default() };
    let states = |pattern: Pattern| [0, 1, 2, 3].map(|x| pattern.cells.state(CellPos::new(x, 0)));
    for column in ["state", "value"] {
        let table = format!("x,y,{column}\n{rows}");
        assert_eq!(states(read(table.as_bytes(), &options).unwrap()), [1, 2, 0, 3]);
        assert_eq!(states(accepted(format!("#R WireWorld\n{table}"))), [1, 2, 0, 3]);
    }
    assert_eq!(states(accepted(format!("x,y,value\n{rows}"))), [1, 1, 0, 1]);
    assert_refused(format!("x,y,state\n{rows}"), "line 3: state 2 needs a rule with more");
    assert_refused("#R /2/3\nx,y,state\n0,0,3", "line 3: state 3 is beyond the rule");
    assert_refused("#R /2/3\nx,y,state\n0,0,1\n0,0,2", "line 4: the cell 0, 0 has both state 1");
    assert_refused("#R /2/3\nx,y,state\n0,0,1.5", "line 3: the state `1.5`");
}
