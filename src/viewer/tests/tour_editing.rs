//! A tour of the user's own.

use super::{display, line, soup, starting_from, viewer, viewer_on};
use crate::life::geometry::{CellPos, Grid};
use crate::life::rule::Rule;
use crate::render::camera::PixelPos;
use crate::render::{PALETTES, View};
use crate::testing::gpu;
use crate::tour::{Narration, TourEdit};
use crate::viewer::{FilePurpose, Source, Tool, Viewer, commands, variants::*};

fn captions(viewer: &Viewer) -> String {
    viewer.own_tour.editor.tour().stops.iter().map(|stop| &*stop.narration.caption).collect()
}

fn caption(viewer: &mut Viewer, index: usize, text: &str) {
    let narration = Narration {
        caption: text.into(),
        ..viewer.own_tour.editor.tour().stops[index].narration.clone()
    };
    viewer.perform(EditTour(TourEdit::Rewrite(index, narration)));
}

#[test]
fn a_saved_tour_shows_the_same_moments_with_none_of_its_sources() {
    let (mut maker, folder) = (viewer(), tempfile::tempdir().unwrap());
    let (source, path) = (folder.path().join("big.teem"), folder.path().join("talk.toml"));
    crate::save(&gpu::pattern(line(30_000), Rule::LIFE, Grid::PLANE), &source).unwrap();
    maker.begin_with(soup(2000, 0.37, 11), None).unwrap();
    let [wires, life] = ["WireWorld", "Life"].map(|name| SetRule(name.parse().unwrap()));
    let scenes = [
        commands![Seek(30), ZoomAbout(PixelPos::default(), 7.3), SetView(View::Activity)].to_vec(),
        commands![StartButterfly(CellPos::new(5, 5)), Seek(50), SetPalette(&PALETTES[2])].to_vec(),
        commands![EndButterfly, GoToCell(CellPos::default()), UseTool(Tool::Draw)].to_vec(),
        commands![wires, Seek(60)].to_vec(),
        commands![Open(Source::File(source.clone())), Step].to_vec(),
        commands![
            Open(Source::Library(crate::io::library::find("wireworld-parity").unwrap())),
            Seek(9)
        ]
        .to_vec(),
        commands![life, Seek(12)].to_vec(),
    ];
    let moments = scenes.map(|commands| {
        commands.into_iter().for_each(|command| maker.perform(command));
        if maker.pointer.tool == Tool::Draw {
            maker.drag((0, 0), (9, 3));
            maker.perform(UseTool(Tool::Pan));
        }
        maker.perform(AddStop);
        maker.moment()
    });
    maker.perform(UseFile(FilePurpose::Save, path.clone()));
    std::fs::remove_file(source).unwrap();
    assert!(path.metadata().unwrap().len() < 50_000 && !maker.own_tour.is_unsaved());

    let mut other = viewer();
    other.perform(Open(Source::File(path)));
    for index in [3, 0, 6, 1, 2, 5, 4] {
        other.perform(VisitStop(index));
        assert!(other.moment() == moments[index], "stop {index}: {}", other.errors());
    }
    other.perform(Toggle(crate::viewer::Panel::Stops));
    other.wait_until(|viewer| !viewer.own_tour.lacks_pictures());
    let picture =
        |viewer: &Viewer| viewer.own_tour.editor.tour().stops[1].picture.get().cloned().unwrap();
    assert!(picture(&other).is_some() && picture(&other) == picture(&maker));
}

#[test]
fn stops_are_captioned_moved_updated_and_deleted_with_undo() {
    let mut viewer = display(&gpu::named("acorn", 0, 0), Grid::PLANE);
    for (index, text) in ["a", "b", "c"].into_iter().enumerate() {
        viewer.perform(AddStop);
        ["typing", text].into_iter().for_each(|text| caption(&mut viewer, index, text));
        viewer.perform(Step);
    }
    viewer.perform(EditTour(TourEdit::Move { from: 2, to: 0 }));
    viewer.perform(UpdateStop(1));
    viewer.perform(EditTour(TourEdit::Delete(2)));
    let generations =
        viewer.own_tour.editor.tour().stops.iter().map(|stop| stop.bookmark.generation);
    assert_eq!((&*captions(&viewer), &generations.collect::<Vec<_>>()[..]), ("ca", &[2, 3][..]));
    for expected in ["cab", "cab", "abc", "ab"] {
        viewer.perform(Undo);
        assert_eq!(captions(&viewer), expected);
    }
    viewer.perform(Redo);
    assert_eq!((&*captions(&viewer), viewer.board.status.generation), ("abc", 3));

    let before = viewer.cells();
    viewer.perform(UseTool(Tool::Draw));
    viewer.drag((9, 9), (12, 9));
    viewer.perform(Undo);
    assert_eq!((&*captions(&viewer), viewer.cells()), ("abc", before));
}

#[test]
fn unsaved_stops_are_offered_after_a_crash_and_not_after_a_save() {
    let home = tempfile::tempdir().unwrap();
    let start = || viewer_on(gpu::shared(), Some(home.path()));
    let mut first = start();
    first.begin_with(soup(64, 0.37, 11), None).unwrap();
    first.perform(AddStop);
    caption(&mut first, 0, "kept");
    assert!(start().unsaved.items.is_empty());
    drop(first);

    let mut second = start();
    second.restore_latest();
    assert_eq!((&*captions(&second), second.board.status.origin.seed()), ("kept", Some(11)));
    second.execute(AddStop);
    assert_eq!(second.shut_down(), [""; 0]);
    drop(second);

    let mut third = start();
    assert_eq!(third.unsaved.items.len(), 1);
    third.restore_latest();
    assert_eq!(third.own_tour.editor.tour().stops.len(), 2);
    third.execute(UseFile(FilePurpose::SaveTour, home.path().join("talk")));
    assert_eq!(third.shut_down(), [""; 0]);
    drop(third);
    assert!(start().unsaved.items.is_empty() && home.path().join("talk.toml").exists());
}

#[test]
fn playing_a_tour_s_edits_leaves_nothing_to_restore() {
    let home = tempfile::tempdir().unwrap();
    let mut viewer = viewer_on(gpu::shared(), Some(home.path()));
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1-tour.toml");
    viewer.perform(Open(Source::File(path.into())));
    viewer.perform(VisitStop(1));
    assert!(viewer.board.status.edit_version.last_edit.is_some() && viewer.shut_down().is_empty());
    drop(viewer);
    assert!(viewer_on(gpu::shared(), Some(home.path())).unsaved.items.is_empty());
}

#[test]
fn the_flip_that_is_offered_spreads_and_the_board_stays_where_it_was() {
    let mut viewer = starting_from(soup(256, 0.37, 11));
    viewer.perform(Seek(100));
    let cells = viewer.cells();
    let is_lonely =
        |&at: &CellPos| cells.clipped(crate::CellRect::spanning(at, at).padded(2)).is_empty();
    let lonely = crate::CellRect::centred(99, 99).cells().find(is_lonely).unwrap();
    viewer.perform(StartButterfly(lonely));
    viewer.perform(Step);
    assert_eq!(viewer.board.status.differing_cells, Some(0));
    let before = viewer.cells();
    viewer.perform(FindSpreadingFlip);
    assert_eq!((viewer.board.status.differing_cells, viewer.cells()), (Some(1), before));
    viewer.perform(Seek(581));
    assert!(viewer.board.status.differing_cells >= Some(100));
}

#[test]
fn a_stop_that_is_added_while_running_goes_on_from_the_last_until_that_is_switched_off() {
    let mut viewer = display(&gpu::named("acorn", 0, 0), Grid::PLANE);
    for (generation, rate) in [(0, 10.0), (700, 1000.0)] {
        viewer.perform(Seek(generation));
        viewer.perform(ZoomOut);
        viewer.playback.run_at(rate);
        viewer.playback.stop_at = Some(generation);
        viewer.perform(AddStop);
    }
    let stop = |viewer: &Viewer, index: usize| viewer.own_tour.editor.tour().stops[index].clone();
    assert_eq!(stop(&viewer, 1).bookmark.generation, 50);
    // The flight takes two of its five seconds, and runs slower than the stop's own speed.
    assert!((3050..4050).contains(&stop(&viewer, 1).end()));
    let until = Narration { until: Some(80), ..stop(&viewer, 0).narration };
    viewer.perform(EditTour(TourEdit::Rewrite(0, until)));
    assert_eq!(stop(&viewer, 1).bookmark.generation, 80);
    let apart = Narration { goes_on: false, ..stop(&viewer, 1).narration };
    viewer.perform(EditTour(TourEdit::Rewrite(1, apart)));
    assert_eq!((stop(&viewer, 1).bookmark.generation, stop(&viewer, 1).end()), (700, 5700));
    // With the camera where it was, a new stop is there for its moment.
    viewer.perform(AddStop);
    assert_eq!(stop(&viewer, 2).bookmark.generation, 700);
}
