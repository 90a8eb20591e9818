//! A board's choice of engine, and what it does without a device.

use crate::engine::{Board, BoardError, Context, EngineKind, Viewport};
use crate::gpu::{GpuError, GpuOptions};
use crate::life::geometry::Grid;
use crate::life::pattern::Pattern;
use crate::life::rule::Rule;
use crate::life::soup::Soup;
use crate::testing::gpu;

const SOUP: Soup = Soup { width: 300, height: 200, density: 0.5, seed: 3 };

#[test]
fn without_a_driver_only_tables_on_a_torus_and_twisted_grids_are_refused() {
    let no_driver = |_: &GpuOptions| Err(GpuError::NoAdapter(String::new()));
    let context = Context::opening_with(&GpuOptions::default(), no_driver);
    let [mut without, mut with] = [&context, gpu::shared()]
        .map(|context| Board::random(context, &SOUP, Grid::PLANE, Rule::LIFE).unwrap());
    for board in [&mut without, &mut with] {
        board.step(500).unwrap();
    }
    assert_ne!(without.engine(), EngineKind::Gpu);
    assert_eq!(gpu::cells_of(&mut without), gpu::cells_of(&mut with));

    let is_missing = |error| matches!(error, BoardError::Gpu(GpuError::NoAdapter(_)));
    for rule in ["WireWorld", "Bosco", "Star Wars"] {
        for board in [&mut without, &mut with] {
            board.set_rule(rule.parse().unwrap()).unwrap();
            board.step(2).unwrap();
        }
        assert_eq!(without.read_pattern().unwrap(), with.read_pattern().unwrap());
    }
    let mut torus =
        Board::random(&context, &SOUP, Grid::torus(300, 200).unwrap(), Rule::LIFE).unwrap();
    assert!(is_missing(torus.set_rule("WireWorld".parse().unwrap()).unwrap_err()));
    assert_eq!((torus.engine(), torus.rule()), (EngineKind::Cpu, &Rule::LIFE));
    let klein = crate::life::geometry::Edges::Klein.grid(300, 200).unwrap();
    assert!(Board::random(&context, &SOUP, klein, Rule::LIFE).err().is_some_and(is_missing));
    let forced = Board::new(context.with_engine(EngineKind::Gpu), &Pattern::default());
    assert!(forced.err().is_some_and(is_missing));
}

#[test]
fn any_engine_loads_the_snapshot_of_any_other() {
    let snapshots = Vec::from_iter(EngineKind::ALL.iter().map(|&kind| {
        let context = gpu::shared().with_engine(kind);
        let mut board = Board::random(context, &SOUP, Grid::PLANE, Rule::LIFE).unwrap();
        board.step(30).unwrap();
        (board.snapshot().unwrap(), board.read_pattern().unwrap())
    }));
    for (snapshot, expected) in &snapshots {
        assert!(snapshot.has_same_cells(&snapshots[0].0));
        for &kind in EngineKind::ALL {
            let mut board =
                Board::new(gpu::shared().with_engine(kind), &Pattern::default()).unwrap();
            assert!(!board.snapshot().unwrap().has_same_cells(snapshot));
            board.restore(snapshot).unwrap();
            assert_eq!((board.engine(), &board.read_pattern().unwrap()), (kind, expected));
        }
    }
}

/// Timing decides whether another engine has held a board, and a film must not depend on that.
#[test]
fn a_field_has_the_same_texels_after_another_engine_has_held_the_board() {
    let viewport = Viewport { cells: SOUP.rect(), zoom: 0.1, repeats: false };
    for kind in [EngineKind::Gpu, EngineKind::Cpu] {
        let context = gpu::shared().with_engine(kind);
        let mut board = Board::random(context, &SOUP, Grid::PLANE, Rule::LIFE).unwrap();
        let before = board.lattice(&viewport);
        board.switch_to(EngineKind::HashLife).unwrap();
        board.switch_to(kind).unwrap();
        assert_eq!(board.lattice(&viewport), before, "{kind:?}");
    }
}
