//! What the command line adds to the errors of the library.

use crate::engine::BoardError;
use crate::gpu::GpuError;
use crate::io::files::read_error;
use crate::io::format::ReadError;
use crate::io::printable::printable;
use crate::render::export::ExportError;

/// The arguments parsed, but make no sense together. The exit status is then 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct UsageError(pub String);

/// Returns advice about flags to append to a message, because the library knows nothing of flags.
pub(super) fn hint_for(error: &anyhow::Error) -> String {
    match read_error(error) {
        Some(ReadError::AmbiguousB0) => return ", or give --b0-cells".into(),
        Some(ReadError::ChoiceOfPatterns { paths, .. }) => {
            let lines = paths.iter().map(|path| format!("\n  {}", printable(path)));
            return format!("; choose one with --entry:{}", String::from_iter(lines));
        }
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
    .into()
}
