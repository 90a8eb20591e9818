//! Ends the process while other threads are still at work.

use crate::io::disk::remove_unfinished_files;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static SKIPS_CLEANUP: AtomicBool = AtomicBool::new(false);

/// Makes the process end through [`now`] once the command has returned.
pub(super) fn skip_cleanup() {
    SKIPS_CLEANUP.store(true, SeqCst);
}

pub(super) fn is_cleanup_skipped() -> bool {
    SKIPS_CLEANUP.load(SeqCst)
}

/// Ends the process at once. Files that were being replaced stay as they were.
pub(super) fn now(status: u8) -> ! {
    remove_unfinished_files();
    // An ordinary exit runs the driver's destructors, which can crash a thread that is using it.
    #[cfg(target_os = "linux")]
    // SAFETY: `_exit` takes no pointers, and does not return.
    unsafe {
        libc::_exit(status.into())
    }
    #[cfg(not(target_os = "linux"))]
    std::process::exit(status.into())
}
