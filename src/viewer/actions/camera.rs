//! Moves the camera, and finds things for it to look at.

use super::following;
use crate::render::Sighting;
use crate::render::camera::Camera;
use crate::session;
use crate::viewer::camera::CameraCommand;
use crate::viewer::pointer::Tool;
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;

/// Activity is shown at this many points a cell, at which a glider is easy to see.
const ACTIVITY_ZOOM: f64 = 5.0;

const FLIGHT_SECONDS: f64 = 1.5;

pub(super) fn execute(viewer: &mut Viewer, command: CameraCommand) {
    use CameraCommand::*;
    let navigator = &mut viewer.navigator;
    match command {
        ZoomIn => navigator.zoom_about(navigator.pixels.middle(), 2.0),
        ZoomOut => navigator.zoom_about(navigator.pixels.middle(), 0.5),
        ZoomAbout(pixel, factor) => navigator.zoom_about(pixel, factor),
        Fit => navigator.fit(viewer.board.status.subject),
        Follow => following::toggle(viewer),
        FollowShipAt(pixel) => following::click(viewer, pixel),
        FindActivity => fly_to_activity(viewer),
        Pan(by) => navigator.pan(by),
        CentreOn(point) => navigator.centre_on(point),
        GoToCell(cell) => {
            viewer.appearance.outlined_cell = Some(cell);
            navigator.fly_to_cell(cell);
        }
    }
}

/// From close up, what is already in view is passed over, so that the command leads somewhere new.
fn fly_to_activity(viewer: &mut Viewer) {
    let navigator = &viewer.navigator;
    let zoom = ACTIVITY_ZOOM * navigator.pixel_ratio;
    let from = navigator.camera.centre;
    let seen = (navigator.camera.zoom > zoom / 2.0).then(|| navigator.visible_cells().padded(16));
    let search = viewer.board.ask(Activity::Finding, session::FindActivity { from, seen });
    viewer.on_success(search, move |viewer, sighting| {
        let cell = match sighting {
            Some(Sighting::Activity(cell)) => cell,
            Some(Sighting::Ash(cell)) => {
                viewer.notices.inform("Nothing is changing, so these are the nearest live cells.");
                cell
            }
            None => return viewer.notices.inform("The board is empty."),
        };
        let navigator = &mut viewer.navigator;
        navigator.fly_between(navigator.camera, Camera::on_cell(cell, zoom), FLIGHT_SECONDS);
    });
}

pub(super) fn tick(viewer: &mut Viewer) {
    following::tick(viewer);
    // Whoever draws, pastes or presents has chosen the empty space.
    let is_looking = viewer.pointer.tool == Tool::Pan
        && viewer.selection.paste.is_none()
        && viewer.tour.is_none()
        && !viewer.appearance.is_presenting
        && !viewer.navigator.is_flying()
        && !viewer.navigator.follows_ship()
        && viewer.board.status.compared.is_empty()
        && viewer.board.status.population > 0;
    let field = is_looking.then(|| viewer.board.runner.fields(0).main).flatten();
    let visible = viewer.navigator.visible_cells();
    viewer.empty_view.note(field.is_some_and(|field| !field.has_life_in(visible)));
}
