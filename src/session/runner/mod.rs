//! The thread that owns a session. It serves requests, runs the board, journals its edits, and
//! publishes its status and its fields. Nobody else touches the session, so nobody waits for it.

mod clock;
mod fields;
mod handle;
mod scheduler;
mod selection;
mod speed;
mod status;
mod thread;

pub(crate) use fields::{Fields, Scenes};
pub(crate) use handle::{Controls, Request, RunnerHandle, Waker, guarded};
pub(crate) use speed::Speed;
pub(crate) use status::Status;

use super::autosave::{Autosave, JournalQueue, JournalRecorder};
use super::state::Session;
use crate::engine::{BoardError, Context};
use crate::gpu::Gpu;
use crate::life::progress::Progress;
use anyhow::{Context as _, Result};
use handle::{Message, Shared};
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::thread::JoinHandle;
use thread::RunnerThread;

pub(crate) struct Runner {
    handle: RunnerHandle,
    autosave: Option<Arc<Autosave<JournalQueue>>>,
    controls: Controls,
    last_shown: Option<Scenes>,
    thread: Option<Thread>,
    /// While a device is being replaced there is no thread, and the session waits here.
    parked: Option<Session>,
}

struct Thread {
    context: Context,
    handle: JoinHandle<Session>,
}

impl Runner {
    /// Starts the thread. Edits are journalled in `autosaves`, if there is such a folder.
    pub fn spawn(
        mut session: Session,
        autosaves: Option<PathBuf>,
        waker: Waker,
    ) -> Result<Self, BoardError> {
        session.board().context().gpu()?;
        let shared = Shared {
            inbox: Mutex::default(),
            status: Mutex::new(Status::read(&mut session)?),
            fields: Default::default(),
            idle_work: Mutex::default(),
            failures: Mutex::default(),
            waker: waker.clone(),
        };
        let autosave = autosaves.map(|folder| Arc::new(Autosave::start(folder, move || waker())));
        let mut runner = Self {
            handle: RunnerHandle(Arc::new(shared)),
            autosave,
            controls: Controls::default(),
            last_shown: None,
            thread: None,
            parked: None,
        };
        runner.start(session);
        Ok(runner)
    }

    fn start(&mut self, session: Session) {
        let (messages, inbox) = channel();
        let context = session.board().context().clone();
        let shared = self.handle.0.clone();
        *shared.inbox.lock() = Some(messages);
        let journal = JournalRecorder::new(self.autosave.clone());
        let state = RunnerThread::new(session, journal, shared);
        let handle = std::thread::spawn(move || state.serve(&inbox));
        self.thread = Some(Thread { context, handle });
        self.controls = Controls::default();
    }

    /// Finishes what has been asked, and drops everything that belongs to the device.
    pub fn leave_device(&mut self) {
        let Some(thread) = self.thread.take() else { return };
        let shared = &self.handle.0;
        *shared.inbox.lock() = None;
        shared.idle_work.lock().cancel();
        match thread.handle.join() {
            Ok(session) => self.parked = Some(session),
            Err(_) => log::error!("the runner's thread panicked"),
        }
        shared.fields.iter().for_each(|fields| *fields.lock() = Fields::default());
    }

    /// Goes on, paused, on another device. The board is replayed when it is next needed.
    pub fn move_to(&mut self, gpu: &Gpu) -> Result<()> {
        let mut session = self.parked.take().context("the board's history was lost with it")?;
        session.move_to(Context::from(gpu));
        self.start(session);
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
        self.handle.0.status.lock().clone()
    }

    /// Returns a board's latest finished fields. Drop them as soon as they have been drawn.
    pub fn fields(&self, board: usize) -> Fields {
        self.handle.0.fields[board].lock().clone()
    }

    /// Returns the next error on which the run has paused itself.
    pub fn next_failure(&self) -> Option<anyhow::Error> {
        self.handle.0.failures.lock().pop_front()
    }

    /// Says why edits are not reaching the disk, for as long as they are not.
    pub fn autosave_fault(&self) -> Option<String> {
        self.autosave.as_ref()?.fault()
    }

    /// Waits until the edits of every answered request are on the disk, or have failed to get there.
    pub fn flush_autosave(&self) {
        if let Some(autosave) = &self.autosave {
            autosave.flush();
        }
    }

    pub fn handle(&self) -> RunnerHandle {
        self.handle.clone()
    }

    /// See [`RunnerHandle::submit`].
    pub fn submit<R: Request>(&self, request: R, progress: Progress) -> Receiver<Result<R::Reply>> {
        self.handle.submit(request, progress)
    }

    pub fn control(&mut self, controls: Controls) {
        if std::mem::replace(&mut self.controls, controls) != controls {
            self.handle.interrupt(Message::Controls(controls));
        }
    }

    pub fn pause(&mut self) {
        self.control(Controls { speed: None, ..self.controls });
    }

    /// Asks for one more set of fields, to be made as soon as they would differ from the last.
    pub fn show(&mut self, scenes: Scenes) {
        let is_new = self.last_shown.replace(scenes).is_none_or(|last| last.main != scenes.main);
        let message = Message::Show(scenes.into(), None);
        if is_new { self.handle.interrupt(message) } else { self.handle.send(message) }
    }

    /// Asks for fields and waits for them. This is for films, where a frame may take any time.
    pub fn show_and_wait(&self, scenes: Scenes) {
        let (sender, done) = channel();
        self.handle.interrupt(Message::Show(scenes.into(), Some(sender)));
        // Nothing is ever sent, so this returns when the thread drops the sender.
        let _ = done.recv();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.leave_device();
    }
}
