//! Where `teem run` puts its log and its result: in files, or for `-` on standard output.

use super::UsageError;
use super::arguments::RunArguments;
use super::console::{Console, warn, with_bar};
use crate::io::files::{self, AtomicFile, shown};
use crate::io::format::{self, Format};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// Refuses outputs that would overwrite the input or each other.
pub(super) fn check_apart(arguments: &RunArguments) -> Result<()> {
    let (csv, out) = (arguments.csv.as_deref(), arguments.out.as_deref());
    let dashes = [csv, out].into_iter().flatten().filter(|path| is_dash(path)).count();
    ensure!(
        dashes + usize::from(arguments.print) <= 1,
        UsageError("only one of --print, --csv - and --out - can use standard output".into())
    );
    let Some(csv) = csv.map(|csv| or_device(csv, "/dev/stdout")) else { return Ok(()) };
    let input = arguments.board.pattern.as_deref().map(|input| or_device(input, "/dev/stdin"));
    for (other, role) in [
        (input.filter(|input| input.is_file()), "the pattern's own file"),
        (out.map(|out| or_device(out, "/dev/stdout")), "the file of --out too"),
    ] {
        ensure!(
            !other.is_some_and(|other| files::is_same(csv, other)),
            UsageError(format!("{} is {role}; give --csv another", shown(csv)))
        );
    }
    Ok(())
}

/// The shell may have joined `-` to a file.
fn or_device<'a>(path: &'a Path, device: &'a str) -> &'a Path {
    if is_dash(path) { Path::new(device) } else { path }
}

/// A table, line by line.
pub(super) enum Csv<'a> {
    StandardOutput,
    File(&'a Path, AtomicFile),
    /// Each line is in the file at once. An old file stays until there is a first.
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
            // Opening a pipe twice would send its reader away.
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

/// Where the last generation goes.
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
        if let Some(obstacle) = format::obstacle(pattern, *format) {
            let extension = if format::needs_tree(pattern, Format::Rle) { "mc" } else { "rle" };
            let stand_in = files::free_name_beside(path, extension);
            save(&stand_in)?;
            bail!(
                "generation {} {obstacle} for the format of {}, so it was saved to {}",
                pattern.generation,
                shown(path),
                shown(&stand_in)
            );
        }
        save(path)?;
        format::losses(pattern, *format).into_iter().for_each(|lost| warn(format!("note: {lost}")));
        Ok(())
    }
}
