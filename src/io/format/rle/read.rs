//! Reads the cells of an RLE file.

use super::header::Header;
use crate::io::format::budget::Budget;
use crate::io::format::builder::{RunCount, StateBuilder};
use crate::io::format::error::ReadError;
use crate::io::format::kind::Format;
use crate::io::format::states::{States, state_of};
use crate::io::format::text::{Line, Lines, Metadata, is_rle_header, starts_pattern, tagged};
use crate::io::tables::EmbeddedTable;
use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::MAX_TABLE_BYTES;

pub(crate) fn read(lines: &mut Lines, metadata: &mut Metadata) -> Result<Pattern, ReadError> {
    let budget = lines.budget;
    metadata.set_format(Format::Rle);
    let mut header = Header::default();
    let mut after_end = AfterEnd::default();
    let mut body = loop {
        let Some(line) = metadata.next_line(lines)? else {
            header.apply_rule(metadata)?;
            header.check_complete(0)?;
            return Ok(metadata.take_pattern(Cells::new(), header.movable_box()));
        };
        let text = header.add(line, metadata)?;
        if !text.is_empty() {
            let states = match header.table_name() {
                Some(_) => States::UpTo(u8::MAX),
                None => header.apply_rule(metadata)?,
            };
            let mut body = Body::new(header.top_left(), states, budget);
            let rest = body.add(text, line.number)?;
            after_end.read(Line { text: rest, ..line }, metadata)?;
            break body;
        }
    };
    while !body.ended
        && let Some(line) = metadata.next_line(lines)?
    {
        if line.text.starts_with('#') {
            metadata.add_note(line.text)?;
        } else if !line.text.is_empty() {
            let rest = body.add(line.text, line.number)?;
            after_end.read(Line { text: rest, ..line }, metadata)?;
        }
    }
    body.check_rows(&header)?;
    let rows = body.rows();
    if !body.ended {
        body.count.expect_none(body.last_line)?;
        header.check_complete(rows)?;
    }
    let highest = body.builder.highest_state;
    read_ending(lines, metadata, header.table_name(), after_end)?;
    if header.table_name().is_some() {
        header.apply_rule(metadata)?.read(highest.into(), body.builder.highest_line)?;
        metadata.compare_table();
    }
    let cells = body.builder.finish()?;
    if cells.is_empty() && rows > 0 && !header.has_room_for(rows) {
        let cause = "it has counts but no live cell; if these are rows of 0 and 1, remove each `$`";
        return Err(ReadError::syntax(body.last_line, cause));
    }
    Ok(match (header.movable_box(), header.has_size) {
        // With no size in a header, the cells were read from (0, 0), so their own box is centred.
        (Some(empty), false) => {
            let live = cells.bounds().unwrap_or(empty);
            metadata.take_centred_pattern(&cells, live.right(), live.bottom())
        }
        (movable_box, _) => metadata.take_pattern(cells, movable_box),
    })
}

/// Keeps the `#C` lines that directly follow the `!`, and any table with this name.
fn read_ending(
    lines: &mut Lines,
    metadata: &mut Metadata,
    name: Option<&str>,
    mut after_end: AfterEnd,
) -> Result<(), ReadError> {
    let mut is_in_comments = true;
    let mut table: Option<EmbeddedTable> = None;
    while let Some(line) = metadata.next_line(lines)? {
        is_in_comments = is_in_comments && after_end.add_if_comment(line.text, metadata)?;
        let heading = line.text.strip_prefix("@RULE").map(str::trim);
        match (&mut table, name) {
            _ if is_in_comments => {}
            (Some(table), _) if heading.is_none() && table.text.len() <= MAX_TABLE_BYTES => {
                table.text.extend([line.text, "\n"])
            }
            (None, Some(name)) if heading == Some(name) => {
                let first_line = line.number + 1;
                table = Some(EmbeddedTable { name: name.into(), text: String::new(), first_line });
            }
            (None, Some(_)) => metadata.skip(line),
            _ => metadata.end_at(line),
        }
    }
    if let Some(table) = table {
        metadata.add_embedded_table(table);
    }
    Ok(())
}

/// Keeps the comments that follow the `!`. A LifeViewer script counts as one even without its `#C`.
#[derive(Default)]
struct AfterEnd {
    is_in_script: bool,
}

impl AfterEnd {
    /// Reads what follows the cells on their own line.
    fn read(&mut self, rest: Line, metadata: &mut Metadata) -> Result<(), ReadError> {
        if rest.has_outer_text || !self.add_if_comment(rest.text.trim_start(), metadata)? {
            metadata.skip(rest);
        }
        Ok(())
    }

    fn add_if_comment(&mut self, text: &str, metadata: &mut Metadata) -> Result<bool, ReadError> {
        let is_bare_script = self.is_in_script || text.split_whitespace().next() == Some("[[");
        if text.is_empty() || matches!(tagged(text), Some(('C', _))) {
            metadata.add_note(text)?;
        } else if is_bare_script && !starts_pattern(text) {
            metadata.add_note(&format!("#C {text}"))?;
        } else {
            return Ok(false);
        }
        let last_bracket = text.split_whitespace().rfind(|word| ["[[", "]]"].contains(word));
        self.is_in_script = last_bracket.map_or(self.is_in_script, |bracket| bracket == "[[");
        Ok(true)
    }
}

struct Body<'a> {
    builder: StateBuilder<'a>,
    states: States,
    top_left: CellPos,
    cursor: CellPos,
    count: RunCount,
    ended: bool,
    has_capital_o: bool,
    line_count: u64,
    last_line: u64,
}

impl<'a> Body<'a> {
    fn new(top_left: CellPos, states: States, budget: &'a Budget) -> Self {
        Self {
            builder: StateBuilder::new(budget),
            states,
            top_left,
            cursor: top_left,
            count: RunCount::default(),
            ended: false,
            has_capital_o: false,
            line_count: 0,
            last_line: 0,
        }
    }

    /// Reads one line of cells, and returns any text after the `!`.
    fn add<'t>(&mut self, text: &'t str, line: u64) -> Result<&'t str, ReadError> {
        self.line_count += 1;
        self.last_line = line;
        let mut symbols = text.bytes().enumerate();
        while let Some((at, symbol)) = symbols.next() {
            let state = match symbol {
                b'o' => 1,
                b'b' | b'.' => 0,
                b'0'..=b'9' => {
                    self.count.push_digit(symbol, line)?;
                    continue;
                }
                b'$' => {
                    self.count.advance(&mut self.cursor.y, line)?;
                    self.cursor.x = self.top_left.x;
                    continue;
                }
                b' ' | b'\t' => continue,
                b'!' => {
                    self.ended = true;
                    return Ok(text[at + 1..].trim_ascii_start());
                }
                // A state above 24 is written as two letters.
                b'p'..=b'y' if let Some(&letter @ b'A'..=b'X') = text.as_bytes().get(at + 1) => {
                    symbols.next();
                    self.states.read(state_of(symbol - b'o', letter), line)?
                }
                _ => self.state_of_letter(&text[at..], line)?,
            };
            let start = self.cursor;
            let length = self.count.advance(&mut self.cursor.x, line)?;
            if state != 0 {
                self.builder.add_run(start, length, state, line)?;
            }
        }
        Ok("")
    }

    fn state_of_letter(&mut self, rest: &str, line: u64) -> Result<u8, ReadError> {
        match *rest.as_bytes() {
            [b'x' | b'X', b' ' | b'=', ..] if is_rle_header(rest) => Err(ReadError::syntax(
                line,
                "a second header starts before the first pattern's `!`",
            )),
            [b'p'..=b'y', ..] => Ok(1),
            [letter @ (b'B' | b'O'), ..] if self.states == States::Two => {
                self.has_capital_o |= letter == b'O';
                Ok(u8::from(letter == b'O'))
            }
            [letter @ b'A'..=b'X', ..] => self.states.read(state_of(0, letter), line),
            _ => Err(ReadError::unexpected(line, rest, "the RLE")),
        }
    }

    /// Returns the number of rows that have been started.
    fn rows(&self) -> i64 {
        let finished = self.cursor.y.saturating_sub(self.top_left.y);
        finished.saturating_add(i64::from(self.cursor.x != self.top_left.x))
    }

    /// Refuses a text grid under an RLE header, which would otherwise be read as one long row.
    fn check_rows(&self, header: &Header) -> Result<(), ReadError> {
        let is_one_row = self.line_count > 1 && self.cursor.y == self.top_left.y;
        if is_one_row && !header.declares_one_row() && (self.has_capital_o || !self.ended) {
            let cause =
                "the rows have no `$` between them; if this is a text grid, remove the RLE header";
            return Err(ReadError::syntax(self.last_line, cause));
        }
        Ok(())
    }
}
