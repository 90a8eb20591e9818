//! Makes pipelines and their bind groups on first use, and caches them.

use super::compiler::{Binding, Compiled, bindings_of, release_freed_memory};
use super::resources::{Resource, ResourceId};
use super::{Gpu, GpuError, LockedDrop, Shader};
use bytemuck::Pod;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

/// Every rule and kind of scene compiles new pipelines, so the least recently used are dropped.
const CACHED_PIPELINES: usize = 48;

/// The resources that a shader may bind, by their names in WGSL. Names that it does not use are
/// ignored.
pub(crate) type NamedResources<'a> = [(&'static str, &'a dyn Resource)];

struct Pipeline {
    key: String,
    compiled: LockedDrop<Compiled>,
    /// Whether the pipeline is never evicted, because a frame would have to wait for it to compile
    /// again.
    is_permanent: bool,
    bindings: Vec<Binding>,
    groups: Mutex<FxHashMap<Vec<ResourceId>, LockedDrop<wgpu::BindGroup>>>,
}

#[derive(Default)]
pub(super) struct Cache(Mutex<VecDeque<Arc<Pipeline>>>);

impl Cache {
    /// Drops the bind groups that hold `resource`, because they would keep its memory alive.
    pub fn forget(&self, resource: ResourceId) {
        for pipeline in self.0.lock().iter() {
            pipeline.groups.lock().retain(|resources, _| !resources.contains(&resource));
        }
    }

    fn find(&self, key: &str) -> Option<Arc<Pipeline>> {
        let mut cache = self.0.lock();
        let index = cache.iter().position(|cached| cached.key == key)?;
        let found = cache.remove(index)?;
        cache.push_front(found.clone());
        Some(found)
    }
}

/// A pipeline with its resources bound.
pub(crate) struct Kernel {
    pipeline: Arc<Pipeline>,
    bindings: LockedDrop<wgpu::BindGroup>,
}

impl Kernel {
    /// `arguments` is the shader's `var<immediate>`.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, arguments: &impl Pod, size: [u32; 2]) {
        self.select(pass, arguments);
        pass.dispatch_workgroups(size[0], size[1], 1);
    }

    pub fn dispatch_indirect(
        &self,
        pass: &mut wgpu::ComputePass<'_>,
        arguments: &impl Pod,
        size: &wgpu::Buffer,
    ) {
        self.select(pass, arguments);
        pass.dispatch_workgroups_indirect(size, 0);
    }

    /// Draws one triangle that covers the target.
    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Compiled::Render(pipeline) = &*self.pipeline.compiled else {
            unreachable!("{} does not draw", self.pipeline.key)
        };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*self.bindings, &[]);
        pass.draw(0..3, 0..1);
    }

    fn select(&self, pass: &mut wgpu::ComputePass<'_>, arguments: &impl Pod) {
        let Compiled::Compute(pipeline) = &*self.pipeline.compiled else {
            unreachable!("{} does not compute", self.pipeline.key)
        };
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &*self.bindings, &[]);
        pass.set_immediates(0, bytemuck::bytes_of(arguments));
    }
}

impl Gpu {
    pub(crate) fn kernel(
        &self,
        shader: &dyn Shader,
        entry: &str,
        resources: &NamedResources<'_>,
    ) -> Result<Kernel, GpuError> {
        self.bind(self.pipeline(shader, entry, None)?, resources)
    }

    /// Returns a render pipeline for the fragment shader `entry` and its module's only vertex
    /// shader.
    pub(crate) fn painter(
        &self,
        shader: &dyn Shader,
        entry: &str,
        target: wgpu::ColorTargetState,
        resources: &NamedResources<'_>,
    ) -> Result<Kernel, GpuError> {
        self.bind(self.pipeline(shader, entry, Some(&target))?, resources)
    }

    /// Compiles ahead of [`Self::painter`], which then reports any failure.
    pub(crate) fn prepare_painter(
        &self,
        shader: &dyn Shader,
        entry: &str,
        target: wgpu::ColorTargetState,
    ) {
        if let Err(error) = self.pipeline(shader, entry, Some(&target)) {
            log::debug!("{entry} could not be compiled ahead of its use: {error}");
        }
    }

    pub(crate) fn has_compiled(
        &self,
        shader: &dyn Shader,
        entry: &str,
        target: Option<&wgpu::ColorTargetState>,
    ) -> bool {
        self.shared.pipelines.find(&key(shader, entry, target)).is_some()
    }

    #[cfg(test)]
    pub(crate) fn pipeline_count(&self) -> usize {
        self.shared.pipelines.0.lock().len()
    }

    fn bind(
        &self,
        pipeline: Arc<Pipeline>,
        resources: &NamedResources<'_>,
    ) -> Result<Kernel, GpuError> {
        let find = |binding: &Binding| {
            let found = resources.iter().find(|(name, _)| *name == binding.name);
            found.map(|(_, resource)| resource.binding(binding.element)).ok_or_else(|| {
                GpuError::Internal(format!("{} was given no `{}`", pipeline.key, binding.name))
            })
        };
        let (ids, bound): (Vec<_>, Vec<_>) =
            pipeline.bindings.iter().map(find).collect::<Result<_, _>>()?;
        let make = || {
            self.note_created();
            let entries =
                Vec::from_iter(pipeline.bindings.iter().zip(bound).map(|(binding, resource)| {
                    wgpu::BindGroupEntry { binding: binding.number, resource }
                }));
            self.device().create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(&pipeline.key),
                layout: &match &*pipeline.compiled {
                    Compiled::Compute(compute) => compute.get_bind_group_layout(0),
                    Compiled::Render(render) => render.get_bind_group_layout(0),
                },
                entries: &entries,
            })
        };
        let known = pipeline.groups.lock().get(&ids).cloned();
        // The group is made outside the lock, because the device may be waiting for the display.
        let bindings = known.unwrap_or_else(|| {
            let made = self.locked_drop(make());
            pipeline.groups.lock().insert(ids, made.clone());
            made
        });
        Ok(Kernel { pipeline, bindings })
    }

    fn pipeline(
        &self,
        shader: &dyn Shader,
        entry: &str,
        target: Option<&wgpu::ColorTargetState>,
    ) -> Result<Arc<Pipeline>, GpuError> {
        let key = key(shader, entry, target);
        if let Some(found) = self.shared.pipelines.find(&key) {
            return Ok(found);
        }
        // Compiling is slow, so the cache stays unlocked for other threads meanwhile.
        let started = Instant::now();
        let text = shader.source().text();
        let bindings = bindings_of(&text, entry)
            .map_err(|cause| GpuError::Internal(format!("{key}: {cause}")))?;
        let compiled = self.locked_drop(self.compile(text, entry, target));
        self.check()?;
        release_freed_memory();
        log::debug!("compiled {key} in {:.0?}", started.elapsed());
        let is_permanent = target.is_some() && !shader.has_stand_in();
        let pipeline =
            Arc::new(Pipeline { key, compiled, is_permanent, bindings, groups: Mutex::default() });
        let mut cache = self.shared.pipelines.0.lock();
        cache.push_front(pipeline.clone());
        let mut droppable = 0;
        cache.retain(|cached| {
            droppable += usize::from(!cached.is_permanent);
            cached.is_permanent || droppable <= CACHED_PIPELINES
        });
        Ok(pipeline)
    }
}

fn key(shader: &dyn Shader, entry: &str, target: Option<&wgpu::ColorTargetState>) -> String {
    format!("{entry} of {shader:?} into {target:?}")
}
