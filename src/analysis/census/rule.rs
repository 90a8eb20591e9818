//! What the census needs to know of a rule.

use super::shape::{Placed, Shape};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::Pattern;
use crate::life::rule::{Family, MIDDLE, Rule, Transitions, block_cells};
use std::sync::Arc;

/// A rotation or reflection, stored as the images of (1, 0) and (0, 1).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Symmetry([CellPos; 2]);

impl Symmetry {
    pub fn apply(self, CellPos { x, y }: CellPos) -> CellPos {
        let [across, down] = self.0;
        CellPos::new(x * across.x + y * down.x, x * across.y + y * down.y)
    }

    pub fn of_shape(self, shape: &Shape) -> Shape {
        Placed::from_iter(shape.cells_at(CellPos::default()).map(|cell| self.apply(cell))).shape
    }

    /// Lists the eight symmetries of a square, and then the further ones of a hexagon.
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

/// How stored cells evolve on an empty plane. Time is counted from the generation of the census.
#[derive(Clone, Debug)]
pub(super) struct CensusRule {
    rule: Rule,
    parity: u64,
    /// These are indexed by the parity of the time, because B0 makes two rules take turns.
    transitions: [Transitions; 2],
    /// The turns and mirror images that the rule cannot tell apart.
    pub symmetries: Arc<[Symmetry]>,
}

impl CensusRule {
    /// Returns `None` unless the rule has two states on a 3x3 block.
    pub fn new(rule: &Rule, parity: u64) -> Option<Self> {
        let at = |time: u64| rule.on_stored_cells(Grid::PLANE, parity + time).transitions();
        let own = rule.transitions()?;
        let mut symmetries = Symmetry::candidates();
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

    /// A finite board stores its true cells even when the background alternates, so an object that
    /// has dead surroundings there is in an even phase.
    pub fn of(pattern: &Pattern) -> Option<Self> {
        Self::new(&pattern.rule, if pattern.grid.is_finite() { 0 } else { pattern.generation % 2 })
    }

    /// Returns the rule that leads from `time` to the next generation. It never has B0.
    pub fn rule_at(&self, time: usize) -> Rule {
        self.rule.on_stored_cells(Grid::PLANE, self.parity + time as u64)
    }

    pub fn is_alive_next(&self, time: usize, block: u16) -> bool {
        self.transitions[time % 2].contains(block)
    }

    pub fn alternates_background(&self) -> bool {
        self.rule.alternates_background()
    }

    pub fn is_inverted_at(&self, time: usize) -> bool {
        self.alternates_background() && (self.parity + time as u64) % 2 == 1
    }

    /// Lists a cell and its neighbours, each with its bit in the 3x3 block.
    pub fn around(&self, cell: CellPos) -> impl Iterator<Item = (CellPos, u16)> + Clone + use<> {
        let block = self.rule.neighbourhood().cells() | MIDDLE;
        block_cells(block).map(move |(offset, bit)| (cell + offset, bit))
    }
}
