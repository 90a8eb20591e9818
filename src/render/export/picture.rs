//! Draws a board into pixels on the host. A large picture is drawn in sections, so that any GPU can
//! draw it and its GPU memory stays small.

use super::error::ExportError;
use crate::engine::{Board, BoardError, Contrast};
use crate::gpu::{Gpu, Texture};
use crate::life::progress::Progress;
use crate::render::camera::{Camera, PixelPos, Pixels};
use crate::render::exposure::Exposure;
use crate::render::shaders::Sample;
use crate::render::{
    Composer, Easing, FieldMaker, PICTURE_FORMAT, Scene, begin_pass, picture_target,
};

const MAX_SECTION: Pixels = Pixels::new(1920, 1088);

pub(crate) struct PictureMaker {
    gpu: Gpu,
    scene: Scene,
    composer: Composer,
    target: Texture,
    /// The top left pixel of each section.
    sections: Vec<[u32; 2]>,
    /// There is one maker for each section, or else one that they all share.
    fields: Vec<FieldMaker>,
    /// The samples from every section of the next picture, which share one exposure.
    samples: Vec<Sample>,
    easing: Easing,
    rgba: Vec<u8>,
    /// The generation at which the board began.
    pub first_generation: u64,
}

impl PictureMaker {
    /// Up to this many sections can keep their fields from one frame to the next.
    const MAX_KEPT_FIELDS: usize = 4;

    /// `is_film` lets trails and ages last between calls to [`Self::draw`], if memory allows.
    pub fn new(gpu: &Gpu, scene: Scene, is_film: bool) -> Result<Self, ExportError> {
        let Pixels { width, height } = scene.pixels;
        ExportError::check_size(scene.pixels)?;
        let starts = |side: u32, section: u32| (0..side).step_by(section as usize);
        let row = |y: u32| starts(width, MAX_SECTION.width).map(move |x| [x, y]);
        let sections = Vec::from_iter(starts(height, MAX_SECTION.height).flat_map(row));
        let remembers = is_film && sections.len() <= Self::MAX_KEPT_FIELDS;
        let fields = (0..if remembers { sections.len() } else { 1 }).map(|_| FieldMaker::default());
        let section_pixels =
            Pixels::new(width.min(MAX_SECTION.width), height.min(MAX_SECTION.height));
        Ok(Self {
            gpu: gpu.clone(),
            scene,
            composer: Composer::new(gpu, PICTURE_FORMAT),
            target: picture_target(gpu, section_pixels),
            fields: fields.collect(),
            sections,
            samples: Vec::new(),
            easing: Easing::default(),
            first_generation: 0,
            rgba: vec![0; 4 * width as usize * height as usize],
        })
    }

    pub fn sections(&self) -> std::ops::Range<usize> {
        0..self.sections.len()
    }

    /// Says whether each section keeps its field from one frame to the next.
    pub fn keeps_fields(&self) -> bool {
        self.fields.len() == self.sections.len()
    }

    /// Returns the last picture, as rows of RGBA pixels.
    pub fn rgba(&mut self) -> &mut [u8] {
        &mut self.rgba
    }

    pub fn pixels(&self) -> Pixels {
        self.scene.pixels
    }

    /// Sets the scene of the next picture, which must be of the same size.
    pub fn set_scene(&mut self, scene: Scene) {
        self.scene = scene;
    }

    /// Makes the next picture without regard to the last.
    pub fn forget(&mut self) {
        self.fields.iter_mut().for_each(FieldMaker::forget);
    }

    pub fn draw(&mut self, board: &mut Board, progress: &Progress) -> Result<&[u8], BoardError> {
        for section in self.sections() {
            progress.check()?;
            self.meter(section, board)?;
        }
        self.expose(board.generation(), f32::INFINITY);
        for section in self.sections() {
            progress.check()?;
            self.draw_section(section, board)?;
        }
        Ok(&self.rgba)
    }

    /// Fills a section's field with this generation, so that its trails and ages take it in.
    /// Returns the section's scene and its maker.
    pub fn observe(
        &mut self,
        section: usize,
        board: &mut Board,
    ) -> Result<(Scene, &mut FieldMaker), BoardError> {
        while self.scene.contrast() == Some(Contrast::Activity) && !board.prepare_activity(None)? {}
        let whole = self.scene;
        let pixels = Pixels::new(self.target.texture().width(), self.target.texture().height());
        let [x, y] = self.sections[section].map(f64::from);
        let middle = pixels.middle();
        let middle = PixelPos { x: x + middle.x, y: y + middle.y };
        let middle = whole.tiling.unslanted(middle, whole.pixels);
        let camera = Camera { centre: whole.camera.point_at(middle, whole.pixels), ..whole.camera };
        let whole_middle = whole.pixels.middle();
        let x = whole.focus.x + whole_middle.x - middle.x;
        let focus = PixelPos { x, y: whole.focus.y + whole_middle.y - middle.y };
        let scene = Scene { camera, pixels, focus, ..whole };
        let maker = section % self.fields.len();
        self.fields[maker].fill(board, &scene, self.first_generation)?;
        Ok((scene, &mut self.fields[maker]))
    }

    /// Samples a section for the next [exposure](Self::expose).
    pub fn meter(&mut self, section: usize, board: &mut Board) -> Result<(), BoardError> {
        let (_, maker) = self.observe(section, board)?;
        maker.finish(board.grid(), true)?;
        let samples = maker.samples().to_vec();
        self.samples.extend(samples);
        self.leave_section();
        Ok(())
    }

    /// Moves the exposure towards what has been metered, and the fade towards this generation, by
    /// `seconds`.
    pub fn expose(&mut self, generation: u64, seconds: f32) {
        let fade_seconds = if self.keeps_fields() { self.scene.fade_seconds } else { 0.0 };
        self.easing.fade(generation, fade_seconds, seconds);
        let samples = std::mem::take(&mut self.samples);
        self.easing.adapt(Exposure::measure(&samples, self.scene.contrast().is_some()), seconds);
    }

    fn leave_section(&mut self) {
        if !self.keeps_fields() {
            self.fields[0].forget();
        }
    }

    pub fn draw_section(&mut self, section: usize, board: &mut Board) -> Result<(), BoardError> {
        let (scene, maker) = self.observe(section, board)?;
        let field = maker.finish(board.grid(), true)?;
        let mut encoder = self.gpu.encoder("export");
        let mut pass = begin_pass(&mut encoder, &self.target, scene.palette);
        self.composer.draw(&mut pass, &field, &scene, &self.easing)?;
        drop(pass);
        let pixels = self.gpu.read_texture(encoder, self.target.texture())?;
        paste((&pixels, scene.pixels), self.sections[section], (&mut self.rgba, self.scene.pixels));
        self.leave_section();
        Ok(())
    }
}

/// Copies one picture's RGBA rows into another at `[x, y]`, as far as they fit.
pub(crate) fn paste(part: (&[u8], Pixels), [x, y]: [u32; 2], whole: (&mut [u8], Pixels)) {
    let rows = whole.0.chunks_mut(4 * whole.1.width as usize).skip(y as usize);
    for (row, drawn) in rows.zip(part.0.chunks(4 * part.1.width as usize)) {
        let row = row.get_mut(4 * x as usize..).unwrap_or_default();
        let length = drawn.len().min(row.len());
        row[..length].copy_from_slice(&drawn[..length]);
    }
}
