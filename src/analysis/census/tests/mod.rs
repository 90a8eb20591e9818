//! The census: separating objects, naming them, and proving that ships leave.

mod boards;
mod machines;
mod names;
mod objects;
mod scatter;
mod ships;

use crate::analysis::census::{self, Census};
use crate::io::format::apgcode;
use crate::life::geometry::{CellPos, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::testing::reference;
use std::collections::BTreeMap;

const BLOCK: &str = "xs4_33";
const BEEHIVE: &str = "xs6_696";
const BLINKER: &str = "xp2_7";
const GLIDER: &str = "xq4_153";
const PULSAR: &str = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401";
const PENTADECATHLON: &str = "xp15_4r4z4r4";

/// This glider flies down and to the right.
const GLIDER_PICTURE: &str = ".O. ..O OOO";

/// Parses rows of `.` and `O` that are separated by spaces, and puts their top left at (x, y).
fn picture(rows: &str, x: i64, y: i64) -> Cells {
    let rows = rows.split_whitespace().zip(y..);
    let cells = rows.flat_map(|(row, y)| row.chars().zip(x..).map(move |(mark, x)| (mark, x, y)));
    cells.filter(|&(mark, ..)| mark == 'O').map(|(_, x, y)| CellPos::new(x, y)).collect()
}

/// Decodes an object, and puts its top left at (x, y).
fn object(code: &str, x: i64, y: i64) -> Cells {
    placed(&apgcode::decode(code).unwrap(), x, y)
}

fn placed(cells: &Cells, x: i64, y: i64) -> Cells {
    cells.translated(CellPos::new(x, y) - cells.bounds().unwrap().top_left())
}

fn together(parts: impl IntoIterator<Item = Cells>) -> Cells {
    parts.into_iter().fold(Cells::new(), |mut all, part| {
        all.add(&part);
        all
    })
}

fn on_grid(cells: &Cells, grid: Grid) -> Pattern {
    let cells = cells.iter().map(|cell| grid.wrap(cell).unwrap()).collect();
    Pattern { cells, grid, ..Pattern::default() }
}

fn on_plane(cells: &Cells) -> Pattern {
    on_grid(cells, Grid::PLANE)
}

fn advanced(pattern: &Pattern, steps: u64) -> Pattern {
    let Pattern { cells, rule, grid, generation, .. } = pattern;
    let cells = reference::advance(cells, rule, *grid, *generation, steps);
    Pattern { cells, generation: generation + steps, ..pattern.clone() }
}

/// Lists the pattern at each of its next generations, starting with the present one.
fn generations(pattern: &Pattern, count: u32) -> impl Iterator<Item = Pattern> + use<> {
    let all = std::iter::successors(Some(pattern.clone()), |now| Some(advanced(now, 1)));
    all.take(count as usize)
}

fn soup(side: i64, rule: Rule, grid: Grid, seed: u64) -> Pattern {
    let mut random = fastrand::Rng::with_seed(seed);
    let cells = (0..side * side).filter(|_| random.bool());
    let cells = cells.map(|at| CellPos::new(at % side - side / 2, at / side - side / 2));
    Pattern { rule, ..on_grid(&cells.collect(), grid) }
}

fn take(pattern: &Pattern) -> Census {
    census::take(pattern, None, &Progress::default()).unwrap()
}

fn counts(census: &Census) -> BTreeMap<&str, u64> {
    census.kinds.iter().map(|kind| (kind.apgcode.as_str(), kind.count())).collect()
}

#[track_caller]
fn assert_census(pattern: &Pattern, objects: &[(&str, u64)], unidentified_cells: u128) {
    let census = take(pattern);
    assert_eq!(
        (counts(&census), census.unidentified_cells),
        (objects.iter().copied().collect(), unidentified_cells),
        "generation {} of {}{}",
        pattern.generation,
        pattern.rule,
        pattern.grid,
    );
}
