//! Compute pipelines, compiled on first use and cached.

use super::Gpu;
use super::shaders::Shader;
use crate::life::rule::Rule;
use parking_lot::Mutex;
use std::collections::VecDeque;

/// Every rule that is tried compiles new kernels, so the least recently used are dropped.
const CACHED_KERNELS: usize = 48;

/// Everything that tells one compute pipeline from another.
#[derive(Clone, PartialEq)]
pub(crate) struct KernelSpec {
    pub shader: Shader,
    pub entry: &'static str,
    pub constants: Vec<(&'static str, f64)>,
    /// For the stepping shader: the rules of its even and odd stages.
    pub rules: Option<[Rule; 2]>,
}

impl KernelSpec {
    pub fn new(shader: Shader, entry: &'static str) -> Self {
        Self { shader, entry, constants: Vec::new(), rules: None }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<f64>) -> Self {
        self.constants.push((name, value.into()));
        self
    }
}

#[derive(Default)]
pub(super) struct Cache(Mutex<VecDeque<(KernelSpec, wgpu::ComputePipeline)>>);

/// A compute pipeline with its resources bound.
pub(crate) struct Kernel {
    pipeline: wgpu::ComputePipeline,
    bindings: wgpu::BindGroup,
}

impl Kernel {
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, [x, y]: [u32; 2]) {
        self.select(pass);
        pass.dispatch_workgroups(x, y, 1);
    }

    pub fn dispatch_indirect(&self, pass: &mut wgpu::ComputePass<'_>, arguments: &wgpu::Buffer) {
        self.select(pass);
        pass.dispatch_workgroups_indirect(arguments, 0);
    }

    /// Records one dispatch in a pass of its own.
    pub fn record(&self, encoder: &mut wgpu::CommandEncoder, groups: [u32; 2]) {
        self.dispatch(&mut encoder.begin_compute_pass(&Default::default()), groups);
    }

    fn select(&self, pass: &mut wgpu::ComputePass<'_>) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
    }
}

/// Something that a shader can bind.
pub(crate) trait Resource {
    fn binding(&self) -> wgpu::BindingResource<'_>;
}

impl Resource for wgpu::Buffer {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        self.as_entire_binding()
    }
}

impl Resource for wgpu::TextureView {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::TextureView(self)
    }
}

impl Resource for wgpu::Sampler {
    fn binding(&self) -> wgpu::BindingResource<'_> {
        wgpu::BindingResource::Sampler(self)
    }
}

impl Gpu {
    /// Binds `resources`, by binding number, to the kernel that `spec` describes.
    pub(crate) fn kernel(&self, spec: &KernelSpec, resources: &[(u32, &dyn Resource)]) -> Kernel {
        let pipeline = self.pipeline(spec);
        let bindings = self.bind(spec.entry, &pipeline.get_bind_group_layout(0), resources);
        Kernel { pipeline, bindings }
    }

    pub(crate) fn bind(
        &self,
        label: &str,
        layout: &wgpu::BindGroupLayout,
        resources: &[(u32, &dyn Resource)],
    ) -> wgpu::BindGroup {
        let entries: Vec<wgpu::BindGroupEntry<'_>> = resources
            .iter()
            .map(|&(binding, resource)| wgpu::BindGroupEntry {
                binding,
                resource: resource.binding(),
            })
            .collect();
        self.device().create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some(label),
            layout,
            entries: &entries,
        })
    }

    pub(crate) fn module(&self, shader: Shader, rules: Option<[Rule; 2]>) -> wgpu::ShaderModule {
        self.device().create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(&format!("{shader:?}")),
            source: wgpu::ShaderSource::Wgsl(shader.source(rules).into()),
        })
    }

    pub(crate) fn has_compiled(&self, spec: &KernelSpec) -> bool {
        self.0.kernels.0.lock().iter().any(|(cached, _)| cached == spec)
    }

    pub(crate) fn pipeline(&self, spec: &KernelSpec) -> wgpu::ComputePipeline {
        let cache = &self.0.kernels.0;
        {
            let mut cache = cache.lock();
            let found = cache.iter().position(|(cached, _)| cached == spec);
            if let Some((spec, pipeline)) = found.and_then(|index| cache.remove(index)) {
                cache.push_front((spec, pipeline.clone()));
                return pipeline;
            }
        }
        // Compiling is slow, so other threads keep the use of the cache meanwhile.
        let pipeline = self.device().create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(spec.entry),
            layout: None,
            module: &self.module(spec.shader, spec.rules),
            entry_point: Some(spec.entry),
            compilation_options: wgpu::PipelineCompilationOptions {
                constants: &spec.constants,
                ..Default::default()
            },
            cache: None,
        });
        let mut cache = cache.lock();
        cache.push_front((spec.clone(), pipeline.clone()));
        cache.truncate(CACHED_KERNELS);
        pipeline
    }
}
