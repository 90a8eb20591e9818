//! Writes the results of commands to files, or to standard output if the path is `-`.

use super::arguments::RunArguments;
use super::board::BoardSource;
use super::console::{Console, warn, with_bar};
use super::error::UsageError;
use crate::io::disk;
use crate::io::disk::{AtomicFile, InputFiles};
use crate::io::files::{self};
use crate::io::format::{self, Format};
use crate::io::printable::shown;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// A file that a flag asks for. The path is `None` if the flag was not given.
pub(super) struct Output<'a> {
    pub flag: &'static str,
    pub path: Option<&'a Path>,
}

/// Refuses outputs that would replace one of the `inputs`, or each other.
pub(super) fn check_apart(outputs: &[Output], inputs: &InputFiles) -> Result<()> {
    let mut earlier: Vec<(&str, &Path)> = Vec::new();
    for &Output { flag, path } in outputs {
        let Some(path) = path else { continue };
        // The shell may have redirected standard output to a file.
        let path = if is_dash(path) { Path::new("/dev/stdout") } else { path };
        let role = match earlier.iter().find(|(_, other)| disk::is_same(path, other)) {
            Some((other_flag, _)) => format!("the file of {other_flag} too"),
            None if inputs.includes(path) => "one of this command's inputs".into(),
            None => {
                earlier.push((flag, path));
                continue;
            }
        };
        bail!(UsageError(format!("{} is {role}; give {flag} another", shown(path))));
    }
    Ok(())
}

/// Refuses the outputs of `teem run` that would lose anything. `--out` may advance the pattern's
/// own file, as Save does in the window, if that file holds nothing but the pattern.
pub(super) fn check_run(arguments: &RunArguments, source: &BoardSource) -> Result<()> {
    let csv = arguments.csv.as_deref();
    let mut out = arguments.out.as_deref();
    let dashes = [csv, out].into_iter().flatten().filter(|path| is_dash(path)).count();
    ensure!(
        dashes + usize::from(arguments.print) <= 1,
        UsageError("only one of --print, --csv - and --out - can use standard output".into())
    );
    if let Some(file) = &source.file
        && out.take_if(|out| disk::is_same(out, &file.path)).is_some()
        && let Some(overwrite_problem) =
            file.overwrite_problem_for(&source.origin.rule_and_grid().0)
    {
        bail!(UsageError(format!("{overwrite_problem}; give --out another file")));
    }
    let outputs = [
        Output { flag: "--out", path: out },
        Output { flag: "--csv", path: csv },
        Output { flag: "--plot", path: arguments.plot.as_deref() },
    ];
    check_apart(&outputs, &arguments.board.inputs)
}

/// A table that is written line by line.
pub(super) enum Csv<'a> {
    StandardOutput,
    File(&'a Path, AtomicFile),
    /// Each line reaches the file at once. An existing file is kept until the first line comes.
    Growing(&'a Path, Option<File>),
}

impl<'a> Csv<'a> {
    pub fn create(path: &'a Path) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self::StandardOutput);
        }
        Ok(Self::File(path, AtomicFile::create(path).with_context(|| cannot_write(path))?))
    }

    pub fn growing(path: &'a Path) -> Result<Self> {
        Ok(match Self::create(path)? {
            Self::File(_, file) if !file.is_stream() => Self::Growing(path, None),
            // A pipe stays open, because closing it would end its reader.
            stream => stream,
        })
    }

    pub fn line(&mut self, text: std::fmt::Arguments, console: &mut Console) -> Result<()> {
        match self {
            Self::StandardOutput => console.line(text),
            Self::File(path, file) => writeln!(file, "{text}").with_context(|| cannot_write(path)),
            Self::Growing(path, file) => {
                let mut add = || {
                    let file = match file {
                        Some(file) => file,
                        None => file.insert(File::create(&path)?),
                    };
                    file.write_all(format!("{text}\n").as_bytes())
                };
                add().with_context(|| cannot_write(path))
            }
        }
    }

    pub fn commit(self, console: &mut Console) -> Result<()> {
        match self {
            Self::StandardOutput | Self::Growing(..) => console.flush(),
            Self::File(path, file) => file.commit().with_context(|| cannot_write(path)),
        }
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// The place where `--out` saves the last generation.
pub(super) enum Target {
    StandardOutput,
    File(PathBuf, Format),
}

impl Target {
    /// Fails now if the file cannot be written, and not after a long run.
    pub fn checked(path: &Path) -> Result<Self> {
        if is_dash(path) {
            return Ok(Self::StandardOutput);
        }
        Ok(Self::File(path.into(), files::check_target(path)?))
    }

    pub fn name(&self) -> String {
        match self {
            Self::StandardOutput => "standard output".into(),
            Self::File(path, _) => shown(path),
        }
    }

    pub fn save(&self, pattern: &Pattern, console: &mut Console) -> Result<()> {
        let progress = Progress::default();
        let Self::File(path, format) = self else {
            console.stream(|output| format::write(pattern, Format::Rle, output, &progress))?;
            return console.flush();
        };
        let save =
            |path| with_bar("Saving", &progress, || files::save_with(pattern, path, &progress));
        if let Some(why_unwritable) = format::why_unwritable(pattern, *format) {
            let extension = if format::needs_tree(pattern, Format::Rle) { "mc" } else { "rle" };
            let fallback = files::free_name_beside(path, extension);
            save(&fallback)?;
            bail!(
                "generation {} {why_unwritable} for the format of {}, so it was saved to {}",
                pattern.generation,
                shown(path),
                shown(&fallback)
            );
        }
        save(path)?;
        if let Some(lost) = format::losses(pattern, *format) {
            warn(format!("note: {lost}"));
        }
        Ok(())
    }
}
