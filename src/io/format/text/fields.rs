//! Splits a row into fields, and parses the numbers in them.

use crate::io::format::error::ReadError;
use crate::io::printable::excerpt;
use crate::life::geometry::CellPos;
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::io::{Cursor, SeekFrom};
use std::num::IntErrorKind;

/// The comma is tried late, because beside another separator it is a decimal mark or punctuation.
pub(crate) const SEPARATORS: [char; 5] = [';', '\t', '|', ',', ' '];

/// Splits rows. It keeps a CSV reader for each separator, because they are slow to build.
#[derive(Default)]
pub(crate) struct Splitter {
    readers: Vec<(char, Reader<Cursor<Vec<u8>>>)>,
    record: StringRecord,
}

impl Splitter {
    /// Returns the fields up to the last that is not empty.
    pub(crate) fn split(&mut self, text: &str, separator: char) -> Vec<&str> {
        self.parse(inside_brackets(text).unwrap_or(text), separator);
        let fields = self.record.iter().map(str::trim);
        // A run of spaces is one gap, and CSV leaves the quotes on a field that follows a space.
        let fields = fields.filter(|field| separator != ' ' || !field.is_empty());
        let mut fields = Vec::from_iter(fields.map(|field| field.trim_matches('"').trim()));
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        fields
    }

    /// Says whether the row goes on in the next line.
    pub(crate) fn ends_inside_quotes(&mut self, text: &str, separator: char) -> bool {
        text.contains('"') && {
            self.parse(&format!("{text}\n\0"), separator);
            self.record.as_slice().ends_with("\n\0")
        }
    }

    fn parse(&mut self, text: &str, separator: char) {
        let known = self.readers.iter().position(|(other, _)| *other == separator);
        let index = known.unwrap_or_else(|| {
            let mut builder = ReaderBuilder::new();
            builder.delimiter(separator as u8).has_headers(false).flexible(true);
            self.readers.push((separator, builder.from_reader(Cursor::default())));
            self.readers.len() - 1
        });
        let (_, reader) = &mut self.readers[index];
        text.as_bytes().clone_into(reader.get_mut().get_mut());
        reader
            .seek_raw(SeekFrom::Start(0), Position::new())
            .and_then(|()| reader.read_record(&mut self.record))
            .expect("any UTF-8 text in memory is flexible CSV");
    }
}

/// Strips brackets only if they enclose the whole row. Around one number, they mean that it is
/// negative.
fn inside_brackets(text: &str) -> Option<&str> {
    let inside = text.strip_prefix(['(', '['])?.trim_end_matches(',').strip_suffix([')', ']'])?;
    (!inside.contains([')', ']'])).then_some(inside)
}

pub(crate) fn separator_of(text: &str) -> char {
    SEPARATORS.into_iter().find(|&separator| text.contains(separator)).unwrap_or(',')
}

/// Recognises a spreadsheet's empty row, or a line of dashes.
pub(crate) fn is_empty_row(text: &str) -> bool {
    text.chars().all(|character| matches!(character, '"' | '-') || SEPARATORS.contains(&character))
}

/// Parses an integer. One that overflows becomes `i64::MAX`, which is later refused as out of
/// range.
fn integer(text: &str) -> Option<i64> {
    match text.trim_ascii().parse() {
        Ok(value) => Some(value),
        Err(error) => matches!(error.kind(), IntErrorKind::PosOverflow | IntErrorKind::NegOverflow)
            .then_some(i64::MAX),
    }
}

/// Parses two integers that are separated by spaces, a comma or a semicolon, and may be in
/// brackets.
pub(crate) fn integer_pair(text: &str) -> Option<CellPos> {
    let text = text.trim_matches([' ', '\t', '(', ')', '[', ']', ',']);
    let (x, y) = text.split_once([',', ';']).or_else(|| text.split_once([' ', '\t']))?;
    Some(CellPos::new(integer(x)?, integer(y)?))
}

pub(crate) fn not_a_pair(line: u64, text: &str) -> ReadError {
    let cause = format!("expected two integers, x and y, but found `{}`", excerpt(text));
    ReadError::syntax(line, cause)
}

/// Parses a number with a decimal point or comma, and with a hyphen or a true minus sign.
pub(crate) fn parse_number(field: &str) -> Option<f64> {
    let plain = field.replace(',', ".").replace('\u{2212}', "-");
    plain.parse().ok().filter(|number: &f64| number.is_finite())
}

/// Parses a coordinate, which a spreadsheet may have written as `3.0`.
pub(crate) fn whole_number(field: &str, line: u64) -> Result<i64, ReadError> {
    if let Some(value) = integer(field) {
        return Ok(value);
    }
    let may_be_thousands = field.split_once(['.', ',']).is_some_and(|(_, tail)| tail.len() == 3);
    let cause = match parse_number(field) {
        Some(value) if may_be_thousands && value != 0.0 => {
            "may hold a decimal mark or a thousands separator; write it as a plain integer"
        }
        Some(value) if value.fract() == 0.0 => return Ok(value as i64),
        _ if field.is_empty() => return Err(ReadError::syntax(line, "a coordinate is missing")),
        _ => "is not a whole number",
    };
    Err(ReadError::syntax(line, format!("the coordinate `{}` {cause}", excerpt(field))))
}

/// Recognises what programs write in place of a missing number, such as `NaN` or `#REF!`.
pub(crate) fn is_missing_value(field: &str) -> bool {
    let is_formula_error = field.starts_with('#')
        && field.ends_with(['!', '?'])
        && !field.contains(|c: char| c.is_lowercase() || c == ' ');
    let words = ["nan", "na", "n/a", "#n/a", "<na>", "null", "none", "nil", "inf", "undefined"];
    is_formula_error
        || words.iter().any(|word| field.trim_start_matches('-').eq_ignore_ascii_case(word))
}

/// Says whether a line is a list of numbers.
pub(crate) fn is_number_row(text: &str, splitter: &mut Splitter) -> bool {
    count_numbers(text, splitter).is_some_and(|count| count >= 2)
}

pub(crate) fn is_pair(text: &str, splitter: &mut Splitter) -> bool {
    integer_pair(text).is_some() || count_numbers(text, splitter) == Some(2)
}

/// Returns `None` if the line has a field that is not a number.
fn count_numbers(text: &str, splitter: &mut Splitter) -> Option<usize> {
    let mut fields = splitter.split(text, separator_of(text));
    fields.retain(|field| !field.is_empty());
    fields.iter().all(|field| parse_number(field).is_some()).then_some(fields.len())
}
