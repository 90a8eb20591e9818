//! Built-in patterns, and patterns to and from text and files, through the public API.

use teem::{CellRect, Grid, Pattern, Progress, ReadError};

#[test]
fn every_built_in_name_gives_a_pattern() {
    assert!(Pattern::builtin_names().any(|name| name == "acorn"));
    for name in Pattern::builtin_names() {
        assert!(!Pattern::builtin(name).unwrap().cells.is_empty(), "{name}");
    }
    let ship = Pattern::builtin("LWSS").unwrap();
    assert_eq!(ship.cells.population(), 9);
    assert_eq!(Pattern::builtin("Lightweight Spaceship"), Some(ship));
    assert_eq!(Pattern::builtin("glidr"), None);
}

#[test]
fn text_in_any_format_parses() {
    let glider: Pattern = "x = 3, y = 3\nbo$2bo$3o!".parse().unwrap();
    assert_eq!(glider.cells.bounds(), Some(CellRect::new(-1, -1, 3, 3)));
    for text in [".O\n..O\nOOO", "xq4_456", "0,-1\n1,0\n-1,1\n0,1\n1,1"] {
        assert_eq!(text.parse::<Pattern>().unwrap().cells, glider.cells, "{text}");
    }
}

#[test]
fn parsed_cells_are_placed_on_their_grid() {
    let pattern: Pattern = "x = 1, y = 1, rule = B3/S23:T3,3\nbo$2bo$3o!".parse().unwrap();
    assert_eq!(pattern.grid, Grid::torus(3, 3).unwrap());
    assert_eq!(pattern.cells.bounds(), Some(CellRect::new(-1, -1, 3, 3)));
    let too_wide = "x = 5, y = 1, rule = B3/S23:P4,4\n5o!".parse::<Pattern>();
    assert!(matches!(too_wide, Err(ReadError::DoesNotFit(_))));
}

#[test]
fn bad_text_is_refused_with_its_line() {
    let outcome = "x = 1, y = 1\no?!".parse::<Pattern>();
    assert!(matches!(outcome, Err(ReadError::Syntax { line: 2, .. })));
    assert!(matches!("".parse::<Pattern>(), Err(ReadError::NotAPattern(_))));
}

#[test]
fn rle_text_round_trips() {
    let text = "#CXRLE Pos=-2,0 Gen=7\n#N Glider\nx = 3, y = 3, rule = B36/S23:T5,6\nbo$2bo$3o!\n";
    assert_eq!(text.parse::<Pattern>().unwrap().to_rle().unwrap(), text);
}

#[test]
fn a_vast_pattern_has_no_rle() {
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let vast: Pattern = format!("[M2]\n*$\n{}", String::from_iter(levels)).parse().unwrap();
    assert!(vast.to_rle().unwrap_err().to_string().contains("too many cells"));
}

#[test]
fn loading_and_saving_can_be_cancelled() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("acorn.rle");
    let acorn = Pattern::builtin("acorn").unwrap();
    let progress = Progress::default();
    acorn.save(&path, &progress).unwrap();
    assert_eq!(Pattern::load(&path, &progress).unwrap().cells, acorn.cells);
    assert_eq!(progress.fraction(), Some(1.0));
    progress.cancel();
    assert!(Pattern::load(&path, &progress).unwrap_err().is_cancelled());
    assert!(Pattern::default().save(&path, &progress).unwrap_err().is_cancelled());
    assert_eq!(teem::load(&path).unwrap().cells, acorn.cells);
}
