//! Messages for the user.

use crate::engine::BoardError;
use crate::gpu::GpuError;
use crate::io::files::FileError;
use crate::io::format::Omissions;
use crate::life::progress::Cancelled;
use std::time::Instant;

const MAX_NOTICES: usize = 4;

pub(crate) struct Notice {
    pub text: String,
    /// An error stays until it is dismissed.
    pub is_error: bool,
    pub since: Instant,
}

#[derive(Default)]
pub(crate) struct Notices {
    /// The oldest notice comes first.
    pub shown: Vec<Notice>,
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Hint(String);

/// Returns an error that stops a command, but is shown as advice that goes away by itself.
pub(super) fn hint(text: impl Into<String>) -> anyhow::Error {
    Hint(text.into()).into()
}

pub(crate) fn is_cancellation(error: &anyhow::Error) -> bool {
    error.chain().any(|cause| {
        cause.is::<Cancelled>() || cause.downcast_ref().is_some_and(FileError::is_cancelled)
    })
}

impl Notices {
    pub fn inform(&mut self, text: impl Into<String>) {
        self.post(text.into(), false);
    }

    /// Tells the user what was left out of a file that has been read, if anything was.
    pub fn warn_of(&mut self, omissions: &Omissions) {
        if let Some(warning) = omissions.warning() {
            self.inform(format!("Note: {warning}."));
        }
    }

    pub fn report(&mut self, error: anyhow::Error) {
        // A lost device is reported once, when it is replaced.
        let is_device_lost =
            matches!(error.downcast_ref(), Some(BoardError::Gpu(GpuError::Lost(_))));
        if !is_cancellation(&error) && !is_device_lost {
            self.post(format!("{error:#}"), !error.is::<Hint>());
        }
    }

    pub fn dismiss(&mut self, index: usize) {
        if index < self.shown.len() {
            self.shown.remove(index);
        }
    }

    pub fn errors(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().filter(|notice| notice.is_error).map(|notice| notice.text.as_str())
    }

    fn post(&mut self, text: String, is_error: bool) {
        self.shown.retain(|notice| notice.text != text);
        self.shown.push(Notice { text, is_error, since: Instant::now() });
        self.shown.drain(..self.shown.len().saturating_sub(MAX_NOTICES));
    }
}
