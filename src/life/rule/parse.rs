//! Every spelling of a Life-like rule and its grid suffix. Other kinds of rule are refused by name.

use super::aliases::ALIASES;
use super::{PRESETS, Rule};
use crate::life::geometry::{Grid, GridError};
use std::str::FromStr;

/// Why some text is not a rule that Teem runs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    #[error("`{rule}` is {family}; Teem runs only two-state Life-like rules, such as B36/S23")]
    UnsupportedRule { rule: String, family: &'static str },
    #[error("`{rule}` is not a valid rule: {cause}")]
    InvalidRule { rule: String, cause: &'static str },
    #[error("the grid `:{suffix}` is a {shape}, on which this rule cannot run")]
    UnsupportedGrid { suffix: String, shape: &'static str },
    #[error(
        "`:{suffix}` is not a valid grid: write it like :T30,20, :T30+5,20, :P30,20, :K30*,20, :C30,20 or :S30"
    )]
    InvalidGrid { suffix: String },
    #[error("`:{suffix}` is not a valid grid: {cause}")]
    ImpossibleGrid { suffix: String, cause: GridError },
    #[error("only a rule is expected here: leave out the grid suffix `:{suffix}`")]
    UnexpectedGrid { suffix: String },
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        match split_suffix(text) {
            (rule, "") => parse_rule(rule),
            (_, suffix) => Err(RuleError::UnexpectedGrid { suffix: excerpt(suffix) }),
        }
    }
}

/// Parses a rule such as `B3/S23:T30,20`. The grid is `None` if there is no suffix.
pub(crate) fn parse_rule_and_grid(text: &str) -> Result<(Rule, Option<Grid>), RuleError> {
    let (rule, suffix) = split_suffix(text);
    let rule = parse_rule(rule)?;
    Ok((rule, (!suffix.is_empty()).then(|| parse_grid(suffix)).transpose()?))
}

fn split_suffix(text: &str) -> (&str, &str) {
    let (rule, suffix) = text.split_once(':').unwrap_or((text, ""));
    (rule.trim(), suffix.trim())
}

/// Text from a file is quoted short, and without anything that a terminal would act on.
fn excerpt(text: &str) -> String {
    let mut visible =
        text.chars().filter(|&c| c.is_ascii_graphic() || c.is_alphanumeric() || c == ' ');
    let start: String = visible.by_ref().take(60).collect();
    if visible.next().is_some() { start + "..." } else { start }
}

fn without_case_or_spaces(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase()).collect()
}

fn parse_rule(text: &str) -> Result<Rule, RuleError> {
    let plain = without_case_or_spaces(text);
    // These rules are their base rule with extra states that only mark cells.
    let plain = plain.strip_suffix("history").or(plain.strip_suffix("super")).unwrap_or(&plain);
    if let Some(rule) = life_like(plain).or_else(|| named(plain)) {
        return Ok(rule);
    }
    let rule = excerpt(text);
    if let Some(family) = other_family(plain) {
        return Err(RuleError::UnsupportedRule { rule, family });
    }
    let cause = if plain.contains('9') {
        "a cell has 8 neighbours, so counts run from 0 to 8"
    } else {
        "write the birth and survival counts like B36/S23"
    };
    Err(RuleError::InvalidRule { rule, cause })
}

fn named(plain: &str) -> Option<Rule> {
    let key = |name: &str| name.replace("and", "").replace(['&', '-', '_', '\'', '’'], "");
    let wanted = key(plain);
    let is_wanted = |name: &str| key(&without_case_or_spaces(name)) == wanted;
    let preset = PRESETS.into_iter().find(|(name, _)| is_wanted(name)).map(|(_, rule)| rule);
    preset.or_else(|| life_like(ALIASES.iter().find(|(name, _)| is_wanted(name))?.1))
}

fn life_like(plain: &str) -> Option<Rule> {
    let (first, second) = match *plain.split(['/', '_']).collect::<Vec<_>>() {
        // Generations with two states has no dying states, so it is Life-like.
        [first, second] | [first, second, "2" | "c2" | "g2"] => (first, second),
        [whole] if whole.starts_with(['b', 's']) => {
            whole.split_at(whole[1..].find(['b', 's']).map_or(whole.len(), |at| at + 1))
        }
        _ => return None,
    };
    let birth_first = first.starts_with('b') || second.starts_with('s');
    let (birth, survival) = if birth_first { (first, second) } else { (second, first) };
    let mask = |half: &str, letter: char| {
        let mut digits = half.strip_prefix(letter).unwrap_or(half).chars();
        digits.try_fold(0, |mask, digit| Some(mask | 1 << digit.to_digit(9)?))
    };
    Some(Rule::from_masks(mask(birth, 'b')?, mask(survival, 's')?))
}

/// What kind of rule this is, if it is more than a mistyped Life-like one.
fn other_family(plain: &str) -> Option<&'static str> {
    let is_digit = |c: char| c.is_ascii_digit();
    let numbered =
        |letter| plain.strip_prefix(letter).is_some_and(|rest| rest.starts_with(is_digit));
    let counts = plain.trim_start_matches(['b', 's']);
    let has_counts = counts.is_empty() || counts.starts_with(|c| is_digit(c) || c == '/');
    let has_states = plain.split('/').nth(2).is_some_and(|last| last.contains(is_digit));
    let is_hensel = |c| "cekainyqjrtwz-".contains(c);
    Some(if plain.starts_with("map") && plain.len() > 8 {
        "a MAP rule"
    } else if (numbered('r') && plain.contains(','))
        || (has_counts && plain.matches(',').count() == 4)
    {
        "a Larger than Life rule"
    } else if numbered('w') && plain[1..].chars().all(is_digit) {
        "a one-dimensional Wolfram rule"
    } else if numbered('g') || (has_counts && has_states) {
        "a Generations rule"
    } else if !has_counts || plain.ends_with("investigator") {
        "an unknown rule name, or a rule table"
    } else if plain.ends_with('h') {
        "a rule for the hexagonal neighbourhood"
    } else if ["l", "le", "lv"].iter().any(|ending| plain.ends_with(ending)) {
        "a rule for a triangular neighbourhood"
    } else if plain.ends_with('v') {
        "a rule for the von Neumann neighbourhood"
    } else if plain.contains(is_hensel) {
        "an isotropic non-totalistic rule"
    } else {
        return None;
    })
}

fn parse_grid(text: &str) -> Result<Grid, RuleError> {
    let suffix = excerpt(text);
    match super::suffix::parse(&without_case_or_spaces(text)) {
        Some(grid) => grid.map_err(|cause| RuleError::ImpossibleGrid { suffix, cause }),
        None => Err(RuleError::InvalidGrid { suffix }),
    }
}
