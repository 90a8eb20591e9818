//! Why a pattern could not be read.

use crate::io::printable::excerpt;
use crate::life::geometry::COORDINATE_LIMIT;
use crate::life::pattern::DoesNotFit;
use crate::life::progress::Cancelled;
use crate::life::rule::RuleError;
use std::io;

/// Why a pattern could not be read. Lines are numbered from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input could not be opened or read.
    #[error("{0}")]
    Io(io::Error),
    /// The read was cancelled through its [`Progress`](crate::Progress).
    #[error("cancelled")]
    Cancelled,
    /// The gzip data is damaged.
    #[error("the gzip data is truncated or corrupt ({0})")]
    Gzip(io::Error),
    /// The zip archive is damaged, or holds no pattern.
    #[error("the zip archive {0}")]
    Zip(String),
    /// The zip archive holds several patterns, and it is not clear which to read.
    #[error("the zip archive {}", describe_choice(entry.as_deref(), paths.len()))]
    ChoiceOfPatterns {
        /// The name that was asked for, which is not that of exactly one pattern.
        entry: Option<String>,
        /// The paths of the patterns within the archive.
        paths: Vec<String>,
    },
    /// The input is something else, which the text describes.
    #[error("this is {0}, not a pattern that Teem reads")]
    NotAPattern(&'static str),
    /// The input is the kind of picture that the text describes, which can make a soup but is not cells.
    #[error(
        "this is {0}, not cells; make a soup of it with --soup-image, or with Image under New board"
    )]
    Photograph(&'static str),
    /// A PNG file is damaged, in the way that the text describes.
    #[error("the PNG is damaged ({0})")]
    DamagedPng(String),
    /// A NumPy array is damaged, or does not hold the states of a board.
    #[error("the NumPy array {0}")]
    Array(String),
    /// A line is not valid in its format, or could be read in two ways.
    #[error("line {line}: {cause}")]
    Syntax {
        /// The number of the line.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// A line names a rule or a grid that Teem cannot run.
    #[error("line {line}: {cause}")]
    Rule {
        /// The number of the line.
        line: u64,
        /// What is wrong with the rule or the grid.
        cause: RuleError,
    },
    /// An apgcode is malformed, or is of a kind that does not give its cells.
    #[error("`{code}` is not an apgcode with cells: {cause}")]
    Apgcode {
        /// The start of the code.
        code: String,
        /// What is wrong with it.
        cause: String,
    },
    /// An RLE file at an odd generation under B0 does not say if it lists live or dead cells.
    #[error(
        "at an odd generation under B0, this file may list the dead cells, as Golly does, or the \
         live ones, as Teem once did; add the line `#C B0 cells: inverted` or \
         `#C B0 cells: as-written` above its header"
    )]
    AmbiguousB0,
    /// The cells do not fit the grid that the text names.
    #[error("{0}")]
    DoesNotFit(DoesNotFit),
    /// Reading would pass a limit on memory or length, which the text names.
    #[error("the pattern is too large: {0}")]
    TooLarge(String),
    /// A `.teem` file is damaged, in the way that the text describes.
    #[error("the .teem snapshot is corrupt: {0}")]
    CorruptSnapshot(&'static str),
    /// A `.teem` file has this version, which is newer than this release can read.
    #[error("this .teem snapshot is version {0}, which needs a newer release of Teem")]
    NewerSnapshot(u32),
}

fn describe_choice(entry: Option<&str>, count: usize) -> String {
    match entry {
        Some(entry) => format!("does not hold exactly one pattern called {}", excerpt(entry)),
        None => format!("holds {count} patterns"),
    }
}

impl ReadError {
    /// Says whether the pattern would load once the user had made a choice.
    pub(crate) fn needs_choice(&self) -> bool {
        matches!(self, Self::AmbiguousB0 | Self::ChoiceOfPatterns { .. })
    }

    pub(super) fn syntax(line: u64, cause: impl Into<String>) -> Self {
        Self::Syntax { line, cause: cause.into() }
    }

    /// Names the character that `rest` starts with.
    pub(super) fn unexpected(line: u64, rest: &str, place: &str) -> Self {
        let character = rest.chars().next().unwrap_or('\n');
        Self::syntax(line, format!("unexpected character {character:?} in {place}"))
    }

    pub(super) fn out_of_range(line: u64) -> Self {
        let cause = format!(
            "a position or count passes the limit of {COORDINATE_LIMIT} cells from the origin"
        );
        Self::syntax(line, cause)
    }
}

/// Decoders pass a `ReadError` up through `Read` inside an `io::Error`.
impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl From<Cancelled> for ReadError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}
