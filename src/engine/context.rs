//! What a group of boards share.

use super::kind::EngineKind;
use super::resources::{OpenGpu, Resources};
use crate::gpu::{Gpu, GpuError, GpuOptions};
use crate::memory::Budget;

/// The memory cap, the choice of engine and the GPU that a group of boards share.
///
/// The GPU is opened only when a board or a picture first needs it, so HashLife runs on a machine
/// that has no graphics driver. Clones share one device and one memory cap. Every function that
/// takes `impl Into<Context>` also accepts a [`Gpu`] that is already open.
#[derive(Clone)]
pub struct Context {
    pub(super) resources: Resources,
    engine: Option<EngineKind>,
}

impl Context {
    /// Makes a context that will open the GPU that `options` describe, if it ever needs one.
    pub fn new(options: &GpuOptions) -> Self {
        Self::opening_with(options, Gpu::open)
    }

    pub(crate) fn opening_with(options: &GpuOptions, open: OpenGpu) -> Self {
        Self { resources: Resources::new(options, open), engine: None }
    }

    /// Returns a context whose boards stay on `engine`, except those that it cannot run. With
    /// `None`, which is the default, each board measures the engines and keeps the fastest.
    pub fn with_engine(&self, engine: impl Into<Option<EngineKind>>) -> Self {
        Self { resources: self.resources.clone(), engine: engine.into() }
    }

    /// Returns the engine that was chosen with [`Self::with_engine`].
    pub fn engine(&self) -> Option<EngineKind> {
        self.engine
    }

    /// Returns the GPU, and opens it if nothing has used it yet.
    pub fn gpu(&self) -> Result<&Gpu, GpuError> {
        self.resources.gpu()
    }

    /// Returns the GPU if something has already opened it.
    pub fn gpu_if_open(&self) -> Option<&Gpu> {
        self.resources.gpu_if_open()
    }

    pub(crate) fn budget(&self) -> Budget {
        self.resources.budget()
    }

    /// Fails if the GPU is open and its device has been lost.
    pub(crate) fn check_device(&self) -> Result<(), GpuError> {
        self.gpu_if_open().map_or(Ok(()), Gpu::check)
    }
}

impl Default for Context {
    fn default() -> Self {
        Self::new(&GpuOptions::default())
    }
}

impl From<&Gpu> for Context {
    fn from(gpu: &Gpu) -> Self {
        Self { resources: Resources::with_open_gpu(gpu), engine: None }
    }
}

impl From<&Context> for Context {
    fn from(context: &Context) -> Self {
        context.clone()
    }
}
