//! The header of a table of coordinates, which says which columns are x and y.

use crate::io::format::error::ReadError;
use crate::io::format::states::States;
use crate::io::format::text::{
    SEPARATORS, Splitter, integer_pair, is_empty_row, is_missing_value, not_a_pair, parse_number,
    separator_of, whole_number,
};
use crate::io::printable::excerpt;
use crate::life::geometry::CellPos;

/// No header is this long, and a line of cells may be far longer.
const MAX_HEADER: usize = 1 << 14;

/// A row that starts with one of these words sums up the table, and is not a cell.
const SUMMARIES: &[&str] =
    &["total", "totals", "subtotal", "grand total", "sum", "average", "mean"];

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Columns {
    separator: char,
    count: usize,
    x: usize,
    y: usize,
    /// The column of states, if there is one. With it, a table may list dead cells too.
    state: Option<usize>,
    /// The column of states is called `state`, so a number above 1 in it is a state and not just a
    /// live cell.
    names_states: bool,
}

pub(super) struct CellState {
    pub cell: CellPos,
    pub state: u8,
}

impl Columns {
    pub fn named_in(text: &str, splitter: &mut Splitter) -> Option<Self> {
        // NumPy writes its header as a comment.
        let text = text.strip_prefix("# ").unwrap_or(text);
        let is_comment = text.starts_with(['#', '!']) && !text[1..].starts_with(SEPARATORS);
        if is_comment || text.len() > MAX_HEADER {
            return None;
        }
        SEPARATORS.into_iter().filter(|&separator| text.contains(separator)).find_map(|separator| {
            let names = splitter.split(text, separator);
            let x = find(&names, &["x"]).or_else(|| find(&names, &["col", "column"]))?;
            let y = find(&names, &["y"]).or_else(|| find(&names, &["row"]))?;
            let state = find(&names, &["state", "alive", "live"]).or(find(&names, &["value"]));
            let state = state.filter(|state| ![x, y].contains(state));
            let names_states = state.is_some() && state == find(&names, &["state"]);
            (x != y).then_some(Self { separator, count: names.len(), x, y, state, names_states })
        })
    }

    /// Says whether a line is meant as a row of this table, though it may be damaged.
    pub fn describe(self, text: &str, splitter: &mut Splitter) -> bool {
        let fields = splitter.split(text, self.separator_in(text));
        let is_value = |field: &&str| parse_number(field).is_some() || is_missing_value(field);
        // A short row is a sign that the header was a title, unless it ends in an empty field.
        let is_wide_enough = fields.len() > self.x.max(self.y) || text.ends_with(self.separator);
        is_wide_enough
            && fields.len() <= self.count
            && [self.x, self.y].iter().any(|&index| fields.get(index).is_some_and(is_value))
    }

    /// Says whether a line of words has fields, and is not a row of units.
    pub fn could_describe(self, text: &str) -> bool {
        let gives_units = (text.contains(['(', '[']) || text.contains("cells"))
            && !text.contains(|c: char| c.is_ascii_digit());
        text.contains(self.separator) && !is_empty_row(text) && !gives_units
    }

    pub(super) fn separator_in(self, text: &str) -> char {
        let is_as_header = self.count > 2 && text.contains(self.separator);
        if is_as_header { self.separator } else { separator_of(text) }
    }

    /// Returns the cell on a row with its state, unless the row is a summary.
    pub(super) fn cell(
        self,
        text: &str,
        line: u64,
        states: States,
        splitter: &mut Splitter,
    ) -> Result<Option<CellState>, ReadError> {
        if self.count == 2 {
            let cell = unnamed_pair(text, line, splitter)?;
            let cell = if self.x == 0 { cell } else { CellPos::new(cell.y, cell.x) };
            return Ok(Some(CellState { cell, state: 1 }));
        }
        let fields = splitter.split(text, self.separator_in(text));
        if fields.len() > self.count {
            let cause = format!("`{}` has more fields than the header", excerpt(text));
            return Err(ReadError::syntax(line, cause));
        }
        let label = fields.iter().find(|field| !field.is_empty());
        if label.is_some_and(|label| is_any_of(label, SUMMARIES)) {
            return Ok(None);
        }
        let field = |index: usize| fields.get(index).copied().unwrap_or_default();
        let cell =
            CellPos::new(whole_number(field(self.x), line)?, whole_number(field(self.y), line)?);
        let state = match self.state {
            Some(column) => self.read_state(field(column), states, line)?,
            None => 1,
        };
        Ok(Some(CellState { cell, state }))
    }

    fn read_state(self, field: &str, states: States, line: u64) -> Result<u8, ReadError> {
        let is_only_a_flag = !self.names_states && states == States::Two;
        match parse_number(field) {
            Some(value) if is_only_a_flag => Ok(u8::from(value != 0.0)),
            Some(value) if value >= 0.0 && value.fract() == 0.0 => {
                states.read_unnamed(value as u64, line)
            }
            None if is_any_of(field, &["true", "yes", "alive", "live", "on"]) => Ok(1),
            None if is_any_of(field, &["false", "no", "dead", "off"]) => Ok(0),
            _ => {
                let cause =
                    format!("the state `{}` is not a whole number from 0 up", excerpt(field));
                Err(ReadError::syntax(line, cause))
            }
        }
    }
}

/// Parses a row that has x, then y, and nothing else.
pub(super) fn unnamed_pair(
    text: &str,
    line: u64,
    splitter: &mut Splitter,
) -> Result<CellPos, ReadError> {
    if let Some(cell) = integer_pair(text) {
        return Ok(cell);
    }
    let fields = splitter.split(text, separator_of(text));
    match fields[fields.iter().take_while(|field| field.is_empty()).count()..] {
        [x, y] => Ok(CellPos::new(whole_number(x, line)?, whole_number(y, line)?)),
        [_, _, _, ..] => {
            let advice = "more columns need a header that names them all, with x and y";
            let cause = format!("expected two integers, but found `{}`; {advice}", excerpt(text));
            Err(ReadError::syntax(line, cause))
        }
        _ => Err(not_a_pair(line, text)),
    }
}

/// Finds the only column with a wanted name, or else the only one whose name is a wanted word and
/// one other, as in `cell_x`.
fn find(names: &[&str], wanted: &[&str]) -> Option<usize> {
    [1, 2].into_iter().find_map(|length| {
        let mut matches = names.iter().enumerate().filter(|(_, name)| {
            let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
            words.clone().count() == length && words.into_iter().any(|word| is_any_of(word, wanted))
        });
        let (index, _) = matches.next()?;
        matches.next().is_none().then_some(index)
    })
}

fn is_any_of(text: &str, words: &[&str]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
}
