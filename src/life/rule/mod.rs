//! Rules of every family, and what the rest of Teem asks of them.

mod aliases;
mod blocks;
pub(crate) mod circuit;
mod definition;
mod error;
mod hensel;
mod parse;
mod presets;
mod ranged;
mod suffix;
mod table;
#[cfg(test)]
mod tests;
mod transitions;
mod tree;
mod unsupported;

pub(crate) use definition::{Family, RuleKind};
pub use error::RuleError;
pub(crate) use error::excerpt;
pub(crate) use parse::{parse_rule_and_grid, split_suffix};
pub(crate) use ranged::{MAX_RANGE, Ranged};
pub(crate) use table::{MAX_TABLE_BYTES, colours_in};
pub(crate) use transitions::{MIDDLE, Neighbourhood, Transitions, block_cells, block_of};
pub(crate) use tree::DecisionTree;

use crate::life::geometry::Grid;
use blocks::BlockRule;
use circuit::Circuit;
use definition::{Definition, Interned};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use std::fmt;
use std::sync::LazyLock;
use transitions::FULL_BLOCK;

const ALL_COUNTS: u16 = 0x1ff;

/// A rule of any family. It parses from the spellings that Golly takes and from the presets' names,
/// and displays as Golly does, such as `B36/S23`. A table comes from [`load_rule`](crate::load_rule).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    birth: u16,
    survival: u16,
    /// Unless the rule is Life-like.
    definition: Option<Interned>,
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self::from_masks(1 << 3, 1 << 2 | 1 << 3);

    /// Bit n of each mask stands for n live neighbours.
    pub(crate) const fn from_masks(birth: u16, survival: u16) -> Self {
        Self { birth: birth & ALL_COUNTS, survival: survival & ALL_COUNTS, definition: None }
    }

    fn defined_by(interned: Interned) -> Self {
        let [birth, survival] = [false, true].map(|is_alive| match interned.0.kind {
            RuleKind::Block(transitions) => {
                transitions.whole_counts(is_alive, interned.0.neighbourhood)
            }
            RuleKind::Ranged(_) | RuleKind::Table(_) => 0,
        });
        Self { birth, survival, definition: Some(interned) }
    }

    fn definition(self) -> Option<&'static Definition> {
        self.definition.map(|interned| interned.0)
    }

    pub(crate) const fn birth_mask(self) -> u16 {
        self.birth
    }

    pub(crate) const fn survival_mask(self) -> u16 {
        self.survival
    }

    /// Whether a cell with this many live neighbours is alive in the next generation. Where their
    /// arrangement matters, it must be so in every one. Under Larger than Life, and tables with
    /// more than two states, this is always false.
    pub const fn next(self, alive: bool, neighbours: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        neighbours <= 8 && counts >> neighbours & 1 == 1
    }

    /// How many states a cell can be in, the dead one included: from 2 to 256.
    pub fn states(self) -> u16 {
        self.definition().map_or(2, |definition| definition.states)
    }

    pub(crate) fn highest_state(self) -> u8 {
        (self.states() - 1) as u8
    }

    /// The bits of a state.
    pub(crate) fn planes(self) -> u32 {
        self.highest_state().ilog2() + 1
    }

    pub(crate) fn family(self) -> Family {
        self.definition().map_or(Family::LifeLike, |definition| definition.family)
    }

    pub(crate) fn neighbourhood(self) -> Neighbourhood {
        self.definition().map_or(Neighbourhood::Moore, |definition| definition.neighbourhood)
    }

    /// The text of the table that defines it.
    pub(crate) fn table(self) -> Option<&'static str> {
        self.definition()?.table.as_deref()
    }

    /// As its table gives it.
    pub(crate) fn colour_of(self, state: u8) -> Option<[u8; 3]> {
        *self.definition()?.colours.get(usize::from(state))?
    }

    pub(crate) fn kind(self) -> RuleKind {
        let counted = |block: u16| self.next(block & MIDDLE != 0, (block & !MIDDLE).count_ones());
        self.definition().map_or_else(|| RuleKind::Block(Transitions::of(counted)), |it| it.kind)
    }

    /// Of a rule with two states on a 3x3 block.
    pub(crate) fn transitions(self) -> Option<Transitions> {
        if let (RuleKind::Block(transitions), 2) = (self.kind(), self.states()) {
            return Some(transitions);
        }
        None
    }

    /// Of a rule on a 3x3 block.
    pub(crate) fn circuit(self) -> Option<&'static Circuit> {
        static KNOWN: LazyLock<Mutex<FxHashMap<Rule, &Circuit>>> = LazyLock::new(Mutex::default);
        if let Some(known) = KNOWN.lock().get(&self) {
            return Some(known);
        }
        let RuleKind::Block(transitions) = self.kind() else { return None };
        let circuit = Circuit::of(transitions);
        Some(KNOWN.lock().entry(self).or_insert_with(|| Box::leak(Box::new(circuit))))
    }

    /// How far a cell can see.
    pub(crate) fn range(self) -> u32 {
        self.ranged().map_or(1, |ranged| ranged.range)
    }

    fn ranged(self) -> Option<&'static Ranged> {
        if let RuleKind::Ranged(ranged) = self.definition()?.kind { Some(ranged) } else { None }
    }

    /// Whether it has B0, or does as much.
    pub(crate) fn has_b0(self) -> bool {
        match self.definition().map(|definition| definition.kind) {
            Some(RuleKind::Ranged(ranged)) => {
                ranged.births.iter().any(|counts| counts.contains(&0))
            }
            Some(RuleKind::Table(tree)) => tree.next_of_block(0) != 0,
            _ => self.next(false, 0),
        }
    }

    /// Whether empty space is alive in every other generation.
    pub(crate) fn flashes(self) -> bool {
        self.next(false, 0) && !self.next(true, self.neighbourhood().cells().count_ones())
    }

    /// The rule that takes the stored cells from `generation` to the next.
    ///
    /// B0 brings empty space to life. Like Golly, Teem then stores the cells that differ from the
    /// background, except on a finite board without S8, where the rule runs as written.
    pub(crate) fn on_stored_cells(self, grid: Grid, generation: u64) -> Self {
        match (self.next(false, 0), self.flashes()) {
            (false, _) => self,
            (true, false) => self.complemented(true, true),
            (true, true) if grid.is_finite() => self,
            (true, true) => self.complemented(generation % 2 == 1, generation.is_multiple_of(2)),
        }
    }

    /// With live for dead in the cells that it reads, in those that it writes, or in both.
    fn complemented(self, reads: bool, writes: bool) -> Self {
        if let Some(RuleKind::Block(own)) = self.definition().map(|definition| definition.kind) {
            let read = if reads { FULL_BLOCK } else { 0 };
            let transitions = Transitions::of(|block| own.contains(block ^ read) != writes);
            return Self::defined_by(BlockRule::mapping(transitions).interned());
        }
        let [birth, survival] = match reads {
            true => [self.survival, self.birth].map(|mask| mask.reverse_bits() >> 7),
            false => [self.birth, self.survival],
        };
        let written = if writes { ALL_COUNTS } else { 0 };
        Self::from_masks(birth ^ written, survival ^ written)
    }

    fn shortest_side(self) -> u32 {
        self.ranged().map_or(0, |ranged| 2 * ranged.range)
    }

    pub(crate) fn check_grid(self, grid: Grid) -> Result<(), RuleError> {
        let cause = if self.ranged().is_some() && grid.twist().is_some() {
            "Larger than Life cannot see across a twisted edge"
        } else if grid != Grid::PLANE && grid.width().min(grid.height()) < self.shortest_side() {
            "Larger than Life needs the plane, or two sides of at least twice its range"
        } else if self.has_b0() && !grid.is_finite() && self.transitions().is_none() {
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
        let digits = |mask: u16| -> String {
            ('0'..='8')
                .zip(0..)
                .filter(|(_, n)| mask >> n & 1 == 1)
                .map(|(digit, _)| digit)
                .collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}
