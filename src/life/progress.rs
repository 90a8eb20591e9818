//! Progress and cancellation, shared between long work and whoever waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// The work was cancelled before it finished.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("cancelled")]
pub struct Cancelled;

/// Clones share one state.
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

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.0.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
    }

    /// For a part of the work: it is cancelled with the whole, but its reports go unseen.
    pub fn without_reports(&self) -> Self {
        Self(Arc::new(State { cancelled: self.0.cancelled.clone(), ..State::default() }))
    }

    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// The last report: done and total.
    pub fn position(&self) -> (u64, u64) {
        (self.0.done.load(Relaxed), self.0.total.load(Relaxed))
    }

    pub fn fraction(&self) -> Option<f32> {
        let (done, total) = self.position();
        (total > 0).then(|| done as f32 / total as f32)
    }
}
