//! Reads the cells of an RLE file.

use super::header::{Header, is_header};
use crate::io::format::ReadError;
use crate::io::format::budget::Budget;
use crate::io::format::canvas::{Canvas, Count};
use crate::io::format::lines::Lines;
use crate::io::format::metadata::{Metadata, States, tagged};
use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, Pattern};

pub(in crate::io::format) fn read(
    lines: &mut Lines,
    mut metadata: Metadata,
    budget: &Budget,
) -> Result<Pattern, ReadError> {
    let mut header = Header::default();
    let mut body = loop {
        let Some(line) = metadata.next_line(lines)? else {
            header.apply_rule(&mut metadata)?;
            return Ok(metadata.into_pattern(Cells::new(), header.loose_box()));
        };
        let text = header.add(line, &mut metadata)?;
        if !text.is_empty() {
            let mut body = Body::new(header.top_left(), header.apply_rule(&mut metadata)?, budget);
            body.add(text, line.number)?;
            break body;
        }
    };
    while !body.ended
        && let Some(line) = metadata.next_line(lines)?
    {
        if line.text.starts_with('#') {
            metadata.add_note(line.text)?;
        } else if !line.text.is_empty() {
            body.add(line.text, line.number)?;
        }
    }
    body.check_rows(&header)?;
    if body.ended {
        read_closing_comments(lines, &mut metadata)?;
    } else {
        body.count.expect_none(body.last_line)?;
    }
    let cells = body.canvas.finish()?;
    Ok(match (header.loose_box(), header.has_size) {
        // With no header to go by, the cells were read from (0, 0) and declare their own box.
        (Some(empty), false) => {
            let live = cells.bounds().unwrap_or(empty);
            metadata.into_centred_pattern(&cells, live.right(), live.bottom())
        }
        (loose_box, _) => metadata.into_pattern(cells, loose_box),
    })
}

/// Keeps the `#C` lines that directly follow the `!`.
fn read_closing_comments(lines: &mut Lines, metadata: &mut Metadata) -> Result<(), ReadError> {
    while let Some(line) = metadata.next_line(lines)?
        && (line.text.is_empty() || matches!(tagged(line.text), Some(('C', _))))
    {
        metadata.add_note(line.text)?;
    }
    Ok(())
}

fn state_of(letter: u8) -> u64 {
    u64::from(letter - b'A') + 1
}

struct Body<'a> {
    canvas: Canvas<'a>,
    states: States,
    top_left: CellPos,
    cursor: CellPos,
    count: Count,
    ended: bool,
    has_capital_o: bool,
    line_count: u64,
    last_line: u64,
}

impl<'a> Body<'a> {
    fn new(top_left: CellPos, states: States, budget: &'a Budget) -> Self {
        let (canvas, count) = (Canvas::new(budget), Count::default());
        Self {
            canvas,
            states,
            top_left,
            cursor: top_left,
            count,
            ended: false,
            has_capital_o: false,
            line_count: 0,
            last_line: 0,
        }
    }

    fn add(&mut self, text: &str, line: u64) -> Result<(), ReadError> {
        (self.line_count, self.last_line) = (self.line_count + 1, line);
        let mut symbols = text.bytes().enumerate();
        while let Some((at, symbol)) = symbols.next() {
            let is_live = match symbol {
                b'o' => true,
                b'b' | b'.' => false,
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
                    break;
                }
                // Two letters spell a state above 24.
                b'p'..=b'y' if let Some(&letter @ b'A'..=b'X') = text.as_bytes().get(at + 1) => {
                    symbols.next();
                    self.states.is_live(24 * u64::from(symbol - b'o') + state_of(letter), line)?
                }
                _ => self.is_live_letter(&text[at..], line)?,
            };
            let start = self.cursor;
            let length = self.count.advance(&mut self.cursor.x, line)?;
            if is_live {
                self.canvas.add_run(start, length, line)?;
            }
        }
        Ok(())
    }

    fn is_live_letter(&mut self, rest: &str, line: u64) -> Result<bool, ReadError> {
        match *rest.as_bytes() {
            [b'x' | b'X', b' ' | b'=', ..] if is_header(rest) => Err(ReadError::syntax(
                line,
                "a second header starts before the first pattern's `!`",
            )),
            [b'p'..=b'y', ..] => Ok(true),
            [letter @ (b'B' | b'O'), ..] if self.states == States::Two => {
                self.has_capital_o |= letter == b'O';
                Ok(letter == b'O')
            }
            [letter @ b'A'..=b'X', ..] => self.states.is_live(state_of(letter), line),
            _ => Err(ReadError::unexpected(line, rest, "the RLE")),
        }
    }

    /// A text grid under an RLE header would otherwise pass as one long row.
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
