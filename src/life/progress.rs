//! Progress and cancellation, shared between long work and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The work was cancelled before it finished.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// A token through which long work reports its progress, and through which it can be cancelled.
/// Clones share one state, so give one to the work and keep another.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<State>);

#[derive(Debug, Default)]
struct State {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// Records how far the work is, and tells it whether to go on. A total of 0 means unknown.
    pub fn report(&self, done: u64, total: u64) -> Result<(), Cancelled> {
        self.0.done.store(done, Relaxed);
        self.0.total.store(total, Relaxed);
        self.check()
    }

    /// Fails if the work has been cancelled.
    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// Returns a token for a part of the work. It is cancelled with this one, but its reports do
    /// not show here.
    pub fn without_reports(&self) -> Self {
        Self(Arc::new(State { cancelled: self.0.cancelled.clone(), ..State::default() }))
    }

    /// Asks the work to stop. It then fails at its next report or check.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Returns the last report, as the amount done and the total.
    pub fn position(&self) -> (u64, u64) {
        (self.0.done.load(Relaxed), self.0.total.load(Relaxed))
    }

    /// Returns the share of the work that is done, from 0 to 1, or `None` if the total is unknown.
    pub fn fraction(&self) -> Option<f32> {
        let (done, total) = self.position();
        (total > 0).then(|| done as f32 / total as f32)
    }
}
