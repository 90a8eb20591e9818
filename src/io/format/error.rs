//! Why a pattern could not be read.

use crate::life::geometry::COORDINATE_LIMIT;
use crate::life::pattern::DoesNotFit;
use crate::life::progress::Cancelled;
use crate::life::rule::RuleError;
use std::io;

/// Why a pattern could not be read. Lines count from 1.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    #[error("{0}")]
    Io(io::Error),
    #[error("cancelled")]
    Cancelled,
    #[error("the gzip data is truncated or corrupt ({0})")]
    Gzip(io::Error),
    #[error("the zip archive {0}")]
    Zip(String),
    #[error("this is {0}, not a pattern that Teem reads")]
    NotAPattern(&'static str),
    #[error("line {line}: {cause}")]
    Syntax { line: u64, cause: String },
    #[error("line {line}: {cause}")]
    Rule { line: u64, cause: RuleError },
    #[error("`{code}` is not an apgcode with cells: {cause}")]
    Apgcode { code: String, cause: String },
    #[error(
        "at an odd generation under B0, this file may list the dead cells, as Golly does, or the \
         live ones, as Teem once did; add the line `#C B0 cells: inverted` or \
         `#C B0 cells: as-written` above its header"
    )]
    AmbiguousB0,
    #[error("{0}")]
    DoesNotFit(DoesNotFit),
    #[error("the pattern is too large: {0}")]
    TooLarge(String),
    #[error("the .teem snapshot is corrupt: {0}")]
    CorruptSnapshot(&'static str),
    #[error("this .teem snapshot is version {0}, which needs a newer release of Teem")]
    NewerSnapshot(u32),
}

impl ReadError {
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
