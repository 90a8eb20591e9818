//! An even grid of tiles over a board, and the part of it that a field shows. The GPU engine and
//! the CPU engine both store cells in tiles, of different sizes.

use super::field::{Lattice, Viewport};
use crate::life::geometry::{CellPos, CellRect, Grid};

/// No cell may enter a tile that is farther from the origin than this.
pub(super) const LAST_TILE: u32 = i32::MAX as u32 - 4;

/// A tile's column and row. Positions sort in reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct TilePos {
    pub y: i32,
    pub x: i32,
}

impl TilePos {
    /// Returns the Chebyshev distance from tile (0, 0).
    pub fn distance(self) -> u32 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TileGrid {
    /// The top left cell of tile (0, 0).
    pub anchor: CellPos,
    /// A tile's width and height in cells.
    pub size: [u32; 2],
}

impl TileGrid {
    /// Tiles start at the edge of a bounded axis, and at `anchor` on an unbounded one.
    pub fn new(grid: Grid, anchor: CellPos, size: [u32; 2]) -> Self {
        let x = if grid.width() > 0 { grid.extent().x } else { anchor.x };
        let y = if grid.height() > 0 { grid.extent().y } else { anchor.y };
        Self { anchor: CellPos::new(x, y), size }
    }

    /// A cell beyond the range of tile positions gives the last tile in that direction.
    pub fn tile_at(self, cell: CellPos) -> TilePos {
        let index = |offset: i64, side: u32| {
            offset.div_euclid(side.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
        };
        let offset = cell - self.anchor;
        TilePos { x: index(offset.x, self.size[0]), y: index(offset.y, self.size[1]) }
    }

    pub fn corner(self, tile: TilePos) -> CellPos {
        let [width, height] = self.size.map(i64::from);
        self.anchor + CellPos::new(i64::from(tile.x) * width, i64::from(tile.y) * height)
    }
}

/// How a field's texels divide the tiles. The unit is an *entry*, which is one tile or, from far
/// out, a square of tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TexelScale {
    /// An entry covers 2^`group_bits` tiles on a side.
    pub group_bits: u32,
    pub texels_per_entry: [u32; 2],
}

impl TexelScale {
    /// Returns the finest scale whose texels are large enough on the screen. `divisions` lists the
    /// texels that one tile can be divided into, starting with the most.
    pub fn for_zoom(tile_width: u32, divisions: &[[u32; 2]], zoom: f64) -> Self {
        let is_large_enough = |cells: f64| cells * zoom >= Lattice::MIN_TEXEL_PIXELS;
        for &texels_per_entry in divisions {
            if is_large_enough(f64::from(tile_width) / f64::from(texels_per_entry[0])) {
                return Self { group_bits: 0, texels_per_entry };
            }
        }
        let fits = |bits: &u32| is_large_enough((u64::from(tile_width) << bits) as f64);
        Self { group_bits: (0..31).find(fits).unwrap_or(31), texels_per_entry: [1; 2] }
    }
}

/// The rectangle of entries that a field covers. It may run over the edge of a torus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FieldWindow {
    pub scale: TexelScale,
    pub first_entry: [i32; 2],
    pub entries: [u32; 2],
    /// The number of entries once round the board, or 0 where it does not repeat.
    pub lap: [i32; 2],
    pub lattice: Lattice,
}

impl FieldWindow {
    pub fn showing(grid: Grid, tiles: TileGrid, scale: TexelScale, viewport: &Viewport) -> Self {
        let spans = [0, 1].map(|axis| Span::along(axis, grid, tiles, scale, viewport));
        let [x, y] = spans.map(|span| span.first << scale.group_bits);
        let entry_cells = tiles.size.map(|side| i64::from(side) << scale.group_bits);
        let texels = scale.texels_per_entry;
        let lattice = Lattice {
            corner: tiles.corner(TilePos { x, y }),
            texel_cells: [0, 1].map(|axis| entry_cells[axis] as f64 / f64::from(texels[axis])),
            texels: [0, 1].map(|axis| spans[axis].entries * texels[axis]),
            lap: [0, 1].map(|axis| i64::from(spans[axis].lap) * entry_cells[axis]),
        };
        Self {
            scale,
            first_entry: spans.map(|span| span.first),
            entries: spans.map(|span| span.entries),
            lap: spans.map(|span| span.lap),
            lattice,
        }
    }

    /// Returns the column and row of the entry that shows `tile`, if it is in the window.
    pub fn entry_of(&self, tile: TilePos) -> Option<[u32; 2]> {
        let along = |axis: usize, index: i32| {
            let mut offset =
                i64::from(index >> self.scale.group_bits) - i64::from(self.first_entry[axis]);
            if offset < 0 {
                offset += i64::from(self.lap[axis]);
            }
            u32::try_from(offset).ok().filter(|&offset| offset < self.entries[axis])
        };
        Some([along(0, tile.x)?, along(1, tile.y)?])
    }
}

/// One axis of a [`FieldWindow`].
#[derive(Clone, Copy)]
struct Span {
    first: i32,
    entries: u32,
    lap: i32,
}

impl Span {
    fn along(
        axis: usize,
        grid: Grid,
        tiles: TileGrid,
        scale: TexelScale,
        viewport: &Viewport,
    ) -> Self {
        let ends = |rect: CellRect| [[rect.x, rect.right() - 1], [rect.y, rect.bottom() - 1]][axis];
        let [board_first, board_last] = ends(grid.extent());
        let [seen_first, seen_last] = ends(viewport.cells);
        // An unbounded side has no edge, because cells may fly past where they can be placed.
        let is_bounded = [grid.width(), grid.height()][axis] > 0;
        let entry_at = |at: i64| {
            let at = if is_bounded { at.clamp(board_first, board_last) } else { at };
            let tile = tiles.tile_at(CellPos::new(at, at));
            [tile.x, tile.y][axis] >> scale.group_bits
        };
        let period = if viewport.repeats { grid.periods()[axis] } else { 0 };
        if period == 0 {
            let first = entry_at(seen_first);
            return Self { first, entries: first.abs_diff(entry_at(seen_last)) + 1, lap: 0 };
        }
        let start = board_first + (seen_first - board_first).rem_euclid(period);
        let end = start + seen_last - seen_first;
        let lap = entry_at(board_last) + 1;
        let last = if end > board_last { lap + entry_at(end - period) } else { entry_at(end) };
        let entries = last - entry_at(start) + 1;
        if entries < lap {
            Self { first: entry_at(start), entries: entries as u32, lap }
        } else {
            Self { first: 0, entries: lap as u32, lap }
        }
    }
}
