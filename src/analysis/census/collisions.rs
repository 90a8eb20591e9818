//! Proves that ships will never meet each other, a dead edge or the rest of the pattern.

use super::ships::Ship;
use super::track::Track;
use super::track_tree::TrackTree;
use crate::analysis::gcd::gcd;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::{Cancelled, Progress};
use rustc_hash::FxHashSet;

/// The longest common period for which a convoy is checked. A convoy is a set of ships with one
/// velocity.
const MAX_CONVOY_PERIOD: i64 = 1 << 14;

/// Takes out of the pattern the ships that will miss the rest of it. Those that may yet hit
/// something stay: they can be part of an oscillator.
pub(crate) fn remove_escaping_ships(
    pattern: &mut Pattern,
    mut ships: Vec<Ship>,
    progress: &Progress,
) -> Result<Vec<Ship>, Cancelled> {
    ships.retain(|ship| !ship.hits_dead_edge(pattern.grid));
    let cells_of = |ships: &[Ship]| {
        let mut cells = Cells::new();
        for ship in ships {
            progress.check()?;
            ship.draw(0, &mut cells);
        }
        Ok(cells)
    };
    pattern.cells.subtract(&cells_of(&ships)?);

    // Each ship that stays widens the rest, which may put it in the way of others.
    let mut tree = TrackTree::new(&tracks(&ships), pattern.grid, progress)?;
    let mut rest = pattern.cells.bounds();
    let mut staying = Vec::new();
    while let Some(bounds) = rest {
        progress.check()?;
        let known = staying.len();
        tree.take_meeting(&Track::fixed(bounds), &mut staying);
        let cells = staying[known..].iter().flat_map(|&index| ships[index].cells_at(0));
        let added = cells.map(|cell| CellRect::spanning(cell, cell)).reduce(CellRect::union);
        rest = added.map(|added| added.union(bounds));
    }
    staying.sort_unstable();
    let staying = Vec::from_iter(staying.into_iter().rev().map(|index| ships.swap_remove(index)));
    pattern.cells.add(&cells_of(&staying)?);
    Ok(ships)
}

/// Says whether it is certain that no ship will ever be affected by a dead edge, by another ship,
/// or by anything that stays inside `rest`.
pub(crate) fn all_escape(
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
    let mut tree = TrackTree::new(&tracks, grid, progress)?;
    let mut is_checked = vec![false; ships.len()];
    for (first, leader) in ships.iter().enumerate() {
        if is_checked[first] {
            continue;
        }
        // This collects the ships that are linked to the leader by meetings. The first search finds
        // the leader itself.
        let mut linked = Vec::new();
        let mut searched = 0;
        tree.take_meeting(&tracks[first], &mut linked);
        while let Some(&next) = linked.get(searched) {
            progress.check()?;
            if !leader.has_same_velocity(&ships[next]) {
                return Ok(false);
            }
            if next != first {
                tree.take_meeting(&tracks[next], &mut linked);
            }
            is_checked[next] = true;
            searched += 1;
        }
        // Ships with one velocity keep their distance, so one period shows whether they interact.
        let convoy = Vec::from_iter(linked.iter().map(|&index| &ships[index]));
        if convoy.len() > 1 && !convoy_is_stable(&convoy, grid, progress)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn tracks(ships: &[Ship]) -> Vec<Track> {
    ships.iter().map(Ship::track).collect()
}

/// Returns the least common multiple of the periods, unless that is too long to simulate.
pub(crate) fn common_period(ships: &[&Ship]) -> Option<i64> {
    ships.iter().try_fold(1, |common, ship| {
        let period = i64::from(ship.period);
        Some(common / gcd(common, period) * period).filter(|&common| common <= MAX_CONVOY_PERIOD)
    })
}

/// Says whether ships of one velocity, run together, do exactly what each does alone.
fn convoy_is_stable(convoy: &[&Ship], grid: Grid, progress: &Progress) -> Result<bool, Cancelled> {
    let Some(rule) = &convoy[0].motion.rule else { return Ok(true) };
    let Some(common_period) = common_period(convoy) else { return Ok(false) };
    let cells_at = |time| convoy.iter().flat_map(move |ship| ship.cells_at(time));
    for time in 0..common_period {
        let alive: FxHashSet<_> = cells_at(time).collect();
        let is_alive = |cell: CellPos| grid.wrap(cell).is_some_and(|cell| alive.contains(&cell));
        let mut next = FxHashSet::default();
        for (near, _) in alive.iter().flat_map(|&cell| rule.around(cell)) {
            progress.check()?;
            let block = rule.around(near).filter(|&(cell, _)| is_alive(cell)).map(|(_, bit)| bit);
            if rule.is_alive_next(time as usize, block.sum()) {
                next.extend(grid.wrap(near));
            }
        }
        if !cells_at(time + 1).all(|cell| next.remove(&cell)) || !next.is_empty() {
            return Ok(false);
        }
    }
    Ok(true)
}
