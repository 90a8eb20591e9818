//! What to draw, and in which colours.

use crate::engine::Contrast;
use crate::life::geometry::Grid;
use crate::render::camera::{Camera, Pixels};
use serde::{Deserialize, Serialize};

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Live cells, and their density when zoomed out.
    #[default]
    Cells,
    /// What still changes glows against the ash.
    Activity,
    /// Moving things leave fading tracks.
    Trails,
}

impl View {
    pub(crate) const ALL: [Self; 3] = [Self::Cells, Self::Activity, Self::Trails];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Activity => "activity",
            Self::Trails => "trails",
        }
    }
}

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

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Palette {
    pub name: &'static str,
    pub is_light: bool,
    pub ground: Rgb,
    /// Beyond a bounded board's edge.
    pub outside: Rgb,
    pub lines: Rgb,
    /// From ash to a solid cell.
    pub density: [Rgb; 4],
    /// From faded to fresh.
    pub heat: [Rgb; 3],
    /// For marking the cells that are about to change.
    pub birth: Rgb,
    pub death: Rgb,
}

pub(crate) static PALETTES: [Palette; 4] = [
    Palette {
        name: "midnight",
        is_light: false,
        ground: Rgb(0x080c18),
        outside: Rgb(0x030409),
        lines: Rgb(0x26324f),
        density: [Rgb(0x1b3a7a), Rgb(0x1e87b8), Rgb(0x3fd4cb), Rgb(0xbdfcec)],
        heat: [Rgb(0x8f1d6b), Rgb(0xff6b35), Rgb(0xffeaa0)],
        birth: Rgb(0x5ce65c),
        death: Rgb(0xff5470),
    },
    Palette {
        name: "ember",
        is_light: false,
        ground: Rgb(0x100a0c),
        outside: Rgb(0x060405),
        lines: Rgb(0x422c30),
        density: [Rgb(0x5a1a3c), Rgb(0xc23b3b), Rgb(0xf7932e), Rgb(0xffe9b0)],
        heat: [Rgb(0x24409e), Rgb(0x29b6f6), Rgb(0xdcfbff)],
        birth: Rgb(0x5ce65c),
        death: Rgb(0xff3d6e),
    },
    Palette {
        name: "paper",
        is_light: true,
        ground: Rgb(0xfaf7f0),
        outside: Rgb(0xe4dfd3),
        lines: Rgb(0xc4bdac),
        density: [Rgb(0xb4c6d8), Rgb(0x6a8db5), Rgb(0x35558a), Rgb(0x16223f)],
        heat: [Rgb(0xffc46b), Rgb(0xf2711c), Rgb(0xc1121f)],
        birth: Rgb(0x1a9c3c),
        death: Rgb(0xe0324b),
    },
    // Blue against yellow, which also differ in lightness, survives every common colour blindness.
    Palette {
        name: "colour-blind",
        is_light: false,
        ground: Rgb(0x0a0a0c),
        outside: Rgb(0x000000),
        lines: Rgb(0x3a3a42),
        density: [Rgb(0x0a3a66), Rgb(0x0072b2), Rgb(0x56b4e9), Rgb(0xd5eeff)],
        heat: [Rgb(0x7a5200), Rgb(0xe69f00), Rgb(0xfff56e)],
        birth: Rgb(0x56b4e9),
        death: Rgb(0xe69f00),
    },
];

impl Palette {
    pub fn named(name: &str) -> Option<&'static Self> {
        PALETTES.iter().find(|palette| palette.name.eq_ignore_ascii_case(name))
    }

    pub const fn cell(&self) -> Rgb {
        self.density[3]
    }
}

/// Everything about a picture but the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scene {
    pub camera: Camera,
    pub pixels: Pixels,
    /// Pixels in a point, which is the width of a line.
    pub pixel_ratio: f64,
    pub view: View,
    pub palette: &'static Palette,
    /// Colour where a second future differs, whatever the view.
    pub shows_twin: bool,
    /// The share of the last picture that stays in the next, against strobing.
    pub damping: f32,
    /// The least density drawn for a texel with a few cells in it.
    pub faintest: f32,
    /// The camera will be elsewhere by the time that a field for this scene is drawn.
    pub is_moving: bool,
}

impl Scene {
    pub fn new(camera: Camera, pixels: Pixels) -> Self {
        let palette = &PALETTES[0];
        Self {
            camera,
            pixels,
            pixel_ratio: 1.0,
            view: View::Cells,
            palette,
            shows_twin: false,
            damping: 0.0,
            faintest: 0.0,
            is_moving: false,
        }
    }

    /// Shows the faintest things just under ash on a full board, and far brighter on one so empty
    /// that a lone glider would be overlooked.
    pub fn exposed_for(self, population: u64, grid: Grid) -> Self {
        let visible = self.camera.visible_cells(self.pixels).intersection(grid.extent());
        let area = visible.map_or(1.0, |rect| rect.width as f64 * rect.height as f64);
        let emptiness = ((-2.5 - (population as f64 / area).log10()) / 1.5).clamp(0.0, 1.0);
        // In steps, so that the field is not rebuilt for every small move.
        Self { faintest: 0.015 + 0.6 * ((emptiness * 16.0).round() / 16.0).powi(2) as f32, ..self }
    }

    /// What this scene shows as heat.
    pub fn contrast(&self) -> Option<Contrast> {
        if self.shows_twin {
            Some(Contrast::Twin)
        } else {
            (self.view != View::Cells).then_some(Contrast::Activity)
        }
    }
}
