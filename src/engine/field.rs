//! The field, which is how an engine shows its board to the renderer.
//!
//! A field is a texture with about one texel to a pixel. Red is the share of live cells, and green
//! is *heat*, the share of cells that a [`Contrast`] marks. Where a texel is one cell, blue is its
//! age, and alpha is what it was a generation ago: 0 if dead, or else 1 plus its heat. Texels are
//! fixed to the board, so nothing shimmers as the camera moves.
//!
//! In a *tinted* field, which shows states, the last three channels are instead the mean colour of
//! the live cells, times their share.

use super::error::BoardError;
use crate::gpu::{Gpu, Texture};
use crate::life::geometry::{CellPos, CellRect, Point};
use std::any::Any;
use std::time::Duration;

pub(crate) const FIELD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// Ages are counted up to this many generations.
pub(crate) const OLDEST: u32 = 64;

/// A texel with one live cell has at least this density, however many cells it covers.
pub(crate) const FAINTEST: f32 = 0.001;

/// Which cells a field marks as heat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contrast {
    /// Live cells that are dead 12 generations later, so that ash and its oscillators are cold.
    Activity,
    /// Cells that differ on another board.
    Twin,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewport {
    pub cells: CellRect,
    /// The number of pixels across one cell.
    pub zoom: f64,
    /// Whether a torus is shown repeated beyond its edges.
    pub repeats: bool,
}

/// Where a field's texels lie on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub corner: CellPos,
    pub texel_cells: [f64; 2],
    pub texels: [u32; 2],
    /// On an axis where the board repeats, this is the period of the texels in cells: the board's
    /// side, plus any blank margin that the engine adds. On any other axis it is 0.
    pub lap: [i64; 2],
}

impl Lattice {
    /// Texels smaller than this many pixels would slip between pixels, and twinkle.
    pub const MIN_TEXEL_PIXELS: f64 = 0.8;

    /// An engine may cover up to this many texels more than the viewport, on each axis.
    const SLACK: u32 = 384;

    /// Returns the most texels that a field needs along a side of this many pixels.
    pub fn most_texels(pixels: f64) -> u32 {
        (pixels / Self::MIN_TEXEL_PIXELS) as u32 + Self::SLACK
    }

    /// Returns the most pixels that a side of this many texels can cover at any zoom.
    pub fn most_pixels(texels: u32) -> f64 {
        f64::from(texels - Self::SLACK) * Self::MIN_TEXEL_PIXELS
    }

    pub fn has_texel_per_cell(&self) -> bool {
        self.texel_cells == [1.0; 2]
    }

    /// Returns the position in texels of a point on the board.
    pub fn texel_at(&self, point: Point) -> [f32; 2] {
        let offset = point.offset_from(Point::corner_of(self.corner));
        [0, 1].map(|axis| (offset[axis] / self.texel_cells[axis]) as f32)
    }
}

/// An earlier field, some of which lasts into the next.
#[derive(Clone, Copy)]
pub(crate) struct Fading<'a> {
    pub texture: &'a Texture,
    pub lattice: Lattice,
    /// The share of the earlier heat that remains.
    pub heat: f32,
    pub generations_ago: u64,
}

pub(crate) struct FieldRequest<'a> {
    /// The device that owns `target`.
    pub gpu: &'a Gpu,
    pub target: &'a Texture,
    pub viewport: Viewport,
    /// The heat to show. It is left out unless the engine has prepared it.
    pub contrast: Option<Contrast>,
    /// The colour of each state from 1, if the field is tinted. Only a rule with more than two
    /// states can have a tinted field.
    pub colours: Option<&'a [[u8; 3]]>,
    /// The age given to a live cell that no earlier field has seen.
    pub assumed_age: u32,
    pub fading: Option<Fading<'a>>,
}

/// How an engine shows its board. An engine that runs on the host needs a device only here, and
/// gets it with each request.
pub(super) trait Draw: Any {
    /// Returns a number that changes whenever a field of this board would.
    fn revision(&self) -> u64;

    /// Returns what a field could show as heat now.
    fn contrast(&self) -> Option<Contrast>;

    /// Says whether that heat is known throughout `viewport`.
    fn has_heat_in(&self, _viewport: &Viewport) -> bool {
        true
    }

    /// Does a few milliseconds of work towards [`Contrast::Activity`], and says whether it is ready.
    /// If there is a `viewport`, the activity beyond it is not needed.
    fn prepare_activity(&mut self, viewport: Option<&Viewport>) -> Result<bool, BoardError>;

    /// Prepares [`Contrast::Twin`], and returns the number of cells that differ. `twin` must be an
    /// engine of the same type.
    fn prepare_twin(&mut self, twin: &mut dyn Any) -> Result<u128, BoardError>;

    /// Returns the texels that a field of `viewport` would have.
    fn lattice(&self, viewport: &Viewport) -> Lattice;

    /// Queues the filling of a field, and estimates how much of the engine's time that takes.
    fn fill_field(&mut self, request: &FieldRequest<'_>) -> Result<Duration, BoardError>;
}
