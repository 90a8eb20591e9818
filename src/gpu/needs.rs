//! What Teem's shaders need from an adapter. A test derives the numbers here from the shaders.

use wgpu::DownlevelFlags;

/// The most resources that any one kernel of a group binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Needs {
    pub storage_buffers: u32,
    pub storage_textures: u32,
}

const MIN_TEXTURE_SIDE: u32 = 4096;

impl Needs {
    /// This is enough to show a board that the host steps.
    pub const DRAWING: Self = Self { storage_buffers: 2, storage_textures: 1 };

    /// The GPU engine needs this, with its pool in one texture.
    pub const STEPPING: Self = Self { storage_buffers: 7, storage_textures: 3 };

    /// Says what an adapter lacks, if anything.
    pub fn shortcoming(self, adapter: &wgpu::Adapter) -> Option<String> {
        let flags = adapter.get_downlevel_capabilities().flags;
        if !flags.contains(DownlevelFlags::COMPUTE_SHADERS | DownlevelFlags::INDIRECT_EXECUTION) {
            Some("it has no compute shaders (OpenGL needs version 4.3, or ES 3.1)".into())
        } else if !adapter.features().contains(wgpu::Features::IMMEDIATES) {
            Some("it has no push constants".into())
        } else {
            self.limit_passed(&adapter.limits())
        }
    }

    fn limit_passed(self, limits: &wgpu::Limits) -> Option<String> {
        let demands = [
            (limits.max_texture_dimension_2d, MIN_TEXTURE_SIDE, "texels across a texture"),
            (limits.max_storage_buffers_per_shader_stage, self.storage_buffers, "storage buffers"),
            (
                limits.max_storage_textures_per_shader_stage,
                self.storage_textures,
                "storage textures",
            ),
        ];
        let (has, needed, what) = demands.into_iter().find(|(has, needed, _)| has < needed)?;
        Some(format!("it allows {has} {what}, and Teem needs {needed}"))
    }
}

/// Says whether cells can be read as a storage texture. Where not, they are sampled.
pub(super) fn reads_storage_cells(adapter: &wgpu::Adapter) -> bool {
    let features = adapter.get_texture_format_features(wgpu::TextureFormat::Rgba32Uint);
    features.flags.contains(wgpu::TextureFormatFeatureFlags::STORAGE_READ_ONLY)
}

#[test]
fn an_adapter_with_few_buffers_can_still_draw() {
    let limits = wgpu::Limits { max_storage_buffers_per_shader_stage: 6, ..Default::default() };
    assert_eq!(Needs::DRAWING.limit_passed(&limits), None);
    let refusal = Needs::STEPPING.limit_passed(&limits).unwrap();
    assert_eq!(refusal, "it allows 6 storage buffers, and Teem needs 7");
}
