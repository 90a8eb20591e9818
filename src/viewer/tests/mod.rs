//! The viewer, driven by commands and gestures as the window drives it.

mod building;
mod camera;
mod experiments;
mod files;
mod navigation;
mod new_boards;
mod overwriting;
mod safety;
mod sharing;
mod states;
mod tools;
mod tour_editing;
mod tour_playing;
mod vast_boards;

use crate::engine::Context;
use crate::io::folders::Folders;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::life::rule::Rule;
use crate::render::camera::{PixelPos, Pixels};
use crate::session::{Origin, ReadPattern};
use crate::testing::gpu;
use crate::viewer::{
    Button, Command, ExportRequest, FilePurpose, Source, Tool, Viewer, WindowRequest, variants::*,
};
use std::path::Path;
use std::sync::Arc;

pub fn folders_in(home: &Path) -> Folders {
    Folders {
        settings: home.join("settings.toml"),
        autosaves: home.join("autosave"),
        measurements: home.join("adapters.json"),
        pipelines: home.join("pipelines"),
        opening_markers: home.join("opening"),
    }
}

pub fn viewer_on(device: &Context, home: Option<&Path>) -> Viewer {
    Viewer::new(device, home.map(folders_in), Arc::new(|| {})).unwrap()
}

pub fn viewer() -> Viewer {
    viewer_on(gpu::shared(), None)
}

fn display(cells: &Cells, grid: Grid) -> Viewer {
    let mut viewer = viewer();
    viewer.show(cells, grid);
    viewer
}

fn starting_from(origin: Origin) -> Viewer {
    let mut viewer = viewer();
    viewer.begin_with(origin, None).unwrap();
    viewer
}

/// Returns a soup of Life that fills a square torus.
fn soup(side: u32, density: f64, seed: u64) -> Origin {
    let grid = Grid::torus(side.into(), side.into()).unwrap();
    Origin::soup(crate::Soup { width: side, height: side, density, seed }, grid, Rule::LIFE)
}

fn read_png(path: &Path) -> Vec<u8> {
    let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut rgba).unwrap();
    rgba
}

impl Viewer {
    /// Executes a command, and waits for its tasks and for the camera.
    pub fn perform(&mut self, command: impl Into<Command>) {
        self.execute(command);
        self.finish_tasks();
        self.tick(10.0);
    }

    pub fn cells(&mut self) -> Cells {
        self.finish_tasks();
        self.board.ask_and_wait(ReadPattern).unwrap().0.cells
    }

    pub fn pixel_of(&self, x: i64, y: i64) -> PixelPos {
        let camera = self.navigator.camera;
        let corner = camera.pixel_of(CellPos::new(x, y), self.navigator.pixels);
        PixelPos { x: corner.x + camera.zoom / 2.0, y: corner.y + camera.zoom / 2.0 }
    }

    /// Ticks until `is_so`. The deadline only ends a test that has hung.
    pub fn wait_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let started = std::time::Instant::now();
        while !is_so(self) {
            assert!(started.elapsed().as_secs() < 120, "it never happened");
            std::thread::sleep(std::time::Duration::from_millis(5));
            self.tick(0.0);
        }
    }

    pub fn drag(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.stroke(from, to);
        self.finish_tasks();
    }

    pub fn stroke(&mut self, from: (i64, i64), to: (i64, i64)) {
        self.execute(Press(Button::Primary, self.pixel_of(from.0, from.1)));
        self.execute(Move(self.pixel_of(to.0, to.1)));
        self.execute(Release);
    }

    pub fn restore_latest(&mut self) {
        self.perform(Restore(self.unsaved.items[0].path.clone()));
    }

    pub fn errors(&self) -> String {
        self.notices.errors().collect()
    }

    /// Returns all that a tour's stop decides, once the camera has arrived.
    fn moment(&mut self) -> impl PartialEq + std::fmt::Debug + use<> {
        let cells = self.cells();
        self.navigator.finish_move();
        let (status, scene) = (&self.board.status, self.scene());
        let board = (status.generation, status.rule.clone(), status.grid, status.differing_cells);
        let camera = (scene.camera.centre, scene.camera.zoom as f32);
        (board, camera, scene.view, scene.palette.name, self.errors(), cells)
    }

    #[track_caller]
    fn copied_text(&mut self) -> String {
        let Some(WindowRequest::Copy(text)) = self.window_requests.pop() else {
            panic!("nothing was copied")
        };
        text
    }

    pub fn show(&mut self, cells: &Cells, grid: Grid) {
        self.begin_with(gpu::pattern(cells.clone(), Rule::LIFE, grid).into(), None).unwrap();
    }
}

pub fn line(length: i64) -> Cells {
    CellRect::new(0, 0, length, 1).cells().collect()
}

#[test]
fn zooming_and_dragging_keep_the_point_under_the_pointer() {
    let mut viewer = viewer_on(gpu::choosing(), None);
    viewer.show(&gpu::named("glider", 4 << 58, 5), Grid::PLANE);
    let (from, to) = (PixelPos { x: 900.0, y: 130.0 }, PixelPos { x: 333.0, y: 700.0 });
    let point_at =
        |viewer: &Viewer, pixel| viewer.navigator.camera.point_at(pixel, viewer.navigator.pixels);
    let pinned = point_at(&viewer, from);
    let assert_pinned = |viewer: &Viewer, pixel| {
        let [right, down] = point_at(viewer, pixel).offset_from(pinned);
        assert!(right.hypot(down) * viewer.navigator.camera.zoom < 0.1);
    };
    for factor in [0.001, 30.0, 1e9] {
        let before = viewer.navigator.camera.zoom;
        viewer.execute(ZoomAbout(from, factor));
        viewer.tick(0.02);
        let eased = viewer.navigator.camera.zoom;
        assert_pinned(&viewer, from);
        viewer.tick(10.0);
        assert!((before < eased) == (eased < viewer.navigator.camera.zoom) && eased != before);
    }
    assert!((viewer.navigator.camera.zoom - 64.0).abs() < 1e-9);
    viewer.execute(Press(Button::Other, from));
    viewer.execute(Move(to));
    assert_pinned(&viewer, to);
}

#[test]
fn following_keeps_a_ship_in_view() {
    let mut viewer = display(&gpu::named("glider", 0, 0), Grid::PLANE);
    viewer.perform(Follow);
    viewer.perform(Seek(4000));
    assert!(viewer.navigator.visible_cells().contains(CellPos::new(1000, 1000)));
}

#[test]
fn a_fast_stroke_has_no_gaps_erases_from_a_live_cell_and_is_one_undo() {
    let mut viewer = viewer();
    viewer.perform(NewBlank);
    viewer.execute(Press(Button::Primary, viewer.pixel_of(0, 0)));
    [5, 19].into_iter().for_each(|x| viewer.execute(Move(viewer.pixel_of(x, 0))));
    viewer.execute(Release);
    assert_eq!(viewer.cells(), line(20));
    viewer.drag((10, 0), (25, 0));
    assert_eq!(viewer.cells(), line(10));
    viewer.perform(Undo);
    assert_eq!(viewer.cells(), line(20));
    viewer.perform(Undo);
    assert!(viewer.cells().is_empty());

    viewer.preferences.settings.brush_size = 9;
    viewer.drag((-30, -17), (30, 17));
    let stroke = viewer.cells();
    assert!(
        (-30..=30).all(|x| (-3..=3).all(|dy| stroke.contains(CellPos::new(x, x * 17 / 30 + dy))))
    );
}

#[test]
fn select_all_takes_in_a_stroke_that_is_still_on_its_way() {
    let mut viewer = display(&line(1), Grid::PLANE);
    viewer.perform(UseTool(Tool::Draw));
    let at = viewer.pixel_of(3, 2);
    viewer.execute(Press(Button::Primary, at));
    viewer.execute(SelectAll);
    viewer.execute(Clear);
    assert_eq!(viewer.selection.rect, None, "the window was held up");
    viewer.finish_tasks();
    assert_eq!(viewer.selection.rect.map(|rect| [rect.width, rect.height]), Some([4, 3]));
    assert_eq!(viewer.board.status.population, 0);
}

#[test]
fn the_spray_covers_many_cells_when_zoomed_out() {
    let mut viewer = display(&Cells::new(), Grid::torus(4096, 4096).unwrap());
    viewer.perform(UseTool(Tool::Spray));
    viewer.drag((0, 0), (0, 0));
    let disc =
        (viewer.pointer.brush_diameter(viewer.preferences.settings.brush_size, &viewer.navigator)
            as f64
            / 2.0)
            .powi(2)
            * std::f64::consts::PI;
    assert!(disc > 10_000.0 && (viewer.board.status.population as f64 / disc - 0.375).abs() < 0.02);
}

#[test]
fn a_selection_is_turned_filled_cut_and_pasted_across_a_seam() {
    let (mut viewer, grid, glider) =
        (viewer(), Grid::torus(30, 30).unwrap(), gpu::named("glider", 0, 0));
    viewer.show(&glider, grid);
    viewer.perform(UseTool(Tool::Select));
    viewer.drag((-2, -1), (3, 1));
    for turns in [
        &[Transform::Clockwise; 4][..],
        &[Transform::Clockwise, Transform::Anticlockwise],
        &[Transform::FlipLeftRight; 2],
    ] {
        viewer.perform(Transform(turns[0]));
        assert_ne!(viewer.cells(), glider);
        turns[1..].iter().for_each(|&turn| viewer.perform(Transform(turn)));
        assert_eq!(viewer.cells(), glider);
    }
    viewer.perform(Cut);
    assert!(viewer.cells().is_empty());
    let text = viewer.copied_text();
    viewer.perform(Stamp(Source::Clipboard(text)));
    viewer.drag((14, 14), (14, 14));
    assert_eq!(
        viewer.cells(),
        glider.iter().filter_map(|cell| grid.wrap(cell + CellPos::new(14, 14))).collect()
    );

    viewer.preferences.settings.new_board.density = 1.0;
    viewer.drag((-14, 0), (-5, 3));
    viewer.perform(FillAtRandom);
    assert_eq!(viewer.board.status.population, 45);
}

#[test]
fn a_paste_over_a_dead_edge_is_refused_and_keeps_its_ghost() {
    let mut viewer = display(&Cells::new(), Grid::dead_edges(10, 10).unwrap());
    viewer.perform(Stamp(Source::Clipboard("xq4_153".into())));
    viewer.drag((4, 4), (4, 4));
    assert!(
        viewer.errors().contains("wholly")
            && viewer.selection.paste.is_some()
            && viewer.cells().is_empty()
    );
}

#[test]
fn a_broken_file_leaves_the_board_alone() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    viewer.show(&line(3), Grid::PLANE);
    std::fs::write(folder.path().join("bad.rle"), "x = 3, y = 1\n\no?o!").unwrap();
    viewer.perform(Open(Source::File(folder.path().join("bad.rle"))));
    assert!(viewer.errors().contains("line 3"), "{}", viewer.errors());
    assert_eq!((viewer.cells(), viewer.board.status.can_undo), (line(3), false));
}

#[test]
fn unsaved_edits_are_offered_once_teem_has_gone_and_not_after_a_save() {
    let home = tempfile::tempdir().unwrap();
    let start = || viewer_on(gpu::shared(), Some(home.path()));
    let mut first = start();
    first.perform(NewBlank);
    first.drag((0, 0), (6, 0));
    first.wait_until(|_| {
        std::fs::read_dir(home.path().join("autosave")).is_ok_and(|files| files.count() == 2)
    });
    assert!(start().unsaved.items.is_empty(), "a running Teem's edits were taken for abandoned");
    // As in a crash, nothing is done on the way out.
    drop(first);

    let mut second = start();
    second.restore_latest();
    assert_eq!(second.cells(), line(7));
    assert_eq!(second.shut_down(), [""; 0]);
    drop(second);

    let mut third = start();
    assert_eq!(third.unsaved.items.len(), 1);
    third.restore_latest();
    third.execute(UseFile(FilePurpose::Save, home.path().join("line.rle")));
    assert_eq!(third.shut_down(), [""; 0]);
    drop(third);
    assert_eq!(crate::load(home.path().join("line.rle")).unwrap().cells, line(7));
    let fourth = start();
    assert!(fourth.unsaved.items.is_empty());
    assert_eq!(fourth.preferences.settings.recent_files, [home.path().join("line.rle")]);
}

#[test]
fn version_1_settings_open_for_good_and_damaged_ones_fall_back() {
    let home = tempfile::tempdir().unwrap();
    let start_with = |text: &str| {
        std::fs::write(folders_in(home.path()).settings, text).unwrap();
        viewer_on(gpu::shared(), Some(home.path()))
    };
    let stored = include_str!("../../../tests/fixtures/version-1-settings.toml");
    let viewer = start_with(stored);
    let read = toml::Table::try_from(&viewer.preferences.settings).unwrap();
    for (key, value) in stored.parse::<toml::Table>().unwrap() {
        // Later versions add fields.
        match value.as_table() {
            Some(fields) => fields.iter().for_each(|(name, it)| assert_eq!(&read[&key][name], it)),
            None => assert_eq!(read[&key], value),
        }
    }
    assert!(viewer.preferences.settings.palette().is_light);

    let viewer = start_with("palette = [oops");
    assert!(
        viewer.errors().contains("damaged") && viewer.preferences.settings == Default::default()
    );
    assert_eq!(
        std::fs::read_to_string(home.path().join("settings.toml.damaged")).unwrap(),
        "palette = [oops"
    );
}

#[test]
fn an_export_films_the_future_and_puts_the_board_back() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    viewer.show(&gpu::named("glider", 0, 0), Grid::PLANE);
    let path = folder.path().join("film.gif");
    let request =
        ExportRequest { pixels: Pixels::new(90, 50), frames: 5, every: 3, frame_rate: 25 };
    viewer.perform(UseFile(FilePurpose::Export(request), path.clone()));
    let mut decoder = gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (90, 50));
    assert_eq!(std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(drop)).count(), 5);
    assert_eq!((viewer.cells(), viewer.board.status.generation), (gpu::named("glider", 0, 0), 0));
}

#[test]
fn a_census_row_flies_to_each_example_in_turn() {
    let (mut viewer, mut cells) = (viewer(), gpu::named("pulsar", -5000, 0));
    cells.add(&gpu::named("pulsar", 5000, 70));
    viewer.show(&cells, Grid::PLANE);
    viewer.perform(TakeCensus);
    let apgcode = viewer.census.result.as_ref().unwrap().kinds[0].apgcode.clone();
    let mut visited = [(); 2].map(|()| {
        viewer.perform(Visit(apgcode.clone()));
        viewer.navigator.cell_at(viewer.navigator.pixels.middle()).x
    });
    visited.sort();
    assert_eq!(visited, [-5000, 5000]);
}

#[test]
fn an_object_is_copied_with_the_rule_that_it_was_found_under() {
    let mut viewer = display(&gpu::named("glider", 0, 0), Grid::PLANE);
    viewer.perform(TakeCensus);
    viewer.perform(SetRule("B2/S".parse().unwrap()));
    viewer.perform(CopyRle("xq4_153".into()));
    let text = viewer.copied_text();
    assert!(text.contains("rule = B3/S23\n"), "{text}");
}
