//! Chooses the adapter that the program uses: the best one that opens and passes the known-answer
//! test. If none passes, one is opened only to draw, and the other engines step the cells.
//!
//! Opening and testing are separate steps, because a window opens its device on the main thread and
//! must not wait there for shaders to compile.

use super::calibration::AdapterRecord;
use super::opening_marker::OpeningMarkers;
use crate::gpu::{self, Gpu, GpuError, GpuOptions, Needs, describe, driver_key};
use crate::io::folders::Folders;
use parking_lot::Mutex;
use std::sync::Arc;

/// An adapter that was passed over.
#[derive(Clone)]
pub(crate) struct Rejection {
    pub adapter: String,
    pub cause: GpuError,
    kind: RejectionKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum RejectionKind {
    CannotStep,
    /// An earlier launch died while it opened the adapter. It may only have been killed.
    MayCrash,
    CannotOpen,
}

/// Clones share what has been learnt. If the options name an adapter, no other is tried.
#[derive(Clone)]
pub(crate) struct AdapterChooser {
    pub options: GpuOptions,
    /// Whether a driver that once gave a wrong answer is tested again.
    pub retests: bool,
    folders: Option<Folders>,
    only: Option<String>,
    rejections: Arc<Mutex<Vec<Rejection>>>,
}

impl AdapterChooser {
    /// Makes a chooser that keeps its results in the user's folders.
    pub fn new(options: &GpuOptions) -> Self {
        Self {
            options: options.clone(),
            retests: options.adapter.is_some(),
            folders: Folders::of_user(),
            only: None,
            rejections: Arc::default(),
        }
    }

    /// Returns a chooser for one adapter, whose failures are not held against it here.
    pub fn limited_to(&self, adapter: &str) -> Self {
        let rejections = Arc::new(Mutex::new(self.rejections()));
        Self { only: Some(adapter.into()), rejections, ..self.clone() }
    }

    /// Opens and tests adapters, with no window, until one is accepted.
    pub fn open_tested(&self) -> Result<Gpu, GpuError> {
        let instance = gpu::instance(&self.options, None);
        loop {
            let gpu = self.open(&instance, None)?;
            if self.accepts(&gpu)? {
                return Ok(gpu);
            }
        }
    }

    /// Opens the best adapter that has not been rejected. It is then to be given to [`Self::accepts`].
    pub fn open(
        &self,
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Gpu, GpuError> {
        let mut adapters = gpu::candidates(instance, surface, &self.options)?;
        if self.options.adapter.is_some() {
            return self.open_marked(&adapters[0]);
        }
        if let Some(only) = &self.only {
            adapters.retain(|adapter| describe(&adapter.get_info()) == *only);
        }
        for wanted in [None, Some(RejectionKind::CannotStep), Some(RejectionKind::MayCrash)] {
            for adapter in &adapters {
                let rejection = self.objection_to(adapter);
                if rejection.as_ref().map(|rejection| rejection.kind) != wanted {
                    continue;
                }
                let name = describe(&adapter.get_info());
                match (self.open_marked(adapter), rejection) {
                    (Ok(gpu), Some(Rejection { kind: RejectionKind::CannotStep, cause, .. })) => {
                        gpu.forbid_stepping(cause);
                        return Ok(gpu);
                    }
                    (Ok(gpu), _) => {
                        self.rejections.lock().retain(|rejection| rejection.adapter != name);
                        return Ok(gpu);
                    }
                    (Err(cause), _) => self.note(name, cause, RejectionKind::CannotOpen),
                }
            }
        }
        let first = self.rejections.lock().first().map(|rejection| rejection.cause.clone());
        Err(first.unwrap_or(GpuError::NoAdapter(String::new())))
    }

    /// Tests and tunes an open adapter. If this returns `false`, it is to be dropped, and another
    /// opened.
    pub fn accepts(&self, gpu: &Gpu) -> Result<bool, GpuError> {
        if gpu.check_stepping().is_err() {
            return Ok(true);
        }
        match AdapterRecord::establish(gpu, self.folders.as_ref(), self.retests) {
            Ok(()) => Ok(true),
            Err(cause) => self.reject(gpu.name(), cause).map(|()| false),
        }
    }

    /// Records that an adapter must not step cells. If the user named it, that is an error.
    pub fn reject(&self, adapter: String, cause: GpuError) -> Result<(), GpuError> {
        if self.options.adapter.is_some() {
            return Err(cause);
        }
        self.note(adapter, cause, RejectionKind::CannotStep);
        Ok(())
    }

    pub fn rejections(&self) -> Vec<Rejection> {
        self.rejections.lock().clone()
    }

    /// Says why `gpu` is not the best adapter, or cannot step cells, if either is so.
    pub fn warning(&self, gpu: &Gpu) -> Option<String> {
        let rejections = self.rejections();
        let causes = rejections.iter().map(|Rejection { adapter, cause, .. }| match cause {
            GpuError::WrongAnswer(_) => format!("{adapter} gave a wrong answer to a known test. "),
            GpuError::Unsuitable { reason, .. } => format!("{adapter} was passed over: {reason}. "),
            other => format!("{adapter} failed its test: {other}. "),
        });
        let causes = String::from_iter(causes);
        match gpu.check_stepping() {
            Err(_) => {
                Some(format!("{causes}The CPU steps the cells, and {} only draws.", gpu.name()))
            }
            Ok(()) if causes.is_empty() => None,
            Ok(()) => Some(format!("{causes}Teem is using {} instead.", gpu.name())),
        }
    }

    /// Returns what is known against an adapter without opening it.
    fn objection_to(&self, adapter: &wgpu::Adapter) -> Option<Rejection> {
        let name = describe(&adapter.get_info());
        let find = || self.rejections().into_iter().find(|rejection| rejection.adapter == name);
        let unsuitable = |reason: String| GpuError::Unsuitable { adapter: name.clone(), reason };
        if let Some(known) = find() {
            return Some(known);
        } else if self.markers(adapter).is_some_and(|markers| markers.has_crashed()) {
            let reason = "an earlier launch died while opening it (--adapter tries it again)";
            self.note(name.clone(), unsuitable(reason.into()), RejectionKind::MayCrash);
        } else if let Some(reason) = Needs::STEPPING.shortcoming(adapter) {
            self.note(name.clone(), unsuitable(reason), RejectionKind::CannotStep);
        }
        find()
    }

    fn note(&self, adapter: String, cause: GpuError, kind: RejectionKind) {
        log::warn!("{adapter} is rejected: {cause}");
        let mut rejections = self.rejections.lock();
        rejections.retain(|earlier| earlier.adapter != adapter);
        rejections.push(Rejection { adapter, cause, kind });
    }

    fn markers(&self, adapter: &wgpu::Adapter) -> Option<OpeningMarkers> {
        let folder = &self.folders.as_ref()?.opening_markers;
        Some(OpeningMarkers::new(folder, &driver_key(&adapter.get_info())))
    }

    fn open_marked(&self, adapter: &wgpu::Adapter) -> Result<Gpu, GpuError> {
        let open = || Gpu::open_adapter(adapter, adapter.limits(), &self.options);
        let gpu = self.markers(adapter).map_or_else(open, |markers| markers.around(open))?;
        gpu.keep_pipelines_for_user();
        Ok(gpu)
    }
}
