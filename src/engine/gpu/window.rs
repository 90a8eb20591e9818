//! Chooses the size of the field's texels, and the part of the board that it covers.

use super::layout::{Layout, TILE_HEIGHT, TILE_WIDTH, TilePos};
use crate::engine::field::{Lattice, Viewport};
use crate::life::geometry::{CellPos, CellRect};

const TILE: [u32; 2] = [TILE_WIDTH, TILE_HEIGHT];

/// Where texels come from. Each variant holds the log2 of a texel's side, in its own unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    Cells(u32),
    /// The unit is a block of a tile's summary, which is an eighth of the tile's side.
    Blocks(u32),
    Tiles(u32),
}

impl Scale {
    fn for_zoom(zoom: f64) -> Self {
        let scales =
            (0..4).map(Self::Cells).chain((0..3).map(Self::Blocks)).chain((0..31).map(Self::Tiles));
        let mut large_enough =
            scales.filter(|scale| scale.texel_cells()[0] * zoom >= Lattice::MIN_TEXEL_PIXELS);
        large_enough.next().unwrap_or(Self::Tiles(31))
    }

    pub fn is_coarse(self) -> bool {
        !matches!(self, Self::Cells(_))
    }

    pub fn level(self) -> u32 {
        let (Self::Cells(level) | Self::Blocks(level) | Self::Tiles(level)) = self;
        level
    }

    /// A directory entry covers 2^`group_bits` tiles on a side.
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

/// A rectangle of whole tiles, or of groups of them. It may run over the seam of a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FieldWindow {
    pub scale: Scale,
    pub first_entry: [i32; 2],
    pub entries: [u32; 2],
    /// The number of entries once round the board, or 0 where it does not repeat.
    pub lap: [i32; 2],
    pub corner: CellPos,
}

impl FieldWindow {
    pub fn showing(layout: &Layout, viewport: &Viewport) -> Self {
        let scale = Scale::for_zoom(viewport.zoom);
        let spans = [0, 1].map(|axis| Span::along(axis, layout, viewport, scale));
        let first_entry = spans.map(|span| span.first);
        let [x, y] = first_entry.map(|entry| entry << scale.group_bits());
        Self {
            scale,
            first_entry,
            entries: spans.map(|span| span.entries),
            lap: spans.map(|span| span.lap),
            corner: layout.even_corner(TilePos { x, y }),
        }
    }

    pub fn lattice(&self) -> Lattice {
        Lattice {
            corner: self.corner,
            texel_cells: self.scale.texel_cells(),
            texels: [0, 1].map(|axis| self.entries[axis] * self.scale.texels_per_entry()[axis]),
            lap: [0, 1].map(|axis| i64::from(self.lap[axis]) * self.scale.entry_cells()[axis]),
        }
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
    fn along(axis: usize, layout: &Layout, viewport: &Viewport, scale: Scale) -> Self {
        let grid = layout.grid;
        let ends = |rect: CellRect| [[rect.x, rect.right() - 1], [rect.y, rect.bottom() - 1]][axis];
        let [board_first, board_last] = ends(grid.extent());
        let [seen_first, seen_last] = ends(viewport.cells);
        // An unbounded side has no edge, because cells may fly past where they can be placed.
        let is_bounded = [grid.width(), grid.height()][axis] > 0;
        let entry_at = |at: i64| {
            let at = if is_bounded { at.clamp(board_first, board_last) } else { at };
            let tile = layout.even_tile_at(CellPos::new(at, at));
            [tile.x, tile.y][axis] >> scale.group_bits()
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
