//! The window's tools on boards that exist only as trees.

use super::viewer_on;
use crate::life::geometry::{CellPos, Grid};
use crate::render::View;
use crate::render::camera::{PixelPos, Pixels};
use crate::session::{SessionAction, Speed};
use crate::testing::gpu;
use crate::ui::Screen;
use crate::viewer::{Panel, Tool, Viewer, commands, variants::*};

const FAR: u64 = 1 << 50;

fn filled_plane(home: Option<&std::path::Path>) -> Viewer {
    let mut viewer = viewer_on(gpu::choosing(), home);
    viewer.show(&gpu::named("spacefiller", 0, 0), Grid::PLANE);
    viewer.perform(Seek(FAR));
    viewer
}

#[test]
fn a_vast_board_is_edited_rewound_and_restored() {
    let home = tempfile::tempdir().unwrap();
    let mut viewer = filled_plane(Some(home.path()));
    let whole = viewer.cells();
    viewer.perform(UseTool(Tool::Draw));
    viewer.perform(GoToCell(CellPos::new(1 << 55, 0)));
    viewer.drag((1 << 55, 0), ((1 << 55) + 2, 0));
    let edited = viewer.cells();
    assert_eq!(edited.population(), whole.population() + 3);
    for (command, expected) in [(Undo, &whole), (Redo, &edited)] {
        viewer.perform(command);
        assert_eq!(&viewer.cells(), expected);
    }
    viewer.perform(Seek(40));
    assert!(viewer.cells().population() < 1000);
    viewer.perform(Seek(FAR));
    assert_eq!((viewer.cells(), viewer.shut_down()), (edited.clone(), vec![]));
    drop(viewer);

    let mut later = viewer_on(gpu::choosing(), Some(home.path()));
    later.restore_latest();
    assert_eq!((later.cells(), later.board.status.generation), (edited, FAR));
}

#[test]
fn what_cannot_be_expanded_is_refused_and_the_rest_works() {
    let mut viewer = filled_plane(None);
    let whole = viewer.cells();
    viewer.perform(SelectAll);
    for (command, advice) in commands![Copy, TakeCensus].into_iter().zip([".mc", "select"]) {
        viewer.perform(command);
        assert!(viewer.errors().contains(advice), "{}", viewer.errors());
        viewer.notices.shown.clear();
    }
    viewer.perform(Nudge(CellPos::new(1, 0)));
    assert_eq!(viewer.cells(), whole.translated(CellPos::new(1, 0)));
    viewer.perform(Clear);
    assert!(viewer.cells().is_empty() && viewer.errors().is_empty());
}

#[test]
fn no_command_fails_at_any_zoom_of_a_vast_board() {
    let mut screen = Screen::new(gpu::device(), crate::render::PICTURE_FORMAT);
    let mut viewer = filled_plane(None);
    viewer.perform(Toggle(Panel::Details));
    let corner = CellPos::new((1 << 62) - 1, 1 - (1 << 62));
    for start in [Fit, GoToCell(corner)] {
        viewer.perform(start);
        for (view, factor) in View::ALL.into_iter().zip([1e-6, 1e-30, 1e9, 1e30]) {
            let zoom = ZoomAbout(PixelPos::default(), factor);
            for command in commands![SetView(view), zoom, Pan([9.0, -9.0]), Step] {
                viewer.perform(command);
                screen.capture(&mut viewer, Pixels::new(320, 200), 400.0).unwrap();
                assert_eq!(viewer.errors(), "");
            }
        }
    }
}

#[test]
fn the_speed_goes_past_max_and_can_follow_the_zoom() {
    let mut viewer = viewer_on(gpu::choosing(), None);
    viewer.show(&gpu::named("gosper-glider-gun", 0, 0), Grid::PLANE);
    viewer.perform(ToggleSpeedFollowsZoom);
    let close = viewer.playback.effective_speed().rank();
    viewer.perform(ZoomAbout(PixelPos::default(), 1e-3));
    assert!(viewer.playback.effective_speed().rank() > 100.0 * close);
    (0..40).for_each(|_| viewer.execute(Faster));
    assert_eq!(viewer.playback.speed, Speed::EverFaster);
    for _ in 0..250 {
        let generations = (viewer.playback.rate(&viewer.board.status) * 0.1).ceil() as u64;
        viewer.board.ask_and_wait(SessionAction::Advance { generations, stop_at: None }).unwrap();
    }
    assert!((1e13..1e17).contains(&(viewer.board.status.generation as f64)));
}
