//! Odd generations of rules with B0 but not S8, in which empty space is alive.
//!
//! Golly stores such a generation inverted, so that its background stays blank. On a finite board
//! Teem holds the true cells, and once wrote those to RLE as well. It now writes what Golly does,
//! with a comment that says so. A file without that comment may have come from either program.

use super::budget::Budget;
use super::error::ReadError;
use crate::life::pattern::{BlockPos, MAX_EXPANSION_BYTES, Pattern};
use std::io;

/// How the cells of such a file are to be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum B0Cells {
    /// The file lists the dead cells, as Golly's do.
    Inverted,
    /// The file lists the live cells.
    AsWritten,
}

impl B0Cells {
    pub const ALL: [Self; 2] = [Self::Inverted, Self::AsWritten];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Inverted => "inverted",
            Self::AsWritten => "as-written",
        }
    }

    /// Returns the text of the `#C` line that says which cells a file lists.
    pub(super) fn comment(self) -> String {
        format!("B0 cells: {}", self.name())
    }
}

/// Says whether Golly's cells for this pattern are the inverse of Teem's.
pub(super) fn differs_in_golly(pattern: &Pattern) -> bool {
    // Golly runs a rule table as it is written, even if it has B0.
    pattern.has_live_background() && pattern.grid.is_finite() && pattern.rule.table().is_none()
}

/// Turns the cells that were read from RLE into the live ones. `fallback` applies if the file does
/// not say which it lists.
pub(super) fn resolve(
    pattern: &mut Pattern,
    fallback: Option<B0Cells>,
    budget: &Budget,
) -> Result<(), ReadError> {
    let mut stated = None;
    for reading in B0Cells::ALL {
        let comment = reading.comment();
        if pattern.notes.comments.extract_if(.., |it| it.trim() == comment).count() > 0 {
            stated = Some(reading);
        }
    }
    if !differs_in_golly(pattern) {
        return Ok(());
    }
    if stated.or(fallback).ok_or(ReadError::AmbiguousB0)? == B0Cells::Inverted {
        budget.check_planned(BlockPos::bytes_covering(pattern.grid.extent()))?;
        pattern.invert_on(pattern.grid).map_err(ReadError::DoesNotFit)?;
    }
    Ok(())
}

/// Returns the pattern as Golly stores it, with the comment that says so.
pub(super) fn inverted(pattern: &Pattern) -> io::Result<Pattern> {
    if BlockPos::bytes_covering(pattern.grid.extent()) > MAX_EXPANSION_BYTES {
        return Err(io::Error::other("the board is too large to invert for RLE; use .teem"));
    }
    let mut notes = pattern.notes.clone();
    notes.comments.push(B0Cells::Inverted.comment());
    let cells = pattern.cells.inverted_in(pattern.grid.extent());
    Ok(Pattern { cells, notes, rule: pattern.rule.clone(), ..*pattern })
}
