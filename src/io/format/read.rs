//! Reads a pattern from bytes, by handing them to the reader of their format.

use super::budget::Budget;
use super::detect::{self, Detected, TextFormat};
use super::encoding::{self, Content};
use super::error::ReadError;
use super::kind::Format;
use super::loaded::{FileContents, Loaded};
use super::options::ReadOptions;
use super::text::{Lines, Metadata};
use super::{
    apgcode, archive, b0, coordinates, life, macrocell, mcell, npy, picture, rle, teem, text_grid,
};
use crate::io::tables::RuleLoader;
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::Rule;
use std::io::Read;
use std::str::FromStr;

/// Reads a pattern in any format. Whether it fits its grid is left to [`Pattern::place_on`].
pub(crate) fn read(input: impl Read, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let budget = Budget::new(options.max_bytes, &options.progress);
    read_content(encoding::open(input, &budget)?, &budget, options)
}

fn read_content<'a>(
    content: Content<'a>,
    budget: &'a Budget,
    options: &ReadOptions,
) -> Result<Loaded, ReadError> {
    match content {
        Content::Text(text) => read_lines(Lines::new(text, budget), options),
        Content::Snapshot(bytes) => {
            let pattern = teem::read(bytes, budget)?;
            let contents = FileContents::written(&pattern, Format::Teem);
            Ok(Loaded { pattern, contents })
        }
        Content::Array(bytes) => {
            let pattern = npy::read(bytes, options.new_rule.as_ref(), budget)?;
            Ok(placed(pattern, Some(Format::Npy), options))
        }
        Content::Picture(bytes) => {
            Ok(placed(picture::read(encoding::read_whole(bytes, budget)?, budget)?, None, options))
        }
        Content::Archive(bytes) => {
            let mut archive = archive::Archive::read(bytes, budget)?;
            let mut options = options.clone();
            options.tables.embedded = archive.tables()?;
            let mut loaded =
                read_content(archive.pattern(options.entry.as_deref())?, budget, &options)?;
            loaded.contents.format = None;
            Ok(loaded)
        }
    }
}

/// Finishes a pattern from a file that holds nothing but cells.
fn placed(mut pattern: Pattern, format: Option<Format>, options: &ReadOptions) -> Loaded {
    if options.new_rule.as_ref().is_some_and(Rule::is_triangular) {
        pattern.start_on_even_cell();
    }
    Loaded { pattern, contents: FileContents { format, ..FileContents::default() } }
}

fn read_lines(mut lines: Lines, options: &ReadOptions) -> Result<Loaded, ReadError> {
    let budget = lines.budget;
    let Detected { format, start } = detect::detect(&mut lines)?;
    let mut metadata = Metadata::new(start, options);
    let mut pattern = match format {
        TextFormat::Rle => rle::read(&mut lines, &mut metadata),
        TextFormat::Grid(layout) => text_grid::read(&mut lines, &mut metadata, layout),
        TextFormat::Array => text_grid::read_array(&mut lines, &mut metadata),
        TextFormat::LifeBlocks => life::read(&mut lines, &mut metadata),
        TextFormat::Coordinates(columns) => coordinates::read(&mut lines, &mut metadata, columns),
        TextFormat::Macrocell => macrocell::read(&mut lines, &mut metadata),
        TextFormat::MCell => mcell::read(&mut lines, &mut metadata),
        TextFormat::Apgcode => read_apgcode(&mut lines, &mut metadata),
    }?;
    let contents = metadata.finish(lines, &mut pattern)?;
    if options.new_rule.as_ref().unwrap_or(&pattern.rule).is_triangular() {
        pattern.start_on_even_cell();
    }
    if format == TextFormat::Rle {
        b0::resolve(&mut pattern, options.b0_cells, budget)?;
    }
    Ok(Loaded { pattern, contents })
}

pub(crate) fn read_text(text: &str) -> Result<Pattern, ReadError> {
    let tables = RuleLoader { reads_no_files: true, ..RuleLoader::default() };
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

/// Reads a text whose only content is one apgcode.
fn read_apgcode(lines: &mut Lines, metadata: &mut Metadata) -> Result<Pattern, ReadError> {
    let mut cells = Cells::new();
    while let Some(line) = metadata.next_line(lines)? {
        if metadata.is_start(line) {
            cells = apgcode::decode(line.text)?;
            metadata.add_note(line.text)?;
        } else if metadata.is_note(line) {
            metadata.add_note(line.text)?;
        } else if !line.text.is_empty() {
            return Err(line.error("unexpected text after the apgcode"));
        }
    }
    let live = cells.bounds().unwrap_or(CellRect::centred(0, 0));
    Ok(metadata.take_centred_pattern(&cells, live.right(), live.bottom()))
}
