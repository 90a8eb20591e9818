//! The `Rule` type, and what the rest of Teem asks of a rule.

use super::blocks::map_rule;
use super::circuit::Circuit;
use super::decision_tree::DecisionTree;
use super::definition::{Definition, Family, RuleKind, SharedDefinition};
use super::error::RuleError;
use super::ranged::Ranged;
use super::table_circuit::TableCircuit;
use super::transitions::{FULL_BLOCK, MIDDLE, Neighbourhood, Transitions};
use crate::life::geometry::Grid;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

const ALL_COUNTS: u16 = 0x1ff;

/// A rule of any family. It parses from the notations that Golly takes and from the names of the
/// built-in rules. It displays as Golly writes it, such as `B36/S23`. A rule table comes from
/// [`load_rule`](crate::load_rule).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
    /// A Life-like rule needs only the two masks, and has no definition.
    definition: Option<SharedDefinition>,
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of each mask stands for n live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & ALL_COUNTS, survival: survival & ALL_COUNTS, definition: None }
    }

    pub(super) fn from_definition(definition: Definition) -> Self {
        Self::defined_by(SharedDefinition::new(definition))
    }

    pub(super) fn defined_by(shared: SharedDefinition) -> Self {
        let [birth, survival] = [false, true].map(|is_alive| match &shared.get().kind {
            RuleKind::Block(transitions) => {
                transitions.whole_counts(is_alive, shared.get().neighbourhood)
            }
            RuleKind::Ranged(_) | RuleKind::Table(_) => 0,
        });
        let is_life_like = shared.get().family == Family::LifeLike;
        Self { birth, survival, definition: if is_life_like { None } else { Some(shared) } }
    }

    fn definition(&self) -> Option<&Definition> {
        self.definition.as_ref().map(SharedDefinition::get)
    }

    pub(crate) const fn birth_mask(&self) -> u16 {
        self.birth
    }

    pub(crate) const fn survival_mask(&self) -> u16 {
        self.survival
    }

    /// Returns the birth and the survival counts as digits, such as `36` and `23`.
    pub(crate) fn count_digits(&self) -> [String; 2] {
        let digits = |mask: u16| (0..=8u8).filter(move |count| mask >> count & 1 == 1);
        [self.birth, self.survival].map(|mask| digits(mask).map(|n| char::from(b'0' + n)).collect())
    }

    /// Says whether a cell with this many live neighbours is alive in the next generation. It
    /// returns `None` unless the rule is Life-like, because under any other the count is not enough.
    pub fn next(&self, alive: bool, neighbours: u32) -> Option<bool> {
        self.definition.is_none().then(|| self.lives_with_count(alive, neighbours))
    }

    /// Says whether a cell with this many live neighbours lives on in every arrangement of them. It
    /// is always false under Larger than Life, and under tables with more than two states.
    pub(crate) const fn lives_with_count(&self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }

    /// Returns the number of states, including the dead one. It is from 2 to 256.
    pub fn states(&self) -> u16 {
        self.definition().map_or(2, |definition| definition.states)
    }

    /// Says whether a cell's next state depends only on its own, and on how many of its eight
    /// neighbours are in state 1.
    pub(crate) fn is_outer_totalistic(&self) -> bool {
        let by_count = || Self::from_masks(self.birth, self.survival).transitions();
        self.definition.is_none()
            || matches!(self.kind(), RuleKind::Block(own) if Some(own) == by_count())
    }

    pub(crate) fn highest_state(&self) -> u8 {
        (self.states() - 1) as u8
    }

    /// Returns the number of bits that a state needs.
    pub(crate) fn planes(&self) -> u32 {
        self.highest_state().ilog2() + 1
    }

    pub(crate) fn family(&self) -> Family {
        self.definition().map_or(Family::LifeLike, |definition| definition.family)
    }

    pub(crate) fn neighbourhood(&self) -> Neighbourhood {
        self.definition().map_or(Neighbourhood::Moore, |definition| definition.neighbourhood)
    }

    /// Returns the text of the rule's table, if it has one.
    pub(crate) fn table(&self) -> Option<&str> {
        self.definition()?.table.as_deref()
    }

    /// Returns the colour that the rule's table gives to a state.
    pub(crate) fn colour_of(&self, state: u8) -> Option<[u8; 3]> {
        *self.definition()?.colours.get(usize::from(state))?
    }

    pub(crate) fn kind(&self) -> RuleKind {
        let counted =
            |block: u16| self.lives_with_count(block & MIDDLE != 0, (block & !MIDDLE).count_ones());
        self.definition()
            .map_or_else(|| RuleKind::Block(Transitions::of(counted)), |it| it.kind.clone())
    }

    /// Returns the transitions, if this is a rule with two states on a 3x3 block.
    pub(crate) fn transitions(&self) -> Option<Transitions> {
        let RuleKind::Block(transitions) = self.kind() else { return None };
        (self.states() == 2).then_some(transitions)
    }

    /// Returns the circuit of gates that computes a rule on a 3x3 block. Finding one is a search,
    /// so circuits are cached.
    pub(crate) fn circuit(&self) -> Option<Arc<Circuit>> {
        const MAX_CACHED: usize = 1024;
        static CACHE: LazyLock<Mutex<FxHashMap<Transitions, Arc<Circuit>>>> =
            LazyLock::new(Mutex::default);
        let RuleKind::Block(transitions) = self.kind() else { return None };
        if let Some(cached) = CACHE.lock().get(&transitions) {
            return Some(cached.clone());
        }
        let circuit = Arc::new(Circuit::of(transitions));
        let mut cache = CACHE.lock();
        if cache.len() >= MAX_CACHED {
            cache.clear();
        }
        cache.insert(transitions, circuit.clone());
        Some(circuit)
    }

    /// Returns the decision tree of any rule on a 3x3 block.
    pub(crate) fn decision_tree(&self) -> Option<Arc<DecisionTree>> {
        match self.kind() {
            RuleKind::Block(transitions) => {
                let states = self.states().into();
                Some(DecisionTree::of_generations(transitions, states, self.neighbourhood()).into())
            }
            RuleKind::Table(tree) => Some(tree),
            RuleKind::Ranged(_) => None,
        }
    }

    /// Returns the gates that compute a table with more than two states, if they are few enough.
    pub(crate) fn table_circuit(&self) -> Option<&TableCircuit> {
        self.definition()?.table_circuit.as_ref()
    }

    /// Returns the distance to a cell's farthest neighbour, along either axis.
    pub(crate) fn range(&self) -> u32 {
        self.ranged().map_or(1, |ranged| ranged.range)
    }

    pub(crate) fn ranged(&self) -> Option<&Ranged> {
        if let RuleKind::Ranged(ranged) = &self.definition()?.kind { Some(ranged) } else { None }
    }

    /// Says whether a dead cell with no live neighbours comes to life.
    pub(crate) fn has_b0(&self) -> bool {
        match self.definition().map(|definition| &definition.kind) {
            Some(RuleKind::Ranged(ranged)) => ranged.lives(false, 0),
            Some(RuleKind::Table(tree)) => tree.next_of_block(0) != 0,
            _ => self.lives_with_count(false, 0),
        }
    }

    /// Returns false for a table under which no empty cell ever comes to life.
    pub(crate) fn can_spread(&self) -> bool {
        self.definition().is_none_or(|definition| definition.can_spread)
    }

    /// Says whether the cells are triangles, which point up and down by turns.
    pub(crate) fn is_triangular(&self) -> bool {
        self.ranged().is_some_and(|ranged| ranged.weights.len() == 2)
    }

    /// Says whether empty space is alive a generation later, and whether space that is full of live
    /// cells is. Both are false under a rule that always runs as it is written.
    fn next_backgrounds(&self) -> [bool; 2] {
        match self.ranged() {
            Some(ranged) if ranged.stores_background => {
                [ranged.lives(false, 0), ranged.lives(true, ranged.full_sum())]
            }
            _ => {
                let neighbours = self.neighbourhood().cells().count_ones();
                [self.lives_with_count(false, 0), self.lives_with_count(true, neighbours)]
            }
        }
    }

    /// Says whether empty space is alive in every other generation.
    pub(crate) fn alternates_background(&self) -> bool {
        self.next_backgrounds() == [true, false]
    }

    /// Returns the rule that takes the stored cells from `generation` to the next.
    ///
    /// B0 brings empty space to life. Like Golly, Teem then stores the cells that differ from the
    /// background, except on a finite board without S8, where the rule runs as written.
    pub(crate) fn on_stored_cells(&self, grid: Grid, generation: u64) -> Self {
        if !self.next_backgrounds()[0] || (self.alternates_background() && grid.is_finite()) {
            self.clone()
        } else if self.alternates_background() {
            self.complemented(generation % 2 == 1, generation.is_multiple_of(2))
        } else {
            self.complemented(true, true)
        }
    }

    /// Returns this rule with live and dead swapped in the cells that it reads, in those that it
    /// writes, or in both.
    fn complemented(&self, reads: bool, writes: bool) -> Self {
        if let Some(RuleKind::Block(own)) = self.definition().map(|definition| &definition.kind) {
            let read = if reads { FULL_BLOCK } else { 0 };
            let transitions = Transitions::of(|block| own.contains(block ^ read) != writes);
            return Self::from_definition(map_rule(transitions));
        } else if let Some(ranged) = self.ranged() {
            let name = format!("{self}, with reading and writing inverted: {reads}, {writes}");
            let kind = RuleKind::Ranged(ranged.complemented(reads, writes).into());
            return Self::from_definition(Definition::new(
                name,
                self.family(),
                kind,
                self.neighbourhood(),
            ));
        }
        let [birth, survival] = if reads {
            [self.survival, self.birth].map(|mask| mask.reverse_bits() >> 7)
        } else {
            [self.birth, self.survival]
        };
        let written = if writes { ALL_COUNTS } else { 0 };
        Self::from_masks(birth ^ written, survival ^ written)
    }

    pub(super) fn shortest_side(&self) -> u32 {
        self.ranged().map_or(0, |ranged| 2 * ranged.range)
    }

    pub(crate) fn check_grid(&self, grid: Grid) -> Result<(), RuleError> {
        let cause = if self.ranged().is_some() && grid.twist().is_some() {
            "Larger than Life cannot see across a twisted edge"
        } else if grid != Grid::PLANE && grid.width().min(grid.height()) < self.shortest_side() {
            "Larger than Life needs the plane, or two sides of at least twice its range"
        } else if self.has_b0() && !grid.is_finite() && !self.next_backgrounds()[0] {
            "it brings empty space to life, so it needs a finite board"
        } else {
            return Ok(());
        };
        Err(RuleError::UnsuitedGrid { rule: self.to_string(), cause })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(definition) = self.definition() {
            return f.write_str(&definition.name);
        }
        let [birth, survival] = self.count_digits();
        write!(f, "B{birth}/S{survival}")
    }
}
