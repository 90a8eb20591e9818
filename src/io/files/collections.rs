//! Finds the pattern files in folders.

use std::path::{Path, PathBuf};

const EXTENSIONS: [&str; 11] =
    ["rle", "cells", "lif", "life", "l", "mc", "mcl", "gz", "zip", "teem", "npy"];

/// Bounds the walk of a folder such as the whole home.
const MAX_ENTRIES: usize = 500_000;

pub(crate) fn has_pattern_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// Returns the pattern files in `folder` and below it, in order of path.
pub(crate) fn patterns_in(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries
        .filter_map(|entry| entry.inspect_err(|error| log::debug!("{error}")).ok())
        .take(MAX_ENTRIES)
        .map(walkdir::DirEntry::into_path)
        .filter(|path| has_pattern_extension(path) && path.is_file())
        .collect()
}
