//! Work on a thread of its own, whose owner does not wait for it.

use super::progress::Progress;
use std::panic::resume_unwind;
use std::thread::JoinHandle;

/// Dropping this cancels the work and waits for its thread, because a driver may crash if the process
/// ends while a thread is using it.
pub(crate) struct Background<T> {
    thread: Option<JoinHandle<T>>,
    progress: Progress,
}

impl<T: Send + 'static> Background<T> {
    pub fn spawn(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let progress = Progress::default();
        let shared = progress.clone();
        Self { thread: Some(std::thread::spawn(move || work(&shared))), progress }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Waits for the result. A panic in the work is passed on.
    pub fn join(mut self) -> T {
        let thread = self.thread.take().expect("only this and dropping take it");
        thread.join().unwrap_or_else(|panic| resume_unwind(panic))
    }
}

impl<T> Drop for Background<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            log::error!("a thread in the background panicked");
        }
    }
}
