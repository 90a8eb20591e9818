//! The runner's loop. No iteration of it takes long, unless a request does.

use super::clock::Clock;
use super::fields::Motion;
use super::handle::{Controls, Message, Shared, guarded};
use super::scheduler::FieldScheduler;
use super::selection::SelectionCounter;
use super::speed::Speed;
use super::status::{Settled, Status};
use crate::analysis::stability::Watcher;
use crate::engine::{BoardError, Context, Counts};
use crate::life::progress::Progress;
use crate::session::autosave::JournalRecorder;
use crate::session::state::Session;
use crate::session::time_share::TimeShare;
use anyhow::Result;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Between two counts, the board runs for this many times as long as a count takes.
const RUN_PER_COUNT: u32 = 24;

/// Counts come no more often than frames could show them.
const MIN_COUNT_GAP: Duration = Duration::from_millis(15);

/// A slice on the CPU engine may always advance this many of its passes.
const MIN_STRIDES_PER_SLICE: u64 = 8;

/// Searching a larger pattern for escaping ships would stall the run.
const MAX_WATCHED_PATTERN: u128 = 1_000_000;

/// A board that has settled could run millions of generations before the window pauses it. So for this
/// long, max speed is limited.
const TIME_TO_PAUSE: Duration = Duration::from_secs(1);

/// A queue of strokes is drawn as one batch. The bound lets the board run meanwhile.
const MAX_MESSAGES: usize = 64;

/// The outcome of one iteration, or of a part of it.
struct Tick {
    /// Something that the window shows has changed.
    has_news: bool,
    /// There is nothing more to do for this long, unless a message comes.
    idle_for: Duration,
}

pub(super) struct RunnerThread {
    session: Session,
    journal: JournalRecorder,
    shared: Arc<Shared>,
    controls: Controls,
    status: Status,
    clock: Clock,
    fields: FieldScheduler,
    selection: SelectionCounter,
    watcher: Watcher,
    /// These are the counts that the status holds.
    counts: Option<Counts>,
    counting: TimeShare,
    settled_at: Option<Instant>,
    /// The last board that ran on an engine with a top speed, and the rate that it reached there.
    stepped_rate: (u64, f64),
}

impl RunnerThread {
    pub fn new(session: Session, journal: JournalRecorder, shared: Arc<Shared>) -> Self {
        let status = shared.status.lock().clone();
        Self {
            session,
            journal,
            shared,
            controls: Controls::default(),
            status,
            clock: Clock::default(),
            fields: FieldScheduler::new(),
            selection: SelectionCounter::new(),
            watcher: Watcher::default(),
            counts: None,
            counting: TimeShare::new(RUN_PER_COUNT, MIN_COUNT_GAP),
            settled_at: None,
            stepped_rate: (0, 0.0),
        }
    }

    /// Runs until the inbox closes, and returns the session with nothing left on the device.
    pub fn serve(mut self, inbox: &Receiver<Message>) -> Session {
        let mut idle_for = Duration::MAX;
        loop {
            let first = inbox.recv_timeout(idle_for);
            if matches!(first, Err(RecvTimeoutError::Disconnected)) {
                self.session.move_to(Context::default());
                return self.session;
            }
            // Whatever was sent before this is taken now, and whatever is sent later cancels it.
            *self.shared.idle_work.lock() = Progress::default();
            let mut replies = Vec::new();
            let marked = self.controls.marked;
            for message in first.into_iter().chain(inbox.try_iter().take(MAX_MESSAGES)) {
                match message {
                    Message::Request(serve) => {
                        let served = serve(&mut self.session);
                        replies.push(served.send_reply);
                        self.journal.after_request(&mut self.session, served.event);
                        self.fields.resize(self.session.board_count(), &self.shared.fields);
                    }
                    Message::Controls(controls) => self.controls = controls,
                    Message::Show(scenes, waiter) => self.fields.want(*scenes, waiter),
                }
            }
            let has_new_marks = marked != self.controls.marked;
            let tick = guarded(|| self.tick(!replies.is_empty(), has_new_marks));
            let tick = tick.unwrap_or_else(|error| self.stop(error));
            idle_for = tick.idle_for;
            if tick.has_news {
                *self.shared.status.lock() = self.status.clone();
                replies.into_iter().for_each(|send_reply| send_reply());
                (self.shared.waker)();
            }
            self.fields.release_waiter();
        }
    }

    fn stop(&mut self, error: anyhow::Error) -> Tick {
        self.fields.give_up();
        self.controls.selected = None;
        // A lost device is replaced by the window, and the run then goes on.
        if self.session.board().context().check_device().is_ok() {
            self.controls.speed = None;
            if !self.session.main.is_lost()
                && let Err(error) = guarded(|| Ok(self.count_now()?))
            {
                log::warn!("the board could not be counted after it stopped: {error:#}");
            }
            self.status.refresh(&self.session);
            self.shared.failures.lock().push_back(error);
        }
        Tick { has_news: true, idle_for: Duration::MAX }
    }

    fn tick(&mut self, had_requests: bool, has_new_marks: bool) -> Result<Tick> {
        if self.session.main.is_lost() {
            // There is nothing to run, count or draw until a request has rebuilt the board.
            self.fields.give_up();
            self.status.refresh(&self.session);
            return Ok(Tick { has_news: had_requests, idle_for: Duration::MAX });
        }
        let before = self.session.generation();
        let room = self.controls.stop_at.unwrap_or(u64::MAX).saturating_sub(before);
        if before == u64::MAX && self.controls.speed.is_some() {
            return Err(BoardError::GenerationOverflow.into());
        }
        let age = before - self.session.origin().generation();
        self.status.max_rate = self.max_rate();
        let rate = match self.controls.speed {
            Some(speed) if room > 0 => Some(speed.rate(age, self.status.max_rate)),
            _ => None,
        };
        let stride = self.session.board().stride();
        let in_pairs = self.controls.in_pairs && rate.is_some();
        let is_mid_pair = |generation: u64| in_pairs && generation % 2 == 1;
        let unit = if in_pairs { 2 } else { rate.map_or(1, |rate| Speed::unit(rate, stride)) };
        let mut due = self.clock.due(rate, unit, stride);
        if self.session.board().engine().steps_on_host() {
            // One slice could run a small soup's whole life, which would leave its graph no points.
            due = due.min((age / 8 / stride).max(MIN_STRIDES_PER_SLICE) * stride);
        }
        let due = if is_mid_pair(before) { 1 } else { due.min(room) };
        // A request's result is shown before the board moves on.
        let has_work = due > 0 || self.session.main.due_edit().is_some();
        if has_work && !had_requests && !self.fields.is_preparing() {
            let progress = self.idle_progress();
            self.session.advance_slice(due, &progress)?;
        }
        let advanced = self.session.generation() - before;
        self.clock.spend(advanced);
        self.status.generations_run = self.status.generations_run.saturating_add(advanced);
        let (motion, mut idle_for) = match rate {
            _ if self.session.main.due_edit().is_some() => (Motion::MidStep, Duration::ZERO),
            None => (Motion::Paused, Duration::MAX),
            Some(_) if is_mid_pair(before + advanced) => (Motion::MidStep, Duration::ZERO),
            Some(rate) => (Motion::Running, self.clock.time_until_due(rate, unit)),
        };

        let counted = self.counts;
        if had_requests || !idle_for.is_zero() {
            // With time to spare, the counts are of the generation that is shown.
            self.count_now()?;
        } else if self.counting.due_in().is_zero() {
            self.count_without_waiting()?;
        }
        let made = self.fields.make(&mut self.session, motion, &self.shared.fields)?;
        idle_for = idle_for.min(made.idle_for);
        let has_news = had_requests || has_new_marks || made.has_new_field;
        if has_news || (advanced > 0 && !idle_for.is_zero()) {
            self.status.read_cells(&mut self.session, self.controls.marked)?;
        }
        if had_requests {
            self.session.compare_with_twin()?;
        }
        self.status.refresh(&self.session);
        self.status.generations_per_second = self.clock.rate();
        // News goes out before any work that nobody has asked for.
        let idle = self.do_idle_work(motion, !has_news)?;
        let has_moved = motion != Motion::MidStep && (advanced > 0 || self.counts != counted);
        let has_news = has_news || idle.has_news || has_moved;
        Ok(Tick { has_news, idle_for: idle_for.min(idle.idle_for) })
    }

    /// Returns the generations a second that max speed asks for now.
    fn max_rate(&mut self) -> f64 {
        let board = self.session.board();
        if self.settled_at.is_some_and(|at| at.elapsed() < TIME_TO_PAUSE) {
            return Speed::LEAP_RATE;
        } else if board.engine().has_top_speed() {
            self.stepped_rate = (board.revision().board, self.clock.rate());
            return f64::INFINITY;
        }
        let (stepped_board, rate) = self.stepped_rate;
        Speed::LEAP_RATE.max(if stepped_board == board.revision().board { rate } else { 0.0 })
    }

    fn idle_progress(&self) -> Progress {
        self.shared.idle_work.lock().clone()
    }

    /// Counts the selection or replays a field's past, if either is due. Any request cancels this.
    fn do_idle_work(&mut self, motion: Motion, has_time: bool) -> Result<Tick, BoardError> {
        let progress = self.idle_progress();
        let rect = self.controls.selected;
        let count_in = self.selection.due_in(rect, &self.session, motion != Motion::Paused);
        let replay = self.fields.next_replay(&mut self.session, motion);
        let outcome = match rect {
            Some(rect) if has_time && count_in.is_zero() => {
                self.selection.count(rect, &mut self.session, &progress)
            }
            _ if has_time && replay.due_in.is_zero() => {
                self.fields.replay(replay.board, &mut self.session, &self.shared.fields, &progress)
            }
            _ => return Ok(Tick { has_news: false, idle_for: count_in.min(replay.due_in) }),
        };
        self.status.selected.clone_from(&self.selection.latest);
        match outcome {
            Ok(()) | Err(BoardError::Cancelled(_)) => {
                Ok(Tick { has_news: true, idle_for: Duration::ZERO })
            }
            Err(error) => Err(error),
        }
    }

    fn count_now(&mut self) -> Result<(), BoardError> {
        let counts = self.session.board_mut().counts()?;
        self.record_counts(counts)?;
        self.status.count_compared(&mut self.session, true)
    }

    /// Takes the last counts that arrived, and asks for new ones.
    fn count_without_waiting(&mut self) -> Result<(), BoardError> {
        let started = Instant::now();
        if self.status.epoch == self.session.epoch() {
            self.record_counts(self.session.board().latest_counts())?;
        } else {
            // Counts from before an edit that the run has replayed are of no use.
            self.count_now()?;
        }
        self.status.count_compared(&mut self.session, false)?;
        let on_host = started.elapsed().min(MIN_COUNT_GAP);
        let cost = self.session.board_mut().request_counts()?.max(on_host);
        let frame = self.session.board().context().gpu()?.tuning().pacing.busy_frame();
        // The CPU engine's counts wait for nothing, so only their share of the time limits them.
        let is_on_cpu = self.session.board().engine().steps_on_host();
        self.counting.min_gap = if is_on_cpu { Duration::ZERO } else { frame.max(MIN_COUNT_GAP) };
        self.counting.charge(Instant::now(), cost * self.session.board_count() as u32);
        Ok(())
    }

    fn record_counts(&mut self, counts: Counts) -> Result<(), BoardError> {
        let is_same_run = self.status.epoch == self.session.epoch();
        if self.counts.replace(counts) == Some(counts) && is_same_run {
            return Ok(());
        }
        self.status.record_counts(&mut self.session, counts);
        if !is_same_run {
            self.watcher = Watcher::default();
            self.status.settled = None;
            self.settled_at = None;
            return Ok(());
        }
        let is_watchable = self.status.grid.is_finite() || counts.population <= MAX_WATCHED_PATTERN;
        if self.status.settled.is_none() && is_watchable && self.session.board_count() == 1 {
            let progress = self.idle_progress();
            let cycle =
                match self.watcher.observe_counts(counts, self.session.board_mut(), &progress) {
                    Err(BoardError::Cancelled(_)) => {
                        self.watcher.search_again();
                        None
                    }
                    outcome => outcome?,
                };
            self.settled_at = cycle.is_some().then(Instant::now);
            self.status.settled = cycle.map(|cycle| Settled {
                by_generation: self.session.generation(),
                escaping_ships: cycle.escaping_ships(),
            });
        }
        Ok(())
    }
}
