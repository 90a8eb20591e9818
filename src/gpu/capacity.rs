//! Finds how much memory an adapter has, which wgpu has no portable way to ask.

use crate::memory::{GIB, cap_in_shared_memory, system_memory};
use wgpu::DeviceType;

pub(super) fn default_cap(adapter: &wgpu::Adapter) -> u64 {
    cap_for(adapter.get_info().device_type, system_memory(), heap(adapter), budget(adapter))
}

/// Returns the most bytes that one texture should take. wgpu's allocator refuses anything larger
/// than the heap, even where the system would lend more memory.
pub(super) fn largest_texture(adapter: &wgpu::Adapter) -> u64 {
    match adapter.get_info().device_type {
        DeviceType::IntegratedGpu => heap(adapter).map_or(u64::MAX, |bytes| bytes / 2),
        _ => u64::MAX,
    }
}

/// Chooses a cap that leaves room for the desktop, and for the system if the GPU shares its memory.
/// `heap` is all that the GPU can address, and `budget` is what the system offers this program.
fn cap_for(kind: DeviceType, system: Option<u64>, heap: Option<u64>, budget: Option<u64>) -> u64 {
    match (kind, budget) {
        // A software driver allocates ordinary memory, so the figures that it reports mean nothing.
        (DeviceType::Cpu, _) => cap_in_shared_memory(system),
        (DeviceType::DiscreteGpu, _) => budget.or(heap).map_or(3 * GIB, |bytes| bytes / 4 * 3),
        (_, Some(budget)) => budget / 2,
        // AMD's Windows driver reports only the little memory that the firmware has set aside.
        (DeviceType::IntegratedGpu, None) => cap_in_shared_memory(system.or(heap)),
        (_, None) => cap_in_shared_memory(heap.or(system)),
    }
}

/// Returns the size of the largest device-local heap, if the backend is Vulkan.
#[cfg(any(target_os = "linux", windows))]
fn heap(adapter: &wgpu::Adapter) -> Option<u64> {
    const DEVICE_LOCAL: u32 = 1;
    // SAFETY: the handles are only read, while `adapter` keeps them alive.
    let memory = unsafe {
        let vulkan = adapter.as_hal::<wgpu::hal::api::Vulkan>()?;
        let instance = vulkan.shared_instance().raw_instance();
        instance.get_physical_device_memory_properties(vulkan.raw_physical_device())
    };
    let heaps = memory.memory_heaps_as_slice().iter();
    heaps.filter(|heap| heap.flags.as_raw() & DEVICE_LOCAL != 0).map(|heap| heap.size).max()
}

#[cfg(not(any(target_os = "linux", windows)))]
fn heap(_: &wgpu::Adapter) -> Option<u64> {
    None
}

#[cfg(windows)]
fn budget(adapter: &wgpu::Adapter) -> Option<u64> {
    use windows::Win32::Graphics::Dxgi::DXGI_MEMORY_SEGMENT_GROUP_LOCAL as LOCAL;
    let mut memory = Default::default();
    // SAFETY: the handle is only read, while `adapter` keeps it alive.
    unsafe {
        let direct3d = adapter.as_hal::<wgpu::hal::api::Dx12>()?;
        direct3d.as_raw().QueryVideoMemoryInfo(0, LOCAL, &mut memory).ok()?;
    }
    (memory.Budget > 0).then_some(memory.Budget)
}

#[cfg(target_os = "macos")]
fn budget(adapter: &wgpu::Adapter) -> Option<u64> {
    use objc2_metal::MTLDevice;
    // SAFETY: the handle is only read, while `adapter` keeps it alive.
    let metal = unsafe { adapter.as_hal::<wgpu::hal::api::Metal>() }?;
    Some(metal.raw_device().recommendedMaxWorkingSetSize()).filter(|&bytes| bytes > 0)
}

#[cfg(not(any(target_os = "macos", windows)))]
fn budget(_: &wgpu::Adapter) -> Option<u64> {
    None
}

#[test]
fn the_cap_follows_what_each_kind_of_adapter_reports() {
    let gibibytes = |kind, heap: Option<u64>, budget: Option<u64>| {
        cap_for(kind, Some(64 * GIB), heap.map(|n| n * GIB), budget.map(|n| n * GIB)) / GIB
    };
    assert_eq!(gibibytes(DeviceType::IntegratedGpu, None, Some(48)), 24);
    assert_eq!(gibibytes(DeviceType::IntegratedGpu, Some(2), None), 4);
    assert_eq!(cap_for(DeviceType::IntegratedGpu, Some(6 * GIB), Some(256 << 20), None), 3 * GIB);
    assert_eq!(gibibytes(DeviceType::DiscreteGpu, None, Some(20)), 15);
    assert_eq!(gibibytes(DeviceType::DiscreteGpu, Some(24), None), 18);
    assert_eq!(gibibytes(DeviceType::Cpu, Some(2), Some(100)), 4);
}
