//! Draws a board through a camera. The window and the exports share this renderer.
//!
//! A [`FieldMaker`] asks an engine to fill a [`Field`]: a texture of about the picture's size that
//! holds the density, heat and age of the cells in view. Heat marks what is changing, or where a
//! second future differs. The [`Composer`] colours a field and needs nothing else, so it can go on
//! drawing while the board is busy.

pub(crate) mod camera;
mod colour;
mod compose;
mod easing;
pub(crate) mod export;
mod exposure;
mod field;
mod field_targets;
mod layer;
mod navigator;
pub(crate) mod shaders;
mod shades;
mod split;
mod state_colours;
mod style;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tiling;

pub(crate) use colour::Rgb;
pub(crate) use compose::Composer;
pub(crate) use easing::Easing;
pub(crate) use field::{Field, FieldMaker, Staleness};
pub(crate) use layer::{Layer, Patch};
pub(crate) use navigator::Navigator;
pub(crate) use split::Split;
pub(crate) use state_colours::state_colours;
pub use style::View;
pub(crate) use style::{Metering, PALETTES, Palette, Scene};
pub(crate) use thumbnail::Thumbnail;
pub(crate) use tiling::Tiling;

use crate::gpu::{Gpu, Texture};
use crate::render::camera::Pixels;

/// Every picture is drawn in this format, except the window's.
pub(crate) const PICTURE_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// Creates a texture in [`PICTURE_FORMAT`] to draw into, and then to read back or show in the
/// overlay.
pub(crate) fn picture_target(gpu: &Gpu, pixels: Pixels) -> Texture {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | Usage::TEXTURE_BINDING;
    gpu.texture("picture", [pixels.width, pixels.height], PICTURE_FORMAT, usage)
}

/// Begins a pass that clears `target` to the colour beyond the board.
pub(crate) fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    palette: &Palette,
) -> wgpu::RenderPass<'static> {
    let [r, g, b, a] = palette.outside.floats().map(f64::from);
    pass_into(encoder, target, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }))
}

/// Begins a pass that clears `target` to transparent.
pub(crate) fn begin_clear_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
) -> wgpu::RenderPass<'static> {
    pass_into(encoder, target, wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT))
}

fn pass_into(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: target,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    let descriptor = wgpu::RenderPassDescriptor {
        label: Some("picture"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    };
    encoder.begin_render_pass(&descriptor).forget_lifetime()
}
