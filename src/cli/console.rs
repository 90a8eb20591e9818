//! Writes results to standard output, and progress and warnings to standard error.

use crate::io::format::Omissions;
use crate::life::progress::Progress;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

/// Buffered standard output. A reader that has gone, as `head` does, is not an error, because files
/// may still have to be written.
pub(super) struct Console {
    output: BufWriter<io::Stdout>,
    pub is_closed: bool,
}

impl Console {
    pub fn new() -> Self {
        Self { output: BufWriter::new(io::stdout()), is_closed: false }
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        self.stream(|output| writeln!(output, "{text}"))
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.stream(|output| output.write_all(bytes))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.stream(|output| output.flush())
    }

    /// Lends standard output to `write`, unless it has been closed.
    pub fn stream(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.is_closed {
            return Ok(());
        }
        let outcome = write(&mut self.output);
        self.is_closed = outcome.is_err();
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            other => other.context("cannot write to standard output"),
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic on a closed pipe.
pub(super) fn warn(text: impl Display) {
    // If standard error cannot be written, there is nowhere left to report that.
    drop(writeln!(io::stderr(), "{text}"));
}

/// Warns if cells were left out of a pattern that has been read.
pub(super) fn warn_of(omissions: &Omissions) {
    if let Some(warning) = omissions.warning() {
        warn(format!("warning: {warning}"));
    }
}

/// Shows `progress` on a terminal, if `work` takes more than a moment.
pub(super) fn with_bar<T>(label: &'static str, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let (finished, is_finished) = channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let is_still_going = |wait: u64| {
                is_finished.recv_timeout(Duration::from_millis(wait))
                    == Err(RecvTimeoutError::Timeout)
            };
            if !is_still_going(500) {
                return;
            }
            let bar = ProgressBar::no_length().with_message(label);
            while is_still_going(100) {
                let (done, total) = progress.position();
                let is_open_ended = total == 0 || total == u64::MAX;
                let template = if is_open_ended {
                    "{spinner} {msg} {human_pos}"
                } else {
                    "{msg} {wide_bar} {human_pos}/{human_len} {eta}"
                };
                bar.set_style(
                    ProgressStyle::with_template(template).expect("the templates are valid"),
                );
                bar.set_length(total);
                bar.set_position(done);
            }
            bar.finish_and_clear();
        });
        let outcome = work();
        drop(finished);
        outcome
    })
}
