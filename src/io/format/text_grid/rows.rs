//! Turns rows into cells, and learns which two symbols they use as it goes.
//!
//! The symbols cannot be chosen in advance, since a grid may open with any number of dead rows.

use crate::io::format::budget::Budget;
use crate::io::format::builder::{RunCount, StateBuilder, in_range};
use crate::io::format::error::ReadError;
use crate::io::format::states::States;
use crate::io::format::text::{
    Line, PRINTED_STATES, is_dead, is_live, separator_in, split_row, symbol_of,
};
use crate::io::printable::excerpt;
use crate::life::geometry::CellPos;
use crate::life::pattern::Cells;

/// Among dots, these may stand side by side for live cells, as they do in old collections.
const INTERCHANGEABLE: [char; 4] = ['O', 'o', '*', '#'];

const SPACES: &str = "spaces may be dead cells or only spacing; write dead cells as `.`";

pub(crate) struct RowReader<'a> {
    builder: StateBuilder<'a>,
    /// The states that the rows may have, if they are the output of `teem run --print`.
    printed_states: Option<States>,
    dead: Option<char>,
    live: Option<char>,
    /// The error for a second live symbol. It applies unless the dead symbol turns out to be a dot.
    mixed_live_error: Option<ReadError>,
    first_indent: Option<usize>,
    /// The first line whose spaces would be dead cells if there were no dead symbol.
    spaced_line: Option<u64>,
    /// The first line that has repeat counts, as the program dblife writes them.
    counted_line: Option<u64>,
}

impl<'a> RowReader<'a> {
    pub fn new(budget: &'a Budget, printed_states: Option<States>) -> Self {
        Self {
            builder: StateBuilder::new(budget),
            printed_states,
            dead: None,
            live: None,
            mixed_live_error: None,
            first_indent: None,
            spaced_line: None,
            counted_line: None,
        }
    }

    /// Reads one row of cells from `start`, and returns the column after its last.
    pub fn read(&mut self, line: Line, start: CellPos) -> Result<i64, ReadError> {
        if *self.first_indent.get_or_insert(line.indent) != line.indent {
            self.spaced_line.get_or_insert(line.number);
        }
        if let Some(live) = self.live_byte_if_plain(line.text) {
            return self.read_plain(line, live, start);
        }
        let separator = separator_in(line.text);
        if separator == Some(' ') {
            self.spaced_line.get_or_insert(line.number);
        }
        let has_counts = separator.is_none() && self.has_counts(line.text);
        if has_counts {
            self.counted_line.get_or_insert(line.number);
        }
        let mut cursor = start;
        let mut count = RunCount::default();
        if let Some(separator) = separator {
            for field in split_row(line.text, separator) {
                let symbol = symbol_of(field).ok_or_else(|| not_a_cell(field, separator, line))?;
                self.add(symbol, &mut count, &mut cursor, line.number)?;
            }
            return Ok(cursor.x);
        }
        for symbol in line.text.chars() {
            if has_counts && symbol.is_ascii_digit() {
                count.push_digit(symbol as u8, line.number)?;
            } else {
                self.add(symbol, &mut count, &mut cursor, line.number)?;
            }
        }
        count.expect_none(line.number)?;
        Ok(cursor.x)
    }

    /// Returns the live symbol, if the row has nothing but that and the dead one, and both are
    /// ASCII. Nearly every row of a large file is like this.
    fn live_byte_if_plain(&self, row: &str) -> Option<u8> {
        let byte = |symbol: Option<char>| symbol.filter(char::is_ascii).map(|ascii| ascii as u8);
        let dead = byte(self.dead)?;
        let live = byte(self.live)?;
        let count = |symbol: u8| memchr::memchr_iter(symbol, row.as_bytes()).count();
        let is_plain = count(dead) + count(live) == row.len();
        is_plain.then_some(live)
    }

    fn read_plain(&mut self, line: Line, live: u8, start: CellPos) -> Result<i64, ReadError> {
        for column in memchr::memchr_iter(live, line.text.as_bytes()) {
            let cell = CellPos::new(start.x + column as i64, start.y);
            self.builder.add_run(cell, 1, 1, line.number)?;
        }
        Ok(start.x + line.text.len() as i64)
    }

    /// Makes one cell live, wherever it lies.
    pub fn add_cell(&mut self, cell: CellPos, line: u64) -> Result<(), ReadError> {
        self.builder.add_run(in_range(cell, line)?, 1, 1, line)
    }

    /// Says whether the digits in a row are dblife's counts, as in `2.3O`, and not cells.
    fn has_counts(&self, row: &str) -> bool {
        if self.printed_states.is_some() || !row.bytes().any(|byte| byte.is_ascii_digit()) {
            return false;
        }
        let is_letter = |symbol: char| matches!(symbol, 'O' | 'o' | '*');
        let uses_letters = self.live.is_some_and(is_letter) || row.contains(is_letter);
        let only_counts_dots = self.live.is_none()
            && row.contains('.')
            && !row.contains('#')
            && row.contains(|c: char| matches!(c, '2'..='9'));
        uses_letters || only_counts_dots
    }

    #[inline]
    fn add(
        &mut self,
        symbol: char,
        count: &mut RunCount,
        cursor: &mut CellPos,
        line: u64,
    ) -> Result<(), ReadError> {
        let state = match Some(symbol) {
            known if known == self.dead => 0,
            known if known == self.live => 1,
            _ => self.state_of_new(symbol, line)?,
        };
        let start = *cursor;
        let length = count.advance(&mut cursor.x, line)?;
        if state != 0 {
            self.builder.add_run(start, length, state, line)?;
        }
        Ok(())
    }

    /// Reads a symbol that is neither the known dead symbol nor the known live one.
    fn state_of_new(&mut self, symbol: char, line: u64) -> Result<u8, ReadError> {
        if let Some(states) = self.printed_states
            && (states != States::Two || !matches!(symbol, 'O' | 'X'))
            && let Some(state @ 2..) =
                PRINTED_STATES.iter().position(|&it| char::from(it) == symbol)
        {
            return states.read_unnamed(state as u64, line);
        }
        if is_dead(symbol) {
            return match self.dead.replace(symbol) {
                None => Ok(0),
                Some(first) => Err(ambiguous(first, symbol, line)),
            };
        }
        if self.printed_states.is_some() && symbol == '+' {
            let cause = "`+` stands for any state above 35; save such a pattern with --out";
            return Err(ReadError::syntax(line, cause));
        }
        if !is_live(symbol) {
            return Err(ReadError::unexpected(line, &symbol.to_string(), "a row of cells"));
        }
        let first = *self.live.get_or_insert(symbol);
        if first != symbol {
            let are_alike = first.eq_ignore_ascii_case(&symbol)
                || (INTERCHANGEABLE.contains(&first) && INTERCHANGEABLE.contains(&symbol));
            if !are_alike {
                return Err(ambiguous(first, symbol, line));
            }
            self.mixed_live_error.get_or_insert_with(|| ambiguous(first, symbol, line));
        }
        Ok(1)
    }

    /// Says whether the rows have the symbols that Teem writes, or could have.
    pub fn uses_dots(&self) -> bool {
        self.dead.is_none_or(|dead| dead == '.')
    }

    /// Returns the cells, unless the rows as a whole could be read in two ways.
    pub fn finish(self) -> Result<Cells, ReadError> {
        if let Some(error) = self.mixed_live_error
            && self.dead != Some('.')
        {
            return Err(error);
        }
        if let (None, Some(line)) = (self.dead, self.spaced_line) {
            return Err(ReadError::syntax(line, SPACES));
        }
        if let Some(line) = self.counted_line
            && !matches!(self.live, Some('O' | 'o' | '*'))
        {
            let cause = "its digits may be counts or states; a text grid has only two symbols";
            return Err(ReadError::syntax(line, cause));
        }
        self.builder.finish()
    }
}

fn ambiguous(first: char, second: char, line: u64) -> ReadError {
    let cause = format!(
        "the grid has both {first:?} and {second:?}, so it is ambiguous which cells are alive; \
         write dead cells as `.` and live ones as `O`"
    );
    ReadError::syntax(line, cause)
}

fn not_a_cell(field: &str, separator: char, line: Line) -> ReadError {
    if field.is_empty() {
        // Skipping a spreadsheet's empty field would shift the rest of the row.
        let cause = format!("unexpected character {separator:?}: a cell is missing before it");
        line.error(cause)
    } else if separator == ' ' && field.chars().all(|c| is_dead(c) || is_live(c)) {
        line.error(SPACES)
    } else {
        let cause = format!("`{}` is neither a live cell nor a dead one", excerpt(field));
        line.error(cause)
    }
}
