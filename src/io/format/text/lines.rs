//! Splits a stream of text into lines, without their endings, indentation or forum markup.

use super::symbols::is_comment;
use crate::io::format::budget::{Budget, MIB};
use crate::io::format::encoding::Stream;
use crate::io::format::error::ReadError;
use std::io::{self, Read};

const CHUNK: u64 = 1 << 16;
pub(crate) const LINE_LIMIT: u64 = 64 * MIB;
const BLANK_LINE_LIMIT: u64 = 1 << 22;

#[derive(Clone, Copy, Default)]
pub(crate) struct Line<'a> {
    pub number: u64,
    pub text: &'a str,
    /// The number of bytes that were stripped from the start.
    pub indent: usize,
    /// A fence or `[code]` tag came before the text.
    pub follows_markup: bool,
    /// A fence or `[/code]` tag came after the text.
    pub precedes_markup: bool,
    /// Words outside that markup were stripped with it.
    pub has_outer_text: bool,
}

/// A line, or a part of one, that is kept after the stream has moved on.
pub(crate) struct OwnedLine {
    pub number: u64,
    pub text: String,
}

pub(crate) struct Lines<'a> {
    stream: Stream<'a>,
    pub budget: &'a Budget,
    buffer: Vec<u8>,
    /// The offset in `buffer` at which the next line starts.
    start: usize,
    exhausted: bool,
    scratch: String,
    number: u64,
    blank_lines: u64,
}

impl<'a> Lines<'a> {
    pub fn new(stream: Stream<'a>, budget: &'a Budget) -> Self {
        Self {
            stream,
            budget,
            buffer: Vec::new(),
            start: 0,
            exhausted: false,
            scratch: String::new(),
            number: 0,
            blank_lines: 0,
        }
    }

    /// Returns about `length` of the bytes to come, and whether they are all that is left.
    pub fn peek(&mut self, length: u64) -> Result<(&[u8], bool), ReadError> {
        while !self.exhausted && ((self.buffer.len() - self.start) as u64) < length {
            self.fill()?;
        }
        Ok((&self.buffer[self.start..], self.exhausted))
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let Some(length) = self.buffer_line()? else { return Ok(None) };
        let (bytes, rest) = split_line(&self.buffer[self.start..], length);
        self.start = self.buffer.len() - rest.len();
        self.number += 1;
        self.budget.count_line();
        let line = Line::parse(self.number, bytes, &mut self.scratch);
        self.blank_lines += u64::from(line.text.is_empty());
        if self.blank_lines > BLANK_LINE_LIMIT {
            let cause = format!("it passes the limit of {BLANK_LINE_LIMIT} blank lines");
            return Err(ReadError::TooLarge(cause));
        }
        Ok(Some(line))
    }

    /// Reads to the end, because gzip's checksum comes last.
    pub fn drain(mut self) -> Result<(), ReadError> {
        if !self.exhausted {
            io::copy(&mut self.stream, &mut io::sink())?;
        }
        Ok(())
    }

    /// Buffers the next line and its ending, and returns its length without the ending.
    fn buffer_line(&mut self) -> Result<Option<usize>, ReadError> {
        let mut length = 0;
        loop {
            let pending = &self.buffer[self.start..];
            length += line_length(&pending[length..]);
            if self.exhausted || length + MAX_ENDING <= pending.len() {
                return Ok((!pending.is_empty()).then_some(length));
            }
            if length as u64 > LINE_LIMIT {
                let cause =
                    format!("the line is longer than the limit of {} MiB", LINE_LIMIT / MIB);
                return Err(ReadError::syntax(self.number + 1, cause));
            }
            self.fill()?;
        }
    }

    fn fill(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let count = self.stream.by_ref().take(CHUNK).read_to_end(&mut self.buffer)?;
        self.exhausted = (count as u64) < CHUNK;
        Ok(())
    }
}

const MAX_ENDING: usize = b"\r\n".len();

pub(crate) fn line_length(bytes: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len())
}

/// Returns the first `length` bytes, and what follows the line ending after them.
pub(crate) fn split_line(bytes: &[u8], length: usize) -> (&[u8], &[u8]) {
    let (line, rest) = bytes.split_at(length);
    match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => (line, rest),
    }
}

impl<'a> Line<'a> {
    pub fn parse(number: u64, bytes: &'a [u8], scratch: &'a mut String) -> Self {
        let whole = with_plain_spaces(bytes, scratch);
        // `>` quotes a line in mail and Markdown, and Ctrl+Z ends a DOS text file.
        let text = whole.trim_start_matches([' ', '\t', '>']);
        let indent = whole.len() - text.len();
        let text = text.trim_ascii_end().trim_end_matches('\x1a');
        let mut line = Self { number, text, indent, ..Self::default() };
        if memchr::memchr3(b'[', b'`', b'~', text.as_bytes()).is_some() {
            line.strip_markup();
        }
        line
    }

    pub fn error(self, cause: impl Into<String>) -> ReadError {
        ReadError::syntax(self.number, cause)
    }

    pub fn to_owned_line(self) -> OwnedLine {
        OwnedLine { number: self.number, text: self.text.to_owned() }
    }

    fn strip_markup(&mut self) {
        if let Some((before, inside)) = split_at_opening_markup(self.text) {
            self.text = inside.trim_ascii_start();
            self.follows_markup = true;
            self.has_outer_text |= !before.is_empty();
        }
        if let Some((inside, after)) = split_at_closing_markup(self.text) {
            self.text = inside.trim_ascii_end();
            self.precedes_markup = true;
            self.has_outer_text |= !after.is_empty();
        }
    }
}

/// Replaces the unusual spaces that web pages put in. The bytes were decoded already, so they are
/// invalid only where a peek cut a character in two.
fn with_plain_spaces<'a>(bytes: &'a [u8], scratch: &'a mut String) -> &'a str {
    let plain = |character: char| match character {
        '\u{feff}' | '\u{200b}' => None,
        _ if character.is_whitespace() && character != '\t' => Some(' '),
        _ => Some(character),
    };
    if bytes.is_ascii()
        && let Ok(text) = str::from_utf8(bytes)
    {
        return text;
    }
    scratch.clear();
    scratch.extend(String::from_utf8_lossy(bytes).chars().filter_map(plain));
    scratch
}

/// Returns the text on either side of the markup.
fn split_at_opening_markup(text: &str) -> Option<(&str, &str)> {
    if text.starts_with(['#', '!']) {
        return None;
    }
    if text.starts_with('`') || text.starts_with("~~~") {
        let inside = text.trim_start_matches(['`', '~']).trim_ascii_start();
        let names_language = inside.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-');
        return Some(("", if names_language { "" } else { inside }));
    }
    let (before, tag) =
        text.split_at(find_tag(text, "[code]").or_else(|| find_tag(text, "[code="))?);
    tag.split_once(']').map(|(_, inside)| (before, inside))
}

/// Returns the text on either side of the markup.
fn split_at_closing_markup(text: &str) -> Option<(&str, &str)> {
    let (inside, rest) = text.split_at(find_tag(text, "[/code]").or_else(|| text.find('`'))?);
    let after = strip_prefix_any_case(rest, "[/code]").unwrap_or(rest.trim_start_matches('`'));
    (!is_comment(inside)).then_some((inside, after))
}

fn find_tag(text: &str, tag: &str) -> Option<usize> {
    memchr::memchr_iter(b'[', text.as_bytes())
        .find(|&at| strip_prefix_any_case(&text[at..], tag).is_some())
}

pub(crate) fn strip_prefix_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
