//! Checks drawn pictures against the cells that they show.

use crate::engine::{Board, Context, EngineKind};
use crate::gpu::Gpu;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::render::camera::{Camera, Pixels};
use crate::render::export::PictureMaker;
use crate::render::{Scene, View};
use anyhow::{Result, ensure};

const PIXELS: Pixels = Pixels::new(192, 192);

/// This is the side of the soup, which lies in empty space.
const SIDE: u32 = 2000;

struct Picture {
    camera: Camera,
    rgba: Vec<u8>,
}

impl Picture {
    fn of(board: &mut Board, zoom: f64, view: View) -> Result<Self> {
        let camera = Camera::on_cell(CellPos::default(), zoom).snapped(PIXELS);
        let scene = Scene { view, ..Scene::new(camera, PIXELS) };
        let mut maker = PictureMaker::new(board.context().gpu()?, scene, false)?;
        Ok(Self { camera, rgba: maker.draw(board, &Progress::default())?.into() })
    }

    /// Returns the strongest channel of the pixel in the middle of a cell.
    fn brightness(&self, cell: CellPos) -> u8 {
        let corner = self.camera.pixel_of(cell, PIXELS);
        let [x, y] = [corner.x, corner.y].map(|at| (at + self.camera.zoom / 2.0) as usize);
        let pixel = &self.rgba[4 * (y * PIXELS.width as usize + x)..][..3];
        pixel.iter().copied().max().unwrap_or(0)
    }
}

fn soup(gpu: &Gpu, engine: EngineKind) -> Result<Board> {
    let soup = Soup { width: SIDE, height: SIDE, density: 0.4, seed: 26 };
    Ok(Board::random(Context::from(gpu).with_engine(engine), &soup, Grid::PLANE, Rule::LIFE)?)
}

/// Checks that each cell is drawn bright if it is alive, and dark if it is dead.
pub(super) fn close_up(gpu: &Gpu, engine: EngineKind) -> Result<()> {
    let mut board = soup(gpu, engine)?;
    let picture = Picture::of(&mut board, 6.0, View::Cells)?;
    let rect = CellRect::centred(28, 28);
    let cells = board.read_rect(rect)?;
    for cell in rect.cells() {
        let brightness = picture.brightness(cell);
        let is_right = if cells.contains(cell) { brightness > 200 } else { brightness < 60 };
        ensure!(is_right, "the cell at ({}, {}) has brightness {brightness}", cell.x, cell.y);
    }
    Ok(())
}

/// Checks that a soup glows against empty space, at each scale from which the engine makes a field.
pub(super) fn far_out(gpu: &Gpu) -> Result<()> {
    let mut board = soup(gpu, EngineKind::Gpu)?;
    for zoom in [0.04, 0.005] {
        let picture = Picture::of(&mut board, zoom, View::Activity)?;
        let beyond = CellPos::new((90.0 / zoom) as i64, 0);
        let [soup, space] = [CellPos::default(), beyond].map(|cell| picture.brightness(cell));
        ensure!(
            soup > 100 && space < 60,
            "at zoom {zoom} the soup has brightness {soup}, and empty space {space}"
        );
    }
    Ok(())
}
