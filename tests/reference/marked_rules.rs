//! History and Super on random base rules, written out cell by cell.

use super::compare::Case;
use super::random_rules::{HEXAGONAL, MOORE, VON_NEUMANN};
use super::worlds::{Surroundings, World};
use fastrand::Rng;
use teem::Pattern;

fn newborn(mut parents: Vec<u8>) -> u8 {
    parents.sort_unstable();
    parents.dedup();
    match parents[..] {
        [only @ (9..)] | [3, only @ (13..)] | [7, only @ (9 | 11)] => only,
        [_, ..] if parents.iter().all(|&state| state == 7 || state >= 13) => 13,
        _ => 1,
    }
}

pub fn marked(random: &mut Rng) -> Case {
    let (ring, ending) =
        random.choice([(MOORE, ""), (HEXAGONAL, "H"), (VON_NEUMANN, "V")]).unwrap();
    let (birth, survival) = (random.u16(..) & !1 | 4, random.u16(..));
    let digits = |mask: u16| {
        String::from_iter((0..=ring.len()).filter(|n| mask >> n & 1 == 1).map(|n| n.to_string()))
    };
    let markings = random.choice(["History", "Super", "Super"]).unwrap();
    // A pattern with state 6 gets its full rule.
    let text = format!(
        "x = 1, y = 1, rule = B{}/S{}{ending}{markings}\nF!",
        digits(birth),
        digits(survival)
    );
    let next = move |at: Surroundings| {
        let beside = Vec::from_iter(ring.iter().map(|&(x, y)| at(x, y)));
        let live = Vec::from_iter(beside.iter().copied().filter(|state| state % 2 == 1));
        let has = |state| beside.contains(&state);
        let own = at(0, 0);
        if has(6) && (own == 7 || own == 8 || own >= 13) {
            0
        } else if own % 2 == 1 {
            match own {
                _ if survival >> live.len() & 1 == 1 && !has(6) => own,
                1 => 2,
                3 | 5 => 4,
                7 => 8,
                9 => 10,
                11 => 12,
                _ => 0,
            }
        } else if birth >> live.len() & 1 == 1 {
            match own {
                4 => 3,
                6 => 6,
                8 => 7,
                _ => newborn(live),
            }
        } else {
            match own {
                14 => 0,
                16 if !live.is_empty() || has(14) => 14,
                24 if !live.is_empty() || has(14) || has(18) => 18,
                18 if has(22) => 22,
                20 if has(18) => 18,
                22 if has(20) => 20,
                _ => own,
            }
        }
    };
    Case::of_world(text.parse::<Pattern>().unwrap().rule, World::new(1, next))
}
