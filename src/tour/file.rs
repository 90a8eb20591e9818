//! The structure of a tour's TOML file. `docs/tours.md` describes the fields, and none may be
//! renamed or removed.

use crate::life::geometry::Edges;
use crate::life::soup::{SoupImage, SoupShape, Symmetry};
use crate::render::View;
use crate::session::Speed;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use std::ops::Not;
use std::sync::Arc;
use toml::{Spanned, Value};

pub(super) const VERSION: u32 = 2;

/// An optional value, with its position in the text for error messages.
pub(super) type Located<T> = Option<Spanned<T>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TourToml {
    pub version: Option<u32>,
    pub name: Located<String>,
    pub title: Located<String>,
    pub summary: Located<String>,
    pub stop: Vec<Spanned<StopToml>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StopToml {
    pub caption: Located<String>,
    pub seconds: Located<f64>,
    #[serde(skip_serializing_if = "Not::not")]
    pub wait: bool,
    pub generation: Located<u64>,
    pub speed: Located<Speed>,
    pub until: Located<u64>,
    pub look: Located<Vec<Value>>,
    pub fly: Located<f64>,
    #[serde(skip_serializing_if = "Not::not")]
    pub follow: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub rarest: bool,
    pub view: View,
    pub palette: Located<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub marks: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub counters: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub scale: bool,
    pub labels: Located<Vec<TextAtCell>>,
    pub butterfly: Located<FixedList<[i64; 2]>>,
    pub parted: Located<u64>,
    pub board: Located<BoardToml>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub beside: Vec<Spanned<BoardToml>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edit: Vec<Spanned<EditToml>>,
}

/// A piece of a long file that begins in the middle of a stop.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Continuation {
    pub stop: StopTables,
}

/// The fields of a stop that can have headers of their own.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StopTables {
    pub board: Located<BoardToml>,
    pub beside: Vec<Spanned<BoardToml>>,
    pub edit: Vec<Spanned<EditToml>>,
}

/// A label or a pattern's name, followed by x and y.
pub(super) type TextAtCell = FixedList<(String, i64, i64)>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BoardToml {
    pub rule: Located<String>,
    pub table: Located<String>,
    pub grid: Located<String>,
    pub snapshot: Located<String>,
    pub file: Located<String>,
    pub collection: Located<String>,
    pub patterns: Located<Vec<TextAtCell>>,
    pub gate: Located<FixedList<(String, Vec<bool>)>>,
    pub preset: Located<FixedList<(String, u32, u64)>>,
    pub soup: Located<SoupToml>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SoupToml {
    pub width: u32,
    pub height: u32,
    pub density: f64,
    pub seed: u64,
    pub edges: Option<Edges>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub all_states: bool,
    pub shape: Option<SoupShape>,
    pub symmetry: Option<Symmetry>,
    pub image: Option<Arc<SoupImage>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EditToml {
    pub generation: Option<u64>,
    pub rule: Located<String>,
    pub table: Located<String>,
    pub grid: Located<String>,
    pub snapshot: Located<String>,
}

/// A list of a fixed length. A plain tuple or array would silently ignore extra items.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct FixedList<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for FixedList<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?.try_into();
        value.map(Self).map_err(|error| D::Error::custom(error.message()))
    }
}
