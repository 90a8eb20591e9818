//! What can be wrong with a rule.

use crate::life::geometry::GridError;

/// Why some text is not a rule that Teem runs.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// The text is of a family that Teem does not run, or is an unknown name.
    #[error("`{rule}` is {family}")]
    UnsupportedRule {
        /// The start of the text that was given.
        rule: String,
        /// A description of what the text is.
        family: &'static str,
    },
    /// The text is a malformed rule string.
    #[error("`{rule}` is not a valid rule: {cause}")]
    InvalidRule {
        /// The start of the text that was given.
        rule: String,
        /// What is wrong with it.
        cause: &'static str,
    },
    /// The suffix is not written as a grid.
    #[error(
        "`:{suffix}` is not a valid grid: write it like :T30,20, :T30+5,20, :P30,20, :K30*,20, :C30,20 or :S30"
    )]
    InvalidGrid {
        /// The text after the colon.
        suffix: String,
    },
    /// The suffix is written as a grid, but no such grid exists.
    #[error("`:{suffix}` is not a valid grid: {cause}")]
    ImpossibleGrid {
        /// The text after the colon.
        suffix: String,
        /// What is wrong with its size or shift.
        cause: GridError,
    },
    /// The text has a grid suffix, but only a rule was expected.
    #[error("only a rule is expected here: leave out the grid suffix `:{suffix}`")]
    UnexpectedGrid {
        /// The text after the colon.
        suffix: String,
    },
    /// The rule and the grid are both valid, but cannot be used together.
    #[error("{rule} cannot run on this board: {cause}")]
    UnsuitedGrid {
        /// The rule, as it displays.
        rule: String,
        /// What the rule needs of a grid.
        cause: &'static str,
    },
    /// The name is not built in, and no `.rule` file has it.
    #[error("`{name}` is no rule that Teem knows, and there is no {name}.rule in {places}")]
    MissingTable {
        /// The name that was given.
        name: String,
        /// The folders that were searched.
        places: String,
    },
    /// A `.rule` file could not be read.
    #[error("cannot read the rule table {path}: {cause}")]
    UnreadableTable {
        /// The file's path, in quotes.
        path: String,
        /// Why reading failed.
        cause: String,
    },
    /// A rule table has a syntax error.
    #[error("the rule table {name}, line {line}: {cause}")]
    BrokenTable {
        /// The table's name.
        name: String,
        /// The line of the error, numbered from 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// A rule table passes a limit on its size, or on the work of compiling it.
    #[error("the rule table {name} is too large: {cause}")]
    TableTooLarge {
        /// The table's name.
        name: String,
        /// The limit that it passes.
        cause: &'static str,
    },
}

pub(super) const UNKNOWN_NAME: &str = "no rule that Teem knows; a rule table needs its .rule file";

pub(super) const OLD_TABLE: &str = "a table or tree in Golly's old format; save it as a .rule \
    file, below the lines `@RULE name` and `@TABLE` or `@TREE`";

impl RuleError {
    /// Returns the error for a `.table` or `.tree` file that was found in place of a `.rule` file.
    pub(crate) fn old_table(file_name: &str) -> Self {
        Self::UnsupportedRule { rule: excerpt(file_name), family: OLD_TABLE }
    }

    /// Says whether the text could still be the name of a table.
    pub(crate) fn is_unknown_name(&self) -> bool {
        matches!(self, Self::UnsupportedRule { family, .. } if *family == UNKNOWN_NAME)
    }
}

/// Shortens text from a file for a message, and removes anything that a terminal would act on.
pub(crate) fn excerpt(text: &str) -> String {
    let mut visible =
        text.chars().filter(|&c| c.is_ascii_graphic() || c.is_alphanumeric() || c == ' ');
    let start: String = visible.by_ref().take(60).collect();
    if visible.next().is_some() { start + "..." } else { start }
}
