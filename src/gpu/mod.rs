//! Opens the GPU device, gives it work, and turns its faults into errors.

mod adapter;
mod capacity;
mod compiler;
mod kernel;
mod lock;
mod needs;
mod queue;
mod readback;
mod resources;
mod simulated_fault;
mod source;
mod stopwatch;
mod stored_pipelines;
#[cfg(test)]
mod tests;
mod tuning;

pub use adapter::{Backend, GpuOptions};
pub(crate) use adapter::{
    adapters, candidates, describe, driver_key, has_hardware_adapter, instance, system_version,
};
pub(crate) use compiler::BackgroundCompiler;
pub(crate) use kernel::{Kernel, NamedResources};
pub(crate) use lock::LockedDrop;
pub(crate) use needs::Needs;
pub(crate) use queue::Submission;
pub(crate) use readback::Readback;
pub(crate) use resources::{Buffer, Resource, Sampler, Texture};
pub(crate) use simulated_fault::SimulatedFault;
pub(crate) use source::{Shader, SharedField, SharedStruct, Source, Wgsl, shared_struct, wgsl};
pub(crate) use stopwatch::Stopwatch;
pub(crate) use tuning::{Pacing, Tuning};

use crate::memory::{Budget, Bytes};
use lock::{DeviceGuard, DeviceLock};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const DRIVER_ADVICE: &str = if cfg!(windows) {
    "Teem needs Direct3D 12 or Vulkan: install the latest driver from your GPU's maker"
} else if cfg!(target_os = "macos") {
    "Teem needs Metal, which is the only backend on macOS"
} else {
    "Install your GPU's Vulkan driver, or Mesa's software one \
     (Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)"
};

/// Why the GPU cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    /// There is no adapter at all. The text names the backend, if one was asked for.
    #[error("no GPU driver was found{0}. {advice}", advice = DRIVER_ADVICE)]
    NoAdapter(String),
    /// No adapter has the name that was asked for.
    #[error("no GPU adapter matches \"{wanted}\"; there are: {found}")]
    NoMatch {
        /// The name that was asked for.
        wanted: String,
        /// The names of all the adapters.
        found: String,
    },
    /// The adapter lacks something that Teem needs.
    #[error("{adapter} cannot run Teem: {reason}")]
    Unsuitable {
        /// The adapter's name.
        adapter: String,
        /// What it lacks.
        reason: String,
    },
    /// The named adapter computed a known pattern wrongly.
    #[error(
        "{0} gave a wrong answer to a known test, so it cannot be trusted to step cells. Update \
         its driver, or choose another adapter or backend"
    )]
    WrongAnswer(String),
    /// The device stopped working, for the given cause. Its boards are lost with it.
    #[error("the GPU device was lost: {0}")]
    Lost(String),
    /// The driver refused an allocation.
    #[error("the GPU ran out of memory")]
    OutOfMemory,
    /// The driver reported an error of its own.
    #[error("the GPU driver failed: {0}")]
    Driver(String),
    /// Teem made a mistake in using wgpu, which a new device would not cure.
    #[error("an internal error in Teem's use of the GPU: {0}")]
    Internal(String),
}

fn fault_of(error: wgpu::Error) -> GpuError {
    match error {
        wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
        wgpu::Error::Validation { .. } => GpuError::Internal(error.to_string()),
        wgpu::Error::Internal { .. } => GpuError::Driver(error.to_string()),
    }
}

/// An open GPU. Clones share one device and one memory cap.
#[derive(Clone)]
pub struct Gpu {
    shared: Arc<Shared>,
    budget: Budget,
    tuning: Arc<Mutex<Tuning>>,
    readback_delay: Duration,
}

struct Shared {
    adapter: wgpu::Adapter,
    info: wgpu::AdapterInfo,
    device: wgpu::Device,
    queue: wgpu::Queue,
    max_texture_side: u32,
    /// The first fault. wgpu's objects cannot be trusted after one, so it never clears.
    fault: Arc<Mutex<Option<GpuError>>>,
    /// If this is set, the device is used only to draw, and this is why.
    stepping_fault: OnceLock<GpuError>,
    lock: DeviceLock,
    /// Has one bit for each of the last 32 submissions, which is set if submitting had to wait.
    slow_submits: AtomicU32,
    queue_counts: Mutex<queue::QueueCounts>,
    present_time: Mutex<Duration>,
    pipelines: kernel::Cache,
    stored_pipelines: OnceLock<stored_pipelines::StoredPipelines>,
    staging: readback::StagingPool,
    stopwatch: OnceLock<Stopwatch>,
    created: AtomicU64,
    last_id: AtomicU64,
}

impl Gpu {
    /// Opens the best adapter that `options` allow, with no window. If one fails to open, the next
    /// is tried.
    pub fn open(options: &GpuOptions) -> Result<Self, GpuError> {
        let mut adapters = candidates(&instance(options, None), None, options)?;
        adapters.sort_by_cached_key(|adapter| Needs::STEPPING.shortcoming(adapter).is_some());
        let mut outcomes = adapters.iter().map(|it| Self::open_adapter(it, it.limits(), options));
        let first = outcomes.next().expect("there is a candidate, or else an error");
        first.or_else(|error| outcomes.find_map(Result::ok).ok_or(error))
    }

    /// Opens one of the [`candidates`]. Only tests give `limits` that are lower than the adapter's.
    pub(crate) fn open_adapter(
        adapter: &wgpu::Adapter,
        limits: wgpu::Limits,
        options: &GpuOptions,
    ) -> Result<Self, GpuError> {
        let info = adapter.get_info();
        let unsuitable = |reason: String| GpuError::Unsuitable { adapter: describe(&info), reason };
        if SimulatedFault::Crash.afflicts(info.backend) {
            std::process::abort();
        } else if SimulatedFault::Refusal.afflicts(info.backend) {
            return Err(unsuitable("a test has made it refuse".into()));
        }
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("teem"),
            required_features: adapter.features()
                & (wgpu::Features::IMMEDIATES
                    | wgpu::Features::TIMESTAMP_QUERY
                    | wgpu::Features::PIPELINE_CACHE),
            required_limits: limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|error| unsuitable(error.to_string()))?;

        let fault = Arc::new(Mutex::new(None));
        let on_error = fault.clone();
        let on_loss = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.lock().get_or_insert(fault_of(error));
        }));
        device.set_device_lost_callback(move |reason, message| {
            let cause =
                if message.is_empty() { format!("{reason:?}").to_lowercase() } else { message };
            *on_loss.lock() = Some(GpuError::Lost(cause));
        });

        let budget =
            Budget::new(options.max_memory).with_default_cap(capacity::default_cap(adapter));
        log::info!("opened {}, with a memory cap of {}", describe(&info), Bytes(budget.cap()));
        let mut tuning = Tuning::guess(info.device_type, info.backend, &device.limits());
        tuning.largest_texture = tuning.largest_texture.min(capacity::largest_texture(adapter));
        tuning.samples_cells |= !needs::reads_storage_cells(adapter);
        let shortcoming = Needs::STEPPING.shortcoming(adapter).map(unsuitable);
        let shared = Arc::new(Shared {
            stepping_fault: shortcoming.map(OnceLock::from).unwrap_or_default(),
            pipelines: Default::default(),
            stored_pipelines: Default::default(),
            staging: Default::default(),
            lock: DeviceLock::new(info.backend),
            stopwatch: Default::default(),
            slow_submits: Default::default(),
            queue_counts: Default::default(),
            present_time: Default::default(),
            created: Default::default(),
            last_id: Default::default(),
            max_texture_side: device.limits().max_texture_dimension_2d,
            adapter: adapter.clone(),
            info,
            device,
            queue,
            fault,
        });
        Ok(Self {
            shared,
            budget,
            tuning: Arc::new(Mutex::new(tuning)),
            readback_delay: Duration::ZERO,
        })
    }

    /// Returns the names of the adapter and its backend, such as `NVIDIA A40 (Vulkan)`.
    pub fn name(&self) -> String {
        describe(&self.shared.info)
    }

    pub(crate) fn adapter(&self) -> &wgpu::Adapter {
        &self.shared.adapter
    }

    pub(crate) fn device(&self) -> DeviceGuard<'_, wgpu::Device> {
        self.shared.lock.with(&self.shared.device)
    }

    pub(crate) fn queue(&self) -> DeviceGuard<'_, wgpu::Queue> {
        self.shared.lock.with(&self.shared.queue)
    }

    /// Says whether this is a real GPU, and not a driver that runs shaders on the processor.
    pub(crate) fn is_hardware(&self) -> bool {
        self.shared.info.device_type != wgpu::DeviceType::Cpu
    }

    pub(crate) fn is_same_device(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shared, &other.shared)
    }

    pub(crate) fn info(&self) -> &wgpu::AdapterInfo {
        &self.shared.info
    }

    pub(crate) fn max_texture_side(&self) -> u32 {
        self.shared.max_texture_side
    }

    pub(crate) fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Returns a handle to the same device whose boards are counted in another budget.
    pub(crate) fn with_budget(&self, budget: Budget) -> Self {
        Self { budget, ..self.clone() }
    }

    pub(crate) fn tuning(&self) -> Tuning {
        *self.tuning.lock()
    }

    /// Changes the tuning of this handle and its clones. Running boards adopt it at their next slice.
    pub(crate) fn set_tuning(&self, tuning: Tuning) {
        *self.tuning.lock() = tuning;
    }

    /// Returns a handle to the same device with a tuning of its own, so that a tuning can be tried
    /// without affecting other boards.
    pub(crate) fn with_tuning(&self, tuning: Tuning) -> Self {
        Self { tuning: Arc::new(Mutex::new(tuning)), ..self.clone() }
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.shared.fault.lock().clone().map_or(Ok(()), Err)
    }

    /// Fails if this device may only draw.
    pub(crate) fn check_stepping(&self) -> Result<(), GpuError> {
        self.shared.stepping_fault.get().cloned().map_or(Ok(()), Err)
    }

    pub(crate) fn forbid_stepping(&self, cause: GpuError) {
        self.shared.stepping_fault.get_or_init(|| cause);
    }

    /// Marks the device as failed, and returns the first fault that it has had.
    pub(crate) fn fail(&self, fault: GpuError) -> GpuError {
        self.shared.fault.lock().get_or_insert(fault).clone()
    }

    /// Runs `allocate`, and reports a lack of memory without spoiling the device.
    pub(crate) fn try_allocate<T>(&self, allocate: impl FnOnce() -> T) -> Result<T, GpuError> {
        // Objects made from one that failed raise validation errors of their own.
        let invalid = self.device().push_error_scope(wgpu::ErrorFilter::Validation);
        let exhausted = self.device().push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = allocate();
        match (pollster::block_on(exhausted.pop()), pollster::block_on(invalid.pop())) {
            (Some(_), _) => Err(GpuError::OutOfMemory),
            (None, Some(error)) => self.check().and(Err(fault_of(error))),
            (None, None) => self.check().map(|()| made),
        }
    }
}
