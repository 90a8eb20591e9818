//! Reads a text grid, one row a line, and tells its rows from the text around them.

use super::layout::{Layout, is_dblife_offset};
use super::rows::RowReader;
use crate::io::format::error::ReadError;
use crate::io::format::kind::Format;
use crate::io::format::loaded::Omission;
use crate::io::format::text::{
    Line, Lines, Metadata, is_generation_title, is_printed_row, is_row, rule_line,
    strip_prefix_any_case, tagged,
};
use crate::life::geometry::CellPos;
use crate::life::pattern::Pattern;

pub(crate) fn read(
    lines: &mut Lines,
    metadata: &mut Metadata,
    layout: Layout,
) -> Result<Pattern, ReadError> {
    let budget = lines.budget;
    let mut rows: Option<RowReader> = None;
    let mut shape = Shape::default();
    let mut first_line = 0;
    while let Some(line) = metadata.next_line(lines)? {
        if metadata.is_start(line) {
            first_line = line.number;
        }
        let is_above = metadata.is_above_start(line);
        if (is_above || !layout.is_printed)
            && let Some(rule) = rule_line(line.text)
        {
            metadata.set_rule(rule, line.number)?;
            metadata.omit(Omission::HeaderFields);
        } else if is_above && is_dblife_offset(line.text) {
            metadata.omit(Omission::HeaderFields);
        } else if rows.is_some() && ends_grid(line) {
            metadata.end_at(line);
        } else if is_note(line.text, is_above, layout) {
            metadata.add_note(line.text)?;
        } else if metadata.is_start(line) && layout.size.is_some() {
            continue;
        } else if line.text.chars().all(|c| c == ',' || c == ';') {
            shape.blank_lines += i64::from(rows.is_some());
        } else {
            let printed_states = layout.is_printed.then(|| metadata.states());
            let reader = rows.get_or_insert_with(|| RowReader::new(budget, printed_states));
            let y = shape.height + shape.blank_lines;
            shape.add_row(reader.read(line, CellPos::new(0, y))?);
        }
    }
    let rows = rows.unwrap_or_else(|| RowReader::new(budget, None));
    if rows.uses_dots() {
        metadata.set_format(Format::Plaintext);
    }
    let cells = rows.finish()?;
    shape.check(layout.size, first_line)?;
    Ok(metadata.take_centred_pattern(&cells, shape.width, shape.height))
}

/// Says whether a line is a title or a comment. Where `#` is the live cell, a line that starts with
/// it and is not plainly words counts as a row, so that a mistake in it is reported.
fn is_note(text: &str, is_above_rows: bool, layout: Layout) -> bool {
    if !layout.hash_is_live || !text.starts_with('#') {
        return is_above_rows || text.starts_with(['#', '!']);
    }
    if is_above_rows {
        let has_states =
            is_printed_row(text) && text.contains(|c: char| c == '.' || c.is_numeric());
        return !has_states;
    }
    let is_tagged = tagged(text).is_some_and(|(_, rest)| !rest.is_empty());
    text.contains(' ') && !is_row(text) && (is_tagged || has_words(text, 1))
}

/// Says whether a line below the first row is prose, or the title of another grid.
fn ends_grid(line: Line) -> bool {
    strip_prefix_any_case(line.text, "!Name:").is_some()
        || is_generation_title(line.text)
        || is_sentence(line.text)
}

/// Says whether a line is prose. One word is not enough, since it may be a mistyped row.
pub(crate) fn is_sentence(text: &str) -> bool {
    if !has_words(text, 2) {
        return false;
    }
    let first_word = text.split(' ').next().unwrap_or_default();
    let starts_with_cells = text.starts_with(['#', '!', '.'])
        || first_word.contains(['$', '!', '*'])
        || (first_word.len() > 1 && is_row(first_word));
    !starts_with_cells && !is_row(text)
}

fn has_words(text: &str, count: usize) -> bool {
    let is_word = |word: &&str| {
        word.chars().filter(|c| c.is_alphabetic() && !"OoXx".contains(*c)).count() >= 2
    };
    text.contains(' ') && text.split(' ').filter(is_word).take(count).count() == count
}

/// The size of the rows so far. Empty lines between them are dead rows.
#[derive(Default)]
struct Shape {
    width: i64,
    height: i64,
    rows: i64,
    /// The number of empty lines since the last row.
    blank_lines: i64,
    /// Some row does not have exactly one empty line above it.
    has_other_spacing: bool,
}

impl Shape {
    fn add_row(&mut self, width: i64) {
        self.has_other_spacing |= self.rows > 0 && self.blank_lines != 1;
        self.width = self.width.max(width);
        self.height += std::mem::take(&mut self.blank_lines) + 1;
        self.rows += 1;
    }

    fn check(&self, declared: Option<[i64; 2]>, line: u64) -> Result<(), ReadError> {
        let Self { width, height, .. } = *self;
        if self.rows > 1 && !self.has_other_spacing && self.blank_lines > 0 {
            let cause = "an empty line follows every row, and may be a dead row or only spacing; \
                         remove the empty lines, or write a `.` on each";
            return Err(ReadError::syntax(line, cause));
        }
        if declared.is_some_and(|sides| sides != [width, height] && sides != [height, width]) {
            let cause = format!("this looks like a size, but the grid below is {width}x{height}");
            return Err(ReadError::syntax(line, cause));
        }
        Ok(())
    }
}
