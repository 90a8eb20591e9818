//! Presets, and what N and New board make after them.

use super::{soup, starting_from, viewer, viewer_on};
use crate::life::geometry::CellRect;
use crate::life::rule::Rule;
use crate::life::soup::{SoupShape, SoupSpec, Symmetry};
use crate::render::View;
use crate::render::camera::PixelPos;
use crate::session::{PRESETS, Preset, Start};
use crate::testing::gpu;
use crate::viewer::{NewBoard, Source, Tool, Viewer, variants::*};

fn recipe(viewer: &Viewer) -> SoupSpec {
    let Start::Soup(spec) = &viewer.board.status.origin.start else { panic!("it is no soup") };
    spec.clone()
}

#[test]
fn every_preset_starts_a_board_of_its_rule_that_stays_alive_and_changes() {
    let mut viewer = viewer();
    viewer.new_boards.lively_side = 512;
    for preset in &PRESETS {
        // The soup's seed is drawn on this thread.
        fastrand::seed(1);
        viewer.perform(StartPreset(preset));
        let name = preset.name;
        assert!(viewer.playback.is_running && viewer.board.status.rule == preset.rule(), "{name}");
        let [early, late] = [120, 263].map(|generation| {
            viewer.perform(Seek(generation));
            viewer.cells()
        });
        let is_full =
            !late.has_states() && late.population() > u128::from(viewer.board.status.area) * 9 / 10;
        assert!(!late.is_empty() && !is_full && early != late, "{name}");
    }
}

#[test]
fn a_preset_is_as_large_as_its_rule_the_machine_and_the_memory_allow() {
    let side = |name, life_side, cap| Preset::named(name).unwrap().side(life_side, cap);
    let sides = |life_side| ["Life", "Star Wars", "Bosco"].map(|it| side(it, life_side, u64::MAX));
    assert_eq!([sides(4096), sides(32_768)], [[4096, 4096, 2048], [32_768, 16_384, 8192]]);
    assert_eq!(side("Life", 32_768, 64 << 20), 8192);
}

#[test]
fn a_new_soup_suits_the_rule_unless_the_user_has_chosen_one_for_it() {
    let mut viewer = viewer();
    viewer.new_boards.lively_side = 512;
    viewer.perform(StartPreset(Preset::named("Cyclic spirals").unwrap()));
    let first = recipe(&viewer);
    viewer.perform(NewSoup);
    assert_eq!(NewBoard::from(&recipe(&viewer)), NewBoard::from(&first));
    assert!(first.has_all_states && first.soup.density > 0.6);
    assert_ne!(recipe(&viewer).soup.seed, first.soup.seed);

    viewer.perform(Open(Source::Library(crate::io::library::find("glider").unwrap())));
    viewer.perform(NewSoup);
    assert_eq!((recipe(&viewer).rule, recipe(&viewer).soup.density), (Rule::LIFE, 0.5));

    let chosen = NewBoard { width: 90, height: 70, shape: SoupShape::Disc, ..NewBoard::default() };
    viewer.perform(Create(chosen, None, first.rule));
    viewer.perform(NewSoup);
    assert_eq!(NewBoard::from(&recipe(&viewer)), chosen);
}

#[test]
fn a_shape_and_a_symmetry_are_remembered_and_so_is_having_none() {
    let home = tempfile::tempdir().unwrap();
    for symmetry in [Some(Symmetry::D4), None] {
        let shape = SoupShape::Gradient;
        let chosen = NewBoard { width: 90, height: 70, shape, symmetry, ..NewBoard::default() };
        let mut viewer = viewer_on(gpu::shared(), Some(home.path()));
        viewer.perform(Create(chosen, None, Rule::LIFE));
        viewer.shut_down();
        assert_eq!(viewer_on(gpu::shared(), Some(home.path())).new_board(&Rule::LIFE), chosen);
    }
}

#[test]
fn a_blank_plane_is_for_drawing_cells_and_the_next_board_is_not() {
    let mut viewer = starting_from(soup(100, 0.5, 1));
    viewer.perform(SetView(View::Activity));
    viewer.perform(NewBlank);
    assert_eq!((viewer.appearance.view, viewer.pointer.tool), (View::Cells, Tool::Draw));
    viewer.perform(Open(Source::Clipboard("xq4_153".into())));
    assert_eq!(viewer.pointer.tool, Tool::Pan);
}

#[test]
fn unsaved_work_has_a_banner_at_only_the_first_launch_after_it() {
    let home = tempfile::tempdir().unwrap();
    let launch = |draws: bool| {
        let mut viewer = viewer_on(gpu::shared(), Some(home.path()));
        let offer = (viewer.unsaved.items.len(), !viewer.unsaved.is_put_off);
        if draws {
            viewer.perform(NewBlank);
            viewer.drag((0, 0), (5, 0));
        }
        viewer.shut_down();
        offer
    };
    let offers = [true, false, true, false].map(launch);
    assert_eq!(offers, [(0, false), (1, true), (1, false), (2, true)]);
}

#[test]
fn metafying_keeps_the_framing_and_takes_only_the_selection_if_there_is_one() {
    if !crate::io::collection::tests::is_installed() {
        return;
    }
    let mut viewer = viewer_on(gpu::choosing(), None);
    viewer.begin_with(soup(40, 0.4, 1), None).unwrap();
    viewer.perform(ZoomAbout(PixelPos { x: 900.0, y: 200.0 }, 2.0));
    let before = viewer.pixel_of(3, -2);
    viewer.selection.rect = Some(CellRect::new(2, -5, 6, 4));
    viewer.perform(Metafy);
    let after = viewer.pixel_of(3 * 2048 + 1024, -2 * 2048 + 1024);
    assert!((after.x - before.x).hypot(after.y - before.y) < 0.1, "{before:?} {after:?}");
    assert!(viewer.playback.is_running && viewer.playback.follows_zoom);
    viewer.perform(Seek(0));
    assert_eq!(
        viewer.cells().bounds(),
        Some(CellRect::new(2 * 2048, 1 - 5 * 2048, 6 * 2048, 4 * 2048))
    );
    viewer.perform(Metafy);
    assert!(viewer.errors().contains("the most is"));
}
