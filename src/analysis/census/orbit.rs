//! Finds out whether a shape repeats when it runs alone.

use super::rule::CensusRule;
use super::shape::{Placed, Shape};
use crate::engine::SquareStepper;
use crate::life::geometry::{CellPos, CellRect};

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
