//! Times Golly's QuickLife on the same cells.

use super::{Bench, quickest, seconds};
use crate::session::Origin;
use anyhow::Result;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(super) fn is_installed() -> bool {
    Command::new("bgolly").output().is_ok()
}

/// The whole command, with loading, and with saving if there is an `output`.
pub(super) fn command_seconds(
    input: &Path,
    generations: u64,
    output: Option<&Path>,
    runs: u32,
) -> Result<f64> {
    let mut command = Command::new("bgolly");
    command.args(["-q", "-q", "-a", "QuickLife", "-m", &generations.to_string()]);
    if let Some(output) = output {
        command.arg("-o").arg(output);
    }
    command.arg(input);
    quickest(runs, || seconds(|| super::output_of(&mut command).map(drop)))
}

/// A file for QuickLife to run.
pub(super) struct QuickLife {
    path: PathBuf,
    loading_seconds: f64,
}

impl QuickLife {
    /// Without the time that it takes to start and load.
    pub fn seconds(&self, generations: u64) -> Result<f64> {
        Ok(command_seconds(&self.path, generations, None, 1)? - self.loading_seconds)
    }
}

impl Bench<'_> {
    /// `None` if Golly is not installed.
    pub(super) fn quicklife(&self, origin: &Origin) -> Result<Option<QuickLife>> {
        if !self.has_golly {
            return Ok(None);
        }
        let path = self.path("golly.rle");
        crate::io::files::save(&self.board(origin)?.read_pattern()?, &path)?;
        let [loading_seconds] = super::in_turns(3, [&mut || command_seconds(&path, 0, None, 1)])?;
        Ok(Some(QuickLife { path, loading_seconds }))
    }
}
