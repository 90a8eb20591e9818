//! Reports errors when the program was started from the desktop, and so has no terminal.

use anyhow::Result;

/// Shows the failure of `open` in a dialog, if nobody would see it otherwise.
pub(super) fn open_window(open: impl FnOnce() -> Result<()>) -> Result<()> {
    let is_unseen = detach_from_desktop_console();
    open().inspect_err(|error| {
        if is_unseen {
            let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
            dialog.set_title("Teem cannot go on").set_description(format!("{error:#}")).show();
        }
    })
}

/// Teem is a console program, so that a shell waits for it and gets its output. A console that no
/// other process shares was made by a double click, so this closes it. It returns whether standard
/// error now goes nowhere.
#[cfg(windows)]
fn detach_from_desktop_console() -> bool {
    use std::io::IsTerminal;
    use std::os::windows::io::AsRawHandle;
    use windows::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
    };
    let streams = [
        (STD_OUTPUT_HANDLE, std::io::stdout().is_terminal()),
        (STD_ERROR_HANDLE, std::io::stderr().is_terminal()),
    ];
    // SAFETY: these take no pointers but the list's, and nothing else is using the console.
    unsafe {
        if GetConsoleProcessList(&mut [0; 2]) == 1 && FreeConsole().is_ok() {
            for (stream, _) in streams.into_iter().filter(|(_, was_console)| *was_console) {
                if let Err(error) = SetStdHandle(stream, Default::default()) {
                    log::debug!("cannot clear a standard handle: {error}");
                }
            }
        }
    }
    std::io::stderr().as_raw_handle().is_null()
}

/// The Finder and the Dock start programs through process 1.
#[cfg(target_os = "macos")]
fn detach_from_desktop_console() -> bool {
    std::os::unix::process::parent_id() == 1
}

/// A desktop sends the errors of the programs that it starts to its own log. A script that reads
/// standard error must not be held up by a dialog, so only signs of that log count.
#[cfg(all(unix, not(target_os = "macos")))]
fn detach_from_desktop_console() -> bool {
    use std::os::unix::fs::MetadataExt;
    const STANDARD_ERROR: &str = "/proc/self/fd/2";
    let is = |variable: &str, value: String| std::env::var(variable) == Ok(value);
    let is_journal = std::fs::metadata(STANDARD_ERROR)
        .is_ok_and(|stream| is("JOURNAL_STREAM", format!("{}:{}", stream.dev(), stream.ino())));
    let is_session_log =
        std::fs::read_link(STANDARD_ERROR).is_ok_and(|path| path.ends_with(".xsession-errors"));
    is_journal
        || is_session_log
        || is("GIO_LAUNCHED_DESKTOP_FILE_PID", std::process::id().to_string())
}
