//! Measures a new adapter in the background, to find its fastest kernel.

use super::tasks::{Activity, Latest, Tasks};
use crate::engine::BoardError;
use crate::engine::calibration::Measurement;
use crate::gpu::{Gpu, GpuError};
use crate::io::folders::Folders;

#[derive(Default)]
pub(crate) struct Tuner {
    is_wanted: bool,
    /// The measurement is stored in these folders.
    folders: Option<Folders>,
    pub(super) measuring: Latest,
}

impl Tuner {
    /// Asks for the adapter to be measured, as soon as the intro is over.
    pub fn schedule(&mut self, folders: Option<Folders>) {
        self.is_wanted = true;
        self.folders = folders;
    }

    pub(super) fn start_if_wanted(&mut self, tasks: &Tasks, gpu: &Gpu) {
        if !std::mem::take(&mut self.is_wanted) {
            return;
        }
        let gpu = gpu.clone();
        let folders = self.folders.take();
        let task = tasks.spawn(Activity::Housekeeping, move |progress| {
            match Measurement::take(&gpu, folders.as_ref(), progress) {
                // Failing the device makes the window move to another adapter.
                Err(BoardError::Gpu(error @ GpuError::WrongAnswer(_))) => {
                    gpu.fail(error);
                    Ok(())
                }
                outcome => Ok(outcome.map(drop)?),
            }
        });
        tasks.detach(self.measuring.replace(task));
    }
}
