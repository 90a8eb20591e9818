//! Random Larger than Life and HROT rules, with every kind of neighbourhood.

use super::compare::Case;
use super::worlds::{Surroundings, World};
use fastrand::Rng;

/// The letters that can follow `N`.
pub const SHAPES: &str = "MNC2+X*H#BDA3LG@W";

fn is_in_shape(shape: char, range: i64, x: i64, y: i64) -> bool {
    match shape {
        'N' => x.abs() + y.abs() <= range,
        'C' => x * x + y * y <= range * (range + 1),
        '2' => x * x + y * y <= range * range,
        '+' => x * y == 0,
        'X' => x * x == y * y,
        '*' => x * y * (x * x - y * y) == 0,
        'H' => (x - y).abs() <= range,
        '#' => x * x == 1 || y * y == 1,
        'B' => (x ^ y) & 1 == 1,
        'D' => (x ^ y) & 1 == 0,
        'A' => x * y * (x - y) == 0,
        '3' => {
            [(0, -1), (-1, 0), (1, 1)].contains(&(x.signum(), y.signum())) && x * y * (x - y) == 0
        }
        'L' if y >= 0 => x.abs() <= 2 * range - y,
        'L' => x.abs() <= 2 * range + 1 + y,
        _ => true,
    }
}

/// A random rule in HROT notation, without B0. `shape` is one of [`SHAPES`].
pub fn ranged(random: &mut Rng, range: i64, shape: char) -> Case {
    let reach = if shape == 'L' { 2 * range } else { range };
    let states = random.choice([2, 2, 3, 5]).unwrap();
    let most_weight = random.choice([7, 127]).unwrap();
    let mut weights = Vec::new();
    for (x, y) in (-range..=range).flat_map(|y| (-reach..=reach).map(move |x| (x, y))) {
        let weight = match shape {
            'G' => (range + 1 - x.abs()) * (range + 1 - y.abs()),
            'W' => random.i64(-most_weight / 2..=most_weight),
            _ if (x, y) == (0, 0) => 0,
            '@' => random.i64(0..2),
            _ => is_in_shape(shape, range, x, y).into(),
        };
        weights.push((x, y, weight));
    }
    let mut digits = Vec::from_iter((0..states).map(|state| i64::from(state == 1)));
    let mut ending = String::from(shape);
    if shape == '@' {
        let bits =
            Vec::from_iter(weights.iter().filter(|it| (it.0, it.1) != (0, 0)).map(|it| it.2));
        ending.extend(
            bits.chunks(4).map(|four| format!("{:X}", four.iter().fold(0, |n, bit| 2 * n + bit))),
        );
    } else if shape == 'W' {
        let width = if most_weight == 7 { 1 } else { 2 };
        let written = |weight: i64| if weight < 0 { most_weight + 1 - weight } else { weight };
        ending.extend(weights.iter().map(|it| format!("{:0width$X}", written(it.2))));
        if random.bool() {
            digits = Vec::from_iter((0..states).map(|_| random.i64(0..4)));
            digits[1] += 1;
            ending += &format!(",{}", String::from_iter(digits.iter().map(i64::to_string)));
        }
    }
    let has_triangles = shape == 'L' || ("@W".contains(shape) && random.bool());
    if has_triangles && shape != 'L' {
        ending.push('L');
    }
    weights.retain(|it| it.2 != 0);

    // Scattered sums keep a board lively, and make every miscount show.
    let most = weights.iter().map(|it| it.2.max(0)).sum::<i64>() * digits.iter().max().unwrap();
    let of_empty_space = weights.iter().map(|it| it.2).sum::<i64>() * digits[0];
    let mut sums = || Vec::from_iter((0..=most).filter(|_| random.u8(..5) < 2));
    let (survival, mut birth) = (sums(), sums());
    birth.retain(|&sum| sum != of_empty_space);
    let list = |sums: &[i64]| Vec::from_iter(sums.iter().map(i64::to_string)).join(",");
    let text = format!("R{range},C{states},S{},B{},N{ending}", list(&survival), list(&birth));
    let next = move |at: Surroundings| {
        let sum: i64 =
            weights.iter().map(|&(x, y, weight)| weight * digits[usize::from(at(x, y))]).sum();
        match at(0, 0) {
            0 => birth.binary_search(&sum).is_ok().into(),
            1 if survival.binary_search(&sum).is_ok() => 1,
            dying => (dying + 1) % states,
        }
    };
    Case::of_world(text.parse().unwrap(), World { has_triangles, ..World::new(reach, next) })
}
