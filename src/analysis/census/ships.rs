//! Spaceships on unbounded boards, and the proof that they are leaving for good.

use super::assembly::take_inventory;
use super::catalogue::Piece;
use super::orbit::{MAX_PERIOD, Orbit};
use super::rule::CensusRule;
use super::track::{Span, Track};
use super::track_tree::TrackTree;
use crate::analysis::gcd::gcd;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::{Cancelled, Progress};
use crate::life::rule::Rule;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

/// The longest common period for which a convoy is checked. A convoy is a set of ships with one
/// velocity.
const MAX_CONVOY_PERIOD: i64 = 1 << 14;

/// A spaceship that nothing is disturbing.
#[derive(Clone, Debug)]
pub(crate) struct Ship {
    pub period: u32,
    /// The cells moved in each period.
    pub displacement: CellPos,
    corner: CellPos,
    grid: Grid,
    motion: Arc<ShipPhases>,
}

/// One period of a kind of ship.
#[derive(Debug)]
pub(crate) struct ShipPhases {
    /// Each phase lists its cells with their states.
    phases: Vec<Vec<(CellPos, u8)>>,
    displacement: CellPos,
    range: u32,
    /// This is `None` under a rule that the census does not cover. The caller must then check
    /// convoys itself, by running them on a board.
    rule: Option<CensusRule>,
}

impl ShipPhases {
    pub fn observed(phases: &[Cells], displacement: CellPos, rule: &Rule) -> Self {
        let listed = |cells: &Cells| cells.iter().map(|cell| (cell, cells.state(cell))).collect();
        let phases = phases.iter().map(listed).collect();
        Self { phases, displacement, range: rule.range(), rule: None }
    }

    fn of(Orbit { rule, phases, displacement }: Orbit) -> Self {
        let phases = phases.iter().map(|phase| phase.cells().map(|cell| (cell, 1)).collect());
        Self { phases: phases.collect(), displacement, range: 1, rule: Some(rule) }
    }
}

/// Finds the spaceships that travel along an unbounded axis. One that only circles a tube is
/// periodic in place, so it is left out.
pub(crate) fn find_ships(pattern: &Pattern, progress: &Progress) -> Result<Vec<Ship>, Cancelled> {
    let Some(rule) = CensusRule::of(pattern) else { return Ok(Vec::new()) };
    let inventory = take_inventory(pattern, rule, None, &progress.without_reports())?;
    let catalogue = &inventory.catalogue;
    let mut known_shapes = FxHashMap::default();
    let mut ships = Vec::new();
    for (corner, Piece { placed, species }) in inventory.objects() {
        if catalogue.species[*species].displacement == CellPos::default() {
            continue;
        }
        progress.check()?;
        let phases = known_shapes.entry(&placed.shape).or_insert_with(|| {
            let orbit = Orbit::find(&placed.shape, &catalogue.rule, MAX_PERIOD, &mut 0)?;
            Some(Arc::new(ShipPhases::of(orbit)))
        });
        if let Some(phases) = phases {
            ships.push(Ship::new(phases.clone(), corner, pattern.grid));
        }
    }
    ships.retain(|ship| ship.travels_outward(pattern.grid));
    Ok(ships)
}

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
    let (mut rest, mut staying) = (pattern.cells.bounds(), Vec::new());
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
        let (mut linked, mut searched) = (Vec::new(), 0);
        tree.take_meeting(&tracks[first], &mut linked);
        while let Some(&next) = linked.get(searched) {
            progress.check()?;
            if !leader.has_same_velocity(&ships[next]) {
                return Ok(false);
            }
            if next != first {
                tree.take_meeting(&tracks[next], &mut linked);
            }
            (is_checked[next], searched) = (true, searched + 1);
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

impl Ship {
    pub fn new(motion: Arc<ShipPhases>, corner: CellPos, grid: Grid) -> Self {
        let (period, displacement) = (motion.phases.len() as u32, motion.displacement);
        Self { period, displacement, corner, grid, motion }
    }

    /// Returns the cells of `ships` after this many generations, or before if that is negative.
    pub fn cells_of<'a>(ships: impl IntoIterator<Item = &'a Self>, time: i64) -> Cells {
        let mut cells = Cells::new();
        for ship in ships {
            ship.draw(time, &mut cells);
        }
        cells
    }

    fn draw(&self, time: i64, cells: &mut Cells) {
        self.states_at(time).for_each(|(cell, state)| cells.set_state(cell, state));
    }

    pub(super) fn cells_at(&self, time: i64) -> Vec<CellPos> {
        self.states_at(time).map(|(cell, _)| cell).collect()
    }

    fn states_at(&self, time: i64) -> impl Iterator<Item = (CellPos, u8)> {
        let periods = time.div_euclid(self.period.into());
        let phase = &self.motion.phases[time.rem_euclid(self.period.into()) as usize];
        let travelled = CellPos::new(self.displacement.x * periods, self.displacement.y * periods);
        let corner = self.corner + travelled;
        phase.iter().filter_map(move |&(cell, state)| Some((self.grid.wrap(cell + corner)?, state)))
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

    pub fn has_same_velocity(&self, other: &Self) -> bool {
        let (ours, theirs) = (i64::from(self.period), i64::from(other.period));
        self.displacement.x * theirs == other.displacement.x * ours
            && self.displacement.y * theirs == other.displacement.y * ours
    }

    fn track(&self) -> Track {
        // Tracks meet at the distance that suits range 1, so a wider rule needs a margin.
        let margin = f64::from(2 * (self.motion.range - 1));
        let span = |along: fn(CellPos) -> i64| {
            let speed = along(self.displacement) as f64 / f64::from(self.period);
            let mut span = Span { low: f64::INFINITY, high: f64::NEG_INFINITY, speed };
            for (phase, time) in self.motion.phases.iter().zip(0..) {
                for &(cell, _) in phase {
                    let place = along(self.corner + cell) as f64 - speed * f64::from(time);
                    span.low = span.low.min(place - margin);
                    span.high = span.high.max(place + margin);
                }
            }
            span
        };
        Track { x: span(|cell| cell.x), y: span(|cell| cell.y) }
    }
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
