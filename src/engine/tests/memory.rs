use crate::engine::{Board, BoardError};
use crate::life::geometry::{CellPos, CellRect, Edges, Grid};
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::testing::gpu;

#[test]
fn a_glider_frees_the_tiles_behind_it() {
    let start = gpu::named("glider", 0, 0);
    let mut board = gpu::board(&start, Rule::LIFE, Grid::PLANE);
    board.step(2000).unwrap();
    let early = board.memory_bytes();
    board.step(58_000).unwrap();
    assert_eq!(board.memory_bytes(), early);
    assert_eq!(gpu::cells_of(&mut board), start.translated(CellPos::new(15_000, 15_000)));
}

#[test]
fn distant_gliders_cost_what_two_gliders_cost() {
    let far = 1 << 36;
    let mut start = gpu::named("glider", -far, far);
    start.add(&gpu::named("glider", far, -far));
    let mut board = gpu::board(&start, Rule::LIFE, Grid::PLANE);
    board.step(1000).unwrap();
    assert_eq!(gpu::cells_of(&mut board), start.translated(CellPos::new(250, 250)));
    assert!(board.memory_bytes() < 1 << 20);
}

#[test]
fn a_board_that_cannot_fit_names_one_that_can() {
    let device = gpu::own(Some(8 << 20));
    for edges in Edges::ALL {
        let make = |side: u32| {
            let soup = Soup { width: side, height: side, density: 0.5, seed: 1 };
            Board::random(&device, &soup, edges.grid(side, side).unwrap(), Rule::LIFE)
        };
        let Err(BoardError::TooLarge { needed, side, .. }) = make(1 << 30) else {
            panic!("it was not refused")
        };
        assert!(needed > 1 << 58);
        assert!(make(side as u32).unwrap().memory_bytes() <= 8 << 20);
        assert!(matches!(make(side as u32 + 1), Err(BoardError::TooLarge { .. })));
    }
}

#[test]
fn outgrowing_the_cap_stops_on_a_whole_generation() {
    let pattern = crate::io::library::find("spacefiller").unwrap().pattern();
    let mut board = Board::new(gpu::own(Some(1 << 20)), &pattern).unwrap();
    let Err(BoardError::Outgrown { generation, .. }) = board.step(100_000) else {
        panic!("it never stopped")
    };
    assert!(generation > 500 && board.generation() == generation);
    assert!(matches!(board.step(100), Err(BoardError::Outgrown { .. })));
    assert_eq!(gpu::cells_of(&mut board), gpu::advance(&pattern, board.generation()).cells);
}

/// Under each tuning, in steps of a different length.
fn stops_of(pattern: &Pattern, max_memory: Option<u64>) -> [(Board, BoardError); 3] {
    let mut lengths = [100_000, 7, 250].into_iter();
    gpu::tunings().map(|tuning| {
        let mut board = Board::new(gpu::tuned(&gpu::own(max_memory), tuning), pattern).unwrap();
        let length = lengths.next().unwrap();
        let error = (0..100_000 / length).find_map(|_| board.step(length).err());
        (board, error.expect("it never stopped"))
    })
}

#[test]
fn a_glider_stops_at_the_same_cell_of_the_edge_however_it_is_run() {
    const LAST_TILE: i64 = 104 * i32::MAX as i64;
    let start = gpu::named("glider", LAST_TILE - 800, 0);
    for grid in [Grid::PLANE, Grid::torus(0, 130).unwrap()] {
        let mut stops = stops_of(&gpu::pattern(start.clone(), Rule::LIFE, grid), None);
        let first = stops[0].0.generation();
        for (board, error) in &mut stops {
            assert!(matches!(error, BoardError::EdgeOfPlane), "{error}");
            assert_eq!((board.generation(), board.population().unwrap()), (first, 5));
            assert_eq!(gpu::cells_of(board).bounds().unwrap().right(), LAST_TILE - 364);
        }
    }
}

#[test]
fn a_tube_outgrows_the_cap_at_the_same_generation_however_it_is_run() {
    let (rule, tube) = ("B12345678/S012345678".parse().unwrap(), Grid::torus(0, 2050).unwrap());
    // It spreads over the join, where the last tile has borrowed rows, once rings no longer fit.
    let pattern = gpu::pattern(gpu::named("glider", 0, 400), rule, tube);
    let mut stops = stops_of(&pattern, Some(1 << 20));
    let first = stops[0].0.generation();
    let expected = gpu::advance(&pattern, first).cells;
    assert_eq!(expected.bounds().unwrap().height, 2050, "it stopped at {first}, short of the join");
    for (board, error) in &mut stops {
        assert!(matches!(error, BoardError::Outgrown { .. }), "{error}");
        assert_eq!(board.generation(), first);
        assert_eq!(gpu::cells_of(board), expected);
    }
}

#[test]
fn counts_are_64_bit_on_a_board_of_four_billion_cells() {
    let soup = Soup { width: 65_536, height: 65_537, density: 1.0, seed: 0 };
    let mut board =
        Board::random(gpu::own(None), &soup, Grid::dead_edges(65_536, 65_537).unwrap(), Rule::LIFE)
            .unwrap();
    assert_eq!(board.population().unwrap(), 65_536 * 65_537);
    board.step(1).unwrap();
    // The four corners survive.
    assert_eq!(board.population().unwrap(), 4);
}

#[test]
fn snapshots_restore_exactly_after_the_pattern_has_moved_on() {
    let mut board = gpu::board(&gpu::named("acorn", 0, 0), Rule::LIFE, Grid::PLANE);
    board.step(700).unwrap();
    let snapshot = board.snapshot().unwrap();
    board.step(3000).unwrap();
    let later = gpu::cells_of(&mut board);
    board.restore(&snapshot).unwrap();
    assert_eq!(board.generation(), 700);
    board.step(3000).unwrap();
    assert_eq!(gpu::cells_of(&mut board), later);
}

#[test]
fn an_edit_that_is_cancelled_midway_changes_nothing() {
    // One cell in each block, over enough batches of tiles that the edit outlasts a busy machine's
    // delay in cancelling it.
    let blocks = CellRect::centred(500, 500).cells();
    let flips: Cells = blocks.map(|at| CellPos::new(64 * at.x, 64 * at.y)).collect();
    let glider = gpu::named("glider", 5, 5);
    let mut board = gpu::board(&glider, Rule::LIFE, Grid::PLANE);
    let progress = Progress::default();
    let outcome = std::thread::scope(|scope| {
        let edit = scope.spawn(|| board.toggle(&flips, &progress));
        while progress.position().0 == 0 && !edit.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        edit.join().unwrap()
    });
    assert!(matches!(outcome, Err(BoardError::Cancelled(_))), "{outcome:?}");
    board.step(4).unwrap();
    assert_eq!(gpu::cells_of(&mut board), gpu::named("glider", 6, 6));
}
