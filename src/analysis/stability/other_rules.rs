//! Finds ships under rules that the census does not cover, by running each cluster alone.

use crate::analysis::census::{Ship, ShipPhases, common_period};
use crate::engine::{Board, BoardError, Context, EngineKind};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::{Cancelled, Progress};
use crate::life::rule::Rule;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::hash_map::Entry;
use std::sync::Arc;

pub(super) const MAX_PERIOD: usize = 256;
pub(super) const MAX_SIDE: i64 = 256;

/// The most cells that may be inspected to find the clusters.
const MAX_PROBES: u128 = 1 << 25;

/// The most generations that one search may run. The cells are read after each one.
pub(super) const MAX_GENERATIONS: usize = 4096;

/// Making a board takes about as long as this many generations.
const COST_OF_A_BOARD: usize = 16;

/// A sorted list of cells with their states, measured from the corner of their bounding box. Two
/// clusters have the same shape if one is a translation of the other.
type Shape = Vec<(i64, i64, u8)>;

/// A cluster is run alone at the origin, so it must act the same anywhere and at any time.
pub(super) fn can_find_ships(rule: &Rule) -> bool {
    !rule.has_b0() && !rule.is_triangular()
}

pub(super) fn find_ships(
    context: &Context,
    pattern: &Pattern,
    progress: &Progress,
) -> Result<Vec<Ship>, BoardError> {
    let rule = &pattern.rule;
    let gap = 2 * rule.range();
    let probes = pattern.cells.population().saturating_mul(u128::from(2 * gap + 1).pow(2));
    if pattern.grid != Grid::PLANE || !can_find_ships(rule) || probes > MAX_PROBES {
        return Ok(Vec::new());
    }
    let mut known_shapes = FxHashMap::default();
    let mut ships = Vec::new();
    let mut spent = 0;
    for cluster in clusters(&pattern.cells, gap.into(), progress)? {
        let Some(corner) = corner_if_small(&cluster) else { continue };
        let phases = match known_shapes.entry(shape_of(&cluster, corner)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(_) if spent > MAX_GENERATIONS => return Ok(Vec::new()),
            Entry::Vacant(unknown) => {
                let alone = cluster.translated(-corner);
                let period = run_if_ship(context, alone, rule, MAX_PERIOD, &mut spent, progress)?;
                let observe = |it: Period| ShipPhases::observed(&it.phases, it.displacement, rule);
                unknown.insert(period.map(observe).map(Arc::new))
            }
        };
        if let Some(phases) = phases {
            ships.push(Ship::new(phases.clone(), corner, Grid::PLANE));
        }
    }
    Ok(ships)
}

/// Says whether the ships of each velocity, run together, do exactly what each does alone.
pub(super) fn convoys_are_stable(
    context: &Context,
    ships: &[Ship],
    rule: &Rule,
    progress: &Progress,
) -> Result<bool, BoardError> {
    let mut untried = Vec::from_iter(ships);
    while let Some(&leader) = untried.first() {
        let convoy: Vec<&Ship>;
        (convoy, untried) = untried.into_iter().partition(|ship| ship.has_same_velocity(leader));
        let Some(period) = common_period(&convoy) else { return Ok(false) };
        let cells_at = |time| Ship::cells_of(convoy.iter().copied(), time);
        let mut board = on_the_plane(context, cells_at(0), rule, progress)?;
        for time in 1..=period {
            if next_cells(&mut board, progress)? != cells_at(time) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Splits the cells into sets that are more than `gap` from all others.
fn clusters(cells: &Cells, gap: i64, progress: &Progress) -> Result<Vec<Cells>, Cancelled> {
    let mut unclaimed = FxHashSet::from_iter(cells.iter());
    let mut clusters = Vec::new();
    for start in cells.iter() {
        let cluster = cluster_from(start, cells, &mut unclaimed, gap, progress)?;
        if !cluster.is_empty() {
            clusters.push(cluster);
        }
    }
    Ok(clusters)
}

/// Takes out of `unclaimed` all the cells that can be reached from `start` in steps of up to `gap`.
pub(super) fn cluster_from(
    start: CellPos,
    cells: &Cells,
    unclaimed: &mut FxHashSet<CellPos>,
    gap: i64,
    progress: &Progress,
) -> Result<Cells, Cancelled> {
    let mut frontier = Vec::from_iter(unclaimed.take(&start));
    let mut cluster = Cells::new();
    while let Some(cell) = frontier.pop() {
        progress.check()?;
        cluster.set_state(cell, cells.state(cell));
        let around = CellRect::spanning(cell, cell).padded(gap).cells();
        frontier.extend(around.filter(|near| unclaimed.remove(near)));
    }
    Ok(cluster)
}

/// Returns the top left corner, unless there are no cells or they are too far apart for a ship.
pub(super) fn corner_if_small(cells: &Cells) -> Option<CellPos> {
    let bounds = cells.bounds()?;
    (bounds.width.max(bounds.height) <= MAX_SIDE).then(|| bounds.top_left())
}

pub(super) fn shape_of(cells: &Cells, corner: CellPos) -> Shape {
    let relative = |cell: CellPos| (cell.x - corner.x, cell.y - corner.y, cells.state(cell));
    let mut shape = Vec::from_iter(cells.iter().map(relative));
    shape.sort_unstable();
    shape
}

/// One period of a ship, whose first phase has its corner at the origin.
pub(super) struct Period {
    pub phases: Vec<Cells>,
    pub displacement: CellPos,
}

/// Runs `cells`, whose corner must be at the origin, until their shape repeats. The generations
/// that this takes are added to `spent`.
pub(super) fn run_if_ship(
    context: &Context,
    cells: Cells,
    rule: &Rule,
    max_period: usize,
    spent: &mut usize,
    progress: &Progress,
) -> Result<Option<Period>, BoardError> {
    let mut times = FxHashMap::from_iter([(shape_of(&cells, CellPos::default()), 0)]);
    let mut board = on_the_plane(context, cells.clone(), rule, progress)?;
    let mut phases = vec![cells];
    *spent += COST_OF_A_BOARD;
    while phases.len() <= max_period {
        *spent += 1;
        let cells = next_cells(&mut board, progress)?;
        let Some(corner) = corner_if_small(&cells) else { break };
        if let Some(earlier) = times.insert(shape_of(&cells, corner), phases.len()) {
            let flies = earlier == 0 && corner != CellPos::default();
            return Ok(flies.then_some(Period { phases, displacement: corner }));
        }
        phases.push(cells);
    }
    Ok(None)
}

fn on_the_plane(
    context: &Context,
    cells: Cells,
    rule: &Rule,
    progress: &Progress,
) -> Result<Board, BoardError> {
    // These boards are tiny and short-lived, which suits the CPU engine wherever it runs the rule.
    let context = &context.with_engine(EngineKind::Cpu);
    Board::load(context, &Pattern { cells, rule: rule.clone(), ..Pattern::default() }, progress)
}

fn next_cells(board: &mut Board, progress: &Progress) -> Result<Cells, BoardError> {
    progress.check()?;
    board.step(1)?;
    Ok(board.read_pattern_with(progress)?.cells)
}
