//! A thread that keeps crash-safe copies of unsaved work, and tries again until they are written.
//! Each kind of work has a thread of its own, so nothing else can hold it up.

use super::lock::{AutosaveLock, remove_autosave};
use crate::io::printable::shown;
use crate::life::progress::Progress;
use parking_lot::Mutex;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const RETRY_AFTER: Duration = Duration::from_millis(400);

/// The copies of one kind of work that have yet to be written.
pub(crate) trait AutosaveQueue: Default + Send + 'static {
    /// The name of the work in the message "cannot keep your ... safe".
    const CONTENTS: &str;

    /// Writes everything that is waiting, and leaves in the queue whatever fails. `optional_work`
    /// is cancelled at the first flush, and is for work that a flush need not wait for.
    fn write(&mut self, lock: &AutosaveLock, optional_work: &Progress) -> anyhow::Result<()>;
}

enum Message<Q> {
    Update(Box<dyn FnOnce(&mut Q) + Send>),
    Supersede(PathBuf),
    /// The sender is dropped once everything before it has been written, or has failed.
    Flush(Sender<()>),
    Stop,
}

/// The thread that writes a queue. Dropping this waits for one last attempt.
pub(crate) struct Autosave<Q> {
    messages: Sender<Message<Q>>,
    optional_work: Progress,
    fault: Arc<Mutex<Option<String>>>,
    thread: Option<JoinHandle<()>>,
}

impl<Q: AutosaveQueue> Autosave<Q> {
    /// Starts the thread. It calls `waker` whenever a [fault](Self::fault) begins or ends.
    pub fn start(folder: PathBuf, waker: impl Fn() + Send + 'static) -> Self {
        let (messages, inbox) = channel();
        let optional_work = Progress::default();
        let fault = Arc::default();
        let thread = std::thread::spawn({
            let optional_work = optional_work.clone();
            let fault = Arc::clone(&fault);
            move || Self::serve(&inbox, &AutosaveLock::on(folder), &optional_work, &fault, waker)
        });
        Self { messages, optional_work, fault, thread: Some(thread) }
    }

    /// Changes the queue on the thread, which then writes it.
    pub fn update(&self, change: impl FnOnce(&mut Q) + Send + 'static) {
        self.send(Message::Update(Box::new(change)));
    }

    /// Removes a file that an earlier run left, once every update so far has been written.
    pub fn supersede(&self, abandoned: PathBuf) {
        self.send(Message::Supersede(abandoned));
    }

    /// Says why the work is not reaching the disk, for as long as it is not.
    pub fn fault(&self) -> Option<String> {
        self.fault.lock().clone()
    }

    /// Waits until everything is written, or has failed once more.
    pub fn flush(&self) {
        self.optional_work.cancel();
        let (sender, done) = channel();
        self.send(Message::Flush(sender));
        // Nothing is ever sent, so this returns when the thread drops the sender.
        let _ = done.recv();
    }

    fn send(&self, message: Message<Q>) {
        if self.messages.send(message).is_err() {
            let fault = format!("cannot keep your {} safe after an internal error", Q::CONTENTS);
            *self.fault.lock() = Some(fault);
        }
    }

    fn serve(
        inbox: &Receiver<Message<Q>>,
        lock: &AutosaveLock,
        optional_work: &Progress,
        fault: &Mutex<Option<String>>,
        waker: impl Fn(),
    ) {
        let mut queue = Q::default();
        let mut superseded = Vec::new();
        let mut is_stopping = false;
        while !is_stopping {
            let was_failing = fault.lock().is_some();
            let first = inbox.recv_timeout(if was_failing { RETRY_AFTER } else { Duration::MAX });
            let mut flushes = Vec::new();
            for message in first.into_iter().chain(inbox.try_iter()) {
                match message {
                    Message::Update(change) => change(&mut queue),
                    Message::Supersede(path) => superseded.push(path),
                    Message::Flush(sender) => flushes.push(sender),
                    Message::Stop => is_stopping = true,
                }
            }
            let failure = queue.write(lock, optional_work).err();
            if failure.is_none() {
                superseded.drain(..).for_each(|path| remove_autosave(&path));
            }
            *fault.lock() = failure.as_ref().map(|error| {
                let folder = shown(&lock.folder);
                format!("cannot keep your {} safe in {folder}: {error:#}", Q::CONTENTS)
            });
            if failure.is_some() != was_failing {
                waker();
            }
        }
    }
}

impl<Q> Drop for Autosave<Q> {
    fn drop(&mut self) {
        self.optional_work.cancel();
        let was_running = self.messages.send(Message::Stop).is_ok();
        if !was_running || self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            log::error!("the autosave thread panicked");
        }
    }
}
