//! Life 1.05, a format of text grids at given positions.

use super::builder::in_range;
use super::error::ReadError;
use super::kind::Format;
use super::output::{Output, blocks_in_reading_order, push_dots_and_stars};
use super::text::{Line, Lines, Metadata, integer_pair, not_a_pair, tagged};
use super::text_grid::RowReader;
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::Pattern;
use crate::life::rule::{Family, Rule};
use std::io::{self, Write};

/// Returns the position on a `#P` line.
pub(super) fn block_corner(text: &str) -> Option<CellPos> {
    match tagged(text)? {
        ('P', "") => Some(CellPos::default()),
        ('P', position) => integer_pair(position),
        _ => None,
    }
}

pub(super) fn read(lines: &mut Lines, metadata: &mut Metadata) -> Result<Pattern, ReadError> {
    metadata.set_format(Format::Life);
    let mut rows = RowReader::new(lines.budget, None);
    let mut cursor = CellPos::default();
    while let Some(line) = metadata.next_line(lines)? {
        if let Some(('P', position)) = tagged(line.text) {
            let corner =
                block_corner(line.text).ok_or_else(|| not_a_pair(line.number, position))?;
            cursor = in_range(corner, line.number)?;
        } else if metadata.is_note(line) {
            metadata.add_rule_or_note(line)?;
        } else if let Some(cell) = integer_pair(line.text) {
            // MCell lists coordinates under this signature. Like Golly, Teem does not offset them
            // by `#P`.
            rows.add_cell(cell, line.number)?;
        } else if !line.text.is_empty() {
            rows.read(Line { indent: 0, ..line }, cursor)?;
            cursor.y += 1;
        }
    }
    Ok(metadata.take_pattern(rows.finish()?, None))
}

/// Writes Life 1.05, which unlike 1.06 has a place for the rule and comments.
pub(super) fn write(pattern: &Pattern, mut output: Output) -> io::Result<()> {
    writeln!(output, "#Life 1.05")?;
    output.write_notes(&pattern.notes, ["#D Name: ", "#D Author: ", "#D "])?;
    if pattern.rule == Rule::LIFE && pattern.grid == Grid::PLANE {
        writeln!(output, "#N")?;
    } else if pattern.rule.family() != Family::LifeLike {
        writeln!(output, "#R {}{}", pattern.rule, pattern.grid)?;
    } else {
        let [birth, survival] = pattern.rule.count_digits();
        writeln!(output, "#R {survival}/{birth}{}", pattern.grid)?;
    }
    let blocks = blocks_in_reading_order(&pattern.cells);
    let mut text = Vec::new();
    for (index, (at, block)) in blocks.iter().enumerate() {
        let left = block.iter().fold(0, |columns, row| columns | row).trailing_zeros();
        let top = block.iter().take_while(|&&row| row == 0).count();
        let bottom = block.iter().rposition(|&row| row != 0).unwrap_or(top);
        text.clear();
        writeln!(text, "#P {} {}", at.rect().x + i64::from(left), at.rect().y + top as i64)?;
        for row in block[top..=bottom].iter().map(|row| row >> left) {
            if row == 0 {
                text.push(b'.');
            }
            push_dots_and_stars(&mut text, row);
            text.push(b'\n');
        }
        output.write_all(&text)?;
        output.report(index + 1, blocks.len())?;
    }
    Ok(())
}
