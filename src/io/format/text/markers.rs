//! Recognises the lines that mark a format, or the start of a pattern, from one line alone.

use super::lines::strip_prefix_any_case;
use super::symbols::{has_both_kinds, is_row};
use crate::io::format::apgcode;
use crate::io::format::error::ReadError;
use crate::life::rule::parse_rule_and_grid;

/// A format that its first line names.
#[derive(Clone, Copy)]
pub(crate) enum Signature {
    Life105,
    Life106,
    Macrocell,
    MCell,
}

pub(crate) fn signature(text: &str) -> Result<Option<Signature>, ReadError> {
    let after = |prefix| strip_prefix_any_case(text, prefix);
    if ["<!doctype", "<html", "<head", "<body", "<?xml"].into_iter().any(|tag| after(tag).is_some())
    {
        return Err(ReadError::NotAPattern("an HTML web page"));
    }
    if after("#MCell").is_some() {
        return Ok(Some(Signature::MCell));
    }
    if text.starts_with("@RULE") {
        return Err(ReadError::NotAPattern("a Golly rule table (give it as the rule)"));
    }
    if text.starts_with("n_states:") || text.starts_with("num_states=") {
        return Err(ReadError::NotAPattern("a rule table in Golly's old .table or .tree format"));
    }
    if text.starts_with("3D version=") {
        return Err(ReadError::NotAPattern("a three-dimensional pattern from Golly's 3D.lua"));
    }
    Ok(match after("#Life").map(str::trim) {
        Some("1.05") => Some(Signature::Life105),
        Some("1.06") => Some(Signature::Life106),
        _ => after("[M2]").map(|_| Signature::Macrocell),
    })
}

/// Says whether a line is plainly cells, and not prose.
pub(crate) fn holds_cells(text: &str) -> bool {
    let is_made_of = |symbols: &str| text.chars().all(|c| symbols.contains(c));
    let is_runs = is_made_of("0123456789bo$!") && text.contains('o') && text.contains(['$', '!']);
    let is_row = (is_row(text) || is_made_of("0123456789.O")) && has_both_kinds(text);
    is_runs || is_row
}

/// Says whether a line that follows a pattern is plainly the start of another.
pub(crate) fn starts_pattern(text: &str) -> bool {
    holds_cells(text)
        || is_rle_header(text)
        || apgcode::looks_like(text)
        || is_signature(text)
        || strip_prefix_any_case(text, "!Name:").is_some()
        || is_generation_title(text)
}

/// Says whether a line is the title that `teem run --print` puts above each grid.
pub(crate) fn is_generation_title(text: &str) -> bool {
    let number = text.strip_prefix("Generation ").and_then(|rest| rest.strip_suffix(':'));
    number.is_some_and(|number| number.parse::<u64>().is_ok())
}

/// Says whether a line is the signature with which some formats start.
pub(crate) fn is_signature(text: &str) -> bool {
    matches!(signature(text), Ok(Some(_)))
}

pub(crate) fn is_rle_header(text: &str) -> bool {
    rle_field(text).is_some_and(|(name, _)| name != RleField::Other)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RleField {
    Width,
    Height,
    Rule,
    /// Other programs add fields of their own.
    Other,
}

/// Returns the field whose `name =` starts `text`, and what follows the `=`.
pub(crate) fn rle_field(text: &str) -> Option<(RleField, &str)> {
    let length = text.find(|c: char| !c.is_ascii_alphabetic() && c != '_');
    let (name, rest) = text.split_at(length.filter(|&length| length > 0)?);
    let value = rest.trim_ascii_start().strip_prefix('=')?;
    let field = match &*name.to_ascii_lowercase() {
        "x" => RleField::Width,
        "y" => RleField::Height,
        "rule" => RleField::Rule,
        _ => RleField::Other,
    };
    Some((field, value.trim_ascii_start()))
}

/// Splits a line such as `#N Glider` into its letter, in upper case, and its text.
pub(crate) fn tagged(text: &str) -> Option<(char, &str)> {
    let mut characters = text.strip_prefix('#')?.chars();
    let letter = characters.next().filter(char::is_ascii_alphabetic)?.to_ascii_uppercase();
    let rest = characters.as_str();
    // Another letter continues a word, as in `#Note`.
    let is_word = rest.starts_with(char::is_alphabetic);
    (!is_word).then(|| (letter, rest.strip_prefix([' ', '\t']).unwrap_or(rest)))
}

/// Returns the text of a `#R 23/3` or `#Rule 23/3` line.
pub(crate) fn rule_line(text: &str) -> Option<&str> {
    let rest =
        strip_prefix_any_case(text, "#Rule").or_else(|| strip_prefix_any_case(text, "#R"))?;
    let is_word = rest.starts_with(char::is_alphabetic) && parse_rule_and_grid(rest).is_err();
    Some(rest.trim_start_matches([' ', '\t', ':', '='])).filter(|rule| !is_word && !rule.is_empty())
}
