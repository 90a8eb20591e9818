//! What a rule that is not Life-like stands for. Each is made once and kept, so that a `Rule` can
//! be copied and compared as a pointer.

use super::ranged::Ranged;
use super::transitions::{Neighbourhood, Transitions};
use super::tree::DecisionTree;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::convert::Infallible;
use std::sync::LazyLock;

pub(super) const MAX_STATES: u16 = 256;

/// How the next state is found. Under the first two only state 1 is a neighbour, and any higher
/// state is a stage of dying.
#[derive(Clone, Copy)]
pub(crate) enum RuleKind {
    Block(Transitions),
    Ranged(&'static Ranged),
    Table(&'static DecisionTree),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    LifeLike,
    Isotropic,
    Hexagonal,
    VonNeumann,
    Map,
    Generations,
    LargerThanLife,
    Table,
}

impl Family {
    pub const fn name(self) -> &'static str {
        match self {
            Self::LifeLike => "Life-like",
            Self::Isotropic => "isotropic",
            Self::Hexagonal => "hexagonal",
            Self::VonNeumann => "von Neumann",
            Self::Map => "MAP",
            Self::Generations => "Generations",
            Self::LargerThanLife => "Larger than Life",
            Self::Table => "rule table",
        }
    }
}

pub(super) struct Definition {
    /// As Golly spells it.
    pub name: String,
    pub family: Family,
    pub states: u16,
    pub kind: RuleKind,
    pub neighbourhood: Neighbourhood,
    /// Of a table: its text, less what is only comment.
    pub table: Option<String>,
    /// Of a table, by state.
    pub colours: Vec<Option<[u8; 3]>>,
}

impl Definition {
    pub fn new(
        name: &str,
        family: Family,
        states: u16,
        kind: RuleKind,
        near: Neighbourhood,
    ) -> Self {
        let (name, colours) = (name.into(), Vec::new());
        Self { name, family, states, kind, neighbourhood: near, table: None, colours }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Interned(pub &'static Definition);

impl Interned {
    /// `text` must say everything about the rule.
    pub fn try_new<E>(
        text: &str,
        define: impl FnOnce() -> Result<Definition, E>,
    ) -> Result<Self, E> {
        static KNOWN: LazyLock<Mutex<FxHashMap<String, Interned>>> = LazyLock::new(Mutex::default);
        if let Some(&known) = KNOWN.lock().get(text) {
            return Ok(known);
        }
        // A table can take a second, and other threads keep the use of the map meanwhile.
        let definition = define()?;
        let mut known = KNOWN.lock();
        Ok(*known.entry(text.into()).or_insert_with(|| Self(Box::leak(Box::new(definition)))))
    }

    pub fn new(text: &str, define: impl FnOnce() -> Definition) -> Self {
        let Ok(interned) = Self::try_new(text, || Ok::<_, Infallible>(define()));
        interned
    }
}

impl PartialEq for Interned {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Interned {}

impl std::hash::Hash for Interned {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        std::ptr::hash(self.0, hasher);
    }
}

/// Kernels are cached by this text, and two tables may share a name.
impl std::fmt::Debug for Interned {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at {:p}", self.0.name, self.0)
    }
}
