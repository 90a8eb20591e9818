//! The messages that reach a runner's thread, and what that thread publishes.

use super::fields::{Fields, Scenes};
use super::speed::Speed;
use super::status::Status;
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;
use crate::render::Split;
use crate::session::autosave::AutosaveEvent;
use crate::session::state::Session;
use anyhow::{Context, Result, anyhow};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

const NO_RUNNER: &str = "the board is not available: it was closed, or its GPU is being replaced";

/// A callback by which any thread says that there is something new to look at.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// Work to do on a session. Any closure with the signature of [`Self::run`] is a request.
pub(crate) trait Request: Send + 'static {
    type Reply: Send + 'static;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply>;

    /// Returns what the autosave is to be told if the request succeeds.
    fn autosave_event(&self) -> Option<AutosaveEvent> {
        None
    }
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

/// Turns a panic into an error. Otherwise the window would wait for the work for ever.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(anyhow!("an internal error stopped that")))
}

/// The settings under which the runner runs the board by itself.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Controls {
    /// `None` pauses the board.
    pub speed: Option<Speed>,
    pub stop_at: Option<u64>,
    /// The status holds the cells of this rectangle, so that the rule can be marked on them.
    pub marked: Option<CellRect>,
    /// The status holds the population of this rectangle.
    pub selected: Option<CellRect>,
    /// Only even generations are shown, so that what has period 2 does not flash.
    pub in_pairs: bool,
}

/// A request that has been run. Its reply is held back until the status that follows it is out.
pub(super) struct Served {
    pub send_reply: Box<dyn FnOnce()>,
    pub event: Option<AutosaveEvent>,
}

pub(super) enum Message {
    Request(Box<dyn FnOnce(&mut Session) -> Served + Send>),
    Controls(Controls),
    /// The sender, if there is one, is dropped once the fields are current.
    Show(Box<Scenes>, Option<Sender<()>>),
}

pub(super) struct Shared {
    /// This is the only sender to the runner's thread, which ends when it is taken.
    pub inbox: Mutex<Option<Sender<Message>>>,
    pub status: Mutex<Status>,
    pub fields: [Mutex<Fields>; Split::MAX_BOARDS],
    /// This cancels the work that the runner took up by itself, when a message needs the thread.
    pub idle_work: Mutex<Progress>,
    /// These are the errors on which the run has paused itself.
    pub failures: Mutex<VecDeque<anyhow::Error>>,
    pub waker: Waker,
}

/// Submits requests to a runner from any thread. A handle does not keep the runner's thread alive,
/// and it follows the runner to a new device.
#[derive(Clone)]
pub(crate) struct RunnerHandle(pub(super) Arc<Shared>);

impl RunnerHandle {
    /// Queues a request. Requests run in the order in which they are submitted. If the runner has
    /// no thread, the returned channel is closed without a reply.
    pub fn submit<R: Request>(&self, request: R, progress: Progress) -> Receiver<Result<R::Reply>> {
        let (sender, reply) = channel();
        self.interrupt(Message::Request(Box::new(move |session| {
            let event = request.autosave_event();
            let outcome = guarded(|| request.run(session, &progress));
            let event = if outcome.is_ok() { event } else { None };
            // Whoever asked may have stopped waiting, which is no failure.
            Served { event, send_reply: Box::new(move || drop(sender.send(outcome))) }
        })));
        reply
    }

    /// Submits a request and waits for its reply. A request must not call this, because it would
    /// wait for its own thread.
    pub fn call<R: Request>(&self, request: R, progress: &Progress) -> Result<R::Reply> {
        self.submit(request, progress.clone()).recv().context(NO_RUNNER)?
    }

    pub(super) fn send(&self, message: Message) {
        let inbox = self.0.inbox.lock();
        if inbox.as_ref().is_none_or(|inbox| inbox.send(message).is_err()) {
            log::debug!("a message was dropped: {NO_RUNNER}");
        }
    }

    /// Sends a message, and cancels any idle work that would delay it.
    pub(super) fn interrupt(&self, message: Message) {
        self.send(message);
        self.0.idle_work.lock().cancel();
    }
}
