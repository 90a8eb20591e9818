//! Replaces a GPU device that has failed.

use super::graphics::Graphics;
use crate::engine::AdapterChooser;
use crate::gpu::{GpuError, Tuning};
use crate::viewer::Viewer;
use anyhow::Result;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

/// A device that fails again this soon after being rebuilt will not work.
const MIN_DEVICE_LIFE: Duration = Duration::from_secs(5);

/// An adapter gets this long to come back from a reset, before any other is accepted.
const RESET_TIMEOUT: Duration = Duration::from_secs(4);
const RETRY_AFTER: Duration = Duration::from_millis(250);

pub(super) struct Recovery {
    chooser: AdapterChooser,
    last_rebuild: Option<Instant>,
}

impl Recovery {
    pub fn new(chooser: AdapterChooser) -> Self {
        Self { chooser, last_rebuild: None }
    }

    /// Opens a new device, moves the viewer to it, and returns its tuning.
    pub fn replace_device(
        &mut self,
        fault: GpuError,
        graphics: &mut Option<Graphics>,
        viewer: &mut Viewer,
        open: impl Fn(&AdapterChooser) -> Result<Graphics>,
    ) -> Result<Tuning> {
        let is_recurring = self.last_rebuild.is_some_and(|last| last.elapsed() < MIN_DEVICE_LIFE);
        let old_adapter = viewer.board.runner.gpu().name();
        let is_wrong = matches!(fault, GpuError::WrongAnswer(_));
        if is_wrong {
            self.chooser.reject(old_adapter.clone(), fault.clone())?;
        } else if is_recurring || matches!(fault, GpuError::Internal(_)) {
            return Err(fault.into());
        }
        log::warn!("replacing the device: {fault}");
        let preferred =
            if is_wrong { self.chooser.clone() } else { self.chooser.limited_to(&old_adapter) };
        // The old device goes first, because a window can have only one surface, and Direct3D does
        // not offer an adapter while its lost device exists.
        viewer.leave_device();
        let screen_reader = graphics.as_mut().and_then(|old| old.input.state.accesskit.take());
        // wgpu panics here if the device was lost in the middle of presenting.
        if catch_unwind(AssertUnwindSafe(|| drop(graphics.take()))).is_err() {
            log::debug!("wgpu panicked while it dropped the lost device");
        }
        let mut reopened = open_with_retries(|| open(&preferred)).or_else(|error| {
            log::warn!("the adapter did not come back: {error:#}");
            open(&self.chooser)
        })?;
        while !self.chooser.accepts(&reopened.surface.gpu)? {
            drop(reopened);
            reopened = open(&self.chooser)?;
        }
        let rebuilt = graphics.insert(reopened);
        // AccessKit connects to a window only once, and a screen reader may already be listening.
        rebuilt.input.state.accesskit = screen_reader;
        rebuilt.input.state.egui_ctx().enable_accesskit();
        let gpu = &rebuilt.surface.gpu;
        let warning = self.chooser.warning(gpu).filter(|_| is_wrong || gpu.name() != old_adapter);
        viewer.move_to(gpu, &warning.unwrap_or_else(|| fault.to_string()))?;
        self.last_rebuild = Some(Instant::now());
        Ok(rebuilt.surface.gpu.tuning())
    }
}

fn open_with_retries<T>(mut open: impl FnMut() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    loop {
        match open() {
            Err(_) if started.elapsed() < RESET_TIMEOUT => std::thread::sleep(RETRY_AFTER),
            outcome => return outcome,
        }
    }
}

#[test]
fn an_adapter_that_is_still_resetting_is_tried_again() {
    let mut answers = [Err(anyhow::anyhow!("resetting")), Ok("back")].into_iter();
    assert_eq!(open_with_retries(|| answers.next().unwrap()).unwrap(), "back");
}
