//! What engines need from the machine: a memory budget, threads, and a GPU that is opened on first
//! use.

use crate::gpu::{Gpu, GpuError, GpuOptions, has_hardware_adapter};
use crate::memory::{Budget, cap_in_shared_memory, system_memory};
use rayon::{ThreadPool, ThreadPoolBuilder};
use std::num::NonZeroUsize;
use std::sync::{Arc, LazyLock, OnceLock};

/// Opens a device. The program passes one that also tests the driver and loads its tuning.
pub(crate) type OpenGpu = fn(&GpuOptions) -> Result<Gpu, GpuError>;

/// Clones share one device and one memory budget.
#[derive(Clone)]
pub(super) struct Resources {
    options: GpuOptions,
    open: OpenGpu,
    /// A failure is kept too, so that a missing driver is looked for only once.
    gpu: Arc<OnceLock<Result<Gpu, GpuError>>>,
    has_hardware_gpu: Arc<OnceLock<bool>>,
    budget: Budget,
    /// The limit that the user set. Without one, work runs on rayon's global pool.
    threads: Option<NonZeroUsize>,
    pool: Arc<OnceLock<Option<ThreadPool>>>,
}

impl Resources {
    pub fn new(options: &GpuOptions, open: OpenGpu) -> Self {
        let budget = Budget::new(options.max_memory);
        Self {
            options: options.clone(),
            open,
            gpu: Arc::default(),
            has_hardware_gpu: Arc::default(),
            budget,
            threads: None,
            pool: Arc::default(),
        }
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

    /// Does as [`Self::gpu`] does, and fails if the GPU may only draw.
    pub fn stepping_gpu(&self) -> Result<&Gpu, GpuError> {
        let gpu = self.gpu()?;
        gpu.check_stepping().map(|()| gpu)
    }

    pub fn gpu_if_open(&self) -> Option<&Gpu> {
        self.gpu.get()?.as_ref().ok()
    }

    /// Says whether the GPU can step cells, and is not a driver that runs shaders on the processor.
    /// If it is not open yet, this lists the adapters but opens no device.
    pub fn has_hardware_gpu(&self) -> bool {
        match self.gpu.get() {
            Some(_) => self.stepping_gpu().is_ok_and(Gpu::is_hardware),
            None => *self.has_hardware_gpu.get_or_init(|| has_hardware_adapter(&self.options)),
        }
    }

    pub fn with_threads(&self, threads: NonZeroUsize) -> Self {
        Self { threads: Some(threads), pool: Arc::default(), ..self.clone() }
    }

    pub fn with_threads_of(&self, other: &Self) -> Self {
        Self { threads: other.threads, pool: other.pool.clone(), ..self.clone() }
    }

    pub fn threads(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.map_or(*CORES, |threads| CORES.min(threads.into()))
    }

    /// Runs `work` on the thread pool, where rayon's parallel iterators keep to the limit. Entering
    /// the pool once for many of them is much quicker than entering it for each.
    pub fn in_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let own_pool = self.pool.get_or_init(|| {
            self.threads?;
            let outcome = ThreadPoolBuilder::new().num_threads(self.threads()).build();
            outcome.inspect_err(|error| log::warn!("no thread pool could be made: {error}")).ok()
        });
        match own_pool {
            Some(pool) => pool.install(work),
            None => rayon::scope(|_| work()),
        }
    }

    /// Returns the budget for work on the host. It shares its count with the GPU's. A machine with
    /// a large GPU has the memory to match, so an open GPU can raise the default cap.
    pub fn budget(&self) -> Budget {
        let gpu_cap = self.gpu_if_open().map_or(0, |gpu| gpu.budget().cap());
        self.budget.with_default_cap(cap_in_shared_memory(system_memory()).max(gpu_cap))
    }
}
