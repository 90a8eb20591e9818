//! Tours as they are played.

use super::{moment, tour};
use crate::render::camera::PixelPos;
use crate::testing::gpu;
use crate::tour::tours;
use crate::viewer::tests::{viewer, viewer_on};
use crate::viewer::{Command, Source, Viewer};

fn index(viewer: &Viewer) -> usize {
    viewer.tour.as_ref().unwrap().index
}

#[test]
fn every_tour_plays_to_its_end() {
    for tour in tours() {
        let (mut viewer, mut captions) = (viewer_on(gpu::choosing(), None), Vec::new());
        viewer.advance_film(0.0);
        viewer.execute(Command::StartTour(tour));
        while let Some(player) = &viewer.tour {
            captions.push((player.index, player.caption()));
            viewer.advance_film(1.0);
            assert!(
                captions.len() < 200 && viewer.errors().is_empty(),
                "{tour:?}: {}",
                viewer.errors()
            );
        }
        let (last, caption) = captions.pop().unwrap();
        assert!(last + 1 == tour.stops.len() && !caption.contains("..."), "{caption}");
        // The butterfly's one cell must really spread.
        let has_spread = viewer.hub.status.differing_cells.is_some_and(|cells| cells > 10_000);
        assert_eq!(has_spread, tour.title.contains("butterfly"));
    }
}

#[test]
fn taking_the_mouse_holds_a_tour_until_the_user_goes_on() {
    let mut viewer = viewer();
    viewer.execute(Command::StartTour(&tours()[0]));
    viewer.finish_tasks();
    let framed = viewer.navigator.camera;
    viewer.execute(Command::ZoomAbout(PixelPos::default(), 0.1));
    viewer.tick(100.0);
    assert_eq!(index(&viewer), 0);
    viewer.execute(Command::RunOrPause);
    viewer.tick(100.0);
    assert_eq!((index(&viewer), viewer.navigator.camera), (1, framed));
}

#[test]
fn a_stop_of_version_1_is_the_same_from_either_side_however_fast_the_clicks() {
    let mut viewer = viewer();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1-tour.toml");
    viewer.execute(Command::Open(Source::File(path.into())));
    viewer.finish_tasks();
    viewer.execute(Command::RunOrPause);
    viewer.execute(Command::PreviousStop);
    let mut populations = Vec::new();
    let forwards = [(); 5].map(|()| {
        let seen = moment(&mut viewer);
        populations.push((viewer.hub.status.generation, viewer.hub.status.population));
        viewer.execute(Command::NextStop);
        seen
    });
    assert_eq!(populations, [(0, 2392), (90, 746), (300, 214), (1103, 116), (10, 683)]);
    for expected in forwards.iter().rev() {
        assert_eq!(moment(&mut viewer), *expected);
        viewer.execute(Command::PreviousStop);
    }
    (0..2).for_each(|_| viewer.execute(Command::NextStop));
    assert_eq!(moment(&mut viewer), forwards[2]);
}

#[test]
fn a_stop_can_wait_for_the_clicker_while_its_board_runs() {
    let text = "[[stop]]\nboard.patterns = [['acorn', 0, 0]]\nspeed = 500\nseconds = 0.1\nwait = true\n\
                [[stop]]\nwait = true";
    let mut viewer = viewer();
    viewer.start_tour(tour(text).unwrap().into(), 0);
    viewer.wait_until(|viewer| viewer.hub.status.generation > 100);
    viewer.tick(100.0);
    assert_eq!(index(&viewer), 0);
    viewer.perform(Command::NextStop);
    assert_eq!((index(&viewer), viewer.hub.status.generation), (1, 50));
}
