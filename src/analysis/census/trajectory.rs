//! Says where an object's cells would be at any time, if it had always existed.

use super::kind::ObjectKind;
use super::orbit::{MAX_PERIOD, Orbit};
use super::rule::CensusRule;
use super::shape::Placed;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Cells, Pattern};

pub(crate) struct Trajectory {
    orbit: Orbit,
    /// The position of the orbit's first phase at `generation`.
    corner: CellPos,
    generation: u64,
}

impl Trajectory {
    /// Follows the object of this kind whose box is `bounds`. `seen` must have all the cells in
    /// that box.
    pub fn of(kind: &ObjectKind, bounds: CellRect, seen: &Pattern) -> Option<Self> {
        let rule = CensusRule::new(&seen.rule, 0)?;
        let canonical = Placed::from_iter(kind.shape.iter()).shape;
        let phases = Orbit::find(&canonical, &rule, MAX_PERIOD, &mut 0)?.phases;
        // The box may hold parts of other objects too, so the largest view that fits is taken.
        let views = phases.iter().flat_map(|phase| {
            rule.symmetries.iter().map(|symmetry| symmetry.of_shape(&phase.shape))
        });
        let corner = bounds.top_left();
        let there = views.filter(|view| {
            view.bounds_at(corner) == bounds
                && view.cells_at(corner).all(|it| seen.cells.contains(it))
        });
        let shape = there.max_by_key(|view| view.population())?;
        let orbit = Orbit::find(&shape, &CensusRule::of(seen)?, MAX_PERIOD, &mut 0)?;
        Some(Self { orbit, corner, generation: seen.generation })
    }

    /// Returns the number of generations between those at which the cells can be compared with a
    /// board. It is 2 if the background alternates.
    pub fn stride(&self) -> u64 {
        1 + u64::from(self.orbit.rule.alternates_background())
    }

    pub fn cells_at(&self, generation: u64) -> Cells {
        let time = i128::from(generation) - i128::from(self.generation);
        let period = self.orbit.period() as i128;
        let periods = time.div_euclid(period) as i64;
        let step = self.orbit.displacement;
        let moved = |at: i64, step: i64| {
            at.saturating_add(step.saturating_mul(periods)).clamp(-(1 << 62), 1 << 62)
        };
        let corner = CellPos::new(moved(self.corner.x, step.x), moved(self.corner.y, step.y));
        self.orbit.phases[time.rem_euclid(period) as usize]
            .cells()
            .map(|cell| cell + corner)
            .collect()
    }
}
