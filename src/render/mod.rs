//! Draws a board through a camera. The window and the exports share this renderer.
//!
//! [`Renderer::update`] reads the board into the field, a texture of about the picture's size.
//! [`Renderer::draw`] needs only the field, so it goes on working while the board is busy.

pub(crate) mod camera;
mod compose;
pub(crate) mod export;
mod field;
mod style;
mod summaries;
#[cfg(test)]
mod tests;
mod window;

pub(crate) use compose::Composer;
pub use style::View;
pub(crate) use style::{PALETTES, Palette, Rgb, Scene};
pub(crate) use summaries::Summaries;

use crate::engine::Board;
use crate::gpu::Gpu;
use crate::render::camera::Pixels;
use field::Field;

/// Every picture is drawn in this format, except the window's.
pub(crate) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// One picture of a board, with the memory that trails and damping need.
pub(crate) struct Renderer {
    gpu: Gpu,
    field: Option<Field>,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self { gpu: gpu.clone(), field: None }
    }

    /// Whether the field for a picture of this size fits in a texture.
    pub fn can_draw(gpu: &Gpu, pixels: Pixels) -> bool {
        field::size_for(pixels)
            .into_iter()
            .all(|side| side <= gpu.device().limits().max_texture_dimension_2d)
    }

    /// Whether drawing `scene` reads the summaries rather than the cells.
    pub fn needs_summaries(scene: &Scene) -> bool {
        window::Scale::for_zoom(scene.camera.zoom).is_coarse()
    }

    /// Brings the field up to date. It submits work, and never waits for it.
    pub fn update(&mut self, board: &Board, summaries: &mut Summaries, scene: &Scene) {
        let field = self.field.take().filter(|field| field.suits(scene.pixels));
        let field = self.field.insert(field.unwrap_or_else(|| Field::new(&self.gpu, scene.pixels)));
        field.update(board, summaries, scene);
    }

    /// Covers the whole of the pass's target, which must be of `scene.pixels`.
    pub fn draw(&self, composer: &mut Composer, pass: &mut wgpu::RenderPass<'_>, scene: &Scene) {
        if let Some(field) = &self.field {
            composer.draw(pass, field, scene);
        }
    }
}

/// A texture in [`PICTURE_FORMAT`] to draw into, then read back or show in the overlay.
pub(crate) fn picture_target(gpu: &Gpu, pixels: Pixels) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | Usage::TEXTURE_BINDING;
    gpu.texture("picture", [pixels.width, pixels.height, 1], PICTURE_FORMAT, usage)
}

/// Begins a pass that clears `target` to the palette's ground.
pub(crate) fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    palette: &Palette,
) -> wgpu::RenderPass<'static> {
    let [r, g, b, a] = palette.ground.floats().map(f64::from);
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }),
            store: wgpu::StoreOp::Store,
        },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("picture"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
