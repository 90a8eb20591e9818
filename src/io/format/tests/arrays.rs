//! NumPy arrays.

use super::{accepted, assert_refused, cells, gzip, read, written};
use crate::io::format::{Format, ReadOptions, losses};

/// Lays a file out as `numpy.save` does.
fn npy(kind: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': {kind}, 'fortran_order': {order}, 'shape': {shape}, }}");
    let header = format!("{header:<117}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn every_type_and_order_of_array_gives_the_same_cells() {
    let rows = [1u8, 1, 0, 0, 0, 0, 1, 0, 0, 0];
    let columns = [1, 0, 1, 1, 0, 0, 0, 0, 0, 0];
    let files = [
        npy("'|u1'", false, "(2, 5)", &rows),
        npy("'|b1'", false, "(2, 5)", &rows),
        npy("'|i1'", true, "(2, 5)", &columns),
        npy("'<i8'", false, "(2, 5)", &rows.map(|it| i64::from(it).to_le_bytes()).concat()),
        npy("'>u2'", false, "(2, 5)", &rows.map(|it| u16::from(it).to_be_bytes()).concat()),
        npy("'<f4'", false, "(2, 5)", &rows.map(|it| f32::from(it).to_le_bytes()).concat()),
        gzip(npy("'<f8'", true, "(2, 5)", &columns.map(|it| f64::from(it).to_le_bytes()).concat())),
    ];
    for file in files {
        assert_eq!(accepted(file).cells, cells(&[(-2, -1), (-1, -1), (-1, 0)]));
    }
}

#[test]
fn a_finite_board_is_written_whole_with_its_states() {
    let board = accepted("#CXRLE Pos=-65,0\nx = 0, y = 0, rule = /2/200:T131,3\nA128.wA$64.2B!");
    let file = written(&board, Format::Npy);
    let mut rows = [[0; 131]; 3];
    (rows[1][0], rows[1][129], rows[2][64], rows[2][65]) = (1, 193, 2, 2);
    assert!(file.ends_with(rows.as_flattened()));
    let options = ReadOptions { new_rule: Some(board.rule.clone()), ..ReadOptions::default() };
    assert_eq!(read(&file[..], &options).unwrap().cells, board.cells);
    assert_refused(file, "holds 193 at [1, 129], but the states run from 0 to 1; for more");
    assert!(losses(&board, Format::Npy).unwrap().contains("not keep the rule or grid"));
}

#[test]
fn an_array_that_is_no_board_is_refused_by_its_fault() {
    let bytes = |shape, data: &[u8]| npy("'|u1'", false, shape, data);
    let float = |value: f32| npy("'<f4'", false, "(1, 1)", &value.to_le_bytes());
    for (file, cause) in [
        (bytes("(4,)", &[0; 4]), "has the shape [4]"),
        (bytes("(1, 2, 2)", &[0; 4]), "has the shape [1, 2, 2]"),
        (bytes("(0, 99999999999)", &[]), "has no elements"),
        (bytes("(2, 2)", &[0; 3]), "is cut short"),
        (bytes("(2, 2)", &[0; 5]), "followed by more data"),
        (bytes("(2, 2)", &[])[..40].into(), "is cut short"),
        (bytes("(2, -2)", &[]), "is damaged"),
        (bytes("(1000000, 1000000)", &[]), "too large"),
        (bytes("(99999999999, 99999999999)", &[]), "too large"),
        (bytes(&"(".repeat(60), &[]), "plain numbers"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff".into(), "too long"),
        (npy("[('x', '<i4')]", false, "(1, 1)", &[0; 4]), "plain numbers"),
        (npy("'|O'", false, "(1, 1)", &[0; 8]), "has the type"),
        (npy("'|i1'", true, "(2, 2)", &[0, 255, 0, 0]), "holds -1 at [1, 0]"),
        (float(0.5), "holds 0.5"),
        (float(f32::NAN), "holds NaN"),
        (float(256.0), "holds 256"),
    ] {
        assert_refused(file, cause);
    }
}
