//! Checks the GPU engine against the naive CPU reference, cell for cell, through the public API.
//!
//! `src/engine/tests` repeats some of this under the tunings that other adapters get, which the
//! public API does not expose.

mod reference;

use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;
use reference::compare::{Case, pattern, scatter, seeded};
use reference::constructors::constructor;
use reference::marked_rules::marked;
use reference::random_rules::{counting, large_table, mapping, small_tables, tabled};
use reference::wide_rules::{SHAPES, ranged};
use reference::worlds::World;
use std::sync::LazyLock;
use teem::{Board, BoardError, CellPos, Cells, Context, EngineKind, Grid, Pattern, Rule};

/// Without an adapter these tests fail; they never skip.
static GPU: LazyLock<Context> = LazyLock::new(|| Context::default().with_engine(EngineKind::Gpu));

/// The smallest sides, and those on either side of the halo, a word, a tile, a texel and two tiles.
const SIDES: [u64; 30] = [
    1, 2, 3, 4, 5, 11, 12, 13, 31, 32, 33, 63, 64, 65, 103, 104, 105, 115, 116, 117, 127, 128, 129,
    139, 140, 141, 207, 209, 256, 257,
];

fn check(rule: &str, grid: Grid, steps: &[u64], seed: u64) {
    Case::life_like(rule).check(&GPU, grid, steps, &mut Rng::with_seed(seed));
}

fn board(cells: &Cells, rule: &Rule, grid: Grid) -> Board {
    Board::new(&*GPU, &pattern(cells, rule, grid)).unwrap()
}

fn cells_after(board: &mut Board, generations: u64) -> Cells {
    board.step(generations).unwrap();
    assert_eq!(board.engine(), EngineKind::Gpu);
    board.read_pattern().unwrap().cells
}

fn any_grid() -> impl Strategy<Value = Grid> {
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

fn twisted_grid() -> impl Strategy<Value = Grid> {
    (select(&SIDES[..]), select(&SIDES[..]), 0..6usize).prop_map(|(w, h, kind)| {
        let suffixes = [
            format!("K{w}*,{h}"),
            format!("K{w},{h}*"),
            format!("K{}*+1,{h}", w + w % 2),
            format!("K{w},{}*+1", h + h % 2),
            format!("C{w},{h}"),
            format!("S{w}"),
        ];
        format!("x = 0, y = 0, rule = Life:{}\n!", suffixes[kind]).parse::<Pattern>().unwrap().grid
    })
}

#[test]
fn every_boundary_size_matches_on_both_axes() {
    for (index, &side) in SIDES.iter().enumerate() {
        let other = SIDES[(index * 7 + 3) % SIDES.len()];
        for grid in [Grid::torus, Grid::dead_edges] {
            check("Life", grid(side, other).unwrap(), &[1, 25], side);
            check("Life", grid(side, side).unwrap(), &[13], side);
        }
    }
}

#[test]
fn every_life_like_preset_matches() {
    let presets = "Life, HighLife, Day & Night, Seeds, Maze, Coral, Diamoeba, Anneal, Morley, 2x2, \
                   Replicator, Life without Death";
    for preset in presets.split(", ") {
        check(preset, Grid::torus(120, 30).unwrap(), &[24], 5);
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
            check(rule, grid, &[1, 12, 2, 24], 9);
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]
    #[test]
    fn life_matches_on_any_grid(grid in any_grid(), steps in prop::collection::vec(0u64..50, 1..4), seed: u64) {
        check("Life", grid, &steps, seed);
    }
}

proptest! {
    #![proptest_config(seeded(16))]
    #[test]
    fn any_life_like_rule_matches_on_any_grid(grid in any_grid(), birth in 0u16..512, survival in 0u16..512, count in 1u64..30, seed: u64) {
        let digits = |mask: u16| String::from_iter((0..9).filter(|n| mask >> n & 1 == 1).map(|n| n.to_string()));
        check(&format!("B{}/S{}", digits(birth), digits(survival)), grid, &[count], seed);
    }
}

proptest! {
    #![proptest_config(seeded(20))]
    #[test]
    fn rules_on_a_block_match_on_any_grid(
        grids in prop::collection::vec(prop_oneof![2 => any_grid(), 1 => twisted_grid()], 2),
        family in select(vec![counting, counting, mapping, tabled, tabled]),
        steps in prop::collection::vec(1u64..20, 2),
        seed: u64,
    ) {
        let mut random = Rng::with_seed(seed);
        let rule = family(&mut random);
        for grid in grids {
            rule.check(&GPU, grid, &steps, &mut random);
        }
    }
}

proptest! {
    #![proptest_config(seeded(10))]
    #[test]
    fn larger_than_life_matches_on_any_grid(
        grid in prop_oneof![3 => any_grid(), 1 => Just(Grid::PLANE)],
        range in 1i64..8,
        shape in select(Vec::from_iter("MMM".chars().chain(SHAPES.chars()))),
        steps in 1u64..12,
        seed: u64,
    ) {
        let mut random = Rng::with_seed(seed);
        let rule = ranged(&mut random, range, shape);
        let empty = Board::new(&*GPU, &pattern(&Cells::new(), &rule.rule, grid));
        let grid = if matches!(empty, Err(BoardError::Rule(_))) { Grid::PLANE } else { grid };
        rule.check(&GPU, grid, &[steps], &mut random);
    }
}

#[test]
fn tables_match_as_circuits_and_as_lookups() {
    let mut random = Rng::with_seed(6);
    let shifted = Grid::torus(130, 40).unwrap().shifted(CellPos::new(7, 0));
    let grids = [Grid::torus(209, 140), Grid::dead_edges(110, 131), shifted, Ok(Grid::PLANE)];
    for case in small_tables().into_iter().chain([large_table()]) {
        for grid in &grids {
            case.check(&GPU, *grid.as_ref().unwrap(), &[1, 14], &mut random);
        }
    }
}

#[test]
fn generated_rules_match() {
    let mut random = Rng::with_seed(7);
    for family in [constructor, marked] {
        family(&mut random).check(&GPU, Grid::torus(120, 70).unwrap(), &[1, 4], &mut random);
    }
}

#[test]
fn weights_and_triangles_match_on_small_odd_and_shifted_boards() {
    let mut random = Rng::with_seed(8);
    let shifted = Grid::torus(9, 131).unwrap().shifted(CellPos::new(0, 100));
    let grids = [Grid::torus(105, 9), Grid::dead_edges(107, 11), shifted, Ok(Grid::PLANE)];
    for (range, shape) in [(2, 'W'), (1, 'W'), (2, 'L')] {
        let rule = ranged(&mut random, range, shape);
        for grid in &grids {
            rule.check(&GPU, *grid.as_ref().unwrap(), &[3], &mut random);
        }
    }
}

/// The reference would take minutes at these ranges, so they are compared with the CPU engine, which
/// works in another way and is checked against the reference at shorter ones.
#[test]
fn ranges_that_span_several_tiles_match_the_cpu_engine() {
    let on_cpu = Context::default().with_engine(EngineKind::Cpu);
    // At range 500 a cell sees all of the torus, and one column twice. It is born if that has any cells.
    let all = scatter(Grid::PLANE, &Rule::LIFE, &mut Rng::with_seed(1)).population();
    let longest = format!("R500,C0,S{},B{}-{}", all - 1, all + 1, 2 * all);
    for (rule, grid) in [
        ("R110,C3,S1000-6000,B3000-4000,NC", Grid::PLANE),
        ("R140,C0,S3000-5000,B5000-6000,NN", Grid::dead_edges(320, 290).unwrap()),
        (&longest, Grid::torus(1000, 1001).unwrap()),
    ] {
        let rule: Rule = rule.parse().unwrap();
        let start = pattern(&scatter(Grid::PLANE, &rule, &mut Rng::with_seed(1)), &rule, grid);
        let steps = if grid == Grid::PLANE { 3 } else { 1 };
        let mut expected = Board::new(&on_cpu, &start).unwrap();
        expected.step(steps).unwrap();
        let expected = expected.read_pattern().unwrap().cells;
        assert!(!expected.is_empty() && expected != start.cells, "{rule} shows nothing");
        assert_eq!(cells_after(&mut Board::new(&*GPU, &start).unwrap(), steps), expected, "{rule}");
    }
}

/// At range 1 an HROT rule is a Life-like one, for which the reference runs B0.
#[test]
fn b0_under_hrot_is_as_under_a_life_like_rule() {
    let on_cpu = Context::default().with_engine(EngineKind::Cpu);
    let grids =
        [Ok(Grid::PLANE), Grid::torus(40, 30), Grid::dead_edges(110, 9)].map(Result::unwrap);
    for (life_like, hrot) in [
        ("B03/S23", "R1,C0,S2-3,B0,3"),
        ("B0123478/S01234678", "R1,C0,S0-4,6-8,B0-4,7-8"),
        ("B03/S23", "R1,C0,S4,6,B0,6,NW222202222"),
    ] {
        let [life_like, hrot]: [Rule; 2] = [life_like, hrot].map(|rule| rule.parse().unwrap());
        for grid in grids {
            let start = scatter(grid, &hrot, &mut Rng::with_seed(3));
            let expected = reference::advance(&start, &life_like, grid, 0, 5);
            for context in [&*GPU, &on_cpu] {
                let mut board = Board::new(context, &pattern(&start, &hrot, grid)).unwrap();
                board.step(5).unwrap();
                assert_eq!(board.read_pattern().unwrap().cells, expected, "{hrot}{grid}");
            }
        }
    }
}

#[test]
fn ranges_beyond_the_halo_match_across_thin_tiles_and_shifts() {
    let mut random = Rng::with_seed(4);
    let shifted = Grid::torus(50, 130).unwrap().shifted(CellPos::new(7, 0));
    for (range, shape, grids) in [
        (13, 'M', vec![Grid::torus(221, 141), Ok(Grid::PLANE)]),
        (16, 'C', vec![Grid::dead_edges(130, 60)]),
        (24, 'M', vec![shifted]),
        (24, '*', vec![Grid::torus(221, 141), Ok(Grid::PLANE)]),
    ] {
        let rule = ranged(&mut random, range, shape);
        for grid in grids {
            rule.check(&GPU, grid.unwrap(), &[2], &mut random);
        }
    }
}

/// Each ship crosses tiles that have fallen asleep, and leaves those that were first allocated.
#[test]
fn ships_wake_the_tiles_ahead_and_leave_them_asleep() {
    let counted = |range: i64, at: &dyn Fn(i64, i64) -> bool| {
        (-range..=range).map(|y| (-range..=range).filter(|&x| at(x, y)).count()).sum::<usize>()
    };
    let brain = World::fading(1, 3, move |at| !at(0, 0) && counted(1, at) == 2);
    let bosco = World::fading(5, 2, move |at| {
        (34..=if at(0, 0) { 58 } else { 45 }).contains(&counted(5, at))
    });
    let bug = "3b4o$2b7o$b10o$2o4b5o$o5b5o$o5b5o$2o4b5o$b10o$2b7o$3b4o!";
    for (rule, world, body) in [("/2/3", brain, "2A$2B!"), ("Bosco", bosco, bug)] {
        let pattern: Pattern = format!("x = 0, y = 0, rule = {rule}\n{body}").parse().unwrap();
        let expected = world.advance(&pattern.cells, Grid::PLANE, 600);
        assert!(
            expected.bounds().is_some_and(|at| at.x.abs().max(at.y.abs()) > 200),
            "{rule}: {expected:?}"
        );
        assert_eq!(cells_after(&mut Board::new(&*GPU, &pattern).unwrap(), 600), expected, "{rule}");
    }
}

#[test]
fn a_glider_crosses_a_tile_corner_from_every_side_and_offset() {
    let glider = Pattern::builtin("glider").unwrap().cells;
    for [width, height] in [[208, 256], [211, 258]] {
        let grid = Grid::torus(width, height).unwrap();
        // The top left corner of a torus is where four tiles meet.
        let from_corner = |at: i64, side: u64| at.rem_euclid(side as i64) - side as i64 / 2;
        let mut cells = Vec::from_iter(glider.iter().map(|cell| cell - CellPos::new(30, 30)));
        for _ in 0..4 {
            cells = cells.iter().map(|cell| CellPos::new(-1 - cell.y, cell.x)).collect();
            for offset in [-13, -12, -3, 0, 1, 11, 12] {
                let place = |cell: &CellPos| {
                    CellPos::new(from_corner(cell.x + offset, width), from_corner(cell.y, height))
                };
                let start: Cells = cells.iter().map(place).collect();
                let expected = reference::advance(&start, &Rule::LIFE, grid, 0, 240);
                assert_eq!(cells_after(&mut board(&start, &Rule::LIFE, grid), 240), expected);
            }
        }
    }
}

#[test]
fn growth_at_light_speed_is_never_clipped() {
    let seeds: Rule = "B2/S".parse().unwrap();
    let corners = [(51, 63), (50, 63), (-52, -64), (-52, -63)];
    let start = Cells::from_iter(corners.map(|(x, y)| CellPos::new(x, y)));
    let expected = reference::advance(&start, &seeds, Grid::PLANE, 0, 330);
    assert_eq!(cells_after(&mut board(&start, &seeds, Grid::PLANE), 330), expected);
}

#[test]
fn a_new_rule_wakes_settled_tiles() {
    let start = Pattern::builtin("block").unwrap().cells;
    let seeds: Rule = "B2/S".parse().unwrap();
    let mut board = board(&start, &Rule::LIFE, Grid::PLANE);
    board.step(48).unwrap();
    board.set_rule(seeds.clone()).unwrap();
    assert_eq!(cells_after(&mut board, 24), reference::advance(&start, &seeds, Grid::PLANE, 0, 24));
}

#[test]
fn a_new_rule_keeps_what_it_can_of_the_states() {
    let grid = Grid::torus(221, 30).unwrap();
    let [many, few, wide] =
        ["2/13/21", "345/2/4", "R14,C0,S,B1"].map(|rule| rule.parse::<Rule>().unwrap());
    let cells = scatter(grid, &many, &mut Rng::with_seed(2));
    let mut board = board(&cells, &many, grid);
    for (rule, highest) in [(few.clone(), 3), (many, 3), (wide, 1)] {
        board.set_rule(rule).unwrap();
        let now = cells_after(&mut board, 0);
        assert_eq!(now.population(), cells.population());
        assert!(cells.iter().all(|at| now.state(at) == cells.state(at).min(highest)));
    }
    let before = board.read_pattern().unwrap();
    assert!(matches!(board.set_rule("R16,C0,S,B1".parse().unwrap()), Err(BoardError::Rule(_))));
    assert_eq!(board.read_pattern().unwrap(), before);
    let refusal = Board::new(&*GPU, &pattern(&cells, &few, grid));
    assert!(matches!(refusal, Err(BoardError::NoSuchState { state: 20, .. })));
}
