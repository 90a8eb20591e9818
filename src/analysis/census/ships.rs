//! Spaceships on unbounded boards, and the proof that they are leaving for good.

use super::gcd;
use super::inventory::Inventory;
use super::orbit::{MAX_PERIOD, Orbit};
use super::split::around;
use super::track::{Span, Track};
use super::traffic::Traffic;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::{Cancelled, Progress};
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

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
pub(super) fn find_ships(pattern: &Pattern, progress: &Progress) -> Result<Vec<Ship>, Cancelled> {
    let inventory = Inventory::of(pattern, None, &progress.without_reports())?;
    let (catalogue, grid) = (&inventory.catalogue, pattern.grid);
    let mut orbits = FxHashMap::default();
    inventory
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
        .map(|ship| progress.check().map(|()| ship))
        .collect()
}

/// Takes out of the pattern the ships that will miss the rest of it. Those that may yet hit
/// something stay: they can be part of an oscillator.
pub(crate) fn part_from_leaving_ships(
    pattern: &mut Pattern,
    progress: &Progress,
) -> Result<Vec<Ship>, Cancelled> {
    let mut ships = find_ships(pattern, progress)?;
    ships.retain(|ship| !ship.hits_dead_edge(pattern.grid));
    let cells_of = |ships: &[Ship]| {
        let mut cells = Cells::new();
        for ship in ships {
            progress.check()?;
            ship.cells_at(0).into_iter().for_each(|cell| cells.insert(cell));
        }
        Ok(cells)
    };
    pattern.cells.subtract(&cells_of(&ships)?);

    // Each ship that stays widens the rest, which may put it in the way of others.
    let mut traffic = Traffic::new(&tracks(&ships), pattern.grid, progress)?;
    let (mut rest, mut staying) = (pattern.cells.bounds(), Vec::new());
    while let Some(bounds) = rest {
        progress.check()?;
        let known = staying.len();
        traffic.take_meeting(&Track::fixed(bounds), &mut staying);
        let cells = staying[known..].iter().flat_map(|&index| ships[index].cells_at(0));
        let added = cells.map(|cell| CellRect::spanning(cell, cell)).reduce(CellRect::union);
        rest = added.map(|added| added.union(bounds));
    }
    staying.sort_unstable();
    let staying = Vec::from_iter(staying.into_iter().rev().map(|index| ships.swap_remove(index)));
    pattern.cells.add(&cells_of(&staying)?);
    Ok(ships)
}

/// Whether it is certain that no ship will ever be affected by a dead edge, by another ship, or
/// by anything that stays inside `rest`.
pub(crate) fn all_leaving(
    ships: &[Ship],
    rest: Option<CellRect>,
    grid: Grid,
    progress: &Progress,
) -> Result<bool, Cancelled> {
    let tracks = tracks(ships);
    let meets_rest =
        |track: &Track| rest.is_some_and(|rest| track.meets(&Track::fixed(rest), grid));
    let escapes = |ship: &Ship| ship.travels_outward(grid) && !ship.hits_dead_edge(grid);
    if !ships.iter().all(escapes) || tracks.iter().any(meets_rest) {
        return Ok(false);
    }
    let mut traffic = Traffic::new(&tracks, grid, progress)?;
    let mut is_cleared = vec![false; ships.len()];
    for (first, leader) in ships.iter().enumerate() {
        if is_cleared[first] {
            continue;
        }
        // The ships linked to this one by meetings. The first search finds the ship itself.
        let (mut linked, mut searched) = (Vec::new(), 0);
        traffic.take_meeting(&tracks[first], &mut linked);
        while let Some(&next) = linked.get(searched) {
            progress.check()?;
            if !leader.keeps_pace_with(&ships[next]) {
                return Ok(false);
            }
            if next != first {
                traffic.take_meeting(&tracks[next], &mut linked);
            }
            (is_cleared[next], searched) = (true, searched + 1);
        }
        // Ships with one velocity keep their distance, so running them for a period settles it.
        let formation = Vec::from_iter(linked.iter().map(|&index| &ships[index]));
        if formation.len() > 1 && !flies_unchanged(&formation, grid, progress)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn tracks(ships: &[Ship]) -> Vec<Track> {
    ships.iter().map(Ship::track).collect()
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
fn flies_unchanged(
    formation: &[&Ship],
    grid: Grid,
    progress: &Progress,
) -> Result<bool, Cancelled> {
    let common_period = formation.iter().try_fold(1, |common, ship| {
        let period = i64::from(ship.period);
        Some(common / gcd(common, period) * period).filter(|&common| common <= MAX_FORMATION_PERIOD)
    });
    let Some(common_period) = common_period else { return Ok(false) };
    let cells_at = |time| formation.iter().flat_map(move |ship| ship.cells_at(time));
    for time in 0..common_period {
        let rule = formation[0].orbit.law.rule_at(time as usize);
        let alive: FxHashSet<_> = cells_at(time).collect();
        let mut totals: FxHashMap<CellPos, u32> = FxHashMap::default();
        for near in alive.iter().flat_map(|&cell| around(cell)).filter_map(|near| grid.wrap(near)) {
            progress.check()?;
            *totals.entry(near).or_default() += 1;
        }
        totals.retain(|cell, total| {
            let is_alive = alive.contains(cell);
            rule.next(is_alive, *total - u32::from(is_alive))
        });
        if !cells_at(time + 1).all(|cell| totals.remove(&cell).is_some()) || !totals.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
