//! Checks rendered pixels against the cells.

use super::camera::PixelPos;
use crate::engine::{Board, EngineKind};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::PictureMaker;
use crate::render::{
    Composer, Easing, FieldMaker, Metering, PALETTES, PICTURE_FORMAT, Scene, Tiling, View,
    begin_pass, picture_target,
};
use crate::testing::gpu;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

struct Picture {
    scene: Scene,
    rgba: Vec<u8>,
}

impl Picture {
    fn of(board: &mut Board, scene: Scene) -> Self {
        Self::drawn_by(&mut PictureMaker::new(gpu::device(), scene, false).unwrap(), board, scene)
    }

    fn drawn_by(maker: &mut PictureMaker, board: &mut Board, scene: Scene) -> Self {
        Self { scene, rgba: maker.draw(board, &Progress::default()).unwrap().into() }
    }

    fn at_cell(&self, cell: CellPos) -> [u8; 3] {
        let Scene { camera, pixels, .. } = self.scene;
        let corner = camera.pixel_of(cell, pixels);
        let [x, y] = [corner.x, corner.y].map(|at| (at + camera.zoom / 2.0) as usize);
        self.rgba[4 * (y * pixels.width as usize + x)..][..3].try_into().unwrap()
    }

    fn greens(&self) -> impl Iterator<Item = f64> {
        self.rgba.chunks(4).map(|pixel| pixel[1].into())
    }

    fn mean_green(&self) -> f64 {
        4.0 * self.greens().sum::<f64>() / self.rgba.len() as f64
    }
}

fn scene(centre: CellPos, zoom: f64, width: u32, height: u32) -> Scene {
    let pixels = Pixels::new(width, height);
    Scene::new(Camera::on_cell(centre, zoom).snapped(pixels), pixels)
}

fn assert_shows(picture: &Picture, cells: &Cells, rect: CellRect) {
    for cell in rect.cells() {
        let green = picture.at_cell(cell)[1];
        let is_right = if cells.contains(cell) { green > 230 } else { green < 40 };
        assert!(is_right, "{cell:?} is {green} at {:?}", picture.scene.camera);
    }
}

#[test]
fn every_cell_is_drawn_where_the_camera_says() {
    let mut board = gpu::torus_soup(333, 0.4, 2);
    board.step(13).unwrap();
    let cells = gpu::cells_of(&mut board);
    for zoom in [1.0, 2.0, 3.3, 7.5, 64.0] {
        let (centre, reach) = (CellPos::new(42, -38), (120.0 / zoom) as i64);
        let picture = Picture::of(&mut board, scene(centre, zoom, 400, 400));
        assert_shows(&picture, &cells, CellRect::spanning(centre, centre).padded(reach));
    }
}

#[test]
fn a_picture_larger_than_one_pane_has_no_seam() {
    let mut board = gpu::torus_soup(2300, 0.5, 3);
    let picture = Picture::of(&mut board, scene(CellPos::default(), 1.0, 2300, 20));
    assert_shows(&picture, &gpu::cells_of(&mut board), CellRect::centred(2300, 20));
}

#[test]
fn far_from_the_origin_is_as_crisp_as_at_it() {
    let draw = |at: i64| {
        let mut board = gpu::board(&gpu::named("pulsar", at, -at), Rule::LIFE, Grid::PLANE);
        Picture::of(&mut board, scene(CellPos::new(at, -at), 16.0, 256, 256)).rgba
    };
    // The bold grid lines fall alike at every multiple of ten.
    let (near, far) = (draw(0), draw((1 << 36) / 10 * 10));
    assert!(near.iter().zip(&far).all(|(near, far)| near.abs_diff(*far) <= 1));
}

#[test]
fn with_a_fixed_exposure_a_density_is_alike_at_every_distant_zoom() {
    let mut boards = [0.0, 0.029, 0.15, 0.5].map(|density| gpu::torus_soup(8192, density, 1));
    let (mut ash, metering) = (Vec::new(), Metering { is_automatic: false, exposure_ev: 0.0 });
    for cells_per_pixel in [4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0] {
        let scene = Scene { metering, ..scene(CellPos::default(), 1.0 / cells_per_pixel, 24, 24) };
        let means = boards.each_mut().map(|board| Picture::of(board, scene).mean_green());
        assert!(
            means.windows(2).all(|pair| pair[1] > pair[0] + 20.0) && means[3] < 225.0,
            "{means:?} at {cells_per_pixel}"
        );
        ash.push(means[1]);
        let brighter = Scene { metering: Metering { exposure_ev: 1.0, ..metering }, ..scene };
        assert!(Picture::of(&mut boards[1], brighter).mean_green() > means[1] + 8.0);
    }
    assert!(ash.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 10.0), "{ash:?}");
}

#[test]
fn ash_from_afar_and_a_boil_both_show_their_structure() {
    for (rule, generations, zoom) in [("B3/S23", 600, 1.0 / 82.0), ("B34/S34", 24, 1.0 / 13.0)] {
        let mut board = gpu::torus_soup(4096, 0.5, 1);
        board.set_rule(rule.parse().unwrap()).unwrap();
        board.step(generations).unwrap();
        for (view, channel) in [(View::Cells, 1), (View::Activity, 0)] {
            let mut spread = |is_automatic: bool| {
                let metering = Metering { is_automatic, exposure_ev: 0.0 };
                let scene = Scene { view, metering, ..scene(CellPos::default(), zoom, 48, 48) };
                let rgba = Picture::of(&mut board, scene).rgba;
                let mut shades = Vec::from_iter(rgba.chunks(4).map(|pixel| pixel[channel]));
                shades.sort();
                shades[shades.len() * 19 / 20] - shades[shades.len() / 20]
            };
            let (automatic, fixed) = (spread(true), spread(false));
            assert!(
                automatic > 70 && automatic / 2 > fixed,
                "{rule} {view:?}: {automatic}, {fixed}"
            );
        }
    }
}

#[test]
fn denser_is_brighter_within_a_picture_however_it_is_exposed() {
    // The one band in forty that differs lies far outside what the exposure is chosen for.
    for densities in [[0.002, 0.01, 0.05, 0.3], [0.4, 0.45, 0.5, 0.55], [0.02, 0.6, 0.61, 0.95]] {
        let (mut random, starts) = (fastrand::Rng::with_seed(1), [0, 64, 1280, 2496, 2560]);
        let bands = [0, 1, 2, 3].map(|band| {
            CellRect::new(starts[band] - 1280, -400, starts[band + 1] - starts[band], 800)
        });
        let mut cells = Cells::new();
        for (band, density) in bands.into_iter().zip(densities) {
            band.cells().filter(|_| random.f64() < density).for_each(|cell| cells.insert(cell));
        }
        let mut board = gpu::board(&cells, Rule::LIFE, Grid::dead_edges(2560, 800).unwrap());
        let picture = Picture::of(&mut board, scene(CellPos::default(), 0.0625, 160, 50));
        let means = bands.map(|band| {
            let inside = CellRect::new(band.x + 16, -380, band.width - 32, 760).cells().step_by(7);
            let greens = Vec::from_iter(inside.map(|cell| f64::from(picture.at_cell(cell)[1])));
            greens.iter().sum::<f64>() / greens.len() as f64
        });
        assert!(means.is_sorted_by(|dimmer, brighter| dimmer < brighter), "{means:?}");
    }
}

#[test]
fn a_torus_repeats_around_itself_cell_for_cell_but_dimmed() {
    for (width, height) in [(5, 7), (419, 259), (2001, 1290), (0, 30)] {
        let grid = Grid::torus(width, height).unwrap();
        let soup_width = if width == 0 { 90 } else { width as u32 };
        let soup = Soup { width: soup_width, height: height as u32, density: 0.4, seed: 4 };
        let mut board = Board::random(gpu::shared(), &soup, grid, Rule::LIFE).unwrap();
        let cells = gpu::cells_of(&mut board);
        for (laps, zoom) in [(0, 1.0), (-3, 3.0), (1000, 9.0)] {
            let corner =
                CellPos::new(width as i64 * (2 * laps + 1) / 2, height as i64 * (1 - 2 * laps) / 2);
            let picture =
                Picture::of(&mut board, Scene { repeats: true, ..scene(corner, zoom, 600, 400) });
            for cell in CellRect::spanning(corner, corner).padded((190.0 / zoom) as i64).cells() {
                let is_alive = cells.contains(grid.wrap(cell).unwrap());
                let green = picture.at_cell(cell)[1];
                assert_eq!(green > 66, is_alive, "{cell:?} on {grid} at {zoom}");
                let offset = cell - corner;
                let periods = [(offset.x, width), (offset.y, height)].map(|(along, period)| {
                    if period == 0 { 0.0 } else { along.abs() as f64 / period as f64 }
                });
                let farthest = periods[0].max(periods[1]);
                if is_alive && !(0.4..=0.6).contains(&farthest) {
                    assert_eq!(green > 128, farthest < 0.5, "only the nearest copy is bright");
                }
            }
        }
    }
}

#[test]
fn from_afar_a_torus_is_drawn_over_its_seam_with_no_gap() {
    let grid = Grid::torus(30_001, 9001).unwrap();
    let first = grid.extent().top_left();
    let square = CellRect::new(first.x, first.y, 1200, 1200).cells().collect();
    let mut board = gpu::board(&square, Rule::LIFE, grid);
    for zoom in [0.4, 0.1, 0.03, 0.006] {
        let corner = first + CellPos::new(30_001, -9001);
        let picture =
            Picture::of(&mut board, Scene { repeats: true, ..scene(corner, zoom, 300, 200) });
        let is_lit = |x: f64, y: f64| {
            picture.at_cell(corner + CellPos::new((x / zoom) as i64, (y / zoom) as i64))[1] > 150
        };
        let lit = [is_lit(3.0, 3.0), is_lit(-4.0, 3.0), is_lit(3.0, -4.0)];
        assert_eq!(lit, [true, false, false], "at {zoom}");
    }
}

#[test]
fn from_afar_mixed_states_are_colourful_and_steady_and_a_pure_state_keeps_its_colour() {
    let (rule, progress) = ("Cyclic14".parse::<Rule>().unwrap(), Progress::default());
    let soup = Soup { width: 1024, height: 1024, density: 0.93, seed: 1 };
    let grid = Grid::torus(1024, 1024).unwrap();
    let mut board = Board::random_states(gpu::shared(), &soup, grid, rule.clone()).unwrap();
    board.step_to(500, &progress).unwrap();
    let far = scene(CellPos::default(), 0.1, 90, 90);
    let mut mean_chroma = |scene: Scene| {
        let rgba = Picture::of(&mut board, scene).rgba;
        let chroma =
            |it: &[u8]| f64::from(it[..3].iter().max().unwrap() - it[..3].iter().min().unwrap());
        rgba.chunks(4).map(chroma).sum::<f64>() / 8100.0
    };
    let plain =
        mean_chroma(Scene { metering: Metering { is_automatic: false, exposure_ev: 0.0 }, ..far });
    let moved = [0, 3, 7]
        .map(|x| mean_chroma(Scene { camera: Camera::on_cell(CellPos::new(x, x), 0.1), ..far }));
    assert!(moved[0] > 2.0 * plain && moved[0] > 50.0, "{moved:?} against {plain}");
    assert!(moved.iter().all(|chroma| (chroma / moved[0] - 1.0).abs() < 0.2), "{moved:?}");

    let pure = grid.extent().cells().collect::<Cells>().in_state(2);
    let shown =
        Picture::of(&mut gpu::board(&pure, rule.clone(), grid), far).at_cell(CellPos::default());
    let own = super::state_colours(&rule, &PALETTES[0])[1];
    assert!((0..3).all(|channel| shown[channel].abs_diff(own[channel]) < 4), "{shown:?}");
}

#[test]
fn a_followed_ship_stays_in_place_however_far_the_board_has_run_ahead() {
    let mut board = gpu::board(&gpu::named("glider", 0, 0), Rule::LIFE, Grid::PLANE);
    let drift = Some(super::Drift { generation: 0, velocity: [0.25; 2] });
    let scene = Scene { drift, ..scene(CellPos::default(), 4.0, 64, 64) };
    let before = Picture::of(&mut board, scene);
    board.step_to(4000, &Progress::default()).unwrap();
    assert!(before.greens().any(|green| green > 230.0));
    assert!(Picture::of(&mut board, scene).rgba == before.rgba);
}

#[test]
fn a_lone_glider_shows_from_any_distance_and_does_not_twinkle() {
    let mut board = gpu::board(&gpu::named("glider", 500, 300), Rule::LIFE, Grid::PLANE);
    for zoom in [0.03, 0.011, 1e-3, 1e-6, 1e-9] {
        let brightest = (0..8).map(|eighths| {
            let centre = CellPos::new((f64::from(eighths) / 8.0 / zoom) as i64, 0);
            let scene = Scene::new(Camera::on_cell(centre, zoom), Pixels::new(64, 64));
            Picture::of(&mut board, scene).greens().fold(0.0, f64::max)
        });
        let brightest = Vec::from_iter(brightest);
        assert!(brightest.iter().all(|&green| green > 70.0), "{brightest:?} at {zoom}");
    }
}

#[test]
fn a_reused_field_follows_the_board() {
    let mut board = gpu::board(&gpu::named("acorn", 0, 0), Rule::LIFE, Grid::PLANE);
    for zoom in [1.0, 0.05] {
        let scene = scene(CellPos::default(), zoom, 200, 200);
        let mut maker = PictureMaker::new(gpu::device(), scene, true).unwrap();
        for generations in [0, 1, 600, 1200] {
            board.step(generations).unwrap();
            let reused = Picture::drawn_by(&mut maker, &mut board, scene);
            assert!(reused.rgba == Picture::of(&mut board, scene).rgba);
        }
    }
}

#[test]
fn no_picture_depends_on_the_tuning_or_on_how_its_generation_was_reached() {
    let mut pictures = Vec::new();
    for (tuning, steps) in gpu::tunings().into_iter().zip([[60, 0], [1, 59], [42, 18]]) {
        let soup = Soup { width: 633, height: 633, density: 0.4, seed: 2 };
        let context = gpu::tuned(gpu::shared(), tuning);
        let mut board =
            Board::random(context, &soup, Grid::torus(633, 633).unwrap(), Rule::LIFE).unwrap();
        for generations in steps {
            board.step(generations).unwrap();
            pictures.push([2.0, 0.1].map(|zoom| {
                let scene =
                    Scene { view: View::Activity, ..scene(CellPos::default(), zoom, 300, 300) };
                Picture::of(&mut board, scene).rgba
            }));
        }
    }
    assert!(pictures[1][0].chunks(4).any(is_hot));
    assert!(pictures[1] == pictures[3] && pictures[1] == pictures[5]);
}

#[test]
fn thin_last_tiles_of_a_torus_are_drawn_as_within_dead_edges() {
    let soup = Soup { width: 419, height: 259, density: 0.3, seed: 4 };
    let grids = [Grid::torus(419, 259), Grid::dead_edges(419, 259)].map(Result::unwrap);
    let mut boards =
        grids.map(|grid| Board::random(gpu::shared(), &soup, grid, Rule::LIFE).unwrap());
    for zoom in [1.0, 0.25, 0.1, 0.07, 0.02, 0.005] {
        let scene = scene(CellPos::default(), zoom, 420, 260);
        let [torus, walled] = boards.each_mut().map(|board| Picture::of(board, scene).rgba);
        assert!(torus == walled, "at {zoom}");
    }
}

fn is_hot(pixel: &[u8]) -> bool {
    pixel[0] > 100 && pixel[0] > pixel[2]
}

#[test]
fn activity_lights_what_changes_and_counts_oscillators_as_ash() {
    let mut cells = gpu::named("glider", -3000, 0);
    for (name, x) in [("blinker", -1000), ("pulsar", 1000), ("block", 3000)] {
        cells.add(&gpu::named(name, x, 0));
    }
    let mut board = gpu::board(&cells, Rule::LIFE, Grid::PLANE);
    for generations in [0, 1, 24] {
        board.step(generations).unwrap();
        let generation = board.generation();
        for zoom in [4.0, 0.2, 0.06] {
            for x in [-3000, -1000, 1000, 3000] {
                let scene = scene(CellPos::new(x, 0), zoom, 96, 96);
                let picture = Picture::of(&mut board, Scene { view: View::Activity, ..scene });
                let has_heat = picture.rgba.chunks(4).any(is_hot);
                assert_eq!(has_heat, x == -3000, "at x {x}, zoom {zoom}, generation {generation}");
            }
        }
    }
}

#[test]
fn trails_lie_behind_a_ship_and_fade() {
    let mut board = gpu::board(&gpu::named("glider", 0, 0), Rule::LIFE, Grid::PLANE);
    let scene = Scene { view: View::Trails, ..scene(CellPos::new(12, 12), 4.0, 200, 200) };
    let mut maker = PictureMaker::new(gpu::device(), scene, true).unwrap();
    for _ in 0..80 {
        maker.observe(0, &mut board).unwrap();
        board.step(1).unwrap();
    }
    let picture = Picture::drawn_by(&mut maker, &mut board, scene);
    let red = |along: i64| picture.at_cell(CellPos::new(along, along))[0];
    assert!(red(17) > red(8) && red(8) > red(28), "{:?}", [17, 8, 28].map(red));
}

#[test]
fn a_cell_s_colour_in_the_age_view_depends_on_its_age_alone() {
    let mut board = gpu::torus_soup(90, 0.35, 5);
    let scene = Scene { view: View::Age, ..scene(CellPos::default(), 8.0, 720, 720) };
    let mut maker = PictureMaker::new(gpu::device(), scene, true).unwrap();
    let mut ages = HashMap::new();
    for generation in 0..=90 {
        board.step(u64::from(generation > 0)).unwrap();
        maker.observe(0, &mut board).unwrap();
        let older = |cell| (cell, ages.get(&cell).map_or(1, |age: &u32| (age + 1).min(64)));
        ages = gpu::cells_of(&mut board).iter().map(older).collect();
    }
    let picture = Picture::drawn_by(&mut maker, &mut board, scene);
    let mut colours = BTreeMap::new();
    for (cell, age) in ages.into_iter().filter(|(cell, _)| cell.x.abs().max(cell.y.abs()) < 43) {
        let colour = picture.at_cell(cell);
        assert_eq!(*colours.entry(age).or_insert(colour), colour, "at {age}");
    }
    let [young, old] = [1, 64].map(|age| colours[&age]);
    assert!(is_hot(&young) && !is_hot(&old) && old[2] > 150, "{colours:?}");
    assert!(HashSet::<_>::from_iter(colours.values()).len() == colours.len() && colours.len() > 12);
}

#[test]
fn fires_are_the_warmest_thing_in_every_palette() {
    let mut cells = gpu::named("glider", 0, 0);
    cells.add(&gpu::named("block", 30, 0));
    let mut board = gpu::board(&cells, Rule::LIFE, Grid::PLANE);
    for palette in &PALETTES {
        let scene =
            Scene { view: View::Activity, palette, ..scene(CellPos::new(15, 0), 8.0, 400, 100) };
        let picture = Picture::of(&mut board, scene);
        let warmth = |is_fire: bool| {
            let shown = cells
                .iter()
                .filter(|cell| (cell.x < 15) == is_fire)
                .map(|cell| picture.at_cell(cell));
            shown.map(|[red, _, blue]| i32::from(red) - i32::from(blue)).max().unwrap()
        };
        assert!(warmth(true) > warmth(false) + 60, "{}", palette.name);
    }
}

#[test]
fn each_state_has_its_colour_and_far_out_they_are_averaged() {
    let (rule, mut cells) = ("WireWorld".parse::<Rule>().unwrap(), Cells::new());
    for cell in CellRect::centred(512, 512).cells() {
        let is_head = if cell.y < 0 { cell.x % 2 == 0 } else { cell.x < 0 };
        cells.set_state(cell, if is_head { 1 } else { 3 });
    }
    let mut board = gpu::board(&cells, rule.clone(), Grid::PLANE);
    let colours = crate::render::state_colours(&rule, &PALETTES[0]);
    let close = Picture::of(&mut board, scene(CellPos::default(), 16.0, 64, 64));
    for cell in CellRect::centred(2, 2).cells() {
        let (seen, own) = (close.at_cell(cell), colours[usize::from(cells.state(cell)) - 1]);
        assert!((0..3).all(|c| seen[c].abs_diff(own[c]) < 40), "{seen:?} for {own:?}");
    }
    for zoom in [1.0 / 4.0, 1.0 / 32.0] {
        let far = Picture::of(&mut board, scene(CellPos::default(), zoom, 128, 128));
        let [heads, mixed, wire] =
            [(-128, 128), (0, -128), (128, 128)].map(|(x, y)| far.at_cell(CellPos::new(x, y))[2]);
        assert!(heads > mixed + 15 && mixed > wire + 15, "{heads} {mixed} {wire} at {zoom}");
    }
}

#[test]
fn a_hexagon_has_its_six_neighbours_all_equally_near() {
    let ring = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
    let cells = ring.into_iter().map(|(x, y)| CellPos::new(x, y)).collect();
    let mut board = gpu::board(&cells, "B2/S34H".parse().unwrap(), Grid::PLANE);
    let pixels = Pixels::new(200, 200);
    let scene = Scene::new(Camera::on_cell(CellPos::default(), 40.0), pixels);
    let picture = Picture::of(&mut board, Scene { tiling: Tiling::Hexagons, ..scene });
    let is_lit = |radius: f64, twelfths: u8| {
        let (sine, cosine) = (f64::from(twelfths) * std::f64::consts::FRAC_PI_6).sin_cos();
        let [x, y] = [cosine, sine].map(|part| (100.0 + 40.0 * radius * part) as usize);
        picture.rgba[4 * (y * 200 + x) + 1] > 180
    };
    for twelfths in (0..12).step_by(2) {
        assert!(!is_lit(0.4, twelfths) && is_lit(0.62, twelfths) && is_lit(1.38, twelfths));
        assert!(!is_lit(1.6, twelfths) && !is_lit(1.4, twelfths + 1));
    }
}

#[test]
fn a_triangle_is_drawn_where_a_click_finds_it() {
    let rule: Rule = "R1,C0,S3-6,B4-5,NL".parse().unwrap();
    let pixels = Pixels::new(160, 160);
    // The origin is an even cell on the plane, and an odd one on this torus.
    for (grid, points_down) in [(Grid::PLANE, true), (Grid::torus(42, 40).unwrap(), false)] {
        let mut board = gpu::board(&Cells::from_iter([CellPos::default()]), rule.clone(), grid);
        let (camera, tiling) = (Camera::on_cell(CellPos::default(), 60.0), Tiling::of(&rule, grid));
        let picture = Picture::of(&mut board, Scene { tiling, ..Scene::new(camera, pixels) });
        let mut lit = [0; 2];
        for (index, rgba) in picture.rgba.chunks(4).enumerate().filter(|(_, rgba)| rgba[1] > 180) {
            let pixel = PixelPos { x: (index % 160) as f64 + 0.5, y: (index / 160) as f64 + 0.5 };
            let point = camera.point_at(tiling.unslanted(pixel, pixels), pixels);
            assert_eq!(tiling.cell_at(point), CellPos::default(), "{pixel:?} is {rgba:?}");
            lit[index / 160 / 80] += 1;
        }
        let [base, tip] = if points_down { lit } else { [lit[1], lit[0]] };
        assert!(base > 3500 && (600..base / 3).contains(&tip), "{lit:?}");
    }
}

#[test]
fn every_engine_draws_the_same_picture() {
    let soup = Soup { width: 900, height: 700, density: 0.4, seed: 5 };
    let torus = Grid::torus(900, 700).unwrap();
    for (kind, rule, grid) in [
        (EngineKind::HashLife, "B3/S23", Grid::PLANE),
        (EngineKind::Cpu, "B3/S23", Grid::PLANE),
        (EngineKind::Cpu, "B3/S23", torus),
        (EngineKind::Cpu, "B2/S345/C4", torus),
        (EngineKind::HashLife, "B2/S345/C4", Grid::PLANE),
        (EngineKind::Cpu, "R2,C0,S5-9,B7-8", torus),
    ] {
        let mut board = Board::random(gpu::choosing(), &soup, grid, rule.parse().unwrap()).unwrap();
        board.step(240).unwrap();
        for (view, zoom) in
            [(View::Cells, 9.0), (View::Cells, 0.2), (View::Activity, 1.0), (View::Activity, 0.2)]
        {
            let scene = Scene { view, ..scene(CellPos::new(40, -30), zoom, 240, 200) };
            let [ours, theirs] = [EngineKind::Gpu, kind].map(|kind| {
                board.switch_to(kind).unwrap();
                Picture::of(&mut board, scene)
            });
            let apart =
                ours.greens().zip(theirs.greens()).map(|(ours, theirs)| (ours - theirs).abs());
            let apart = apart.sum::<f64>() / 48_000.0;
            // Far out, their texels lie on different lattices.
            let allowed = if zoom < 1.0 { 12.0 } else { 1.0 };
            let case = format!("{kind:?} on {rule}{grid} at {zoom}");
            assert!(apart < allowed && ours.mean_green() > 10.0, "{apart} for {case}");
            assert!((ours.mean_green() / theirs.mean_green() - 1.0).abs() < 0.1, "{case}");
        }
    }
}

#[test]
fn cells_are_drawn_exactly_at_the_edge_of_the_plane() {
    let far = CellPos::new((1 << 62) - 40, 40 - (1 << 62));
    let cells = gpu::named("pulsar", far.x, far.y);
    let pattern = gpu::pattern(cells.clone(), Rule::LIFE, Grid::PLANE);
    let mut board = Board::new(gpu::choosing(), &pattern).unwrap();
    let picture = Picture::of(&mut board, scene(far, 7.0, 800, 800));
    assert_shows(&picture, &cells, CellRect::spanning(far, far).padded(12));
}

#[test]
fn the_general_shader_draws_what_each_special_one_does() {
    let context = gpu::own(None);
    let (gpu, pixels) = (context.gpu().unwrap().clone(), Pixels::new(96, 64));
    let cases = [
        ("B3/S23", View::Cells, 9.0, false),
        ("B3/S23", View::Age, 9.0, true),
        ("B3/S23", View::Activity, 0.5, true),
        ("B2/S345/C4", View::Cells, 1.0, false),
        ("B2/S34H", View::Cells, 9.0, false),
        ("R1,C0,S3-6,B4-5,NL", View::Cells, 9.0, false),
    ];
    for (rule, view, zoom, repeats) in cases {
        let soup = Soup { width: 50, height: 50, density: 0.4, seed: 1 };
        let rule: Rule = rule.parse().unwrap();
        let mut board =
            Board::random(&context, &soup, Grid::torus(50, 50).unwrap(), rule.clone()).unwrap();
        board.step(3).unwrap();
        let camera = Camera::on_cell(CellPos::new(22, 0), zoom);
        let scene = Scene {
            view,
            repeats,
            tiling: Tiling::of(&rule, Grid::PLANE),
            ..Scene::new(camera, pixels)
        };
        while scene.contrast().is_some() && !board.prepare_activity(None).unwrap() {}
        let (mut maker, mut easing) = (FieldMaker::default(), Easing::default());
        maker.fill(&mut board, &scene, 0).unwrap();
        let field = maker.finish(board.grid(), true).unwrap();
        easing.follow(&field, 0.0, 0.0);
        let prompt = Composer::non_blocking(&gpu, PICTURE_FORMAT, &Arc::default());
        let [general, special] = [prompt, Composer::new(&gpu, PICTURE_FORMAT)].map(|composer| {
            let (target, mut encoder) = (picture_target(&gpu, pixels), gpu.encoder("test"));
            let mut pass = begin_pass(&mut encoder, &target, scene.palette);
            composer.draw(&mut pass, &field, &scene, &easing).unwrap();
            drop(pass);
            gpu.read_texture(encoder, target.texture()).unwrap()
        });
        assert!(general.iter().zip(&special).all(|(a, b)| a.abs_diff(*b) <= 1), "{rule} {view:?}");
        assert!(special.chunks(4).any(|pixel| pixel[..3].iter().any(|&level| level > 100)));
    }
}

#[test]
fn looking_ahead_over_the_tiles_in_view_gives_the_same_activity() {
    let corner = CellPos::new(-1045, 1020);
    for (centre, repeats) in [(CellPos::new(300, -200), false), (corner, true), (corner, false)] {
        // The torus ends in thin tiles, which borrow cells from their neighbours.
        let soup = Soup { width: 2085, height: 2050, density: 0.4, seed: 1 };
        let grid = Grid::torus(2085, 2050).unwrap();
        let scene = Scene { view: View::Activity, repeats, ..scene(centre, 2.0, 300, 200) };
        let [mut whole, mut partial] = [(); 2].map(|()| {
            let mut board = Board::random(gpu::shared(), &soup, grid, Rule::LIFE).unwrap();
            board.step(13).unwrap();
            board
        });
        while !scene.prepare_activity(&mut partial).unwrap() {}
        let elsewhere = Scene { camera: Camera::on_cell(CellPos::new(-500, 0), 2.0), ..scene };
        assert!(!scene.lacks_contrast(&partial) && elsewhere.lacks_contrast(&partial));
        while !whole.prepare_activity(None).unwrap() {}
        assert!(frame_of(&mut partial, &scene) == frame_of(&mut whole, &scene));
        for board in [&mut partial, &mut whole] {
            board.step(24).unwrap();
        }
        assert_eq!(partial.counts().unwrap(), whole.counts().unwrap());
    }
}

/// Draws one field as the window does, with whatever heat the board has prepared.
fn frame_of(board: &mut Board, scene: &Scene) -> Vec<u8> {
    let gpu = board.context().gpu().unwrap().clone();
    let (mut maker, mut easing) = (FieldMaker::default(), Easing::default());
    maker.fill(board, scene, 0).unwrap();
    let field = maker.finish(board.grid(), true).unwrap();
    easing.follow(&field, 0.0, 0.0);
    let (target, mut encoder) = (picture_target(&gpu, scene.pixels), gpu.encoder("test"));
    let mut pass = begin_pass(&mut encoder, &target, scene.palette);
    Composer::new(&gpu, PICTURE_FORMAT).draw(&mut pass, &field, scene, &easing).unwrap();
    drop(pass);
    gpu.read_texture(encoder, target.texture()).unwrap()
}

#[test]
fn a_wide_window_is_drawn_whole_on_an_adapter_with_small_textures() {
    // On OpenGL the devices of one adapter share their state, so a second would spoil other tests.
    let own = gpu::own(None);
    let adapter = own.gpu().unwrap().adapter();
    let limits = wgpu::Limits { max_texture_dimension_2d: 4096, ..adapter.limits() };
    let small = crate::Gpu::open_adapter(adapter, limits, &Default::default()).unwrap();
    for (engine, zoom) in [(EngineKind::Gpu, 0.8), (EngineKind::Cpu, 0.41), (EngineKind::Gpu, 2.0)]
    {
        let soup = Soup { width: 10_000, height: 200, density: 1.0, seed: 1 };
        let context = crate::Context::from(&small).with_engine(engine);
        let mut board = Board::random(&context, &soup, Grid::PLANE, Rule::LIFE).unwrap();
        let rgba = frame_of(&mut board, &scene(CellPos::new(0, 0), zoom, 3840, 16));
        assert!(rgba.chunks(4).all(|pixel| pixel[1] > 100), "{engine:?} at {zoom}");
    }
}

#[test]
fn no_zoom_of_the_activity_view_compiles_a_kernel_after_the_warm_up() {
    let context = gpu::own(None);
    let soup = Soup { width: 4096, height: 4096, density: 0.5, seed: 1 };
    let mut board =
        Board::random(&context, &soup, Grid::torus(4096, 4096).unwrap(), Rule::LIFE).unwrap();
    board.warm_up();
    board.counts().unwrap();
    crate::render::warm_up_activity(&mut board).unwrap();
    let compiled = context.gpu().unwrap().pipeline_count();
    let mut maker = FieldMaker::default();
    for halvings in 0..14 {
        let camera = scene(CellPos::default(), 36.0 / f64::from(1 << halvings), 640, 400);
        let scene = Scene { view: View::Activity, ..camera };
        board.step(1).unwrap();
        while !scene.prepare_activity(&mut board).unwrap() {}
        maker.fill(&mut board, &scene, 0).unwrap();
        maker.finish(board.grid(), true).unwrap();
    }
    assert_eq!(context.gpu().unwrap().pipeline_count(), compiled);
}
