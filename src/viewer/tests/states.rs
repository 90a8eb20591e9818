//! The viewer under rules other than Life.

use super::{line, viewer};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::testing::gpu;
use crate::viewer::{Source, Tool, variants::*};

#[test]
fn states_are_drawn_turned_cut_and_pasted() {
    let mut viewer = viewer();
    let blank =
        gpu::pattern(Cells::new(), "WireWorld".parse().unwrap(), Grid::torus(30, 30).unwrap());
    viewer.begin_with(blank.into(), None).unwrap();
    viewer.perform(UseTool(Tool::Draw));
    for (state, end) in [(3, 4), (1, 0)] {
        viewer.perform(UseState(state));
        viewer.drag((0, 0), (end, 0));
    }
    let row = |cells: Cells, y| Vec::from_iter((0..5).map(|x| cells.state(CellPos::new(x, y))));
    assert_eq!(row(viewer.cells(), 0), [1, 3, 3, 3, 3]);
    viewer.perform(Undo);
    assert_eq!(viewer.cells(), line(5).in_state(3));
    viewer.perform(Redo);

    viewer.perform(UseTool(Tool::Select));
    viewer.drag((0, 0), (4, 0));
    viewer.perform(Transform(Transform::FlipLeftRight));
    viewer.perform(Cut);
    assert!(viewer.cells().is_empty());
    let text = viewer.copied_text();
    viewer.perform(Stamp(Source::Clipboard(text)));
    viewer.drag((2, 7), (2, 7));
    assert_eq!(row(viewer.cells(), 7), [3, 3, 3, 3, 1]);
}
