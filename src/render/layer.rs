//! A transparent picture that is kept between frames, and blended over each of them.

use super::camera::Pixels;
use super::pass::{PICTURE_FORMAT, pass_into, picture_target};
use super::shaders::RenderShader;
use crate::gpu::{Gpu, GpuError, Kernel, Texture};

/// A rectangle of pixels: left, top, width and height.
pub(crate) type Patch = [u32; 4];

pub(crate) struct Layer {
    gpu: Gpu,
    texture: Texture,
    pub pixels: Pixels,
}

impl Layer {
    pub fn new(gpu: &Gpu, pixels: Pixels) -> Self {
        Self { gpu: gpu.clone(), texture: picture_target(gpu, pixels), pixels }
    }

    /// Compiles the pipelines that layers need for targets of `format`.
    pub fn prepare(gpu: &Gpu, format: wgpu::TextureFormat) {
        gpu.prepare_painter(&RenderShader::Layer, "erase", PICTURE_FORMAT.into());
        gpu.prepare_painter(&RenderShader::Layer, "lay_over", blending_into(format));
    }

    /// Begins a pass into the layer that erases `patches` and keeps the rest.
    pub fn repaint(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        patches: &[Patch],
    ) -> Result<wgpu::RenderPass<'static>, GpuError> {
        let eraser = self.gpu.painter(&RenderShader::Layer, "erase", PICTURE_FORMAT.into(), &[])?;
        let mut pass = pass_into(encoder, &self.texture, wgpu::LoadOp::Load);
        draw_in(&mut pass, &eraser, patches);
        Ok(pass)
    }

    /// Blends these parts of the layer over the pass's target. They must not overlap.
    pub fn lay_over(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        format: wgpu::TextureFormat,
        patches: &[Patch],
    ) -> Result<(), GpuError> {
        let painter = self.gpu.painter(
            &RenderShader::Layer,
            "lay_over",
            blending_into(format),
            &[("layer", &self.texture)],
        )?;
        draw_in(pass, &painter, patches);
        Ok(())
    }
}

fn blending_into(format: wgpu::TextureFormat) -> wgpu::ColorTargetState {
    let blend = Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    wgpu::ColorTargetState { blend, ..format.into() }
}

pub(super) fn draw_in(pass: &mut wgpu::RenderPass<'_>, painter: &Kernel, patches: &[Patch]) {
    for &[x, y, width, height] in patches.iter().filter(|patch| patch[2] > 0 && patch[3] > 0) {
        pass.set_scissor_rect(x, y, width, height);
        painter.draw(pass);
    }
}
