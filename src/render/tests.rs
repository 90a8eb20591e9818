//! Rendered pixels, checked against the cells.

use crate::engine::Board;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::PictureMaker;
use crate::render::{Scene, View};
use crate::testing::gpu;

struct Picture {
    scene: Scene,
    rgba: Vec<u8>,
}

impl Picture {
    fn of(board: &mut Board, scene: Scene) -> Self {
        Self {
            scene,
            rgba: PictureMaker::new(board.gpu(), scene, false)
                .unwrap()
                .draw(board, &Progress::default())
                .unwrap()
                .into(),
        }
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
        assert!(
            if cells.contains(cell) { green > 230 } else { green < 40 },
            "{cell:?} is {green} at {:?}",
            picture.scene.camera
        );
    }
}

#[test]
fn every_cell_is_drawn_where_the_camera_says() {
    let mut board = gpu::torus_soup(333, 0.4, 2);
    board.step(13).unwrap();
    let cells = gpu::cells_of(&mut board);
    for zoom in [1.0, 2.0, 3.3, 7.5, 64.0] {
        let (centre, reach) = (CellPos::new(42, -38), (120.0 / zoom) as i64);
        assert_shows(
            &Picture::of(&mut board, scene(centre, zoom, 400, 400)),
            &cells,
            CellRect::spanning(centre, centre).grown(reach),
        );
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
    // A multiple of ten, where the bold grid lines fall alike.
    let (near, far) = (draw(0), draw((1 << 36) / 10 * 10));
    assert!(near.iter().zip(&far).all(|(near, far)| near.abs_diff(*far) <= 1));
}

#[test]
fn density_is_readable_and_alike_at_every_distant_zoom() {
    let mut boards = [0.0, 0.029, 0.15, 0.5].map(|density| gpu::torus_soup(8192, density, 1));
    let mut ash = Vec::new();
    for cells_per_pixel in [4.0, 8.0, 16.0, 32.0, 64.0, 128.0, 256.0] {
        let scene = scene(CellPos::default(), 1.0 / cells_per_pixel, 24, 24);
        let means = boards.each_mut().map(|board| Picture::of(board, scene).mean_green());
        assert!(
            means.windows(2).all(|pair| pair[1] > pair[0] + 20.0) && means[3] < 225.0,
            "{means:?} at {cells_per_pixel}"
        );
        ash.push(means[1]);
    }
    assert!(ash.windows(2).all(|pair| (pair[0] - pair[1]).abs() < 10.0), "{ash:?}");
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
        let mut maker = PictureMaker::new(gpu::shared(), scene, true).unwrap();
        for generations in [0, 1, 600, 1200] {
            board.step(generations).unwrap();
            assert!(
                maker.draw(&mut board, &Progress::default()).unwrap()
                    == Picture::of(&mut board, scene).rgba
            );
        }
    }
}

#[test]
fn no_picture_depends_on_the_tuning_or_on_how_its_generation_was_reached() {
    let mut pictures = Vec::new();
    for (tuning, steps) in gpu::tunings().into_iter().zip([[60, 0], [1, 59], [42, 18]]) {
        let mut board = gpu::torus_soup(633, 0.4, 2);
        board.engine.set_tuning(tuning);
        for generations in steps {
            board.step(generations).unwrap();
            pictures.push([2.0, 0.1].map(|zoom| {
                let scene =
                    Scene { view: View::Activity, ..scene(CellPos::default(), zoom, 300, 300) };
                Picture::of(&mut board, scene).rgba
            }));
        }
    }
    assert!(pictures[1][0].chunks(4).any(|pixel| is_hot([pixel[0], pixel[1], pixel[2]])));
    assert!(pictures[1] == pictures[3] && pictures[1] == pictures[5]);
}

#[test]
fn thin_last_tiles_of_a_torus_are_drawn_as_within_dead_edges() {
    let soup = crate::Soup { width: 419, height: 259, density: 0.3, seed: 4 };
    let grids = [Grid::torus(419, 259), Grid::dead_edges(419, 259)].map(Result::unwrap);
    let mut boards =
        grids.map(|grid| Board::random(gpu::shared(), &soup, grid, Rule::LIFE).unwrap());
    for zoom in [1.0, 0.25, 0.1, 0.07, 0.02, 0.005] {
        let scene = scene(CellPos::default(), zoom, 420, 260);
        let [torus, walled] = boards.each_mut().map(|board| Picture::of(board, scene).rgba);
        assert!(torus == walled, "at {zoom}");
    }
}

fn is_hot([red, _, blue]: [u8; 3]) -> bool {
    red > 100 && red > blue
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
        for (zoom, x) in [4.0, 0.2, 0.06]
            .into_iter()
            .flat_map(|zoom| [-3000, -1000, 1000, 3000].map(|x| (zoom, x)))
        {
            let picture = Picture::of(
                &mut board,
                Scene { view: View::Activity, ..scene(CellPos::new(x, 0), zoom, 96, 96) },
            );
            let has_heat =
                picture.rgba.chunks(4).any(|pixel| is_hot([pixel[0], pixel[1], pixel[2]]));
            assert_eq!(
                has_heat,
                x == -3000,
                "at x {x}, zoom {zoom}, generation {}",
                board.generation()
            );
        }
    }
}

#[test]
fn trails_lie_behind_a_ship_and_fade() {
    let mut board = gpu::board(&gpu::named("glider", 0, 0), Rule::LIFE, Grid::PLANE);
    let scene = Scene { view: View::Trails, ..scene(CellPos::new(12, 12), 4.0, 200, 200) };
    let mut maker = PictureMaker::new(gpu::shared(), scene, true).unwrap();
    for _ in 0..80 {
        maker.observe(0, &mut board).unwrap();
        board.step(1).unwrap();
    }
    let picture =
        Picture { scene, rgba: maker.draw(&mut board, &Progress::default()).unwrap().into() };
    let red = |along: i64| picture.at_cell(CellPos::new(along, along))[0];
    assert!(red(17) > red(8) && red(8) > red(28), "{:?}", [17, 8, 28].map(red));
}

#[test]
fn damping_steadies_a_flashing_rule() {
    let swing = |damping: f32| {
        let mut board =
            gpu::board(&Cells::new(), "B0/S".parse().unwrap(), Grid::torus(64, 64).unwrap());
        let scene = Scene { damping, ..scene(CellPos::default(), 1.0, 32, 32) };
        let mut maker = PictureMaker::new(gpu::shared(), scene, true).unwrap();
        let means = Vec::from_iter((0..30).map(|_| {
            board.step(1).unwrap();
            Picture { scene, rgba: maker.draw(&mut board, &Progress::default()).unwrap().into() }
                .mean_green()
        }));
        (means[29] - means[28]).abs()
    };
    assert!(swing(0.0) > 200.0 && swing(0.9) < 25.0);
}
