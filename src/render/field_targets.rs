//! The textures that fields are made in, and the two passes that run after the engine has filled
//! one. The glow pass blurs its heat, and the meter pass samples it for the exposure.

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
    /// The latest field is in `front`, and the next is made in `back`.
    pub front: Arc<FieldTextures>,
    pub back: Arc<FieldTextures>,
    /// The field at the glow's size, before it is blurred.
    shrunk: Texture,
    samples: Buffer,
    bilinear: Sampler,
}

impl FieldTargets {
    pub fn new(gpu: &Gpu, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::STORAGE_BINDING | wgpu::TextureUsages::TEXTURE_BINDING;
        let glow = || gpu.texture("glow", size.map(|side| side / GLOW_SHRINK), FIELD_FORMAT, usage);
        let textures = || {
            let cells = gpu.texture("field", size, FIELD_FORMAT, usage);
            Arc::new(FieldTextures { cells, glow: glow() })
        };
        Self {
            gpu: gpu.clone(),
            size,
            front: textures(),
            back: textures(),
            shrunk: glow(),
            samples: gpu.storage("samples", SAMPLE_BYTES),
            bilinear: gpu.bilinear_sampler(),
        }
    }

    /// Makes the glow of the front field, if it has heat, and starts to read back its [`Sample`]s.
    pub fn finish(
        &self,
        texels: [u32; 2],
        has_heat: bool,
        is_tinted: bool,
        finds_heat: bool,
    ) -> Result<Readback, GpuError> {
        let field = &self.front;
        let shrunk = texels.map(|side| side.div_ceil(GLOW_SHRINK));
        let filled = |texels: [u32; 2]| Filled {
            texels: texels.map(|side| side as f32),
            tint_gain: is_tinted.into(),
            finds_heat: finds_heat.into(),
        };
        let steps = [
            ("shrink", texels, &field.cells, &self.shrunk),
            ("blur", shrunk, &self.shrunk, &field.glow),
        ];
        let mut encoder = self.gpu.encoder("glow");
        let mut pass = encoder.begin_compute_pass(&Default::default());
        if has_heat {
            let groups = shrunk.map(|side| side.div_ceil(GROUP_SIDE));
            for (entry, texels, from, to) in steps {
                let resources: &NamedResources<'_> =
                    &[("src", from), ("bilinear", &self.bilinear), ("dst", to)];
                let kernel = self.gpu.kernel(&RenderShader::Glow, entry, resources)?;
                kernel.dispatch(&mut pass, &filled(texels), groups);
            }
        }
        let resources: &NamedResources<'_> =
            &[("field", &field.cells), ("glow", &field.glow), ("samples", &self.samples)];
        let meter = self.gpu.kernel(&RenderShader::Meter, "meter", resources)?;
        meter.dispatch(&mut pass, &filled(texels), [METER_SIDE / GROUP_SIDE; 2]);
        drop(pass);
        Ok(self.gpu.read_buffers(encoder, &[(&self.samples, SAMPLE_BYTES)]))
    }
}
