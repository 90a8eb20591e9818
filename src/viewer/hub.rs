//! What every part of the viewer shares: the way to the board, and to the user.

use super::event::{Event, WindowRequest};
use super::notices::Notices;
use super::tasks::{Activity, Awaited, Pending, Tasks};
use crate::engine::{BoardError, Context};
use crate::io::format::ReadOptions;
use crate::life::progress::Progress;
use crate::session::{Request, Runner, Session, SessionAction, Status, Waker, guarded};
use anyhow::Result;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel, sync_channel};

pub(crate) struct Hub {
    pub status: Status,
    pub tasks: Tasks,
    pub notices: Notices,
    pub window_requests: Vec<WindowRequest>,
    pub runner: Runner,
    /// Of the work that this viewer is a part of. Cancelling that cancels whatever it waits for.
    pub(super) outer: Progress,
    pub(super) events: VecDeque<Event>,
    /// Requests whose only outcome of interest is an error.
    orders: Awaited<(), ()>,
    waker: Waker,
    /// Has a message whenever `waker` has been called.
    news: Receiver<()>,
}

impl Hub {
    pub(super) fn new(
        context: &Context,
        autosaves: Option<PathBuf>,
        waker: Waker,
    ) -> Result<Self, BoardError> {
        let (signal, news) = sync_channel(1);
        let waker: Waker = Arc::new(move || {
            let _ = signal.try_send(());
            waker();
        });
        let runner = Runner::spawn(Session::new(context)?, autosaves, waker.clone())?;
        Ok(Self {
            status: runner.status(),
            tasks: Tasks::default(),
            notices: Notices::default(),
            window_requests: Vec::new(),
            runner,
            outer: Progress::default(),
            events: VecDeque::new(),
            orders: Awaited::default(),
            waker,
            news,
        })
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        ReadOptions {
            max_bytes: self.runner.context().budget().largest_pattern_bytes(),
            ..ReadOptions::default()
        }
    }

    pub(super) fn ask<R: Request>(&mut self, activity: Activity, request: R) -> Pending<R::Reply> {
        let task = self.tasks.begin(activity, true);
        Pending { outcome: self.runner.submit(request, task.progress.clone()), task }
    }

    pub(super) fn order(&mut self, activity: Activity, request: impl Request<Reply = ()>) {
        let pending = self.ask(activity, request);
        self.orders.add((), pending);
    }

    pub(super) fn rebuild_board(&mut self) {
        self.order(Activity::Replaying, SessionAction::Rebuild);
    }

    /// Blocks until the runner has answered.
    pub fn ask_and_wait<R: Request>(&mut self, request: R) -> Result<R::Reply> {
        let outcome = self.ask(Activity::Housekeeping, request).outcome.recv();
        self.refresh_status();
        outcome?
    }

    /// Whether the status is about to take in some edits, with no slow work in their way.
    pub(super) fn has_quick_edits(&self) -> bool {
        let mut ahead = self.tasks.labelled().filter(|task| task.is_on_board).peekable();
        ahead.peek().is_some()
            && ahead.all(|task| task.activity == Activity::Editing && !task.is_slow())
    }

    /// Runs `work` on a thread of its own.
    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        activity: Activity,
        work: impl FnOnce(&Progress) -> Result<T> + Send + 'static,
    ) -> Pending<T> {
        let (task, (sender, outcome)) = (self.tasks.begin(activity, false), channel());
        let (progress, waker) = (task.progress.clone(), self.waker.clone());
        std::thread::spawn(move || {
            drop(sender.send(guarded(|| work(&progress))));
            waker();
        });
        Pending { task, outcome }
    }

    /// The next of `awaited` to have ended. The status is then at least as new as it is.
    pub(super) fn outcome<P, T>(&mut self, awaited: &mut Awaited<P, T>) -> Option<(P, Result<T>)> {
        awaited.take_finished().inspect(|_| self.refresh_status())
    }

    /// The next to have succeeded. Errors are shown.
    pub(super) fn success<P, T>(&mut self, awaited: &mut Awaited<P, T>) -> Option<(P, T)> {
        loop {
            match self.outcome(awaited)? {
                (purpose, Ok(value)) => return Some((purpose, value)),
                (_, Err(error)) => self.notices.report(error),
            }
        }
    }

    /// Refuses an edit that would wait behind slow work, since until it is made it is in no journal.
    pub(super) fn may_edit(&mut self) -> bool {
        let slow = self.tasks.iter().find(|task| task.is_on_board && task.is_slow());
        if let Some(label) = slow.as_ref().and_then(|task| task.activity.label()) {
            self.notices.inform(format!("{label} is under way. Wait for it, or press Escape."));
        }
        slow.is_none() && self.is_alone()
    }

    /// Refuses what can be done only to a board by itself.
    pub(super) fn is_alone(&mut self) -> bool {
        if !self.status.companions.is_empty() {
            self.notices.inform("That needs one board. Under What if, open one of these alone.");
        }
        self.status.companions.is_empty()
    }

    pub(super) fn collect(&mut self) {
        while let Some((_, outcome)) = self.orders.take_finished() {
            outcome.err().into_iter().for_each(|error| self.notices.report(error));
        }
        while let Some(error) = self.runner.next_failure() {
            self.events.push_back(Event::RunStopped);
            self.notices.report(error);
        }
        self.refresh_status();
    }

    /// Blocks until some task may have ended. One that died says nothing, hence the limit.
    pub(super) fn wait_for_news(&self) {
        self.tasks.cancel(|_| self.outer.check().is_err());
        let _ = self.news.recv_timeout(std::time::Duration::from_millis(50));
    }

    fn refresh_status(&mut self) {
        let before = std::mem::replace(&mut self.status, self.runner.status());
        if before.origin.id != self.status.origin.id {
            self.events.push_back(Event::BoardReplaced);
        }
        // This happens once, so that the user can cancel the replay too.
        if self.status.is_lost && !before.is_lost {
            self.rebuild_board();
        }
    }
}
