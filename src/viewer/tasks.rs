//! Work that runs off the window's thread, with progress and cancel, and hands back a result.

use super::{Viewer, Waker};
use crate::engine::BoardError;
use crate::io::files::FileError;
use crate::life::progress::{Cancelled, Progress};
use crate::render::export::ExportError;
use crate::session::Session;
use anyhow::Result;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

/// Tasks with this label are finished before Teem quits.
pub(super) const SAVING: &str = "Saving";

/// Quicker work is not worth a progress bar.
const SLOW: Duration = Duration::from_millis(200);

type Reply = Box<dyn FnOnce(&mut Viewer) + Send>;

pub(crate) struct Task {
    id: u64,
    /// Tasks with no label are never shown or cancelled.
    pub label: Option<&'static str>,
    pub progress: Progress,
    started: Instant,
    is_on_board: bool,
}

#[derive(Clone)]
pub(super) struct Replier {
    sender: Sender<Reply>,
    waker: Waker,
}

impl Replier {
    fn send(&self, reply: Reply) {
        drop(self.sender.send(reply));
        (self.waker)();
    }

    pub fn stop_run(&self, error: BoardError) {
        self.send(Box::new(move |viewer| {
            viewer.set_running(false);
            viewer.report(&error.into());
        }));
    }
}

pub(super) struct Tasks {
    running: Vec<Task>,
    issued: u64,
    replier: Replier,
    replies: Receiver<Reply>,
}

impl Tasks {
    pub fn new(waker: Waker) -> Self {
        let (sender, replies) = channel();
        Self { running: Vec::new(), issued: 0, replier: Replier { sender, waker }, replies }
    }

    pub fn replier(&self) -> Replier {
        self.replier.clone()
    }

    pub fn has_slow_board_work(&self) -> bool {
        self.running.iter().any(|task| task.is_on_board && task.started.elapsed() > SLOW)
    }

    pub fn has_labelled(&self, label: &str) -> bool {
        self.running.iter().any(|task| task.label == Some(label))
    }

    pub fn cancel_labelled(&self, label: &str) {
        self.running
            .iter()
            .filter(|task| task.label == Some(label))
            .for_each(|task| task.progress.cancel());
    }

    pub fn cancel_all_but_saves(&self) {
        let cancellable =
            self.running.iter().filter(|task| task.label.is_some_and(|label| label != SAVING));
        cancellable.for_each(|task| task.progress.cancel());
    }

    /// Returns the task's progress, and the function that delivers its outcome.
    fn begin<T: Send + 'static, F: FnOnce(&mut Viewer, T) + Send + 'static>(
        &mut self,
        label: Option<&'static str>,
        is_on_board: bool,
        then: F,
    ) -> (Progress, impl FnOnce(Result<T>) + Send + use<T, F>) {
        self.issued += 1;
        let (id, progress, replier) = (self.issued, Progress::default(), self.replier());
        self.running.push(Task {
            id,
            label,
            progress: progress.clone(),
            started: Instant::now(),
            is_on_board,
        });
        let deliver = move |outcome: Result<T>| {
            replier.send(Box::new(move |viewer| {
                viewer.tasks.running.retain(|task| task.id != id);
                viewer.refresh_status();
                match outcome {
                    Ok(value) => then(viewer, value),
                    Err(error) => viewer.report(&error),
                }
            }));
        };
        (progress, deliver)
    }
}

/// A task that panics must still end, or the window would wait for it for ever.
fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow::anyhow!("an internal error stopped that")))
}

pub(crate) fn is_cancellation(error: &anyhow::Error) -> bool {
    error.is::<Cancelled>()
        || matches!(error.downcast_ref(), Some(BoardError::Cancelled(_)))
        || matches!(error.downcast_ref(), Some(ExportError::Board(BoardError::Cancelled(_))))
        || error.downcast_ref().is_some_and(FileError::is_cancelled)
}

impl Viewer {
    /// Runs `work` on the worker, after all that was sent before, and `then` on this thread.
    pub fn on_board<T: Send + 'static>(
        &mut self,
        label: Option<&'static str>,
        work: impl FnOnce(&mut Session, &Progress) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let (progress, deliver) = self.tasks.begin(label, true, then);
        self.worker.submit(Box::new(move |session| {
            let outcome = guarded(|| work(session, &progress));
            Box::new(|| deliver(outcome))
        }));
    }

    pub(super) fn change_board(
        &mut self,
        label: Option<&'static str>,
        work: impl FnOnce(&mut Session, &Progress) -> Result<()> + Send + 'static,
    ) {
        self.on_board(label, work, |_, ()| {});
    }

    /// Runs `work` on a thread of its own, and `then` on this one.
    pub fn in_background<T: Send + 'static>(
        &mut self,
        label: Option<&'static str>,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
        then: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        let (progress, deliver) = self.tasks.begin(label, false, then);
        std::thread::spawn(move || deliver(guarded(|| work(&progress))));
    }

    /// The tasks that have a label, and whether each has run long enough to be shown.
    pub fn labelled_tasks(&self) -> impl Iterator<Item = (&Task, bool)> {
        self.tasks
            .running
            .iter()
            .filter(|task| task.label.is_some())
            .map(|task| (task, task.started.elapsed() > SLOW))
    }

    pub(super) fn collect_replies(&mut self) {
        while let Ok(reply) = self.tasks.replies.try_recv() {
            reply(self);
        }
        self.refresh_status();
    }

    /// Blocks until every task, and all that follows from it, is done.
    pub fn finish_tasks(&mut self) {
        while !self.tasks.running.is_empty()
            && let Ok(reply) = self.tasks.replies.recv()
        {
            reply(self);
        }
        self.collect_replies();
    }

    pub(super) fn report(&mut self, error: &anyhow::Error) {
        // A fault of the device is reported once, when the device is replaced.
        let is_device_fault =
            matches!(error.downcast_ref(), Some(BoardError::Gpu(crate::gpu::GpuError::Lost(_))));
        if !is_cancellation(error) && !is_device_fault {
            self.complain(format!("{error:#}"));
        }
    }
}
