//! Sleeping rows must wake exactly when something reaches them.

use crate::engine::{Board, Context, Viewport};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Transform};
use crate::life::rule::Rule;
use crate::testing::{gpu, reference};

/// Runs with mixed step sizes and edits, comparing after each.
fn check(start: Cells, grid: Grid, generations: u64, seed: u64, context: &Context) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut board = Board::new(context, &gpu::pattern(start.clone(), Rule::LIFE, grid)).unwrap();
    let mut expected = start;
    while board.generation() < generations {
        let count = [1, 5, 12, 48, 96, 240, 240][random.usize(..7)];
        board.step(count).unwrap();
        expected = reference::advance(&expected, &Rule::LIFE, grid, 0, count);
        assert_eq!(
            gpu::cells_of(&mut board),
            expected,
            "{grid} at {}, seed {seed}",
            board.generation()
        );
        match random.u8(..6) {
            0 => {
                let spark = gpu::named("glider", random.i64(-200..200), random.i64(-200..200));
                let edit: Cells = spark.iter().filter_map(|cell| grid.wrap(cell)).collect();
                board.toggle(&edit, &Default::default()).unwrap();
                expected.toggle(&edit);
            }
            1 => while !board.prepare_activity(None).unwrap() {},
            2 => {
                let cells = CellRect::new(random.i64(-200..200), random.i64(-200..200), 9, 9);
                let viewport = Viewport { cells, zoom: 4.0, repeats: true };
                while !board.prepare_activity(Some(&viewport)).unwrap() {}
            }
            _ => {}
        }
    }
}

/// Ships in every direction, among things that sleep.
fn ships_and_ash(grid: Grid, seed: u64) -> Cells {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut cells = Cells::new();
    let names =
        ["glider", "lightweight-spaceship", "glider", "block", "blinker", "pulsar", "beehive"];
    for index in 0..28 {
        let mut object =
            gpu::named(names[index % names.len()], random.i64(-200..200), random.i64(-200..200));
        for _ in 0..random.u8(..4) {
            object = object.transformed(Transform::Clockwise);
        }
        cells.add(&object.iter().filter_map(|cell| grid.wrap(cell)).collect());
    }
    cells
}

#[test]
fn ships_cross_ash_corners_and_seams() {
    let contexts = gpu::tunings().map(|tuning| gpu::tuned(gpu::shared(), tuning));
    let shifted = |x, y| Grid::torus(330, 300).unwrap().shifted(CellPos::new(x, y));
    let grids = [
        Grid::torus(416, 384),
        Grid::torus(313, 259),
        Grid::torus(430, 270),
        Grid::dead_edges(419, 390),
        shifted(77, 0),
        shifted(0, -150),
        Grid::torus(0, 389),
        Grid::torus(330, 0),
        Grid::torus(315, 0),
        Grid::torus(7, 900),
        Grid::dead_edges(0, 300),
        Ok(Grid::PLANE),
    ];
    for (grid, seed) in grids.into_iter().map(Result::unwrap).zip(0..) {
        check(ships_and_ash(grid, seed), grid, 2500, seed, &contexts[0]);
        check(ships_and_ash(grid, seed + 100), grid, 1500, seed, &contexts[1 + seed as usize % 2]);
    }
}

#[test]
fn settled_tiles_really_sleep() {
    let mut ash = gpu::named("pulsar", 0, 0);
    ash.add(&gpu::named("blinker", 300, 0));
    let mut board = gpu::board(&ash, Rule::LIFE, Grid::torus(1000, 1000).unwrap());
    board.step(24).unwrap();
    let before = board.snapshot().unwrap();
    let alone = before.share_of_memory();
    board.step(1200).unwrap();
    // Only tiles that no pass touched are shared between snapshots.
    let _after = board.snapshot().unwrap();
    assert!(before.share_of_memory() < alone * 6 / 10);
}
