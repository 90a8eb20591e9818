//! Registers a class of file in the user's part of the Windows registry.

use super::extensions::EXTENSIONS;
use anyhow::{Context, Result};
use windows::Win32::UI::Shell::{SHCNE_ASSOCCHANGED, SHCNF_IDLIST, SHChangeNotify};
use windows_registry::{CLASSES_ROOT, CURRENT_USER, Key};

const CLASS: &str = "Teem.Pattern";

pub(super) fn add(program: &str) -> Result<()> {
    change(|classes| {
        let class = classes.create(CLASS)?;
        class.set_string("", "Life pattern")?;
        class.create("DefaultIcon")?.set_string("", format!("\"{program}\",0"))?;
        class.create(r"shell\open\command")?.set_string("", format!("\"{program}\" \"%1\""))?;
        for name in EXTENSIONS.map(|extension| format!(".{extension}")) {
            // Where another program has the extension, Teem only joins it under "Open with".
            let owner = CLASSES_ROOT.open(&name).and_then(|key| key.get_string(""));
            let extension = classes.create(&name)?;
            extension.create("OpenWithProgids")?.set_string(CLASS, "")?;
            if owner.unwrap_or_default().is_empty() {
                extension.set_string("", CLASS)?;
            }
        }
        Ok(())
    })
}

/// The user's choice in Explorer overrides the class that an extension names.
pub(super) fn opens_with_another(extension: &str) -> bool {
    let choice = format!(
        r"Software\Microsoft\Windows\CurrentVersion\Explorer\FileExts\.{extension}\UserChoice"
    );
    let chosen = CURRENT_USER.open(choice).and_then(|key| key.get_string("ProgId"));
    let owner = chosen.or_else(|_| CLASSES_ROOT.open(format!(".{extension}"))?.get_string(""));
    owner.is_ok_and(|owner| !owner.is_empty() && owner != CLASS)
}

pub(super) fn remove() -> Result<()> {
    change(|classes| {
        for name in EXTENSIONS.map(|extension| format!(".{extension}")) {
            for (path, value) in [(format!(r"{name}\OpenWithProgids"), CLASS), (name, "")] {
                let stored = classes.open(&path).and_then(|key| key.get_string(value));
                if stored.is_ok_and(|stored| value == CLASS || stored == CLASS) {
                    classes.create(&path)?.remove_value(value)?;
                }
            }
        }
        classes.open(CLASS).map_or(Ok(()), |_| classes.remove_tree(CLASS))
    })
}

fn change(edit: impl FnOnce(&Key) -> windows_registry::Result<()>) -> Result<()> {
    let outcome = CURRENT_USER.create(r"Software\Classes").and_then(|classes| edit(&classes));
    // SAFETY: this event takes no items.
    unsafe { SHChangeNotify(SHCNE_ASSOCCHANGED, SHCNF_IDLIST, None, None) };
    outcome.context("cannot change the registry")
}
