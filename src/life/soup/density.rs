//! The density at each place of a shaped soup. It is constant over small squares of cells, so that
//! a large soup needs far fewer samples than it has cells.

use super::landscape::Landscape;
use super::samples::{FULL_WEIGHT, Samples};
use super::shaped::{Stream, THRESHOLD_BITS, Thresholds};
use super::{SoupShape, SoupSpec};
use std::ops::Range;

pub(super) struct Density<'a> {
    spec: &'a SoupSpec,
    landscape: Option<Landscape>,
    /// The side of the squares over which the density is constant.
    sample_side: u32,
}

impl<'a> Density<'a> {
    pub fn new(spec: &'a SoupSpec, stream: Stream) -> Self {
        let size = [spec.soup.width, spec.soup.height];
        let landscape = (spec.shaping.shape == SoupShape::Landscape)
            .then(|| Landscape::new(size, spec.shaping.symmetry, stream));
        let sample_side = size[0].max(size[1]).div_ceil(1024).next_power_of_two().min(16);
        Self { spec, landscape, sample_side }
    }

    /// Returns the thresholds of some columns and rows of cells. The columns must be whole words.
    pub fn thresholds(&self, cells: [Range<i64>; 2]) -> ThresholdMap {
        let side = i64::from(self.sample_side);
        let ranges = cells.map(|it| (it.start / side) as u32..((it.end - 1) / side + 1) as u32);
        let samples = Samples { side: self.sample_side, ranges };
        let SoupSpec { soup, shaping, .. } = self.spec;
        let mut weights = match &self.landscape {
            Some(landscape) => landscape.weights(&samples),
            None if shaping.shape == SoupShape::Gradient => {
                samples.parts(0, soup.width, FULL_WEIGHT + 1).repeat(samples.ranges[1].len())
            }
            None => vec![FULL_WEIGHT; samples.count()],
        };
        if let Some(image) = &shaping.image {
            let [width, height] = image.size();
            let columns = samples.parts(0, soup.width, width);
            let rows = samples.parts(1, soup.height, height);
            for (weights, y) in weights.chunks_mut(columns.len()).zip(rows) {
                let pixels = image.row(y as usize);
                for (weight, &x) in weights.iter_mut().zip(&columns) {
                    *weight = *weight * u32::from(pixels[x as usize]) / 255;
                }
            }
        }
        let top = soup.threshold() >> (32 - THRESHOLD_BITS);
        let threshold = |weight: u32| (top * u64::from(weight) / u64::from(FULL_WEIGHT)) as u32;
        ThresholdMap { values: weights.into_iter().map(threshold).collect(), samples }
    }
}

pub(super) struct ThresholdMap {
    samples: Samples,
    /// The threshold of each sample, in reading order.
    values: Vec<u32>,
}

impl ThresholdMap {
    /// Says whether row `y` has other samples than the row above it.
    pub fn changes_at(&self, y: u32) -> bool {
        y & (self.samples.side - 1) == 0
    }

    /// A word that lies beside the map has thresholds of 0.
    pub fn of_word(&self, word: u32, y: u32) -> Thresholds {
        let Samples { side, ranges: [columns, rows] } = &self.samples;
        let per_word = 64 / side;
        if !columns.contains(&(word * per_word)) {
            return Thresholds::default();
        }
        let row = (y / side - rows.start) as usize * columns.len();
        let first = row + (word * per_word - columns.start) as usize;
        Thresholds::new(&self.values[first..][..per_word as usize], *side)
    }
}
