//! The thread that owns the session. It holds the lock for one job or one slice at a time.

use super::Waker;
use super::playback::{Clock, Speed};
use super::status::{Settled, Status};
use super::tasks::Replier;
use crate::analysis::stability::Watcher;
use crate::engine::{BoardError, Contrast};
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;
use crate::session::Session;
use parking_lot::{Mutex, MutexGuard};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// While running, counting takes at most one part in this many of the time.
const RUN_PER_COUNT: u32 = 16;

/// Searching a larger pattern for escaping ships would stall the run.
const LARGEST_WATCHED_PATTERN: u64 = 1_000_000;

pub(super) struct Core {
    pub session: Session,
}

/// What the viewer wants of the worker.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Controls {
    /// `None` is paused.
    pub speed: Option<Speed>,
    pub stop_at: Option<u64>,
    pub contrast: Option<Contrast>,
    pub marked: Option<CellRect>,
}

/// Returns what to do once the status that follows the job is out.
pub(super) type Job = Box<dyn FnOnce(&mut Session) -> Box<dyn FnOnce() + Send> + Send>;

enum Message {
    Job(Job),
    Controls(Controls),
    Stop,
}

struct Shared {
    core: Mutex<Core>,
    status: Mutex<Status>,
    unhandled_messages: AtomicUsize,
}

pub(super) struct Worker {
    shared: Arc<Shared>,
    messages: Sender<Message>,
    thread: Option<JoinHandle<()>>,
    controls: Controls,
    patience: Duration,
}

impl Worker {
    pub fn spawn(session: Session, status: Status, replier: Replier, waker: Waker) -> Self {
        let patience = Duration::from_millis(40);
        let core = Mutex::new(Core { session });
        let shared = Arc::new(Shared {
            core,
            status: Mutex::new(status),
            unhandled_messages: AtomicUsize::new(0),
        });
        let (messages, inbox) = channel();
        let runner = Runner {
            shared: shared.clone(),
            replier,
            waker,
            controls: Controls::default(),
            clock: Clock::default(),
            watcher: Watcher::default(),
            next_count: Instant::now(),
            last_count_cost: Duration::ZERO,
            is_counted: true,
        };
        let thread = Some(std::thread::spawn(move || runner.serve(&inbox)));
        Self { shared, messages, thread, controls: Controls::default(), patience }
    }

    pub fn status(&self) -> Status {
        self.shared.status.lock().clone()
    }

    pub fn submit(&self, job: Job) {
        self.send(Message::Job(job));
    }

    pub fn control(&mut self, controls: Controls) {
        if std::mem::replace(&mut self.controls, controls) != controls {
            self.send(Message::Controls(controls));
        }
    }

    fn send(&self, message: Message) {
        self.shared.unhandled_messages.fetch_add(1, SeqCst);
        drop(self.messages.send(message));
    }

    /// Waits a few slices for the board, and for the jobs just sent, so that an edit shows in the
    /// frame that made it. It does not wait for work that is known to be slow.
    pub fn lock_for_frame(&self, is_work_slow: bool) -> Option<MutexGuard<'_, Core>> {
        let deadline = Instant::now() + if is_work_slow { Duration::ZERO } else { self.patience };
        while self.shared.unhandled_messages.load(SeqCst) > 0 && Instant::now() < deadline {
            std::thread::sleep(Duration::from_micros(200));
        }
        self.shared.core.try_lock_until(
            deadline + if is_work_slow { Duration::ZERO } else { self.patience / 4 },
        )
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.send(Message::Stop);
        drop(self.thread.take().map(JoinHandle::join));
    }
}

struct Runner {
    shared: Arc<Shared>,
    replier: Replier,
    waker: Waker,
    controls: Controls,
    clock: Clock,
    watcher: Watcher,
    next_count: Instant,
    /// Keeps one slow count, which compiled a kernel, from putting off the next.
    last_count_cost: Duration,
    /// Whether the published counts are of the board as it is.
    is_counted: bool,
}

impl Runner {
    fn serve(mut self, inbox: &Receiver<Message>) {
        let shared = self.shared.clone();
        let mut wait = None;
        loop {
            let first = match wait {
                Some(wait) => inbox.recv_timeout(wait),
                None => inbox.recv().map_err(|_| RecvTimeoutError::Disconnected),
            };
            if let Err(RecvTimeoutError::Disconnected) | Ok(Message::Stop) = first {
                return;
            }
            let mut core = shared.core.lock();
            let (mut replies, mut handled) = (Vec::new(), 0);
            // A queue of strokes is drawn as one batch. The bound lets the board run meanwhile.
            for message in first.into_iter().chain(inbox.try_iter().take(64)) {
                handled += 1;
                match message {
                    Message::Job(job) => replies.push(job(&mut core.session)),
                    Message::Controls(controls) => self.controls = controls,
                    Message::Stop => return,
                }
            }
            let outcome = self.run_and_publish(&mut core, !replies.is_empty(), handled > 0);
            wait = outcome.unwrap_or_else(|error| {
                // A lost device is replaced by the window, and the run then goes on.
                if core.session.board().gpu().check().is_ok() {
                    self.controls.speed = None;
                    drop(self.publish(&mut core, true));
                    self.replier.stop_run(error);
                }
                (self.waker)();
                None
            });
            shared.unhandled_messages.fetch_sub(handled, SeqCst);
            MutexGuard::unlock_fair(core);
            replies.into_iter().for_each(|reply| reply());
        }
    }

    /// Returns how long until there is more to do.
    fn run_and_publish(
        &mut self,
        core: &mut Core,
        had_jobs: bool,
        had_messages: bool,
    ) -> Result<Option<Duration>, BoardError> {
        let before = core.session.generation();
        let room = self.controls.stop_at.unwrap_or(u64::MAX).saturating_sub(before);
        let speed = self.controls.speed.filter(|_| room > 0);
        let stride = core.session.board().engine.stride();
        let due = self.clock.due(speed, stride).min(room);
        // A job's result is shown before the board moves on.
        if due > 0 && !had_jobs {
            core.session.advance_slice(due)?;
        }
        let advanced = core.session.generation() - before;
        self.clock.spend(advanced);
        self.is_counted &= advanced == 0;
        let wait = speed.map(|speed| self.clock.time_until_due(speed, stride));
        let has_time = wait != Some(Duration::ZERO) || Instant::now() >= self.next_count;
        let is_close_up_stale = self.controls.marked.is_some() && (advanced > 0 || had_messages);
        let must_count = had_jobs
            || is_close_up_stale
            || (!self.is_counted && has_time)
            || (had_messages && wait.is_none());
        if must_count || advanced > 0 || had_messages {
            self.publish(core, must_count)?;
        }
        Ok(wait)
    }

    /// Readies the board for drawing, and tells the viewer how it stands.
    fn publish(&mut self, core: &mut Core, must_count: bool) -> Result<(), BoardError> {
        let Core { session } = core;
        let before = self.shared.status.lock().clone();
        let mut status = if must_count { self.count(session, &before)? } else { before };
        status.differing_cells = session.compare_futures()?;
        if status.differing_cells.is_none() && self.controls.contrast == Some(Contrast::Activity) {
            while !session.board_mut().engine.prepare_activity()? {}
        }
        (status.generation, status.furthest) = (session.generation(), session.furthest());
        status.generations_per_second = self.clock.rate();
        *self.shared.status.lock() = status;
        (self.waker)();
        Ok(())
    }

    fn count(&mut self, session: &mut Session, before: &Status) -> Result<Status, BoardError> {
        let started = Instant::now();
        let mut status = Status::of(session, self.controls.marked)?;
        self.next_count =
            Instant::now() + (started.elapsed().min(self.last_count_cost * 2) * RUN_PER_COUNT);
        self.last_count_cost = started.elapsed();
        if status.epoch == before.epoch {
            status.settled = before.settled;
        } else {
            self.watcher = Watcher::default();
        }
        let is_watchable = status.grid.is_finite() || status.population <= LARGEST_WATCHED_PATTERN;
        let has_moved = !self.is_counted || status.generation != before.generation;
        if status.settled.is_none() && is_watchable && has_moved {
            let cycle = self.watcher.observe(session.board_mut(), &Progress::default())?;
            status.settled = cycle.map(|cycle| Settled {
                by_generation: status.generation,
                escaping_ships: cycle.escaping_ships(),
            });
        }
        self.is_counted = true;
        Ok(status)
    }
}
