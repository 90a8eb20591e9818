//! Finds ships under rules that the census does not cover, by running each cluster alone.

use crate::analysis::census::{Ship, ShipPhases, common_period};
use crate::engine::{Board, BoardError, Context};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::{Cancelled, Progress};
use crate::life::rule::Rule;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

const MAX_PERIOD: usize = 256;
const MAX_SIDE: i64 = 256;

/// Of the cells that are looked at to find the clusters.
const MAX_PROBES: u128 = 1 << 25;

/// For one search. Each is read back from the GPU.
const MAX_GENERATIONS: usize = 4096;

/// Making a board takes about as long as this many of them.
const COST_OF_A_BOARD: usize = 16;

/// Cells with their states, in order, measured from the corner of their box.
type Form = Vec<(i64, i64, u8)>;

pub(super) fn find_ships(
    context: &Context,
    pattern: &Pattern,
    progress: &Progress,
) -> Result<Vec<Ship>, BoardError> {
    let (rule, gap) = (pattern.rule.clone(), 2 * pattern.rule.range());
    let probes = pattern.cells.population().saturating_mul(u128::from(2 * gap + 1).pow(2));
    if pattern.grid != Grid::PLANE || rule.has_b0() || probes > MAX_PROBES {
        return Ok(Vec::new());
    }
    let (mut known_ships, mut ships, mut spent) = (FxHashMap::default(), Vec::new(), 0);
    for cluster in clusters(&pattern.cells, gap.into(), progress)? {
        let Some((corner, form)) = form_of(&cluster) else { continue };
        if !known_ships.contains_key(&form) {
            if spent > MAX_GENERATIONS {
                return Ok(Vec::new());
            }
            let alone = cluster.translated(CellPos::default() - corner);
            let motion = phases_if_ship(context, alone, &rule, &mut spent, progress)?;
            known_ships.insert(form.clone(), motion.map(Arc::new));
        }
        ships.extend(
            known_ships[&form].clone().map(|motion| Ship::new(motion, corner, Grid::PLANE)),
        );
    }
    Ok(ships)
}

/// Whether the ships of each velocity, run together, do just what each does alone.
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
        let cells_at = |time: i64| {
            let mut cells = Cells::new();
            convoy.iter().for_each(|ship| ship.draw(time, &mut cells));
            cells
        };
        let mut board = on_the_plane(context, cells_at(0), rule, progress)?;
        for time in 1..=period {
            if next_cells(&mut board, progress)? != cells_at(time) {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

/// Sets of cells that are more than `gap` from all others.
fn clusters(cells: &Cells, gap: i64, progress: &Progress) -> Result<Vec<Cells>, Cancelled> {
    let (mut unclaimed, mut clusters) = (FxHashSet::from_iter(cells.iter()), Vec::new());
    for start in cells.iter() {
        let mut frontier = Vec::from_iter(unclaimed.take(&start));
        let mut cluster = Cells::new();
        while let Some(cell) = frontier.pop() {
            progress.check()?;
            cluster.set_state(cell, cells.state(cell));
            let around = CellRect::spanning(cell, cell).grown(gap).cells();
            frontier.extend(around.filter(|near| unclaimed.remove(near)));
        }
        clusters.extend((!cluster.is_empty()).then_some(cluster));
    }
    Ok(clusters)
}

/// With its corner. `None` if there are no cells, or they are too far apart for a ship.
fn form_of(cells: &Cells) -> Option<(CellPos, Form)> {
    let corner = cells.bounds().filter(|it| it.width.max(it.height) <= MAX_SIDE)?.top_left();
    let placed = |cell: CellPos| (cell.x - corner.x, cell.y - corner.y, cells.state(cell));
    let mut form = Vec::from_iter(cells.iter().map(placed));
    form.sort_unstable();
    Some((corner, form))
}

/// `cells` have their corner at the origin.
fn phases_if_ship(
    context: &Context,
    cells: Cells,
    rule: &Rule,
    spent: &mut usize,
    progress: &Progress,
) -> Result<Option<ShipPhases>, BoardError> {
    let mut times = FxHashMap::from_iter(form_of(&cells).map(|(_, form)| (form, 0)));
    let mut board = on_the_plane(context, cells.clone(), rule, progress)?;
    let mut phases = vec![cells];
    *spent += COST_OF_A_BOARD;
    while phases.len() <= MAX_PERIOD {
        *spent += 1;
        let cells = next_cells(&mut board, progress)?;
        let Some((corner, form)) = form_of(&cells) else { break };
        if let Some(earlier) = times.insert(form, phases.len()) {
            let flies = earlier == 0 && corner != CellPos::default();
            return Ok(flies.then(|| ShipPhases::observed(&phases, corner, rule)));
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
    Board::load(context, &Pattern { cells, rule: rule.clone(), ..Pattern::default() }, progress)
}

fn next_cells(board: &mut Board, progress: &Progress) -> Result<Cells, BoardError> {
    progress.check()?;
    board.step(1)?;
    Ok(board.read_pattern_with(progress)?.cells)
}
