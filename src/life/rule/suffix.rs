//! Parses the grid that follows a rule's colon.

use crate::life::geometry::{CellPos, Grid, GridError, Twist};

#[derive(Clone, Copy)]
struct Side {
    length: u64,
    is_starred: bool,
    shift: i64,
}

/// Returns `None` if the text, which must be in lower case, is not written as a grid.
pub(super) fn parse(plain: &str, shortest_side: u64) -> Option<Result<Grid, GridError>> {
    let (shape, sides) = plain.split_at_checked(1)?;
    let (across, down) = match sides.split_once(',') {
        Some((across, down)) => (parse_side(across)?, parse_side(down)?),
        None => parse_side(sides)
            .map(|side| (side, Side { length: side.length, is_starred: false, shift: 0 }))?,
    };
    let [width, height] = [across, down].map(|side| side.length.max(shortest_side));
    let shift = CellPos::new(across.shift, down.shift);
    Some(match (shape, across.is_starred, down.is_starred, shift.x, shift.y) {
        ("t", false, false, ..) => Grid::torus(width, height).and_then(|grid| grid.shifted(shift)),
        ("p", false, false, ..) => {
            Grid::dead_edges(width, height).and_then(|grid| grid.shifted(shift))
        }
        ("k", true, false, by, 0) => Grid::twisted(width, height, Twist::KleinRows, by),
        ("k", false, _, 0, by) => Grid::twisted(width, height, Twist::KleinColumns, by),
        ("c", false, false, 0, 0) => Grid::twisted(width, height, Twist::CrossSurface, 0),
        ("s", false, false, 0, 0) => Grid::twisted(width, height, Twist::Sphere, 0),
        _ => return None,
    })
}

/// Parses a side such as `30`, `30+5` or `30*+1`.
fn parse_side(text: &str) -> Option<Side> {
    let (length, shift) = text.find(['+', '-']).map_or((text, "0"), |at| text.split_at(at));
    let unstarred = length.strip_suffix('*');
    Some(Side {
        length: unstarred.unwrap_or(length).parse().ok()?,
        is_starred: unstarred.is_some(),
        shift: shift.parse().ok()?,
    })
}
