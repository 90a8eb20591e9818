//! What engines need from the machine: a memory budget, and a GPU that is opened on first use.

use crate::gpu::{Gpu, GpuError, GpuOptions};
use crate::memory::{Budget, cap_in_shared_memory, system_memory};
use std::sync::{Arc, OnceLock};

/// Opens a device. The program passes one that also tests the driver and loads its tuning.
pub(crate) type OpenGpu = fn(&GpuOptions) -> Result<Gpu, GpuError>;

/// Clones share one device and one memory budget.
#[derive(Clone)]
pub(super) struct Resources {
    options: GpuOptions,
    open: OpenGpu,
    /// A failure is kept too, so that a missing driver is looked for only once.
    gpu: Arc<OnceLock<Result<Gpu, GpuError>>>,
    budget: Budget,
}

impl Resources {
    pub fn new(options: &GpuOptions, open: OpenGpu) -> Self {
        let budget = Budget::new(options.max_memory);
        Self { options: options.clone(), open, gpu: Arc::default(), budget }
    }

    pub fn with_open_gpu(gpu: &Gpu) -> Self {
        Self {
            gpu: Arc::new(OnceLock::from(Ok(gpu.clone()))),
            budget: gpu.budget().clone(),
            ..Self::new(&GpuOptions::default(), Gpu::open)
        }
    }

    /// Returns the GPU, and opens it if this is its first use.
    pub fn gpu(&self) -> Result<&Gpu, GpuError> {
        let outcome = self.gpu.get_or_init(|| {
            let gpu = (self.open)(&self.options)?;
            Ok(gpu.with_budget(self.budget.with_default_cap(gpu.budget().cap())))
        });
        outcome.as_ref().map_err(GpuError::clone)
    }

    pub fn gpu_if_open(&self) -> Option<&Gpu> {
        self.gpu.get()?.as_ref().ok()
    }

    /// Returns the budget for work on the host. It shares its count with the GPU's. A machine with
    /// a large GPU has the memory to match, so an open GPU can raise the default cap.
    pub fn budget(&self) -> Budget {
        let gpu_cap = self.gpu_if_open().map_or(0, |gpu| gpu.budget().cap());
        self.budget.with_default_cap(cap_in_shared_memory(system_memory()).max(gpu_cap))
    }
}
