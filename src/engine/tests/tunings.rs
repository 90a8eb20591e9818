use crate::engine::Board;
use crate::gpu::Tuning;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::rule::Rule;
use crate::testing::{gpu, reference};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

/// 1, 2, 3, and either side of the halo, a word, a tile, a texel and a second tile.
pub(super) const SIDES: [u64; 30] = [
    1, 2, 3, 4, 5, 11, 12, 13, 31, 32, 33, 63, 64, 65, 103, 104, 105, 115, 116, 117, 127, 128, 129,
    139, 140, 141, 207, 209, 256, 257,
];

/// Random cells over a finite board, or over a patch that spans tiles.
fn scatter(grid: Grid, seed: u64) -> Cells {
    let side = |length: u32| if length == 0 { 130 } else { length.into() };
    let rect = CellRect::centred(side(grid.width()), side(grid.height()));
    let mut random = fastrand::Rng::with_seed(seed);
    let all = (rect.y..rect.bottom())
        .flat_map(|y| (rect.x..rect.right()).map(move |x| CellPos::new(x, y)));
    all.filter(|_| random.u8(..100) < 38).collect()
}

fn check_on(device: &crate::Context, grid: Grid, rule: &Rule, steps: &[u64], seed: u64) {
    let mut expected = scatter(grid, seed);
    let mut board =
        Board::new(device, &gpu::pattern(expected.clone(), rule.clone(), grid)).unwrap();
    for &count in steps {
        expected = reference::advance(&expected, rule, grid, board.generation(), count);
        board.step(count).unwrap();
        let context = format!("{rule}{grid}, seed {seed}, generation {}", board.generation());
        assert_eq!(gpu::cells_of(&mut board), expected, "{context}");
        assert_eq!(board.population().unwrap(), expected.population(), "{context}");
        assert_eq!(board.bounding_box().unwrap(), expected.bounds(), "{context}");
    }
}

fn check(grid: Grid, rule: &Rule, steps: &[u64], seed: u64) {
    check_on(gpu::shared(), grid, rule, steps, seed);
}

#[test]
fn every_boundary_size_matches_on_both_axes() {
    for (index, &side) in SIDES.iter().enumerate() {
        let other = SIDES[(index * 7 + 3) % SIDES.len()];
        for grid in [Grid::torus, Grid::dead_edges] {
            check(grid(side, other).unwrap(), &Rule::LIFE, &[1, 25], side);
            check(grid(side, side).unwrap(), &Rule::LIFE, &[13], side);
        }
    }
}

#[test]
fn every_life_like_preset_matches() {
    let rules = crate::session::PRESETS.iter().map(|preset| preset.rule());
    for rule in rules.filter(|rule| rule.family() == crate::life::rule::Family::LifeLike) {
        check(Grid::torus(120, 30).unwrap(), &rule, &[24], 5);
    }
}

#[test]
fn b0_rules_match_on_every_kind_of_board() {
    let grids = [
        Grid::PLANE,
        Grid::torus(0, 20).unwrap(),
        Grid::torus(40, 30).unwrap(),
        Grid::dead_edges(110, 9).unwrap(),
    ];
    for rule in ["B03/S23", "B0123478/S01234678"] {
        for grid in grids {
            check(grid, &rule.parse().unwrap(), &[1, 12, 2, 24], 9);
        }
    }
}

#[test]
fn every_tuning_matches() {
    let device = gpu::own(None);
    let grids = [
        Grid::torus(209, 140).unwrap(),
        Grid::torus(130, 7).unwrap(),
        Grid::dead_edges(120, 131).unwrap(),
        Grid::PLANE,
    ];
    for (tuning, seed) in gpu::tunings().into_iter().zip(0..) {
        // From one job a tile to eight.
        for lanes in [1, 16, 32, 1 << 20] {
            device.gpu().unwrap().set_tuning(Tuning { lanes, ..tuning });
            grids.iter().for_each(|&grid| check_on(&device, grid, &Rule::LIFE, &[37], seed));
        }
    }
}

pub(super) fn any_grid() -> impl Strategy<Value = Grid> {
    (select(&SIDES[..]), select(&SIDES[..]), 0..8, -300i64..300).prop_map(
        |(width, height, kind, shift)| {
            match kind {
                0 => Grid::torus(width, height),
                1 => Grid::dead_edges(width, height),
                2 => Grid::torus(width, height).unwrap().shifted(CellPos::new(shift, 0)),
                3 => Grid::torus(width, height).unwrap().shifted(CellPos::new(0, shift)),
                4 => Grid::torus(0, height),
                5 => Grid::torus(width, 0),
                6 => Grid::dead_edges(width, 0),
                _ => Grid::dead_edges(0, height),
            }
            .unwrap()
        },
    )
}

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 20,
        ..Default::default()
    }
}

proptest! {
    #![proptest_config(seeded(120))]
    #[test]
    fn life_matches_on_any_grid(grid in any_grid(), steps in prop::collection::vec(0u64..50, 1..4), seed: u64) {
        check(grid, &Rule::LIFE, &steps, seed);
    }
}

proptest! {
    #![proptest_config(seeded(16))]
    #[test]
    fn any_rule_matches(grid in any_grid(), birth in 0u16..512, survival in 0u16..512, count in 1u64..30, seed: u64) {
        check(grid, &Rule::from_masks(birth, survival), &[count], seed);
    }
}
