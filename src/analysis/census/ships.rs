//! Spaceships on unbounded boards, and the proof that they are leaving for good.

use super::disjoint::DisjointSets;
use super::edges::INTERACTION_RANGE;
use super::gcd;
use super::orbit::{MAX_PERIOD, Orbit};
use super::split::around;
use super::survey::Survey;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// Added to every range, and far more than the rounding error at the coordinate limit.
const SLACK: f64 = 0.125;

/// The longest common period for which ships in close formation are checked.
const MAX_FORMATION_PERIOD: i64 = 1 << 14;

/// A spaceship that nothing is disturbing.
#[derive(Clone, Debug)]
pub(crate) struct Ship {
    pub period: u32,
    /// Cells moved per period.
    pub displacement: CellPos,
    corner: CellPos,
    grid: Grid,
    orbit: Arc<Orbit>,
}

/// The spaceships that travel along an unbounded axis. One that only circles a tube is periodic
/// in place, so it is left out.
pub(crate) fn find_ships(pattern: &Pattern) -> Vec<Ship> {
    let Ok(survey) = Survey::of(pattern, None, &Progress::default()) else { return Vec::new() };
    let (catalogue, grid) = (&survey.catalogue, pattern.grid);
    let mut orbits = FxHashMap::default();
    survey
        .objects()
        .filter(|(_, piece)| catalogue.species[piece.species].displacement != CellPos::default())
        .filter_map(|(corner, piece)| {
            let shape = &piece.placed.shape;
            let find = || Orbit::find(shape, catalogue.law, MAX_PERIOD, &mut 0).map(Arc::new);
            let orbit = orbits.entry(shape).or_insert_with(find).clone()?;
            let (period, displacement) = (orbit.period() as u32, orbit.displacement);
            Some(Ship { period, displacement, corner, grid, orbit })
        })
        .filter(|ship| ship.travels_outward(grid))
        .collect()
}

/// Whether it is certain that no ship will ever be affected by a dead edge, by another ship, or
/// by anything that stays inside `rest`.
pub(crate) fn all_leaving(ships: &[Ship], rest: Option<CellRect>, grid: Grid) -> bool {
    let tracks: Vec<_> = ships.iter().map(Ship::track).collect();
    let meets_rest =
        |track: &Track| rest.is_some_and(|rest| track.meets(&Track::fixed(rest), grid));
    let escapes = |ship: &Ship| ship.travels_outward(grid) && !ship.hits_dead_edge(grid);
    if !ships.iter().all(escapes) || tracks.iter().any(meets_rest) {
        return false;
    }
    // Ships with one velocity keep their distance, so running them for a period settles it.
    let mut formations = DisjointSets::new(ships.len());
    for (a, track) in tracks.iter().enumerate() {
        for b in (0..a).filter(|&b| track.meets(&tracks[b], grid)) {
            if !ships[a].keeps_pace_with(&ships[b]) {
                return false;
            }
            formations.join(a, b);
        }
    }
    let mut members: FxHashMap<usize, Vec<&Ship>> = FxHashMap::default();
    for (index, ship) in ships.iter().enumerate() {
        members.entry(formations.find(index)).or_default().push(ship);
    }
    members.values().all(|formation| formation.len() == 1 || flies_unchanged(formation, grid))
}

impl Ship {
    /// Its cells on the board after so many generations, or before if that is negative.
    pub fn cells_at(&self, generations_from_now: i64) -> Vec<CellPos> {
        let periods = generations_from_now.div_euclid(self.period.into());
        let phase =
            &self.orbit.phases[generations_from_now.rem_euclid(self.period.into()) as usize];
        let travelled = CellPos::new(self.displacement.x * periods, self.displacement.y * periods);
        phase.cells().filter_map(|cell| self.grid.wrap(cell + self.corner + travelled)).collect()
    }

    fn travels_outward(&self, grid: Grid) -> bool {
        (grid.width() == 0 && self.displacement.x != 0)
            || (grid.height() == 0 && self.displacement.y != 0)
    }

    fn hits_dead_edge(&self, grid: Grid) -> bool {
        let drifts_sideways = (grid.width() != 0 && self.displacement.x != 0)
            || (grid.height() != 0 && self.displacement.y != 0);
        !grid.wraps() && drifts_sideways
    }

    fn keeps_pace_with(&self, other: &Self) -> bool {
        let (ours, theirs) = (i64::from(self.period), i64::from(other.period));
        self.displacement.x * theirs == other.displacement.x * ours
            && self.displacement.y * theirs == other.displacement.y * ours
    }

    fn track(&self) -> Track {
        let span = |start: i64, moved: i64, ends: fn(CellRect) -> (i64, i64)| {
            let speed = moved as f64 / f64::from(self.period);
            let mut span = Span { low: f64::INFINITY, high: f64::NEG_INFINITY, speed };
            for (phase, time) in self.orbit.phases.iter().zip(0..) {
                let (first, end) = ends(phase.bounds());
                let drift = speed * f64::from(time);
                span.low = span.low.min((start + first) as f64 - drift);
                span.high = span.high.max((start + end - 1) as f64 - drift);
            }
            span
        };
        Track {
            x: span(self.corner.x, self.displacement.x, |rect| (rect.x, rect.right())),
            y: span(self.corner.y, self.displacement.y, |rect| (rect.y, rect.bottom())),
        }
    }
}

/// Whether ships of one velocity, run together, do just what each does alone.
fn flies_unchanged(formation: &[&Ship], grid: Grid) -> bool {
    let common_period = formation.iter().try_fold(1, |common, ship| {
        let period = i64::from(ship.period);
        Some(common / gcd(common, period) * period).filter(|&common| common <= MAX_FORMATION_PERIOD)
    });
    let Some(common_period) = common_period else { return false };
    let cells_at = |time| formation.iter().flat_map(move |ship| ship.cells_at(time));
    (0..common_period).all(|time| {
        let rule = formation[0].orbit.law.rule_at(time as usize);
        let alive: FxHashSet<_> = cells_at(time).collect();
        let mut totals: FxHashMap<CellPos, u32> = FxHashMap::default();
        for near in alive.iter().flat_map(|&cell| around(cell)).filter_map(|near| grid.wrap(near)) {
            *totals.entry(near).or_default() += 1;
        }
        totals.retain(|cell, total| {
            let is_alive = alive.contains(cell);
            rule.next(is_alive, *total - u32::from(is_alive))
        });
        cells_at(time + 1).all(|cell| totals.remove(&cell).is_some()) && totals.is_empty()
    })
}

/// A box in steady motion that holds something at every generation from now on.
struct Track {
    x: Span,
    y: Span,
}

/// One axis of a track: the first and last cell now, and the cells moved per generation.
#[derive(Clone, Copy)]
struct Span {
    low: f64,
    high: f64,
    speed: f64,
}

impl Track {
    fn fixed(rect: CellRect) -> Self {
        let span =
            |low: i64, end: i64| Span { low: low as f64, high: (end - 1) as f64, speed: 0.0 };
        Self { x: span(rect.x, rect.right()), y: span(rect.y, rect.bottom()) }
    }

    /// Whether the boxes may ever be in range on both axes at once.
    fn meets(&self, other: &Self, grid: Grid) -> bool {
        let lap = |side: u32| (grid.wraps() && side != 0).then_some(f64::from(side));
        let Some(x) = self.x.times_in_range(other.x, lap(grid.width())) else { return false };
        let Some(y) = self.y.times_in_range(other.y, lap(grid.height())) else { return false };
        x.0.max(y.0) <= x.1.min(y.1)
    }
}

impl Span {
    /// The first and last time from now at which the spans may be in range. `lap` is the length
    /// of an axis that wraps.
    fn times_in_range(self, other: Self, lap: Option<f64>) -> Option<(f64, f64)> {
        const ALWAYS: (f64, f64) = (0.0, f64::INFINITY);
        let range = INTERACTION_RANGE as f64 + SLACK;
        // They are in range while this span has gained between `least` and `most` on the other.
        let (least, most) = (other.low - self.high - range, other.high - self.low + range);
        let gain = self.speed - other.speed;
        match lap {
            Some(lap) => (gain != 0.0 || (least / lap).ceil() * lap <= most).then_some(ALWAYS),
            None if gain == 0.0 => (least <= 0.0 && most >= 0.0).then_some(ALWAYS),
            None => {
                let (enter, leave) = if gain > 0.0 { (least, most) } else { (most, least) };
                (leave * gain >= 0.0).then(|| ((enter / gain).max(0.0), leave / gain))
            }
        }
    }
}
