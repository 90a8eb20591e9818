//! Parses the value of `--tour`, and loads that tour.

use super::console::{warn, warn_of};
use crate::io::disk::InputFiles;
use crate::io::files;
use crate::io::format::ReadOptions;
use crate::io::printable::shown;
use crate::io::tables::RuleLoader;
use crate::session::Origin;
use crate::tour::{BUILT_IN, Script, Tour, tours};
use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(super) enum TourChoice {
    File(PathBuf),
    /// This RLE file holds a LifeViewer script.
    Script(PathBuf),
    BuiltIn(usize),
}

impl TourChoice {
    pub fn load(&self, inputs: &InputFiles) -> Result<Tour> {
        let options = |path: &Path| ReadOptions {
            tables: RuleLoader::beside(path, inputs),
            ..ReadOptions::default()
        };
        match self {
            Self::File(path) => {
                let tour = Tour::load(path, &options(path))?;
                warn_of(&tour.omissions);
                Ok(tour)
            }
            Self::Script(path) => {
                let mut loaded = files::load_with(path, &options(path))?;
                warn_of(&loaded.contents.omissions);
                loaded.pattern.place_on(loaded.pattern.grid)?;
                let script = Script::of(&loaded.pattern).with_context(|| {
                    format!(
                        "{} is no tour, because it has no LifeViewer script in [[ ]]",
                        shown(path)
                    )
                })?;
                if let Some(notice) = script.notice() {
                    warn(format!("warning: {notice}"));
                }
                Ok(script.tour(Origin::from(loaded).read_from(Some(path)).into()))
            }
            Self::BuiltIn(index) => Ok(Tour::clone(&*tours()[*index].load()?)),
        }
    }
}

/// Parses a built-in tour's name or a path. An existing file wins over a name. The help and the
/// shell completions list the names.
#[derive(Clone)]
pub(super) struct TourName;

impl TypedValueParser for TourName {
    type Value = TourChoice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<TourChoice, clap::Error> {
        if Path::new(value).is_file() || value.to_string_lossy().contains(['/', '\\', '.']) {
            let path = PathBuf::from(value);
            let is_rle = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("rle"));
            return Ok(if is_rle { TourChoice::Script(path) } else { TourChoice::File(path) });
        }
        let names = BUILT_IN.map(|(name, _)| name);
        let chosen = PossibleValuesParser::new(names).parse_ref(command, argument, value)?;
        Ok(TourChoice::BuiltIn(names.iter().take_while(|name| **name != chosen).count()))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(BUILT_IN.iter().map(|(name, _)| PossibleValue::new(name))))
    }
}
