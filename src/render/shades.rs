//! A lookup table with the colour of each density. It costs a pixel one texture sample, where the
//! curve and its ramp would cost twenty uniforms, each of which a software driver loads anew for
//! every few pixels.

use super::colour::{along_ramp, mix};
use super::exposure::Exposure;
use super::shaders::SHADES;
use super::{Palette, Rgb};
use crate::engine::FAINTEST;

/// `remoteness` is 0 while cells are distinct, and 1 once a pixel averages many. The fourth channel
/// of an entry says how strongly a tinted field shows its own colour.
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
        let along = brightness * mix(density, exposed(density, exposure), remoteness);
        let [red, green, blue, _] = along_ramp(&ramp, along);
        // The colours of states are darker than the top of the ramp, so they need more light.
        let strength = (along * (1.0 + 0.5 * remoteness)).clamp(density, 1.0);
        [red, green, blue, strength].map(|value| (255.0 * value).round() as u8)
    };
    (0..SHADES).map(shade).collect()
}

/// The tone curve. It always rises with density, because a toe and a shoulder keep the detail that
/// lies outside the exposure.
fn exposed(density: f32, Exposure { black, white, lift, .. }: Exposure) -> f32 {
    let root = density.sqrt();
    let straight = ((root - black) / (white - black)).max(0.1 * root);
    let over = (straight - 0.8).max(0.0);
    mix(straight - over + 0.2 * over / (over + 0.2), 1.0, lift * (density / FAINTEST).min(1.0))
}
