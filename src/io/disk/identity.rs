//! Finds out whether two paths lead to the same file.

use super::paths::Destination;
use std::fs::File;
use std::path::{Path, PathBuf};

/// Says whether two paths lead to the same file, through any links. The file need not exist yet.
pub(crate) fn is_same(a: &Path, b: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(a), Ok(b)) = (a.metadata(), b.metadata()) {
        return is_one_node(&a, &b);
    }
    resolved(a).is_some_and(|a| Some(a) == resolved(b))
}

fn resolved(path: &Path) -> Option<PathBuf> {
    let Ok(Destination::Regular { path, .. }) = Destination::of(path) else { return None };
    let to_be_made = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(to_be_made)
}

/// Returns standard output or error, if `path` leads there. Opening it again would give it a second
/// file position, and writes at one position would overwrite those at the other.
#[cfg(unix)]
pub(super) fn standard_stream(path: &Path) -> Option<File> {
    use std::os::fd::AsFd;
    let wanted = path.metadata().ok()?;
    let output = std::io::stdout();
    let error = std::io::stderr();
    let copies = [output.as_fd(), error.as_fd()].map(|stream| stream.try_clone_to_owned());
    let mut files = copies.into_iter().flatten().map(File::from);
    files.find(|file| file.metadata().is_ok_and(|found| is_one_node(&found, &wanted)))
}

#[cfg(not(unix))]
pub(super) fn standard_stream(_: &Path) -> Option<File> {
    None
}

#[cfg(unix)]
fn is_one_node(a: &std::fs::Metadata, b: &std::fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    (a.dev(), a.ino()) == (b.dev(), b.ino())
}
