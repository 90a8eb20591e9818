//! Tours as files, as they are played and as they are made.

mod making;
mod playing;

use crate::tour::tests::tour;
use crate::viewer::Viewer;

/// All that a stop decides, once the camera has arrived.
fn moment(viewer: &mut Viewer) -> impl PartialEq + std::fmt::Debug + use<> {
    let cells = viewer.cells();
    viewer.navigator.arrive();
    let (status, scene) = (&viewer.hub.status, viewer.scene());
    let board = (status.generation, status.rule.clone(), status.grid, status.differing_cells);
    let camera = (scene.camera.centre, scene.camera.zoom as f32);
    (board, camera, scene.view, scene.palette.name, viewer.errors(), cells)
}
