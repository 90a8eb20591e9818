//! Work that runs off the window's thread, with progress and cancel.

use crate::life::progress::Progress;
use anyhow::{Result, anyhow};
use std::collections::VecDeque;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// Quicker work is not worth a progress bar.
const SLOW: Duration = Duration::from_millis(200);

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
    Sweeping,
    /// Storing the user's work in the background. It is not shown, and quitting waits for it.
    Autosaving,
    /// Over in a moment.
    Housekeeping,
    /// Nobody is waiting for it, and it may take any time.
    Optional,
}

impl Activity {
    /// `None` for what is never shown.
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
            Self::Autosaving | Self::Housekeeping | Self::Optional => return None,
        })
    }
}

pub(crate) struct Task {
    pub activity: Activity,
    pub progress: Progress,
    /// It runs on the runner, and so holds up whatever is asked after it.
    pub is_on_board: bool,
    started: Instant,
}

impl Task {
    pub fn age(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_slow(&self) -> bool {
        self.activity.label().is_some() && self.age() > SLOW
    }
}

/// Every task whose outcome has not been taken yet.
#[derive(Default)]
pub(crate) struct Tasks(Vec<Weak<Task>>);

impl Tasks {
    pub(super) fn begin(&mut self, activity: Activity, is_on_board: bool) -> Arc<Task> {
        let (progress, started) = (Progress::default(), Instant::now());
        let task = Arc::new(Task { activity, progress, is_on_board, started });
        self.0.retain(|task| task.strong_count() > 0);
        self.0.push(Arc::downgrade(&task));
        task
    }

    pub fn iter(&self) -> impl Iterator<Item = Arc<Task>> {
        self.0.iter().filter_map(Weak::upgrade)
    }

    /// Those that get a progress bar if they take long.
    pub fn labelled(&self) -> impl Iterator<Item = Arc<Task>> {
        self.iter().filter(|task| task.activity.label().is_some())
    }

    pub(super) fn cancel(&self, is_chosen: impl Fn(&Task) -> bool) {
        self.iter().filter(|task| is_chosen(task)).for_each(|task| task.progress.cancel());
    }
}

/// A task, and the way that its outcome arrives.
pub(super) struct Pending<T> {
    pub task: Arc<Task>,
    pub outcome: Receiver<Result<T>>,
}

/// The tasks of one kind that a part of the viewer is waiting for, each with what it is for.
pub(super) struct Awaited<Purpose, T>(VecDeque<(Purpose, Pending<T>)>);

impl<Purpose, T> Default for Awaited<Purpose, T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<Purpose, T> Awaited<Purpose, T> {
    pub fn add(&mut self, purpose: Purpose, pending: Pending<T>) {
        self.0.push_back((purpose, pending));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Their outcomes still arrive.
    pub fn cancel(&self) {
        self.0.iter().for_each(|(_, pending)| pending.task.progress.cancel());
    }

    /// The oldest, if it has ended.
    pub fn take_finished(&mut self) -> Option<(Purpose, Result<T>)> {
        let outcome = match self.0.front()?.1.outcome.try_recv() {
            Ok(outcome) => outcome,
            Err(TryRecvError::Empty) => return None,
            Err(TryRecvError::Disconnected) => Err(anyhow!("an internal error stopped that")),
        };
        Some((self.0.pop_front()?.0, outcome))
    }
}
