//! Colours, and the arithmetic that mixes them.

/// An sRGB colour, as `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub u32);

impl Rgb {
    pub const fn bytes(self) -> [u8; 3] {
        let [_, red, green, blue] = self.0.to_be_bytes();
        [red, green, blue]
    }

    pub(super) fn floats(self) -> [f32; 4] {
        let [red, green, blue] = self.bytes().map(|byte| f32::from(byte) / 255.0);
        [red, green, blue, 1.0]
    }
}

pub(super) fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

pub(super) fn mix_colours<const N: usize>(from: [f32; N], to: [f32; N], share: f32) -> [f32; N] {
    std::array::from_fn(|channel| mix(from[channel], to[channel], share))
}

/// Returns the colour at `share` of the way along a gradient through evenly spaced colours.
pub(super) fn along_ramp<const N: usize>(ramp: &[[f32; N]], share: f32) -> [f32; N] {
    let position = share * (ramp.len() - 1) as f32;
    let index = (position as usize).min(ramp.len() - 2);
    mix_colours(ramp[index], ramp[index + 1], position - index as f32)
}
