//! The viewer under rules other than Life.

use super::{line, viewer};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::testing::gpu;
use crate::viewer::{Command, Source, Tool, WindowRequest};

#[test]
fn states_are_drawn_turned_cut_and_pasted() {
    let mut viewer = viewer();
    let blank =
        gpu::pattern(Cells::new(), "WireWorld".parse().unwrap(), Grid::torus(30, 30).unwrap());
    viewer.begin_with(blank.into(), None).unwrap();
    viewer.perform(Command::UseTool(Tool::Draw));
    for (state, end) in [(3, 4), (1, 0)] {
        viewer.perform(Command::UseState(state));
        viewer.drag((0, 0), (end, 0));
    }
    let row = |cells: Cells, y| Vec::from_iter((0..5).map(|x| cells.state(CellPos::new(x, y))));
    assert_eq!(row(viewer.cells(), 0), [1, 3, 3, 3, 3]);
    viewer.perform(Command::Undo);
    assert_eq!(viewer.cells(), line(5).in_state(3));
    viewer.perform(Command::Redo);

    viewer.perform(Command::UseTool(Tool::Select));
    viewer.drag((0, 0), (4, 0));
    viewer.perform(Command::Transform(Transform::FlipLeftRight));
    viewer.perform(Command::Cut);
    assert!(viewer.cells().is_empty());
    let Some(WindowRequest::Copy(text)) = viewer.hub.window_requests.pop() else {
        panic!("nothing was copied")
    };
    viewer.perform(Command::Stamp(Source::Clipboard(text)));
    viewer.drag((2, 7), (2, 7));
    assert_eq!(row(viewer.cells(), 7), [3, 3, 3, 3, 1]);
}
