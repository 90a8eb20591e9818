//! Chooses the size of the field's texels, and the part of the board that it covers.

use super::layout::{Layout, TILE_HEIGHT, TILE_WIDTH, TilePos};
use crate::engine::{Lattice, Viewport};
use crate::life::geometry::CellPos;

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
    fn for_zoom(zoom: f64) -> Self {
        let scales =
            (0..4).map(Self::Cells).chain((0..3).map(Self::Blocks)).chain((0..31).map(Self::Tiles));
        let mut large_enough =
            scales.filter(|scale| scale.texel_cells()[0] * zoom >= Lattice::SMALLEST_TEXEL);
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
    pub fn showing(layout: &Layout, viewport: &Viewport) -> Self {
        let (scale, grid, seen) = (Scale::for_zoom(viewport.zoom), layout.grid, viewport.cells);
        let entry_at = |x: i64, y: i64| {
            // An unbounded side has no edge: cells may fly past where they can be placed.
            let on_board = |at: i64, first: i64, side: u32| match side {
                0 => at,
                _ => at.clamp(first, first + i64::from(side) - 1),
            };
            let tile = layout.even_tile_at(CellPos::new(
                on_board(x, grid.extent().x, grid.width()),
                on_board(y, grid.extent().y, grid.height()),
            ));
            [tile.x, tile.y].map(|index| index >> scale.group_bits())
        };
        let (first, last) =
            (entry_at(seen.x, seen.y), entry_at(seen.right() - 1, seen.bottom() - 1));
        let [x, y] = first.map(|entry| entry << scale.group_bits());
        let entries = [0, 1].map(|axis| first[axis].abs_diff(last[axis]) + 1);
        Self { scale, first_entry: first, entries, corner: layout.even_corner(TilePos { x, y }) }
    }

    pub fn lattice(&self) -> Lattice {
        Lattice {
            corner: self.corner,
            texel_cells: self.scale.texel_cells(),
            texels: [0, 1].map(|axis| self.entries[axis] * self.scale.texels_per_entry()[axis]),
        }
    }
}
