//! The field: how an engine shows its board to the renderer.
//!
//! It is a texture with about one texel to a pixel, whose red is the share of live cells and whose
//! green is heat. Its texels are fixed to the board, so nothing shimmers as the camera moves.

use crate::gpu::Texture;
use crate::life::geometry::{CellPos, CellRect};

pub(crate) const FIELD_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

/// What heat stands for.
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
    /// Pixels per cell.
    pub zoom: f64,
}

/// Where a field's texels lie on the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lattice {
    pub corner: CellPos,
    pub texel_cells: [f64; 2],
    pub texels: [u32; 2],
}

impl Lattice {
    /// In pixels. Smaller texels would slip between pixels, and twinkle.
    pub const SMALLEST_TEXEL: f64 = 0.8;

    /// An engine may cover up to this many texels more than the viewport, on each axis.
    const SLACK: u32 = 256;

    /// The most texels along a side of this many pixels.
    pub fn most_texels(pixels: f64) -> u32 {
        (pixels / Self::SMALLEST_TEXEL) as u32 + Self::SLACK
    }

    /// Where a point of the board, in cells, lies in the field.
    pub fn texel_at(&self, point: [f64; 2]) -> [f32; 2] {
        let corner = [self.corner.x as f64, self.corner.y as f64];
        [0, 1].map(|axis| ((point[axis] - corner[axis]) / self.texel_cells[axis]) as f32)
    }
}

/// An earlier field, and the shares of it that last into the next.
#[derive(Clone, Copy)]
pub(crate) struct Fading<'a> {
    pub texture: &'a Texture,
    pub lattice: Lattice,
    pub heat: f32,
    pub density: f32,
}

pub(crate) struct FieldRequest<'a> {
    pub target: &'a Texture,
    pub viewport: Viewport,
    /// Unless the engine has this prepared, it adds no heat.
    pub contrast: Option<Contrast>,
    /// The least density of a texel with a few cells in it.
    pub faintest: f32,
    pub fading: Option<Fading<'a>>,
}
