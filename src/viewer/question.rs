//! A choice that the user must make before Teem does something that cannot be undone or guessed.

use super::command::{Command, FileCommand};
use super::documents::FilePurpose;
use super::source::Source;
use crate::io::format::B0Cells;
use crate::io::printable::shown;
use std::path::PathBuf;

/// A question can always be cancelled, as well as answered.
pub(crate) struct Question {
    pub text: String,
    pub answers: Vec<Answer>,
}

pub(crate) struct Answer {
    pub label: &'static str,
    pub(super) command: Command,
}

impl Question {
    pub(super) fn replace_file(purpose: FilePurpose, path: PathBuf) -> Self {
        Self {
            text: format!("{} already exists.", shown(&path)),
            answers: vec![Answer {
                label: "Replace it",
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
            answers: vec![Answer { label: "Quit anyway", command: Command::QuitAnyway }],
        }
    }

    pub(super) fn b0_cells(source: &Source) -> Self {
        let answer = |label: &'static str, reading: B0Cells| {
            let source = Source::WithB0Cells(Box::new(source.clone()), reading);
            Answer { label, command: FileCommand::Open(source).into() }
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
