//! The best machines of Golly's collection, which `assets/machines.toml` describes.

use super::patterns::file_named;
use crate::io::library::Callout;
use serde::Deserialize;
use std::path::PathBuf;
use std::sync::LazyLock;

const CATALOGUE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/machines.toml"));

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Machine {
    /// This is the file's name without its extension, since versions of Golly move their files about.
    pub name: String,
    #[serde(skip)]
    pub path: PathBuf,
    pub title: String,
    pub description: String,
    /// The callouts suit the file only while it has this many cells.
    pub cells: u64,
    /// The generations a second in a close view, if it needs more than most do.
    pub speed: Option<f64>,
    /// Whether the camera should keep all of it in view as it grows.
    #[serde(default)]
    pub grows: bool,
    pub callouts: Vec<Callout>,
}

#[derive(Deserialize)]
struct Catalogue {
    machine: Vec<Machine>,
}

/// Returns the machines that are installed.
pub(crate) fn machines() -> &'static [Machine] {
    static INSTALLED: LazyLock<Vec<Machine>> = LazyLock::new(|| {
        let Catalogue { machine } = toml::from_str(CATALOGUE).expect("the embedded list is valid");
        let locate = |it: Machine| Some(Machine { path: file_named(&it.name)?.into(), ..it });
        machine.into_iter().filter_map(locate).collect()
    });
    &INSTALLED
}
