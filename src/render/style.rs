//! Describes what to draw, and in which colours.

use crate::engine::{Contrast, Lattice, OLDEST};
use crate::render::camera::{Camera, PixelPos, Pixels};
use crate::render::colour::Rgb;
use crate::render::split::Split;
use crate::render::tiling::Tiling;
use serde::{Deserialize, Serialize};

/// What a picture shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum View {
    /// Live cells, and their density when zoomed out.
    #[default]
    Cells,
    /// Cells that are still changing glow against the ash.
    Activity,
    /// Moving things leave fading tracks.
    Trails,
    /// Close up, colours show how long each cell has lived. From far out this is
    /// [`Self::Activity`].
    Age,
}

impl View {
    pub(crate) const ALL: [Self; 4] = [Self::Cells, Self::Activity, Self::Trails, Self::Age];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Cells => "cells",
            Self::Activity => "activity",
            Self::Trails => "trails",
            Self::Age => "age",
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Palette {
    pub name: &'static str,
    pub title: &'static str,
    pub is_light: bool,
    /// The background, which is the colour of dead cells.
    pub ground: Rgb,
    /// The colour beyond a bounded board's edge.
    pub outside: Rgb,
    pub lines: Rgb,
    /// The gradient from sparse ash to a solid cell.
    pub density: [Rgb; 4],
    /// The gradient from faded heat to fresh heat.
    pub heat: [Rgb; 3],
    /// These two mark the cells that are about to change.
    pub birth: Rgb,
    pub death: Rgb,
}

pub(crate) static PALETTES: [Palette; 4] = [
    Palette {
        name: "midnight",
        title: "Midnight",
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
        title: "Ember",
        is_light: false,
        ground: Rgb(0x100a0c),
        outside: Rgb(0x060405),
        lines: Rgb(0x3d3033),
        density: [Rgb(0x3a3238), Rgb(0x746a6c), Rgb(0xb8a99e), Rgb(0xfff1dc)],
        heat: [Rgb(0xa3150c), Rgb(0xff7514), Rgb(0xffee99)],
        birth: Rgb(0x5ce65c),
        death: Rgb(0xff3d6e),
    },
    Palette {
        name: "paper",
        title: "Paper",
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
        title: "Colour-blind",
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

/// How the exposure is chosen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Metering {
    /// If this is off, a density has the same colour in every picture.
    pub is_automatic: bool,
    /// The exposure compensation in EV. Each step doubles the light.
    pub exposure_ev: f32,
}

impl Metering {
    pub const MAX_EXPOSURE_EV: f32 = 4.0;

    pub fn set_exposure_ev(&mut self, stops: f32) {
        self.exposure_ev = stops.clamp(-Self::MAX_EXPOSURE_EV, Self::MAX_EXPOSURE_EV);
    }
}

impl Default for Metering {
    fn default() -> Self {
        Self { is_automatic: true, exposure_ev: 0.0 }
    }
}

/// The earlier generations that a picture is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lookback {
    pub generations: u64,
    /// If this is off, some of those generations may be skipped.
    pub needs_every_generation: bool,
}

impl Lookback {
    /// Lists the generations to replay for a picture of `generation`, none of them before
    /// `earliest`.
    pub fn before(self, generation: u64, earliest: u64) -> impl Iterator<Item = u64> {
        let first = generation.saturating_sub(self.generations).max(earliest);
        (first..generation).step_by(if self.needs_every_generation { 1 } else { 2 })
    }
}

/// The motion of a camera that follows a ship. A field is made and drawn for its own generation, so
/// the ship stays still in the picture however far the board runs ahead of the frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Drift {
    /// The scene's camera is right for this generation.
    pub generation: u64,
    /// Cells a generation.
    pub velocity: [f64; 2],
}

/// Everything about a picture but the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Scene {
    pub camera: Camera,
    /// The size of one board's pane.
    pub pixels: Pixels,
    pub split: Split,
    pub tiling: Tiling,
    /// The pixels per point. A line is one point wide.
    pub pixel_ratio: f64,
    pub view: View,
    pub palette: &'static Palette,
    pub metering: Metering,
    /// Heat shows where a second future differs, whatever the view.
    pub shows_twin: bool,
    /// A torus is drawn with its copies around it, in place of a frame.
    pub repeats: bool,
    /// The copies are dimmed beyond half a period from the pixel that is this far from the middle,
    /// as squares would be drawn.
    pub focus: PixelPos,
    /// How far heat has been faded in, from 0 to 1.
    pub warmth: f32,
    /// How long a birth or a death takes to show.
    pub fade_seconds: f32,
    /// The camera will be elsewhere by the time that a field for this scene is drawn.
    pub is_moving: bool,
    pub drift: Option<Drift>,
}

impl Scene {
    pub fn new(camera: Camera, pixels: Pixels) -> Self {
        Self {
            camera,
            pixels,
            split: Split::NONE,
            tiling: Tiling::Squares,
            pixel_ratio: 1.0,
            view: View::Cells,
            palette: &PALETTES[0],
            metering: Metering::default(),
            shows_twin: false,
            repeats: false,
            focus: PixelPos::default(),
            warmth: 1.0,
            fade_seconds: 0.0,
            is_moving: false,
            drift: None,
        }
    }

    /// Returns the scene with its camera where it is at this generation.
    pub(super) fn at(&self, generation: u64) -> Self {
        let Some(drift) = self.drift else { return *self };
        let elapsed = (i128::from(generation) - i128::from(drift.generation)) as f64;
        let centre = self.camera.centre.moved(drift.velocity.map(|speed| speed * elapsed));
        Self { camera: Camera { centre: centre.on_plane(), ..self.camera }, ..*self }
    }

    /// Returns the view as it can be drawn at this zoom, or `None` if a second future takes its
    /// place.
    pub fn shown_view(&self) -> Option<View> {
        match self.view {
            _ if self.shows_twin => None,
            View::Age if self.camera.zoom < Lattice::MIN_TEXEL_PIXELS => Some(View::Activity),
            view => Some(view),
        }
    }

    /// Returns what this scene shows as heat.
    pub fn contrast(&self) -> Option<Contrast> {
        match self.shown_view() {
            None => Some(Contrast::Twin),
            Some(View::Cells | View::Age) => None,
            Some(View::Activity | View::Trails) => Some(Contrast::Activity),
        }
    }

    pub fn lookback(&self) -> Option<Lookback> {
        match self.shown_view()? {
            View::Trails => Some(Lookback { generations: 144, needs_every_generation: false }),
            View::Age => {
                Some(Lookback { generations: OLDEST.into(), needs_every_generation: true })
            }
            View::Cells | View::Activity => None,
        }
    }
}
