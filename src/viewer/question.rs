//! A choice that the user must make before Teem does something that cannot be undone or guessed.

use super::command::{Command, FileCommand};
use super::documents::FilePurpose;
use super::source::Source;
use crate::io::files::read_error;
use crate::io::format::{B0Cells, ReadError};
use crate::io::printable::{printable, shown};
use std::path::PathBuf;

/// A question can always be cancelled, as well as answered.
pub(crate) struct Question {
    pub text: String,
    pub answers: Vec<Answer>,
}

pub(crate) struct Answer {
    pub label: String,
    pub(super) command: Command,
}

impl Question {
    pub(super) fn replace_file(purpose: FilePurpose, path: PathBuf) -> Self {
        Self {
            text: format!("{} already exists.", shown(&path)),
            answers: vec![Answer {
                label: "Replace it".into(),
                command: FileCommand::UseFile(purpose, path).into(),
            }],
        }
    }

    pub(super) fn quit(is_exporting: bool, autosave_fault: Option<String>) -> Self {
        let export = is_exporting.then(|| "An export is under way, and quitting drops it.".into());
        let edits = autosave_fault
            .map(|fault| format!("Quitting loses what you have not saved, because Teem {fault}."));
        Self {
            text: Vec::from_iter(export.into_iter().chain(edits)).join("\n"),
            answers: vec![Answer { label: "Quit anyway".into(), command: Command::QuitAnyway }],
        }
    }

    /// Returns the question whose answer would let `source` be read, if there is one.
    pub(super) fn about_reading(source: &Source, error: &anyhow::Error) -> Option<Self> {
        match read_error(error)? {
            ReadError::AmbiguousB0 => Some(Self::b0_cells(source)),
            ReadError::ChoiceOfPatterns { paths, .. } => Some(Self::zip_entry(source, paths)),
            _ => None,
        }
    }

    fn zip_entry(source: &Source, paths: &[String]) -> Self {
        let answer = |path: &String| {
            let source = Source::ZipEntry(Box::new(source.clone()), path.clone());
            Answer { label: printable(path), command: FileCommand::Open(source).into() }
        };
        Self {
            text: format!(
                "This zip archive holds {} patterns. Which one should open?",
                paths.len()
            ),
            answers: paths.iter().map(answer).collect(),
        }
    }

    fn b0_cells(source: &Source) -> Self {
        let answer = |label: &str, reading: B0Cells| {
            let source = Source::WithB0Cells(Box::new(source.clone()), reading);
            Answer { label: label.into(), command: FileCommand::Open(source).into() }
        };
        Self {
            text: "This is an odd generation of a rule with B0. Golly saves the dead cells of such a \
                   board, and early releases of Teem saved the live ones. Which does this file list?"
                .into(),
            answers: vec![
                answer("The dead cells", B0Cells::Inverted),
                answer("The live cells", B0Cells::AsWritten),
            ],
        }
    }
}
