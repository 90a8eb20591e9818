//! What the census needs to know of a rule.

use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::Pattern;
use crate::life::rule::{Family, MIDDLE, Rule, Transitions, block_cells};
use std::sync::Arc;

/// A linear map, as the images of (1, 0) and (0, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Symmetry([CellPos; 2]);

impl Symmetry {
    pub fn apply(self, CellPos { x, y }: CellPos) -> CellPos {
        let [across, down] = self.0;
        CellPos::new(x * across.x + y * down.x, x * across.y + y * down.y)
    }

    /// Those of a square, then the rest of a hexagon's.
    fn candidates() -> Vec<Self> {
        let ring = |cells: &[(i64, i64)], gap: usize| {
            let at = |index: usize| {
                CellPos::new(cells[index % cells.len()].0, cells[index % cells.len()].1)
            };
            let both_ways =
                |first| [gap, cells.len() - gap].map(|on| Self([at(first), at(first + on)]));
            Vec::from_iter((0..cells.len()).flat_map(both_ways))
        };
        let square = ring(&[(1, 0), (0, 1), (-1, 0), (0, -1)], 1);
        let mut hexagon = ring(&[(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)], 2);
        hexagon.retain(|symmetry| !square.contains(symmetry));
        [square, hexagon].concat()
    }
}

/// How stored cells evolve on an empty plane, with time counted from the snapshot.
#[derive(Clone, Debug)]
pub(super) struct CensusRule {
    rule: Rule,
    parity: u64,
    /// By the parity of the time.
    transitions: [Transitions; 2],
    /// The turns and mirror images that the rule cannot tell apart.
    pub symmetries: Arc<[Symmetry]>,
}

impl CensusRule {
    /// `None` unless the rule has two states, on a block.
    pub fn new(rule: &Rule, parity: u64) -> Option<Self> {
        let at = |time: u64| rule.on_stored_cells(Grid::PLANE, parity + time).transitions();
        let (own, mut symmetries) = (rule.transitions()?, Symmetry::candidates());
        match rule.family() {
            Family::LifeLike => symmetries.truncate(8),
            _ => symmetries.retain(|symmetry| own.is_symmetric_under(|cell| symmetry.apply(cell))),
        }
        Some(Self {
            rule: rule.clone(),
            parity,
            transitions: [at(0)?, at(1)?],
            symmetries: symmetries.into(),
        })
    }

    /// A finite board stores true cells even under a flashing background, so whatever stands
    /// there in dead surroundings is in an even phase.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        Self::new(&pattern.rule, if pattern.grid.is_finite() { 0 } else { pattern.generation % 2 })
    }

    /// The rule, never with B0, that leads from `time` to the next generation.
    pub fn rule_at(&self, time: usize) -> Rule {
        self.rule.on_stored_cells(Grid::PLANE, self.parity + time as u64)
    }

    pub fn is_alive_next(&self, time: usize, block: u16) -> bool {
        self.transitions[time % 2].contains(block)
    }

    pub fn flashes(&self) -> bool {
        self.rule.flashes()
    }

    pub fn is_inverted_at(&self, time: usize) -> bool {
        self.flashes() && (self.parity + time as u64) % 2 == 1
    }

    /// A cell and its neighbours, each with its bit of the block.
    pub fn around(&self, cell: CellPos) -> impl Iterator<Item = (CellPos, u16)> + Clone + use<> {
        let block = self.rule.neighbourhood().cells() | MIDDLE;
        block_cells(block).map(move |(offset, bit)| (cell + offset, bit))
    }
}
