//! The definition of a rule that is not Life-like. It is shared between the clones of a `Rule`, and
//! freed with the last of them.

use super::decision_tree::DecisionTree;
use super::ranged::Ranged;
use super::table_circuit::TableCircuit;
use super::transitions::{Neighbourhood, Transitions};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

pub(super) const MAX_STATES: u16 = 256;

/// This many tables are kept after their last use, because one can take a second to compile. It is
/// more than the presets need.
const MAX_CACHED: usize = 32;

/// How a rule finds the next state. Under `Block` and `Ranged`, only state 1 counts as a live
/// neighbour, and any higher state is a stage of dying.
#[derive(Clone)]
pub(crate) enum RuleKind {
    Block(Transitions),
    Ranged(Arc<Ranged>),
    Table(Arc<DecisionTree>),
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
    /// JvN29, Nobili32 and Hutton32.
    Constructor,
    /// History and Super, with all their states.
    Marked,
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
            Self::Constructor => "von Neumann constructor",
            Self::Marked => "History or Super",
        }
    }
}

pub(super) struct Definition {
    /// The name as Golly writes it.
    pub name: String,
    pub family: Family,
    pub states: u16,
    pub kind: RuleKind,
    pub neighbourhood: Neighbourhood,
    /// If the rule is a table, this is its text without the comments.
    pub table: Option<String>,
    /// A small table with more than two states is also compiled into gates.
    pub table_circuit: Option<TableCircuit>,
    /// This is false if an empty cell is known never to come to life.
    pub can_spread: bool,
    /// The colour of each state, if the rule gives one.
    pub colours: Vec<Option<[u8; 3]>>,
}

impl Definition {
    /// Returns a definition with two states and no table.
    pub fn new(name: String, family: Family, kind: RuleKind, neighbourhood: Neighbourhood) -> Self {
        Self {
            name,
            family,
            states: 2,
            kind,
            neighbourhood,
            table: None,
            table_circuit: None,
            can_spread: true,
            colours: Vec::new(),
        }
    }

    /// Returns the definition of a rule that follows a decision tree.
    pub fn of_tree(
        name: String,
        family: Family,
        tree: DecisionTree,
        neighbourhood: Neighbourhood,
    ) -> Self {
        let states = tree.states as u16;
        let can_spread = tree.has_births();
        let (table_circuit, kind) = match states {
            2 => (None, RuleKind::Block(tree.transitions())),
            _ => (TableCircuit::of(&tree), RuleKind::Table(Arc::new(tree))),
        };
        Self { states, table_circuit, can_spread, ..Self::new(name, family, kind, neighbourhood) }
    }

    /// Returns the text that says everything about the rule.
    fn text(&self) -> &str {
        self.table.as_ref().unwrap_or(&self.name)
    }
}

/// A definition that is cheap to clone and to hash. Two are equal if their texts are.
#[derive(Clone)]
pub(super) struct SharedDefinition(Arc<Hashed>);

struct Hashed {
    text_hash: u64,
    definition: Definition,
}

impl SharedDefinition {
    pub fn new(definition: Definition) -> Self {
        let text_hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(definition.text());
        Self(Arc::new(Hashed { text_hash, definition }))
    }

    /// Returns the cached definition of `text`, or else the one that `define` makes.
    pub fn cached<E>(
        text: &str,
        define: impl FnOnce() -> Result<Definition, E>,
    ) -> Result<Self, E> {
        static RECENT: Mutex<VecDeque<SharedDefinition>> = Mutex::new(VecDeque::new());
        let cached = {
            let mut recent = RECENT.lock();
            let index = recent.iter().position(|cached| cached.get().text() == text);
            index.and_then(|index| recent.remove(index))
        };
        // The cache is not locked while a table compiles, so that other threads can use it.
        let shared = match cached {
            Some(shared) => shared,
            None => Self::new(define()?),
        };
        let mut recent = RECENT.lock();
        recent.push_front(shared.clone());
        recent.truncate(MAX_CACHED);
        Ok(shared)
    }

    pub fn get(&self) -> &Definition {
        &self.0.definition
    }
}

impl PartialEq for SharedDefinition {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.get().text() == other.get().text()
    }
}

impl Eq for SharedDefinition {}

impl std::hash::Hash for SharedDefinition {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.text_hash);
    }
}

/// Kernels are cached by this text. Two tables may share a name, so it includes the hash.
impl std::fmt::Debug for SharedDefinition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} #{:016x}", self.get().name, self.0.text_hash)
    }
}

#[test]
fn a_definition_is_freed_once_no_rule_or_cache_holds_it() {
    let define = |number: usize| {
        let name = format!("freed {number}");
        let kind = RuleKind::Block(Transitions::default());
        let definition = Definition::new(name.clone(), Family::Map, kind, Neighbourhood::Moore);
        SharedDefinition::cached(&name, || Ok::<_, ()>(definition)).unwrap()
    };
    let held = define(0);
    let dropped = Arc::downgrade(&define(1).0);
    for number in 2..2 + MAX_CACHED {
        define(number);
    }
    assert!(dropped.upgrade().is_none());
    assert!(held == define(0) && held != define(1));
}
