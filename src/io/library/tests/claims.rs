//! The `claim` tables of `assets/library.toml`, which only the tests read.

use crate::io::library::{LibraryPattern, entries};
use crate::life::geometry::CellPos;
use serde::Deserialize;

/// What the catalogue claims about a pattern.
#[derive(Deserialize)]
pub struct Claim {
    /// The population at generation 0.
    pub cells: u64,
    #[serde(flatten)]
    pub behaviour: Behaviour,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Behaviour {
    /// The cells first come back after `period` generations, moved by `shift`.
    Repeats {
        period: u64,
        #[serde(default)]
        shift: CellPos,
    },
    /// From generation `from` on, the cells first come back after `period` generations.
    Cycles { from: u64, period: u64 },
    /// `lifespan` is the first generation with only still lifes, oscillators and leaving gliders.
    Settles { lifespan: u64, population: u64, gliders: u64 },
    /// From generation `from` on, each period adds `gain` cells. With a `shift`, the machine that
    /// stood at generation 0 moves by that much each period and stays whole.
    Grows { from: u64, period: u64, gain: u64, shift: Option<CellPos> },
    /// From generation `from` on, each period adds `extra_gain` more cells than the one before.
    Accelerates { from: u64, period: u64, extra_gain: u64 },
    /// At `generation` there is a copy of the pattern at each offset, and nothing else.
    Copies { generation: u64, offsets: Vec<CellPos> },
    /// The population at one generation, as Golly computes it.
    Reaches { generation: u64, population: u64 },
    /// A gate's outputs, for the inputs in counting order. Once settled it repeats with `period`.
    Computes { period: u64, outputs: Vec<u8> },
    /// It adds any two numbers of four bits. Once settled it repeats with `period`.
    Adds { period: u64 },
}

/// Returns every built-in pattern, with its claim as it is written.
pub fn claim_tables() -> Vec<(&'static LibraryPattern, toml::Value)> {
    let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/library.toml"));
    let catalogue: toml::Table = text.parse().unwrap();
    let tables = catalogue["pattern"].as_array().unwrap();
    entries().iter().zip(tables).map(|(entry, table)| (entry, table["claim"].clone())).collect()
}

pub fn claims() -> Vec<(&'static LibraryPattern, Claim)> {
    let parse = |(entry, table): (&'static LibraryPattern, toml::Value)| {
        (entry, table.try_into().unwrap_or_else(|error| panic!("{}: {error}", entry.name)))
    };
    claim_tables().into_iter().map(parse).collect()
}
