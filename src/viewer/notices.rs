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
    /// Errors stay until they are dismissed.
    pub is_error: bool,
    pub since: Instant,
}

#[derive(Default)]
pub(crate) struct Notices {
    /// Oldest first.
    pub shown: Vec<Notice>,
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

    /// Says so if cells were left out of a pattern that has been read.
    pub fn warn_of(&mut self, omissions: &Omissions) {
        if let Some(warning) = omissions.warning() {
            self.inform(format!("Note: {warning}."));
        }
    }

    pub fn complain(&mut self, text: impl Into<String>) {
        self.post(text.into(), true);
    }

    pub fn report(&mut self, error: impl Into<anyhow::Error>) {
        let error = error.into();
        // A fault of the device is reported once, when the device is replaced.
        let is_device_fault =
            matches!(error.downcast_ref(), Some(BoardError::Gpu(GpuError::Lost(_))));
        if !is_cancellation(&error) && !is_device_fault {
            self.complain(format!("{error:#}"));
        }
    }

    pub fn dismiss(&mut self, index: usize) {
        self.shown.drain(index.min(self.shown.len())..self.shown.len().min(index + 1));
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
