//! Render targets, and the passes that draw into them.

use super::camera::Pixels;
use super::style::Palette;
use crate::gpu::{Gpu, Texture};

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

pub(super) fn pass_into(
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
