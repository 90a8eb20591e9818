//! The density of a landscape, which comes from fractal noise.
//!
//! Each octave is a periodic lattice of random values, smoothed by a cubic B-spline. The lattices
//! have 5, 11, 23 and so on points a side, so that no two octaves line up.

use super::samples::{FULL_WEIGHT, Samples};
use super::shaped::Stream;
use super::symmetry::Symmetry;

/// A position between two lattice points has this many bits.
const FRACTION_BITS: u32 = 10;

/// The four weights at any position add up to about 2 to this power.
const SPLINE_BITS: u32 = 14;

/// The lattice's values lie between plus and minus this.
const VALUE_RANGE: i32 = 1 << 15;

/// The weights of the four nearest lattice points, for each position between the middle two.
static SPLINE: [[i32; 4]; 1 << FRACTION_BITS] = {
    const ONE: i64 = 1 << FRACTION_BITS;
    const fn outer(t: i64) -> i32 {
        ((t * t * t / 6) >> (3 * FRACTION_BITS - SPLINE_BITS)) as i32
    }
    const fn inner(t: i64) -> i32 {
        let sixfold = 3 * t * t * t - 6 * t * t * ONE + 4 * ONE * ONE * ONE;
        ((sixfold / 6) >> (3 * FRACTION_BITS - SPLINE_BITS)) as i32
    }
    let mut weights = [[0; 4]; ONE as usize];
    let mut t = 0;
    while t < ONE {
        weights[t as usize] = [outer(ONE - t), inner(t), inner(ONE - t), outer(t)];
        t += 1;
    }
    weights
};

struct Octave {
    /// The number of lattice points across the soup, and down it.
    counts: [u32; 2],
    /// How much of the lattice's spacing a cell covers, with 48 bits of fraction.
    steps: [u128; 2],
    stream: Stream,
    symmetry: Option<Symmetry>,
    mean: i32,
    /// This has 14 bits of fraction.
    amplitude: i32,
}

impl Octave {
    fn value(&self, point: [u32; 2]) -> i32 {
        let [x, y] = self.symmetry.map_or(point, |it| it.representative(point, self.counts));
        let random = self.stream.at(u64::from(y) << 32 | u64::from(x)) >> 48;
        random as i32 - VALUE_RANGE - self.mean
    }

    /// Returns the lattice's indices that the samples on one axis need. With them comes, for each
    /// sample, the place in that list of its first point, and its weights.
    fn taps(&self, samples: &Samples, axis: usize) -> (Vec<u32>, Vec<(usize, [i32; 4])>) {
        let position = |doubled: u64| {
            ((u128::from(doubled) * self.steps[axis]) >> (49 - FRACTION_BITS)) as u64
        };
        let mut positions = samples.doubled_centres(axis).map(position).peekable();
        let first = positions.peek().map_or(0, |position| position >> FRACTION_BITS);
        let taps = Vec::from_iter(positions.map(|position| {
            let weights = SPLINE[position as usize % SPLINE.len()];
            (((position >> FRACTION_BITS) - first) as usize, weights)
        }));
        let count = self.counts[axis];
        let start = ((first + u64::from(count) - 1) % u64::from(count)) as u32;
        let needed = taps.last().map_or(0, |(place, _)| place + 4);
        ((start..count).chain((0..count).cycle()).take(needed).collect(), taps)
    }

    fn add_to(&self, heights: &mut [i32], samples: &Samples) {
        let (columns, across) = self.taps(samples, 0);
        let (rows, down) = self.taps(samples, 1);
        let points = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y]));
        let values = Vec::from_iter(points.map(|it| (self.value(it) * self.amplitude) >> 14));
        let mut blended = vec![0; columns.len()];
        for (heights, (top, weights)) in heights.chunks_mut(across.len()).zip(down) {
            for (column, value) in blended.iter_mut().enumerate() {
                let at = |row: usize| values[(top + row) * columns.len() + column];
                *value = blend([at(0), at(1), at(2), at(3)], weights);
            }
            for (height, &(left, weights)) in heights.iter_mut().zip(&across) {
                let near = &blended[left..left + 4];
                *height += blend([near[0], near[1], near[2], near[3]], weights);
            }
        }
    }
}

fn blend(values: [i32; 4], weights: [i32; 4]) -> i32 {
    (0..4).map(|index| values[index] * weights[index]).sum::<i32>() >> SPLINE_BITS
}

pub(super) struct Landscape {
    octaves: Vec<Octave>,
    /// The standard deviation of the octaves' sum.
    deviation: i64,
}

impl Landscape {
    pub fn new(size: [u32; 2], symmetry: Option<Symmetry>, stream: Stream) -> Self {
        let side = size[0].max(size[1]);
        // Finer detail than this is lost in the randomness of the cells themselves.
        let finest_spacing = (side / 64).clamp(3, 20);
        let mut octaves: Vec<Octave> = Vec::new();
        let mut count: u32 = 5;
        let mut amplitude: i32 = 1 << 14;
        while octaves.is_empty() || side / count >= finest_spacing {
            let counts = size.map(|own| {
                let share =
                    (u64::from(count) * u64::from(own) + u64::from(side / 2)) / u64::from(side);
                share.max(1) as u32
            });
            let steps =
                [0, 1].map(|axis| (u128::from(counts[axis]) << 48) / u128::from(size[axis]));
            let stream = stream.derived(octaves.len() as u64);
            let mut octave = Octave { counts, steps, stream, symmetry, mean: 0, amplitude };
            if count <= 11 {
                // A few values can be mostly high or mostly low, which would fill or empty the board.
                let points = (0..counts[1]).flat_map(|y| (0..counts[0]).map(move |x| [x, y]));
                let sum: i32 = points.map(|point| octave.value(point)).sum();
                octave.mean = sum / (counts[0] * counts[1]) as i32;
            }
            octaves.push(octave);
            count = 2 * count + 1;
            amplitude = amplitude * 25 / 32;
        }
        // The values' deviation is their range over the root of 3, and smoothing leaves 151/315 of it.
        let power: i64 = octaves.iter().map(|octave| i64::from(octave.amplitude).pow(2)).sum();
        let deviation = ((i64::from(VALUE_RANGE) * (power / 3).isqrt()) >> 14) * 151 / 315;
        Self { octaves, deviation }
    }

    /// Returns the weight of each sample. The lowest three tenths of the board are empty, and the
    /// highest seventh is full. In between, the weight rises as a square, which makes wide coasts.
    pub fn weights(&self, samples: &Samples) -> Vec<u32> {
        let mut heights = vec![0; samples.count()];
        for octave in &self.octaves {
            octave.add_to(&mut heights, samples);
        }
        let full = i64::from(FULL_WEIGHT);
        let shore = self.deviation * 11 / 20;
        let slope = (full << 24) / (self.deviation * 8 / 5);
        let weight = |height: i32| {
            let rise = (((i64::from(height) + shore) * slope) >> 24).clamp(0, full);
            (rise * rise / full) as u32
        };
        heights.into_iter().map(weight).collect()
    }
}
