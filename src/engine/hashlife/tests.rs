//! HashLife against the naive reference, the GPU, and populations that Golly gives.

use super::{BitKernel, HashLifeEngine};
use crate::engine::interface::{Engine, Region, Source};
use crate::engine::{Board, BoardError, Context, EngineKind};
use crate::life::geometry::{COORDINATE_LIMIT, CellPos, CellRect, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::testing::reference::compare::seeded;
use crate::testing::reference::constructors::constructor;
use crate::testing::reference::marked_rules::marked;
use crate::testing::reference::random_rules::{counting, mapping, small_tables, tabled};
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

proptest! {
    #![proptest_config(seeded(40))]
    #[test]
    fn rules_with_many_states_match_the_reference(
        family in proptest::sample::select(vec![counting, mapping, tabled, constructor, constructor, marked]),
        seed: u64,
    ) {
        let mut random = fastrand::Rng::with_seed(seed);
        let context = gpu::shared().with_engine(EngineKind::HashLife);
        let steps = [1, random.u64(2..8)];
        family(&mut random).check(&context, Grid::PLANE, &steps, &mut random);
    }
}

#[test]
fn only_a_rule_that_never_spreads_leaps_between_dead_edges() {
    let [cyclic, wireworld] = small_tables();
    let grid = Grid::dead_edges(70, 41).unwrap();
    assert!(EngineKind::HashLife.runs(&wireworld.rule, grid));
    assert!(!EngineKind::HashLife.runs(&cyclic.rule, grid));
    assert!(!EngineKind::HashLife.runs(&wireworld.rule, Grid::torus(70, 41).unwrap()));
    let context = gpu::shared().with_engine(EngineKind::HashLife);
    wireworld.check(&context, grid, &[1, 30], &mut fastrand::Rng::with_seed(1));
    let mut board = leaping(&gpu::pattern(Cells::new(), wireworld.rule, grid), gpu::shared());
    board.toggle(&grid.extent().padded(2).cells().collect(), &Progress::default()).unwrap();
    let snapshot = board.snapshot().unwrap();
    assert_eq!((board.bounding_box().unwrap(), snapshot.grid), (Some(grid.extent()), grid));
}

#[test]
fn edits_and_changes_between_two_states_and_many_match_the_gpu() {
    let mut random = fastrand::Rng::with_seed(3);
    let start = life(scatter(&mut random, 60));
    let mut boards = [leaping(&start, gpu::shared()), Board::new(gpu::shared(), &start).unwrap()];
    for rule in ["Star Wars", "Life", "WireWorld", "Fireworks", "Life"] {
        let rule: Rule = rule.parse().unwrap();
        let pasted = scatter(&mut random, 20).in_state(rule.highest_state());
        let [ours, theirs] = boards.each_mut().map(|board| {
            board.set_rule(rule.clone()).unwrap();
            board.paste(&pasted, CellPos::new(3, -9)).unwrap();
            let snapshot = board.snapshot().unwrap();
            board.step(9).unwrap();
            board.restore(&snapshot).unwrap();
            board.step(5).unwrap();
            board.clear_rect(CellRect::new(-31, -17, 22, 13)).unwrap();
            (gpu::cells_of(board), board.population().unwrap(), board.bounding_box().unwrap())
        });
        assert_eq!(ours, theirs, "{rule}");
        assert_eq!(boards[0].engine(), EngineKind::HashLife);
    }
}

#[test]
fn a_vast_tree_of_states_runs_and_is_saved_as_a_tree() {
    // Each square of 8x8 cells has a short wire with one electron, which dies at the wire's end.
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level));
    let text = format!(
        "[M2]\n#R WireWorld\n1 2 1 0 0\n1 3 3 0 0\n2 1 2 0 0\n3 3 0 0 0\n{}",
        String::from_iter(levels)
    );
    let start: Pattern = text.parse().unwrap();
    let mut board = Board::new(gpu::choosing(), &start).unwrap();
    board.step(1 << 50).unwrap();
    let end = board.read_pattern().unwrap();
    assert_eq!((end.cells.population(), &end.cells), (1 << 76, &start.cells.in_state(3)));
    let folder = tempfile::tempdir().unwrap();
    for name in ["vast.mc", "vast.teem"] {
        crate::save(&start, folder.path().join(name)).unwrap();
        assert_eq!(crate::load(folder.path().join(name)).unwrap().cells, start.cells);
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
