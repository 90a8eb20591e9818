//! Where an object's cells would be at any time, had it always been there.

use super::kind::ObjectKind;
use super::orbit::{MAX_PERIOD, Orbit};
use super::rule::CensusRule;
use super::shape::Placed;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::{Cells, Pattern};

pub(crate) struct Trajectory {
    orbit: Orbit,
    /// Of the orbit's first phase.
    corner: CellPos,
    generation: u64,
}

impl Trajectory {
    /// Of the object of this kind whose box is `bounds`. `seen` must have all the cells there.
    pub fn of(kind: &ObjectKind, bounds: CellRect, seen: &Pattern) -> Option<Self> {
        let from_cells = |cells: Vec<CellPos>| Placed::from_cells(&cells).shape;
        let upright = CensusRule::new(&seen.rule, 0)?;
        let own =
            Orbit::find(&from_cells(kind.shape.iter().collect()), &upright, MAX_PERIOD, &mut 0)?;
        // The box may hold parts of other objects too.
        let views = own.phases.iter().flat_map(|phase| {
            let transformed = |symmetry: &super::rule::Symmetry| {
                from_cells(phase.cells().map(|it| symmetry.apply(it)).collect())
            };
            upright.symmetries.iter().map(transformed)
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

    /// It can be told only every so many generations, since a background may flash.
    pub fn stride(&self) -> u64 {
        1 + u64::from(self.orbit.rule.flashes())
    }

    pub fn cells_at(&self, generation: u64) -> Cells {
        let (time, period) =
            (i128::from(generation) - i128::from(self.generation), self.orbit.period() as i128);
        let (laps, step) = (time.div_euclid(period) as i64, self.orbit.displacement);
        let moved = |at: i64, step: i64| {
            at.saturating_add(step.saturating_mul(laps)).clamp(-(1 << 62), 1 << 62)
        };
        let corner = CellPos::new(moved(self.corner.x, step.x), moved(self.corner.y, step.y));
        self.orbit.phases[time.rem_euclid(period) as usize]
            .cells()
            .map(|cell| cell + corner)
            .collect()
    }
}
