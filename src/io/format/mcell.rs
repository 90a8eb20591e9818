//! Reads the files of MCell (Mirek's Cellebration), in which every line starts with a tag.

use super::builder::{RunCount, StateBuilder};
use super::error::ReadError;
use super::states::{States, state_of};
use super::text::{Line, Lines, Metadata, OwnedLine};
use crate::io::printable::excerpt;
use crate::life::geometry::CellPos;
use crate::life::pattern::Pattern;

#[derive(Default)]
struct Header {
    rule: Option<OwnedLine>,
    size: Option<[u32; 2]>,
    wraps: bool,
}

impl Header {
    fn apply(&self, metadata: &mut Metadata) -> Result<States, ReadError> {
        let rule = self.rule.as_ref().map_or("Life", |rule| &rule.text);
        let line = self.rule.as_ref().map_or(1, |rule| rule.number);
        let letter = if self.wraps { 'T' } else { 'P' };
        if let Some([width, height]) = self.size
            && !rule.contains(':')
        {
            return metadata.set_rule(&format!("{rule}:{letter}{width},{height}"), line);
        }
        metadata.set_rule(rule, line)
    }
}

pub(super) fn read(lines: &mut Lines, metadata: &mut Metadata) -> Result<Pattern, ReadError> {
    let mut header = Header::default();
    let mut states = None;
    let mut builder = StateBuilder::new(lines.budget);
    let mut cursor = CellPos::default();
    while let Some(line) = metadata.next_line(lines)? {
        let (tag, text) = line.text.split_once([' ', '\t']).unwrap_or((line.text, ""));
        let tag = tag.to_ascii_uppercase();
        let text = text.trim();
        match &*tag {
            "#L" => {
                let known = states.map_or_else(|| header.apply(metadata), Ok)?;
                read_cells(
                    Line { text, ..line },
                    *states.insert(known),
                    &mut cursor,
                    &mut builder,
                )?;
            }
            "#RULE" | "#GOLLY" | "#BOARD" | "#WRAP" if states.is_some() => {
                return Err(line.error(format!("{tag} must come before the cells")));
            }
            "#RULE" | "#GOLLY" if header.rule.is_none() => {
                header.rule = Some(Line { text, ..line }.to_owned_line())
            }
            "#BOARD" => {
                let sides = text.split_once(['x', 'X']);
                let size =
                    sides.and_then(|(w, h)| Some([w.trim().parse().ok()?, h.trim().parse().ok()?]));
                let cause = format!("the board `{}` is not like 60x40", excerpt(text));
                header.size = Some(size.ok_or(line.error(cause))?);
            }
            "#WRAP" => header.wraps = text != "0",
            "#D" => metadata.add_note(line.text)?,
            _ if line.text.is_empty() || metadata.is_note(line) => metadata.count(line.text)?,
            _ => {
                let place = "an MCell file, whose lines start with `#`";
                return Err(ReadError::unexpected(line.number, line.text, place));
            }
        }
    }
    if states.is_none() {
        header.apply(metadata)?;
    }
    let cells = builder.finish()?;
    let grid = metadata.grid();
    let Some(live) = cells.bounds() else { return Ok(metadata.take_pattern(cells, None)) };
    if !grid.is_finite() {
        return Ok(metadata.take_centred_pattern(&cells, live.right(), live.bottom()));
    }
    let board = grid.extent();
    let margin =
        CellPos::new((board.width + 1 - live.width) / 2, (board.height + 1 - live.height) / 2);
    Ok(metadata.take_pattern(cells.translated(board.top_left() + margin - live.top_left()), None))
}

fn read_cells(
    Line { text, number, .. }: Line,
    states: States,
    cursor: &mut CellPos,
    builder: &mut StateBuilder,
) -> Result<(), ReadError> {
    let mut count = RunCount::default();
    let mut symbols = text.bytes().enumerate();
    while let Some((at, symbol)) = symbols.next() {
        let state = match symbol {
            b'.' => 0,
            b'A'..=b'X' => state_of(0, symbol),
            b'a'..=b'j' if let Some((_, letter @ b'A'..=b'X')) = symbols.next() => {
                state_of(symbol - b'a' + 1, letter)
            }
            b'0'..=b'9' => {
                count.push_digit(symbol, number)?;
                continue;
            }
            b'$' => {
                count.advance(&mut cursor.y, number)?;
                cursor.x = 0;
                continue;
            }
            b' ' => continue,
            _ => return Err(ReadError::unexpected(number, &text[at..], "a line of cells")),
        };
        let start = *cursor;
        let length = count.advance(&mut cursor.x, number)?;
        // MCell colours live cells by their age, so a state beyond the rule's is a live cell.
        builder.add_run(start, length, states.read(state, number).unwrap_or(1), number)?;
    }
    count.expect_none(number)
}
