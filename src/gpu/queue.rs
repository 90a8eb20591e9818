//! Submits work, and finds out when it is done.

use super::{Gpu, GpuError};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

/// No other thread can use the queue during a wait, so no wait lasts longer than this.
const POLL_TIMEOUT: Duration = Duration::from_millis(1);

const SLOW_SUBMIT: Duration = Duration::from_millis(2);

/// No display takes longer than this to refresh, so a present that does was held up by chance.
const MAX_PRESENT_TIME: Duration = Duration::from_millis(34);

/// Identifies one submission to the queue.
#[derive(Clone)]
pub(crate) struct Submission {
    index: wgpu::SubmissionIndex,
    /// Whether the driver blocked until the previous submission had run.
    pub had_to_wait: bool,
    /// The submissions to one device are numbered in order, from 1.
    number: u64,
}

/// How often the host has dealt with the queue. Each time can leave a large GPU idle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct QueueCounts {
    pub submissions: u64,
    /// The number of submissions that the host has stopped to wait for.
    pub waits: u64,
    last_awaited: u64,
}

impl Gpu {
    pub(crate) fn encoder(&self, label: &str) -> wgpu::CommandEncoder {
        self.device().create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some(label) })
    }

    pub(crate) fn submit(&self, encoder: wgpu::CommandEncoder) -> Submission {
        let commands = self.with_gl_lock(|| encoder.finish());
        self.exclusively(|| {
            let started = Instant::now();
            let index = self.queue().submit([commands]);
            let had_to_wait = started.elapsed() > SLOW_SUBMIT;
            self.shared.slow_submits.store(
                self.shared.slow_submits.load(Relaxed) << 1 | u32::from(had_to_wait),
                Relaxed,
            );
            let mut counts = self.shared.queue_counts.lock();
            counts.submissions += 1;
            Submission { index, had_to_wait, number: counts.submissions }
        })
    }

    pub(crate) fn queue_counts(&self) -> QueueCounts {
        *self.shared.queue_counts.lock()
    }

    /// Says whether the driver has lately been accepting one submission at a time, as Mesa's
    /// software driver does.
    pub(crate) fn has_shallow_queue(&self) -> bool {
        self.shared.slow_submits.load(Relaxed).count_ones() >= 5
    }

    /// Runs `present` under the queue's lock, and notes how long it kept other threads from submitting.
    pub(crate) fn present(&self, present: impl FnOnce()) {
        self.exclusively(|| {
            let started = Instant::now();
            present();
            let mut recent = self.shared.present_time.lock();
            *recent = recent.mul_f64(0.95).max(started.elapsed().min(MAX_PRESENT_TIME));
        });
    }

    /// Returns about the longest that presenting one of the last twenty frames held the queue.
    pub(crate) fn present_time(&self) -> Duration {
        *self.shared.present_time.lock()
    }

    /// Lets the read-backs of finished work arrive.
    pub(crate) fn poll(&self) -> Result<(), GpuError> {
        self.poll_device(wgpu::PollType::Poll).map(drop)
    }

    /// Waits a moment for one submission, and says whether it has run.
    pub(crate) fn poll_timeout(&self, submission: &Submission) -> Result<bool, GpuError> {
        let mut counts = self.shared.queue_counts.lock();
        counts.waits += u64::from(counts.last_awaited != submission.number);
        counts.last_awaited = submission.number;
        drop(counts);
        let submission_index = Some(submission.index.clone());
        self.poll_device(wgpu::PollType::Wait { submission_index, timeout: Some(POLL_TIMEOUT) })
    }

    pub(crate) fn wait_for(&self, submission: &Submission) -> Result<(), GpuError> {
        while !self.poll_timeout(submission)? {}
        Ok(())
    }

    /// Waits for all that has been submitted so far, after which dropped resources are freed.
    pub(crate) fn wait(&self) -> Result<(), GpuError> {
        self.wait_for(&self.submit(self.encoder("marker")))
    }

    fn poll_device(&self, how: wgpu::PollType) -> Result<bool, GpuError> {
        // wgpu panics when the device is lost during a wait.
        let outcome =
            self.exclusively(|| catch_unwind(AssertUnwindSafe(|| self.device().poll(how))));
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
