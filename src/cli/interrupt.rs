//! Ctrl+C. It ends the process at once, unless some work has asked to be told first.

use crate::life::progress::Progress;
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

pub(super) const STATUS: u8 = 130;

static HAS_HAPPENED: AtomicBool = AtomicBool::new(false);
static LISTENER: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

pub(super) fn install() {
    // Without the handler Ctrl+C still ends the process, which is no reason not to start.
    drop(ctrlc::set_handler(|| {
        HAS_HAPPENED.store(true, SeqCst);
        match &*LISTENER.lock() {
            Some(listener) => listener(),
            None => std::process::exit(STATUS.into()),
        }
    }));
}

pub(super) fn has_happened() -> bool {
    HAS_HAPPENED.load(SeqCst)
}

pub(super) fn listen(listener: Box<dyn Fn() + Send>) {
    *LISTENER.lock() = Some(listener);
}

/// From now on, Ctrl+C cancels the progress that this returns.
pub(super) fn cancellable() -> Progress {
    let progress = Progress::default();
    let to_cancel = progress.clone();
    listen(Box::new(move || to_cancel.cancel()));
    progress
}
