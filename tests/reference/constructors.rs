//! JvN29, Nobili32 and Hutton32, written out cell by cell.

use super::compare::Case;
use super::worlds::{Surroundings, World};
use fastrand::Rng;

/// East, north, west and south, which is the order of the arrows' states.
const WAYS: [(i64, i64); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

fn is_arrow(state: u8) -> bool {
    (9..=24).contains(&state)
}

fn way(arrow: u8) -> u8 {
    (arrow - 9) % 4
}

fn is_special(arrow: u8) -> bool {
    arrow >= 17
}

fn is_excited(arrow: u8) -> bool {
    matches!(arrow, 13..=16 | 21..=24)
}

fn arrow(way: u8, is_special: bool, is_excited: bool) -> u8 {
    9 + way % 4 + 8 * u8::from(is_special) + 4 * u8::from(is_excited)
}

fn next(name: &str, at: Surroundings) -> u8 {
    let own = at(0, 0);
    let beside = |side: u8| at(WAYS[usize::from(side)].0, WAYS[usize::from(side)].1);
    let is_input = |side: u8| is_arrow(beside(side)) && way(beside(side)) == (side + 2) % 4;
    let is_outlet = |side: u8| is_arrow(beside(side)) && !is_input(side);
    let is_plain_input = |side: u8| is_input(side) && !is_special(beside(side));
    let hits = |side: u8| {
        let is_head_on =
            is_arrow(own) && way(own) == side && is_special(own) == is_special(beside(side));
        is_input(side) && is_excited(beside(side)) && !is_head_on
    };
    let any = |test: &dyn Fn(u8) -> bool| (0..4).any(test);
    let plain_hit = any(&|side| hits(side) && !is_special(beside(side)));
    let special_hit = any(&|side| hits(side) && is_special(beside(side)));
    let is_fed = is_arrow(own)
        && any(&|side| side != way(own) && [27, 28, 31, 29 + side % 2].contains(&beside(side)));
    let is_full = any(&is_plain_input) && !any(&|side| is_plain_input(side) && !hits(side));
    let shifted = 25 + u8::from(is_full) + if own == 26 || own == 28 { 2 } else { 0 };
    let on_axis = |axis: u8, test: &dyn Fn(u8) -> bool| test(axis) || test(axis + 2);
    let crossed = match [0, 1].map(|axis| on_axis(axis, &|side| is_plain_input(side) && hits(side)))
    {
        [false, false] => 25,
        [true, false] => 29,
        [false, true] => 30,
        [true, true] => 31,
    };
    let carried = || match is_special(own) {
        true if plain_hit => 0,
        false if special_hit => 0,
        kind => arrow(way(own), kind, plain_hit || special_hit || is_fed),
    };
    if name != "Hutton32" {
        let crosses =
            (0..2).all(|axis| on_axis(axis, &is_plain_input) && on_axis(axis, &is_outlet));
        return match own {
            0..=8 => [0, 1, 2, 3, 4, 5, 6, 7, 8, 11, 12, 17, 18, 19, 20, 25, 9, 10]
                [usize::from(2 * own + u8::from(any(&hits)))],
            9..=24 => carried(),
            _ if special_hit => 0,
            _ if name == "JvN29" => shifted,
            _ if crosses => crossed,
            _ if is_full || any(&is_outlet) => shifted,
            29.. => 25,
            _ => own,
        };
    }
    let builder = [2, 3, 0, 1].into_iter().find(|&side| hits(side)).map(beside);
    let target = if is_arrow(own) { beside(way(own)) } else { 0 };
    let count = |test: &dyn Fn(u8) -> bool| (0..4).filter(|&side| test(side)).count();
    match own {
        0 if plain_hit => 1,
        0 => builder.map_or(0, |builder| arrow(way(builder), false, false)),
        1..=8 => match (2 * own + u8::from(plain_hit), builder) {
            (code @ ..=8, _) => code,
            (15, _) => 25,
            (11, Some(builder)) => builder - 4 + 8,
            (10, None) => 7,
            (12, None) => 17,
            (14, None) => 15,
            (_, None) => 8,
            (9, Some(builder)) => arrow(way(builder) + 2, false, false),
            (10, Some(builder)) => arrow(way(builder) + 3, false, false),
            (16, Some(builder)) => arrow(way(builder), false, false),
            (17, Some(builder)) => arrow(way(builder) + 1, false, false),
            (code, Some(builder)) => arrow(way(builder) + code - 11, true, false),
        },
        9..=16 if special_hit => 0,
        9..=16 if plain_hit || is_fed => match (target, is_excited(own)) {
            (8 | 17..=20, _) | (4, true) | (5, false) => 0,
            (7, true) => 1,
            _ => arrow(way(own), false, true),
        },
        13..=16 if target == 7 => 0,
        13..=16 if target <= 3 => own + 8,
        21..=24 if (1..=4).contains(&target) && any(&is_plain_input) => {
            own - if plain_hit { 8 } else { 0 }
        }
        21..=24 if (5..=8).contains(&target) && any(&is_plain_input) => {
            if plain_hit {
                0
            } else {
                own - 12
            }
        }
        21..=24 if target == 0 => arrow(way(own), true, special_hit),
        9..=24 => carried(),
        _ if special_hit => 0,
        29.. => crossed,
        25 if count(&is_input) == 2 && count(&is_outlet) == 2 => crossed,
        _ => shifted,
    }
}

pub fn constructor(random: &mut Rng) -> Case {
    let name = random.choice(["JvN29", "Nobili32", "Hutton32"]).unwrap();
    Case::of_world(name.parse().unwrap(), World::new(1, move |at| next(name, at)))
}
