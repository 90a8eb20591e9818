//! Recognises a ship at a given place, under any rule, and says where it will be at other times.

use super::other_rules::{
    MAX_GENERATIONS, MAX_PERIOD, MAX_SIDE, Period, cluster_from, corner_if_small, run_if_ship,
    shape_of,
};
use crate::engine::{BoardError, Context};
use crate::life::geometry::{CellPos, CellRect, Point};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use rustc_hash::FxHashSet;

/// Every cluster is first run for this long, which is enough for the ships that soups make.
const SHORT_PERIOD: usize = 24;

/// Then the nearest is run for longer. The parts of some ships fly well apart, so it is tried with
/// each of these gaps, in units of the rule's range.
const GAPS: [i64; 4] = [2, 4, 8, 16];

/// A search may inspect this many cells to find clusters.
const MAX_PROBES: i64 = 1 << 25;

/// A ship's course, in coordinates that run on past the edges of a torus.
pub(crate) struct ShipTrack {
    /// At this generation the ship was in its first phase, and its corner was here.
    generation: u64,
    corner: CellPos,
    period: Period,
}

impl ShipTrack {
    /// The search needs the cells within this distance of the places that it tries.
    pub const REACH: i64 = MAX_SIDE / 2 + 32;

    /// Finds the ship that is nearest to `place`, among those that have a cell in `area`.
    pub fn find(
        context: &Context,
        around: &Pattern,
        place: CellPos,
        area: CellRect,
        progress: &Progress,
    ) -> Result<Option<Self>, BoardError> {
        let Pattern { cells, rule, generation, .. } = around;
        if !super::other_rules::can_find_ships(rule) {
            return Ok(None);
        }
        let mut starts = Vec::from_iter(cells.clipped(area).iter());
        starts.sort_by_key(|&at| ((at.x - place.x).pow(2) + (at.y - place.y).pow(2), at.y, at.x));
        let nearest = &starts[..starts.len().min(1)];
        let thorough = GAPS.map(|gap| (nearest, gap, MAX_PERIOD));
        for (starts, gap, max_period) in
            [(&starts[..], 2, SHORT_PERIOD)].into_iter().chain(thorough)
        {
            let gap = gap * i64::from(rule.range());
            if cells.population() as i64 * (2 * gap + 1).pow(2) > MAX_PROBES {
                break;
            }
            let mut unclaimed = FxHashSet::from_iter(cells.iter());
            let mut tried = FxHashSet::default();
            let mut spent: usize = 0;
            for &start in starts {
                let cluster = cluster_from(start, cells, &mut unclaimed, gap, progress)?;
                let Some(corner) = corner_if_small(&cluster) else { continue };
                if spent > MAX_GENERATIONS || !tried.insert(shape_of(&cluster, corner)) {
                    continue;
                }
                let alone = cluster.translated(-corner);
                if let Some(period) =
                    run_if_ship(context, alone, rule, max_period, &mut spent, progress)?
                {
                    return Ok(Some(Self { generation: *generation, corner, period }));
                }
            }
        }
        Ok(None)
    }

    /// Returns the cells a generation on each axis.
    pub fn velocity(&self) -> [f64; 2] {
        let Period { phases, displacement } = &self.period;
        [displacement.x, displacement.y].map(|cells| cells as f64 / phases.len() as f64)
    }

    /// Returns how far the first phase has moved by the last whole period, and the phase after that.
    fn progress_at(&self, generation: u64) -> (CellPos, usize) {
        let Period { phases, displacement } = &self.period;
        let elapsed = i128::from(generation) - i128::from(self.generation);
        let length = phases.len() as i128;
        let limit = i128::from(i64::MAX / 2);
        let along = |start: i64, step: i64| {
            (i128::from(start) + elapsed.div_euclid(length) * i128::from(step)).clamp(-limit, limit)
                as i64
        };
        let corner = CellPos::new(
            along(self.corner.x, displacement.x),
            along(self.corner.y, displacement.y),
        );
        (corner, elapsed.rem_euclid(length) as usize)
    }

    /// Returns the ship's middle, which moves at a constant speed whatever its shape does.
    pub fn middle_at(&self, generation: u64) -> Point {
        let (corner, phase) = self.progress_at(generation);
        let first = self.period.phases[0].bounds().expect("a ship has cells").translated(corner);
        Point::middle_of(first).moved(self.velocity().map(|speed| speed * phase as f64))
    }

    pub fn cells_at(&self, generation: u64) -> Cells {
        let (corner, phase) = self.progress_at(generation);
        self.period.phases[phase].translated(corner)
    }
}
