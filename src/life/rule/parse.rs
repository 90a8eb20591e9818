//! Parses a rule string or a name, and the grid after it. A rule that Teem cannot run is refused
//! with the name of its family.

use super::aliases::ALIASES;
use super::blocks;
use super::definition::Family;
use super::error::{RuleError, excerpt};
use super::markings::Markings;
use super::parse_ranged;
use super::presets::{PRESETS, PresetSource};
use super::value::Rule;
use super::{suffix, table, unsupported, von_neumann};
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
        // Markings are left out unless they are asked for, because the base rule is far faster.
        Markings::parse(text).map_or_else(|| Self::without_markings(text), |(_, base)| Ok(base))
    }

    pub(super) fn without_markings(text: &str) -> Result<Self, RuleError> {
        parse_plain(&without_case_or_spaces(text), text)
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

    /// Says whether the rule as it displays parses as this rule again, on any machine.
    pub(crate) fn is_given_by_name(&self) -> bool {
        self.table().is_none() && self.family() != Family::Marked
    }

    /// Returns text from which [`Self::from_stored_text`] makes the rule again, on any machine.
    pub(crate) fn to_stored_text(&self) -> String {
        self.table().map_or_else(|| self.to_string(), String::from)
    }

    pub(crate) fn from_stored_text(text: &str) -> Result<Self, RuleError> {
        match text.strip_prefix("@RULE ").and_then(|rest| rest.lines().next()) {
            // Earlier releases stored LifeHistory as a table, under a name that no other can have.
            Some(name @ "LifeHistory") => Self::from_stored_text(name),
            Some(name) => table::parse(&header_safe_name(name), text, 1).map(Self::defined_by),
            None => text.parse::<Self>()?.with_markings_of(text),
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
        Some(ranged) => ranged.map(Rule::from_definition).map_err(invalid),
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
    let rule = rule.map(|rule| rule.expect("the presets are valid"));
    rule.or_else(|| von_neumann::parse(&plain).map(Rule::defined_by))
}
