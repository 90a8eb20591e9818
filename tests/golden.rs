//! Compares pictures drawn through the public API with those in `tests/golden`.
//!
//! After a deliberate change to the renderer, renew the files with
//! `TEEM_RENEW_GOLDEN=1 cargo test --test golden`, and look at each one before committing it.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use teem::{Board, Context, EngineKind, GpuOptions, Grid, PictureOptions, Soup, View};

const WIDTH: u32 = 72;
const HEIGHT: u32 = 48;

/// Drivers round and filter differently, so a pixel counts as changed only if one of its channels
/// differs by more than this many of its 255 levels.
const MAX_LEVELS: u8 = 8;

/// This many pixels may change, which allows for an edge that falls exactly between two pixels.
const MAX_CHANGED_PIXELS: usize = 8;

static CONTEXT: LazyLock<Context> = LazyLock::new(|| Context::new(&GpuOptions::default()));

struct Case {
    name: &'static str,
    rule: &'static str,
    /// HashLife runs the soup on the plane, and the GPU runs it on a torus.
    engine: EngineKind,
    /// The soup has this many cells for each pixel of the picture, along each side.
    cells_per_pixel: f64,
    generation: u64,
    view: View,
}

const CLOSE_UP: Case = Case {
    name: "close-up",
    rule: "B3/S23",
    engine: EngineKind::Gpu,
    cells_per_pixel: 1.0 / 12.0,
    generation: 1,
    view: View::Cells,
};

const CASES: [Case; 5] = [
    CLOSE_UP,
    Case { name: "far-out", cells_per_pixel: 8.0, generation: 100, ..CLOSE_UP },
    Case {
        name: "activity",
        cells_per_pixel: 1.0,
        generation: 200,
        view: View::Activity,
        ..CLOSE_UP
    },
    Case {
        name: "many-states",
        rule: "B2/S345/C4",
        cells_per_pixel: 0.5,
        generation: 30,
        ..CLOSE_UP
    },
    Case {
        name: "hashlife",
        engine: EngineKind::HashLife,
        cells_per_pixel: 0.5,
        generation: 100,
        ..CLOSE_UP
    },
];

impl Case {
    fn draw(&self, generation: u64, path: &Path) {
        let [width, height] =
            [WIDTH, HEIGHT].map(|side| (f64::from(side) * self.cells_per_pixel) as u32);
        let soup = Soup { width, height, density: 0.35, seed: 1 };
        let grid = match self.engine {
            EngineKind::HashLife => Grid::PLANE,
            _ => Grid::torus(width.into(), height.into()).unwrap(),
        };
        let context = CONTEXT.with_engine(self.engine);
        let mut board = Board::random(&context, &soup, grid, self.rule.parse().unwrap()).unwrap();
        board.step(generation).unwrap();
        assert_eq!(board.engine(), self.engine);

        let mut options = PictureOptions::default();
        options.width = WIDTH;
        options.height = HEIGHT;
        options.zoom = Some(1.0 / self.cells_per_pixel);
        options.view = self.view;
        teem::save_picture(&mut board, &options, path).unwrap();
    }

    fn golden_path(&self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/golden/{}.png", self.name))
    }

    /// The new picture stays in Cargo's folder for temporary files, to be looked at after a failure.
    fn drawn_path(&self, generation: u64) -> PathBuf {
        Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}-{generation}.png", self.name))
    }

    /// Draws `generation`, and counts the pixels that differ from the golden picture.
    fn changed_pixels(&self, generation: u64) -> usize {
        self.draw(generation, &self.drawn_path(generation));
        let drawn = read_rgba(&self.drawn_path(generation));
        let golden = read_rgba(&self.golden_path());
        let differs = |(drawn, golden): &(&[u8], &[u8])| {
            drawn.iter().zip(*golden).any(|(a, b)| a.abs_diff(*b) > MAX_LEVELS)
        };
        drawn.chunks(4).zip(golden.chunks(4)).filter(differs).count()
    }
}

fn read_rgba(path: &Path) -> Vec<u8> {
    let file = BufReader::new(File::open(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut rgba = vec![0; 4 * (WIDTH * HEIGHT) as usize];
    let frame = reader.next_frame(&mut rgba).unwrap();
    assert_eq!(
        (frame.width, frame.height, frame.color_type),
        (WIDTH, HEIGHT, png::ColorType::Rgba)
    );
    rgba
}

fn is_renewing() -> bool {
    std::env::var_os("TEEM_RENEW_GOLDEN").is_some()
}

#[test]
fn each_picture_matches_its_golden_file() {
    for case in &CASES {
        if is_renewing() {
            case.draw(case.generation, &case.golden_path());
        }
        let changed = case.changed_pixels(case.generation);
        let path = case.drawn_path(case.generation);
        assert!(changed <= MAX_CHANGED_PIXELS, "{changed} pixels changed in {}", path.display());
    }
}

#[test]
fn the_tolerance_does_not_pass_the_next_generation() {
    // The other test is rewriting the files.
    if is_renewing() {
        return;
    }
    for case in &CASES {
        let changed = case.changed_pixels(case.generation + 1);
        assert!(
            changed > 10 * MAX_CHANGED_PIXELS,
            "only {changed} pixels changed in {}",
            case.name
        );
    }
}
