//! Finds an adapter that can run Teem.

use super::GpuError;
use super::needs::Needs;

/// A graphics API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backend {
    /// Vulkan, on Linux and Windows.
    Vulkan,
    /// Metal, on macOS.
    Metal,
    /// Direct3D 12, on Windows.
    Dx12,
    /// OpenGL 4.3, or OpenGL ES 3.1.
    Gl,
}

/// Which GPU to open. The default is the fastest one, with a memory cap that suits it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GpuOptions {
    /// Only an adapter whose name contains this text, in any letter case, is opened.
    pub adapter: Option<String>,
    /// Only an adapter on this graphics API is opened.
    pub backend: Option<Backend>,
    /// The cap on the memory of boards, on all engines together, in bytes.
    pub max_memory: Option<u64>,
}

pub(crate) fn instance(
    options: &GpuOptions,
    display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>,
) -> wgpu::Instance {
    let backends = match options.backend {
        None => wgpu::Backends::from_env().unwrap_or_default(),
        Some(Backend::Vulkan) => wgpu::Backends::VULKAN,
        Some(Backend::Metal) => wgpu::Backends::METAL,
        Some(Backend::Dx12) => wgpu::Backends::DX12,
        Some(Backend::Gl) => wgpu::Backends::GL,
    };
    wgpu::Instance::new(wgpu::InstanceDescriptor {
        backends,
        // Validating indirect calls would add a dispatch to every pass. Ours are always in range.
        flags: wgpu::InstanceFlags::empty().with_env(),
        display,
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    })
}

pub(crate) fn describe(info: &wgpu::AdapterInfo) -> String {
    format!("{} ({:?})", info.name, info.backend)
}

/// Identifies an adapter and its driver's version, for results that are kept between runs. Metal
/// gives no version, because its driver is part of the system.
pub(crate) fn driver_key(info: &wgpu::AdapterInfo) -> String {
    let version = match info.backend {
        wgpu::Backend::Metal => system_version(),
        _ => format!("{} {}", info.driver, info.driver_info),
    };
    format!("{}, {version}, Teem {}", describe(info), env!("CARGO_PKG_VERSION"))
}

pub(crate) fn system_version() -> String {
    sysinfo::System::long_os_version().unwrap_or_else(|_| std::env::consts::OS.into())
}

/// Lists every adapter, starting with the best.
pub(crate) fn adapters(instance: &wgpu::Instance) -> Vec<wgpu::Adapter> {
    let mut found = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    found.sort_by_cached_key(|adapter| rank(&adapter.get_info()));
    found
}

/// Adapters of a lower rank are tried first.
fn rank(info: &wgpu::AdapterInfo) -> [u8; 2] {
    const INTEL: u32 = 0x8086;
    let kind = match info.device_type {
        wgpu::DeviceType::DiscreteGpu => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::VirtualGpu | wgpu::DeviceType::Other => 2,
        wgpu::DeviceType::Cpu => 3,
    };
    let backend = match info.backend {
        // Some of Intel's Vulkan drivers for Windows crash when a device is opened:
        // <https://github.com/gfx-rs/wgpu/issues/9845>.
        wgpu::Backend::Dx12 if info.vendor == INTEL => 0,
        wgpu::Backend::Gl => 2,
        _ => 1,
    };
    [kind, backend]
}

/// Lists the adapters that `options` allow and that can draw, to `surface` if there is one. The best
/// is first. If `options` name an adapter, the list holds only the best match that can also step cells.
pub(crate) fn candidates(
    instance: &wgpu::Instance,
    surface: Option<&wgpu::Surface<'_>>,
    options: &GpuOptions,
) -> Result<Vec<wgpu::Adapter>, GpuError> {
    let all = adapters(instance);
    if all.is_empty() {
        let backend = options.backend.map(|backend| format!(" for the {backend:?} backend"));
        return Err(GpuError::NoAdapter(backend.unwrap_or_default()));
    }
    let wanted = options.adapter.clone().unwrap_or_default();
    let needs = if options.adapter.is_some() { Needs::STEPPING } else { Needs::DRAWING };
    let mut suitable: Vec<wgpu::Adapter> = Vec::new();
    let mut first_refusal = None;
    for adapter in &all {
        let name = describe(&adapter.get_info());
        if !name.to_lowercase().contains(&wanted.to_lowercase()) {
            continue;
        }
        let cannot_present = surface.is_some_and(|surface| !adapter.is_surface_supported(surface));
        let cannot_present = cannot_present.then(|| "it cannot draw to this display".into());
        if let Some(reason) = needs.shortcoming(adapter).or(cannot_present) {
            first_refusal.get_or_insert(GpuError::Unsuitable { adapter: name, reason });
        } else if suitable.is_empty() || options.adapter.is_none() {
            suitable.push(adapter.clone());
        }
    }
    if !suitable.is_empty() {
        return Ok(suitable);
    }
    let names: Vec<String> = all.iter().map(|adapter| describe(&adapter.get_info())).collect();
    Err(first_refusal.unwrap_or(GpuError::NoMatch { wanted, found: names.join("; ") }))
}

/// Says whether `options` allow a real GPU that can step cells. It opens no device.
pub(crate) fn has_hardware_adapter(options: &GpuOptions) -> bool {
    let is_hardware = |adapter: &wgpu::Adapter| {
        adapter.get_info().device_type != wgpu::DeviceType::Cpu
            && Needs::STEPPING.shortcoming(adapter).is_none()
    };
    candidates(&instance(options, None), None, options).is_ok_and(|all| all.iter().any(is_hardware))
}

#[cfg(test)]
fn info(device_type: wgpu::DeviceType, vendor: u32, backend: wgpu::Backend) -> wgpu::AdapterInfo {
    wgpu::AdapterInfo {
        device_type,
        vendor,
        backend,
        ..crate::testing::gpu::device().info().clone()
    }
}

#[test]
fn results_for_metal_are_kept_for_one_version_of_the_system() {
    let key = |backend| driver_key(&info(wgpu::DeviceType::IntegratedGpu, 0, backend));
    assert!(key(wgpu::Backend::Metal).contains(&system_version()));
    assert!(!key(wgpu::Backend::Vulkan).contains(&system_version()));
}

#[test]
fn only_intel_gets_direct3d_before_vulkan() {
    use wgpu::Backend::{Dx12, Gl, Vulkan};
    let first_for = |vendor| {
        let infos = [Gl, Vulkan, Dx12].map(|on| info(wgpu::DeviceType::IntegratedGpu, vendor, on));
        infos.into_iter().min_by_key(rank).unwrap().backend
    };
    assert_eq!([0x8086, 0x1002].map(first_for), [Dx12, Vulkan]);
}
