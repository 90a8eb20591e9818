//! Parses everything in an RLE file above its cells.

use crate::io::format::builder::in_range;
use crate::io::format::error::ReadError;
use crate::io::format::loaded::Omission;
use crate::io::format::states::States;
use crate::io::format::text::{
    Line, Metadata, OwnedLine, RleField, holds_cells, integer_pair, is_rle_header, rle_field,
    rule_line, strip_prefix_any_case, tagged,
};
use crate::io::printable::excerpt;
use crate::io::tables::could_name_table;
use crate::life::geometry::{COORDINATE_LIMIT, CellPos, CellRect};
use crate::life::rule::{parse_rule_and_grid, split_suffix};

#[derive(Default)]
pub(super) struct Header {
    pub has_size: bool,
    width: i64,
    height: i64,
    height_line: u64,
    /// The rule in the header overrides one on a `#r` line.
    rule: Option<OwnedLine>,
    comment_rule: Option<OwnedLine>,
    /// The position on a `#CXRLE` line overrides one on a `#P` or `#R` line.
    position: Option<CellPos>,
    comment_position: Option<CellPos>,
}

impl Header {
    /// Reads a line, and returns any cells on it.
    pub fn add<'a>(
        &mut self,
        line: Line<'a>,
        metadata: &mut Metadata,
    ) -> Result<&'a str, ReadError> {
        if is_rle_header(line.text) {
            return self.add_fields(line, metadata);
        }
        if !metadata.is_above_start(line) && !line.text.starts_with('#') {
            return Ok(line.text);
        }
        if let Some(fields) = strip_prefix_any_case(line.text, "#CXRLE") {
            metadata.count(line.text)?;
            self.add_extended_fields(fields, line.number, metadata)?;
        } else if let Some(('P' | 'R', text)) = tagged(line.text)
            && let Some(corner) = integer_pair(text)
        {
            metadata.count(line.text)?;
            self.comment_position = Some(in_range(corner, line.number)?);
        } else if let Some(rule) = rule_line(line.text) {
            metadata.count(line.text)?;
            self.comment_rule = Some(Line { text: rule, ..line }.to_owned_line());
        } else {
            if !line.text.starts_with('#') && holds_cells(line.text) {
                metadata.omit(Omission::OtherPattern { line: line.number });
            }
            metadata.add_note(line.text)?;
        }
        Ok("")
    }

    fn add_fields<'a>(
        &mut self,
        line: Line<'a>,
        metadata: &mut Metadata,
    ) -> Result<&'a str, ReadError> {
        // Chat programs join lines, which leaves the cells on the same line as the header.
        let has_cells = line.text.contains(['$', '!']);
        let mut rest = line.text;
        while let Some((name, text)) = rle_field(rest) {
            let end = match name {
                RleField::Rule | RleField::Other => value_length(text, has_cells),
                _ => text.find(|c: char| !c.is_ascii_digit() && c != '-').unwrap_or(text.len()),
            };
            let value = text[..end].trim_matches([' ', '\t', ',', ';', '"']);
            metadata.count(value)?;
            // The size only places the pattern, so an invalid size counts as none.
            let size =
                value.parse().ok().filter(|size| (0..=2 * COORDINATE_LIMIT + 1).contains(size));
            self.has_size |= matches!(name, RleField::Width | RleField::Height);
            match name {
                RleField::Width => self.width = size.unwrap_or(0),
                RleField::Height => {
                    self.height = size.unwrap_or(0);
                    self.height_line = line.number;
                }
                RleField::Rule => {
                    self.rule =
                        (!value.is_empty()).then(|| Line { text: value, ..line }.to_owned_line());
                }
                RleField::Other if is_misnamed_rule(rest, value) => {
                    return Err(unexpected(rest, line));
                }
                RleField::Other => metadata.omit(Omission::HeaderFields),
            }
            rest = text[end..].trim_start_matches([' ', '\t', ',', ';']);
        }
        if rest.is_empty() || has_cells { Ok(rest) } else { Err(unexpected(rest, line)) }
    }

    fn add_extended_fields(
        &mut self,
        fields: &str,
        line: u64,
        metadata: &mut Metadata,
    ) -> Result<(), ReadError> {
        let fields = fields.to_ascii_lowercase();
        let value = |name: &str, next: &str| {
            let text = fields.split_once(name)?.1;
            let text = text.split_once(next).map_or(text, |(text, _)| text);
            Some(text.trim_matches([' ', '\t', '=', ',']))
        };
        if let Some(text) = value("pos", "gen") {
            let cause = || format!("the position `{}` is not like Pos=-3,5", excerpt(text));
            let corner = integer_pair(text).ok_or_else(|| ReadError::syntax(line, cause()))?;
            self.position = Some(in_range(corner, line)?);
        }
        value("gen", "pos").map_or(Ok(()), |text| metadata.set_generation(text, line))
    }

    pub fn apply_rule(&self, metadata: &mut Metadata) -> Result<States, ReadError> {
        match self.rule.as_ref().or(self.comment_rule.as_ref()) {
            Some(rule) => metadata.set_rule(&rule.text, rule.number),
            None => Ok(metadata.states()),
        }
    }

    /// Returns the rule's name, if it could be that of a table that follows the cells.
    pub fn table_name(&self) -> Option<&str> {
        let rule = self.rule.as_ref().or(self.comment_rule.as_ref())?;
        Some(split_suffix(&rule.text).0).filter(|name| could_name_table(name))
    }

    /// Returns the declared box, if the file gives no position.
    pub fn movable_box(&self) -> Option<CellRect> {
        let position = self.position.or(self.comment_position);
        position.is_none().then(|| CellRect::centred(self.width, self.height))
    }

    pub fn top_left(&self) -> CellPos {
        let centred = CellRect::centred(self.width, self.height);
        self.position.or(self.comment_position).unwrap_or(centred.top_left())
    }

    /// Refuses cells that have no `!` and end after fewer `rows` than were declared.
    pub fn check_complete(&self, rows: i64) -> Result<(), ReadError> {
        if rows >= self.height {
            return Ok(());
        }
        let cause = format!(
            "the file is cut short: it has no `!`, and ends after {rows} of the {} rows that \
             this line declares",
            self.height
        );
        Err(ReadError::syntax(self.height_line, cause))
    }

    pub fn has_room_for(&self, rows: i64) -> bool {
        self.has_size && rows <= self.height.max(1)
    }

    pub fn declares_one_row(&self) -> bool {
        self.height == 1
    }
}

/// Returns the length of a value. It may hold commas and spaces, so it runs to the next field or
/// the cells.
fn value_length(text: &str, has_cells: bool) -> usize {
    let ends_here = |&(at, gap): &(usize, &str)| {
        (has_cells && gap == " ") || rle_field(&text[at + 1..]).is_some()
    };
    text.match_indices([',', ' ']).find(ends_here).map_or(text.len(), |(at, _)| at)
}

/// Recognises a field such as `rul = B2/S`. Skipping it would run the pattern under the wrong rule.
fn is_misnamed_rule(field: &str, value: &str) -> bool {
    let name = field.split('=').next().unwrap_or(field).trim().to_ascii_lowercase();
    name.starts_with("rule")
        || strsim::osa_distance(&name, "rule") == 1
        || (value.contains('/') && parse_rule_and_grid(value).is_ok())
}

fn unexpected(text: &str, line: Line) -> ReadError {
    let cause = format!(
        "unexpected `{}` in the header, which should be like `x = 3, y = 3, rule = B3/S23`",
        excerpt(text)
    );
    line.error(cause)
}
