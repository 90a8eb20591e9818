//! Submitting work, and finding out that it is done.

use super::{Gpu, GpuError};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

/// wgpu cannot present while another thread waits for the GPU, so every wait is cut this short.
const NAP: Duration = Duration::from_millis(2);

/// Names one submission.
pub(crate) type Ticket = wgpu::SubmissionIndex;

impl Gpu {
    pub(crate) fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device().create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    pub(crate) fn submit(&self, encoder: wgpu::CommandEncoder) -> Ticket {
        let _turn = self.0.queue_in_use.read();
        self.queue().submit([encoder.finish()])
    }

    /// Keeps other threads from the queue, as wgpu does while it presents. Configuring a surface
    /// needs that too.
    pub(crate) fn exclusively<T>(&self, work: impl FnOnce() -> T) -> T {
        let turn = self.0.queue_in_use.write();
        let outcome = work();
        parking_lot::RwLockWriteGuard::unlock_fair(turn);
        outcome
    }

    /// Lets the read-backs of finished work arrive.
    pub(crate) fn poll(&self) -> Result<(), GpuError> {
        self.poll_device(wgpu::PollType::Poll).map(drop)
    }

    /// Waits a moment for one submission, and says whether it has run.
    pub(crate) fn nap_for(&self, ticket: &Ticket) -> Result<bool, GpuError> {
        let submission_index = Some(ticket.clone());
        self.poll_device(wgpu::PollType::Wait { submission_index, timeout: Some(NAP) })
    }

    pub(crate) fn wait_for(&self, ticket: &Ticket) -> Result<(), GpuError> {
        while !self.nap_for(ticket)? {}
        Ok(())
    }

    /// Waits for all that has been submitted so far, after which dropped resources are freed.
    pub(crate) fn wait(&self) -> Result<(), GpuError> {
        self.wait_for(&self.submit(self.encoder("marker")))
    }

    fn poll_device(&self, how: wgpu::PollType) -> Result<bool, GpuError> {
        let turn = self.0.queue_in_use.read();
        // wgpu panics when the device is lost during a wait.
        let outcome = catch_unwind(AssertUnwindSafe(|| self.device().poll(how)));
        drop(turn);
        self.check()?;
        let cause = match outcome {
            Ok(Ok(_)) => return Ok(true),
            Ok(Err(wgpu::PollError::Timeout)) => return Ok(false),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "it stopped answering".into(),
        };
        Err(self.fail(GpuError::Lost(cause)))
    }
}
