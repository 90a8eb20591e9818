//! Draws a board into pixels on the host, one pane at a time, so that any GPU can and memory follows
//! the picture.

use super::{ExportError, LONGEST_SIDE};
use crate::engine::{Board, BoardError, Contrast};
use crate::gpu::{Gpu, Texture};
use crate::life::progress::Progress;
use crate::render::camera::{Camera, PixelPos, Pixels};
use crate::render::{
    Composer, Field, FieldMaker, PICTURE_FORMAT, Scene, View, begin_pass, picture_target,
};

const PANE: Pixels = Pixels::new(1920, 1088);

pub(crate) struct PictureMaker {
    gpu: Gpu,
    scene: Scene,
    composer: Composer,
    target: Texture,
    /// Each pane's top left pixel.
    panes: Vec<[u32; 2]>,
    /// One for each pane, or one that they all share.
    fields: Vec<FieldMaker>,
    rgba: Vec<u8>,
}

impl PictureMaker {
    /// Up to this many panes can remember their fields from one frame to the next.
    const MOST_REMEMBERED: usize = 4;

    /// `is_film` lets trails and damping last between calls to [`Self::draw`], if memory allows.
    pub fn new(gpu: &Gpu, scene: Scene, is_film: bool) -> Result<Self, ExportError> {
        let Pixels { width, height } = scene.pixels;
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(ExportError::Size);
        }
        let starts = |side: u32, pane: u32| (0..side).step_by(pane as usize);
        let row = |y: u32| starts(width, PANE.width).map(move |x| [x, y]);
        let panes = Vec::from_iter(starts(height, PANE.height).flat_map(row));
        let fades = scene.view == View::Trails || scene.damping > 0.0;
        let remembers = is_film && fades && panes.len() <= Self::MOST_REMEMBERED;
        let fields = (0..if remembers { panes.len() } else { 1 }).map(|_| FieldMaker::default());
        Ok(Self {
            gpu: gpu.clone(),
            scene,
            composer: Composer::new(gpu, PICTURE_FORMAT),
            target: picture_target(
                gpu,
                Pixels::new(width.min(PANE.width), height.min(PANE.height)),
            ),
            fields: fields.collect(),
            panes,
            rgba: vec![0; 4 * width as usize * height as usize],
        })
    }

    pub fn panes(&self) -> std::ops::Range<usize> {
        0..self.panes.len()
    }

    /// Whether a pane's field is still its own when its turn comes again.
    pub fn remembers(&self) -> bool {
        self.fields.len() == self.panes.len()
    }

    /// Rows of RGBA pixels.
    pub fn rgba(&self) -> &[u8] {
        &self.rgba
    }

    pub fn draw(&mut self, board: &mut Board, progress: &Progress) -> Result<&[u8], BoardError> {
        for pane in self.panes() {
            progress.check()?;
            self.draw_pane(pane, board)?;
        }
        Ok(&self.rgba)
    }

    /// Lets a pane's trails and damping see this generation.
    pub fn observe(
        &mut self,
        pane: usize,
        board: &mut Board,
    ) -> Result<(Field, Scene), BoardError> {
        while self.scene.contrast() == Some(Contrast::Activity)
            && !board.engine.prepare_activity()?
        {}
        let whole = self.scene.exposed_for(board.population()?, board.grid());
        let pixels = Pixels::new(self.target.texture().width(), self.target.texture().height());
        let ([x, y], middle) = (self.panes[pane].map(f64::from), pixels.middle());
        let middle = PixelPos { x: x + middle.x, y: y + middle.y };
        let camera = Camera { centre: whole.camera.point_at(middle, whole.pixels), ..whole.camera };
        let (scene, maker) = (Scene { camera, pixels, ..whole }, pane % self.fields.len());
        Ok((self.fields[maker].make(&mut *board.engine, &scene)?.0, scene))
    }

    pub fn draw_pane(&mut self, pane: usize, board: &mut Board) -> Result<(), BoardError> {
        let (field, scene) = self.observe(pane, board)?;
        let mut encoder = self.gpu.encoder("export");
        let mut pass = begin_pass(&mut encoder, &self.target, scene.palette);
        self.composer.draw(&mut pass, &field, &scene)?;
        drop(pass);
        let pixels = self.gpu.read_texture(encoder, self.target.texture())?;
        let [x, y] = self.panes[pane].map(|at| at as usize);
        let rows = self.rgba.chunks_mut(4 * self.scene.pixels.width as usize).skip(y);
        for (row, drawn) in rows.zip(pixels.chunks(4 * scene.pixels.width as usize)) {
            let length = drawn.len().min(row.len() - 4 * x);
            row[4 * x..][..length].copy_from_slice(&drawn[..length]);
        }
        if !self.remembers() {
            self.fields[0].forget();
        }
        Ok(())
    }
}
