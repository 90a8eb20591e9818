//! Chooses the densities and the heat that the colours span, from samples of a field.

use super::Metering;
use super::samples::percentile;
use super::shaders::Sample;
use super::tint_balance::TintBalance;

/// The contrast of a very even picture is stretched only until its span is this share of its
/// brightness.
const MIN_SPAN: f32 = 0.3;
const MIN_HEAT_SPAN: f32 = 0.04;

/// The share of the colours that lie between the emptiest places and the densest.
const USED_SHARE: f32 = 0.62;

/// The range of values that the colours span. `black` and `white` are square roots of densities,
/// which keeps both ash and fresh soup readable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Exposure {
    pub black: f32,
    pub white: f32,
    /// The least brightness of anything alive, so that a lone glider is not overlooked.
    pub lift: f32,
    /// Heat up to `cold` is not shown, and heat from `hot` is shown in full.
    pub cold: f32,
    pub hot: f32,
    /// The level of glow that is everywhere, and so is not shown.
    pub haze: f32,
    pub tint: TintBalance,
}

fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

impl Exposure {
    pub const STANDARD: Self = Self {
        black: 0.0,
        white: 0.9,
        lift: 0.0,
        cold: 0.0,
        hot: 1.0,
        haze: 0.0,
        tint: TintBalance::NEUTRAL,
    };

    pub(super) fn measure(samples: &[Sample], has_heat: bool) -> Self {
        let all = |value: fn(&Sample) -> f32| samples.iter().map(value);
        let share_with = |value: fn(&Sample) -> f32| {
            all(value).filter(|&value| value > 0.0).count() as f32 / samples.len() as f32
        };
        let occupied = all(|sample| sample.nearest_density).filter(|&density| density > 0.0);
        let Some(high) = percentile(occupied, 0.97).map(f32::sqrt) else { return Self::STANDARD };
        let low = percentile(all(|sample| sample.density), 0.05).map_or(0.0, f32::sqrt).min(high);
        let span = ((high - low) / USED_SHARE).max(MIN_SPAN * high);
        let black = (low.midpoint(high) - 0.4 * span).max(0.0);
        let emptiness = ramp(1.0 - share_with(|sample| sample.density), 0.85, 0.98);
        let white = (black + span + (high - span) * emptiness).min(1.0).max(black + span.min(0.2));
        let tint = TintBalance::measure(samples);
        let cells = Self { black, white, lift: 0.28 * emptiness, tint, ..Self::STANDARD };
        if !has_heat {
            return cells;
        }
        // Where nearly everything is hot, only what is hotter than the rest is shown.
        let heat = |share: f32| percentile(all(|sample| sample.heat), share).unwrap_or(0.0);
        let crowding = ramp(share_with(|sample| sample.heat), 0.25, 0.7);
        let cold = heat(0.45 + 0.25 * crowding);
        let hot = cold + (1.15 * (heat(0.995) - cold)).max(MIN_HEAT_SPAN);
        let haze = percentile(all(|sample| sample.halo), 0.35 + 0.45 * crowding).unwrap_or(0.0);
        Self { cold, hot: (1.0 + (hot - 1.0) * crowding).max(cold + MIN_HEAT_SPAN), haze, ..cells }
    }

    /// Applies the user's settings to this measured exposure.
    pub(super) fn adjusted_for(self, metering: Metering) -> Self {
        let base = if metering.is_automatic { self } else { Self::STANDARD };
        let narrowing = (-metering.exposure_ev / 2.0).exp2();
        Self {
            white: base.black + (base.white - base.black) * narrowing,
            hot: base.cold + (base.hot - base.cold) * narrowing,
            ..base
        }
    }

    pub(super) fn towards(self, goal: Self, part: f32) -> Self {
        let between = |value: fn(Self) -> f32| value(self) + (value(goal) - value(self)) * part;
        Self {
            black: between(|exposure| exposure.black),
            white: between(|exposure| exposure.white),
            lift: between(|exposure| exposure.lift),
            cold: between(|exposure| exposure.cold),
            hot: between(|exposure| exposure.hot),
            haze: between(|exposure| exposure.haze),
            tint: self.tint.towards(goal.tint, part),
        }
    }

    /// Estimates how differently the two would colour a pixel, as a share of the whole colour ramp.
    pub(super) fn distance_to(self, other: Self) -> f32 {
        let density = (self.black - other.black).abs().max((self.white - other.white).abs());
        let heat = [self.cold - other.cold, self.hot - other.hot, self.haze - other.haze];
        (density / (other.white - other.black))
            .max(heat.into_iter().map(f32::abs).fold(0.0, f32::max) / (other.hot - other.cold))
            .max((self.lift - other.lift).abs())
            .max(self.tint.distance_to(other.tint))
    }
}
