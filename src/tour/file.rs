//! A tour's TOML, field by field. `docs/tours.md` describes them, and none may be renamed or removed.

use crate::life::geometry::Edges;
use crate::render::View;
use crate::session::Speed;
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use std::ops::Not;
use toml::{Spanned, Value};

pub(super) const VERSION: u32 = 1;

/// A value that may be left out, with its place in the text.
pub(super) type Field<T> = Option<Spanned<T>>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TourEntry {
    pub version: Option<u32>,
    pub name: Field<String>,
    pub title: Field<String>,
    pub summary: Field<String>,
    pub stop: Vec<Spanned<StopEntry>>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct StopEntry {
    pub caption: Field<String>,
    pub seconds: Field<f64>,
    #[serde(skip_serializing_if = "Not::not")]
    pub wait: bool,
    pub generation: Field<u64>,
    pub speed: Field<Speed>,
    pub until: Field<u64>,
    pub look: Field<Vec<Value>>,
    pub fly: Field<f64>,
    #[serde(skip_serializing_if = "Not::not")]
    pub follow: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub rarest: bool,
    pub view: View,
    pub palette: Field<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub marks: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub counters: bool,
    pub labels: Field<Vec<Placed>>,
    pub butterfly: Field<Exactly<[i64; 2]>>,
    pub parted: Field<u64>,
    pub board: Field<BoardEntry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub beside: Vec<Spanned<BoardEntry>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edit: Vec<Spanned<EditEntry>>,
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
    pub board: Field<BoardEntry>,
    pub beside: Vec<Spanned<BoardEntry>>,
    pub edit: Vec<Spanned<EditEntry>>,
}

/// A text, and a cell.
pub(super) type Placed = Exactly<(String, i64, i64)>;

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct BoardEntry {
    pub rule: Field<String>,
    pub table: Field<String>,
    pub grid: Field<String>,
    pub snapshot: Field<String>,
    pub file: Field<String>,
    pub patterns: Field<Vec<Placed>>,
    pub gate: Field<Exactly<(String, Vec<bool>)>>,
    pub preset: Field<Exactly<(String, u32, u64)>>,
    pub soup: Field<SoupEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SoupEntry {
    pub width: u32,
    pub height: u32,
    pub density: f64,
    pub seed: u64,
    pub edges: Option<Edges>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub all_states: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct EditEntry {
    pub generation: Option<u64>,
    pub rule: Field<String>,
    pub table: Field<String>,
    pub grid: Field<String>,
    pub snapshot: Field<String>,
}

/// A list of a fixed length. Read directly, one that is too long would be cut short unnoticed.
#[derive(Serialize)]
#[serde(transparent)]
pub(super) struct Exactly<T>(pub T);

impl<'de, T: DeserializeOwned> Deserialize<'de> for Exactly<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?.try_into();
        value.map(Self).map_err(|error| D::Error::custom(error.message()))
    }
}
