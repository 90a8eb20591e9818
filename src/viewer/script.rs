//! Tours: captions, camera moves and speeds over the live board, read from `assets/tours`.

use super::presets::PRESETS;
use crate::engine::Soup;
use crate::io::library;
use crate::life::geometry::{CellPos, Edges};
use crate::life::pattern::{Cells, Pattern};
use crate::life::rule::Rule;
use crate::render::View;
use crate::session::{Origin, Speed};
use serde::Deserialize;
use std::sync::LazyLock;

macro_rules! tour_files {
    ($($name:literal),+) => { [$(include_str!(concat!("../../assets/tours/", $name, ".toml"))),+] };
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Tour {
    pub name: String,
    pub title: String,
    pub summary: String,
    #[serde(rename = "stop")]
    pub stops: Vec<Stop>,
}

/// One caption, and what happens under it. `docs/window.md` describes the fields.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stop {
    pub caption: String,
    pub seconds: f64,
    pub(super) board: Option<Setting>,
    pub(super) look: Option<[i64; 3]>,
    #[serde(default)]
    pub(super) fly: f64,
    #[serde(default)]
    pub(super) follow: bool,
    pub(super) speed: Option<Speed>,
    pub(super) until: Option<u64>,
    #[serde(default)]
    pub(super) view: View,
    #[serde(default)]
    pub(super) marks: bool,
    pub(super) butterfly: Option<[i64; 2]>,
    #[serde(default)]
    pub(super) rarest: bool,
    #[serde(default)]
    pub labels: Vec<(String, i64, i64)>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Setting {
    Grid(String),
    Patterns(Vec<(String, i64, i64)>),
    Gate(String, Vec<bool>),
    Soup(Soup),
    /// Its name, and for a soup the side and the seed.
    Preset(String, u32, u64),
}

pub(crate) fn tours() -> &'static [Tour] {
    static TOURS: LazyLock<[Tour; 7]> = LazyLock::new(|| {
        tour_files!("rules", "zoo", "soup", "butterfly", "computer", "worlds", "forever")
            .map(|text| toml::from_str(text).expect("the tours are valid"))
    });
    &*TOURS
}

impl Setting {
    pub fn origin(&self) -> Origin {
        let entry = |name: &str| library::find(name).expect("tours use patterns that exist");
        match self {
            Self::Grid(text) => {
                crate::io::format::read_text(text).expect("tours' grids are valid").into()
            }
            Self::Gate(name, inputs) => Origin::from_library(entry(name), inputs),
            Self::Soup(soup) => Origin::soup(
                *soup,
                Edges::Torus.grid(soup.width, soup.height).expect("tours' soups are small"),
                Rule::LIFE,
            ),
            Self::Preset(name, side, seed) => {
                let preset = PRESETS.iter().find(|preset| preset.name == name);
                preset.expect("tours use presets that exist").origin(*side, *seed)
            }
            Self::Patterns(placed) => {
                let mut cells = Cells::new();
                placed.iter().for_each(|(name, x, y)| {
                    cells.add(&entry(name).pattern().cells.translated(CellPos::new(*x, *y)))
                });
                Pattern { cells, ..Pattern::default() }.into()
            }
        }
    }
}
