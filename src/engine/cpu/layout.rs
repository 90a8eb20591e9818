//! Cuts a board into tiles, and says which cells each tile's window needs.

use crate::engine::tile_grid::{TileGrid, TilePos};
use crate::life::geometry::{CellPos, CellRect, Grid};
use bytemuck::{Pod, Zeroable};

/// A pass reads this many cells beyond each side of a tile, so it can advance at most this many
/// generations. Oscillators whose periods divide it look unchanged and sleep, as blinkers do.
pub(super) const HALO: usize = 6;
pub(super) const WIDTH: usize = 64 - 2 * HALO;
pub(super) const HEIGHT: usize = 48;

/// The rows of a window above its tile. There are two more than the halo, so that loads are aligned.
pub(super) const MARGIN: usize = (64 - HEIGHT) / 2;

/// One bit plane of a tile. Cell x is bit `HALO + x` of its row, where it lies in the window too.
/// All other bits are 0, so the rows of neighbouring tiles can be joined without masks.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub(super) struct Rows(pub [u64; HEIGHT]);

impl Rows {
    pub const EMPTY: Self = Self([0; HEIGHT]);

    /// Returns the cells that are set in any of `planes`.
    #[inline(always)]
    pub fn union(planes: &[Self]) -> Self {
        let mut union = planes[0];
        for plane in &planes[1..] {
            for (row, other) in union.0.iter_mut().zip(&plane.0) {
                *row |= other;
            }
        }
        union
    }

    /// Returns the tiles that these cells can affect in this many generations, up to [`HALO`].
    pub fn reach(&self, generations: usize) -> Reach {
        let columns = |rows: &[u64]| rows.iter().fold(0, |columns, row| columns | row);
        let bands = [&self.0[..generations], &self.0, &self.0[HEIGHT - generations..]];
        Reach::of(bands.map(columns), generations)
    }
}

/// The tiles that some cells of a tile can affect in one pass. There is a bit for each of the 3x3
/// tiles around it, in reading order.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Reach(pub u16);

impl Reach {
    pub const ALL: Self = Self(0x1ff);

    /// `bands` has the occupied columns of the tile's top rows, of all its rows, and of its bottom
    /// rows.
    #[inline(always)]
    pub fn of(bands: [u64; 3], generations: usize) -> Self {
        let mut bits: u16 = 0;
        for (band, columns) in bands.into_iter().enumerate() {
            let is_west = columns << (64 - HALO - generations) != 0;
            let is_east = columns >> (HALO + WIDTH - generations) != 0;
            let sides = u16::from(is_west) | u16::from(columns != 0) << 1 | u16::from(is_east) << 2;
            bits |= sides << (3 * band);
        }
        Self(bits)
    }

    #[inline(always)]
    pub fn has(self, side: usize) -> bool {
        self.0 >> side & 1 == 1
    }
}

/// Returns one of the 3x3 tiles around `tile`, by its number in reading order.
pub(super) fn beside(tile: TilePos, side: usize) -> TilePos {
    TilePos { x: tile.x + side as i32 % 3 - 1, y: tile.y + side as i32 / 3 - 1 }
}

/// The pieces of a band are joined this many at a time, which is usually all of them.
pub(super) const GROUP: usize = 3;

/// How to build the window of a tile whose halo crosses the board's edge.
#[derive(Clone)]
pub(super) struct EdgeWindow {
    /// They come in bands of rows, from the top. A band's last piece is repeated to fill a group.
    pub pieces: Vec<Piece>,
    /// The tile's own cells, which are fewer than usual at the right and the bottom of the board.
    pub own: Mask,
    /// The cells that are on the board, if it has dead edges.
    pub walls: Option<Mask>,
}

/// Some rows of one tile, and where they go in a window.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub tile: TilePos,
    pub first_source_row: u8,
    pub first_row: u8,
    pub end_row: u8,
    /// The bits move up by this many places.
    pub shift: i8,
}

/// A rectangle within a window.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    pub columns: u64,
    pub first_row: u8,
    pub end_row: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub grid: Grid,
    pub tiles: TileGrid,
    /// The columns and rows of tiles, if the board is finite.
    pub finite_tiles: Option<[u32; 2]>,
}

impl Layout {
    pub fn new(grid: Grid) -> Self {
        let size = [WIDTH as u32, HEIGHT as u32];
        // With the origin in the middle of a tile, a small pattern wakes one tile and not four.
        let anchor = CellPos::new(-(WIDTH as i64) / 2, -(HEIGHT as i64) / 2);
        let counts = [grid.width().div_ceil(size[0]), grid.height().div_ceil(size[1])];
        let finite_tiles = grid.is_finite().then_some(counts);
        Self { grid, tiles: TileGrid::new(grid, anchor, size), finite_tiles }
    }

    /// Returns a tile's cells, without any that lie beyond the board.
    pub fn rect(&self, tile: TilePos) -> CellRect {
        let CellPos { x, y } = self.tiles.corner(tile);
        let extent = self.grid.extent();
        let width = extent.right().saturating_sub(x).min(WIDTH as i64);
        CellRect::new(x, y, width, extent.bottom().saturating_sub(y).min(HEIGHT as i64))
    }

    /// Returns the first and the last of the board's tiles that `rect` touches.
    pub fn corners(&self, rect: CellRect) -> Option<[TilePos; 2]> {
        let rect = rect.intersection(self.grid.extent())?;
        let last = CellPos::new(rect.right() - 1, rect.bottom() - 1);
        Some([rect.top_left(), last].map(|cell| self.tiles.tile_at(cell)))
    }

    /// Returns the board's tiles that `rect` touches, in reading order.
    pub fn covering(&self, rect: CellRect) -> impl Iterator<Item = TilePos> + use<> {
        self.corners(rect).into_iter().flat_map(|[first, last]| {
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| TilePos { x, y }))
        })
    }

    /// Returns `None` for a tile whose window is simply made of its eight neighbours.
    pub fn edge_window(&self, tile: TilePos) -> Option<EdgeWindow> {
        let own = self.rect(tile);
        let extent = self.grid.extent();
        let mut needed = own.padded(HALO as i64);
        if extent.encloses(needed) {
            return None;
        }
        let origin = own.top_left() - CellPos::new(HALO as i64, MARGIN as i64);
        let mask = |rect: CellRect| Mask {
            columns: u64::MAX >> (64 - rect.width) << (rect.x - origin.x),
            first_row: (rect.y - origin.y) as u8,
            end_row: (rect.bottom() - origin.y) as u8,
        };
        let mut walls = None;
        if !self.grid.wraps() {
            needed = needed.intersection(extent)?;
            walls = Some(mask(needed));
        }
        Some(EdgeWindow { pieces: self.pieces(needed, origin), own: mask(own), walls })
    }

    /// Cuts `needed` into bands of rows, and each band into the tiles that hold its cells. `origin`
    /// is the window's top left cell.
    fn pieces(&self, needed: CellRect, origin: CellPos) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        let mut y = needed.y;
        while y < needed.bottom() {
            let first_in_band = pieces.len();
            let mut height = needed.bottom() - y;
            let mut x = needed.x;
            while x < needed.right() {
                let source = self.grid.wrap(CellPos::new(x, y)).expect("dead edges are clipped");
                let tile = self.tiles.tile_at(source);
                let rect = self.rect(tile);
                pieces.push(Piece {
                    tile,
                    first_source_row: (source.y - rect.y) as u8,
                    first_row: (y - origin.y) as u8,
                    end_row: 0,
                    shift: (x - origin.x - (source.x - rect.x + HALO as i64)) as i8,
                });
                height = height.min(rect.bottom() - source.y);
                x += rect.right() - source.x;
            }
            y += height;
            pieces.resize(pieces.len().next_multiple_of(GROUP), pieces[pieces.len() - 1]);
            for piece in &mut pieces[first_in_band..] {
                piece.end_row = (y - origin.y) as u8;
            }
        }
        pieces
    }

    /// Lists the tiles that cells with this reach can affect. A tile at the board's edge is taken to
    /// affect every tile in its window.
    pub fn reached(&self, tile: TilePos, reach: Reach) -> Vec<TilePos> {
        match self.edge_window(tile) {
            _ if reach == Reach::default() => Vec::new(),
            Some(window) => window.pieces.iter().map(|piece| piece.tile).collect(),
            None => (0..9).filter(|&side| reach.has(side)).map(|side| beside(tile, side)).collect(),
        }
    }
}
