//! Chooses the size of the field's texels, and the part of the board that it covers.

use super::Scene;
use crate::engine::{Board, TILE_HEIGHT, TILE_WIDTH, TilePos};
use crate::life::geometry::CellPos;
use crate::render::camera::{PixelPos, Pixels};

/// Smaller texels would slip between pixels, and twinkle.
const SMALLEST_TEXEL: f64 = 0.8;

/// Halos need cells from beyond the picture's edge.
const MARGIN: f64 = 16.0;

const TILE: [u32; 2] = [TILE_WIDTH, TILE_HEIGHT];

/// Where texels come from. Each variant holds the log2 of a texel's side, in its own unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Cells(u32),
    /// Eighths of a tile.
    Blocks(u32),
    Tiles(u32),
}

impl Scale {
    pub fn for_zoom(zoom: f64) -> Self {
        let scales =
            (0..4).map(Self::Cells).chain((0..3).map(Self::Blocks)).chain((0..31).map(Self::Tiles));
        let mut large_enough =
            scales.filter(|scale| scale.texel_cells()[0] * zoom >= SMALLEST_TEXEL);
        large_enough.next().unwrap_or(Self::Tiles(31))
    }

    pub fn is_coarse(self) -> bool {
        !matches!(self, Self::Cells(_))
    }

    pub fn level(self) -> u32 {
        let (Self::Cells(level) | Self::Blocks(level) | Self::Tiles(level)) = self;
        level
    }

    /// A directory entry covers 2^this tiles on a side.
    pub fn group_bits(self) -> u32 {
        if let Self::Tiles(bits) = self { bits } else { 0 }
    }

    fn texels_per_entry(self) -> [u32; 2] {
        match self {
            Self::Cells(level) => TILE.map(|side| side >> level),
            Self::Blocks(level) => [8 >> level; 2],
            Self::Tiles(_) => [1; 2],
        }
    }

    fn entry_cells(self) -> [i64; 2] {
        TILE.map(|side| i64::from(side) << self.group_bits())
    }

    pub fn texel_cells(self) -> [f64; 2] {
        [0, 1]
            .map(|axis| self.entry_cells()[axis] as f64 / f64::from(self.texels_per_entry()[axis]))
    }
}

/// A rectangle of whole tiles, or of groups of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub scale: Scale,
    pub first_entry: [i32; 2],
    pub entries: [u32; 2],
    pub corner: CellPos,
}

impl Window {
    /// The most texels that a window for this picture can have.
    pub fn most_texels(pixels: Pixels) -> [u32; 2] {
        let texels = |side: u32| {
            ((f64::from(side) + 2.0 * MARGIN) / SMALLEST_TEXEL) as u32 + 2 * TILE_HEIGHT
        };
        [texels(pixels.width), texels(pixels.height)]
    }

    pub fn showing(board: &Board, scene: &Scene) -> Self {
        let scale = Scale::for_zoom(scene.camera.zoom);
        let (layout, extent) = (board.layout(), board.grid().extent());
        let margin = MARGIN * scene.camera.zoom.clamp(1.0, 64.0);
        let entry_at = |x: f64, y: f64| {
            let cell = scene.camera.cell_at(PixelPos { x, y }, scene.pixels);
            // An unbounded side has no edge: cells may fly past where they can be placed.
            let on_board = |at: i64, first: i64, side: u32| match side {
                0 => at,
                _ => at.clamp(first, first + i64::from(side) - 1),
            };
            let grid = layout.grid;
            let cell = CellPos::new(
                on_board(cell.x, extent.x, grid.width()),
                on_board(cell.y, extent.y, grid.height()),
            );
            let tile = layout.tile_at(cell);
            [tile.x, tile.y].map(|index| index >> scale.group_bits())
        };
        let first = entry_at(-margin, -margin);
        let last = entry_at(
            f64::from(scene.pixels.width) + margin,
            f64::from(scene.pixels.height) + margin,
        );
        let [x, y] = first.map(|entry| entry << scale.group_bits());
        let entries = [0, 1].map(|axis| first[axis].abs_diff(last[axis]) + 1);
        Self { scale, first_entry: first, entries, corner: layout.corner(TilePos { x, y }) }
    }

    pub fn texels(&self) -> [u32; 2] {
        [0, 1].map(|axis| self.entries[axis] * self.scale.texels_per_entry()[axis])
    }

    /// Where a point of the board, in cells, lies in the field.
    pub fn texel_at(&self, point: [f64; 2]) -> [f32; 2] {
        let corner = [self.corner.x as f64, self.corner.y as f64];
        [0, 1].map(|axis| ((point[axis] - corner[axis]) / self.scale.texel_cells()[axis]) as f32)
    }
}
