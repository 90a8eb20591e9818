//! Finds out whether a shape repeats when it runs alone.

use super::rule::CensusRule;
use super::shape::{Placed, Shape};
use crate::engine::SquareStepper;
use crate::life::geometry::{CellPos, CellRect};
use rustc_hash::FxHashMap;

/// The longest period that is looked for.
pub(super) const MAX_PERIOD: usize = 1024;

/// A shape whose box grows by more than this is taken to be coming apart.
const MAX_GROWTH: i64 = 64;

/// The fixed cost of a step, mostly for allocation, as a number of words stepped.
const STEP_OVERHEAD: u64 = 12;

/// One period of a shape that starts with its corner at the origin.
#[derive(Debug)]
pub(super) struct Orbit {
    pub rule: CensusRule,
    pub phases: Vec<Placed>,
    pub displacement: CellPos,
}

impl Orbit {
    /// Runs `shape` for at most `limit` generations, and adds the words stepped to `work`.
    pub fn find(shape: &Shape, rule: &CensusRule, limit: usize, work: &mut u64) -> Option<Self> {
        let start = shape.bounds_at(CellPos::default());
        let mut phases = vec![Placed { corner: CellPos::default(), shape: shape.clone() }];
        let mut steppers = [0, 1].map(|time| SquareStepper::new(&rule.rule_at(time)));
        for time in 1..=limit {
            let next = phases[time - 1].step(&mut steppers[(time - 1) % 2]);
            *work += next.shape.word_count() + STEP_OVERHEAD;
            let repeats = |earlier: usize| {
                phases[earlier].shape == next.shape
                    && rule.is_inverted_at(earlier) == rule.is_inverted_at(time)
            };
            if next.shape.is_empty() {
                return None;
            }
            if repeats(0) {
                return Some(Self { rule: rule.clone(), phases, displacement: next.corner });
            }
            // Brent's test: a cycle that leaves out the start will never reach it.
            let settled_elsewhere = repeats(time.next_power_of_two() / 2);
            let now = next.bounds();
            let growth = (now.width - start.width).max(now.height - start.height);
            if settled_elsewhere || growth > MAX_GROWTH {
                return None;
            }
            phases.push(next);
        }
        None
    }

    pub fn period(&self) -> usize {
        self.phases.len()
    }

    pub fn moves(&self) -> bool {
        self.displacement != CellPos::default()
    }

    /// Lists the phases in which the background is dead.
    pub fn uninverted_phases(&self) -> impl Iterator<Item = &Placed> {
        let phases = self.phases.iter().enumerate();
        phases.filter(|(time, _)| !self.rule.is_inverted_at(*time)).map(|(_, phase)| phase)
    }

    /// Returns the mean number of cells that change in a generation. It is `None` if the background
    /// flashes, because then infinitely many do.
    pub fn heat(&self) -> Option<f64> {
        let returned = Placed { corner: self.displacement, shape: self.phases[0].shape.clone() };
        let pairs = self.phases.iter().zip(self.phases[1..].iter().chain([&returned]));
        let changes = pairs.map(|(now, next)| {
            now.shape.population() + next.shape.population() - 2 * now.count_shared(next)
        });
        (!self.flashes()).then(|| changes.sum::<u64>() as f64 / self.period() as f64)
    }

    /// Returns the share of the cells that are ever alive that are not always alive. It is defined only for
    /// what stays in place on a steady background.
    pub fn volatility(&self) -> Option<f64> {
        if self.moves() || self.flashes() {
            return None;
        }
        let mut lifetimes: FxHashMap<CellPos, usize> = FxHashMap::default();
        for cell in self.phases.iter().flat_map(Placed::cells) {
            *lifetimes.entry(cell).or_default() += 1;
        }
        let rotor = lifetimes.values().filter(|&&generations| generations < self.period());
        Some(rotor.count() as f64 / lifetimes.len() as f64)
    }

    fn flashes(&self) -> bool {
        self.rule.is_inverted_at(0) != self.rule.is_inverted_at(1)
    }

    /// Returns the box around every phase, up to and including the return of the first.
    pub fn reach(&self) -> CellRect {
        let returned = self.phases[0].bounds().translated(self.displacement);
        self.phases.iter().map(Placed::bounds).fold(returned, CellRect::union)
    }

    /// Returns the greatest width and the greatest height of any phase.
    pub fn largest_size(&self) -> CellPos {
        self.phases.iter().map(Placed::bounds).fold(CellPos::default(), |size, bounds| {
            CellPos::new(size.x.max(bounds.width), size.y.max(bounds.height))
        })
    }
}
