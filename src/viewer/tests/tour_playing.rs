//! Tours as they are played.

use super::viewer;
use crate::render::camera::PixelPos;
use crate::tour::tests::tour;
use crate::tour::tours;
use crate::viewer::{Source, Viewer, variants::*};

fn index(viewer: &Viewer) -> usize {
    viewer.tour.as_ref().unwrap().index
}

#[test]
fn taking_the_mouse_holds_a_tour_until_the_user_goes_on() {
    let mut viewer = viewer();
    viewer.execute(StartTour(&tours()[0]));
    viewer.finish_tasks();
    let framed = viewer.navigator.camera;
    viewer.execute(ZoomAbout(PixelPos::default(), 0.1));
    viewer.tick(100.0);
    assert_eq!(index(&viewer), 0);
    viewer.execute(RunOrPause);
    viewer.tick(100.0);
    assert_eq!((index(&viewer), viewer.navigator.camera), (1, framed));
}

#[test]
fn a_stop_of_version_1_is_the_same_from_either_side_however_fast_the_clicks() {
    let mut viewer = viewer();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1-tour.toml");
    viewer.execute(Open(Source::File(path.into())));
    viewer.finish_tasks();
    viewer.execute(RunOrPause);
    viewer.execute(PreviousStop);
    let mut populations = Vec::new();
    let forwards = [(); 5].map(|()| {
        let seen = viewer.moment();
        populations.push((viewer.board.status.generation, viewer.board.status.population));
        viewer.execute(NextStop);
        seen
    });
    assert_eq!(populations, [(0, 2392), (90, 746), (300, 214), (1103, 116), (10, 683)]);
    for expected in forwards.iter().rev() {
        assert_eq!(viewer.moment(), *expected);
        viewer.execute(PreviousStop);
    }
    (0..2).for_each(|_| viewer.execute(NextStop));
    assert_eq!(viewer.moment(), forwards[2]);
}

#[test]
fn a_stop_can_wait_for_the_clicker_while_its_board_runs() {
    let text = "[[stop]]\nboard.patterns = [['acorn', 0, 0]]\nspeed = 500\nseconds = 0.1\nwait = true\n\
                [[stop]]\nwait = true";
    let mut viewer = viewer();
    viewer.start_tour(tour(text).unwrap().into(), 0);
    viewer.wait_until(|viewer| viewer.board.status.generation > 100);
    viewer.tick(100.0);
    assert_eq!(index(&viewer), 0);
    viewer.perform(NextStop);
    assert_eq!((index(&viewer), viewer.board.status.generation), (1, 50));
}

#[test]
fn the_window_eases_the_speed_during_a_flight() {
    let text = "version = 2\n[[stop]]\nboard.patterns = [['block', 0, 0]]\nspeed = 10\nwait = true\n\
                [[stop]]\nlook = [0, 0, 900]\nfly = 4\nspeed = 1000\nwait = true";
    let mut viewer = viewer();
    viewer.start_tour(tour(text).unwrap().into(), 0);
    viewer.finish_tasks();
    viewer.execute(NextStop);
    viewer.finish_tasks();
    let rates = [0.0, 2.0, 2.0].map(|seconds| {
        viewer.tick(seconds);
        viewer.playback.speed.rank().round()
    });
    assert_eq!(rates, [10.0, 100.0, 1000.0]);
}

#[test]
fn a_built_in_tour_ends_by_offering_the_next() {
    let mut viewer = viewer();
    let first = tours()[0].load().unwrap();
    viewer.start_tour(first.clone(), first.stops.len() - 1);
    viewer.finish_tasks();
    viewer.playback.is_running = false;
    viewer.tick(100.0);
    assert!(viewer.tour.is_none());
    assert_eq!(viewer.next_tour.unwrap().title, tours()[1].title);
}
