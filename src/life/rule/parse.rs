//! Parses a rule string or a name, and the grid after it. A rule that Teem cannot run is refused
//! with the name of its family.

use super::aliases::ALIASES;
use super::blocks;
use super::error::{RuleError, excerpt};
use super::parse_ranged::{self, RangedError};
use super::presets::{PRESETS, PresetSource};
use super::value::Rule;
use super::{suffix, table, unsupported};
use crate::life::geometry::Grid;
use std::str::FromStr;

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match split_suffix(text) {
            (rule, "") => Self::from_rule_string(rule).or_else(|error| preset(rule).ok_or(error)),
            (_, suffix) => Err(RuleError::UnexpectedGrid { suffix: excerpt(suffix) }),
        }
    }
}

/// Parses a rule such as `B3/S23:T30,20`. The grid is `None` if there is no suffix.
pub(crate) fn parse_rule_and_grid(text: &str) -> Result<(Rule, Option<Grid>), RuleError> {
    let (rule, suffix) = split_suffix(text);
    rule.parse::<Rule>()?.with_grid(suffix)
}

pub(crate) fn split_suffix(text: &str) -> (&str, &str) {
    match text.split_once(':') {
        // A colon before a slash is part of a Windows path, and does not start a grid.
        Some((rule, suffix)) if !suffix.starts_with(['\\', '/']) => (rule.trim(), suffix.trim()),
        _ => (text.trim(), ""),
    }
}

impl Rule {
    /// Parses a rule string, or the name of a Life-like rule. A table cannot override either of
    /// these.
    pub(crate) fn from_rule_string(text: &str) -> Result<Self, RuleError> {
        let plain = without_case_or_spaces(text);
        // These rules are their base rule with extra states that only mark cells.
        let base = plain.strip_suffix("history").or(plain.strip_suffix("super"));
        if let Some(Ok(rule)) = base.map(|base| parse_plain(base, base))
            && rule.transitions().is_some()
        {
            return Ok(rule);
        }
        parse_plain(&plain, text)
    }

    /// Parses the text of a `.rule` file, whose lines are numbered from `first_line`.
    pub(crate) fn from_table(name: &str, text: &str, first_line: u64) -> Result<Self, RuleError> {
        let mut name = header_safe_name(name);
        // A saved file names the table, so the name must not parse as another rule.
        if name.is_empty() || Self::from_rule_string(&name).is_ok() {
            name += "-table";
        }
        table::parse(&name, text, first_line).map(Self::defined_by)
    }

    /// Returns LifeHistory as a table with all its states, including the one that kills its
    /// neighbours.
    pub(crate) fn life_history() -> Self {
        let table = table::parse("LifeHistory", super::presets::LIFE_HISTORY, 1);
        Self::defined_by(table.expect("the built-in tables are valid"))
    }

    /// Returns text from which [`Self::from_stored_text`] makes the rule again, on any machine.
    pub(crate) fn to_stored_text(&self) -> String {
        self.table().map_or_else(|| self.to_string(), String::from)
    }

    pub(crate) fn from_stored_text(text: &str) -> Result<Self, RuleError> {
        match text.strip_prefix("@RULE ").and_then(|rest| rest.lines().next()) {
            Some(name) => table::parse(&header_safe_name(name), text, 1).map(Self::defined_by),
            None => text.parse(),
        }
    }

    /// Pairs this rule with the grid that [`Self::parse_grid`] gives.
    pub(crate) fn with_grid(self, suffix: &str) -> Result<(Self, Option<Grid>), RuleError> {
        let grid = self.parse_grid(suffix)?;
        Ok((self, grid))
    }

    /// Parses the text after a rule's colon. As in Golly, a side that is too short for the rule's
    /// range is lengthened.
    pub(crate) fn parse_grid(&self, text: &str) -> Result<Option<Grid>, RuleError> {
        if text.is_empty() {
            return Ok(None);
        }
        let suffix = excerpt(text);
        let shortest = self.shortest_side();
        match suffix::parse(&without_case_or_spaces(text), shortest.into()) {
            Some(Ok(grid)) => self.check_grid(grid).map(|()| Some(grid)),
            Some(Err(cause)) => Err(RuleError::ImpossibleGrid { suffix, cause }),
            None => Err(RuleError::InvalidGrid { suffix }),
        }
    }
}

fn header_safe_name(name: &str) -> String {
    name.chars().map(|c| if c.is_alphanumeric() || "-.+()".contains(c) { c } else { '_' }).collect()
}

fn without_case_or_spaces(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
}

fn parse_plain(plain: &str, text: &str) -> Result<Rule, RuleError> {
    let invalid = |cause| RuleError::InvalidRule { rule: excerpt(text), cause };
    let unsupported = |family| RuleError::UnsupportedRule { rule: excerpt(text), family };
    if let Some(spelling) = life_like_name(plain) {
        return parse_plain(&spelling.to_ascii_lowercase(), spelling);
    }
    if let Some(family) = unsupported::recognise(plain) {
        return Err(unsupported(family));
    }
    let map = || blocks::parse_map(&text.replace(char::is_whitespace, ""));
    if let Some(block) = blocks::parse_counts(plain).or_else(map).or(blocks::parse_wolfram(plain)) {
        return block.map(Rule::from_definition).map_err(invalid);
    }
    match parse_ranged::parse(plain) {
        Some(Ok(rule)) => Ok(Rule::from_definition(rule)),
        Some(Err(RangedError::Invalid(cause))) => Err(invalid(cause)),
        Some(Err(RangedError::Unsupported(family))) => Err(unsupported(family)),
        None if let Some(family) = unsupported::guess(plain) => Err(unsupported(family)),
        None => Err(invalid("write the birth and survival counts like B36/S23")),
    }
}

fn is_named(plain: &str, name: &str) -> bool {
    let key = |name: &str| name.replace("and", "").replace(['&', '-', '_', '\'', '’'], "");
    key(plain) == key(&without_case_or_spaces(name))
}

fn life_like_name(plain: &str) -> Option<&'static str> {
    let presets = PRESETS.iter().filter_map(|(name, spelling)| match spelling {
        PresetSource::LifeLike(counts) => Some((*name, *counts)),
        _ => None,
    });
    let mut names = presets.chain(ALIASES.iter().copied());
    names.find(|(name, _)| is_named(plain, name)).map(|(_, counts)| counts)
}

fn preset(text: &str) -> Option<Rule> {
    let plain = without_case_or_spaces(text);
    let rule = PRESETS.iter().find_map(|(name, spelling)| match *spelling {
        PresetSource::Other(spelling) if is_named(&plain, name) => {
            Some(Rule::from_rule_string(spelling))
        }
        PresetSource::Table(own, table) if is_named(&plain, name) || is_named(&plain, own) => {
            Some(Rule::from_table(own, table, 1))
        }
        _ => None,
    });
    rule.map(|rule| rule.expect("the presets are valid"))
}
