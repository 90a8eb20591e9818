//! Caches the overlay in a texture, and repaints only where its shapes have changed. While the
//! board runs, only a few readouts change, and painting everything would cost as much as drawing
//! the board.

use crate::gpu::{Gpu, GpuError, LockedDrop};
use crate::render::camera::Pixels;
use crate::render::{Layer, PICTURE_FORMAT, Patch};
use egui::epaint::ClippedShape;
use egui::{Context, FullOutput, Pos2, Rect, TextureId, pos2};

/// Beyond this many, the patches are merged into one.
const MAX_PATCHES: usize = 12;

/// Anti-aliasing reaches this many pixels beyond a shape.
const ANTIALIAS_PIXELS: f32 = 2.0;

pub(super) struct OverlayCache {
    pub renderer: LockedDrop<egui_wgpu::Renderer>,
    gpu: Gpu,
    layer: Option<Layer>,
    /// The pixels in a point when `layer` was painted.
    scale: f32,
    shapes: Vec<ClippedShape>,
}

/// Rectangles of whole pixels that do not overlap.
#[derive(Default)]
struct Patches(Vec<Rect>);

impl Patches {
    fn around<'a>(
        shapes: impl Iterator<Item = &'a ClippedShape>,
        pixels: Pixels,
        scale: f32,
    ) -> Self {
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(pixels.width as f32, pixels.height as f32));
        let rects = shapes.map(|shape| pixels_of(shape, scale).intersect(whole));
        let mut patches = Self::default();
        rects.filter(Rect::is_positive).for_each(|rect| patches.add(rect));
        patches
    }

    fn add(&mut self, mut rect: Rect) {
        let is_full = self.0.len() == MAX_PATCHES;
        while let Some(index) = self.0.iter().position(|known| is_full || known.intersects(rect)) {
            rect = rect.union(self.0.swap_remove(index));
        }
        self.0.push(rect);
    }

    fn scissors(&self) -> Vec<Patch> {
        let patch = |rect: &Rect| {
            [rect.left(), rect.top(), rect.width(), rect.height()].map(|at| at as u32)
        };
        self.0.iter().map(patch).collect()
    }
}

fn pixels_of(clipped: &ClippedShape, scale: f32) -> Rect {
    let seen = (clipped.shape.visual_bounding_rect() * scale)
        .expand(ANTIALIAS_PIXELS)
        .intersect(clipped.clip_rect * scale);
    Rect::from_min_max(seen.min.floor(), seen.max.ceil())
}

/// Returns the shapes of each list that the other does not have at the same position.
fn changed<'a>(before: &'a [ClippedShape], after: &'a [ClippedShape]) -> Vec<&'a ClippedShape> {
    let shared_end =
        before.iter().rev().zip(after.iter().rev()).take_while(|(a, b)| a == b).count();
    let [before, after] = [before, after].map(|shapes| &shapes[..shapes.len() - shared_end]);
    let differing = before.iter().zip(after).filter(|(a, b)| a != b).flat_map(|(a, b)| [a, b]);
    let paired = before.len().min(after.len());
    differing.chain(&before[paired..]).chain(&after[paired..]).collect()
}

impl OverlayCache {
    pub fn new(gpu: &Gpu) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let renderer = egui_wgpu::Renderer::new(&gpu.device(), PICTURE_FORMAT, options);
        let renderer = gpu.locked_drop(renderer);
        Self { renderer, gpu: gpu.clone(), layer: None, scale: 1.0, shapes: Vec::new() }
    }

    /// Takes the shapes and textures out of `output`, and repaints what has changed. `redrawn`
    /// names a texture whose contents were rendered again for this frame.
    pub fn update(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        ctx: &Context,
        output: &mut FullOutput,
        pixels: Pixels,
        redrawn: Option<TextureId>,
    ) -> Result<(), GpuError> {
        let gpu = &self.gpu;
        let scale = output.pixels_per_point;
        let mut replaced = Vec::from_iter(redrawn);
        for (id, deltas) in std::mem::take(&mut output.textures_delta.set) {
            for delta in deltas {
                self.renderer.update_texture(&gpu.device(), &gpu.queue(), id, &delta);
            }
            // The font atlas only gains glyphs, so text that is already painted stays valid.
            if id != TextureId::default() {
                replaced.push(id);
            }
        }
        let is_rescaled = std::mem::replace(&mut self.scale, scale) != scale;
        if self.layer.take_if(|layer| is_rescaled || layer.pixels != pixels).is_some() {
            self.shapes.clear();
        }
        let layer = self.layer.get_or_insert_with(|| Layer::new(gpu, pixels));
        let before = std::mem::replace(&mut self.shapes, std::mem::take(&mut output.shapes));
        let retextured =
            self.shapes.iter().filter(|clipped| replaced.contains(&clipped.shape.texture_id()));
        let stale_shapes = changed(&before, &self.shapes).into_iter().chain(retextured);
        let stale = Patches::around(stale_shapes, pixels, scale);
        if stale.0.is_empty() {
            return Ok(());
        }

        let mut within = Vec::new();
        for &patch in &stale.0 {
            let touching =
                self.shapes.iter().filter(|clipped| pixels_of(clipped, scale).intersects(patch));
            within.extend(touching.map(|clipped| {
                let mut clipped = clipped.clone();
                clipped.clip_rect = clipped.clip_rect.intersect(patch / scale);
                clipped
            }));
        }
        let meshes = ctx.tessellate(within, scale);
        let screen = egui_wgpu::ScreenDescriptor {
            size_in_pixels: [pixels.width, pixels.height],
            pixels_per_point: scale,
        };
        self.renderer.update_buffers(&gpu.device(), &gpu.queue(), encoder, &meshes, &screen);
        self.renderer.render(&mut layer.repaint(encoder, &stale.scissors())?, &meshes, &screen);
        Ok(())
    }

    pub fn free_texture(&mut self, id: &TextureId) {
        self.gpu.with_gl_lock(|| self.renderer.free_texture(id));
    }

    pub fn lay_over(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        format: wgpu::TextureFormat,
    ) -> Result<(), GpuError> {
        let Some(layer) = &self.layer else { return Ok(()) };
        let painted = Patches::around(self.shapes.iter(), layer.pixels, self.scale);
        layer.lay_over(pass, format, &painted.scissors())
    }

    /// Makes the next frame paint the whole overlay.
    #[cfg(test)]
    pub fn invalidate(&mut self) {
        self.layer = None;
        self.shapes.clear();
    }
}
