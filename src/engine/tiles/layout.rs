//! How a board is cut into tiles, and which tiles touch.

use crate::life::geometry::{CellPos, CellRect, Grid};
use std::ops::RangeInclusive;

/// Cells of context on each side of a tile, and so the most generations in one pass.
pub(super) const HALO: u32 = 12;
pub(crate) const TILE_WIDTH: u32 = 128 - 2 * HALO;
pub(crate) const TILE_HEIGHT: u32 = 128;

/// Marks a tile's shape when its halo does not lie within its eight neighbours.
pub(super) const SEAM: u32 = 1 << 7;

/// A tile's place among tiles. The order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TilePos {
    pub y: i32,
    pub x: i32,
}

/// One direction of a board. Only the last tile of a bounded axis can be short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Axis {
    /// In cells; 0 is unbounded.
    length: u32,
    tile_length: u32,
    wraps: bool,
}

impl Axis {
    fn tiles(self) -> u32 {
        self.length.div_ceil(self.tile_length)
    }

    fn step(self, from: i32, by: i32) -> Option<i32> {
        let (to, tiles) = (from.checked_add(by)?, self.tiles() as i32);
        match (self.length, self.wraps) {
            (0, _) => Some(to),
            (_, true) => Some(to.rem_euclid(tiles)),
            (_, false) => (0..tiles).contains(&to).then_some(to),
        }
    }

    fn length_of(self, tile: i32) -> u32 {
        match self.length {
            0 => self.tile_length,
            _ => self.tile_length.min(self.length - tile as u32 * self.tile_length),
        }
    }

    fn length_beside(self, tile: i32, by: i32) -> u32 {
        self.step(tile, by).map_or(self.tile_length, |beside| self.length_of(beside))
    }

    fn halo_is_irregular(self, tile: i32, is_shifted: bool) -> bool {
        let is_outermost = tile == 0 || tile + 1 == self.tiles() as i32;
        self.length_beside(tile, -1).min(self.length_beside(tile, 1)) < HALO
            || (is_shifted && is_outermost)
    }

    /// The steps that cover a full tile's length each way, even through the short tile.
    fn ring(self) -> RangeInclusive<i32> {
        if self.wraps && self.length > 0 { -2..=2 } else { -1..=1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub grid: Grid,
    /// The top left cell of tile (0, 0).
    anchor: CellPos,
    across: Axis,
    down: Axis,
}

impl Layout {
    /// Tiles start at the edge of a bounded axis, and at `anchor` on an unbounded one.
    pub(super) fn new(grid: Grid, anchor: CellPos) -> Self {
        let (extent, wraps) = (grid.extent(), grid.wraps());
        Self {
            grid,
            anchor: CellPos::new(
                if grid.width() > 0 { extent.x } else { anchor.x },
                if grid.height() > 0 { extent.y } else { anchor.y },
            ),
            across: Axis { length: grid.width(), tile_length: TILE_WIDTH, wraps },
            down: Axis { length: grid.height(), tile_length: TILE_HEIGHT, wraps },
        }
    }

    /// Columns and rows of tiles, if the board is finite.
    pub(super) fn finite_tiles(&self) -> Option<[u32; 2]> {
        self.grid.is_finite().then(|| [self.across.tiles(), self.down.tiles()])
    }

    pub fn tile_at(&self, cell: CellPos) -> TilePos {
        let index = |offset: i64, length: u32| {
            offset.div_euclid(length.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let offset = cell - self.anchor;
        TilePos { x: index(offset.x, TILE_WIDTH), y: index(offset.y, TILE_HEIGHT) }
    }

    pub fn corner(&self, tile: TilePos) -> CellPos {
        let (x, y) = (i64::from(tile.x), i64::from(tile.y));
        self.anchor + CellPos::new(x * i64::from(TILE_WIDTH), y * i64::from(TILE_HEIGHT))
    }

    pub(super) fn rect(&self, tile: TilePos) -> CellRect {
        let CellPos { x, y } = self.corner(tile);
        CellRect::new(
            x,
            y,
            self.across.length_of(tile.x).into(),
            self.down.length_of(tile.y).into(),
        )
    }

    /// The board's tiles that `rect` touches.
    pub(super) fn covering(&self, rect: CellRect) -> impl Iterator<Item = TilePos> {
        rect.intersection(self.grid.extent()).into_iter().flat_map(|rect| {
            let first = self.tile_at(rect.top_left());
            let last = self.tile_at(CellPos::new(rect.right() - 1, rect.bottom() - 1));
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| TilePos { x, y }))
        })
    }

    fn beside(&self, tile: TilePos, dx: i32, dy: i32) -> Option<TilePos> {
        Some(TilePos { x: self.across.step(tile.x, dx)?, y: self.down.step(tile.y, dy)? })
    }

    /// The tile and its eight neighbours, in reading order.
    pub(super) fn neighbours(&self, tile: TilePos) -> [Option<TilePos>; 9] {
        std::array::from_fn(|index| self.beside(tile, index as i32 % 3 - 1, index as i32 / 3 - 1))
    }

    /// Every tile that this one's cells could reach within [`TILE_WIDTH`] generations.
    pub(super) fn ring(self, tile: TilePos) -> impl Iterator<Item = TilePos> {
        self.down
            .ring()
            .flat_map(move |dy| self.across.ring().filter_map(move |dx| self.beside(tile, dx, dy)))
    }

    /// `Tile::shape` in `pool.wgsl`.
    pub(super) fn shape(&self, tile: TilePos) -> u32 {
        let lengths = [
            self.across.length_of(tile.x),
            self.down.length_of(tile.y),
            self.across.length_beside(tile.x, -1),
            self.down.length_beside(tile.y, -1),
        ];
        let is_seam = self.grid.wraps()
            && self.grid.is_finite()
            && (self.across.halo_is_irregular(tile.x, self.is_shifted())
                || self.down.halo_is_irregular(tile.y, self.is_shifted()));
        u32::from_le_bytes(lengths.map(|length| length as u8)) | if is_seam { SEAM } else { 0 }
    }

    pub(super) fn is_shifted(&self) -> bool {
        self.grid.shift() != CellPos::default()
    }

    pub(super) fn has_walls(&self) -> bool {
        !self.grid.wraps() && self.grid != Grid::PLANE
    }

    /// A tube has no seam kernel, so a pass cannot see past its short tile.
    pub(super) fn longest_pass(&self) -> u32 {
        if self.grid.wraps() && !self.grid.is_finite() {
            HALO.min(self.across.length_beside(0, -1)).min(self.down.length_beside(0, -1))
        } else {
            HALO
        }
    }
}
