//! A pattern that has been read, and what else its file held.

use super::kind::Format;
use crate::life::pattern::Pattern;
use crate::life::rule::{Markings, Rule, RuleError};
use std::fmt;
use std::sync::Arc;

#[derive(Debug)]
pub(crate) struct Loaded {
    pub pattern: Pattern,
    pub contents: FileContents,
}

/// The facts about a file that decide whether it can be overwritten without loss.
#[derive(Clone, Debug, Default)]
pub(crate) struct FileContents {
    /// The format that the content is in, or `None` if Teem does not write that format.
    pub format: Option<Format>,
    /// The rule whose table the file carries. Saving under another rule would drop that table.
    pub table: Option<Rule>,
    pub omissions: Omissions,
    pub hidden_markings: Option<Arc<HiddenMarkings>>,
}

/// The markings of a History or Super file that was loaded under its base rule.
#[derive(Debug)]
pub(crate) struct HiddenMarkings {
    pub(super) markings: Markings,
    /// This has every state, but still the base rule.
    pub(super) pattern: Pattern,
}

impl HiddenMarkings {
    /// Returns the file's pattern under its full rule.
    pub fn shown(&self) -> Result<Pattern, RuleError> {
        Ok(Pattern { rule: self.markings.on(&self.pattern.rule)?, ..self.pattern.clone() })
    }
}

impl FileContents {
    /// Describes the file that Teem writes for `pattern` in `format`.
    pub fn written(pattern: &Pattern, format: Format) -> Self {
        let carries_table =
            matches!(format, Format::Rle | Format::Teem) && pattern.rule.table().is_some();
        Self {
            format: Some(format),
            table: carries_table.then(|| pattern.rule.clone()),
            ..Self::default()
        }
    }
}

/// A part of a file that Teem does not keep, and so cannot write again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Omission {
    OtherPattern { line: u64 },
    OtherText,
    HeaderFields,
    Markings,
    TableExtras,
    UndecodableText,
    Timeline,
    Comments,
    FileReferences,
}

impl fmt::Display for Omission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OtherPattern { .. } => "its other patterns",
            Self::OtherText => "the text around its pattern",
            Self::HeaderFields => "some fields of its header",
            Self::Markings => "the marking states of its History or Super rule",
            Self::TableExtras => "its rule table's description, comments or icons",
            Self::UndecodableText => "its characters that are not UTF-8",
            Self::Timeline => "its timeline",
            Self::Comments => "its comments",
            Self::FileReferences => "its references to other files",
        })
    }
}

/// The first omission of each kind, in the order of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Omissions(Vec<Omission>);

impl Omissions {
    pub fn add(&mut self, omission: Omission) {
        let kind = std::mem::discriminant(&omission);
        if !self.0.iter().any(|known| std::mem::discriminant(known) == kind) {
            self.0.push(omission);
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Omission> {
        self.0.iter().copied()
    }

    /// Returns the warning that the user must see on loading, if cells were left out.
    pub fn warning(&self) -> Option<String> {
        self.iter().find_map(|omission| match omission {
            Omission::OtherPattern { line } => Some(format!(
                "only one pattern was read; its text has a second pattern on line {line}"
            )),
            _ => None,
        })
    }
}
