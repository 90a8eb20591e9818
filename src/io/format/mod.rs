//! Pattern files, as bytes. A reader is chosen by content, and `docs/formats.md` describes each.

pub(crate) mod apgcode;
mod budget;
mod canvas;
mod coordinates;
mod detect;
mod encoding;
mod error;
mod golly;
mod life;
mod lines;
mod macrocell;
mod metadata;
mod plaintext;
mod rle;
mod script;
mod teem;
#[cfg(test)]
mod tests;

pub(crate) use budget::PackedSize;
pub use error::ReadError;
pub(crate) use metadata::printable;

use crate::life::geometry::Grid;
use crate::life::pattern::{Block, BlockPos, Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use budget::Budget;
use detect::TextFormat;
use encoding::Content;
use lines::Lines;
use std::io::{self, Read, Write};

#[derive(Clone, Debug)]
pub(crate) struct ReadOptions {
    /// The most memory that the cells may take.
    pub max_bytes: u64,
    /// Checked for cancellation. Only the caller knows the input's length, so it reports.
    pub progress: Progress,
    /// The caller will replace the rule, so one that Teem does not run is no error.
    pub rule_overridden: bool,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            max_bytes: budget::DEFAULT_MAX_BYTES,
            progress: Progress::default(),
            rule_overridden: false,
        }
    }
}

/// The formats that Teem writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Rle,
    Plaintext,
    Life,
    Macrocell,
    Teem,
}

/// Reads a pattern in any format. Whether it fits its grid is left to [`Pattern::place_on`].
pub(crate) fn read(input: impl Read, options: &ReadOptions) -> Result<Pattern, ReadError> {
    let budget = Budget::new(options);
    let mut lines = match encoding::open(input, &budget)? {
        Content::Snapshot(bytes) => return teem::read(bytes, &budget),
        Content::Text(text) => Lines::new(text, &budget),
    };
    let pattern = read_lines(&mut lines, &budget, options.rule_overridden)?;
    lines.drain()?;
    Ok(pattern)
}

fn read_lines(
    lines: &mut Lines,
    budget: &Budget,
    rule_overridden: bool,
) -> Result<Pattern, ReadError> {
    let (format, start) = detect::format_and_start(lines)?;
    let metadata = metadata::Metadata::new(start, rule_overridden);
    match format {
        TextFormat::Rle => rle::read(lines, metadata, budget),
        TextFormat::Plaintext(style) => plaintext::read(lines, metadata, budget, style),
        TextFormat::LifeBlocks => life::read(lines, metadata, budget),
        TextFormat::Coordinates(columns) => coordinates::read(lines, metadata, budget, columns),
        TextFormat::Macrocell => macrocell::read(lines, metadata, budget),
        TextFormat::Apgcode => apgcode::read(lines, metadata),
    }
}

pub(crate) fn read_text(text: &str) -> Result<Pattern, ReadError> {
    read(text.as_bytes(), &ReadOptions::default())
}

/// Writes in many small pieces, so `output` should be buffered. A cancelled write ends in an error
/// that wraps [`crate::life::progress::Cancelled`].
pub(crate) fn write(
    pattern: &Pattern,
    format: Format,
    output: &mut dyn Write,
    progress: &Progress,
) -> io::Result<()> {
    report(progress, 0, 0)?;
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

/// Whether `format` has room for this pattern.
pub(crate) fn can_hold(pattern: &Pattern, format: Format) -> bool {
    format != Format::Plaintext || plaintext::can_hold(pattern)
}

/// A sentence on what `format` cannot keep of this pattern, or Golly cannot read in it.
pub(crate) fn losses(pattern: &Pattern, format: Format) -> Option<String> {
    let clauses = [parts_lost(pattern, format), golly::trouble(pattern, format).map(Into::into)];
    clauses.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}

fn parts_lost(pattern: &Pattern, format: Format) -> Option<String> {
    let (name, is_plaintext) = match format {
        Format::Plaintext => ("plaintext", true),
        Format::Life => ("Life 1.05", false),
        Format::Rle | Format::Macrocell | Format::Teem => return None,
    };
    let parts = [
        ("rule", is_plaintext && pattern.rule != Rule::LIFE),
        ("grid", is_plaintext && pattern.grid != Grid::PLANE),
        ("generation", pattern.generation != 0),
        ("position", is_plaintext && !plaintext::keeps_position(pattern)),
    ];
    let lost: Vec<_> = parts.iter().filter(|(_, lost)| *lost).map(|(part, _)| *part).collect();
    let list = match lost.split_last()? {
        (only, []) => (*only).to_owned(),
        (last, others) => format!("{} or {last}", others.join(", ")),
    };
    Some(format!("a {name} file does not keep the {list}; .rle, .mc and .teem keep everything"))
}

fn report(progress: &Progress, done: usize, total: usize) -> io::Result<()> {
    progress.report(done as u64, total as u64).map_err(io::Error::other)
}

fn blocks_in_reading_order(cells: &Cells) -> Vec<(BlockPos, &Block)> {
    let mut blocks: Vec<_> = cells.blocks().collect();
    blocks.sort_unstable_by_key(|&(at, _)| at);
    blocks
}
