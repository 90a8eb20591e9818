//! Times Golly's QuickLife on the same cells.

use super::{Bench, quickest, seconds};
use crate::session::Origin;
use anyhow::{Result, ensure};
use std::path::Path;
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
    quickest(runs, || {
        seconds(|| {
            let ran = command.output()?;
            ensure!(
                ran.status.success(),
                "bgolly failed: {}",
                String::from_utf8_lossy(&ran.stderr)
            );
            Ok(())
        })
    })
}

impl Bench<'_> {
    /// Without the time that it takes to start and load. `None` if Golly is not installed.
    pub(super) fn quicklife_seconds(
        &self,
        origin: &Origin,
        generations: u64,
        runs: u32,
    ) -> Result<Option<f64>> {
        if !self.has_golly {
            return Ok(None);
        }
        let path = self.path("golly.rle");
        crate::files::save(&self.board(origin)?.read_pattern()?, &path)?;
        Ok(Some(
            command_seconds(&path, generations, None, runs)? - command_seconds(&path, 0, None, 3)?,
        ))
    }
}
