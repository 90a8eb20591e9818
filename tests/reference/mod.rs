//! The CPU reference: naive steppers that are slow on purpose, and share no logic with any engine.
//!
//! This file runs Life-like rules, B0 included, and [`worlds`] runs every other family. They know
//! only Teem's public API.

pub mod compare;
pub mod constructors;
pub mod marked_rules;
pub mod random_rules;
pub mod wide_rules;
pub mod worlds;

use rustc_hash::{FxHashMap, FxHashSet};
use teem::{CellPos, Cells, Grid, Rule};

/// Advances `cells`, which stand at `generation`, by `steps` generations.
pub fn advance(cells: &Cells, rule: &Rule, grid: Grid, generation: u64, steps: u64) -> Cells {
    let mut stored: FxHashSet<CellPos> = cells.iter().collect();
    for now in generation..generation + steps {
        stored = step(&stored, rule, grid, now);
    }
    stored.into_iter().collect()
}

/// Says whether empty space is alive, in which case the stored cells are the dead ones.
fn background(rule: &Rule, grid: Grid, generation: u64) -> bool {
    rule.next(false, 0).unwrap()
        && (rule.next(true, 8).unwrap() || (!grid.is_finite() && generation % 2 == 1))
}

fn step(
    stored: &FxHashSet<CellPos>,
    rule: &Rule,
    grid: Grid,
    generation: u64,
) -> FxHashSet<CellPos> {
    let (before, after) =
        (background(rule, grid, generation), background(rule, grid, generation + 1));
    let mut neighbours: FxHashMap<CellPos, u32> = stored.iter().map(|&cell| (cell, 0)).collect();
    if grid.is_finite() && rule.next(false, 0).unwrap() {
        let (width, height) = (i64::from(grid.width()), i64::from(grid.height()));
        for index in 0..width * height {
            neighbours
                .insert(CellPos::new(index % width - width / 2, index / width - height / 2), 0);
        }
    }
    for cell in stored {
        for (dx, dy) in [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
            if let Some(neighbour) = onto_board(grid, cell.x + dx, cell.y + dy) {
                *neighbours.entry(neighbour).or_default() += 1;
            }
        }
    }
    let is_stored_next = |(cell, count): &(CellPos, u32)| {
        let live_neighbours = if before { 8 - count } else { *count };
        rule.next(stored.contains(cell) != before, live_neighbours).unwrap() != after
    };
    neighbours.into_iter().filter(is_stored_next).map(|(cell, _)| cell).collect()
}

fn onto_board(grid: Grid, mut x: i64, mut y: i64) -> Option<CellPos> {
    let (width, height) = (i64::from(grid.width()), i64::from(grid.height()));
    let outside = |at: i64, side: i64| match side {
        0 => 0,
        _ if at < -(side / 2) => -1,
        _ => i64::from(at >= side - side / 2),
    };
    loop {
        match (outside(x, width), outside(y, height)) {
            (0, 0) => return Some(CellPos::new(x, y)),
            _ if !grid.wraps() => return None,
            (0, down) => (x, y) = (x + down * grid.shift().x, y - down * height),
            (right, _) => (x, y) = (x - right * width, y + right * grid.shift().y),
        }
    }
}
