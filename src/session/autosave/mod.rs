//! Keeps unsaved edits on disk, from a thread that nothing else can hold up.
//! Each board that is edited gets a journal.

pub(super) mod lock;
pub(super) mod schedule;

use super::journal::{EditVersion, Journal, JournalWriter};
use crate::io::files::shown;
use crate::io::folders::store;
use crate::life::progress::Progress;
use lock::{AHEAD, AutosaveLock, JOURNAL};
use parking_lot::Mutex;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const RETRY_AFTER: Duration = Duration::from_millis(400);

/// A pattern this large takes too long to write once an edit is waiting, so it is written ahead.
const LARGE_ORIGIN: u64 = 16 << 20;

pub(super) enum Message {
    Keep(Box<Journal>),
    /// The board as it was at this mark is in a file of the user's.
    Saved(EditVersion),
    /// An abandoned journal, to remove once the last one that was sent is safe.
    Supersede(PathBuf),
    /// The sender is dropped once all that came before has been written, or has failed.
    Flush(Sender<()>),
}

/// Clones talk to one thread, which ends when the last is dropped.
#[derive(Clone)]
pub(super) struct Autosave {
    messages: Sender<Message>,
    /// Of writing an origin ahead, which a flush does not wait for.
    ahead: Progress,
    fault: Arc<Mutex<Option<String>>>,
    /// Declared after `messages`, because the thread ends only once those are dropped.
    _thread: Arc<JoinOnDrop>,
}

struct JoinOnDrop {
    thread: Option<JoinHandle<()>>,
    ahead: Progress,
}

impl Drop for JoinOnDrop {
    fn drop(&mut self) {
        self.ahead.cancel();
        if self.thread.take().is_some_and(|thread| thread.join().is_err()) {
            log::error!("the autosave thread panicked");
        }
    }
}

impl Autosave {
    /// `waker` is called whenever [`Self::fault`] changes.
    pub fn start(folder: PathBuf, waker: impl Fn() + Send + 'static) -> Self {
        let (messages, inbox) = channel();
        let ahead = Progress::default();
        let fault = Arc::default();
        let writer = Writer {
            claim: AutosaveLock::on(folder),
            ahead: ahead.clone(),
            fault: Arc::clone(&fault),
            open: None,
            waiting: Vec::new(),
            latest: None,
            saved: None,
            superseded: Vec::new(),
            flushes: Vec::new(),
        };
        let thread = Some(std::thread::spawn(move || writer.serve(&inbox, waker)));
        let _thread = Arc::new(JoinOnDrop { thread, ahead: ahead.clone() });
        Self { messages, ahead, fault, _thread }
    }

    pub fn send(&self, message: Message) {
        if self.messages.send(message).is_err() {
            *self.fault.lock() = Some("cannot keep your edits safe after an internal error".into());
        }
    }

    /// Why edits are not reaching the disk, for as long as they are not. They are tried again.
    pub fn fault(&self) -> Option<String> {
        self.fault.lock().clone()
    }

    /// Waits until everything is written, or has failed once more.
    pub fn flush(&self) {
        self.ahead.cancel();
        let (sender, done) = channel();
        self.send(Message::Flush(sender));
        // It is never sent anything, so this returns when it is dropped.
        let _ = done.recv();
    }
}

struct OpenJournal {
    origin: u64,
    path: PathBuf,
    written: JournalWriter,
}

impl Drop for OpenJournal {
    fn drop(&mut self) {
        drop(fs::remove_file(self.path.with_extension(AHEAD)));
    }
}

struct Writer {
    claim: AutosaveLock,
    ahead: Progress,
    fault: Arc<Mutex<Option<String>>>,
    open: Option<OpenJournal>,
    /// At most one for each origin, oldest first.
    waiting: Vec<Journal>,
    latest: Option<EditVersion>,
    saved: Option<EditVersion>,
    superseded: Vec<PathBuf>,
    flushes: Vec<Sender<()>>,
}

impl Writer {
    fn serve(mut self, inbox: &Receiver<Message>, waker: impl Fn()) {
        loop {
            let is_failing = self.fault.lock().is_some();
            let first = inbox.recv_timeout(if is_failing { RETRY_AFTER } else { Duration::MAX });
            let is_closing = matches!(first, Err(RecvTimeoutError::Disconnected));
            first.into_iter().chain(inbox.try_iter()).for_each(|message| self.take(message));
            let fault = self.catch_up().err().map(|error| {
                format!("cannot keep your edits safe in {}: {error}", shown(&self.claim.folder))
            });
            let has_changed = fault.is_some() != is_failing;
            *self.fault.lock() = fault;
            self.flushes.clear();
            if is_closing {
                return;
            } else if has_changed {
                waker();
            }
        }
    }

    fn take(&mut self, message: Message) {
        match message {
            Message::Keep(mut journal) => {
                let mark = *self.latest.insert(journal.mark());
                let is_outdated = |older: &mut Journal| {
                    older.mark().last_edit.is_none() || older.mark().origin == mark.origin
                };
                for older in self.waiting.extract_if(.., is_outdated) {
                    // Its board can be stored only with its own generation.
                    let is_now = older.point.generation == journal.point.generation;
                    if is_now && older.mark() == mark {
                        journal.shortcut = journal.shortcut.take().or(older.shortcut);
                    }
                }
                self.waiting.push(*journal);
            }
            Message::Saved(mark) => {
                self.saved = Some(mark);
                if self.latest == self.saved {
                    self.discard(mark.origin);
                }
            }
            Message::Supersede(path) => self.superseded.push(path),
            Message::Flush(sender) => self.flushes.push(sender),
        }
    }

    fn path_for(&self, origin: u64) -> PathBuf {
        self.claim.path(origin, JOURNAL)
    }

    /// Keeps the file, under a name that is never offered, for the next edit to add to.
    fn discard(&mut self, origin: u64) {
        self.waiting.retain(|journal| journal.mark().origin != origin);
        let path = self.path_for(origin);
        match self.open.as_ref().filter(|open| open.origin == origin) {
            Some(_) => drop(fs::rename(&path, path.with_extension(AHEAD))),
            None => drop(fs::remove_file(path)),
        }
    }

    fn catch_up(&mut self) -> io::Result<()> {
        while !self.waiting.is_empty() {
            let journal = self.waiting.remove(0);
            let mark = journal.mark();
            if Some(mark) == self.saved {
                self.discard(mark.origin);
            } else if mark.last_edit.is_none() {
                if journal.point.timeline.origin.memory_bytes() >= LARGE_ORIGIN {
                    // If this fails, the first edit tries again and says why.
                    drop(self.open_for(&journal, &self.ahead.clone()).map(drop));
                }
            } else if let Err(error) = self.write(&journal) {
                // The file may end in half an entry, so the next try starts it anew.
                self.open = None;
                self.waiting.insert(0, journal);
                return Err(error);
            }
        }
        self.superseded.drain(..).for_each(|path| drop(fs::remove_file(path)));
        Ok(())
    }

    fn open_for(&mut self, journal: &Journal, progress: &Progress) -> io::Result<&mut OpenJournal> {
        self.claim.hold()?;
        let origin = &journal.point.timeline.origin;
        if let Some(open) = self.open.take().filter(|open| open.origin == origin.id) {
            return Ok(self.open.insert(open));
        }
        let path = self.path_for(origin.id);
        let written = store(&path.with_extension(AHEAD), |file| {
            JournalWriter::begin(origin, file, progress)
        })?;
        Ok(self.open.insert(OpenJournal { origin: origin.id, path, written }))
    }

    fn write(&mut self, journal: &Journal) -> io::Result<()> {
        let open = self.open_for(journal, &Progress::default())?;
        let ahead = Some(open.path.with_extension(AHEAD)).filter(|ahead| ahead.exists());
        let file = File::options().append(true).open(ahead.as_ref().unwrap_or(&open.path))?;
        let mut output = BufWriter::new(&file);
        open.written.add(journal, &mut output)?;
        output.flush()?;
        drop(output);
        file.sync_data()?;
        drop(file);
        ahead.map_or(Ok(()), |ahead| fs::rename(ahead, &open.path))
    }
}
