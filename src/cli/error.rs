//! What the command line adds to the errors of the library.

use crate::engine::BoardError;
use crate::gpu::GpuError;
use crate::io::files::read_error;
use crate::io::format::ReadError;
use crate::render::export::ExportError;

/// The arguments parsed, but make no sense together. The exit status is then 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct UsageError(pub String);

/// Returns advice about flags to append to a message, because the library knows nothing of flags.
pub(super) fn hint_for(error: &anyhow::Error) -> &'static str {
    match read_error(error) {
        Some(ReadError::AmbiguousB0) => return ", or give --b0-cells",
        Some(ReadError::ChoiceOfPatterns { .. }) => return "\nChoose one with --entry.",
        _ => {}
    }
    let in_export = match error.downcast_ref() {
        Some(ExportError::Board(error)) => Some(error),
        _ => None,
    };
    match (error.downcast_ref().or(in_export), error.downcast_ref()) {
        (Some(BoardError::TooLarge { .. } | BoardError::Outgrown { .. }), _) => {
            "; --max-memory sets the cap"
        }
        (Some(BoardError::OutOfReach), _) => "; only --engine hashlife goes farther",
        (Some(BoardError::Gpu(GpuError::WrongAnswer(_))), _)
        | (_, Some(GpuError::WrongAnswer(_))) => " with --adapter or --backend",
        _ => "",
    }
}
