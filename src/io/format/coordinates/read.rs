//! Reads the rows of a list, and tells them from its titles and comments.

use super::columns::{CellState, Columns, unnamed_pair};
use crate::io::format::builder::{CellBuilder, in_range};
use crate::io::format::error::ReadError;
use crate::io::format::states::States;
use crate::io::format::text::{
    Lines, Metadata, OwnedLine, Splitter, is_empty_row, is_missing_value, parse_number,
    separator_of,
};
use crate::io::printable::excerpt;
use crate::life::geometry::CellPos;
use crate::life::pattern::{Cells, Pattern};

/// A quoted field with more lines than this has lost its closing quote.
const MAX_LINES_IN_A_ROW: u64 = 100;

pub(crate) fn read(
    lines: &mut Lines,
    metadata: &mut Metadata,
    columns: Option<Columns>,
) -> Result<Pattern, ReadError> {
    let budget = lines.budget;
    let mut builder = CellBuilder::new(budget);
    // Under a rule with more than two states the cells go here, so that a repeated cell is noticed.
    let mut with_states = Cells::new();
    let mut splitter = Splitter::default();
    let mut row = String::new();
    while let Some(line) = metadata.next_line(lines)? {
        let number = line.number;
        if metadata.is_note(line) && !only_looks_like_comment(line.text, columns, &mut splitter) {
            metadata.add_rule_or_note(line)?;
            continue;
        }
        if is_empty_row(line.text) {
            continue;
        }
        line.text.clone_into(&mut row);
        let states = metadata.states();
        let cell = match columns {
            None => Some(CellState { cell: unnamed_pair(&row, number, &mut splitter)?, state: 1 }),
            Some(columns) => {
                while splitter.ends_inside_quotes(&row, columns.separator_in(&row)) {
                    let next = metadata.next_line(lines)?;
                    let next = next.filter(|next| next.number < number + MAX_LINES_IN_A_ROW);
                    let unclosed = || ReadError::syntax(number, "a quote is never closed");
                    row.extend([" ", next.ok_or_else(unclosed)?.text]);
                }
                match columns.cell(&row, number, states, &mut splitter) {
                    // Tables that were joined end to end repeat their header.
                    Err(_) if Columns::named_in(&row, &mut splitter) == Some(columns) => None,
                    cell => cell?,
                }
            }
        };
        let Some(CellState { cell, state: state @ 1.. }) = cell else { continue };
        if states == States::Two || columns.is_none() {
            builder.add_cell(cell, number)?;
        } else {
            set_state_once(&mut with_states, cell, state, number)?;
            budget.check_planned(with_states.memory_bytes())?;
            budget.check_growing(with_states.memory_bytes())?;
        }
    }
    let mut cells = builder.finish()?;
    cells.add(&with_states);
    Ok(metadata.take_pattern(cells, None))
}

fn set_state_once(cells: &mut Cells, cell: CellPos, state: u8, line: u64) -> Result<(), ReadError> {
    let earlier = cells.state(in_range(cell, line)?);
    if earlier != 0 && earlier != state {
        let cause =
            format!("the cell {}, {} has both state {earlier} and state {state}", cell.x, cell.y);
        return Err(ReadError::syntax(line, cause));
    }
    cells.set_state(cell, state);
    Ok(())
}

/// Recognises a row that starts with `#`, because it has `#REF!` or a label before x and y.
fn only_looks_like_comment(text: &str, columns: Option<Columns>, splitter: &mut Splitter) -> bool {
    if starts_with_label(text) {
        return columns
            .is_some_and(|columns| columns.cell(text, 0, States::UpTo(u8::MAX), splitter).is_ok());
    }
    text.starts_with('#')
        && splitter.split(text, separator_of(text)).first().is_some_and(|at| is_missing_value(at))
}

/// Says whether a line starts with a label such as `#1`.
pub(crate) fn starts_with_label(text: &str) -> bool {
    matches!(text.as_bytes(), [b'#', b'0'..=b'9', ..])
}

/// Refuses a title that is really a damaged row of numbers. Such a line is laid out like
/// `first_row`, and has a number or a missing value.
pub(crate) fn check_titles(titles: &[OwnedLine], first_row: &str) -> Result<(), ReadError> {
    let separator = separator_of(first_row);
    let mut splitter = Splitter::default();
    let is_spaced = |text: &str| text.contains(&format!("{separator} "));
    let count = splitter.split(first_row, separator).len();
    let rows_are_spaced = is_spaced(first_row);
    for OwnedLine { number: line, text: title } in titles {
        // `Glider 2` is a title, and so is `Glider, 1970` above `0,1`.
        let is_laid_out_alike = separator != ' ' && is_spaced(title) == rows_are_spaced;
        let is_value = |field: &&str| {
            is_missing_value(field) || (is_laid_out_alike && parse_number(field).is_some())
        };
        let fields = splitter.split(title, separator);
        if count > 1 && fields.len() == count && fields.iter().any(is_value) {
            let advice = "if it is a title, start it with #";
            let cause = format!("`{}` is a damaged row of numbers; {advice}", excerpt(title));
            return Err(ReadError::syntax(*line, cause));
        }
    }
    Ok(())
}
