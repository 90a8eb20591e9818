//! Soups, which are rectangles of random cells.
//!
//! `shaders/soup.wgsl` defines which cells a seed gives, and fills a board on the GPU. This file
//! computes the same cells on the host, for engines that have no device.

use super::geometry::{CellPos, CellRect, Grid, SIDE_LIMIT};
use super::pattern::Cells;
use super::progress::{Cancelled, Progress};
use super::rule::Rule;
use serde::{Deserialize, Serialize};

/// One call of the generator gives one bit for each of this many cells in a row.
pub(crate) const GROUP_WIDTH: u32 = 128;

/// The host generates this many rows between checks for cancellation.
const BAND_HEIGHT: u32 = 64;

/// A rectangle of random cells, centred on the origin as a bounded grid is. Its cells are the same
/// on every engine and adapter, and in every release.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soup {
    /// The width in cells, from 1 to 2^30.
    pub width: u32,
    /// The height in cells, from 1 to 2^30.
    pub height: u32,
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    /// The seed of the random number generator.
    pub seed: u64,
}

/// A soup with its grid and rule, which is everything that decides a random board.
#[derive(Clone, Debug)]
pub(crate) struct SoupSpec {
    pub soup: Soup,
    pub grid: Grid,
    pub rule: Rule,
    /// Whether live cells get any of the rule's live states, and not only state 1.
    pub has_all_states: bool,
}

impl Soup {
    pub(crate) const fn on(self, grid: Grid, rule: Rule) -> SoupSpec {
        SoupSpec { soup: self, grid, rule, has_all_states: false }
    }

    /// Picks a seed that is short enough to read out and type in.
    pub(crate) fn fresh_seed() -> u64 {
        fastrand::u64(..1_000_000_000)
    }

    /// Returns the density as a percentage, rounded so that 0.07 does not give 7.000000000000001.
    pub(crate) fn percent(&self) -> f64 {
        (self.density * 1e10).round() / 1e8
    }

    /// Describes the size, the density and the seed in words.
    pub(crate) fn facts(&self) -> [String; 3] {
        let Self { width, height, seed, .. } = self;
        [format!("{width}x{height}"), format!("{}% soup", self.percent()), format!("seed {seed}")]
    }

    pub(crate) fn rect(&self) -> CellRect {
        CellRect::centred(self.width.into(), self.height.into())
    }

    /// A cell is alive if the 32-bit number that it draws is below this threshold.
    pub(crate) fn threshold(&self) -> u64 {
        (self.density * 2f64.powi(32)).round() as u64
    }

    /// Returns one random bit for each cell of a group. Bit x of the result belongs to column x.
    fn random_bits(&self, counter: [u32; 4]) -> u128 {
        let words = threefry(counter, [self.seed as u32, (self.seed >> 32) as u32, 0, 0]);
        (0..4).fold(0, |bits, word| bits | spread(words[word]) << word)
    }

    /// Compares the numbers of a whole group with the threshold, from the top bit down, and stops
    /// drawing bits as soon as every comparison is decided.
    fn live_cells(&self, group: u32, y: u32) -> u128 {
        let Ok(mut threshold) = u32::try_from(self.threshold()) else { return u128::MAX };
        let mut alive: u128 = 0;
        let mut undecided = u128::MAX;
        let mut bit: u32 = 0;
        while threshold != 0 && undecided != 0 {
            let drawn = self.random_bits([group, y, bit, 0]);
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
}

impl SoupSpec {
    /// Says what is wrong with a soup that cannot be made.
    pub fn check(&self) -> Result<(), &'static str> {
        let Self { soup, grid, .. } = self;
        let sides = [(soup.width, grid.width()), (soup.height, grid.height())];
        if !(0.0..=1.0).contains(&soup.density) {
            Err("a soup's density must be from 0 to 1")
        } else if sides.iter().any(|(side, _)| !(1..=SIDE_LIMIT).contains(side)) {
            Err("a soup's sides must be from 1 to 2^30 cells")
        } else if sides.iter().any(|&(side, bound)| bound != 0 && side != bound) {
            Err("a soup must be the size of its board")
        } else {
            Ok(())
        }
    }

    /// Returns the highest state that a cell of the soup can be given.
    pub fn highest_state(&self) -> u8 {
        if self.has_all_states { self.rule.highest_state() } else { 1 }
    }

    /// Generates the cells on the host. The caller must have checked that they fit in memory.
    pub fn cells(&self, progress: &Progress) -> Result<Cells, Cancelled> {
        let Soup { width, height, .. } = self.soup;
        let mut planes = vec![Cells::new(); self.highest_state().ilog2() as usize + 1];
        for top in (0..height).step_by(BAND_HEIGHT as usize) {
            progress.report(top.into(), height.into())?;
            for left in (0..width).step_by(GROUP_WIDTH as usize) {
                let columns = u128::MAX >> GROUP_WIDTH.saturating_sub(width - left);
                let rows: Vec<[u128; 8]> = (top..height.min(top + BAND_HEIGHT))
                    .map(|y| self.state_bits(left / GROUP_WIDTH, y))
                    .collect();
                let corner = self.soup.rect().top_left() + CellPos::new(left.into(), top.into());
                for (bit, plane) in planes.iter_mut().enumerate() {
                    let rows: Vec<u128> = rows.iter().map(|row| row[bit] & columns).collect();
                    plane.add_rows(corner, &rows);
                }
            }
        }
        Ok(Cells::from_planes(planes))
    }

    /// Returns the states of a group of cells, with one element for each bit of a state. A live cell
    /// draws again until it gets a state from 1 to the highest.
    pub fn state_bits(&self, group: u32, y: u32) -> [u128; 8] {
        let highest = self.highest_state();
        let mut states = [0u128; 8];
        let mut undecided = self.soup.live_cells(group, y);
        if highest == 1 {
            states[0] = undecided;
            return states;
        }
        let mut attempt: u32 = 1;
        while undecided != 0 {
            let mut drawn = [0u128; 8];
            let mut non_zero: u128 = 0;
            let mut too_high: u128 = 0;
            for bit in 0..=highest.ilog2() {
                let bits = self.soup.random_bits([group, y, bit, attempt]);
                drawn[bit as usize] = bits;
                non_zero |= bits;
                too_high = if highest >> bit & 1 == 1 { too_high & bits } else { too_high | bits };
            }
            let accepted = undecided & non_zero & !too_high;
            for (state, bits) in states.iter_mut().zip(drawn) {
                *state |= bits & accepted;
            }
            undecided &= !accepted;
            attempt += 1;
        }
        states
    }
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
