//! Parses and writes one half of a rule, such as the `2-a3` of `B2-a3/S12`. A half lists neighbour
//! counts, each of which Hensel's letters may narrow to certain arrangements.

use super::transitions::moved_block;
use super::transitions::{E, MIDDLE, N, NE, NW, Neighbourhood, S, SE, SW, Transitions, W};
use crate::life::geometry::CellPos;
use std::sync::LazyLock;

/// Each letter has one example here for each count up to four that it applies to. The arrangements
/// of five to seven neighbours are the complements of these.
#[rustfmt::skip]
const ARRANGEMENTS: [(char, &[u16]); 13] = [
    ('a', &[N | NE, N | NE | E, N | NE | E | SE]),
    ('c', &[NE, NE | SE, NE | SE | SW, NE | SE | SW | NW]),
    ('e', &[N, N | E, N | E | S, N | E | S | W]),
    ('i', &[N | S, N | NE | NW, N | NE | SE | S]),
    ('j', &[N | NE | W, N | NE | S | W]),
    ('k', &[N | SE, N | E | SW, N | NE | SE | W]),
    ('n', &[NE | SW, N | NE | SE, N | NE | SE | NW]),
    ('q', &[N | NE | SW, N | NE | E | SW]),
    ('r', &[N | NE | S, N | NE | E | S]),
    ('t', &[N | NE | S | NW]),
    ('w', &[N | NE | SW | W]),
    ('y', &[N | SE | SW, N | NE | SE | SW]),
    ('z', &[N | NE | S | SW]),
];

/// The letter of each block. The blocks with no neighbours or with eight have none.
static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let mut letters = [None; 512];
    for (letter, blocks) in ARRANGEMENTS {
        for mut block in blocks.iter().copied() {
            // Applying two mirrors alternately gives all eight symmetries.
            for turn in 0..8 {
                letters[usize::from(block)] = Some(letter);
                if block.count_ones() < 4 {
                    letters[usize::from(block ^ Neighbourhood::Moore.cells())] = Some(letter);
                }
                block = match turn % 2 {
                    0 => moved_block(block, |cell| CellPos::new(-cell.x, cell.y)),
                    _ => moved_block(block, |cell| CellPos::new(cell.y, cell.x)),
                };
            }
        }
    }
    letters
});

/// Returns, in alphabetical order, the letters of `count` that have an arrangement which
/// `is_wanted`.
fn letters_of(count: u32, is_wanted: impl Fn(u16) -> bool) -> String {
    let blocks = (0..512u16).filter(|&block| block.count_ones() == count && is_wanted(block));
    let letters = std::collections::BTreeSet::from_iter(blocks.filter_map(letter_of));
    letters.into_iter().collect()
}

fn letter_of(block: u16) -> Option<char> {
    LETTERS[usize::from(block)]
}

pub(super) fn is_half(text: &str) -> bool {
    let is_letter = |c: char| c == '-' || ARRANGEMENTS.iter().any(|(letter, _)| *letter == c);
    !text.starts_with(is_letter) && text.chars().all(|c| c.is_ascii_digit() || is_letter(c))
}

/// Returns the blocks that `text` names, both with a live and with a dead middle.
pub(super) fn parse(text: &str, neighbourhood: Neighbourhood) -> Result<Transitions, &'static str> {
    let neighbours = neighbourhood.cells();
    let mut named = Transitions::default();
    let mut rest = text;
    while let Some((digit, tail)) = rest.split_at_checked(1) {
        let (narrowing, tail) =
            tail.split_at(tail.find(|c: char| c.is_ascii_digit()).unwrap_or(tail.len()));
        let count = digit.parse().ok().filter(|&count| count <= neighbours.count_ones());
        let count = count.ok_or(match neighbourhood {
            Neighbourhood::Moore => "a cell has 8 neighbours, so counts run from 0 to 8",
            Neighbourhood::Hexagonal => "a hexagon has 6 neighbours, so counts run from 0 to 6",
            Neighbourhood::VonNeumann => "with V a cell has 4 neighbours, so counts run to 4",
        })?;
        let letters = narrowing.strip_prefix('-').unwrap_or(narrowing);
        if !narrowing.is_empty() {
            let possible = letters_of(count, |_| true);
            if neighbourhood != Neighbourhood::Moore {
                return Err("Hensel's letters are not for hexagonal or von Neumann rules");
            } else if letters.is_empty() || !letters.chars().all(|c| possible.contains(c)) {
                return Err("a count is followed by a letter that it does not have");
            }
        }
        let excludes = narrowing.is_empty() || narrowing.starts_with('-');
        named = Transitions::of(|block| {
            let is_listed = letter_of(block & !MIDDLE).is_some_and(|c| letters.contains(c));
            named.contains(block)
                || ((block & neighbours).count_ones() == count && is_listed != excludes)
        });
        rest = tail;
    }
    Ok(named)
}

/// Returns the shortest text that [`parse`] turns into these blocks.
pub(super) fn to_text(named: &Transitions, neighbourhood: Neighbourhood) -> String {
    let whole = named.whole_counts(false, neighbourhood);
    let count_text = |count: u32| {
        let [with, without] =
            [true, false].map(|is_in| letters_of(count, |block| named.contains(block) == is_in));
        if whole >> count & 1 == 1 {
            count.to_string()
        } else if with.is_empty() || neighbourhood != Neighbourhood::Moore {
            String::new()
        } else if with.len() <= without.len() + 1 {
            format!("{count}{with}")
        } else {
            format!("{count}-{without}")
        }
    };
    (0..=8).map(count_text).collect()
}
