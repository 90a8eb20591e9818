//! Measures a new adapter in the background, to find its fastest kernel.

use super::tasks::{Activity, Latest, Tasks};
use crate::engine::BoardError;
use crate::engine::calibration::{AdapterRecord, Measurement};
use crate::gpu::{Gpu, GpuError};
use crate::io::folders::Folders;
use std::sync::{Arc, OnceLock};

#[derive(Default)]
pub(crate) struct Tuner {
    is_wanted: bool,
    /// The measurement is stored in these folders.
    folders: Option<Folders>,
    fault: Arc<OnceLock<String>>,
    pub(super) measuring: Latest,
}

impl Tuner {
    /// Asks for the adapter to be measured, as soon as the intro is over.
    pub fn schedule(&mut self, folders: Option<Folders>) {
        self.is_wanted = true;
        self.folders = folders;
    }

    /// Returns the error of a tuned kernel that failed its known-answer test. The board is then
    /// neither run nor shown.
    pub fn fault(&self) -> Option<&String> {
        self.fault.get()
    }

    pub(super) fn start_if_wanted(&mut self, tasks: &Tasks, gpu: &Gpu) {
        if !std::mem::take(&mut self.is_wanted) {
            return;
        }
        let gpu = gpu.clone();
        let folders = self.folders.take();
        let fault = self.fault.clone();
        let task = tasks.spawn(Activity::Housekeeping, move |progress| {
            match Measurement::take(&gpu, progress) {
                Ok(measurement) => AdapterRecord { measurement }.remember(&gpu, folders.as_ref()),
                Err(error @ BoardError::Gpu(GpuError::WrongAnswer(_))) => {
                    fault.get_or_init(|| error.to_string());
                }
                Err(error) => return Err(error.into()),
            }
            Ok(())
        });
        tasks.detach(self.measuring.replace(task));
    }
}
