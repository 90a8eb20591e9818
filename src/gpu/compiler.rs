//! Compiles WGSL to a pipeline. That can take many seconds, most of all with Direct3D's FXC.

use super::{Gpu, Shader};
use crate::life::background::Background;
use parking_lot::Mutex;
use wgpu::naga;

/// A resource that an entry point uses. `cells_2` is element 2 of `cells`.
pub(super) struct Binding {
    pub number: u32,
    pub name: String,
    pub element: usize,
}

pub(super) enum Compiled {
    Compute(wgpu::ComputePipeline),
    Render(wgpu::RenderPipeline),
}

/// Compiles render pipelines on a thread of its own, one at a time.
#[derive(Default)]
pub(crate) struct BackgroundCompiler(Mutex<Option<Background<()>>>);

impl BackgroundCompiler {
    /// Says whether the pipeline is compiled. If it is not and the thread is idle, this starts
    /// compiling it.
    pub fn has_ready(
        &self,
        gpu: &Gpu,
        shader: impl Shader + Send + 'static,
        entry: &'static str,
        target: wgpu::ColorTargetState,
    ) -> bool {
        let is_ready = gpu.has_compiled(&shader, entry, Some(&target));
        let mut thread = self.0.lock();
        if !is_ready && thread.as_ref().is_none_or(Background::is_finished) {
            let gpu = gpu.clone();
            *thread = Some(Background::spawn(move |_| gpu.prepare_painter(&shader, entry, target)));
        }
        is_ready
    }
}

/// Waits for as long as the file that `TEEM_HOLD_COMPILER` names exists, so that a test can
/// simulate a slow compiler.
#[cfg(debug_assertions)]
fn wait_while_held() {
    let Some(file) = std::env::var_os("TEEM_HOLD_COMPILER") else { return };
    while std::path::Path::new(&file).exists() {
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
}

impl Gpu {
    pub(super) fn compile(
        &self,
        text: String,
        entry: &str,
        target: Option<&wgpu::ColorTargetState>,
    ) -> Compiled {
        #[cfg(debug_assertions)]
        wait_while_held();
        let cache = self.shared.stored_pipelines.get().map(|stored| &stored.cache);
        let device = self.device();
        let label = Some(entry);
        let entry_point = Some(entry);
        let source = wgpu::ShaderSource::Wgsl(text.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let Some(target) = target else {
            let descriptor = wgpu::ComputePipelineDescriptor {
                label,
                layout: None,
                module,
                entry_point,
                compilation_options: Default::default(),
                cache,
            };
            return Compiled::Compute(device.create_compute_pipeline(&descriptor));
        };
        Compiled::Render(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point,
                compilation_options: Default::default(),
                targets: &[Some(target.clone())],
            }),
            primitive: Default::default(),
            depth_stencil: None,
            multisample: Default::default(),
            multiview_mask: None,
            cache,
        }))
    }
}

/// Returns freed memory to the system. A shader compiler can use 100 MiB, and glibc would keep that
/// much for each thread that has run one.
pub(super) fn release_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it touches only memory that is free.
    unsafe {
        libc::malloc_trim(0);
    }
}

pub(super) fn bindings_of(text: &str, entry: &str) -> Result<Vec<Binding>, String> {
    let module = naga::front::wgsl::parse_str(text).map_err(|error| error.emit_to_string(text))?;
    let info = naga::valid::Validator::new(Default::default(), naga::valid::Capabilities::all())
        .validate(&module)
        .map_err(|error| error.emit_to_string(text))?;
    let index = module.entry_points.iter().position(|found| found.name == entry);
    let uses = info.get_entry_point(index.ok_or("no such entry point")?);
    let used = module.global_variables.iter().filter(|&(handle, _)| !uses[handle].is_empty());
    let binding = |variable: &naga::GlobalVariable| {
        let name = variable.name.as_deref()?;
        let numbered = name.rsplit_once('_').and_then(|(name, n)| Some((name, n.parse().ok()?)));
        let (name, element) = numbered.unwrap_or((name, 0));
        Some(Binding { number: variable.binding.as_ref()?.binding, name: name.into(), element })
    };
    Ok(used.filter_map(|(_, variable)| binding(variable)).collect())
}
