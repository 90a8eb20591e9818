//! The CPU engine against the naive reference, at each width of vector.

use super::{CpuEngine, Width};
use crate::engine::field::Draw;
use crate::engine::interface::{Engine, Region, Source};
use crate::engine::{Board, BoardError, Context, EngineKind};
use crate::gpu::GpuOptions;
use crate::life::geometry::{CellPos, Edges, Grid};
use crate::life::pattern::Cells;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use crate::testing::gpu;
use crate::testing::reference::compare::{Case, pattern, scatter, seeded};
use crate::testing::reference::random_rules::{counting, mapping};
use crate::testing::reference::wide_rules::{SHAPES, ranged};
use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;

/// The smallest sides, and those on either side of the halo, the margin, one tile and two.
const SIDES: [u64; 24] =
    [1, 2, 3, 5, 6, 7, 8, 9, 47, 48, 49, 51, 52, 53, 54, 57, 58, 59, 96, 101, 104, 109, 110, 170];

fn on_cpu(max_memory: Option<u64>) -> Context {
    Context::new(&GpuOptions { max_memory, ..GpuOptions::default() }).with_engine(EngineKind::Cpu)
}

fn any_grid() -> impl Strategy<Value = Grid> {
    (select(&SIDES[..]), select(&SIDES[..]), 0..10, -90i64..90).prop_map(
        |(width, height, kind, shift)| {
            let torus = Grid::torus(width, height).unwrap();
            match kind {
                0 | 1 => Ok(torus),
                2 => Grid::dead_edges(width, height),
                3 => torus.shifted(CellPos::new(shift, 0)),
                4 => torus.shifted(CellPos::new(0, shift)),
                5 => Grid::torus(0, height),
                6 => Grid::torus(width, 0),
                7 => Grid::dead_edges(width, 0),
                8 => Grid::dead_edges(0, height),
                _ => Ok(Grid::PLANE),
            }
            .unwrap()
        },
    )
}

fn any_case(random: &mut Rng) -> Case {
    match random.u8(..6) {
        0 | 1 => Case::life_like("Life"),
        2 | 3 => Case::life_like(&Rule::from_masks(random.u16(..), random.u16(..)).to_string()),
        4 => counting(random),
        _ => mapping(random),
    }
}

fn run(engine: &mut CpuEngine, generations: u64) -> Cells {
    let target = engine.generation + generations;
    while engine.generation < target {
        engine.advance(target - engine.generation).unwrap();
    }
    engine.read(Region::All, &Progress::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]
    #[test]
    fn every_width_matches_the_reference_with_edits(grid in any_grid(), seed: u64) {
        let mut random = Rng::with_seed(seed);
        let case = any_case(&mut random);
        let mut expected = scatter(grid, &case.rule, &mut random);
        let start = pattern(&expected, &case.rule, grid);
        let progress = Progress::default();
        let mut engines = [Width::Baseline, Width::Avx2, Width::Avx512].map(|width| {
            let resources = &on_cpu(None).resources;
            CpuEngine::new(resources, Source::Pattern(&start), width.level(), &progress).unwrap()
        });
        for _ in 0..3 {
            let count = random.u64(1..14);
            expected = case.advance(&expected, grid, engines[0].generation, count);
            let flips: Cells = (0..5)
                .filter_map(|_| grid.wrap(CellPos::new(random.i64(-99..99), random.i64(-99..99))))
                .filter(|&cell| expected.state(cell) < 2)
                .collect();
            for engine in &mut engines {
                prop_assert_eq!(&run(engine, count), &expected, "{}{}", case.rule, grid);
                prop_assert_eq!(engine.counts().unwrap().population, expected.population());
                prop_assert_eq!(engine.latest_bounds(), expected.bounds());
                while random.bool() && !engine.prepare_activity(None).unwrap() {}
                engine.toggle(&flips, &progress).unwrap();
            }
            expected.toggle(&flips);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]
    /// Long runs of Life let tiles fall asleep, be freed, and be woken again by ships and edits.
    #[test]
    fn sleeping_edits_snapshots_and_switches_change_nothing(grid in any_grid(), seed: u64) {
        let mut random = Rng::with_seed(seed);
        let case = Case::life_like("Life");
        let mut expected = scatter(grid, &case.rule, &mut random);
        let context = gpu::shared().with_engine(EngineKind::Cpu);
        let mut board = Board::new(&context, &pattern(&expected, &case.rule, grid)).unwrap();
        let mut saved = (board.snapshot().unwrap(), expected.clone());
        for _ in 0..12 {
            let count = random.choice([1, 5, 6, 60, 420]).unwrap();
            board.step(count).unwrap();
            expected = case.advance(&expected, grid, 0, count);
            prop_assert_eq!(&gpu::cells_of(&mut board), &expected, "{}", grid);
            match random.u8(..7) {
                0 => saved = (board.snapshot().unwrap(), expected.clone()),
                1 => {
                    board.restore(&saved.0).unwrap();
                    expected = saved.1.clone();
                }
                2 => board = board.duplicate().unwrap(),
                3 => board.prefer_engine(random.choice(EngineKind::ALL).copied().unwrap()),
                4 => board.switch_to(EngineKind::Cpu).unwrap(),
                _ => {
                    let glider = gpu::named("glider", random.i64(-150..150), random.i64(-150..150));
                    let flips: Cells = glider.iter().filter_map(|cell| grid.wrap(cell)).collect();
                    board.toggle(&flips, &Progress::default()).unwrap();
                    expected.toggle(&flips);
                }
            }
        }
    }
}

/// These boards are large enough to be shared between threads, and the last to be cut into slices.
#[test]
fn a_seed_gives_the_cells_that_the_gpu_gives_before_and_after_running() {
    for (edges, rule, side, generations) in [
        (Edges::Torus, "Life", 1001, 500),
        (Edges::Infinite, "Life", 900, 500),
        (Edges::Dead, "Star Wars", 777, 25),
        (Edges::Torus, "B03/S23", 700, 25),
        (Edges::Torus, "Life", 7000, 13),
    ] {
        let soup = Soup { width: side, height: side - 70, density: 0.37, seed: 4 };
        let grid = edges.grid(soup.width, soup.height).unwrap();
        let spec = SoupSpec { has_all_states: true, ..soup.on(grid, rule.parse().unwrap()) };
        let [mut ours, mut theirs] = [&on_cpu(None), gpu::shared()]
            .map(|context| Board::fill(context, &spec, &Progress::default()).unwrap());
        for count in [0, generations] {
            ours.step(count).unwrap();
            theirs.step(count).unwrap();
            assert_eq!(gpu::cells_of(&mut ours), gpu::cells_of(&mut theirs), "{rule}{grid}");
        }
    }
}

#[test]
fn settled_tiles_sleep_and_a_glider_frees_those_behind_it() {
    let mut cells = gpu::named("pulsar", -300, 0);
    cells.add(&gpu::named("glider", 0, 0));
    let start = pattern(&cells, &Rule::LIFE, Grid::PLANE);
    let (resources, level) = (&on_cpu(None).resources, Width::Avx512.level());
    let mut engine =
        CpuEngine::new(resources, Source::Pattern(&start), level, &Progress::default()).unwrap();
    let mut expected = gpu::named("pulsar", -300, 0);
    expected.add(&gpu::named("glider", 15_000, 15_000));
    assert_eq!(run(&mut engine, 60_000), expected);
    assert!(engine.tiles.awake.len() <= 4 && engine.tiles.positions.len() < 24);
}

#[test]
fn outgrowing_the_cap_stops_on_a_whole_generation() {
    let start = pattern(&gpu::named("spacefiller", 0, 0), &Rule::LIFE, Grid::PLANE);
    let mut board = Board::new(on_cpu(Some(1 << 20)), &start).unwrap();
    let Err(BoardError::Outgrown { generation, .. }) = board.step(100_000) else {
        panic!("it never stopped")
    };
    assert!(generation > 1000 && generation == board.generation());
    assert!(board.memory_bytes() <= 1 << 20);
    assert_eq!(gpu::cells_of(&mut board), gpu::advance(&start, generation).cells);
    let end = board.snapshot().unwrap();
    board.restore(&end).unwrap();
    for first_step in 1..6 {
        let mut again = Board::new(on_cpu(Some(1 << 20)), &start).unwrap();
        again.step(first_step).unwrap();
        assert!(again.step(100_000).is_err());
        assert_eq!(again.generation(), generation);
        assert_eq!(gpu::cells_of(&mut again), gpu::cells_of(&mut board));
    }
}

#[test]
fn a_board_whose_passes_take_several_slices_also_runs_up_to_the_cap() {
    let context = on_cpu(Some(12 << 20)).with_threads(std::num::NonZeroUsize::MIN);
    let soup = Soup { width: 5400, height: 5400, density: 0.3, seed: 1 };
    let mut board = Board::random(&context, &soup, Grid::PLANE, "B2/S".parse().unwrap()).unwrap();
    let stopped = (0..100_000).find_map(|_| board.advance(u64::MAX).err());
    assert!(matches!(stopped, Some(BoardError::Outgrown { generation: 50.., .. })), "{stopped:?}");
}

#[test]
fn a_board_that_cannot_fit_names_one_that_can_and_a_torus_takes_under_three_bits_a_cell() {
    let context = on_cpu(Some(8 << 20));
    for edges in [Edges::Infinite, Edges::Torus] {
        let make = |side: u32| {
            let soup = Soup { width: side, height: side, density: 0.5, seed: 1 };
            Board::random(&context, &soup, edges.grid(side, side).unwrap(), Rule::LIFE)
        };
        let Err(BoardError::TooLarge { side, .. }) = make(1 << 30) else { panic!("it was made") };
        let bytes = make(side as u32).unwrap().memory_bytes();
        assert!(bytes <= 8 << 20 && make(side as u32 + 200).is_err());
        assert!(edges != Edges::Torus || 8 * bytes < 3 * side * side);
    }
}

#[test]
fn a_glider_stops_at_the_last_tile() {
    let start = gpu::named("glider", 52 * i64::from(i32::MAX) - 800, 0);
    let mut board = Board::new(on_cpu(None), &pattern(&start, &Rule::LIFE, Grid::PLANE)).unwrap();
    assert!(matches!(board.step(10_000), Err(BoardError::EdgeOfPlane)));
    assert!(board.generation() > 2000 && board.population().unwrap() == 5);
}

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn every_neighbourhood_matches_the_reference(grid in any_grid(), seed: u64) {
        let mut random = Rng::with_seed(seed);
        for shape in SHAPES.chars() {
            let range = random.i64(1..5);
            let case = ranged(&mut random, range, shape);
            let grid = if case.rule.check_grid(grid).is_ok() { grid } else { Grid::PLANE };
            case.check(&on_cpu(None), grid, &[2], &mut random);
        }
    }
}

#[test]
fn long_ranges_and_boards_of_several_chunks_match_the_reference() {
    let mut random = Rng::with_seed(5);
    let shifted = Grid::torus(40, 600).unwrap().shifted(CellPos::new(0, 7));
    for (range, shape, grid) in [
        (30, 'N', Grid::torus(61, 70)),
        (25, 'C', Grid::dead_edges(120, 50)),
        (3, 'L', Grid::torus(1101, 31)),
        (6, 'M', shifted),
    ] {
        ranged(&mut random, range, shape).check(&on_cpu(None), grid.unwrap(), &[3], &mut random);
    }
}

#[test]
fn a_bug_flies_from_chunk_to_chunk_and_round_a_torus_whatever_is_looked_at() {
    let bug =
        "x = 0, y = 0, rule = Bosco\n3b4o$2b7o$b10o$2o4b5o$o5b5o$o5b5o$2o4b5o$b10o$2b7o$3b4o!";
    for grid in [Grid::PLANE, Grid::torus(700, 60).unwrap()] {
        let start = crate::Pattern { grid, ..bug.parse().unwrap() };
        let mut board = Board::new(on_cpu(None), &start).unwrap();
        for _ in 0..20 {
            board.step(50).unwrap();
            while !board.prepare_activity(None).unwrap() {}
        }
        assert_eq!(gpu::cells_of(&mut board), gpu::advance(&start, 1000).cells);
        assert!(board.population().unwrap() > 0);
    }
}
