//! Edges, selections and looking objects up.

use super::*;
use crate::life::geometry::{COORDINATE_LIMIT, CellRect};

#[test]
fn a_dead_edge_spoils_only_what_would_cross_it() {
    let grid = Grid::dead_edges(20, 20).unwrap();
    assert_census(&on_grid(&object(BLOCK, -10, -10), grid), &[(BLOCK, 1)], 0);
    assert_census(&on_grid(&picture("OOO", 0, -9), grid), &[(BLINKER, 1)], 0);
    assert_census(&on_grid(&picture("OOO", 0, -10), grid), &[], 3);
    assert_census(&on_grid(&picture(GLIDER_PICTURE, 7, 7), grid), &[], 5);
    assert_census(&on_grid(&picture(GLIDER_PICTURE, -10, -10), grid), &[(GLIDER, 1)], 0);
    // Dead edges do not join: on a torus these would touch.
    let apart = together([object(BLOCK, -10, 0), object(BLOCK, 8, 0)]);
    assert_census(&on_grid(&apart, grid), &[(BLOCK, 2)], 0);
}

#[test]
fn on_a_tiny_torus_a_named_object_behaves_as_on_the_plane() {
    let mut named = 0;
    for code in [BLOCK, BEEHIVE, BLINKER, GLIDER, "xp2_7e", "xq4_6frc"] {
        let cells = object(code, 0, 0);
        for (width, height, shift) in (0..192).map(|at| (at % 8 + 1, at / 8 % 8 + 1, at / 64)) {
            let grid = Grid::torus(width, height).unwrap();
            let board = on_grid(&cells, grid.shifted(CellPos::new(shift as i64, 0)).unwrap());
            let census = take(&board);
            // Folding may turn the cells into a different object.
            if board.cells.population() == cells.population() && !census.kinds.is_empty() {
                assert_eq!(counts(&census), [(code, 1)].into(), "{code} on {}", board.grid);
                let expected = on_grid(&advanced(&on_plane(&cells), 8).cells, board.grid);
                assert_eq!(advanced(&board, 8).cells, expected.cells, "{code} on {}", board.grid);
                named += 1;
            }
        }
    }
    assert!(named > 200, "{named}");
}

#[test]
fn a_selection_counts_only_whole_objects() {
    let parts = [object(BLOCK, 0, 0), picture("OO.. OO.. ..OO ..OO", 8, 0), object(BLOCK, 40, 0)];
    let board = on_plane(&together(parts));
    // The half of the beacon that is inside looks just like a block.
    let within = Some(CellRect::new(-5, -5, 15, 15));
    let census = census::take(&board, within, &Progress::default()).unwrap();
    assert_eq!((counts(&census), census.unidentified_cells), ([(BLOCK, 1)].into(), 4));
}

#[test]
fn a_selection_knows_what_lies_across_a_seam() {
    let grid = Grid::torus(2000, 2000).unwrap();
    let shuttle = crate::io::library::find("queen-bee-shuttle").unwrap().pattern().cells;
    let board = on_grid(&placed(&shuttle, 998, 0), grid);
    let within = |rect| census::take(&board, Some(rect), &Progress::default()).unwrap();
    let end = within(CellRect::new(990, -10, 10, 30));
    assert_eq!((end.kinds.len(), end.unidentified_cells), (0, 4));
    let all = within(grid.extent());
    assert_eq!((all.kinds.len(), all.unidentified_cells), (1, 0));
}

#[test]
fn an_object_on_a_corner_is_found_from_every_side_and_listed_once() {
    let grid = Grid::torus(100, 100).unwrap();
    let board = on_grid(&object(BLOCK, 49, 49), grid);
    let census = take(&board);
    for cell in board.cells.iter() {
        let (kind, bounds) = census.object_at(cell).unwrap();
        assert!(kind.apgcode == BLOCK && bounds.contains(cell));
    }
    assert_eq!(census.objects_in(grid.extent().padded(500)).count(), 1);
    assert!(census.object_at(CellPos::new(48, 49)).is_none());
}

#[test]
fn objects_far_apart_are_listed_by_place() {
    let far = COORDINATE_LIMIT - 10;
    let board = on_plane(&together([object(BLOCK, -far, -far), object(BEEHIVE, far, far)]));
    let census = take(&Pattern { generation: 9, ..board });
    assert_eq!(census.generation, 9);
    assert_eq!(census.objects_in(Grid::PLANE.extent()).count(), 2);
    let found: Vec<_> = census.objects_in(CellRect::new(-far, -far, far, 2 * far)).collect();
    assert_eq!(found, [(0, CellRect::new(-far, -far, 2, 2))]);
}
