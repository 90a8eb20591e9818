//! Work that runs off the window's thread, with progress and cancellation.
//!
//! A task is a request to the runner, a function on a worker thread, or a request whose reply goes
//! straight to such a function. Requests are queued from the window's thread, so they run in the
//! order of the user's commands, and the rest of a task needs no frames.

use crate::life::progress::Progress;
use crate::session::{Waker, guarded};
use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, TryRecvError, channel, sync_channel};
use std::sync::{Arc, Weak};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// A task gets a progress bar once it has run for this long.
const SLOW: Duration = Duration::from_millis(200);

/// This is the error of a task whose thread ended without a result.
const NO_RESULT: &str = "an internal error stopped that";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Activity {
    Loading,
    Reading,
    Saving,
    Exporting,
    Editing,
    Stepping,
    Rewinding,
    Seeking,
    Replaying,
    Restoring,
    CopyingBoard,
    Counting,
    Searching,
    Finding,
    Sweeping,
    /// The task stores the user's work. It is not shown, and quitting waits for it.
    Autosaving,
    /// The task is not shown, because it ends quickly.
    Housekeeping,
    /// The task may take any time, and nothing waits for it.
    Optional,
}

impl Activity {
    /// Returns the text of the progress bar, or `None` for work that is never shown.
    pub const fn label(self) -> Option<&'static str> {
        Some(match self {
            Self::Loading => "Loading",
            Self::Reading => "Reading",
            Self::Saving => "Saving",
            Self::Exporting => "Exporting",
            Self::Editing => "Editing",
            Self::Stepping => "Stepping",
            Self::Rewinding => "Rewinding",
            Self::Seeking => "Seeking",
            Self::Replaying => "Replaying",
            Self::Restoring => "Restoring",
            Self::CopyingBoard => "Copying the board",
            Self::Counting => "Counting objects",
            Self::Sweeping => "Running the soups",
            Self::Searching => "Trying cells",
            Self::Finding => "Looking around",
            Self::Autosaving | Self::Housekeeping | Self::Optional => return None,
        })
    }
}

pub(crate) struct Task {
    pub activity: Activity,
    pub progress: Progress,
    is_on_board: AtomicBool,
    is_superseded: AtomicBool,
    started: Instant,
    waker: Waker,
}

impl Task {
    /// Says whether the task is in the runner's queue, where it holds up all later requests.
    pub fn is_on_board(&self) -> bool {
        self.is_on_board.load(Relaxed)
    }

    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_slow(&self) -> bool {
        self.activity.label().is_some() && self.age() > SLOW
    }
}

/// The list of tasks whose results have not been handled yet. Clones share one list.
#[derive(Clone)]
pub(crate) struct Tasks {
    all: Arc<Mutex<Vec<Weak<Task>>>>,
    detached: Arc<Mutex<Vec<Pending<()>>>>,
    /// This wakes both the window's event loop and [`Self::wait_for_news`].
    pub(super) waker: Waker,
    news: Arc<Mutex<Receiver<()>>>,
}

impl Tasks {
    pub(super) fn new(wake_window: Waker) -> Self {
        let (signal, news) = sync_channel(1);
        let waker = Arc::new(move || {
            // If the channel is full, it already says that there is news.
            let _ = signal.try_send(());
            wake_window();
        });
        Self { all: Arc::default(), detached: Arc::default(), waker, news: Arc::new(news.into()) }
    }

    /// Lists a new task, and calls `start` with its progress to get the channel of its result.
    pub(super) fn begin<T>(
        &self,
        activity: Activity,
        is_on_board: bool,
        start: impl FnOnce(Progress) -> Receiver<Result<T>>,
    ) -> Pending<T> {
        let task = Arc::new(Task {
            activity,
            progress: Progress::default(),
            is_on_board: is_on_board.into(),
            is_superseded: false.into(),
            started: Instant::now(),
            waker: self.waker.clone(),
        });
        let mut all = self.all.lock();
        all.retain(|task| task.strong_count() > 0);
        all.push(Arc::downgrade(&task));
        Pending { result: start(task.progress.clone()), task }
    }

    /// Runs `work` on a thread of its own.
    pub(super) fn spawn<T: Send + 'static>(
        &self,
        activity: Activity,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.spawn_in(&mut Queue::default(), activity, work)
    }

    /// Runs `work` on a thread of its own, after the earlier work in `queue`.
    pub(super) fn spawn_in<T: Send + 'static>(
        &self,
        queue: &mut Queue,
        activity: Activity,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        self.begin(activity, false, |progress| {
            queue.spawn(self.waker.clone(), || Ok(()), move |()| work(&progress))
        })
    }

    /// Lets a task run unattended. If it fails, the user is told.
    pub(super) fn detach(&self, pending: Pending<()>) {
        self.detached.lock().push(pending);
    }

    /// Forgets the detached tasks that have ended, and returns their errors.
    pub(super) fn take_failures(&self) -> Vec<anyhow::Error> {
        let mut failures = Vec::new();
        self.detached.lock().retain(|pending| {
            let Some(result) = pending.try_take() else { return true };
            failures.extend(result.err());
            false
        });
        failures
    }

    pub fn iter(&self) -> impl Iterator<Item = Arc<Task>> {
        Vec::from_iter(self.all.lock().iter().filter_map(Weak::upgrade)).into_iter()
    }

    /// Returns the tasks that get a progress bar if they take long.
    pub fn labelled(&self) -> impl Iterator<Item = Arc<Task>> {
        self.iter().filter(|task| task.activity.label().is_some())
    }

    /// Asks the chosen tasks to stop. Their results still arrive.
    pub(super) fn cancel(&self, is_chosen: impl Fn(&Task) -> bool) {
        self.iter().filter(|task| is_chosen(task)).for_each(|task| task.progress.cancel());
    }

    /// Blocks until some task may have ended.
    pub(super) fn wait_for_news(&self) {
        // A thread that has died sends no news, so a timeout is no failure.
        let _ = self.news.lock().recv_timeout(Duration::from_millis(50));
    }
}

/// A task whose result has yet to be taken. The task is listed until this is dropped.
#[must_use]
pub(super) struct Pending<T> {
    task: Arc<Task>,
    result: Receiver<Result<T>>,
}

impl<T: Send + 'static> Pending<T> {
    /// Continues the task on a worker thread, which calls `work` with the result if it is no error.
    pub fn then<U: Send + 'static>(
        self,
        work: impl FnOnce(T, &Progress) -> Result<U> + Send + 'static,
    ) -> Pending<U> {
        self.then_in(&mut Queue::default(), work)
    }

    /// Does the same as [`Self::then`], after the earlier work in `queue`.
    pub fn then_in<U: Send + 'static>(
        self,
        queue: &mut Queue,
        work: impl FnOnce(T, &Progress) -> Result<U> + Send + 'static,
    ) -> Pending<U> {
        let task = self.task.clone();
        let progress = task.progress.clone();
        let wait = move || {
            let result = self.result.recv();
            self.task.is_on_board.store(false, Relaxed);
            result.map_err(|_| anyhow!(NO_RESULT))?
        };
        let result = queue.spawn(task.waker.clone(), wait, move |value| work(value, &progress));
        Pending { task, result }
    }

    /// Returns the result, if the task has ended.
    pub fn try_take(&self) -> Option<Result<T>> {
        match self.result.try_recv() {
            Ok(result) => Some(result),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Err(anyhow!(NO_RESULT))),
        }
    }

    pub fn is_superseded(&self) -> bool {
        self.task.is_superseded.load(Relaxed)
    }
}

/// Makes worker threads do their work one at a time, in the order in which they were started.
#[derive(Default)]
pub(super) struct Queue {
    last: Option<JoinHandle<()>>,
}

impl Queue {
    /// Starts a thread that waits for `input`, then waits for its turn, and then does `work`.
    fn spawn<T, U: Send + 'static>(
        &mut self,
        waker: Waker,
        input: impl FnOnce() -> Result<T> + Send + 'static,
        work: impl FnOnce(T) -> Result<U> + Send + 'static,
    ) -> Receiver<Result<U>> {
        let (sender, result) = channel();
        let previous = self.last.take();
        self.last = Some(std::thread::spawn(move || {
            let input = input();
            if previous.is_some_and(|thread| thread.join().is_err()) {
                log::warn!("a worker thread panicked");
            }
            // The receiver is gone only if the viewer is, which is no failure.
            let _ = sender.send(guarded(|| work(input?)));
            waker();
        }));
        result
    }
}

/// Remembers the latest task of one kind.
#[derive(Default)]
pub(super) struct Latest(Weak<Task>);

impl Latest {
    /// Supersedes the previous task, and remembers this one.
    pub fn replace<T>(&mut self, pending: Pending<T>) -> Pending<T> {
        self.supersede();
        self.follow(pending)
    }

    /// Remembers this task, and lets the previous one finish.
    pub fn follow<T>(&mut self, pending: Pending<T>) -> Pending<T> {
        self.0 = Arc::downgrade(&pending.task);
        pending
    }

    /// Cancels the task. Its callback is not run, even if the task has already finished.
    pub fn supersede(&self) {
        if let Some(task) = self.0.upgrade() {
            task.is_superseded.store(true, Relaxed);
            task.progress.cancel();
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.strong_count() > 0
    }
}
