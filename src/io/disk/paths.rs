//! Opens a path for reading, or finds out what kind of destination it is.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf, Prefix};

/// Opens a file for reading. It checks for a folder, for which Windows would only say that access
/// is denied.
pub(crate) fn open(path: &Path) -> io::Result<File> {
    if path.is_dir() { Err(is_a_folder()) } else { File::open(path) }
}

fn is_a_folder() -> io::Error {
    io::Error::new(io::ErrorKind::IsADirectory, "it is a folder")
}

pub(in crate::io) enum Destination {
    /// A file that a rename can replace or create, at the end of any symbolic links.
    Regular { path: PathBuf, old: Option<Metadata> },
    /// A device, a FIFO or an open descriptor.
    Stream,
}

impl Destination {
    pub fn of(path: &Path) -> io::Result<Self> {
        let old = match fs::metadata(path) {
            _ if is_windows_device(path) => return Ok(Self::Stream),
            Ok(old) if old.is_dir() => return Err(is_a_folder()),
            Ok(old) if !old.is_file() => return Ok(Self::Stream),
            Ok(old) => Some(old),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        // `canonicalize` cannot follow a link to a file that is yet to be made. A loop of links has
        // already failed above.
        let mut path = std::path::absolute(path)?;
        loop {
            if path.starts_with("/proc") || path.starts_with("/dev/fd") {
                return Ok(Self::Stream);
            }
            let Ok(target) = fs::read_link(&path) else { return Ok(Self::Regular { path, old }) };
            path = folder_of(&path).join(target);
        }
    }
}

/// Recognises a device such as `NUL` or a named pipe by its path, because it has no metadata.
fn is_windows_device(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| match path.components().next() {
        Some(Component::Prefix(prefix)) => {
            matches!(prefix.kind(), Prefix::DeviceNS(name) if !name.as_encoded_bytes().ends_with(b":"))
        }
        _ => false,
    })
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}
