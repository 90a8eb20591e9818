//! Finds a ship for the camera to follow, and keeps the camera on it for as long as it flies.

use crate::analysis::stability::ShipTrack;
use crate::life::geometry::{CellPos, CellRect};
use crate::render::Sighting;
use crate::render::camera::PixelPos;
use crate::session::{CheckShip, FindActivity, ReadAround};
use crate::viewer::state::Viewer;
use crate::viewer::tasks::Activity;
use std::sync::Arc;

/// A click may miss a ship by this many points, or by two cells if that is more.
const CLICK_POINTS: f64 = 10.0;

/// Follow looks for a ship within this many cells of the middle of the view.
const SEARCH_CELLS: i64 = 64;

const CHECK_SECONDS: f64 = 0.4;

/// Stops following. Or else it follows the pattern on the plane, and the nearest ship on a finite
/// board, which is always in view as a whole.
pub(super) fn toggle(viewer: &mut Viewer) {
    let navigator = &mut viewer.navigator;
    if navigator.follows_ship() {
        navigator.halt();
    } else if !viewer.board.status.grid.is_finite() {
        navigator.is_following ^= true;
    } else {
        let middle = navigator.middle_cell();
        follow_ship_near(viewer, middle, SEARCH_CELLS, follow_nearest_activity);
    }
}

fn follow_nearest_activity(viewer: &mut Viewer) {
    let advise =
        |viewer: &mut Viewer| viewer.notices.inform("No ship is near. Click one to follow it.");
    let search = FindActivity { from: viewer.navigator.camera.centre, seen: None };
    let search = viewer.followed_ship.looking.replace(viewer.board.ask(Activity::Finding, search));
    viewer.on_success(search, move |viewer, sighting| match sighting {
        Some(Sighting::Activity(cell)) => follow_ship_near(viewer, cell, SEARCH_CELLS, advise),
        _ => advise(viewer),
    });
}

/// From far out a click cannot be meant for one ship, so it does nothing.
pub(super) fn click(viewer: &mut Viewer, pixel: PixelPos) {
    let navigator = &viewer.navigator;
    let cell_points = navigator.camera.zoom / navigator.pixel_ratio;
    if cell_points >= 1.0 {
        let distance = (CLICK_POINTS / cell_points).max(2.0) as i64;
        follow_ship_near(viewer, navigator.cell_at(pixel), distance, |_| {});
    }
}

/// Follows the nearest ship within `distance` of a cell. If there is none, it calls `otherwise`.
pub(super) fn follow_ship_near(
    viewer: &mut Viewer,
    cell: CellPos,
    distance: i64,
    otherwise: fn(&mut Viewer),
) {
    if viewer.tour.is_some() || !viewer.board.status.compared.is_empty() {
        return;
    }
    let area = CellRect::spanning(cell, cell).padded(distance);
    let context = viewer.board.runner.context().clone();
    let around =
        viewer.board.ask(Activity::Housekeeping, ReadAround(area.padded(ShipTrack::REACH)));
    let search = around.then(move |around, progress| {
        Ok(ShipTrack::find(&context, &around, cell, area, progress)?)
    });
    let search = viewer.followed_ship.looking.replace(search);
    viewer.on_success(search, move |viewer, track| match track {
        Some(track) => {
            let ship = &mut viewer.followed_ship;
            ship.generation = viewer.board.status.generation;
            viewer.navigator.follow_ship(track.middle_at(ship.generation));
            ship.track = Some(Arc::new(track));
        }
        None => otherwise(viewer),
    });
}

pub(super) fn tick(viewer: &mut Viewer) {
    let ship = &mut viewer.followed_ship;
    ship.track.take_if(|_| !viewer.navigator.follows_ship());
    let generation = viewer.board.status.generation;
    let Some(track) = ship.track.clone().filter(|_| ship.generation != generation) else { return };
    let before = std::mem::replace(&mut ship.generation, generation);
    viewer.navigator.carry(track.middle_at(before), track.middle_at(generation));
    let is_due = viewer.clock >= ship.next_check || !viewer.playback.is_running;
    if !is_due || ship.looking.is_running() {
        return;
    }
    ship.next_check = viewer.clock + CHECK_SECONDS;
    let check = ship.looking.replace(viewer.board.ask(Activity::Housekeeping, CheckShip(track)));
    viewer.on_success(check, |viewer, is_there| {
        if !is_there && viewer.navigator.follows_ship() {
            viewer.navigator.halt();
            viewer.notices.inform("The ship is gone, so the camera has stopped.");
        }
    });
}
