//! What can be wrong with a rule.

use crate::life::geometry::GridError;

/// Why some text is not a rule that Teem runs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    #[error("`{rule}` is {family}")]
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
    #[error("{rule} cannot run on this board: {cause}")]
    UnsuitedGrid { rule: String, cause: &'static str },
    #[error("`{name}` is no rule that Teem knows, and there is no {name}.rule in {places}")]
    MissingTable { name: String, places: String },
    #[error("cannot read the rule table {path}: {cause}")]
    UnreadableTable { path: String, cause: String },
    #[error("the rule table {name}, line {line}: {cause}")]
    BrokenTable { name: String, line: u64, cause: String },
    #[error("the rule table {name} is too large: {cause}")]
    TableTooLarge { name: String, cause: &'static str },
}

pub(super) const UNKNOWN_NAME: &str = "no rule that Teem knows; a rule table needs its .rule file";

pub(super) const OLD_TABLE: &str = "a table or tree in Golly's old format; save it as a .rule \
    file, below the lines `@RULE name` and `@TABLE` or `@TREE`";

impl RuleError {
    /// For a `.table` or `.tree` file that was found in place of a `.rule` file.
    pub(crate) fn old_table(file_name: &str) -> Self {
        Self::UnsupportedRule { rule: excerpt(file_name), family: OLD_TABLE }
    }

    /// Whether the text may yet be the name of a table.
    pub(crate) fn is_unknown_name(&self) -> bool {
        matches!(self, Self::UnsupportedRule { family, .. } if *family == UNKNOWN_NAME)
    }
}

/// Text from a file is quoted short, and without anything that a terminal would act on.
pub(crate) fn excerpt(text: &str) -> String {
    let mut visible =
        text.chars().filter(|&c| c.is_ascii_graphic() || c.is_alphanumeric() || c == ' ');
    let start: String = visible.by_ref().take(60).collect();
    if visible.next().is_some() { start + "..." } else { start }
}
