//! The intro, typed destinations, and pausing where a board settles.

use super::{display, soup, starting_from};
use crate::life::geometry::{CellPos, Grid};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::render::View;
use crate::render::camera::PixelPos;
use crate::session::{Origin, Speed};
use crate::testing::gpu;
use crate::viewer::{Destination, Tool, Viewer, variants::*};

fn at_max_speed(origin: Origin) -> Viewer {
    let mut viewer = starting_from(origin);
    viewer.execute(SetSpeed(Speed::Max));
    viewer.execute(RunOrPause);
    viewer
}

fn wait_for_onset(viewer: &mut Viewer) -> u64 {
    let onset = |viewer: &Viewer| viewer.settling.of(&viewer.board.status)?.onset;
    viewer.wait_until(|viewer| onset(viewer).is_some());
    viewer.finish_tasks();
    onset(viewer).unwrap().generation
}

#[test]
fn the_intro_pulls_back_into_activity_and_any_input_takes_over() {
    let start = || {
        let mut viewer = starting_from(soup(500, 0.5, 1));
        viewer.start_intro();
        viewer
    };
    let (mut left_alone, mut zooms) = (start(), Vec::new());
    for _ in 0..11 {
        zooms.push(left_alone.navigator.camera.zoom);
        left_alone.execute(Move(PixelPos::default()));
        left_alone.tick(1.0);
    }
    assert!(
        zooms[0] > 20.0 && zooms.is_sorted_by(|near, far| near > far) && zooms[10] <= 4.0,
        "{zooms:?}"
    );
    let scene = left_alone.scene();
    assert_eq!((scene.view, scene.warmth, left_alone.is_animating()), (View::Activity, 1.0, false));

    let mut taken = start();
    taken.tick(2.0);
    let camera = taken.navigator.camera;
    taken.perform(TakeOver);
    assert_eq!((taken.navigator.camera, taken.appearance.view), (camera, View::Cells));
}

#[test]
fn a_destination_is_a_generation_a_distance_or_a_cell() {
    let mut viewer = display(&gpu::named("block", 0, 0), Grid::dead_edges(400, 400).unwrap());
    viewer.perform(SetStepSize(25));
    for step in [Step, Step, Step, StepBack] {
        viewer.perform(step);
    }
    let read = |text: &str| Destination::read(text, &viewer.board.status);
    for (text, generation) in
        [("5000", 5000), (" 5,000 ", 5000), ("1,234,567", 1_234_567), ("+7", 57), ("-50", 0)]
    {
        assert_eq!(read(text), Ok(Destination::Generation(generation)), "{text}");
    }
    for (text, x, y) in
        [("120,-40", 120, -40), ("(-3, 4)", -3, 4), ("5 120", 5, 120), ("0,0", 0, 0)]
    {
        assert_eq!(read(text), Ok(Destination::Cell(CellPos::new(x, y))), "{text}");
    }
    for (text, cause) in [
        ("", "Give"),
        ("1,2,3", "Give"),
        ("-51", "starts at"),
        ("200,0", "not on"),
        ("1.5,2", "whole"),
        ("99999999999999999999", "far"),
    ] {
        assert!(read(text).is_err_and(|fault| fault.contains(cause)), "{text}");
    }
}

#[test]
fn at_max_speed_a_run_pauses_at_the_very_generation_that_it_settles() {
    let mut viewer = at_max_speed(soup(2048, 0.375, 3));
    assert_eq!(wait_for_onset(&mut viewer), 10_248);
    assert_eq!((viewer.board.status.generation, viewer.playback.is_running), (10_248, false));

    viewer.perform(Seek(9001));
    viewer.execute(RunOrPause);
    viewer.wait_until(|viewer| !viewer.playback.is_running);
    assert_eq!(viewer.board.status.generation, 10_248);
    viewer.execute(RunOrPause);
    viewer.wait_until(|viewer| viewer.board.status.generation > 50_000);
}

#[test]
fn the_onset_is_that_of_until_stable_after_an_edit_and_with_ships_leaving() {
    let mut viewer =
        at_max_speed(gpu::pattern(gpu::named("r-pentomino", 0, 0), Rule::LIFE, Grid::PLANE).into());
    viewer.execute(TogglePauseWhenSettled);
    assert_eq!(wait_for_onset(&mut viewer), 1103);
    assert!(viewer.playback.is_running && viewer.board.status.generation > 1103);

    viewer.perform(Seek(20));
    viewer.perform(UseTool(Tool::Draw));
    viewer.drag((-9, -9), (4, -9));
    let mut edited = gpu::board(&viewer.cells(), Rule::LIFE, Grid::PLANE);
    edited.run_until_stable(u64::MAX, &Progress::default()).unwrap();
    viewer.execute(RunOrPause);
    assert_eq!(wait_for_onset(&mut viewer), 20 + edited.generation());
}

#[test]
fn a_board_that_was_settled_from_the_start_runs_on() {
    let mut viewer =
        at_max_speed(gpu::pattern(gpu::named("pulsar", 0, 0), Rule::LIFE, Grid::PLANE).into());
    assert_eq!((wait_for_onset(&mut viewer), viewer.playback.is_running), (0, true));
}
