//! `teem register`, which makes this user's desktop open pattern files with this program.

mod extensions;
#[cfg(all(unix, not(target_os = "macos")))]
#[path = "freedesktop.rs"]
mod system;
#[cfg(windows)]
#[path = "registry.rs"]
mod system;

use super::console::Console;
use anyhow::Result;
use extensions::EXTENSIONS;

#[cfg(not(target_os = "macos"))]
pub(super) fn register(undo: bool, console: &mut Console) -> Result<()> {
    use anyhow::Context;
    if undo {
        system::remove()?;
        return console.line("Teem is no longer registered.");
    }
    let program = std::env::current_exe().context("cannot find where this program is")?;
    system::add(program.to_str().context("cannot register a path that is not Unicode")?)?;
    let (taken, ours): (Vec<&str>, Vec<&str>) =
        EXTENSIONS.into_iter().partition(|extension| system::opens_with_another(extension));
    if !ours.is_empty() {
        console.line(format!("{} is registered for .{}", program.display(), ours.join(" .")))?;
    }
    if !taken.is_empty() {
        let taken = taken.join(" .");
        console.line(format!(
            "Another program opens .{taken}, so there Teem is only under \"Open with\"."
        ))?;
    }
    Ok(())
}

#[cfg(target_os = "macos")]
pub(super) fn register(_: bool, _: &mut Console) -> Result<()> {
    let extensions = EXTENSIONS.join(" .");
    anyhow::bail!(
        "macOS needs no such step: Teem.app opens .{extensions} once it is in Applications"
    )
}
