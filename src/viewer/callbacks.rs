//! Functions that run on the window's thread when a task ends, and apply its result to a `State`.

use super::tasks::Pending;
use anyhow::Result;

/// A callback that has been given the result of its task.
type Ready<State> = Box<dyn FnOnce(&mut State) -> Result<()>>;

/// A function that returns the callback once its task has ended.
type Poll<State> = Box<dyn FnMut() -> Option<Ready<State>> + Send>;

pub(super) struct Callbacks<State>(Vec<Poll<State>>);

impl<State> Callbacks<State> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    pub fn add<T: Send + 'static>(
        &mut self,
        pending: Pending<T>,
        callback: impl FnOnce(&mut State, Result<T>) -> Result<()> + Send + 'static,
    ) {
        let mut waiting = Some((pending, callback));
        self.0.push(Box::new(move || {
            let result = waiting.as_ref()?.0.try_take()?;
            let (pending, callback) = waiting.take()?;
            Some(Box::new(move |state| {
                // The task stays listed while earlier callbacks run, but not while its own does.
                let is_superseded = pending.is_superseded();
                drop(pending);
                if is_superseded { Ok(()) } else { callback(state, result) }
            }))
        }));
    }

    /// Removes the callbacks whose tasks have ended, and returns them oldest first.
    ///
    /// The newest task is polled first. If the runner has answered it, then the runner has also
    /// answered every earlier request, so no callback can overtake that of an earlier request.
    pub fn take_ready(&mut self) -> Vec<Ready<State>> {
        let mut ready = Vec::new();
        for index in (0..self.0.len()).rev() {
            if let Some(callback) = self.0[index]() {
                drop(self.0.remove(index));
                ready.push(callback);
            }
        }
        ready.reverse();
        ready
    }
}
