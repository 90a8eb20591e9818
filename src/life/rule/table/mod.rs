//! Golly's `.rule` files: their sections, and their colours.

mod decisions;
mod error;
mod lines;
mod nodes;
#[cfg(test)]
mod tests;

use super::definition::{Definition, Family, SharedDefinition};
use super::error::RuleError;
use error::{Line, TableError};

pub(crate) const MAX_TABLE_BYTES: usize = 8 << 20;

/// A section's `@` line, and those of its lines that are not blank or comments.
struct Section<'a> {
    heading: Line<'a>,
    lines: Vec<Line<'a>>,
}

/// Returns the first section with one of these headings. Lines are numbered from `first_line`.
fn section<'a>(text: &'a str, headings: &[&str], first_line: u64) -> Option<Section<'a>> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let mut lines = text
        .split(ending)
        .zip(first_line..)
        .map(|(text, number)| Line { number, text: text.split('#').next().unwrap_or(text).trim() });
    let is_wanted = |line: &Line| {
        let word = line.text.split_whitespace().next().unwrap_or_default();
        headings.iter().any(|heading| heading.eq_ignore_ascii_case(word))
    };
    let heading = lines.find(is_wanted)?;
    let lines = lines.take_while(|line| !line.text.starts_with('@'));
    Some(Section { heading, lines: lines.filter(|line| !line.text.is_empty()).collect() })
}

impl Section<'_> {
    fn text(&self) -> String {
        [self.heading].iter().chain(&self.lines).flat_map(|line| [line.text, "\n"]).collect()
    }
}

/// Returns the `@COLORS` section of a file, or an empty string.
pub(crate) fn colours_in(text: &str) -> String {
    section(text, &["@COLORS"], 1).map(|section| section.text()).unwrap_or_default()
}

pub(super) fn parse(
    name: &str,
    text: &str,
    first_line: u64,
) -> Result<SharedDefinition, RuleError> {
    define(name, text, first_line).map_err(|error| match error {
        TableError::AtLine(line, cause) => {
            RuleError::BrokenTable { name: name.into(), line, cause }
        }
        TableError::TooLarge(cause) => RuleError::TableTooLarge { name: name.into(), cause },
    })
}

fn define(name: &str, text: &str, first_line: u64) -> Result<SharedDefinition, TableError> {
    if text.len() > MAX_TABLE_BYTES {
        return Err(TableError::TooLarge("its text passes the limit of 8 MiB"));
    }
    let missing = || TableError::AtLine(first_line, "there is no @TABLE or @TREE section".into());
    let body = section(text, &["@TABLE", "@TREE"], first_line).ok_or_else(missing)?;
    let colours = colours_in(text);
    let canonical_text = format!("@RULE {name}\n{}{colours}", body.text());
    SharedDefinition::cached(&canonical_text, || {
        let (tree, neighbourhood) = if body.heading.text.to_ascii_uppercase().starts_with("@TREE") {
            nodes::parse(body.heading, &body.lines)?
        } else {
            lines::parse(body.heading, &body.lines)?
        };
        Ok(Definition {
            table: Some(canonical_text.clone()),
            colours: parse_colours(&colours, tree.states),
            ..Definition::of_tree(name.into(), Family::Table, tree, neighbourhood)
        })
    })
}

/// As in Golly, a line that makes no sense is skipped, because colours do not affect the cells.
fn parse_colours(section: &str, states: usize) -> Vec<Option<[u8; 3]>> {
    let mut colours = vec![None; states];
    for line in section.lines() {
        let numbers = line.split_whitespace().map_while(|word| word.parse::<u8>().ok());
        match *Vec::from_iter(numbers) {
            ref ends if ends.len() >= 6 => {
                for (colour, index) in colours[1..].iter_mut().zip(0u8..=u8::MAX) {
                    let along = f32::from(index) / (states - 2).max(1) as f32;
                    colour.replace(std::array::from_fn(|channel| {
                        let [from, to] = [ends[channel], ends[channel + 3]].map(f32::from);
                        (from + (to - from) * along).round() as u8
                    }));
                }
            }
            [state, red, green, blue, ..] if usize::from(state) < states => {
                colours[usize::from(state)] = Some([red, green, blue]);
            }
            _ => {}
        }
    }
    colours
}
