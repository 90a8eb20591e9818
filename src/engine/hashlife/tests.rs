//! HashLife against the naive reference, the GPU, and populations that Golly gives.

use super::{BitKernel, HashLifeEngine};
use crate::engine::interface::{Engine, Region, Source};
use crate::engine::{Board, BoardError, Context, EngineKind};
use crate::life::geometry::{COORDINATE_LIMIT, CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::testing::reference::compare::seeded;
use crate::testing::{gpu, reference};
use proptest::prelude::*;

fn leaping(pattern: &Pattern, context: &Context) -> Board {
    Board::new(context.with_engine(EngineKind::HashLife), pattern).unwrap()
}

/// Makes the engine without a board around it, so that a test can reach into it.
fn bare_engine(pattern: &Pattern) -> HashLifeEngine<BitKernel> {
    let resources = &gpu::shared().resources;
    HashLifeEngine::new(resources, Source::Pattern(pattern), &Progress::default()).unwrap()
}

fn life(cells: Cells) -> Pattern {
    gpu::pattern(cells, Rule::LIFE, Grid::PLANE)
}

fn scatter(random: &mut fastrand::Rng, side: i64) -> Cells {
    let corner = CellPos::new(random.i64(-70..20), random.i64(-70..20));
    CellRect::new(corner.x, corner.y, side, side)
        .cells()
        .filter(|_| random.u8(..100) < 38)
        .collect()
}

proptest! {
    #![proptest_config(seeded(40))]
    #[test]
    fn life_like_rules_match_the_reference(birth in 0u16..512, survival in 0u16..512, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let rule = if seed % 4 == 0 { Rule::LIFE } else { Rule::from_masks(birth, survival) };
        let mut expected = scatter(&mut random, 30);
        let mut board = leaping(&gpu::pattern(expected.clone(), rule.clone(), Grid::PLANE), gpu::shared());
        for _ in 0..4 {
            let count = random.u64(..24);
            expected = reference::advance(&expected, &rule, Grid::PLANE, board.generation(), count);
            board.step(count).unwrap();
            prop_assert_eq!(gpu::cells_of(&mut board), expected.clone(), "{}", rule);
            prop_assert_eq!(board.population().unwrap(), expected.population());
            prop_assert_eq!(board.bounding_box().unwrap(), expected.bounds());
        }
    }
}

const RULES: [&str; 6] = ["B3/S23", "B36/S23", "B2-a/S12", "B2/S34H", "B013/S02V", "B03/S23"];

proptest! {
    #![proptest_config(seeded(12))]
    #[test]
    fn switches_edits_and_collections_change_nothing(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = life(scatter(&mut random, 80));
        let mut boards = [
            Board::new(gpu::shared(), &start).unwrap(),
            Board::new(gpu::choosing(), &start).unwrap(),
        ];
        let mut collected = bare_engine(&start);
        for _ in 0..10 {
            let (count, flips) = (random.u64(..150), scatter(&mut random, 9));
            let rule = random.choice(RULES).filter(|_| random.u8(..4) == 0);
            let kind = if random.bool() { EngineKind::Gpu } else { EngineKind::HashLife };
            boards[1].switch_to(kind).unwrap();
            prop_assert_eq!(boards[1].engine(), kind);
            let rule: Rule = rule.map_or(collected.rule.clone(), |rule| rule.parse().unwrap());
            let cells = boards.each_mut().map(|board| {
                board.set_rule(rule.clone()).unwrap();
                board.toggle(&flips, &Progress::default()).unwrap();
                board.step(count).unwrap();
                gpu::cells_of(board)
            });
            collected.set_rule(&rule).unwrap();
            collected.toggle(&flips, &Progress::default()).unwrap();
            let target = collected.generation + count;
            while collected.generation < target {
                collected.advance(target - collected.generation).unwrap();
                if random.bool() {
                    collected.collect(random.bool());
                }
            }
            let after_collections = collected.read(Region::All, &Progress::default()).unwrap();
            prop_assert!(cells[0] == cells[1] && cells[0] == after_collections, "{:?}", cells);
        }
    }
}

#[test]
fn populations_pass_64_bits() {
    let mut board = Board::new(gpu::choosing(), &life(gpu::named("spacefiller", 0, 0))).unwrap();
    board.step(1 << 40).unwrap();
    // From Golly.
    assert_eq!(board.population().unwrap(), 302_231_454_914_102_654_140_611);
}

#[test]
fn a_glider_runs_2_to_the_63_generations_and_stops_at_the_edge() {
    let start = gpu::named("glider", 0, 0);
    let mut board = Board::new(gpu::choosing(), &life(start.clone())).unwrap();
    board.step(1 << 63).unwrap();
    assert_eq!(gpu::cells_of(&mut board), start.translated(CellPos::new(1 << 61, 1 << 61)));
    assert!(matches!(board.step((1 << 63) - 1), Err(BoardError::EdgeOfPlane)));
    let (last, live) = (board.generation(), board.bounding_box().unwrap().unwrap());
    assert_eq!(live.right().max(live.bottom()) - 1, COORDINATE_LIMIT);
    assert!(matches!(board.step(1), Err(BoardError::EdgeOfPlane)));
    assert_eq!((board.generation(), board.population().unwrap()), (last, 5));
}

#[test]
fn a_tight_cap_costs_only_time_until_the_cells_themselves_do_not_fit() {
    let (cap, mut random) = (1 << 20, fastrand::Rng::with_seed(1));
    let device = gpu::own(Some(cap));
    let soup = life(scatter(&mut random, 200));
    let mut board = leaping(&soup, &device);
    board.step(1500).unwrap();
    assert!(board.memory_bytes() <= cap);
    assert_eq!(gpu::cells_of(&mut board), gpu::advance(&soup, 1500).cells);
    drop(board);

    let exploding = Pattern { rule: "B34/S34".parse().unwrap(), ..life(scatter(&mut random, 900)) };
    let mut board = leaping(&exploding, &device);
    let Err(BoardError::Outgrown { generation, .. }) = board.step(100_000) else {
        panic!("it never stopped")
    };
    assert!(generation > 0 && generation == board.generation());
    assert_eq!(gpu::cells_of(&mut board), gpu::advance(&exploding, generation).cells);
}

#[test]
fn a_cancelled_leap_leaves_a_whole_generation() {
    let chaos = life(scatter(&mut fastrand::Rng::with_seed(2), 1000));
    let mut board = leaping(&chaos, gpu::shared());
    board.step(64).unwrap();
    let progress = Progress::default();
    let outcome = std::thread::scope(|scope| {
        let run = scope.spawn(|| board.step_to(1 << 40, &progress));
        while progress.position().0 <= 64 && !run.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        run.join().unwrap()
    });
    assert!(matches!(outcome, Err(BoardError::Cancelled(_))) && board.generation() > 64);
    for further in [0, 3] {
        board.step(further).unwrap();
        assert_eq!(gpu::cells_of(&mut board), gpu::advance(&chaos, board.generation()).cells);
    }
}

#[test]
fn a_leap_that_is_abandoned_halfway_does_not_spoil_a_shorter_one() {
    let chaos = life(scatter(&mut fastrand::Rng::with_seed(2), 1000));
    let mut engine = bare_engine(&chaos);
    while engine.generation < 64 || engine.planner.unfinished[0].is_empty() {
        engine.advance(1 << 40).unwrap();
    }
    for further in [0, 3] {
        let target = engine.generation + further;
        while engine.generation < target {
            engine.advance(target - engine.generation).unwrap();
        }
        let cells = engine.read(Region::All, &Progress::default()).unwrap();
        assert_eq!(cells, gpu::advance(&chaos, target).cells);
    }
}
