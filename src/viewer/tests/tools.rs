//! Tools across a torus's seam, and moving a selection.

use super::{line, viewer};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::testing::gpu;
use crate::viewer::{Source, Tool, Viewer, variants::*};

fn on_torus(cells: &Cells) -> (Viewer, Grid) {
    let (mut viewer, grid) = (viewer(), Grid::torus(30, 20).unwrap());
    viewer.show(&cells.folded(grid), grid);
    (viewer, grid)
}

fn selected_population(viewer: &mut Viewer) -> u128 {
    viewer.wait_until(|it| {
        it.board.status.selected.as_ref().map(|selected| selected.rect) == it.selection.rect
    });
    viewer.board.status.selected.as_ref().unwrap().population
}

#[test]
fn a_stroke_goes_over_the_seam_and_erases_on_any_copy() {
    let (mut viewer, grid) = on_torus(&Cells::new());
    viewer.perform(UseTool(Tool::Draw));
    viewer.drag((0, 0), (19, 0));
    assert_eq!(viewer.cells(), line(20).folded(grid));
    viewer.drag((100, -40), (109, -40));
    assert_eq!(viewer.cells(), line(10));
    viewer.perform(UseTool(Tool::Butterfly));
    viewer.drag((-65, 45), (-65, 45));
    assert_eq!(viewer.board.status.differing_cells, Some(1));
}

#[test]
fn a_selection_over_a_corner_of_a_torus_is_counted_copied_turned_and_cleared_as_one() {
    let loaf = gpu::named("loaf", 15, 10);
    let (mut viewer, grid) = on_torus(&loaf);
    viewer.perform(UseTool(Tool::Select));
    viewer.drag((12, 7), (17, 12));
    assert_eq!(selected_population(&mut viewer), 7);
    viewer.perform(TakeCensus);
    let census = viewer.census.result.clone().unwrap();
    assert_eq!((census.kinds[0].title(), census.unidentified_cells), ("loaf", 0));
    viewer.perform(Copy);
    let text = viewer.copied_text();
    assert_eq!(crate::io::format::read_text(&text).unwrap().cells, loaf);
    viewer.perform(Transform(Transform::FlipLeftRight));
    let mirrored: Cells = loaf.iter().map(|cell| CellPos::new(29 - cell.x, cell.y)).collect();
    assert_eq!(viewer.cells(), mirrored.folded(grid));
    viewer.perform(Clear);
    assert!(viewer.cells().is_empty());
    viewer.drag((0, 0), (500, -500));
    assert_eq!(viewer.selection.rect, Some(CellRect::new(0, -19, 30, 20)));
}

#[test]
fn panning_goes_round_a_torus_and_fitting_takes_the_short_way_back() {
    let (mut viewer, _) = on_torus(&Cells::new());
    let fitted = viewer.navigator.camera;
    (0..100).for_each(|_| viewer.perform(Pan([0.16, 0.0])));
    assert!(viewer.navigator.camera.centre.cell().x >= 300);
    viewer.execute(Fit);
    assert!(viewer.navigator.camera.distance_to(fitted) <= 15.0);
}

#[test]
fn a_selection_is_dragged_and_nudged_past_other_cells_without_taking_them() {
    let (mut viewer, glider, block) =
        (viewer(), gpu::named("glider", 0, 0), gpu::named("block", 6, 0));
    let beside_block = |x: i64, y: i64| {
        let mut cells = glider.translated(CellPos::new(x, y));
        cells.add(&block);
        cells
    };
    viewer.show(&beside_block(0, 0), Grid::dead_edges(40, 40).unwrap());
    viewer.perform(UseTool(Tool::Select));
    viewer.drag((-2, -2), (2, 2));
    for x in 1..=12 {
        viewer.perform(Nudge(CellPos::new(1, 0)));
        assert_eq!(viewer.cells(), beside_block(x, 0));
    }
    viewer.drag((12, 0), (-3, 9));
    assert_eq!((viewer.cells(), selected_population(&mut viewer)), (beside_block(-3, 9), 5));
    viewer.drag((-3, 9), (-3, 19));
    assert_eq!(viewer.cells(), beside_block(-3, 9), "it went over a dead edge");
    viewer.perform(Undo);
    assert_eq!(viewer.cells(), beside_block(12, 0));
}

#[test]
fn a_paste_of_another_rule_offers_that_rule_until_it_is_answered() {
    let (mut viewer, high_life) = (viewer(), "B36/S23".parse::<crate::Rule>().unwrap());
    let paste = || Stamp(Source::Clipboard("x = 3, y = 1, rule = B36/S23\n3o!".into()));
    viewer.perform(paste());
    viewer.drag((0, 0), (0, 0));
    assert_eq!(viewer.selection.pasted_rule, Some(high_life.clone()));
    viewer.perform(SetRule(high_life));
    assert_eq!(viewer.selection.pasted_rule, None);
    viewer.perform(paste());
    assert_eq!(viewer.selection.pasted_rule, None);
}
