//! The camera finds activity, and follows ships.

use super::{viewer, viewer_on};
use crate::engine::EngineKind;
use crate::life::geometry::{CellPos, Grid, Point};
use crate::life::pattern::{Cells, Pattern};
use crate::render::camera::{Camera, PixelPos};
use crate::testing::gpu;
use crate::viewer::{Button, Viewer, variants::*};

impl Viewer {
    /// Returns the distance from the middle of the view to the nearest copy of a cell.
    fn distance_to(&self, x: i64, y: i64) -> f64 {
        let centre = self.navigator.camera.centre;
        let cell = Point::corner_of(CellPos::new(x, y));
        let [x, y] =
            cell.nearest_copy(centre, self.board.status.grid.periods()).offset_from(centre);
        x.hypot(y)
    }

    fn look_at(&mut self, x: i64, y: i64, zoom: f64) {
        self.navigator.place(Camera::on_cell(CellPos::new(x, y), zoom));
    }

    fn has_said(&self, text: &str) -> bool {
        self.notices.shown.iter().any(|notice| notice.text.contains(text))
    }
}

fn all_of(parts: &[(&str, i64, i64)]) -> Cells {
    parts.iter().flat_map(|&(name, x, y)| Vec::from_iter(gpu::named(name, x, y).iter())).collect()
}

#[test]
fn the_camera_flies_past_ash_to_the_nearest_activity_and_then_on_to_the_next() {
    let cells = all_of(&[("block", 1500, 30), ("glider", -1900, 300), ("r-pentomino", 200, -1200)]);
    for engine in [EngineKind::Gpu, EngineKind::Cpu] {
        let mut viewer = viewer_on(&gpu::shared().with_engine(engine), None);
        viewer.show(&cells, Grid::torus(4000, 3000).unwrap());
        viewer.look_at(1500, 0, 0.5);
        // The glider is the nearer only across the seam.
        viewer.perform(FindActivity);
        assert!(viewer.distance_to(-1900, 300) < 20.0, "{:?}", viewer.navigator.camera);
        viewer.perform(FindActivity);
        assert!(viewer.distance_to(200, -1200) < 20.0, "{:?}", viewer.navigator.camera);
    }
}

#[test]
fn activity_is_found_from_very_far_away_and_ash_if_there_is_none() {
    let mut viewer = viewer_on(gpu::choosing(), None);
    for (name, is_ash) in [("glider", false), ("block", true)] {
        viewer.show(&gpu::named(name, 1 << 40, -77), Grid::PLANE);
        viewer.look_at(0, 0, 20.0);
        viewer.perform(FindActivity);
        assert!(viewer.distance_to(1 << 40, -77) < 20.0, "{:?}", viewer.navigator.camera);
        assert_eq!(viewer.has_said("Nothing is changing"), is_ash);
    }
    viewer.perform(NewBlank);
    viewer.perform(FindActivity);
    assert!(viewer.has_said("The board is empty"));
}

#[test]
fn a_clicked_ship_is_followed_round_a_torus_through_a_zoom_until_a_drag() {
    let mut viewer = viewer();
    viewer.show(&all_of(&[("glider", 0, 0), ("block", 30, 0)]), Grid::torus(200, 200).unwrap());
    viewer.look_at(10, 10, 8.0);
    viewer.perform(FollowShipAt(viewer.pixel_of(30, 0)));
    assert_eq!(viewer.is_on(&Follow.into()), Some(false));
    viewer.perform(FollowShipAt(viewer.pixel_of(0, 0)));
    viewer.perform(Seek(400));
    viewer.perform(ZoomAbout(PixelPos::default(), 2.0));
    viewer.perform(Seek(1000));
    viewer.finish_tasks();
    assert!(viewer.distance_to(50, 50) < 3.0 && viewer.navigator.camera.zoom == 16.0);
    assert_eq!(viewer.is_on(&Follow.into()), Some(true));
    viewer.execute(Press(Button::Primary, PixelPos::default()));
    viewer.execute(Move(PixelPos { x: 16.0, y: 0.0 }));
    viewer.execute(Release);
    viewer.perform(Seek(1200));
    assert!(viewer.distance_to(49, 50) < 3.0);
}

#[test]
fn follow_on_a_torus_takes_the_nearest_ship_and_stops_where_it_crashes() {
    let mut viewer = viewer();
    viewer.show(
        &all_of(&[("glider", 200, 200), ("block", 250, 250)]),
        Grid::torus(600, 600).unwrap(),
    );
    viewer.perform(Follow);
    assert!(viewer.distance_to(200, 200) < 3.0);
    viewer.perform(Seek(260));
    viewer.finish_tasks();
    assert!(viewer.has_said("The ship is gone") && !viewer.navigator.follows_ship());

    viewer.show(&gpu::named("block", 0, 0), Grid::torus(600, 600).unwrap());
    viewer.perform(ZoomIn);
    let before = viewer.navigator.camera;
    viewer.perform(Follow);
    assert!(viewer.has_said("No ship is near") && viewer.navigator.camera == before);
}

#[test]
fn large_ships_and_those_of_other_rules_are_followed() {
    let brain: Pattern = "x = 2, y = 2, rule = /2/3\nBA$BA!".parse().unwrap();
    let named = |name| Pattern::builtin(name).unwrap();
    for pattern in [named("cordership"), named("sir-robin"), brain] {
        let mut viewer = viewer();
        viewer.begin_with(pattern.clone().into(), None).unwrap();
        let cell = pattern.cells.iter().min_by_key(|cell| (cell.y, cell.x)).unwrap();
        viewer.perform(FollowShipAt(viewer.pixel_of(cell.x, cell.y)));
        viewer.perform(Seek(1920));
        viewer.finish_tasks();
        let middle = viewer.cells().bounds().unwrap().middle();
        assert!(viewer.navigator.follows_ship(), "{:?}", pattern.notes.name);
        assert!(viewer.distance_to(middle.x, middle.y) < 15.0);
    }
}

#[test]
fn a_ship_that_is_visited_from_the_census_is_followed() {
    let mut viewer = viewer();
    viewer.show(&all_of(&[("glider", 40, 0), ("block", 0, 0)]), Grid::torus(300, 300).unwrap());
    viewer.perform(TakeCensus);
    viewer.perform(Seek(100));
    viewer.perform(Visit("xq4_153".into()));
    viewer.perform(Seek(200));
    assert!(viewer.distance_to(90, 50) < 3.0);
}
