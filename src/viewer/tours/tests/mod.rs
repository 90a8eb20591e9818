//! Tours as files, as they are played and as they are made.

mod files;
mod making;
mod playing;

use super::Tour;
use crate::io::format::ReadOptions;
use crate::viewer::Viewer;

fn tour(text: &str) -> anyhow::Result<Tour> {
    Tour::read(text, Some("tour.toml".as_ref()), &ReadOptions::default())
}

/// All that a stop decides, once the camera has arrived.
fn moment(viewer: &mut Viewer) -> impl PartialEq + std::fmt::Debug + use<> {
    let cells = viewer.cells();
    viewer.navigator.arrive();
    let (status, scene) = (&viewer.hub.status, viewer.scene());
    let board = (status.generation, status.rule.clone(), status.grid, status.differing_cells);
    let camera = (scene.camera.centre, scene.camera.zoom as f32);
    (board, camera, scene.view, scene.palette.name, viewer.errors(), cells)
}
