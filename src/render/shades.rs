//! The colour of each density. A table costs a pixel one tap, where the curve and its ramp would
//! cost twenty uniforms, each of which a software driver loads anew for every few pixels.

use super::exposure::Exposure;
use super::{Palette, Rgb};
use crate::engine::FAINTEST;

/// They go by the square root of the density.
pub(super) const SHADES: u32 = 1024;

/// `remoteness` is 0 while cells are distinct, and 1 once a pixel averages many. The fourth
/// channel is how strongly a tinted field shows its own colour.
pub(super) fn table(
    palette: &Palette,
    exposure: Exposure,
    remoteness: f32,
    brightness: f32,
) -> Vec<[u8; 4]> {
    let [ash, sparse, dense, solid] = palette.density;
    let ramp = [palette.ground, ash, sparse, dense, solid].map(Rgb::floats);
    let shade = |index: u32| {
        let density = (index as f32 / (SHADES - 1) as f32).powi(2);
        let along = 4.0 * brightness * mix(density, exposed(density, exposure), remoteness);
        let stop = (along as usize).min(3);
        std::array::from_fn(|channel| {
            let value = match channel {
                3 => density.max(along / 4.0),
                _ => mix(ramp[stop][channel], ramp[stop + 1][channel], along - stop as f32),
            };
            (255.0 * value).round() as u8
        })
    };
    (0..SHADES).map(shade).collect()
}

/// It always rises with density: a toe and a shoulder keep what lies outside the exposure.
fn exposed(density: f32, Exposure { black, white, lift, .. }: Exposure) -> f32 {
    let root = density.sqrt();
    let straight = ((root - black) / (white - black)).max(0.1 * root);
    let over = (straight - 0.8).max(0.0);
    mix(straight - over + 0.2 * over / (over + 0.2), 1.0, lift * (density / FAINTEST).min(1.0))
}

fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}
