//! The runner's loop. No turn of it takes long, unless a request does.

use super::clock::Clock;
use super::fields::Motion;
use super::scheduler::FieldScheduler;
use super::selection::SelectionCounter;
use super::status::Settled;
use super::{Controls, Message, Published, Speed, Status, Waker, guarded};
use crate::analysis::stability::Watcher;
use crate::engine::{BoardError, Counts};
use crate::life::progress::Progress;
use crate::session::{History, Session};
use anyhow::Result;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// While running, counting takes at most one part in this many of the time.
const RUN_PER_COUNT: u32 = 24;

/// Counts come no more often than frames could show them.
const MIN_COUNT_GAP: Duration = Duration::from_millis(15);

/// Searching a larger pattern for escaping ships would stall the run.
const MAX_WATCHED_PATTERN: u128 = 1_000_000;

/// A queue of strokes is drawn as one batch. The bound lets the board run meanwhile.
const MAX_MESSAGES: usize = 64;

pub(super) struct RunnerThread {
    session: Session,
    published: Arc<Published>,
    failures: Sender<anyhow::Error>,
    waker: Waker,
    controls: Controls,
    status: Status,
    clock: Clock,
    pictures: FieldScheduler,
    selection: SelectionCounter,
    watcher: Watcher,
    /// The last that the status took in.
    counts: Option<Counts>,
    next_count: Instant,
}

impl RunnerThread {
    pub fn new(
        session: Session,
        published: Arc<Published>,
        failures: Sender<anyhow::Error>,
        waker: Waker,
    ) -> Self {
        let status = published.status.lock().clone();
        Self {
            session,
            published,
            failures,
            waker,
            controls: Controls::default(),
            status,
            clock: Clock::default(),
            pictures: FieldScheduler::new(),
            selection: SelectionCounter::default(),
            watcher: Watcher::default(),
            counts: None,
            next_count: Instant::now(),
        }
    }

    pub fn serve(mut self, inbox: &Receiver<Message>) -> History {
        let mut rest = Duration::MAX;
        loop {
            let first = match inbox.recv_timeout(rest) {
                Err(RecvTimeoutError::Disconnected) => return self.session.into_history(),
                received => received.ok(),
            };
            // Whatever was sent before this is taken now, and whatever is sent later cancels it.
            *self.published.idle_work.lock() = Progress::default();
            let (mut replies, marked) = (Vec::new(), self.controls.marked);
            for message in first.into_iter().chain(inbox.try_iter().take(MAX_MESSAGES)) {
                match message {
                    Message::Job(job) => {
                        replies.push(job(&mut self.session));
                        self.session.keep_edits_safe();
                        self.pictures.suit(&self.session, &self.published.fields);
                    }
                    Message::Controls(controls) => self.controls = controls,
                    Message::Show(scenes, waiter) => self.pictures.want(scenes, waiter),
                }
            }
            let (had_jobs, has_new_marks) = (!replies.is_empty(), marked != self.controls.marked);
            let has_news;
            (rest, has_news) =
                guarded(|| self.turn(had_jobs, has_new_marks)).unwrap_or_else(|error| {
                    self.stop(error);
                    (Duration::MAX, true)
                });
            if has_news {
                *self.published.status.lock() = self.status.clone();
                replies.into_iter().for_each(|reply| reply());
                (self.waker)();
            }
            self.pictures.release_waiter();
        }
    }

    fn stop(&mut self, error: anyhow::Error) {
        self.pictures.give_up();
        self.controls.selected = None;
        // A lost device is replaced by the window, and the run then goes on.
        if self.session.board().context().check_device().is_ok() {
            self.controls.speed = None;
            if !self.session.is_lost() {
                drop(guarded(|| Ok(self.count_now()?)));
            }
            self.status.follow(&self.session);
            drop(self.failures.send(error));
        }
    }

    /// Returns how long until there is more to do, and whether anything is new.
    fn turn(&mut self, had_jobs: bool, has_new_marks: bool) -> Result<(Duration, bool)> {
        if self.session.is_lost() {
            // There is nothing to run, count or draw until a request has rebuilt the board.
            self.pictures.give_up();
            self.status.follow(&self.session);
            return Ok((Duration::MAX, had_jobs));
        }
        let before = self.session.generation();
        let room = self.controls.stop_at.unwrap_or(u64::MAX).saturating_sub(before);
        if before == u64::MAX && self.controls.speed.is_some() {
            return Err(BoardError::GenerationOverflow.into());
        }
        let (age, can_leap) =
            (before - self.session.origin().generation(), self.session.board().can_leap());
        let speed = self.controls.speed.filter(|_| room > 0).map(|speed| speed.rate(age, can_leap));
        let stride = self.session.board().stride();
        let in_pairs = self.controls.in_pairs && speed.is_some();
        let is_mid_pair = |generation: u64| in_pairs && generation % 2 == 1;
        let unit = if in_pairs { 2 } else { speed.map_or(1, |rate| Speed::unit(rate, stride)) };
        let due = self.clock.due(speed, unit, stride);
        let due = if is_mid_pair(before) { 1 } else { due.min(room) };
        // A job's result is shown before the board moves on.
        let has_work = due > 0 || self.session.has_due_edits();
        if has_work && !had_jobs && !self.pictures.is_preparing() {
            let progress = self.published.idle_work.lock().clone();
            self.session.advance_slice(due, &progress)?;
        }
        let advanced = self.session.generation() - before;
        self.clock.spend(advanced);
        self.status.generations_run = self.status.generations_run.saturating_add(advanced);
        let (motion, mut rest) = match speed {
            _ if self.session.has_due_edits() => (Motion::MidStep, Duration::ZERO),
            None => (Motion::Paused, Duration::MAX),
            Some(_) if is_mid_pair(before + advanced) => (Motion::MidStep, Duration::ZERO),
            Some(speed) => (Motion::Running, self.clock.time_until_due(speed, unit)),
        };

        let counted = self.counts;
        if had_jobs || !rest.is_zero() {
            // With time to spare, the counts are of the generation that is shown.
            self.count_now()?;
        } else {
            self.count_in_passing()?;
        }
        let turn = self.pictures.work(&mut self.session, motion, &self.published.fields)?;
        rest = rest.min(turn.rest);
        if had_jobs || has_new_marks || turn.has_new_field || (advanced > 0 && !rest.is_zero()) {
            self.status.read_cells(&mut self.session, self.controls.marked)?;
        }
        if had_jobs {
            self.session.compare_futures()?;
        }
        self.status.follow(&self.session);
        self.status.generations_per_second = self.clock.rate();
        let has_news = had_jobs || has_new_marks || turn.has_new_field;
        // News goes out before any work that nobody has asked for.
        let (has_caught_up, idle_for) = self.catch_up(motion, !has_news)?;
        let has_moved = motion != Motion::MidStep && (advanced > 0 || self.counts != counted);
        Ok((rest.min(idle_for), has_news || has_caught_up || has_moved))
    }

    /// Work that gives way to any request. Says whether it did any, and how long until there is more.
    fn catch_up(&mut self, motion: Motion, has_time: bool) -> Result<(bool, Duration), BoardError> {
        let (progress, rect) = (self.published.idle_work.lock().clone(), self.controls.selected);
        let count_in = self.selection.due_in(rect, &self.session, motion != Motion::Paused);
        let (recall_in, board) = self.pictures.recall_due_in(&mut self.session, motion);
        let outcome = match rect {
            Some(rect) if has_time && count_in.is_zero() => {
                self.selection.count(rect, &mut self.session, &progress)
            }
            _ if has_time && recall_in.is_zero() => {
                self.pictures.recall(board, &mut self.session, &self.published.fields, &progress)
            }
            _ => return Ok((false, count_in.min(recall_in))),
        };
        self.status.selected.clone_from(&self.selection.latest);
        match outcome {
            Ok(()) | Err(BoardError::Cancelled(_)) => Ok((true, Duration::ZERO)),
            Err(error) => Err(error),
        }
    }

    fn count_now(&mut self) -> Result<(), BoardError> {
        let counts = self.session.board_mut().counts()?;
        self.take_in(counts)?;
        self.status.count_company(&mut self.session, true)
    }

    fn count_in_passing(&mut self) -> Result<(), BoardError> {
        if Instant::now() < self.next_count {
            return Ok(());
        }
        let started = Instant::now();
        // Counts from before an edit that the run has replayed are of no use.
        match self.status.epoch == self.session.epoch() {
            true => self.take_in(self.session.board().latest_counts())?,
            false => self.count_now()?,
        }
        self.status.count_company(&mut self.session, false)?;
        let on_host = started.elapsed().min(MIN_COUNT_GAP);
        let cost = self.session.board_mut().request_counts()?.max(on_host);
        let frame =
            self.session.board().context().gpu()?.tuning().pacing.busy_frame().max(MIN_COUNT_GAP);
        self.next_count =
            Instant::now() + (cost * RUN_PER_COUNT * self.session.boards() as u32).max(frame);
        Ok(())
    }

    fn take_in(&mut self, counts: Counts) -> Result<(), BoardError> {
        let is_same_run = self.status.epoch == self.session.epoch();
        if self.counts.replace(counts) == Some(counts) && is_same_run {
            return Ok(());
        }
        self.status.take_in(&mut self.session, counts);
        if !is_same_run {
            (self.watcher, self.status.settled) = (Watcher::default(), None);
            return Ok(());
        }
        let is_watchable = self.status.grid.is_finite() || counts.population <= MAX_WATCHED_PATTERN;
        if self.status.settled.is_none() && is_watchable && self.session.boards() == 1 {
            let progress = self.published.idle_work.lock().clone();
            let cycle =
                match self.watcher.observe_counts(counts, self.session.board_mut(), &progress) {
                    Err(BoardError::Cancelled(_)) => {
                        self.watcher.search_again();
                        None
                    }
                    outcome => outcome?,
                };
            self.status.settled = cycle.map(|cycle| Settled {
                by_generation: self.session.generation(),
                escaping_ships: cycle.escaping_ships(),
            });
        }
        Ok(())
    }
}
