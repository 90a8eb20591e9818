//! Handles Ctrl+C. The first ends the process at once, unless some work has asked to be cancelled
//! instead. A second always ends it.

use super::exit;
use crate::life::progress::Progress;
use parking_lot::Mutex;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

pub(super) const STATUS: u8 = 130;

/// Signals this close together count as one. `timeout` sends its signal twice: to the process, and
/// then to its group.
const DUPLICATE_WINDOW: Duration = Duration::from_millis(50);

static FIRST_SIGNAL: OnceLock<Instant> = OnceLock::new();
static LISTENER: Mutex<Option<Box<dyn Fn() + Send>>> = Mutex::new(None);

pub(super) fn install() {
    let outcome = ctrlc::set_handler(|| {
        let now = Instant::now();
        let is_repeated = now - *FIRST_SIGNAL.get_or_init(|| now) > DUPLICATE_WINDOW;
        match &*LISTENER.lock() {
            Some(listener) if !is_repeated => listener(),
            _ => exit::now(STATUS),
        }
    });
    // Without the handler Ctrl+C still ends the process, which is no reason not to start.
    if let Err(error) = outcome {
        log::warn!("cannot listen for Ctrl+C: {error}");
    }
}

pub(super) fn has_happened() -> bool {
    FIRST_SIGNAL.get().is_some()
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
