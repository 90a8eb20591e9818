//! Where patterns land on a board.

use super::{accepted, glider_at};
use crate::life::geometry::Grid;

fn board(width: u64, height: u64) -> Grid {
    Grid::dead_edges(width, height).unwrap()
}

#[test]
fn loose_patterns_are_placed_by_their_declared_box() {
    for (header, grid, (x, y)) in [
        ("x = 6, y = 5", board(6, 5), (-3, -2)),
        ("x = 6, y = 5", board(21, 20), (-3, -2)),
        ("x = 6, y = 5", Grid::PLANE, (-3, -2)),
        ("x = 0, y = 0", board(10, 8), (-5, -4)),
        ("x = 0, y = 0", board(0, 8), (0, -4)),
        ("x = 3, y = 50", board(10, 8), (-5, -4)),
        // Centring this wrong box would leave cells outside.
        ("x = 1, y = 1", board(3, 4), (-1, -1)),
    ] {
        let mut pattern = accepted(format!("{header}\nbo$2bo$3o!"));
        for _ in 0..2 {
            pattern.place_on(grid).unwrap();
            assert_eq!((&pattern.cells, pattern.grid), (&glider_at(x, y), grid), "{header}");
        }
    }
}

#[test]
fn dead_margins_give_way_to_a_small_board() {
    let mut pattern = accepted("x = 99, y = 99\n40$41bo$42bo$40b3o!");
    pattern.place_on(board(3, 3)).unwrap();
    assert_eq!(pattern.cells, glider_at(-1, -1));
}

#[test]
fn a_refusal_names_the_smallest_board_and_changes_nothing() {
    for (position, width, height) in [("", 3, 3), ("#CXRLE Pos=10,-7\n", 25, 14)] {
        let original = accepted(format!("{position}x = 3, y = 3\nbo$2bo$3o!"));
        let mut pattern = original.clone();
        for small in [board(width - 1, height), board(width, height - 1)] {
            let message = pattern.place_on(small).unwrap_err().to_string();
            assert!(message.ends_with(&format!("needs at least {width}x{height}")), "{message}");
            assert_eq!(pattern, original);
        }
        pattern.place_on(board(width, height)).unwrap();
        assert_eq!(pattern.cells, original.cells);
    }
}
