//! Nested arrays, as JSON, Python and NumPy write them. Each innermost array is a row of cells, or
//! a cell's x and y if it has two numbers.
//!
//! They are read a line at a time and not by a JSON parser, because Python's and NumPy's are not
//! JSON, and because a parsed document would take 32 bytes for each cell.

use super::rows::RowReader;
use crate::io::format::budget::Budget;
use crate::io::format::builder::CellBuilder;
use crate::io::format::error::ReadError;
use crate::io::format::loaded::Omission;
use crate::io::format::text::{
    LINE_LIMIT, Line, Lines, Metadata, Splitter, is_pair, not_a_pair, symbol_of, whole_number,
};
use crate::life::geometry::CellPos;
use crate::life::pattern::Pattern;

const PUNCTUATION: [char; 13] = ['[', ']', '(', ')', '{', '}', ',', ';', ':', ' ', '\t', '"', '\''];

/// Says whether a line is the first of an array, or of a JSON object.
pub(crate) fn opens_array(text: &str) -> bool {
    if let Some(members) = text.strip_prefix('{') {
        return members.is_empty() || members.trim_start().starts_with(['"', '\'']);
    }
    let text = without_function_name(text);
    if !text.starts_with(['[', '(']) {
        return false;
    }
    let inside = text.trim_start_matches(['[', '(', ' ']);
    let opens_with_value = inside.is_empty()
        || inside.starts_with(['"', '\''])
        || inside.split(PUNCTUATION).all(|word| word.is_empty() || is_value(word));
    // A list with one pair on each line is left to the reader of coordinates.
    let is_nested = text[..text.len() - inside.len()].matches(['[', '(']).count() > 1;
    opens_with_value && (is_nested || !is_pair(text, &mut Splitter::default()))
}

fn without_function_name(text: &str) -> &str {
    ["array(", "np.array("].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text)
}

/// The end of a line may have been cut off, so this accepts the start of a value too.
fn is_value(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit() || ".-".contains(c))
        || word.starts_with("dtype=")
        || word.starts_with("shape=")
        || ["true", "false"].iter().any(|name| name.starts_with(&word.to_ascii_lowercase()))
}

pub(crate) fn read_array(lines: &mut Lines, metadata: &mut Metadata) -> Result<Pattern, ReadError> {
    let mut parser = Parser::new(lines.budget);
    let mut last_line = 0;
    while let Some(line) = metadata.next_line(lines)? {
        last_line = line.number;
        if metadata.is_above_start(line) {
            metadata.add_note(line.text)?;
        } else if parser.has_ended(line.text) {
            metadata.end_at(line);
        } else {
            parser.read_line(line, metadata)?;
        }
    }
    if parser.depth > 0 || parser.open_objects > 0 {
        let cause = "the file is cut short: a bracket is never closed";
        return Err(ReadError::syntax(last_line, cause));
    }
    match parser.content {
        Content::Pairs(builder) => Ok(metadata.take_pattern(builder.finish()?, None)),
        Content::Rows { reader, width, height } if height > 1 || parser.is_nested => {
            Ok(metadata.take_centred_pattern(&reader.finish()?, width, height))
        }
        Content::Rows { .. } => {
            let cause = "a flat array does not say where its rows end; write an array of rows";
            Err(ReadError::syntax(last_line, cause))
        }
        Content::Unknown => Err(ReadError::NotAPattern("JSON with no array of cells")),
    }
}

enum Content<'a> {
    Unknown,
    Pairs(CellBuilder<'a>),
    Rows { reader: RowReader<'a>, width: i64, height: i64 },
}

struct Parser<'a> {
    budget: &'a Budget,
    content: Content<'a>,
    /// The number of arrays that are open.
    depth: u32,
    open_objects: u32,
    /// An array of rows or an object has been opened. Otherwise each row stands by itself.
    is_nested: bool,
    /// The values of the innermost array, each followed by a comma.
    row: String,
    /// The last key that was read in an object.
    key: String,
    is_after_colon: bool,
}

impl<'a> Parser<'a> {
    fn new(budget: &'a Budget) -> Self {
        Self {
            budget,
            content: Content::Unknown,
            depth: 0,
            open_objects: 0,
            is_nested: false,
            row: String::new(),
            key: String::new(),
            is_after_colon: false,
        }
    }

    fn is_complete(&self) -> bool {
        self.is_nested && self.depth == 0 && self.open_objects == 0
    }

    fn has_ended(&self, next_line: &str) -> bool {
        let is_between_rows = self.depth == 0 && !matches!(self.content, Content::Unknown);
        let starts_row = next_line.is_empty() || next_line.starts_with(['[', '(']);
        self.is_complete() || (!self.is_nested && is_between_rows && !starts_row)
    }

    fn read_line(&mut self, line: Line, metadata: &mut Metadata) -> Result<(), ReadError> {
        let error = |cause: &str| line.error(cause);
        let mut rest = without_function_name(line.text);
        while !self.is_complete()
            && let Some(first) = rest.chars().next()
        {
            let mut length = first.len_utf8();
            match first {
                '[' | '(' => self.open_array().map_err(error)?,
                ']' | ')' if self.depth > 0 => {
                    self.depth -= 1;
                    self.end_row(line)?;
                }
                '{' if self.depth == 0 => {
                    self.open_objects += 1;
                    self.is_after_colon = false;
                    self.is_nested = true;
                }
                '}' if self.depth == 0 && self.open_objects > 0 => self.open_objects -= 1,
                '{' => {
                    let cause = "an array of objects is not read; write each cell as [x, y]";
                    return Err(error(cause));
                }
                ']' | ')' | '}' => {
                    return Err(ReadError::unexpected(line.number, rest, "the array"));
                }
                ':' | ',' | ';' => self.is_after_colon = first == ':',
                ' ' | '\t' => {}
                '"' | '\'' => {
                    length = quoted_length(rest).ok_or_else(|| error("a quote is never closed"))?;
                    self.read_string(Line { text: &rest[1..length - 1], ..line }, metadata)?;
                }
                _ => {
                    length = rest.find(PUNCTUATION).unwrap_or(rest.len());
                    self.add_value(&rest[..length]).map_err(error)?;
                }
            }
            rest = &rest[length..];
        }
        if opens_array(rest.trim_start_matches([' ', ','])) {
            metadata.omit(Omission::OtherPattern { line: line.number });
        }
        Ok(())
    }

    fn open_array(&mut self) -> Result<(), &'static str> {
        if self.depth == 0 && self.open_objects > 0 && !matches!(self.content, Content::Unknown) {
            return Err("the object has two arrays, so it is ambiguous which holds the cells");
        }
        if self.depth == 2 || !self.row.is_empty() {
            return Err("the array must have two dimensions: rows of cells, or pairs of x and y");
        }
        self.depth += 1;
        self.is_nested |= self.depth == 2;
        Ok(())
    }

    fn read_string(&mut self, string: Line, metadata: &mut Metadata) -> Result<(), ReadError> {
        let text = string.text;
        if self.depth == 1 && symbol_of(text).is_none() {
            self.is_nested = true;
            self.add_row(string)
        } else if self.depth > 0 {
            self.add_value(text).map_err(|cause| string.error(cause))
        } else if !self.is_after_colon {
            self.key = text.to_ascii_lowercase();
            Ok(())
        } else {
            match &*self.key {
                "rule" => metadata.set_rule(text, string.number).map(drop),
                "name" => metadata.add_note(&format!("#N {text}")),
                _ => Ok(()),
            }
        }
    }

    fn add_value(&mut self, value: &str) -> Result<(), &'static str> {
        if self.depth == 0 {
            // An object's other members say nothing about the cells.
            let is_member = self.open_objects > 0;
            return if is_member { Ok(()) } else { Err("there is text between the rows") };
        }
        if value == "..." {
            return Err("NumPy has left cells out at `...`; save the array with numpy.savetxt");
        }
        if self.row.len() as u64 > LINE_LIMIT {
            return Err("the row is longer than the limit for a line");
        }
        self.row.extend([value, ","]);
        Ok(())
    }

    fn end_row(&mut self, line: Line) -> Result<(), ReadError> {
        let row = std::mem::take(&mut self.row);
        let values = Vec::from_iter(row.split_terminator(',').take(3));
        let is_pair = values.len() == 2 && values.iter().all(|it| it.parse::<f64>().is_ok());
        if is_pair && matches!(self.content, Content::Unknown) {
            self.content = Content::Pairs(CellBuilder::new(self.budget));
        }
        match (&mut self.content, &values[..]) {
            (_, []) => Ok(()),
            (Content::Pairs(builder), [x, y]) => {
                let cell =
                    CellPos::new(whole_number(x, line.number)?, whole_number(y, line.number)?);
                builder.add_cell(cell, line.number)
            }
            _ => self.add_row(Line { text: &row, ..line }),
        }
    }

    fn add_row(&mut self, row: Line) -> Result<(), ReadError> {
        if matches!(self.content, Content::Unknown) {
            let reader = RowReader::new(self.budget, None);
            self.content = Content::Rows { reader, width: 0, height: 0 };
        }
        let Content::Rows { reader, width, height } = &mut self.content else {
            return Err(not_a_pair(row.number, row.text));
        };
        let end = reader.read(Line { indent: 0, ..row }, CellPos::new(0, *height))?;
        *width = end.max(*width);
        *height += 1;
        Ok(())
    }
}

/// Returns the length of the string that `text` starts with, including its quotes.
fn quoted_length(text: &str) -> Option<usize> {
    let quote = text.as_bytes()[0];
    let mut bytes = text.bytes().enumerate().skip(1);
    while let Some((at, byte)) = bytes.next() {
        if byte == quote {
            return Some(at + 1);
        } else if byte == b'\\' {
            bytes.next();
        }
    }
    None
}
