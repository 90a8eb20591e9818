//! The random bits of a uniform soup.
//!
//! `shaders/soup.wgsl` defines which cells a seed gives, and fills a board on the GPU. This file
//! computes the same bits on the host.

use super::Soup;

/// Returns one random bit for each cell of a group. Bit x of the result belongs to column x.
pub(super) fn random_bits(soup: &Soup, counter: [u32; 4]) -> u128 {
    let words = threefry(counter, [soup.seed as u32, (soup.seed >> 32) as u32, 0, 0]);
    (0..4).fold(0, |bits, word| bits | spread(words[word]) << word)
}

/// Compares the numbers of a whole group with the threshold, from the top bit down, and stops
/// drawing bits as soon as every comparison is decided.
pub(super) fn live_cells(soup: &Soup, group: u32, y: u32) -> u128 {
    let Ok(mut threshold) = u32::try_from(soup.threshold()) else { return u128::MAX };
    let mut alive: u128 = 0;
    let mut undecided = u128::MAX;
    let mut bit: u32 = 0;
    while threshold != 0 && undecided != 0 {
        let drawn = random_bits(soup, [group, y, bit, 0]);
        if threshold >> 31 == 1 {
            alive |= undecided & !drawn;
            undecided &= drawn;
        } else {
            undecided &= !drawn;
        }
        threshold <<= 1;
        bit += 1;
    }
    alive
}

/// Moves bit n of `word` to bit 4n.
fn spread(word: u32) -> u128 {
    let mut bits = u128::from(word);
    bits = (bits | bits << 48) & 0x0000_0000_0000_ffff_0000_0000_0000_ffff;
    bits = (bits | bits << 24) & 0x0000_00ff_0000_00ff_0000_00ff_0000_00ff;
    bits = (bits | bits << 12) & 0x000f_000f_000f_000f_000f_000f_000f_000f;
    bits = (bits | bits << 6) & 0x0303_0303_0303_0303_0303_0303_0303_0303;
    (bits | bits << 3) & 0x1111_1111_1111_1111_1111_1111_1111_1111
}

/// Threefry-4x32-20, the counter-based generator of Salmon, Moraes, Dror and Shaw.
pub(crate) fn threefry(counter: [u32; 4], key: [u32; 4]) -> [u32; 4] {
    const ROTATIONS: [[u32; 2]; 8] =
        [[10, 26], [11, 21], [13, 27], [23, 5], [6, 20], [17, 11], [25, 10], [18, 20]];
    let parity = key.iter().fold(0x1bd1_1bda, |parity, word| parity ^ word);
    let keys = [key[0], key[1], key[2], key[3], parity];
    let mut x: [u32; 4] = std::array::from_fn(|i| counter[i].wrapping_add(keys[i]));
    for round in 0..20 {
        let pairs = if round % 2 == 0 { [(0, 1), (2, 3)] } else { [(0, 3), (2, 1)] };
        for ((a, b), rotation) in pairs.into_iter().zip(ROTATIONS[round % 8]) {
            x[a] = x[a].wrapping_add(x[b]);
            x[b] = x[b].rotate_left(rotation) ^ x[a];
        }
        if round % 4 == 3 {
            let injection = round / 4 + 1;
            x = std::array::from_fn(|i| x[i].wrapping_add(keys[(injection + i) % 5]));
            x[3] = x[3].wrapping_add(injection as u32);
        }
    }
    x
}
