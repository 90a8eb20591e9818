//! Random rules of each family, spelt as text for the engine and as closures for the reference.

use super::exactness::{SIDES, any_grid, seeded};
use crate::engine::{Board, BoardError};
use crate::gpu::Tuning;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Cells;
use crate::life::rule::{Rule, parse_rule_and_grid};
use crate::life::soup::Soup;
use crate::testing::gpu;
use crate::testing::reference::worlds::{Surroundings, World};
use base64::Engine;
use fastrand::Rng;
use proptest::prelude::*;
use proptest::sample::select;

type Offsets = &'static [(i64, i64)];

/// Each goes clockwise from the north.
const MOORE: Offsets = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
const HEXAGONAL: Offsets = &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
const VON_NEUMANN: Offsets = &[(0, -1), (1, 0), (0, 1), (-1, 0)];

fn any_states(random: &mut Rng) -> u16 {
    random.choice([2, 2, 3, 4, 5, 8, 21, 256]).unwrap()
}

fn counting(random: &mut Rng) -> (Rule, World) {
    let (ring, ending) =
        random.choice([(MOORE, ""), (HEXAGONAL, "H"), (VON_NEUMANN, "V")]).unwrap();
    let (birth, survival, states) = (random.u16(..) & !1 | 4, random.u16(..), any_states(random));
    let digits = |mask: u16| {
        String::from_iter((0..=ring.len()).filter(|n| mask >> n & 1 == 1).map(|n| n.to_string()))
    };
    let text = format!("{}/{}/{states}{ending}", digits(survival), digits(birth));
    let world = World::fading(1, states, move |at| {
        let count = ring.iter().filter(|&&(x, y)| at(x, y)).count();
        (if at(0, 0) { survival } else { birth }) >> count & 1 == 1
    });
    (text.parse().unwrap(), world)
}

fn mapping(random: &mut Rng) -> (Rule, World) {
    let (mut bytes, states) = ([0; 64], any_states(random));
    random.fill(&mut bytes);
    bytes[0] &= 0x7f;
    let text = format!("MAP{}/{states}", base64::prelude::BASE64_STANDARD.encode(bytes));
    let world = World::fading(1, states, move |at| {
        let index = (0..9).fold(0, |index, n| 2 * index + usize::from(at(n % 3 - 1, n / 3 - 1)));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    (text.parse().unwrap(), world)
}

fn ranged(random: &mut Rng, range: i64, shape: char) -> (Rule, World) {
    let is_counted = move |&(x, y): &(i64, i64)| match shape {
        _ if (x, y) == (0, 0) => false,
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
        _ => true,
    };
    let square = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
    let (offsets, states) = (Vec::from_iter(square.filter(is_counted)), any_states(random).min(5));
    // Scattered counts keep a board lively, and make every miscount show.
    let mut counts = |least| Vec::from_iter((least..=offsets.len()).filter(|_| random.u8(..5) < 2));
    let (survival, birth) = (counts(0), counts(1));
    let list = |counts: &[usize]| Vec::from_iter(counts.iter().map(usize::to_string)).join(",");
    let text = format!("R{range},C{states},S{},B{},N{shape}", list(&survival), list(&birth));
    let world = World::fading(range, states, move |at| {
        let count = offsets.iter().filter(|&&(x, y)| at(x, y)).count();
        (if at(0, 0) { &survival } else { &birth }).binary_search(&count).is_ok()
    });
    (text.parse().unwrap(), world)
}

fn tabled(random: &mut Rng) -> (Rule, World) {
    let (name, ring, symmetry) = random
        .choice([
            ("Moore", MOORE, "rotate4"),
            ("Moore", MOORE, "none"),
            ("hexagonal", HEXAGONAL, "rotate3"),
            ("vonNeumann", VON_NEUMANN, "permute"),
            ("vonNeumann", VON_NEUMANN, "rotate4"),
        ])
        .unwrap();
    let (states, size) = (random.choice([2, 3, 4, 9, 40]).unwrap(), ring.len());
    let mut text =
        format!("@TABLE\nn_states:{states}\nneighborhood:{name}\nsymmetries:{symmetry}\n");
    let mut lines = vec![(vec![vec![0]; size + 1], 0)];
    for _ in 0..6 {
        let is_fussy = random.usize(1..=size);
        let mut set = |column| {
            let is_in =
                |&state: &u8| (column != is_fussy && column > 1) || state == 1 || random.bool();
            Vec::from_iter((0..states).filter(is_in))
        };
        lines.push(((0..=size).map(&mut set).collect(), random.u8(..states)));
    }
    for (sets, new_state) in &lines {
        for (column, set) in sets.iter().enumerate() {
            text += &format!(
                "var v{column}={}\n",
                format!("{set:?}").replace('[', "{").replace(']', "}")
            );
        }
        text.extend(
            (0..=size).map(|column| format!("v{column},")).chain([format!("{new_state}\n")]),
        );
    }
    let transformed = |by: usize| Vec::from_iter((0..size).map(|place| (place + by) % size));
    let orders = match symmetry {
        "permute" => (0..256usize)
            .map(|n| Vec::from_iter((0..4).map(|place| n >> (2 * place) & 3)))
            .filter(|order| (0..4).all(|place| order.contains(&place)))
            .collect(),
        "none" => vec![transformed(0)],
        _ => Vec::from_iter(
            (0..size).step_by(size / symmetry[6..].parse::<usize>().unwrap()).map(transformed),
        ),
    };
    let next = move |at: Surroundings| {
        let fits = |sets: &[Vec<u8>], order: &Vec<usize>| {
            order
                .iter()
                .zip(&sets[1..])
                .all(|(&place, set)| set.contains(&at(ring[place].0, ring[place].1)))
        };
        let matches = |sets: &[Vec<u8>]| {
            sets[0].contains(&at(0, 0)) && orders.iter().any(|it| fits(sets, it))
        };
        lines.iter().find(|(sets, _)| matches(sets)).map_or(at(0, 0), |line| line.1)
    };
    (Rule::from_table("Random", &text, 1).unwrap(), World { range: 1, next: Box::new(next) })
}

fn scatter(grid: Grid, rule: &Rule, random: &mut Rng) -> Cells {
    let side = |length: u32| if length == 0 { 110 } else { length.into() };
    let mut cells = Cells::new();
    for cell in CellRect::centred(side(grid.width()), side(grid.height())).cells() {
        cells.set_state(cell, [0, 1, random.u8(..=rule.highest_state())][random.usize(..3)]);
    }
    cells
}

fn check_on(
    device: &crate::Context,
    (rule, world): &(Rule, World),
    grid: Grid,
    steps: &[u64],
    random: &mut Rng,
) {
    let mut expected = scatter(grid, rule, random);
    let mut board =
        Board::new(device, &gpu::pattern(expected.clone(), rule.clone(), grid)).unwrap();
    for &count in steps {
        expected = world.advance(&expected, grid, count);
        board.step(count).unwrap();
        let context = format!("{}{grid} at {}", rule.portable(), board.generation());
        assert_eq!(gpu::cells_of(&mut board), expected, "{context}");
        assert_eq!(board.population().unwrap(), expected.population(), "{context}");
    }
}

fn twisted_grid() -> impl Strategy<Value = Grid> {
    (select(&SIDES[..]), select(&SIDES[..]), 0..6usize).prop_map(|(w, h, kind)| {
        let suffixes = [
            format!("K{w}*,{h}"),
            format!("K{w},{h}*"),
            format!("K{}*+1,{h}", w + w % 2),
            format!("K{w},{}*+1", h + h % 2),
            format!("C{w},{h}"),
            format!("S{w}"),
        ];
        parse_rule_and_grid(&format!("Life:{}", suffixes[kind])).unwrap().1.unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(20))]
    #[test]
    fn rules_on_a_block_match_on_any_grid(
        grids in prop::collection::vec(prop_oneof![2 => any_grid(), 1 => twisted_grid()], 2),
        family in select(vec![counting, counting, mapping, tabled, tabled]),
        steps in prop::collection::vec(1u64..20, 2),
        seed: u64,
    ) {
        let mut random = Rng::with_seed(seed);
        let rule = family(&mut random);
        grids.into_iter().for_each(|grid| check_on(gpu::shared(), &rule, grid, &steps, &mut random));
    }
}

proptest! {
    #![proptest_config(seeded(10))]
    #[test]
    fn larger_than_life_matches_on_any_grid(
        grid in prop_oneof![3 => any_grid(), 1 => Just(Grid::PLANE)],
        range in 1i64..8,
        shape in select("MMMMNC2+X*H#BD".chars().collect::<Vec<_>>()),
        steps in 1u64..12,
        seed: u64,
    ) {
        let mut random = Rng::with_seed(seed);
        let rule = ranged(&mut random, range, shape);
        let grid = if rule.0.check_grid(grid).is_ok() { grid } else { Grid::PLANE };
        check_on(gpu::shared(), &rule, grid, &[steps], &mut random);
    }
}

#[test]
fn ranges_beyond_the_halo_match_across_thin_tiles_and_shifts() {
    let mut random = Rng::with_seed(4);
    let shifted = Grid::torus(50, 130).unwrap().shifted(CellPos::new(7, 0));
    for (range, shape, grids) in [
        (13, 'M', vec![Grid::torus(221, 141), Ok(Grid::PLANE)]),
        (16, 'C', vec![Grid::dead_edges(130, 60)]),
        (24, 'M', vec![shifted]),
        (24, '*', vec![Grid::torus(221, 141), Ok(Grid::PLANE)]),
    ] {
        let rule = ranged(&mut random, range, shape);
        for grid in grids {
            check_on(gpu::shared(), &rule, grid.unwrap(), &[2], &mut random);
        }
    }
}

#[test]
fn each_family_matches_under_what_hardware_gets() {
    let (device, mut random) = (gpu::own(None), Rng::with_seed(8));
    let rules = [counting(&mut random), tabled(&mut random), ranged(&mut random, 3, 'M')];
    for tuning in gpu::tunings().into_iter().skip(1) {
        device.gpu().unwrap().set_tuning(Tuning { lanes: 1 << 20, ..tuning });
        for (rule, grid) in
            rules.iter().zip([Grid::PLANE, Grid::torus(209, 140).unwrap(), Grid::PLANE])
        {
            check_on(&device, rule, grid, &[13], &mut random);
        }
    }
}

/// One ship crosses tiles that have fallen asleep, and past what the first rings of the plane held.
#[test]
fn ships_wake_the_tiles_ahead_and_leave_them_asleep() {
    let counted = |range: i64, at: &dyn Fn(i64, i64) -> bool| {
        (-range..=range).map(|y| (-range..=range).filter(|&x| at(x, y)).count()).sum::<usize>()
    };
    let brain = World::fading(1, 3, move |at| !at(0, 0) && counted(1, at) == 2);
    let bosco = World::fading(5, 2, move |at| {
        (34..=if at(0, 0) { 58 } else { 45 }).contains(&counted(5, at))
    });
    let bug = "3b4o$2b7o$b10o$2o4b5o$o5b5o$o5b5o$2o4b5o$b10o$2b7o$3b4o!";
    for (rule, world, body) in [("/2/3", brain, "2A$2B!"), ("Bosco", bosco, bug)] {
        let pattern =
            crate::io::format::read_text(&format!("x = 0, y = 0, rule = {rule}\n{body}")).unwrap();
        let expected = world.advance(&pattern.cells, Grid::PLANE, 600);
        assert!(
            expected.bounds().is_some_and(|at| at.x.abs().max(at.y.abs()) > 200),
            "{rule}: {expected:?}"
        );
        assert_eq!(gpu::advance(&pattern, 600).cells, expected, "{rule}");
    }
}

#[test]
fn a_soup_of_all_states_fills_the_same_cells_evenly_whatever_the_tiles() {
    let (rule, soup) = (
        "Cyclic14".parse::<Rule>().unwrap(),
        Soup { width: 315, height: 260, density: 0.6, seed: 5 },
    );
    let on = |grid| {
        gpu::cells_of(&mut Board::random_states(gpu::shared(), &soup, grid, rule.clone()).unwrap())
    };
    let (cells, mut counts) = (on(Grid::PLANE), [0; 14]);
    assert_eq!(on(Grid::torus(315, 260).unwrap()), cells);
    let plain = gpu::cells_of(&mut Board::random(gpu::shared(), &soup, Grid::PLANE, rule).unwrap());
    assert_eq!(cells.without_states(), plain);
    cells.iter().for_each(|cell| counts[usize::from(cells.state(cell))] += 1);
    assert!(counts[1..].iter().all(|count| (3550..4010).contains(count)), "{counts:?}");
    // Seeds are kept, so this may never change.
    assert_eq!(counts[1..4], [3852, 3809, 3759]);
}

#[test]
fn a_new_rule_keeps_what_it_can_of_the_states() {
    let (mut random, grid) = (Rng::with_seed(2), Grid::torus(221, 30).unwrap());
    let [many, few, wide] =
        ["2/13/21", "345/2/4", "R14,C0,S,B1"].map(|it| it.parse::<Rule>().unwrap());
    let cells = scatter(grid, &many, &mut random);
    let mut board = gpu::board(&cells, many.clone(), grid);
    for (rule, highest) in [(few.clone(), 3), (many, 3), (wide, 1)] {
        board.set_rule(rule).unwrap();
        let now = gpu::cells_of(&mut board);
        assert!(grid.extent().cells().all(|at| now.state(at) == cells.state(at).min(highest)));
    }
    let before = board.read_pattern().unwrap();
    assert!(matches!(board.set_rule("R16,C0,S,B1".parse().unwrap()), Err(BoardError::Rule(_))));
    assert_eq!(board.read_pattern().unwrap(), before);
    let refusal = Board::new(gpu::shared(), &gpu::pattern(cells, few, grid));
    assert!(matches!(refusal, Err(BoardError::NoSuchState { state: 20, .. })));
}
