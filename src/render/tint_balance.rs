//! Chooses how the colours of states are stretched from far out, where each pixel averages many.

use super::samples::percentile;
use super::shaders::Sample;

/// A typical pixel is made to differ from the mean colour by this much.
const TYPICAL_DIFFERENCE: f32 = 0.3;

/// Colours that are closer than this differ only by rounding.
const SAME_COLOUR: f32 = 0.004;

/// A larger gain would show the rounding of the colours as bands.
const MAX_GAIN: f32 = 12.0;

/// The mean is shown with this difference between its strongest and weakest channels, unless it is
/// so grey that its hue is mere chance.
const VIVID_CHROMA: f32 = 0.55;
const MAX_SATURATION_GAIN: f32 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TintBalance {
    mean: [f32; 3],
    gain: f32,
}

fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|channel| (a[channel] - b[channel]).powi(2)).sum::<f32>().sqrt()
}

impl TintBalance {
    /// This changes no colour.
    pub const NEUTRAL: Self = Self { mean: [0.0; 3], gain: 1.0 };

    /// Medians are used, so that large regions in one state do not hide the rest.
    pub(super) fn measure(samples: &[Sample]) -> Self {
        let occupied = samples.iter().filter(|sample| sample.density > 0.0);
        let tints = occupied.map(|sample| [sample.tint[0], sample.tint[1], sample.tint[2]]);
        let median = |channel: usize| percentile(tints.clone().map(|tint| tint[channel]), 0.5);
        let mean = [0, 1, 2].map(|channel| median(channel).unwrap_or(0.0));
        let typical = percentile(tints.map(|tint| distance(tint, mean)), 0.5).unwrap_or(0.0);
        // Most of the picture is then in one state, whose colour must be left as it is.
        if typical < SAME_COLOUR {
            return Self::NEUTRAL;
        }
        Self { mean, gain: (TYPICAL_DIFFERENCE / typical).clamp(1.0, MAX_GAIN) }
    }

    /// Returns the `mean_tint` and the `vivid_tint` of `compose.wgsl`.
    pub(super) fn uniforms(self) -> [[f32; 4]; 2] {
        let [red, green, blue] = self.mean;
        let [weakest, strongest] = [red.min(green).min(blue), red.max(green).max(blue)];
        let saturation = (VIVID_CHROMA / (strongest - weakest)).clamp(1.0, MAX_SATURATION_GAIN);
        let top = strongest.max((1.25 * strongest).min(0.8));
        let vivid = self.mean.map(|channel| (top - saturation * (strongest - channel)).max(0.0));
        [[red, green, blue, self.gain], [vivid[0], vivid[1], vivid[2], 0.0]]
    }

    pub(super) fn towards(self, goal: Self, part: f32) -> Self {
        let between = |from: f32, to: f32| from + (to - from) * part;
        let mean = [0, 1, 2].map(|channel| between(self.mean[channel], goal.mean[channel]));
        Self { mean, gain: between(self.gain, goal.gain) }
    }

    /// Estimates how differently the two would colour a pixel.
    pub(super) fn distance_to(self, other: Self) -> f32 {
        (distance(self.mean, other.mean) * other.gain)
            .max((self.gain / other.gain - 1.0).abs() * TYPICAL_DIFFERENCE)
    }
}
