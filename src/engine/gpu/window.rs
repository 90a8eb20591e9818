//! Chooses the size of the field's texels, and the part of the board that it covers.

use super::layout::{Layout, TILE_HEIGHT, TILE_WIDTH, TilePos};
use crate::engine::field::{Lattice, Viewport};
use crate::life::geometry::{CellPos, CellRect};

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

/// A rectangle of whole tiles, or of groups of them. It may run over the seam of a torus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct FieldWindow {
    pub scale: Scale,
    pub first_entry: [i32; 2],
    pub entries: [u32; 2],
    /// The entries once round the board, or 0 where it does not repeat.
    pub lap: [i32; 2],
    pub corner: CellPos,
}

impl FieldWindow {
    pub fn showing(layout: &Layout, viewport: &Viewport) -> Self {
        let (scale, grid, seen) = (Scale::for_zoom(viewport.zoom), layout.grid, viewport.cells);
        let periods = if viewport.repeats { grid.periods() } else { [0; 2] };
        let spans = [0, 1].map(|axis| {
            let (board, seen) = (along(grid.extent(), axis), along(seen, axis));
            let entry_at = |at: i64| {
                // An unbounded side has no edge: cells may fly past where they can be placed.
                let is_bounded = [grid.width(), grid.height()][axis] > 0;
                let at = if is_bounded { at.clamp(board.0, board.1) } else { at };
                let tile = layout.even_tile_at(CellPos::new(at, at));
                [tile.x, tile.y][axis] >> scale.group_bits()
            };
            let period = periods[axis];
            if period == 0 {
                return (entry_at(seen.0), entry_at(seen.0).abs_diff(entry_at(seen.1)) + 1, 0);
            }
            let start = board.0 + (seen.0 - board.0).rem_euclid(period);
            let (end, lap) = (start + seen.1 - seen.0, entry_at(board.1) + 1);
            let last = if end > board.1 { lap + entry_at(end - period) } else { entry_at(end) };
            match last - entry_at(start) + 1 {
                entries if entries < lap => (entry_at(start), entries as u32, lap),
                _ => (0, lap as u32, lap),
            }
        });
        let first_entry = spans.map(|span| span.0);
        let [x, y] = first_entry.map(|entry| entry << scale.group_bits());
        let (entries, lap) = (spans.map(|span| span.1), spans.map(|span| span.2));
        Self { scale, first_entry, entries, lap, corner: layout.even_corner(TilePos { x, y }) }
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

/// The first and the last cell on an axis.
fn along(rect: CellRect, axis: usize) -> (i64, i64) {
    [(rect.x, rect.right() - 1), (rect.y, rect.bottom() - 1)][axis]
}
