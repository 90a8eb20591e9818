//! Finds the spaceships on an unbounded board, and says where each is at any time.

use super::assembly::take_inventory;
use super::catalogue::Piece;
use super::orbit::{MAX_PERIOD, Orbit};
use super::rule::CensusRule;
use super::track::{Span, Track};
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::{Cancelled, Progress};
use crate::life::rule::Rule;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A spaceship that nothing is disturbing.
#[derive(Clone, Debug)]
pub(crate) struct Ship {
    pub period: u32,
    /// The cells moved in each period.
    pub displacement: CellPos,
    corner: CellPos,
    grid: Grid,
    pub(super) motion: Arc<ShipPhases>,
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
    pub(super) rule: Option<CensusRule>,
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

impl Ship {
    pub fn new(motion: Arc<ShipPhases>, corner: CellPos, grid: Grid) -> Self {
        let period = motion.phases.len() as u32;
        let displacement = motion.displacement;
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

    pub(super) fn draw(&self, time: i64, cells: &mut Cells) {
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

    pub(super) fn travels_outward(&self, grid: Grid) -> bool {
        (grid.width() == 0 && self.displacement.x != 0)
            || (grid.height() == 0 && self.displacement.y != 0)
    }

    pub(super) fn hits_dead_edge(&self, grid: Grid) -> bool {
        let drifts_sideways = (grid.width() != 0 && self.displacement.x != 0)
            || (grid.height() != 0 && self.displacement.y != 0);
        !grid.wraps() && drifts_sideways
    }

    pub fn has_same_velocity(&self, other: &Self) -> bool {
        let ours = i64::from(self.period);
        let theirs = i64::from(other.period);
        self.displacement.x * theirs == other.displacement.x * ours
            && self.displacement.y * theirs == other.displacement.y * ours
    }

    pub(super) fn track(&self) -> Track {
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
