//! Boards side by side, hunts, sweeps and births.

use super::{read_png, starting_from, viewer};
use crate::analysis::experiment::Sweep;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::render::camera::Pixels;
use crate::session::{Origin, Speed, Variant};
use crate::testing::gpu;
use crate::ui::Screen;
use crate::viewer::{
    Command, ExportRequest, FilePurpose, Source, Tool, Viewer, commands, variants::*,
};

const RULES: [&str; 4] = ["B3/S23", "B36/S23", "345/2/4", "B34/S34"];

fn soup(rule: &str) -> Origin {
    let soup = Soup { width: 150, height: 90, density: 0.3, seed: 4 };
    Origin::soup(soup, Grid::torus(150, 90).unwrap(), rule.parse().unwrap())
}

fn four_rules() -> Viewer {
    let mut viewer = starting_from(soup("Life"));
    viewer.perform(Compare(RULES.map(|rule| Variant::Rule(rule.parse().unwrap())).into()));
    viewer
}

fn assert_each_is_as_alone(viewer: &Viewer) {
    let status = &viewer.board.status;
    let alone = RULES.map(|rule| {
        let mut board = soup(rule).build(gpu::shared(), &Progress::default()).unwrap();
        board.step(status.generation).and_then(|()| board.population()).unwrap()
    });
    assert!(
        status.curves().map(|(population, _)| population).eq(alone),
        "at {}",
        status.generation
    );
}

#[test]
fn boards_side_by_side_keep_one_clock_and_come_back_from_a_tour_s_file() {
    let (mut viewer, folder) = (four_rules(), tempfile::tempdir().unwrap());
    viewer.perform(SetSpeed(Speed::Max));
    viewer.wait_until(|viewer| viewer.board.status.generation > 300);
    for command in [Step, StepBack, Seek(17), Seek(90)] {
        viewer.perform(command);
        assert_each_is_as_alone(&viewer);
    }
    assert_eq!(
        viewer.board.status.origin.board_names(),
        ["Life", "HighLife", "Star Wars", "B34/S34"]
    );
    viewer.perform(UseTool(Tool::Draw));
    viewer.drag((0, 0), (9, 0));
    assert!(viewer.board.status.edit_version.last_edit.is_none());

    let [tour, table] = ["a.toml", "a.csv"].map(|name| folder.path().join(name));
    viewer.perform(AddStop);
    viewer.perform(UseFile(FilePurpose::SaveTour, tour.clone()));
    viewer.perform(UseFile(FilePurpose::Graph, table.clone()));
    let last = format!("\n90,{},HighLife\n", viewer.board.status.compared[0].population);
    assert!(std::fs::read_to_string(table).unwrap().contains(&last));
    viewer.perform(OpenAlone(2));
    assert_eq!(
        (
            viewer.board.status.rule.states(),
            viewer.board.status.generation,
            viewer.board.status.origin.board_names()
        ),
        (4, 90, vec![])
    );
    for command in commands![Undo, Open(Source::File(tour))] {
        viewer.perform(command);
        assert_each_is_as_alone(&viewer);
    }
}

#[test]
fn each_pane_shows_its_own_board_in_the_window_and_in_an_export() {
    let (mut viewer, folder) = (viewer(), tempfile::tempdir().unwrap());
    let (mut screen, pixels) =
        (Screen::new(gpu::device(), crate::render::PICTURE_FORMAT), Pixels::new(801, 601));
    viewer.begin_with(soup("Life"), None).unwrap();
    viewer.perform(Compare([0.0, 0.3, 1.0, 0.6].map(Variant::Density).into()));
    commands![Reset, Present].into_iter().for_each(|command| viewer.perform(command));
    let shown = screen.capture(&mut viewer, pixels, 601.0).unwrap();
    let (request, path) = (
        ExportRequest { pixels, frames: 1, every: 1, frame_rate: 25 },
        folder.path().join("a.png"),
    );
    viewer.perform(UseFile(FilePurpose::Export(request), path.clone()));
    for rgba in [shown, read_png(&path)] {
        let lit = [(20, 150), (600, 150), (20, 450), (600, 450)].map(|(x, y)| {
            let green = |at: CellPos| usize::from(rgba[4 * (801 * at.y + at.x) as usize + 1]);
            CellRect::new(x, y, 150, 60).cells().map(green).sum::<usize>() / 9000
        });
        assert!(
            lit[0] < 20 && lit[1] + 30 < lit[3] && lit[3] + 30 < lit[2] && lit[1] > 50,
            "{lit:?}"
        );
    }
}

#[test]
fn a_find_is_rebuilt_flown_to_copied_and_seen_to_form() {
    let mut viewer = viewer();
    let (mut sweep, grid) = (Sweep::new(1..=6, 900), Grid::torus(128, 128).unwrap());
    sweep.add_board(128, 128, grid, Rule::LIFE);
    sweep.densities = vec![0.5];
    viewer.perform(RunHunt(sweep));
    let finds = viewer
        .experiments
        .hunt
        .as_ref()
        .unwrap()
        .lock()
        .objects()
        .iter()
        .map(|&it| it.clone())
        .collect::<Vec<_>>();
    for name in ["glider", "blinker", "loaf"] {
        let find = finds.iter().find(|find| find.kind.title() == name).unwrap();
        viewer.perform(OpenFind(Box::new(find.clone())));
        let graph = viewer.board.status.graph.points();
        assert!(graph.len() > 30 && graph[0].1.abs_diff(128 * 64) < 300, "{graph:?}");
        let (kind, bounds) = viewer.census.visited().unwrap();
        assert!(kind.title() == name && bounds.contains(viewer.navigator.camera.centre.cell()));
        let [watch, copy_rle, copy_code, read] =
            Command::for_object(kind, bounds).try_into().unwrap();
        assert!(matches!(read, Command::Appearance(ShowTerm(term)) if term.name == name));
        let [rle, code] = [copy_rle, copy_code].map(|command| {
            viewer.perform(command);
            let text = viewer.copied_text();
            crate::io::format::read_text(&text).unwrap().cells.population()
        });
        assert_eq!([rle, code], [find.kind.shape.population(); 2]);

        viewer.perform(watch);
        let said = &viewer.notices.shown.last().unwrap().text;
        let born: u64 = said.rsplit(' ').next().unwrap().trim_end_matches('.').parse().expect(said);
        assert!(
            viewer.playback.is_running
                && (born.saturating_sub(40)..born).contains(&viewer.board.status.generation)
        );
        let around = CellRect::centred(9, 9).translated(viewer.navigator.camera.centre.cell());
        let is_there = [born - 1, born].map(|generation| {
            viewer.perform(Seek(generation));
            let cells = viewer.cells();
            let near = |at: CellPos| CellRect::spanning(at, at).padded(1).cells();
            let is_live = |at: &CellPos| cells.contains(grid.wrap(*at).unwrap());
            around.cells().filter(is_live).any(|start| {
                let mut piece = vec![start];
                while let Some(next) = piece
                    .iter()
                    .flat_map(|&at| near(at))
                    .find(|at| is_live(at) && !piece.contains(at))
                {
                    piece.push(next);
                }
                crate::analysis::census::identify(&piece.into_iter().collect(), &Rule::LIFE)
                    .as_ref()
                    == Some(&find.kind.apgcode)
            })
        });
        assert_eq!(is_there, [false, true], "{name} at {born}");
    }
}
