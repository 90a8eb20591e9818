//! Writes a pattern as bytes, by handing it to the writer of a format.

use super::kind::Format;
use super::losses::misfit;
use super::output::Output;
use super::{life, macrocell, npy, plaintext, rle, teem};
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
    let output = Output { writer: output, progress };
    output.report(0, 0)?;
    if let Some(misfit) = misfit(pattern, format) {
        return Err(io::Error::other(misfit.advice));
    }
    match format {
        Format::Rle => rle::write(pattern, output),
        Format::Plaintext => plaintext::write(pattern, output),
        Format::Life => life::write(pattern, output),
        Format::Macrocell => macrocell::write(pattern, output),
        Format::Npy => npy::write(pattern, output),
        Format::Teem => teem::write(pattern, output),
    }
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
