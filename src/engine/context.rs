//! What a group of boards share.

use super::interface::{Source, Suitability, Workload};
use super::kind::EngineKind;
use super::resources::{OpenGpu, Resources};
use crate::gpu::{Gpu, GpuError, GpuOptions};
use crate::life::geometry::Grid;
use crate::life::rule::Rule;
use crate::life::soup::SoupSpec;
use crate::memory::Budget;
use std::cmp::Reverse;
use std::num::NonZeroUsize;

/// The memory cap, the choice of engine and the GPU that a group of boards share.
///
/// The GPU is opened only when a board or a picture first needs it, so the other engines run on a
/// machine that has no graphics driver. Clones share one device and one memory cap. Every function that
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

    /// Returns a context whose boards each use at most this many threads on the CPU engine. The
    /// default is one for each core that the process may use.
    pub fn with_threads(&self, threads: NonZeroUsize) -> Self {
        Self { resources: self.resources.with_threads(threads), engine: self.engine }
    }

    pub(crate) fn threads(&self) -> usize {
        self.resources.threads()
    }

    /// Returns a context on this one's device, with the engine and threads that `other` has.
    pub(crate) fn with_choices_of(&self, other: &Self) -> Self {
        Self { resources: self.resources.with_threads_of(&other.resources), engine: other.engine }
    }

    /// Says whether the GPU is real, and not a software driver. This opens no device.
    pub(crate) fn has_hardware_gpu(&self) -> bool {
        self.resources.has_hardware_gpu()
    }

    /// Lists the engines that a board of `source` may start on, with the likeliest to be fastest
    /// first. A snapshot goes back to the engine that took it.
    pub(crate) fn engines_for(&self, source: Source<'_>) -> Vec<EngineKind> {
        let mut kinds = self.allowed_engines(source.rule(), source.grid());
        match source {
            Source::Snapshot(snapshot) => kinds.sort_by_key(|kind| kind.name() != snapshot.engine),
            Source::Soup(spec) => self.rank(&mut kinds, Workload::of_soups(spec, 1)),
            Source::Pattern(pattern) => {
                self.rank(&mut kinds, Workload::of_cells(&pattern.rule, &pattern.cells));
            }
        }
        kinds
    }

    /// Returns the engine that is likely to be the fastest for this many soups like `spec` at once.
    pub(crate) fn engine_for_soups(&self, spec: &SoupSpec, count: u64) -> EngineKind {
        let mut kinds = self.allowed_engines(&spec.rule, spec.grid);
        self.rank(&mut kinds, Workload::of_soups(spec, count));
        kinds.iter().copied().find(|&kind| self.is_available(kind)).unwrap_or(kinds[0])
    }

    /// Says whether an engine has what it needs. For the GPU engine this opens the device.
    pub(crate) fn is_available(&self, kind: EngineKind) -> bool {
        !kind.info().needs_gpu || self.resources.stepping_gpu().is_ok()
    }

    fn allowed_engines(&self, rule: &Rule, grid: Grid) -> Vec<EngineKind> {
        match self.engine {
            Some(chosen) if chosen.runs(rule, grid) => vec![chosen],
            _ => EngineKind::able_to_run(rule, grid),
        }
    }

    fn rank(&self, kinds: &mut [EngineKind], workload: Workload<'_>) {
        // Looking for a GPU loads its driver, which takes tens of milliseconds and of megabytes. So
        // it is left out when it could not change the first choice.
        let has_clear_choice = kinds.len() == 1
            || kinds.iter().any(|&kind| {
                !kind.info().needs_gpu && self.suitability(kind, workload) == Suitability::Best
            });
        kinds.sort_by_cached_key(|&kind| {
            let is_skipped = has_clear_choice && kind.info().needs_gpu;
            Reverse(if is_skipped { Suitability::Poor } else { self.suitability(kind, workload) })
        });
    }

    pub(super) fn suitability(&self, kind: EngineKind, workload: Workload<'_>) -> Suitability {
        // The tests set this to run the program on the GPU engine, which a software driver would
        // otherwise seldom get.
        if cfg!(debug_assertions) && std::env::var_os("TEEM_PREFER_GPU").is_some() {
            match kind {
                EngineKind::Gpu => return Suitability::Good,
                EngineKind::Cpu => return Suitability::Hopeless,
                _ => {}
            }
        }
        (kind.info().suitability)(workload, &self.resources)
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
