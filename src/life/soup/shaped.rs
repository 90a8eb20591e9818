//! The random bits of a soup that has a shape, a symmetry or an image.
//!
//! Each cell has a threshold of its own, so a word of cells needs about nine random words, where a
//! uniform soup at 50% needs one. They come from SplitMix64, which is much cheaper than Threefry.

/// A cell is alive if a random number of this many bits is below its threshold.
pub(super) const THRESHOLD_BITS: usize = 24;

/// This many rounds decide most words, so they run without a test that would be mispredicted.
const UNTESTED_ROUNDS: usize = 8;

/// The SplitMix64 generator of Steele, Lea and Flood, read at any position.
#[derive(Clone, Copy)]
pub(super) struct Stream(u64);

impl Stream {
    pub fn new(seed: u64) -> Self {
        Self(seed).derived(0)
    }

    /// Returns an unrelated stream for each `index`.
    pub fn derived(self, index: u64) -> Self {
        Self(self.at(index))
    }

    pub fn at(self, position: u64) -> u64 {
        let state = position.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut bits = state.wrapping_add(self.0);
        bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// Returns a random bit for each of the 64 cells of a word. A row has at most 2^24 words, and
    /// each word has room for 2^10 draws.
    pub fn draw(self, word: u32, y: u32, draw: u32) -> u64 {
        self.at((u64::from(y) << 34 | u64::from(word) << 10).wrapping_add(draw.into()))
    }
}

/// The thresholds of a word of cells. Element k holds bit k of each, so the last element marks the
/// cells that are certain to be alive.
#[derive(Clone, Copy, Default)]
pub(super) struct Thresholds([u64; THRESHOLD_BITS + 1]);

impl Thresholds {
    /// Gives each of `thresholds` to `run` cells in turn.
    pub fn new(thresholds: &[u32], run: u32) -> Self {
        let mut planes = [0; THRESHOLD_BITS + 1];
        for (&threshold, index) in thresholds.iter().zip(0..) {
            let cells = u64::MAX >> (64 - run) << (index * run);
            for (bit, plane) in planes.iter_mut().enumerate() {
                *plane |= cells & u64::from(threshold >> bit & 1).wrapping_neg();
            }
        }
        Self(planes)
    }

    /// Returns the cells whose threshold is above 0.
    pub fn possible(&self) -> u64 {
        self.0.iter().fold(0, |cells, plane| cells | plane)
    }

    /// Compares the random numbers of `cells` with their thresholds, from the top bit down.
    pub fn live_cells(&self, cells: u64, draw: impl Fn(u32) -> u64) -> u64 {
        let mut alive = cells & self.0[THRESHOLD_BITS];
        let mut undecided = cells & !alive;
        for (round, plane) in self.0[..THRESHOLD_BITS].iter().rev().enumerate() {
            if round >= UNTESTED_ROUNDS && undecided == 0 {
                break;
            }
            let drawn = draw(round as u32);
            alive |= undecided & plane & !drawn;
            undecided &= !(plane ^ drawn);
        }
        alive
    }
}
