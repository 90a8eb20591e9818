//! An origin is what a board starts from. A soup is kept as its recipe, and not as cells.

use crate::engine::{Board, BoardError, Context, Source};
use crate::io::collection::{Entry, Machine};
use crate::io::format::{HiddenMarkings, Loaded};
use crate::io::library::{Callout, LibraryPattern, LogicGate};
use crate::io::printable::shown;
use crate::life::geometry::Grid;
use crate::life::pattern::{Notes, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Clone)]
pub(crate) enum Start {
    Soup(SoupSpec),
    Pattern(Pattern),
}

impl Start {
    pub fn as_source(&self) -> Source<'_> {
        match self {
            Self::Soup(spec) => Source::Soup(spec),
            Self::Pattern(pattern) => Source::Pattern(pattern),
        }
    }
}

pub(crate) struct Origin {
    pub id: u64,
    pub start: Start,
    /// If the pattern is a logic gate, this holds its library entry and the values of its inputs.
    pub gate: Option<(&'static LibraryPattern, Vec<bool>)>,
    pub machine: Option<&'static Machine>,
    /// These point at the parts of a showpiece.
    pub callouts: &'static [Callout],
    /// This is the name of the file that the pattern was read from.
    pub file_name: Option<String>,
    /// These can be shown, if the pattern came from a file with markings that were left out.
    pub hidden_markings: Option<Arc<HiddenMarkings>>,
    /// In a comparison, one or three other boards run beside this one, from the same generation.
    pub beside: Vec<Arc<Origin>>,
}

/// The name and the comments that the user gave a board. They hold at every generation.
pub(crate) struct EditedNotes {
    pub id: u64,
    pub notes: Notes,
}

impl EditedNotes {
    pub fn new(notes: Notes) -> Arc<Self> {
        Arc::new(Self { id: next_id(), notes })
    }
}

/// Origins and edits draw their ids from one series.
pub(super) fn next_id() -> u64 {
    static ISSUED: AtomicU64 = AtomicU64::new(0);
    ISSUED.fetch_add(1, Relaxed)
}

impl From<Start> for Origin {
    fn from(start: Start) -> Self {
        Self {
            id: next_id(),
            start,
            gate: None,
            machine: None,
            callouts: &[],
            file_name: None,
            hidden_markings: None,
            beside: Vec::new(),
        }
    }
}

impl From<Pattern> for Origin {
    fn from(pattern: Pattern) -> Self {
        Start::Pattern(pattern).into()
    }
}

impl From<Loaded> for Origin {
    fn from(Loaded { pattern, contents }: Loaded) -> Self {
        Self { hidden_markings: contents.hidden_markings, ..pattern.into() }
    }
}

impl From<SoupSpec> for Origin {
    fn from(spec: SoupSpec) -> Self {
        Start::Soup(spec).into()
    }
}

impl Origin {
    pub fn soup(soup: Soup, grid: Grid, rule: Rule) -> Self {
        soup.on(grid, rule).into()
    }

    /// Starts from a library pattern. If that is a gate, missing `inputs` are 0.
    pub fn from_library(entry: &'static LibraryPattern, inputs: &[bool]) -> Self {
        let values =
            |count: usize| (0..count).map(|index| inputs.get(index) == Some(&true)).collect();
        let gate = entry.circuit.as_ref().map(|circuit| (entry, values(circuit.inputs.len())));
        Self { gate, callouts: &entry.callouts, ..entry.pattern_with_inputs(inputs).into() }
    }

    /// Starts from a pattern that was read from an entry of the collection.
    pub fn from_collection(entry: Entry, loaded: Loaded) -> Self {
        let machine = if let Entry::Machine(machine) = entry { Some(machine) } else { None };
        let origin = Self { machine, callouts: entry.callouts(&loaded.pattern), ..loaded.into() };
        origin.read_from(if let Entry::File(path) = entry { Some(path) } else { None })
    }

    pub fn build(&self, context: &Context, progress: &Progress) -> Result<Board, BoardError> {
        match &self.start {
            Start::Soup(spec) => Board::fill(context, spec, progress),
            Start::Pattern(pattern) => Board::load(context, pattern, progress),
        }
    }

    /// Lists this origin, and then those beside it.
    pub fn boards(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.beside.iter().map(Arc::as_ref))
    }

    pub fn generation(&self) -> u64 {
        match &self.start {
            Start::Soup(_) => 0,
            Start::Pattern(pattern) => pattern.generation,
        }
    }

    pub fn rule_and_grid(&self) -> (Rule, Grid) {
        match &self.start {
            Start::Soup(spec) => (spec.rule.clone(), spec.grid),
            Start::Pattern(pattern) => (pattern.rule.clone(), pattern.grid),
        }
    }

    pub fn circuit(&self) -> Option<&'static LogicGate> {
        self.gate.as_ref().and_then(|(entry, _)| entry.circuit.as_ref())
    }

    pub fn seed(&self) -> Option<u64> {
        match &self.start {
            Start::Soup(spec) => Some(spec.soup.seed),
            Start::Pattern(_) => None,
        }
    }

    pub fn read_from(self, file: Option<&Path>) -> Self {
        let file_name = file.and_then(Path::file_name).map(|name| shown(Path::new(name)));
        Self { file_name, ..self }
    }

    /// Returns the pattern's own name, or else its file's name.
    pub fn name(&self) -> Option<String> {
        self.name_after(None)
    }

    /// Returns the name of a board that began here, and whose notes may have been edited.
    pub(super) fn name_after(&self, edited: Option<&EditedNotes>) -> Option<String> {
        let own = match (edited, &self.start) {
            (Some(edited), _) => edited.notes.name.clone(),
            (None, Start::Pattern(pattern)) => pattern.notes.name.clone(),
            (None, Start::Soup(_)) => self.notes().name,
        };
        own.filter(|name| !name.trim().is_empty()).or_else(|| self.file_name.clone())
    }

    pub fn notes(&self) -> Notes {
        match &self.start {
            Start::Pattern(pattern) => pattern.notes.clone(),
            Start::Soup(SoupSpec { soup, shaping, .. }) => {
                let Soup { width, height, seed, .. } = soup;
                let percent = soup.percent();
                Notes {
                    name: Some(format!("{width}x{height} {} at {percent}%", shaping.noun())),
                    comments: vec![format!("Seed {seed}")],
                    ..Notes::default()
                }
            }
        }
    }

    pub(super) fn notes_after(&self, edited: Option<&EditedNotes>) -> Notes {
        edited.map_or_else(|| self.notes(), |edited| edited.notes.clone())
    }

    pub(super) fn memory_bytes(&self) -> u64 {
        match &self.start {
            Start::Soup(_) => 0,
            Start::Pattern(pattern) => pattern.cells.memory_bytes(),
        }
    }
}
