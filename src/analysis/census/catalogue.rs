//! Runs each distinct shape once, and remembers how it behaves and which objects it holds.

use super::orbit::{MAX_PERIOD, Orbit};
use super::rule::CensusRule;
use super::shape::{Placed, Shape};
use super::{apgcode, split};
use crate::life::geometry::{CellPos, CellRect};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Periods up to this are found however much work has been spent.
const SHORT_PERIOD: usize = 4;

/// The cost of splitting and encoding each cell of each phase, as a number of words stepped.
const CELL_COST: u64 = 16;

/// A pattern with more cells than this over its period is too costly to split.
const MAX_CELLS_PER_PERIOD: u64 = 1 << 20;

/// A shape that has been examined.
pub(super) struct KnownShape {
    pub shape: Rc<Shape>,
    pub periodicity: Option<Box<Periodicity>>,
}

/// How a periodic shape behaves. Positions are measured from the shape's corner.
pub(super) struct Periodicity {
    pub reach: CellRect,
    pub largest_size: CellPos,
    /// Whether the shape stays in place with a period of 1 or 2, as nearly all ash does.
    pub is_ash: bool,
    pub is_still: bool,
    pub pieces: Vec<Piece>,
}

/// One object within a shape.
pub(super) struct Piece {
    pub placed: Placed,
    pub species: usize,
}

/// An object, whatever its phase and orientation.
pub(super) struct Species {
    pub apgcode: String,
    pub period: u32,
    /// The cells moved in each period, turned so that x ≥ y ≥ 0.
    pub displacement: CellPos,
    pub heat: Option<f64>,
    pub volatility: Option<f64>,
    pub picture: Shape,
}

pub(super) struct Catalogue {
    pub rule: CensusRule,
    pub shapes: Vec<KnownShape>,
    pub species: Vec<Species>,
    index_by_shape: FxHashMap<Rc<Shape>, u32>,
    species_by_shape: FxHashMap<Shape, usize>,
    species_by_code: FxHashMap<String, usize>,
    /// Work is counted in words stepped rather than timed, so that results are repeatable.
    work: u64,
    work_limit: u64,
}

impl Catalogue {
    pub fn new(rule: CensusRule) -> Self {
        Self {
            rule,
            shapes: Vec::new(),
            species: Vec::new(),
            index_by_shape: FxHashMap::default(),
            species_by_shape: FxHashMap::default(),
            species_by_code: FxHashMap::default(),
            work: 0,
            work_limit: 0,
        }
    }

    /// Allows this much more work, after which only short periods are found.
    pub fn allow(&mut self, work: u64) {
        self.work_limit = self.work + work;
    }

    pub fn charge(&mut self, work: u64) {
        self.work += work;
    }

    pub fn is_exhausted(&self) -> bool {
        self.work >= self.work_limit
    }

    /// Returns the index of this shape in `shapes`, and runs the shape if it is new.
    pub fn examine(&mut self, shape: Shape) -> u32 {
        if let Some(&known) = self.index_by_shape.get(&shape) {
            return known;
        }
        let index = self.shapes.len() as u32;
        let shape = Rc::new(shape);
        let periodicity = self.periodicity_of(&shape).map(Box::new);
        self.index_by_shape.insert(shape.clone(), index);
        self.shapes.push(KnownShape { shape, periodicity });
        index
    }

    fn periodicity_of(&mut self, shape: &Shape) -> Option<Periodicity> {
        let limit = if self.is_exhausted() { SHORT_PERIOD } else { MAX_PERIOD };
        let orbit = Orbit::find(shape, &self.rule, limit, &mut self.work)?;
        let cells: u64 = orbit.phases.iter().map(|phase| phase.shape.population()).sum();
        if cells > MAX_CELLS_PER_PERIOD {
            return None;
        }
        self.charge(cells * CELL_COST);
        let pieces = split::into_objects(&orbit).into_iter().map(|placed| {
            let species = self.species_of(&placed.shape)?;
            Some(Piece { placed, species })
        });
        Some(Periodicity {
            pieces: pieces.collect::<Option<_>>()?,
            reach: orbit.reach(),
            largest_size: orbit.largest_size(),
            is_ash: orbit.period() <= 2 && !orbit.moves(),
            is_still: orbit.period() == 1 && !orbit.moves(),
        })
    }

    fn species_of(&mut self, shape: &Shape) -> Option<usize> {
        if let Some(&known) = self.species_by_shape.get(shape) {
            return Some(known);
        }
        let orbit = Orbit::find(shape, &self.rule, MAX_PERIOD, &mut self.work)?;
        let (apgcode, picture) = apgcode::canonical(&orbit);
        let index = *self.species_by_code.entry(apgcode.clone()).or_insert_with(|| {
            let displacement = upright(orbit.displacement);
            let period = orbit.period() as u32;
            self.species.push(Species {
                apgcode,
                period,
                displacement,
                heat: orbit.heat(),
                volatility: orbit.volatility(),
                picture,
            });
            self.species.len() - 1
        });
        self.species_by_shape.insert(shape.clone(), index);
        Some(index)
    }
}

/// Turns and mirrors a displacement so that x ≥ y ≥ 0.
pub(super) fn upright(CellPos { x, y }: CellPos) -> CellPos {
    CellPos::new(x.abs().max(y.abs()), x.abs().min(y.abs()))
}
