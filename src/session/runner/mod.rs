//! The thread that owns a session. It takes requests, runs the board, and publishes its status and
//! its fields. Nobody else touches the session, so nobody waits for it.

mod clock;
mod fields;
mod scheduler;
mod selection;
mod speed;
mod status;
mod thread;

pub(crate) use fields::{Fields, Scenes};
pub(crate) use speed::Speed;
pub(crate) use status::Status;

use super::autosave::{Autosave, JournalQueue};
use super::{History, Session};
use crate::engine::{Board, BoardError, Context, EngineKind};
use crate::gpu::Gpu;
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;
use crate::render::Split;
use anyhow::{Context as _, Result};
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;

/// Says, from any thread, that there is something new to look at.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Something to do to a session.
pub(crate) trait Request: Send + 'static {
    type Reply: Send + 'static;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply>;
}

impl<F, T> Request for F
where
    F: FnOnce(&mut Session, &Progress) -> Result<T> + Send + 'static,
    T: Send + 'static,
{
    type Reply = T;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<T> {
        self(session, progress)
    }
}

/// Submits requests to a runner from any thread. A handle does not keep the runner's thread alive,
/// and it follows the runner to a new device.
#[derive(Clone)]
pub(crate) struct RunnerHandle(Arc<Published>);

impl RunnerHandle {
    /// Queues a request. Requests run in the order in which they are submitted. If the runner has
    /// no thread, the returned channel is closed without a reply.
    pub fn submit<R: Request>(&self, request: R, progress: Progress) -> Receiver<Result<R::Reply>> {
        let (sender, reply) = channel();
        self.interrupt(Message::Job(Box::new(move |session| {
            let outcome = guarded(|| request.run(session, &progress));
            // Whoever asked may have stopped waiting, which is no failure.
            Box::new(move || drop(sender.send(outcome)))
        })));
        reply
    }

    /// Submits a request and waits for its reply. A request must not call this, because it would
    /// wait for its own thread.
    pub fn call<R: Request>(&self, request: R, progress: &Progress) -> Result<R::Reply> {
        let reply = self.submit(request, progress.clone()).recv();
        reply.unwrap_or_else(|_| Err(NoRunner.into()))
    }

    /// Does the same as [`Self::call`] for a closure, whose parameters then need no types.
    pub fn with_session<T: Send + 'static>(
        &self,
        progress: &Progress,
        work: impl FnOnce(&mut Session, &Progress) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.call(work, progress)
    }

    fn send(&self, message: Message) {
        let inbox = self.0.inbox.lock();
        if inbox.as_ref().is_none_or(|inbox| inbox.send(message).is_err()) {
            log::debug!("a message was dropped: {NoRunner}");
        }
    }

    /// Sends a message, and cancels any idle work that would delay it.
    fn interrupt(&self, message: Message) {
        self.send(message);
        self.0.idle_work.lock().cancel();
    }
}

/// The error of a request that was made after the runner ended, or between two devices.
#[derive(Debug, thiserror::Error)]
#[error("the board is not available, because it was closed or its GPU is being replaced")]
pub(crate) struct NoRunner;

/// How the board is to run.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Controls {
    /// `None` is paused.
    pub speed: Option<Speed>,
    pub stop_at: Option<u64>,
    /// Where the status is to hold the cells themselves.
    pub marked: Option<CellRect>,
    /// Where it is to count them.
    pub selected: Option<CellRect>,
    /// Only even generations are shown, so that what has period 2 does not flash.
    pub in_pairs: bool,
}

/// Returns how to send its reply, which waits until the status that follows it is out.
type Job = Box<dyn FnOnce(&mut Session) -> Box<dyn FnOnce() + Send> + Send>;

enum Message {
    Job(Job),
    Controls(Controls),
    /// The sender, if there is one, is dropped once the fields are current.
    Show(Scenes, Option<Sender<()>>),
}

struct Published {
    /// The only sender to the runner's thread, which ends when this is taken.
    inbox: Mutex<Option<Sender<Message>>>,
    status: Mutex<Status>,
    /// For each board.
    fields: [Mutex<Fields>; Split::MAX_BOARDS],
    /// Of work that the runner took up by itself, and drops when it is needed.
    idle_work: Mutex<Progress>,
}

pub(crate) struct Runner {
    published: Arc<Published>,
    /// The errors on which the run has paused itself.
    reports: Sender<anyhow::Error>,
    failures: Receiver<anyhow::Error>,
    autosave: Option<Arc<Autosave<JournalQueue>>>,
    waker: Waker,
    controls: Controls,
    last_shown: Option<Scenes>,
    /// One of these is set: the second only while a device is being replaced.
    thread: Option<Thread>,
    history: Option<History>,
    /// That of the last device.
    asked_engine: Option<EngineKind>,
}

struct Thread {
    context: Context,
    handle: JoinHandle<History>,
}

/// Work that panics must still end, or the window would wait for it for ever.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow::anyhow!("an internal error stopped that")))
}

impl Runner {
    /// Edits are journalled in `autosaves`, if there is such a folder.
    pub fn spawn(
        mut session: Session,
        autosaves: Option<std::path::PathBuf>,
        waker: Waker,
    ) -> Result<Self, BoardError> {
        session.board().context().gpu()?;
        let published = Arc::new(Published {
            inbox: Mutex::default(),
            status: Mutex::new(Status::of(&mut session)?),
            fields: Default::default(),
            idle_work: Mutex::default(),
        });
        let (reports, failures) = channel();
        let autosave = autosaves.map(|folder| {
            let waker = waker.clone();
            Arc::new(Autosave::start(folder, move || waker()))
        });
        if let Some(autosave) = &autosave {
            session.use_autosave(autosave.clone());
        }
        let controls = Controls::default();
        let mut runner = Self {
            published,
            reports,
            failures,
            autosave,
            waker,
            controls,
            last_shown: None,
            thread: None,
            history: None,
            asked_engine: None,
        };
        runner.start(session);
        Ok(runner)
    }

    fn start(&mut self, session: Session) {
        let ((messages, inbox), context) = (channel(), session.board().context().clone());
        let (published, reports) = (self.published.clone(), self.reports.clone());
        let state = thread::RunnerThread::new(session, published, reports, self.waker.clone());
        let handle = std::thread::spawn(move || state.serve(&inbox));
        *self.published.inbox.lock() = Some(messages);
        self.thread = Some(Thread { context, handle });
        self.controls = Controls::default();
    }

    /// Finishes what has been asked, and drops everything that belongs to the device.
    pub fn leave_device(&mut self) {
        if let Some(Thread { context, handle }) = self.thread.take() {
            self.asked_engine = context.engine();
            *self.published.inbox.lock() = None;
            self.published.idle_work.lock().cancel();
            self.history = handle.join().ok();
            self.published.fields.iter().for_each(|fields| *fields.lock() = Fields::default());
        }
    }

    /// Goes on, paused, on another device. The board is replayed when it is next needed.
    pub fn move_to(&mut self, gpu: &Gpu) -> Result<()> {
        let stand_in = Board::placeholder(&Context::from(gpu).with_engine(self.asked_engine));
        let history = self.history.take().context("the board's history was lost with it")?;
        self.start(Session::from_history(stand_in, history));
        Ok(())
    }

    pub fn has_device(&self) -> bool {
        self.thread.is_some()
    }

    pub fn context(&self) -> &Context {
        &self.thread.as_ref().expect("nothing is done while a device is being replaced").context
    }

    pub fn gpu(&self) -> &Gpu {
        self.context().gpu_if_open().expect("a runner draws, so its GPU is opened before it starts")
    }

    pub fn status(&self) -> Status {
        self.published.status.lock().clone()
    }

    /// The latest that are finished. They are to be dropped as soon as they have been drawn.
    pub fn fields(&self, board: usize) -> Fields {
        self.published.fields[board].lock().clone()
    }

    /// The next error on which the run has paused itself.
    pub fn next_failure(&self) -> Option<anyhow::Error> {
        self.failures.try_recv().ok()
    }

    /// Why edits are not reaching the disk, for as long as they are not.
    pub fn autosave_fault(&self) -> Option<String> {
        self.autosave.as_ref()?.fault()
    }

    /// Waits until the edits of every answered request are on the disk, or have failed to get there.
    pub fn flush_autosave(&self) {
        self.autosave.iter().for_each(|autosave| autosave.flush());
    }

    pub fn handle(&self) -> RunnerHandle {
        RunnerHandle(self.published.clone())
    }

    /// See [`RunnerHandle::submit`].
    pub fn submit<R: Request>(&self, request: R, progress: Progress) -> Receiver<Result<R::Reply>> {
        self.handle().submit(request, progress)
    }

    pub fn control(&mut self, controls: Controls) {
        if std::mem::replace(&mut self.controls, controls) != controls {
            self.handle().interrupt(Message::Controls(controls));
        }
    }

    pub fn pause(&mut self) {
        self.control(Controls { speed: None, ..self.controls });
    }

    /// Asks for one more set of fields, to be made as soon as they would differ from the last.
    pub fn show(&mut self, scenes: Scenes) {
        let is_new = self.last_shown.replace(scenes).is_none_or(|last| last.main != scenes.main);
        let message = Message::Show(scenes, None);
        if is_new { self.handle().interrupt(message) } else { self.handle().send(message) }
    }

    /// The same, and waits for them: for films, where a frame may take any time.
    pub fn show_and_wait(&self, scenes: Scenes) {
        let (sender, done) = channel();
        self.handle().interrupt(Message::Show(scenes, Some(sender)));
        let _ = done.recv();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.leave_device();
    }
}
