//! Tells text formats apart by their content.
//!
//! Only the first lines of cells decide, so that a file with a fault further down still reaches
//! its own reader, which names the line.

use super::budget::MIB;
use super::coordinates::{self, Columns};
use super::error::ReadError;
use super::text::{
    Line, Lines, NOTE_LIMIT, OwnedLine, Signature, Splitter, integer_pair, is_code, is_comment,
    is_empty_row, is_generation_title, is_number_row, is_printed_row, is_rle_header, is_row,
    line_length, signature, split_line, too_many_notes,
};
use super::text_grid::{self, Layout, could_be_ruler, is_dblife_offset, is_ruler};
use super::{apgcode, life};
use crate::io::printable::excerpt;

/// The format is decided from this many lines, starting with the first that holds cells.
const SAMPLE_LINES: usize = 256;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum TextFormat {
    Rle,
    Grid(Layout),
    Array,
    LifeBlocks,
    Coordinates(Option<Columns>),
    Macrocell,
    MCell,
    Apgcode,
}

#[derive(Clone, Copy)]
pub(super) struct Detected {
    pub format: TextFormat,
    /// The number of the line on which the header or the cells start. Prose above it is a title.
    pub start: u64,
}

impl TextFormat {
    fn starting_on(self, start: u64) -> Option<Detected> {
        Some(Detected { format: self, start })
    }
}

pub(super) fn detect(lines: &mut Lines) -> Result<Detected, ReadError> {
    for length in [MIB / 4, NOTE_LIMIT] {
        let (head, is_whole) = lines.peek(length)?;
        if is_binary(head) {
            return Err(ReadError::NotAPattern("binary data, or UTF-16 with no byte order mark"));
        }
        let detector = Detector::of(head, is_whole)?;
        let found = detector.declared.or(detector.opened).or_else(|| detector.guess());
        if detector.first_code.is_some_and(|code| found.is_none_or(|found| code <= found.start)) {
            return Err(ReadError::NotAPattern("a script (run it in Golly and save the result)"));
        }
        if let Some(found) = found {
            detector.check_titles(found.format)?;
            return Ok(found);
        }
        let first_prose = if is_whole { detector.prose.first() } else { None };
        if let Some(OwnedLine { number, text }) = detector.sample.first().or(first_prose) {
            let cause =
                format!("`{}` is not a pattern in any format that Teem reads", excerpt(text));
            return Err(ReadError::syntax(*number, cause));
        }
        if is_whole {
            return Err(ReadError::NotAPattern("empty, or only comments"));
        }
    }
    Err(too_many_notes())
}

/// A stray control character may sit in a comment; binary data is full of them.
fn is_binary(head: &[u8]) -> bool {
    let start = &head[..head.len().min(1024)];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    controls > 1 && controls * 20 > start.len()
}

/// The evidence that the first lines of a text give about its format.
#[derive(Default)]
struct Detector {
    /// The format that a signature or a header line names.
    declared: Option<Detected>,
    /// The lines of words above the cells.
    prose: Vec<OwnedLine>,
    /// The columns of the latest line above the cells that names x and y.
    columns: Option<Columns>,
    columns_line: u64,
    first_code: Option<u64>,
    first_block_marker: Option<u64>,
    /// The format that the first line of cells decides by itself, unless an RLE header follows.
    opened: Option<Detected>,
    /// The first lines that may hold cells.
    sample: Vec<OwnedLine>,
}

impl Detector {
    fn of(mut head: &[u8], is_whole: bool) -> Result<Self, ReadError> {
        let mut detector = Self::default();
        let mut scratch = String::new();
        let mut number = 0;
        let mut block_ended = false;
        let mut splitter = Splitter::default();
        while !head.is_empty() && detector.declared.is_none() {
            let bytes;
            (bytes, head) = split_line(head, line_length(head));
            number += 1;
            let is_cut_short = head.is_empty() && !is_whole;
            if is_cut_short && (bytes.len() < 1024 || !detector.sample.is_empty()) {
                break;
            }
            let line = Line::parse(number, bytes, &mut scratch);
            block_ended |= line.follows_markup && detector.has_cells();
            // A post may quote a script in one block, and give its result in the next.
            if line.follows_markup && !detector.has_cells() {
                detector.first_code = None;
            }
            if detector.first_code.is_none()
                && is_code(line.text)
                && !text_grid::opens_array(line.text)
            {
                detector.first_code = Some(number);
            }
            if is_rle_header(line.text) {
                detector.declared = TextFormat::Rle.starting_on(number);
            } else if !line.text.is_empty() && !block_ended && detector.opened.is_none() {
                detector.add(line, &mut splitter)?;
            }
            block_ended |= line.precedes_markup && detector.has_cells();
        }
        Ok(detector)
    }

    /// Says whether cells have been seen. A line such as `#####` may be a decoration, so it does
    /// not count.
    fn has_cells(&self) -> bool {
        self.opened.is_some() || self.sample.last().is_some_and(|line| !could_be_ruler(&line.text))
    }

    fn add(&mut self, line: Line, splitter: &mut Splitter) -> Result<(), ReadError> {
        let Line { number, text, .. } = line;
        let is_opening = !self.has_cells();
        if is_opening && let Some(signature) = signature(text)? {
            let format = match signature {
                Signature::Life105 => TextFormat::LifeBlocks,
                Signature::Life106 => TextFormat::Coordinates(None),
                Signature::Macrocell => TextFormat::Macrocell,
                Signature::MCell => TextFormat::MCell,
            };
            self.declared = format.starting_on(number);
        } else if is_opening && self.follows_generation_title(number) && is_printed_row(text) {
            self.opened = TextFormat::Grid(Layout::PRINTED).starting_on(number);
        } else if is_opening && text_grid::opens_array(text) {
            self.opened = TextFormat::Array.starting_on(number);
        } else if is_opening && life::block_corner(text).is_some() {
            self.first_block_marker.get_or_insert(number);
        } else if is_opening
            && let Some(columns) = self.columns
            && (!is_comment(text) || coordinates::starts_with_label(text))
            && columns.describe(text, splitter)
        {
            // Start at any damaged row above this one, so that the reader refuses that row.
            let mut above = self.prose.iter().filter(|line| line.number > self.columns_line);
            let damaged = above.find(|line| columns.could_describe(&line.text));
            let start = damaged.map_or(number, |line| line.number);
            self.declared = TextFormat::Coordinates(Some(columns)).starting_on(start);
        } else if is_opening && let Some(columns) = Columns::named_in(text, splitter) {
            self.columns = Some(columns);
            self.columns_line = number;
        } else if is_opening && is_prose(text) {
            self.prose.push(line.to_owned_line());
        } else if !is_opening && text_grid::is_sentence(text) {
            // Prose below a grid must not affect its format.
        } else if !is_comment(text) && self.sample.len() < SAMPLE_LINES {
            self.sample.push(line.to_owned_line());
        }
        Ok(())
    }

    fn follows_generation_title(&self, number: u64) -> bool {
        self.prose
            .last()
            .is_some_and(|line| line.number + 1 == number && is_generation_title(&line.text))
    }

    fn check_titles(&self, format: TextFormat) -> Result<(), ReadError> {
        let Some(OwnedLine { text: first_row, .. }) = self.sample.first() else { return Ok(()) };
        let has_numbers = match format {
            TextFormat::Coordinates(None) => true,
            TextFormat::Grid(_) => first_row.starts_with(['0', '1']),
            _ => false,
        };
        if has_numbers { coordinates::check_titles(&self.prose, first_row) } else { Ok(()) }
    }

    fn guess(&self) -> Option<Detected> {
        let lines = Vec::from_iter(self.sample.iter().map(|line| line.text.as_str()));
        let rulers = lines.iter().take_while(|line| is_ruler(line, &lines)).count();
        let OwnedLine { number: start, text: first } = self.sample.get(rulers)?;
        let rows = &lines[rulers..];
        let is_one_run = !first.contains(['.', 'O']) && rows.iter().any(|row| row.ends_with('!'));
        let is_rle = (is_one_run || rows.iter().any(|row| row.contains('$')))
            && first.starts_with(|c: char| c.is_ascii_digit() || "boxyABO.$".contains(c));
        let format = if is_rle {
            TextFormat::Rle
        } else if let Some(marker) = self.first_block_marker {
            return TextFormat::LifeBlocks.starting_on(marker);
        } else if apgcode::looks_like(first) {
            TextFormat::Apgcode
        } else if let Some(layout) = Layout::of(rows) {
            TextFormat::Grid(layout)
        } else if is_number_row(first, &mut Splitter::default()) || integer_pair(first).is_some() {
            TextFormat::Coordinates(None)
        } else {
            return None;
        };
        format.starting_on(*start)
    }
}

/// Says whether a line is words, or holds no cells for another reason. A mistyped row of cells must
/// not be taken for a title, because it would then be dropped silently.
fn is_prose(text: &str) -> bool {
    if text.starts_with(['#', '!']) || text.contains('$') || apgcode::looks_like(text) {
        return false;
    }
    if is_row(text) {
        return false;
    }
    if is_dblife_offset(text) || is_empty_row(text) {
        return true;
    }
    let cell_symbols = text.matches(['.', 'O', 'o', '*']).count();
    let is_mostly_cells =
        text.starts_with(['O', '*']) && !text.contains(' ') && 3 * cell_symbols >= 2 * text.len();
    let letters = || text.chars().filter(|c| c.is_alphabetic());
    let names_columns = text.len() < 12
        && letters().map(|c| c.to_ascii_lowercase()).eq(['x', 'y'])
        && !text.contains(|c: char| c.is_ascii_digit());
    let mut foreign = letters().filter(|&c| !"boxyABOXY".contains(c));
    let has_words = foreign.next().is_some_and(|first| foreign.any(|other| other != first));
    names_columns || (has_words && !text.starts_with('.') && !is_mostly_cells)
}
