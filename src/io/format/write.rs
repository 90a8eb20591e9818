//! Writes a pattern as bytes, by handing it to the writer of a format.

use super::kind::Format;
use super::losses::{lacks_states, needs_generation, needs_tree};
use super::output::report;
use super::{life, macrocell, plaintext, rle, teem};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use std::io::{self, Write};

/// Writes in many small pieces, so `output` should be buffered. A cancelled write ends in an error
/// that wraps [`crate::life::progress::Cancelled`].
pub(crate) fn write(
    pattern: &Pattern,
    format: Format,
    output: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    report(progress, 0, 0)?;
    if lacks_states(pattern, format) {
        return Err(io::Error::other("this format holds only two states; use .rle, .mc or .teem"));
    } else if needs_tree(pattern, format) {
        return Err(io::Error::other("it has too many cells to write out one by one; use .mc"));
    } else if needs_generation(pattern, format) {
        let cause = "under B0 its cells depend on the generation being odd; use .rle or .teem";
        return Err(io::Error::other(cause));
    }
    match format {
        Format::Rle => rle::write(pattern, output, progress),
        Format::Plaintext => plaintext::write(pattern, output, progress),
        Format::Life => life::write(pattern, output, progress),
        Format::Macrocell => macrocell::write(pattern, output, progress),
        Format::Teem => teem::write(pattern, output, progress),
    }
}

pub(crate) fn to_rle(pattern: &Pattern) -> String {
    let mut bytes = Vec::new();
    rle::write(pattern, &mut bytes, &Progress::default()).expect("memory takes every write");
    String::from_utf8(bytes).expect("RLE is written from strings and ASCII")
}

impl Pattern {
    /// Returns the text of an RLE file, with the position, generation, notes, rule and grid. It
    /// fails if the cells are too many to list one by one, which a macrocell's can be.
    pub fn to_rle(&self) -> io::Result<String> {
        let mut bytes = Vec::new();
        write(self, Format::Rle, &mut bytes, &Progress::default())?;
        String::from_utf8(bytes).map_err(io::Error::other)
    }
}
