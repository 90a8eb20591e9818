//! Keeps unsaved edits on disk, from a thread that nothing else can hold up.
//! Each board that is edited gets a journal.

use super::claim::{AHEAD, Claim, JOURNAL};
use super::journal::{Journal, Mark, Written};
use crate::io::folders::store;
use crate::life::progress::Progress;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::Duration;

const RETRY_AFTER: Duration = Duration::from_millis(400);

/// A pattern this large takes too long to write once an edit is waiting, so it is written ahead.
const LARGE_ORIGIN: u64 = 16 << 20;

pub(super) enum Message {
    Keep(Box<Journal>),
    /// The board as it was at this mark is in a file of the user's.
    Saved(Mark),
    /// An abandoned journal, to remove once the last one that was sent is safe.
    Supersede(PathBuf),
}

pub(super) struct Autosave {
    messages: Option<Sender<Message>>,
    thread: Option<JoinHandle<Result<()>>>,
    /// Of writing an origin ahead, which closing does not wait for.
    ahead: Progress,
}

impl Autosave {
    pub fn start(folder: PathBuf, report: impl Fn(anyhow::Error) + Send + 'static) -> Self {
        let ((messages, inbox), ahead) = (channel(), Progress::default());
        let writer = Writer {
            claim: Claim::on(folder),
            ahead: ahead.clone(),
            open: None,
            waiting: Vec::new(),
            latest: None,
            saved: None,
            superseded: Vec::new(),
        };
        let thread = std::thread::spawn(move || writer.serve(&inbox, report));
        Self { messages: Some(messages), thread: Some(thread), ahead }
    }

    pub fn send(&self, message: Message) {
        if let Some(messages) = &self.messages {
            drop(messages.send(message));
        }
    }

    /// Waits until everything is written, or has failed once more.
    pub fn close(&mut self) -> Result<()> {
        self.ahead.cancel();
        self.messages = None;
        self.thread.take().and_then(|thread| thread.join().ok()).unwrap_or(Ok(()))
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        drop(self.close());
    }
}

struct OpenJournal {
    origin: u64,
    path: PathBuf,
    written: Written,
}

impl Drop for OpenJournal {
    fn drop(&mut self) {
        drop(fs::remove_file(self.path.with_extension(AHEAD)));
    }
}

struct Writer {
    claim: Claim,
    ahead: Progress,
    open: Option<OpenJournal>,
    /// At most one for each origin, oldest first.
    waiting: Vec<Journal>,
    latest: Option<Mark>,
    saved: Option<Mark>,
    superseded: Vec<PathBuf>,
}

impl Writer {
    fn serve(mut self, inbox: &Receiver<Message>, report: impl Fn(anyhow::Error)) -> Result<()> {
        let mut is_failing = false;
        loop {
            let first = inbox.recv_timeout(if is_failing { RETRY_AFTER } else { Duration::MAX });
            let is_closing = matches!(first, Err(RecvTimeoutError::Disconnected));
            first.into_iter().chain(inbox.try_iter()).for_each(|message| self.take(message));
            let outcome = self.catch_up().with_context(|| {
                format!("cannot keep your edits safe in {}", self.claim.folder.display())
            });
            if is_closing {
                return outcome;
            }
            let was_failing = std::mem::replace(&mut is_failing, outcome.is_err());
            outcome.err().filter(|_| !was_failing).into_iter().for_each(&report);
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
                    let is_now = older.moment.generation == journal.moment.generation;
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
                if journal.moment.timeline.origin.memory_bytes() >= LARGE_ORIGIN {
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
        let origin = &journal.moment.timeline.origin;
        if let Some(open) = self.open.take().filter(|open| open.origin == origin.id) {
            return Ok(self.open.insert(open));
        }
        let path = self.path_for(origin.id);
        let written =
            store(&path.with_extension(AHEAD), |file| Written::begin(origin, file, progress))?;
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
