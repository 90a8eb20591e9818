//! The GPU device: opening it, submitting to it, and turning its faults into errors.

mod adapter;
mod buffers;
mod kernel;
mod memory;
pub(crate) mod shaders;
mod tuning;

pub use adapter::{Backend, GpuOptions};
pub(crate) use adapter::{adapters, describe, instance};
pub(crate) use kernel::{Kernel, KernelSpec, Resource};
pub(crate) use memory::{Bytes, Reservation};
pub(crate) use tuning::Tuning;

use parking_lot::{Mutex, MutexGuard};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// Why the GPU cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GpuError {
    #[error(
        "no GPU driver was found{0}. Install your GPU's Vulkan driver, or Mesa's software one \
         (Debian and Ubuntu: apt install mesa-vulkan-drivers libvulkan1)"
    )]
    NoAdapter(String),
    #[error("no GPU adapter matches \"{wanted}\"; there are: {found}")]
    NoMatch { wanted: String, found: String },
    #[error("{adapter} cannot run Teem: {reason}")]
    Unsuitable { adapter: String, reason: String },
    #[error("the GPU device was lost: {0}")]
    Lost(String),
    #[error("the GPU ran out of memory")]
    OutOfMemory,
    #[error("the GPU driver failed: {0}")]
    Driver(String),
}

/// An open GPU. Clones share one device and one memory cap.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

struct Shared {
    adapter: wgpu::Adapter,
    info: wgpu::AdapterInfo,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first fault. wgpu's objects cannot be trusted after one, so it never clears.
    fault: Arc<Mutex<Option<GpuError>>>,
    submissions: Mutex<()>,
    budget: Arc<memory::Budget>,
    kernels: kernel::Cache,
    tuning: Mutex<Tuning>,
}

impl Gpu {
    /// Opens the best adapter that `options` allow, with no window.
    pub fn open(options: &GpuOptions) -> Result<Self, GpuError> {
        Self::open_for(&instance(options, None), None, options)
    }

    pub(crate) fn open_for(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
        options: &GpuOptions,
    ) -> Result<Self, GpuError> {
        let adapter = adapter::choose(instance, surface, options)?;
        let info = adapter.get_info();
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            label: Some("teem"),
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .map_err(|error| GpuError::Unsuitable {
            adapter: describe(&info),
            reason: error.to_string(),
        })?;

        let fault = Arc::new(Mutex::new(None));
        let (on_error, on_loss) = (fault.clone(), fault.clone());
        device.on_uncaptured_error(Arc::new(move |error| {
            on_error.lock().get_or_insert(match error {
                wgpu::Error::OutOfMemory { .. } => GpuError::OutOfMemory,
                other => GpuError::Driver(other.to_string()),
            });
        }));
        device.set_device_lost_callback(move |reason, message| {
            let cause =
                if message.is_empty() { format!("{reason:?}").to_lowercase() } else { message };
            *on_loss.lock() = Some(GpuError::Lost(cause));
        });

        let cap = options.max_memory.unwrap_or_else(|| memory::default_cap(&adapter));
        Ok(Self(Arc::new(Shared {
            tuning: Mutex::new(Tuning::guess(info.device_type)),
            budget: Arc::new(memory::Budget::new(cap)),
            kernels: kernel::Cache::default(),
            submissions: Mutex::new(()),
            adapter,
            info,
            device,
            queue,
            fault,
        })))
    }

    /// The adapter and its backend, such as `NVIDIA A40 (Vulkan)`.
    pub fn name(&self) -> String {
        describe(&self.0.info)
    }

    pub(crate) fn adapter(&self) -> &wgpu::Adapter {
        &self.0.adapter
    }

    pub(crate) fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    pub(crate) fn queue(&self) -> &wgpu::Queue {
        &self.0.queue
    }

    /// Identifies the adapter and the driver's version, for results that are cached.
    pub(crate) fn driver_key(&self) -> String {
        format!("{}, {} {}", self.name(), self.0.info.driver, self.0.info.driver_info)
    }

    pub(crate) fn is_same_device(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn is_software(&self) -> bool {
        self.0.info.device_type == wgpu::DeviceType::Cpu
    }

    pub(crate) fn tuning(&self) -> Tuning {
        *self.0.tuning.lock()
    }

    pub(crate) fn set_tuning(&self, tuning: Tuning) {
        *self.0.tuning.lock() = tuning;
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.0.fault.lock().clone().map_or(Ok(()), Err)
    }

    pub(crate) fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device().create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    pub(crate) fn submit(&self, encoder: wgpu::CommandEncoder) {
        let commands = encoder.finish();
        let _turn = self.hold_submissions();
        self.queue().submit([commands]);
    }

    /// Configuring a surface fails if another thread submits meanwhile.
    pub(crate) fn hold_submissions(&self) -> MutexGuard<'_, ()> {
        self.0.submissions.lock()
    }

    /// Blocks until all that was submitted has run.
    pub(crate) fn wait(&self) -> Result<(), GpuError> {
        // wgpu panics when the device is lost during a wait.
        let wait = || self.device().poll(wgpu::PollType::wait_indefinitely());
        let outcome = catch_unwind(AssertUnwindSafe(wait));
        self.check()?;
        let cause = match outcome {
            Ok(Ok(_)) => return Ok(()),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it stopped answering".into(),
        };
        Err(self.0.fault.lock().insert(GpuError::Lost(cause)).clone())
    }

    /// Runs `allocate`, and reports a lack of memory without spoiling the device.
    pub(crate) fn try_allocate<T>(&self, allocate: impl FnOnce() -> T) -> Result<T, GpuError> {
        // Objects made from one that failed raise validation errors of their own.
        let invalid = self.device().push_error_scope(wgpu::ErrorFilter::Validation);
        let exhausted = self.device().push_error_scope(wgpu::ErrorFilter::OutOfMemory);
        let made = allocate();
        match (pollster::block_on(exhausted.pop()), pollster::block_on(invalid.pop())) {
            (Some(_), _) => Err(GpuError::OutOfMemory),
            (None, Some(error)) => Err(GpuError::Driver(error.to_string())),
            (None, None) => self.check().map(|()| made),
        }
    }
}
