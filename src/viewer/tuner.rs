//! Measures an adapter that is new, in the background.

use super::hub::Hub;
use super::tasks::{Activity, Awaited};
use crate::engine::BoardError;
use crate::engine::calibration::{AdapterRecord, Measurement};
use crate::gpu::GpuError;
use crate::io::folders::Folders;

#[derive(Default)]
pub(crate) struct Tuner {
    /// Set if the tuned kernel failed its known-answer test. The board is then neither run nor shown.
    pub fault: Option<String>,
    /// Set until it starts, with where to store the result.
    pub(super) wanted: Option<Option<Folders>>,
    measuring: Awaited<(), ()>,
}

impl Tuner {
    pub(super) fn start_if_wanted(&mut self, hub: &mut Hub) {
        let Some(folders) = self.wanted.take() else { return };
        let gpu = hub.runner.gpu().clone();
        let measure = hub.spawn(Activity::Housekeeping, move |progress| {
            let measurement = Measurement::take(&gpu, progress)?;
            AdapterRecord { measurement }.remember(&gpu, folders.as_ref());
            Ok(())
        });
        self.measuring.add((), measure);
    }

    pub(super) fn stop(&self) {
        self.measuring.cancel();
    }

    pub(super) fn collect(&mut self, hub: &mut Hub) {
        match hub.outcome(&mut self.measuring) {
            Some(((), Err(error)))
                if matches!(
                    error.downcast_ref(),
                    Some(BoardError::Gpu(GpuError::WrongAnswer(_)))
                ) =>
            {
                self.fault = Some(error.to_string())
            }
            Some(((), Err(error))) => hub.notices.report(error),
            Some(((), Ok(()))) | None => {}
        }
    }
}
