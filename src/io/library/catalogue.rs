//! The descriptions of the built-in patterns, and their cells.

use super::callout::Callout;
use super::gate::LogicGate;
use super::kind::PatternKind;
use crate::io::format::read_text;
use crate::life::geometry::CellPos;
use crate::life::pattern::{Notes, Pattern};
use include_dir::{Dir, File, include_dir};
use serde::Deserialize;
use std::sync::LazyLock;

const CATALOGUE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/library.toml"));
static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets/patterns");

/// One built-in pattern.
#[derive(Debug, Deserialize)]
pub(crate) struct LibraryPattern {
    /// The name is in lower case with hyphens. The cells are in `NAME.rle`.
    pub name: String,
    pub title: String,
    pub kind: PatternKind,
    pub description: String,
    pub discoverer: Option<String>,
    pub year: Option<u16>,
    /// A speed that shows the pattern well, in generations a second.
    pub speed: f64,
    pub circuit: Option<LogicGate>,
    #[serde(default)]
    pub callouts: Vec<Callout>,
    /// The census uses this to recognise a gun or a puffer.
    pub engine: Option<Mechanism>,
    /// Other names that [`find`] takes.
    #[serde(default)]
    pub aliases: Vec<String>,
}

/// The period and the displacement of the working part of a gun or a puffer.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Mechanism {
    pub period: u32,
    #[serde(default)]
    pub shift: CellPos,
}

#[derive(Deserialize)]
pub(super) struct Catalogue {
    pub showpieces: Vec<String>,
    pattern: Vec<LibraryPattern>,
}

pub(super) static PARSED: LazyLock<Catalogue> =
    LazyLock::new(|| toml::from_str(CATALOGUE).expect("the embedded catalogue is valid"));

/// Returns every built-in pattern, grouped by kind in the order of [`PatternKind::ALL`].
pub(crate) fn entries() -> &'static [LibraryPattern] {
    &PARSED.pattern
}

impl LibraryPattern {
    /// Says whether it travels or grows, so that a camera should follow it.
    pub fn moves_or_grows(&self) -> bool {
        !matches!(
            self.kind,
            PatternKind::StillLife
                | PatternKind::Oscillator
                | PatternKind::Gun
                | PatternKind::Logic
        )
    }

    /// Returns the pattern at generation 0. A logic gate has all its inputs at 0.
    pub fn pattern(&self) -> Pattern {
        let text = FILES.get_file(format!("{}.rle", self.name)).and_then(File::contents_utf8);
        let text = text.expect("every entry has an embedded file");
        let notes = Notes {
            name: Some(self.title.clone()),
            author: self.discoverer.clone(),
            comments: vec![self.description.clone()],
        };
        Pattern { notes, ..read_text(text).expect("the embedded patterns are valid") }
    }

    /// Returns the pattern with one value for each input of its logic gate. Missing values are 0.
    pub fn pattern_with_inputs(&self, values: &[bool]) -> Pattern {
        let mut pattern = self.pattern();
        if let Some(circuit) = &self.circuit {
            circuit.unblock(&mut pattern.cells, values);
        }
        pattern
    }
}
