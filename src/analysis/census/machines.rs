//! Recognises the library's guns and puffers, in any phase and orientation.
//!
//! The *core* of a phase is the cells that it has in every period, whatever it has emitted by then.
//! An index holds one small square of each core. The square around every live cell is looked up
//! there, and only a hit is compared in full.

use super::catalogue::upright;
use super::kind::{Location, ObjectKind};
use super::rule::{CensusRule, Symmetry};
use super::shape::Placed;
use crate::engine::SquareStepper;
use crate::io::library::{self, LibraryPattern, Mechanism};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{BLOCK_SIDE, Cells, Pattern, set_bits};
use crate::life::progress::{Cancelled, Progress};
use crate::life::rule::Rule;
use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::{Arc, LazyLock};

/// The square that is looked up reaches this far from its middle, which is a live cell.
const REACH: i64 = 3;
const SIDE: i64 = 2 * REACH + 1;

/// A machine is sampled for at least this many generations, and this far around itself.
const SAMPLED_GENERATIONS: u32 = 360;
const SAMPLED_MARGIN: i64 = 24;

struct Core {
    entry: &'static LibraryPattern,
    mechanism: Mechanism,
    /// Both lists are measured from the middle of the square.
    live: Vec<CellPos>,
    dead: Vec<CellPos>,
}

/// A core that was found, and its live cells on the board.
struct Match {
    core: &'static Core,
    cells: Vec<CellPos>,
}

/// Maps the bits of a square to the cores that have it, each in one orientation.
type Index = FxHashMap<u64, Vec<(Arc<Core>, Symmetry)>>;

fn square() -> impl Iterator<Item = CellPos> {
    (0..SIDE * SIDE).map(|bit| CellPos::new(bit % SIDE - REACH, bit / SIDE - REACH))
}

fn key_of(is_live: impl Fn(CellPos) -> bool) -> u64 {
    square().zip(0..).map(|(offset, bit)| u64::from(is_live(offset)) << bit).sum()
}

/// Runs a machine for so many periods, and counts for each phase how often each cell was alive.
fn sample(
    start: &Cells,
    Mechanism { period, shift }: Mechanism,
    periods: u32,
) -> Vec<FxHashMap<CellPos, u32>> {
    let mut stepper = SquareStepper::new(&Rule::LIFE);
    let mut now = Placed::from_iter(start.iter());
    let kept = now.bounds().union(now.bounds().translated(shift)).padded(SAMPLED_MARGIN);
    let mut phases = vec![FxHashMap::default(); period as usize];
    for _ in 0..periods {
        for counts in &mut phases {
            now.cells().for_each(|cell| *counts.entry(cell).or_default() += 1);
            now = now.step(&mut stepper);
        }
        now = now.cells().map(|cell| cell - shift).filter(|&cell| kept.contains(cell)).collect();
    }
    phases
}

fn cores_of(entry: &'static LibraryPattern, mechanism: Mechanism) -> impl Iterator<Item = Core> {
    let start = entry.pattern().cells;
    let home = start.bounds().unwrap_or(CellRect::centred(1, 1));
    let periods = SAMPLED_GENERATIONS.div_ceil(mechanism.period).max(3);
    sample(&start, mechanism, periods).into_iter().zip(0..).filter_map(move |(counts, phase)| {
        let moved = |cells: i64| cells * phase / i64::from(mechanism.period);
        let body = home
            .translated(CellPos::new(moved(mechanism.shift.x), moved(mechanism.shift.y)))
            .padded(2);
        let always =
            counts.iter().filter(|&(&cell, &count)| count == periods && body.contains(cell));
        let mut live = Vec::from_iter(always.map(|(&cell, _)| cell));
        live.sort_unstable_by_key(|cell| (cell.y, cell.x));
        // A square is of use only if all of it is the same in every period.
        let stable_population = |&middle: &CellPos| {
            square().try_fold(0, |sum, offset| match counts.get(&(middle + offset)) {
                None => Some(sum),
                Some(&count) => {
                    (count == periods && body.contains(middle + offset)).then_some(sum + 1)
                }
            })
        };
        let (_, middle) = live
            .iter()
            .filter_map(|it| Some((stable_population(it)?, *it)))
            .max_by_key(|it| it.0)?;
        let around = live.iter().flat_map(|&cell| CellRect::spanning(cell, cell).padded(1).cells());
        let dead = FxHashSet::from_iter(around.filter(|cell| !counts.contains_key(cell)));
        let [live, dead] = [live, Vec::from_iter(dead)]
            .map(|cells| cells.into_iter().map(|cell| cell - middle).collect());
        Some(Core { entry, mechanism, live, dead })
    })
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    let rule = CensusRule::new(&Rule::LIFE, 0).expect("Life is on a block");
    let machines = library::entries().iter().filter_map(|entry| Some((entry, entry.engine?)));
    for core in machines.flat_map(|(entry, mechanism)| cores_of(entry, mechanism)).map(Arc::new) {
        let near =
            Vec::from_iter(core.live.iter().filter(|it| it.x.abs().max(it.y.abs()) <= REACH));
        for &symmetry in rule.symmetries.iter() {
            let key = key_of(|offset| near.iter().any(|&&cell| symmetry.apply(cell) == offset));
            index.entry(key).or_default().push((core.clone(), symmetry));
        }
    }
    index
});

/// Finds the machines whose live cells are all wanted.
pub(super) fn find(
    pattern: &Pattern,
    is_wanted: impl Fn(CellPos) -> bool,
    progress: &Progress,
) -> Result<Vec<ObjectKind>, Cancelled> {
    if pattern.rule != Rule::LIFE {
        return Ok(Vec::new());
    }
    let Pattern { cells, grid, .. } = pattern;
    let is_live = |cell: CellPos| grid.wrap(cell).is_some_and(|cell| cells.contains(cell));
    let interior = grid.extent().padded(-REACH);
    let mut found = Vec::new();
    let mut blocks = Vec::from_iter(cells.blocks());
    blocks.sort_unstable_by_key(|block| block.0);
    for (at, block) in blocks {
        progress.check()?;
        let corner = at.rect().top_left();
        let mut rows = [0; (BLOCK_SIDE + 2 * REACH) as usize];
        cells.read_rows(corner - CellPos::new(REACH, REACH), &mut rows);
        for (y, x) in
            block.iter().enumerate().flat_map(|(y, &row)| set_bits(row).map(move |x| (y, x)))
        {
            let middle = corner + CellPos::new(x.into(), y as i64);
            let in_rows =
                rows[y..][..SIDE as usize].iter().map(|row| (row >> x) as u64 % (1 << SIDE));
            let key = if grid.wraps() && !interior.contains(middle) {
                key_of(|offset| is_live(middle + offset))
            } else {
                in_rows.rfold(0, |key, row| key << SIDE | row)
            };
            for (core, symmetry) in INDEX.get(&key).into_iter().flatten() {
                let placed = |&cell: &CellPos| middle + symmetry.apply(cell);
                let live = || core.live.iter().map(placed);
                if live().all(is_live)
                    && !core.dead.iter().map(placed).any(is_live)
                    && live().filter_map(|cell| grid.wrap(cell)).all(&is_wanted)
                {
                    found.push(Match { core, cells: live().collect() });
                }
            }
        }
    }
    Ok(distinct(found, *grid))
}

/// Drops the matches that mostly overlap a larger or an earlier one. A symmetric machine matches
/// more than once, and a large one may be built around a smaller.
fn distinct(mut matches: Vec<Match>, grid: Grid) -> Vec<ObjectKind> {
    matches.sort_by_key(|found| std::cmp::Reverse(found.cells.len()));
    let mut claimed = FxHashSet::default();
    let mut kinds = IndexMap::new();
    for Match { core, cells } in matches {
        let own = cells.iter().filter(|&&cell| claimed.insert(grid.wrap(cell))).count();
        if 2 * own > cells.len() {
            let Placed { corner, shape } = Placed::from_cells(&cells);
            let kind = kinds.entry(&core.entry.name).or_insert_with(|| core.kind());
            kind.locations.push(Location::new(grid, corner, &shape));
        }
    }
    kinds.into_values().collect()
}

impl Core {
    fn kind(&self) -> ObjectKind {
        ObjectKind {
            apgcode: self.entry.name.clone(),
            name: Some(self.entry.title.clone()),
            period: self.mechanism.period,
            displacement: upright(self.mechanism.shift),
            heat: None,
            volatility: None,
            shape: self.entry.pattern().cells,
            category: Some(self.entry.kind),
            locations: Vec::new(),
        }
    }
}
