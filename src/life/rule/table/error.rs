//! The errors of the table parsers, and the lines that they point to.

use crate::life::rule::error::excerpt;

pub(super) type Limits = std::ops::RangeInclusive<usize>;

pub(super) enum TableError {
    AtLine(u64, String),
    TooLarge(&'static str),
}

/// A line of a section, without its comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn error(self, cause: impl Into<String>) -> TableError {
        TableError::AtLine(self.number, cause.into())
    }

    /// Parses a whole number within `range`. `what` names it in the error.
    pub fn number_in(self, word: &str, what: &str, range: Limits) -> Result<usize, TableError> {
        word.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let word = excerpt(word.trim());
            let limits = format!("from {} to {}", range.start(), range.end());
            self.error(format!("{what} must be {limits}, not `{word}`"))
        })
    }
}
