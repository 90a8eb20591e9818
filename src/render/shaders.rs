//! The renderer's shaders, and the structs and constants that they share with the host.

use super::tiling::ROW_PITCH;
use crate::engine::{FAINTEST, OLDEST};
use crate::gpu::{Shader, Source, shared_struct, wgsl};

/// The number of colours in the table of shades. They are evenly spaced in the square root of the density.
pub(super) const SHADES: u32 = 1024;

/// The glow has one texel for this many of the field, on each axis.
pub(super) const GLOW_SHRINK: u32 = 4;

pub(super) const GROUP_SIDE: u32 = 8;

/// The meter takes this many samples on each axis.
pub(super) const METER_SIDE: u32 = 64;

shared_struct! {
    pub(super) struct Sample {
        /// In a tinted field, this is the mean colour of the live cells. In any other it is 0.
        pub tint: [f32; 4],
        pub density: f32,
        /// The density of something close by, which is 0 only if all is empty there.
        pub nearest_density: f32,
        /// If the meter was asked to find heat, this is the most that there is close by.
        pub heat: f32,
        pub halo: f32,
    }
}

shared_struct! {
    /// The size of the part of a texture that holds anything.
    pub(super) struct Filled {
        pub texels: [f32; 2],
        /// This is 1 if the field is tinted, and otherwise 0.
        pub tint_gain: f32,
        /// If this is 1, the meter looks at every texel for heat, which a picture has no need of.
        pub finds_heat: u32,
    }
}

shared_struct! {
    /// The uniforms of `compose.wgsl`.
    pub(super) struct ComposeUniforms {
        /// The board's left, top, right and bottom edges, in pixels.
        pub board: [f32; 4],
        pub ground: [f32; 4],
        pub outside: [f32; 4],
        pub lines: [f32; 4],
        pub aged: [f32; 4],
        pub seam_colour: [f32; 4],
        /// These two are the mean colour of a tinted field, and the colour that it is shown as from
        /// afar. The last element of the first is the gain on differences from it.
        pub mean_tint: [f32; 4],
        pub vivid_tint: [f32; 4],
        pub heat_ramp: [[f32; 4]; 3],
        /// A cell's coordinates minus its texel's, modulo 10, which place the bold grid lines. The
        /// first pair holds before a torus's seam, and the second beyond it. Triangles have no bold
        /// lines, and for them this is 1 if the field starts with an odd cell.
        pub major_phase: [f32; 4],
        /// Where the picture's top left corner lies in the field.
        pub first_texel: [f32; 2],
        pub texels_per_pixel: [f32; 2],
        /// The part of the field that is filled, in texels.
        pub used: [f32; 2],
        /// These three give a torus's side, where it ends in the field, and the blank margin after
        /// that, in texels.
        pub period: [f32; 2],
        pub board_end: [f32; 2],
        pub margin: [f32; 2],
        /// These two give the position of one seam, and the distance to the next, in pixels.
        pub seam: [f32; 2],
        pub seam_gap: [f32; 2],
        pub middle: [f32; 2],
        /// A torus is dimmed beyond half a gap from this pixel.
        pub focus: [f32; 2],
        /// Each row lies this far to the left of the one above, and this far below it, in cells.
        pub slant_and_pitch: [f32; 2],
        /// The picture's top left corner in the render target.
        pub corner: [f32; 2],
        pub seam_strength: f32,
        /// These three are the exposure of heat. The gain is 1 over its span.
        pub cold: f32,
        pub heat_gain: f32,
        pub haze: f32,
        pub transition: f32,
        /// This is 0 while cells are distinct, and 1 once a pixel averages many.
        pub remoteness: f32,
        /// How much cells are rounded and set apart, from 0 to 1.
        pub shaping: f32,
        pub grid: f32,
        pub line_width: f32,
        pub halo: f32,
        /// How strongly heat shows where no cell lives.
        pub wake: f32,
        pub warmth: f32,
        /// Every word holds the same [`Switches`]. `compose.wgsl` says why there are four.
        pub switches: [u32; 4],
    }
}

/// The names of the optional parts of `compose.wgsl`, in the order of their bits.
const SWITCHES: [&str; 8] =
    ["CLOSE", "HEAT", "AGE", "REPEATS", "FRAMED", "TINTED", "HEXAGONS", "TRIANGLES"];

pub(super) struct Switches {
    pub is_close: bool,
    pub shows_heat: bool,
    pub shows_age: bool,
    pub repeats: bool,
    pub is_framed: bool,
    pub is_tinted: bool,
    pub has_hexagons: bool,
    pub has_triangles: bool,
}

impl Switches {
    pub fn bits(self) -> u32 {
        let Self {
            is_close,
            shows_heat,
            shows_age,
            repeats,
            is_framed,
            is_tinted,
            has_hexagons,
            has_triangles,
        } = self;
        let all = [
            is_close,
            shows_heat,
            shows_age,
            repeats,
            is_framed,
            is_tinted,
            has_hexagons,
            has_triangles,
        ];
        (0..).zip(all).map(|(bit, is_on)| u32::from(is_on) << bit).sum()
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) enum RenderShader {
    Glow,
    Meter,
    Layer,
    /// The shader is specialised for one set of switches. With `None` it is general, and reads them
    /// from its uniforms.
    Compose(Option<u32>),
}

impl Shader for RenderShader {
    fn has_stand_in(&self) -> bool {
        matches!(self, Self::Compose(Some(_)))
    }

    fn source(&self) -> Source {
        let source = Source::default()
            .constant("GLOW_SHRINK", GLOW_SHRINK)
            .constant("GROUP_SIDE", GROUP_SIDE)
            .structure::<Filled>();
        match *self {
            Self::Glow => source.code(wgsl!("glow")),
            Self::Meter => {
                source.constant("METER_SIDE", METER_SIDE).structure::<Sample>().code(wgsl!("meter"))
            }
            Self::Layer => source.code(wgsl!("screen")).code(wgsl!("layer")),
            Self::Compose(switches) => (0..)
                .zip(SWITCHES)
                .fold(source, |source, (bit, name)| source.constant(name, 1u32 << bit))
                .constant("IS_GENERAL", switches.is_none())
                .constant("SWITCHES", switches.unwrap_or(0))
                .constant("ROW_PITCH", ROW_PITCH as f32)
                .constant("SHADES", SHADES as f32)
                .constant("FAINTEST", FAINTEST)
                .constant("OLDEST", OLDEST as f32)
                .structure::<ComposeUniforms>()
                .code(wgsl!("screen"))
                .code(wgsl!("compose")),
        }
    }
}

/// Returns each shader for the tests to validate, with every switch both off and on.
#[cfg(test)]
pub(crate) fn samples() -> Vec<Box<dyn Shader>> {
    let all = [
        RenderShader::Glow,
        RenderShader::Meter,
        RenderShader::Layer,
        RenderShader::Compose(None),
        RenderShader::Compose(Some(0)),
        RenderShader::Compose(Some(u32::MAX)),
    ];
    all.into_iter().map(|shader| Box::new(shader) as _).collect()
}
