//! Installs a desktop entry, an icon and the file types in the user's data folder.

use crate::io::folders::store;
use anyhow::{Context, Result, ensure};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

const FILES: [(&str, &str); 3] = [
    ("applications/teem.desktop", include_str!("../../../assets/linux/teem.desktop")),
    ("icons/hicolor/scalable/apps/teem.svg", include_str!("../../../assets/teem.svg")),
    ("mime/packages/teem.xml", include_str!("../../../assets/linux/teem.xml")),
];

/// A program that must be run after the files in one folder have changed.
struct Indexer {
    tool: &'static str,
    folder: &'static str,
    /// The Debian package that has the tool.
    package: &'static str,
}

const INDEXERS: [Indexer; 2] = [
    Indexer { tool: "update-mime-database", folder: "mime", package: "shared-mime-info" },
    Indexer {
        tool: "update-desktop-database",
        folder: "applications",
        package: "desktop-file-utils",
    },
];

pub(super) fn add(program: &str) -> Result<()> {
    let data = data_folder()?;
    let launch = format!("Exec={}", quoted(program));
    for (name, text) in FILES {
        let path = data.join(name);
        let text = text.replace("Exec=teem", &launch);
        store(&path, |file| file.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    index(&data)
}

/// Without `xdg-mime` there is no way to ask the desktop, and the answer is no.
pub(super) fn opens_with_another(extension: &str) -> bool {
    let media_type = if extension == "teem" { "application/x-teem" } else { "text/x-life" };
    let output = Command::new("xdg-mime").args(["query", "default", media_type]).output();
    output.is_ok_and(|output| !matches!(output.stdout.trim_ascii(), b"" | b"teem.desktop"))
}

pub(super) fn remove() -> Result<()> {
    let data = data_folder()?;
    for path in FILES.map(|(name, _)| data.join(name)) {
        match std::fs::remove_file(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            outcome => outcome.with_context(|| format!("cannot remove {}", path.display()))?,
        }
    }
    index(&data)
}

fn data_folder() -> Result<PathBuf> {
    Ok(directories::BaseDirs::new().context("this user has no home folder")?.data_dir().into())
}

fn index(data: &Path) -> Result<()> {
    for Indexer { tool, folder, package } in INDEXERS {
        if !data.join(folder).is_dir() {
            continue;
        }
        let output = Command::new(tool).arg(data.join(folder)).output().with_context(|| {
            format!("cannot run {tool} (Debian and Ubuntu: apt install {package})")
        })?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(output.status.success(), "{tool} failed: {}", complaint.trim());
    }
    Ok(())
}

/// Quotes a path for a desktop entry, which escapes twice: as an argument, and then as a string.
fn quoted(program: &str) -> String {
    let escaped = program.chars().map(|letter| match letter {
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '\\' => r"\\\\".into(),
        '\n' => r"\n".into(),
        '%' => "%%".into(),
        _ => letter.into(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}

#[test]
fn a_path_is_quoted_as_desktop_entries_require() {
    assert_eq!(quoted(r#"/my apps/50%/$"\/teem"#), r#""/my apps/50%%/\\$\\"\\\\/teem""#);
}
