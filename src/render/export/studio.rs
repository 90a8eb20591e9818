//! Draws a board into pixels on the host, in panes small enough for any GPU.

use super::{ExportError, LONGEST_SIDE};
use crate::engine::{Board, BoardError, Contrast};
use crate::gpu::Gpu;
use crate::life::progress::Progress;
use crate::render::camera::{Camera, PixelPos, Pixels};
use crate::render::{
    Composer, PICTURE_FORMAT, Renderer, Scene, Summaries, begin_pass, picture_target,
};

const PANE_SIDE: u32 = 2048;

pub(crate) struct Studio {
    gpu: Gpu,
    scene: Scene,
    composer: Composer,
    summaries: Summaries,
    panes: Vec<Pane>,
}

struct Pane {
    corner: [u32; 2],
    pixels: Pixels,
    renderer: Renderer,
}

impl Studio {
    pub fn new(gpu: &Gpu, scene: Scene) -> Result<Self, ExportError> {
        let Pixels { width, height } = scene.pixels;
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(ExportError::Size);
        }
        let starts = |side: u32| (0..side).step_by(PANE_SIDE as usize);
        let pane = |x: u32, y: u32| Pane {
            corner: [x, y],
            pixels: Pixels::new(PANE_SIDE.min(width - x), PANE_SIDE.min(height - y)),
            renderer: Renderer::new(gpu),
        };
        Ok(Self {
            gpu: gpu.clone(),
            scene,
            composer: Composer::new(gpu, PICTURE_FORMAT),
            summaries: Summaries::default(),
            panes: starts(height).flat_map(|y| starts(width).map(move |x| pane(x, y))).collect(),
        })
    }

    /// Lets trails and damping see this generation, without drawing it.
    pub fn expose(&mut self, board: &mut Board) -> Result<(), BoardError> {
        (0..self.panes.len()).try_for_each(|index| self.expose_pane(index, board).map(drop))
    }

    /// Rows of RGBA pixels.
    pub fn shoot(&mut self, board: &mut Board, progress: &Progress) -> Result<Vec<u8>, BoardError> {
        let row_bytes = 4 * self.scene.pixels.width as usize;
        let mut picture = vec![0; row_bytes * self.scene.pixels.height as usize];
        for index in 0..self.panes.len() {
            progress.check()?;
            let scene = self.expose_pane(index, board)?;
            let pane = &self.panes[index];
            let target = picture_target(&self.gpu, pane.pixels);
            let mut encoder = self.gpu.encoder("export");
            pane.renderer.draw(
                &mut self.composer,
                &mut begin_pass(&mut encoder, &target, scene.palette),
                &scene,
            );
            let pixels = self.gpu.read_texture(encoder, target.texture())?;
            let [x, y] = pane.corner.map(|at| at as usize);
            for (row, drawn) in picture
                .chunks_mut(row_bytes)
                .skip(y)
                .zip(pixels.chunks(4 * pane.pixels.width as usize))
            {
                row[4 * x..][..drawn.len()].copy_from_slice(drawn);
            }
        }
        Ok(picture)
    }

    fn expose_pane(&mut self, index: usize, board: &mut Board) -> Result<Scene, BoardError> {
        if self.scene.contrast() == Some(Contrast::Activity) {
            board.expose_activity()?;
        }
        let whole = self.scene.exposed_for(board.population()?, board.grid());
        let pane = &mut self.panes[index];
        let middle = pane.pixels.middle();
        let middle = PixelPos {
            x: f64::from(pane.corner[0]) + middle.x,
            y: f64::from(pane.corner[1]) + middle.y,
        };
        let camera = Camera { centre: whole.camera.point_at(middle, whole.pixels), ..whole.camera };
        let scene = Scene { camera, pixels: pane.pixels, ..whole };
        pane.renderer.update(board, &mut self.summaries, &scene);
        Ok(scene)
    }
}
