//! Pattern files, as bytes. A reader is chosen by content, and `docs/formats.md` describes each.

pub(crate) mod apgcode;
mod archive;
mod b0;
mod budget;
mod canvas;
mod coordinates;
mod detect;
mod encoding;
mod error;
mod golly;
mod life;
mod lines;
mod loaded;
mod macrocell;
mod mcell;
mod metadata;
mod nodes;
mod plaintext;
mod rle;
mod script;
mod states;
mod teem;
#[cfg(test)]
mod tests;
mod text_grid;

pub(crate) use b0::B0Cells;
pub(crate) use budget::PackedSize;
pub use error::ReadError;
pub(crate) use loaded::{FileContents, Loaded, Omission, Omissions};
pub(crate) use metadata::printable;
pub(crate) use text_grid::PRINTED_STATES;

use crate::io::tables::Tables;
use crate::life::geometry::Grid;
use crate::life::numbers::listed;
use crate::life::pattern::{Block, BlockPos, Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::{Family, Rule};
use budget::Budget;
use detect::TextFormat;
use encoding::Content;
use lines::Lines;
use std::io::{self, Read, Write};
use std::str::FromStr;

#[derive(Clone, Debug)]
pub(crate) struct ReadOptions {
    /// The most memory that the cells may take.
    pub max_bytes: u64,
    /// Checked for cancellation. Only the caller knows the input's length, so it reports.
    pub progress: Progress,
    /// The caller will replace the rule with this, so one that Teem does not run is no error.
    pub new_rule: Option<Rule>,
    pub tables: Tables,
    /// How to read a file that does not say. Without this, such a file is refused.
    pub b0_cells: Option<B0Cells>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            max_bytes: budget::DEFAULT_MAX_BYTES,
            progress: Progress::default(),
            new_rule: None,
            tables: Tables::default(),
            b0_cells: None,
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
pub(crate) fn read(input: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let budget = Budget::new(options);
    read_content(encoding::open(input, &budget)?, &budget, options)
}

fn read_content<'a>(
    content: Content<'a>,
    budget: &'a Budget,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    match content {
        Content::Text(text) => read_lines(Lines::new(text, budget), budget, options),
        Content::Snapshot(bytes) => {
            let pattern = teem::read(bytes, budget)?;
            let contents = FileContents::written(&pattern, Format::Teem);
            Ok(Loaded { pattern, contents })
        }
        Content::Archive(bytes) => {
            let mut archive = archive::Archive::read(bytes, budget)?;
            let mut options = options.clone();
            options.tables.enclosed = archive.tables()?;
            let mut loaded = read_content(archive.pattern()?, budget, &options)?;
            loaded.contents.format = None;
            Ok(loaded)
        }
    }
}

fn read_lines(
    mut lines: Lines,
    budget: &Budget,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    let (format, start) = detect::format_and_start(&mut lines)?;
    let mut metadata = metadata::Metadata::new(start, options);
    let mut pattern = match format {
        TextFormat::Rle => rle::read(&mut lines, &mut metadata, budget),
        TextFormat::Grid(layout) => text_grid::read(&mut lines, &mut metadata, budget, layout),
        TextFormat::Array => text_grid::read_array(&mut lines, &mut metadata, budget),
        TextFormat::LifeBlocks => life::read(&mut lines, &mut metadata, budget),
        TextFormat::Coordinates(columns) => {
            coordinates::read(&mut lines, &mut metadata, budget, columns)
        }
        TextFormat::Macrocell => macrocell::read(&mut lines, &mut metadata, budget),
        TextFormat::MCell => mcell::read(&mut lines, &mut metadata, budget),
        TextFormat::Apgcode => apgcode::read(&mut lines, &mut metadata),
    }?;
    let contents = metadata.finish(lines)?;
    if format == TextFormat::Rle {
        b0::resolve(&mut pattern, options, budget)?;
    }
    Ok(Loaded { pattern, contents })
}

pub(crate) fn read_text(text: &str) -> Result<Pattern, ReadError> {
    let tables = Tables { reads_no_files: true, ..Tables::default() };
    Ok(read(text.as_bytes(), &ReadOptions { tables, ..ReadOptions::default() })?.pattern)
}

/// Parses text in any format that Teem reads, or an apgcode such as `xq4_153`, and places the cells
/// on the grid that the text names. No file is opened, so a rule table must be built in or follow
/// the RLE.
impl FromStr for Pattern {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let mut pattern = read_text(text)?;
        pattern.place_on(pattern.grid).map_err(ReadError::DoesNotFit)?;
        Ok(pattern)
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

fn lacks_states(pattern: &Pattern, format: Format) -> bool {
    matches!(format, Format::Plaintext | Format::Life) && pattern.cells.has_states()
}

/// Whether the cells would be taken for those of an even generation, which mean their inverse.
fn needs_generation(pattern: &Pattern, format: Format) -> bool {
    matches!(format, Format::Plaintext | Format::Life)
        && pattern.has_live_background()
        && !pattern.grid.is_finite()
}

/// Whether it can be saved only as its tree, which `format` does not hold.
pub(crate) fn needs_tree(pattern: &Pattern, format: Format) -> bool {
    let holds_tree = match format {
        Format::Macrocell => true,
        Format::Teem => !pattern.cells.has_states(),
        Format::Rle | Format::Plaintext | Format::Life => false,
    };
    !holds_tree && !pattern.cells.can_expand()
}

/// Why `format` cannot hold this pattern, if it cannot.
pub(crate) fn obstacle(pattern: &Pattern, format: Format) -> Option<&'static str> {
    if lacks_states(pattern, format) {
        return Some("has too many states");
    } else if needs_tree(pattern, format) {
        return Some("has too many cells");
    } else if needs_generation(pattern, format) {
        return Some("needs its number kept under B0, which is impossible");
    }
    (format == Format::Plaintext && !plaintext::can_hold(pattern)).then_some("is too large")
}

/// A sentence on what `format` cannot keep of this pattern, or Golly cannot read in it.
pub(crate) fn losses(pattern: &Pattern, format: Format) -> Option<String> {
    let clauses = [parts_lost(pattern, format), golly::trouble(pattern, format).map(Into::into)];
    clauses.into_iter().flatten().reduce(|first, second| format!("{first}; {second}"))
}

/// Whether a file in `format` can be run again as `pattern` would run, with no other file.
pub(crate) fn keeps_rule_and_grid(pattern: &Pattern, format: Format) -> bool {
    match format {
        Format::Rle | Format::Teem => true,
        Format::Life | Format::Macrocell => pattern.rule.family() != Family::Table,
        Format::Plaintext => pattern.rule == Rule::LIFE && pattern.grid == Grid::PLANE,
    }
}

fn parts_lost(pattern: &Pattern, format: Format) -> Option<String> {
    let (name, is_plaintext) = match format {
        Format::Plaintext => ("plaintext", true),
        Format::Life => ("Life 1.05", false),
        Format::Macrocell if pattern.rule.family() == Family::Table => {
            let rule = pattern.rule.clone();
            return Some(format!(
                "a macrocell only names the table {rule}; .rle and .teem carry it"
            ));
        }
        Format::Rle | Format::Macrocell | Format::Teem => return None,
    };
    let parts = [
        ("rule", is_plaintext && pattern.rule != Rule::LIFE),
        ("rule's table", !is_plaintext && pattern.rule.family() == Family::Table),
        ("grid", is_plaintext && pattern.grid != Grid::PLANE),
        ("generation", pattern.generation != 0),
        ("position", is_plaintext && !plaintext::keeps_position(pattern)),
    ];
    let list = listed(parts.iter().filter(|(_, lost)| *lost).map(|(part, _)| part), "or")?;
    Some(format!("a {name} file does not keep the {list}; .rle and .teem keep everything"))
}

fn report(progress: &Progress, done: usize, total: usize) -> io::Result<()> {
    progress.report(done as u64, total as u64).map_err(io::Error::other)
}

fn blocks_in_reading_order(cells: &Cells) -> Vec<(BlockPos, &Block)> {
    let mut blocks: Vec<_> = cells.blocks().collect();
    blocks.sort_unstable_by_key(|&(at, _)| at);
    blocks
}
