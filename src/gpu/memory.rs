//! The cap on GPU memory, and who holds how much of it.

use super::Gpu;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const GIB: u64 = 1 << 30;

/// An amount of memory. It parses from `512M` or `8G`, and displays as `1.5 GiB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bytes(pub u64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let power = self.0.max(1).ilog2() / 10;
        let unit = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"][power as usize];
        let amount = self.0 as f64 / (1u64 << (10 * power)) as f64;
        write!(f, "{} {unit}", (amount * 10.0).round() / 10.0)
    }
}

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim().to_ascii_uppercase();
        let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let unit = unit.strip_suffix("IB").or(unit.strip_suffix('B')).unwrap_or(unit);
        let power = ["", "K", "M", "G", "T"].iter().position(|&prefix| prefix == unit);
        match (number.trim().parse::<f64>(), power) {
            (Ok(amount), Some(power)) if amount > 0.0 => {
                Ok(Self((amount * 1024f64.powi(power as i32)) as u64))
            }
            _ => Err("expected an amount of memory, such as 512M or 8G".into()),
        }
    }
}

pub(super) struct Budget {
    cap: u64,
    used: AtomicU64,
}

impl Budget {
    pub fn new(cap: u64) -> Self {
        Self { cap, used: AtomicU64::new(0) }
    }
}

/// A share of the cap, given back when dropped.
pub(crate) struct Reservation {
    budget: Arc<Budget>,
    bytes: u64,
}

impl Reservation {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// The most that this reservation could grow to.
    pub fn room(&self) -> u64 {
        self.budget.cap.saturating_sub(self.budget.used.load(Relaxed) - self.bytes)
    }

    pub fn resize(&mut self, bytes: u64) {
        self.budget.used.fetch_add(bytes, Relaxed);
        self.budget.used.fetch_sub(std::mem::replace(&mut self.bytes, bytes), Relaxed);
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.resize(0);
    }
}

impl Gpu {
    pub(crate) fn memory_cap(&self) -> u64 {
        self.0.budget.cap
    }

    /// Cells that take more host memory than this cannot fit under the cap, however they lie.
    pub(crate) fn largest_pattern_bytes(&self) -> u64 {
        self.memory_cap() / 9 * 4
    }

    pub(crate) fn empty_reservation(&self) -> Reservation {
        Reservation { budget: self.0.budget.clone(), bytes: 0 }
    }
}

/// Leaves room for the desktop, and for the system where the GPU shares its memory.
pub(super) fn default_cap(adapter: &wgpu::Adapter) -> u64 {
    let shared = |memory: Option<u64>| memory.map_or(3 * GIB / 2, |bytes| (bytes / 2).min(4 * GIB));
    match adapter.get_info().device_type {
        wgpu::DeviceType::DiscreteGpu => vulkan_heap(adapter).map_or(3 * GIB, |heap| heap / 4 * 3),
        // A software driver's heap is a token figure: it allocates ordinary memory.
        wgpu::DeviceType::Cpu => shared(system_memory()),
        _ => shared(vulkan_heap(adapter).or_else(system_memory)),
    }
}

fn system_memory() -> Option<u64> {
    let report = std::fs::read_to_string("/proc/meminfo").ok()?;
    let total = report.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    Some(1024 * total.trim_end_matches("kB").trim().parse::<u64>().ok()?)
}

/// The largest device-local heap. wgpu has no portable way to ask.
#[cfg(any(target_os = "linux", windows))]
fn vulkan_heap(adapter: &wgpu::Adapter) -> Option<u64> {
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
fn vulkan_heap(_: &wgpu::Adapter) -> Option<u64> {
    None
}
