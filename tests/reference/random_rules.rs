//! Random rules of each family. Each is written twice: as text for Teem, and as a closure for the
//! reference.

use super::compare::Case;
use super::worlds::{Surroundings, World};
use base64::Engine;
use fastrand::Rng;

type Offsets = &'static [(i64, i64)];

/// Each list goes clockwise from the north.
pub const MOORE: Offsets = &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
pub const HEXAGONAL: Offsets = &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)];
pub const VON_NEUMANN: Offsets = &[(0, -1), (1, 0), (0, 1), (-1, 0)];

fn any_states(random: &mut Rng) -> u16 {
    random.choice([2, 2, 3, 4, 5, 8, 21, 256]).unwrap()
}

/// A Generations rule on the Moore, hexagonal or von Neumann neighbourhood.
pub fn counting(random: &mut Rng) -> Case {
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
    Case::of_world(text.parse().unwrap(), world)
}

/// A MAP rule, which gives each 3x3 block its own outcome.
pub fn mapping(random: &mut Rng) -> Case {
    let (mut bytes, states) = ([0; 64], any_states(random));
    random.fill(&mut bytes);
    bytes[0] &= 0x7f;
    let text = format!("MAP{}/{states}", base64::prelude::BASE64_STANDARD.encode(bytes));
    let world = World::fading(1, states, move |at| {
        let index = (0..9).fold(0, |index, n| 2 * index + usize::from(at(n % 3 - 1, n / 3 - 1)));
        bytes[index / 8] << (index % 8) & 0x80 != 0
    });
    Case::of_world(text.parse().unwrap(), world)
}

/// A rule table with variables and symmetries.
pub fn tabled(random: &mut Rng) -> Case {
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
    let rotated = |by: usize| Vec::from_iter((0..size).map(|place| (place + by) % size));
    let orders = match symmetry {
        "permute" => (0..256usize)
            .map(|n| Vec::from_iter((0..4).map(|place| n >> (2 * place) & 3)))
            .filter(|order| (0..4).all(|place| order.contains(&place)))
            .collect(),
        "none" => vec![rotated(0)],
        _ => Vec::from_iter(
            (0..size).step_by(size / symmetry[6..].parse::<usize>().unwrap()).map(rotated),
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
    of_table(&text, next)
}

/// Each cell takes the sum of itself and its four nearest neighbours, modulo 11. That is too many
/// gates for a circuit, so the engine looks it up.
pub fn large_table() -> Case {
    let mut text = String::from("@TREE\nnum_states=11\nnum_neighbors=4\nnum_nodes=45\n");
    for node in 0..45 {
        let (depth, sum) = (node / 11 + 1, node % 11);
        let first_child = 11 * (depth.max(2) - 2);
        let entries = (0..11).map(|state| format!(" {}", first_child + (sum + state) % 11));
        text += &format!("{depth}{}\n", String::from_iter(entries));
    }
    let next = |at: Surroundings| (at(0, 0) + at(0, -1) + at(1, 0) + at(0, 1) + at(-1, 0)) % 11;
    of_table(&text, next)
}

fn of_table(text: &str, next: impl Fn(Surroundings) -> u8 + 'static) -> Case {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Random.rule");
    std::fs::write(&path, format!("@RULE Random\n{text}")).unwrap();
    Case::of_world(teem::load_rule(&path).unwrap(), World::new(1, next))
}

/// The built-in tables, which run as circuits.
pub fn small_tables() -> [Case; 2] {
    let case = |name: &str, next: fn(Surroundings) -> u8| {
        Case::of_world(name.parse().unwrap(), World::new(1, next))
    };
    [case("Cyclic14", |at| cyclic(14, at)), case("WireWorld", wireworld)]
}

pub fn cyclic(states: u8, at: Surroundings) -> u8 {
    let successor = (at(0, 0) + 1) % states;
    if VON_NEUMANN.iter().any(|&(x, y)| at(x, y) == successor) { successor } else { at(0, 0) }
}

pub fn wireworld(at: Surroundings) -> u8 {
    match at(0, 0) {
        3 if (1..=2).contains(&MOORE.iter().filter(|&&(x, y)| at(x, y) == 1).count()) => 1,
        state => [0, 2, 3, 3][usize::from(state)],
    }
}
