//! The textures that fields are made in, and the passes that follow the engine's: glow and meter.

use super::shaders::{Filled, GLOW_SHRINK, GROUP_SIDE, METER_SIDE, RenderShader, Sample};
use crate::engine::FIELD_FORMAT;
use crate::gpu::{Buffer, Gpu, GpuError, NamedResources, Readback, Sampler, Texture};
use std::sync::Arc;

const SAMPLE_BYTES: u64 = (METER_SIDE * METER_SIDE) as u64 * size_of::<Sample>() as u64;

pub(super) struct FieldTextures {
    pub cells: Texture,
    pub glow: Texture,
}

pub(super) struct FieldTargets {
    pub gpu: Gpu,
    pub size: [u32; 2],
    /// The latest field's, then those that the next is made in.
    pub turns: [Arc<FieldTextures>; 2],
    /// The step on the way to the glow.
    shrunk: Texture,
    samples: Buffer,
    bilinear: Sampler,
}

impl FieldTargets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let glow = || gpu.texture("glow", size.map(|side| side / GLOW_SHRINK), FIELD_FORMAT, usage);
        let textures = |()| {
            let cells = gpu.texture("field", size, FIELD_FORMAT, usage);
            Arc::new(FieldTextures { cells, glow: glow() })
        };
        let (turns, bilinear) = ([(); 2].map(textures), gpu.bilinear_sampler());
        let samples = gpu.storage("samples", SAMPLE_BYTES);
        Self { gpu: gpu.clone(), size, turns, shrunk: glow(), samples, bilinear }
    }

    /// Adds the latest field's glow, if it has heat, and sends for its [`Sample`]s.
    pub fn finish(&self, texels: [u32; 2], has_heat: bool) -> Result<Readback, GpuError> {
        let (field, shrunk) = (&self.turns[0], texels.map(|side| side.div_ceil(GLOW_SHRINK)));
        let filled = |texels: [u32; 2]| Filled { texels: texels.map(|side| side as f32) };
        let steps = [
            ("shrink", texels, &field.cells, &self.shrunk),
            ("blur", shrunk, &self.shrunk, &field.glow),
        ];
        let mut encoder = self.gpu.encoder("glow");
        let mut pass = encoder.begin_compute_pass(&Default::default());
        for (entry, texels, from, to) in steps.into_iter().filter(|_| has_heat) {
            let resources: &NamedResources<'_> =
                &[("src", from), ("bilinear", &self.bilinear), ("dst", to)];
            let kernel = self.gpu.kernel(&RenderShader::Glow, entry, resources)?;
            kernel.dispatch(
                &mut pass,
                &filled(texels),
                shrunk.map(|side| side.div_ceil(GROUP_SIDE)),
            );
        }
        let resources: &NamedResources<'_> =
            &[("field", &field.cells), ("glow", &field.glow), ("samples", &self.samples)];
        let meter = self.gpu.kernel(&RenderShader::Meter, "meter", resources)?;
        meter.dispatch(&mut pass, &filled(texels), [METER_SIDE / GROUP_SIDE; 2]);
        drop(pass);
        Ok(self.gpu.read_buffers(encoder, &[(&self.samples, SAMPLE_BYTES)]))
    }
}
