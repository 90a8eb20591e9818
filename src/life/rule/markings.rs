//! History and Super, which add *markings* to any rule with two states on a 3x3 block.
//!
//! Odd states are alive and even states are dead. Only state 6, which kills its neighbours, makes a
//! pattern run differently than under the base rule. History is the first seven states of Super.

use super::decision_tree::DecisionTree;
use super::definition::{Definition, Family, SharedDefinition};
use super::error::RuleError;
use super::transitions::{MIDDLE, block_cells};
use super::value::Rule;
use crate::life::geometry::Grid;

pub(crate) const KILLING_STATE: u8 = 6;

/// The colours of the states from 1. Their hues are those that forum posts refer to.
#[rustfmt::skip]
const COLOURS: [[u8; 3]; 25] = [
    [110, 240, 170], [30, 55, 130], [240, 240, 255], [220, 70, 90], [250, 215, 90],
    [125, 125, 135], [255, 120, 185], [130, 40, 140], [60, 190, 255], [20, 85, 130],
    [80, 225, 210], [20, 120, 80], [215, 215, 215], [255, 110, 80], [250, 150, 135],
    [255, 170, 40], [210, 165, 60], [240, 220, 180], [130, 250, 255], [175, 175, 185],
    [195, 250, 130], [255, 190, 200], [40, 230, 110], [70, 80, 245], [245, 50, 140],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markings {
    History,
    Super,
}

impl Markings {
    /// Returns the markings that a rule string asks for, and its base rule. A table whose name merely
    /// ends in the same way has none.
    pub fn parse(text: &str) -> Option<(Self, Rule)> {
        let text = text.trim();
        [Self::History, Self::Super].into_iter().find_map(|markings| {
            let start = text.len().checked_sub(markings.name().len())?;
            let (base, ending) = text.split_at_checked(start)?;
            let base = ending.eq_ignore_ascii_case(markings.name()).then_some(base)?;
            let base = Rule::without_markings(base).ok()?;
            base.transitions().map(|_| (markings, base))
        })
    }

    const fn name(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
        }
    }

    pub const fn highest_state(self) -> u8 {
        match self {
            Self::History => 6,
            Self::Super => 25,
        }
    }

    /// Returns the full rule, with every state. `base` must have two states on a 3x3 block.
    pub fn on(self, base: &Rule) -> Result<Rule, RuleError> {
        let base_name = if *base == Rule::LIFE { "Life".into() } else { base.to_string() };
        let name = base_name + self.name();
        if base.alternates_background() {
            let cause = "markings need a rule whose background does not alternate, so B0 needs S8";
            return Err(RuleError::InvalidRule { rule: name, cause });
        }
        let define = || {
            let states = usize::from(self.highest_state()) + 1;
            let colours = [None].into_iter().chain(COLOURS.map(Some)).take(states).collect();
            let tree = generate(base, states);
            Ok(Definition {
                colours,
                ..Definition::of_tree(name.clone(), Family::Marked, tree, base.neighbourhood())
            })
        };
        SharedDefinition::cached(&name, define).map(Rule::defined_by)
    }
}

impl Rule {
    /// Takes the rule that `text` parsed as, and gives it the markings that the text names, if any.
    pub(crate) fn with_markings_of(self, text: &str) -> Result<Self, RuleError> {
        Markings::parse(text).map_or(Ok(self), |(markings, base)| markings.on(&base))
    }
}

/// A cell, and what it knows of the neighbours that it has read so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Cell {
    state: u8,
    /// The node that the live cells have led to in the base rule's tree, and finally its answer.
    node: u32,
    is_beside_killer: bool,
    /// A cell that may inherit a state has a bit here for each live state beside it.
    parents: u32,
    /// Whether a neighbour changes this marking, should it stay dead.
    is_touched: bool,
}

fn generate(base: &Rule, states: usize) -> DecisionTree {
    let transitions =
        base.on_stored_cells(Grid::PLANE, 0).transitions().expect("it has two states");
    let neighbours = block_cells(base.neighbourhood().cells()).map(|(_, bit)| bit);
    let inputs = Vec::from_iter([MIDDLE].into_iter().chain(neighbours));
    let add = |block: u16, bit: u16, state: u8| block | (bit * u16::from(state));
    let plain = DecisionTree::generate(2, inputs.clone(), 0, add, |block| {
        transitions.contains(block).into()
    });
    let read = |cell: Cell, bit: u16, state: u8| {
        let level = inputs.iter().position(|&input| input == bit).expect("it is an input");
        let node = plain.entries(level, cell.node)[usize::from(state % 2)];
        if bit == MIDDLE {
            Cell { state, node, ..cell }
        } else {
            Cell { node, ..cell.beside(state) }
        }
    };
    DecisionTree::generate(states, inputs.clone(), Cell::default(), read, Cell::next)
}

/// Returns the state that a cell inherits from these live states. It is 1 if they disagree.
fn inherited(parents: u32) -> u8 {
    const FROM_13: u32 = !0 << 13;
    let Some(highest) = parents.checked_ilog2() else { return 1 };
    match (highest, parents ^ 1 << highest) {
        (9.., 0) | (13.., 0b1000) | (9 | 11, 0b1000_0000) => highest as u8,
        _ if parents & !(FROM_13 | 1 << 7) == 0 => 13,
        _ => 1,
    }
}

impl Cell {
    fn beside(mut self, neighbour: u8) -> Self {
        let is_alive = neighbour % 2 == 1;
        self.is_beside_killer |= neighbour == KILLING_STATE;
        self.is_touched |= match (self.state, neighbour) {
            (16 | 24, 14) | (24 | 20, 18) | (18, 22) | (22, 20) => true,
            (16 | 24, _) => is_alive,
            _ => false,
        };
        if is_alive && self.state.is_multiple_of(2) && !matches!(self.state, 4 | 6 | 8) {
            let parents = self.parents | 1 << neighbour;
            // Sets that act alike from here on are replaced by one of them, which keeps the tree quick
            // to make.
            self.parents = match inherited(parents) {
                _ if parents.count_ones() == 1 => parents,
                1 => 1 << 1,
                13 if parents & 1 << 3 == 0 => 1 << 7 | 1 << 13,
                _ => parents,
            };
        }
        self
    }

    fn next(self) -> u8 {
        let is_alive = self.state % 2 == 1;
        let lives = self.node == 1 && !(is_alive && self.is_beside_killer);
        match self.state {
            7 | 8 | 13.. if self.is_beside_killer => 0,
            KILLING_STATE => KILLING_STATE,
            _ if is_alive && lives => self.state,
            1 | 3 | 7 | 9 | 11 => self.state + 1,
            5 => 4,
            _ if is_alive => 0,
            4 | 8 if lives => self.state - 1,
            _ if lives => inherited(self.parents),
            14 => 0,
            16 | 20 | 22 if self.is_touched => self.state - 2,
            18 if self.is_touched => 22,
            24 if self.is_touched => 18,
            unchanged => unchanged,
        }
    }
}
