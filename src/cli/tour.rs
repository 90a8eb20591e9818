//! Parses the value of `--tour`, and loads that tour.

use super::console::warn_of;
use crate::io::disk::InputFiles;
use crate::io::format::ReadOptions;
use crate::io::tables::RuleLoader;
use crate::tour::{BUILT_IN, Tour, tours};
use anyhow::Result;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

#[derive(Clone)]
pub(super) enum TourChoice {
    File(PathBuf),
    BuiltIn(usize),
}

impl TourChoice {
    pub fn load(&self, inputs: &InputFiles) -> Result<Tour> {
        match self {
            Self::File(path) => {
                let tables = RuleLoader::beside(path, inputs);
                let tour = Tour::load(path, &ReadOptions { tables, ..ReadOptions::default() })?;
                warn_of(&tour.omissions);
                Ok(tour)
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
            return Ok(TourChoice::File(value.into()));
        }
        let names = BUILT_IN.map(|(name, _)| name);
        let chosen = PossibleValuesParser::new(names).parse_ref(command, argument, value)?;
        Ok(TourChoice::BuiltIn(names.iter().take_while(|name| **name != chosen).count()))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(BUILT_IN.iter().map(|(name, _)| PossibleValue::new(name))))
    }
}
