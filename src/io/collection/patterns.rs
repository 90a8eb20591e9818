//! The pattern files of the collection.

use super::folders::golly_folder;
use crate::io::files::collections::patterns_in;
use crate::io::library::simplified;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Finds a file of the collection by its name, with or without its extensions.
pub(super) fn file_named(name: &str) -> Option<&'static Path> {
    static FILES: LazyLock<Vec<PathBuf>> =
        LazyLock::new(|| golly_folder("Patterns").map(|it| patterns_in(&it)).unwrap_or_default());
    let wanted = simplified(name);
    let is_named = |path: &&PathBuf| {
        let whole = path.file_name().unwrap_or_default().to_string_lossy();
        let unpacked = whole.trim_end_matches(".gz");
        let stem = unpacked.rsplit_once('.').map_or(unpacked, |(stem, _)| stem);
        [&whole, stem].map(simplified).contains(&wanted)
    };
    FILES.iter().find(is_named).map(PathBuf::as_path)
}
