//! Golly's zip archives: patterns, and the tables that they need. Nothing is written to disk, and
//! scripts are passed over.

use super::budget::Budget;
use super::encoding::{self, Content, Decompressor, Stream};
use super::error::ReadError;
use crate::io::printable::excerpt;
use crate::io::tables::{EmbeddedTable, read_table};
use std::io::Cursor;
use zip::ZipArchive;

const PATTERNS: [&str; 7] = [".npy", ".rle", ".mc", ".gz", ".lif", ".mcl", ".cells"];

const NOT_PATTERNS: [&str; 14] = [
    "rule", "table", "tree", "colors", "icons", "lua", "py", "pl", "htm", "html", "txt", "doc",
    "md", "ds_store",
];

pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    budget: &'a Budget,
}

fn damaged(cause: impl std::fmt::Display) -> ReadError {
    ReadError::Zip(format!("is damaged, or of a kind that Teem cannot unpack ({cause})"))
}

fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl<'a> Archive<'a> {
    pub fn read(input: Stream, budget: &'a Budget) -> Result<Self, ReadError> {
        let bytes = encoding::read_whole(input, budget)?;
        Ok(Self { zip: ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?, budget })
    }

    fn paths(&self) -> impl Iterator<Item = &str> {
        let paths = self.zip.file_names();
        paths.filter(|path| !path.starts_with("__MACOSX") && !file_name(path).is_empty())
    }

    fn open(&mut self, path: &str) -> Result<Stream<'_>, ReadError> {
        let decoder = self.zip.by_name(path).map_err(damaged)?;
        Ok(Box::new(Decompressor { decoder, budget: self.budget, wrap_error: damaged }))
    }

    pub fn tables(&mut self) -> Result<Vec<EmbeddedTable>, ReadError> {
        let paths =
            Vec::from_iter(self.paths().filter(|path| path.ends_with(".rule")).map(String::from));
        let table = |path: String| {
            let text = read_table(self.open(&path)?).map_err(|cause| match cause.into() {
                ReadError::Io(cause) => ReadError::Zip(format!("has {}: {cause}", excerpt(&path))),
                other => other,
            })?;
            let name = file_name(&path).trim_end_matches(".rule").into();
            Ok(EmbeddedTable { name, text, first_line: 1 })
        };
        paths.into_iter().map(table).collect()
    }

    /// Opens the pattern with the path or the name `entry`. Without one, it opens the only pattern at
    /// the top of the archive, or else the only one anywhere in it.
    pub fn pattern(&mut self, entry: Option<&str>) -> Result<Content<'_>, ReadError> {
        let is_pattern = |path: &&str| {
            let name = file_name(path).to_ascii_lowercase();
            let extension = name.rsplit_once('.').map(|(_, extension)| extension);
            !name.contains("readme") && !extension.is_some_and(|it| NOT_PATTERNS.contains(&it))
        };
        let mut found = Vec::from_iter(self.paths().filter(is_pattern));
        // A file of an unknown kind is ignored if another has the extension of a pattern.
        let has_extension = |path: &&str| PATTERNS.iter().any(|ending| path.ends_with(ending));
        if found.iter().any(has_extension) {
            found.retain(has_extension);
        }
        found.sort_unstable();
        let is_chosen = |path: &&str| match entry {
            Some(entry) if found.contains(&entry) => *path == entry,
            Some(entry) => file_name(path) == entry,
            None => found.len() == 1 || file_name(path) == *path,
        };
        let path = match Vec::from_iter(found.iter().copied().filter(is_chosen))[..] {
            [only] => only.to_owned(),
            [] if found.is_empty() => {
                return Err(ReadError::Zip("holds no pattern, and Teem runs no scripts".into()));
            }
            _ => {
                let paths = found.into_iter().map(String::from).collect();
                return Err(ReadError::ChoiceOfPatterns { entry: entry.map(String::from), paths });
            }
        };
        let budget = self.budget;
        encoding::open_single(self.open(&path)?, budget)
    }
}
