//! The edits with which patterns are built.

use super::{display, line, viewer};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Cells;
use crate::session::PasteMode;
use crate::testing::gpu;
use crate::viewer::{Button, Source, Tool, Viewer, variants::*};

fn paste(viewer: &mut Viewer, rle: &str) {
    viewer.perform(Stamp(Source::Clipboard(rle.into())));
}

fn at(positions: &[(i64, i64)]) -> Cells {
    positions.iter().map(|&(x, y)| CellPos::new(x, y)).collect()
}

#[test]
fn a_tightly_selected_glider_advances_alone_and_passes_over_a_blinker() {
    for grid in [Grid::PLANE, Grid::torus(31, 20).unwrap()] {
        let (glider, blinker) = (gpu::named("glider", 0, 0), gpu::named("blinker", 5, 5));
        let beside_blinker = |moved| {
            let mut cells = glider.translated(CellPos::new(moved, moved)).folded(grid);
            cells.add(&blinker);
            cells
        };
        let mut viewer = display(&beside_blinker(0), grid);
        viewer.selection.rect = glider.bounds();
        (0..40).for_each(|_| viewer.execute(Advance));
        assert_eq!((viewer.cells(), viewer.board.status.generation), (beside_blinker(10), 0));
        (0..4).for_each(|_| viewer.perform(Undo));
        assert_eq!((viewer.cells(), viewer.errors()), (beside_blinker(9), String::new()));
    }
}

#[test]
fn a_paste_advances_under_the_pointer_unless_it_would_die() {
    let mut viewer = viewer();
    paste(&mut viewer, "x = 3, y = 3\nbo$2bo$3o!");
    (0..4).for_each(|_| viewer.execute(Advance));
    viewer.drag((0, 0), (0, 0));
    assert_eq!(viewer.cells(), gpu::named("glider", 1, 1));
    paste(&mut viewer, "x = 2, y = 1\n2o!");
    viewer.perform(Advance);
    assert_eq!(viewer.selection.paste.as_ref().unwrap().cells.population(), 2);
}

#[test]
fn a_paste_adds_flips_or_replaces() {
    for (mode, expected) in [
        (PasteMode::Or, at(&[(-1, 0), (0, 0), (1, 0), (2, 0)])),
        (PasteMode::Xor, at(&[(-1, 0), (0, 0), (2, 0)])),
        (PasteMode::Replace, at(&[(-1, 0), (1, 0), (2, 0)])),
    ] {
        let mut viewer = display(&line(3), Grid::PLANE);
        viewer.perform(SetPasteMode(mode));
        paste(&mut viewer, "x = 3, y = 1\nobo!");
        viewer.drag((0, 0), (0, 0));
        assert_eq!(viewer.cells(), expected, "{mode:?}");
    }
}

#[test]
fn an_xor_paste_leaves_a_cell_whose_result_the_rule_lacks() {
    let mut viewer = viewer();
    viewer.perform(Open(Source::Clipboard("x = 3, y = 1, rule = /2/3\nABB!".into())));
    viewer.perform(SetPasteMode(PasteMode::Xor));
    paste(&mut viewer, "x = 3, y = 1, rule = /2/3\nBBA!");
    viewer.drag((0, 0), (0, 0));
    let cells = viewer.cells();
    assert_eq!([-1, 0, 1].map(|x| cells.state(CellPos::new(x, 0))), [1, 0, 2]);
}

#[test]
fn a_selection_over_a_seam_is_inverted_and_all_outside_it_is_cleared() {
    let mut viewer = display(&at(&[(4, 0), (-5, 1), (0, 0)]), Grid::torus(10, 10).unwrap());
    viewer.selection.rect = Some(CellRect::new(4, 0, 2, 2));
    viewer.perform(Invert);
    assert_eq!(viewer.cells(), at(&[(-5, 0), (4, 1), (0, 0)]));
    viewer.perform(ClearOutside);
    assert_eq!(viewer.cells(), at(&[(-5, 0), (4, 1)]));
}

#[test]
fn with_shift_a_stroke_is_one_straight_line_however_the_hand_wanders() {
    let mut viewer = viewer();
    viewer.perform(NewBlank);
    viewer.perform(UseTool(Tool::Draw));
    // From far out, an end that is one cell off is taken to be level.
    for (zoom, end) in [(16.0, (19, 0)), (2.0, (19, 1))] {
        viewer.navigator.camera.zoom = zoom;
        viewer.execute(Press(Button::Shifted, viewer.pixel_of(0, 0)));
        [(5, 9), end].into_iter().for_each(|(x, y)| viewer.execute(Move(viewer.pixel_of(x, y))));
        viewer.execute(Release);
        assert_eq!(viewer.cells(), line(20));
        viewer.perform(Undo);
        assert!(viewer.cells().is_empty());
    }
}
