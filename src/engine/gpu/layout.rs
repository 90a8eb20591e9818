//! Cuts a board into tiles, and says which tiles touch.

use crate::engine::tile_grid::{TileGrid, TilePos};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::rule::Rule;
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// A pass reads this many cells beyond each side of a tile, so it can advance at most this many
/// generations.
pub(super) const HALO: u32 = 12;
pub(super) const TILE_WIDTH: u32 = 128 - 2 * HALO;
pub(super) const TILE_HEIGHT: u32 = 128;

/// One bit plane of a tile. Bit x of row y is the cell at (x, y) from the tile's top left.
pub(super) type TileRows = [u128; TILE_HEIGHT as usize];

/// Where a joined edge would leave the last tile thinner than the halo, that tile borrows this many
/// cells from the one before. No texel of a field straddles the new border.
pub(super) const LOAN: u32 = 16;

/// This bit is set in the shape of a tile on the *seam*, whose halo does not lie within its eight
/// neighbours. A slower kernel steps such tiles.
pub(super) const SEAM: u32 = 1 << 7;

/// The top left cell of tile (0, 0) on an unbounded axis. With the origin in the middle of a tile, a
/// small pattern wakes one tile and not four. A field's texels follow the tiles, so every board has
/// the same anchor, or its picture would depend on whether another engine had ever held it.
const ANCHOR: CellPos = CellPos::new(-52, -64);

/// One direction of a board. Only the last two tiles of a bounded axis can be short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Axis {
    /// The length in cells, or 0 if the axis is unbounded.
    length: u32,
    tile_length: u32,
    wraps: bool,
}

impl Axis {
    fn tiles(self) -> u32 {
        self.length.div_ceil(self.tile_length)
    }

    fn step(self, from: i32, by: i32) -> Option<i32> {
        let to = from.checked_add(by)?;
        let tiles = self.tiles() as i32;
        match (self.length, self.wraps) {
            (0, _) => Some(to),
            (_, true) => Some(to.rem_euclid(tiles)),
            (_, false) => (0..tiles).contains(&to).then_some(to),
        }
    }

    fn last_tile(self) -> i32 {
        self.tiles() as i32 - 1
    }

    fn loan(self) -> u32 {
        let is_thin = (1..HALO).contains(&(self.length % self.tile_length));
        if self.wraps && is_thin && self.tiles() > 1 { LOAN } else { 0 }
    }

    fn lent_by(self, tile: i32) -> u32 {
        if tile == self.last_tile() - 1 { self.loan() } else { 0 }
    }

    fn start_of(self, tile: i32) -> i64 {
        let borrowed = if tile == self.last_tile() { self.loan() } else { 0 };
        i64::from(tile) * i64::from(self.tile_length) - i64::from(borrowed)
    }

    fn tile_at(self, offset: i64) -> i32 {
        let is_lent = self.loan() > 0 && offset >= self.start_of(self.last_tile());
        if is_lent { self.last_tile() } else { self.even_tile_at(offset) }
    }

    fn even_tile_at(self, offset: i64) -> i32 {
        offset.div_euclid(self.tile_length.into()).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    fn length_of(self, tile: i32) -> u32 {
        match self.length {
            0 => self.tile_length,
            _ => (self.start_of(tile + 1).min(self.length.into()) - self.start_of(tile)) as u32,
        }
    }

    fn length_beside(self, tile: i32, by: i32) -> u32 {
        self.step(tile, by).map_or(self.tile_length, |beside| self.length_of(beside))
    }

    fn halo_is_irregular(self, tile: i32, has_shift_or_twist: bool) -> bool {
        let is_outermost = tile == 0 || tile == self.last_tile();
        (1..HALO).contains(&self.length) || (has_shift_or_twist && is_outermost)
    }

    /// Returns the offsets of the tiles that cover `depth` full tiles' length each way, even across
    /// a short tile.
    fn ring(self, depth: u32) -> RangeInclusive<i32> {
        let last = depth as i32 + i32::from(depth > 0 && self.wraps && self.length > 0);
        -last..=last
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub grid: Grid,
    /// The number of bits in a cell's state.
    pub planes: u32,
    /// The number of finite boards that share the pool. Each one's tiles lie below those of the one
    /// before.
    pub boards: u32,
    /// Where the tiles would lie if none had borrowed cells, which is how fields see the board.
    pub tiles: TileGrid,
    across: Axis,
    down: Axis,
}

impl Layout {
    pub fn new(grid: Grid, rule: &Rule) -> Self {
        let wraps = grid.wraps();
        Self {
            grid,
            planes: rule.planes(),
            boards: 1,
            tiles: TileGrid::new(grid, ANCHOR, [TILE_WIDTH, TILE_HEIGHT]),
            across: Axis { length: grid.width(), tile_length: TILE_WIDTH, wraps },
            down: Axis { length: grid.height(), tile_length: TILE_HEIGHT, wraps },
        }
    }

    /// Returns the same tiles, with the planes that another rule needs.
    pub fn under(self, rule: &Rule) -> Self {
        Self::new(self.grid, rule)
    }

    /// Returns the columns and rows of tiles, if the board is finite.
    pub fn finite_tiles(&self) -> Option<[u32; 2]> {
        self.grid.is_finite().then(|| [self.across.tiles(), self.down.tiles() * self.boards])
    }

    /// Counts the tiles that a soup of this size covers. It fills a bounded axis, and is centred on any
    /// other.
    pub fn tiles_under_soup(&self, [width, height]: [u64; 2]) -> u64 {
        let along = |axis: Axis, length: u64, anchor: i64| {
            let start = if axis.length > 0 { 0 } else { -(length as i64 / 2) - anchor };
            (start.rem_euclid(axis.tile_length.into()) as u64 + length)
                .div_ceil(axis.tile_length.into())
        };
        along(self.across, width, ANCHOR.x) * along(self.down, height, ANCHOR.y)
    }

    /// Returns the side of the largest square soup that covers at most this many tiles.
    pub fn largest_soup(&self, tiles: u64) -> u64 {
        let most = (tiles * u64::from(TILE_WIDTH * TILE_HEIGHT)).isqrt();
        (0..=most).rev().find(|&side| self.tiles_under_soup([side; 2]) <= tiles).unwrap_or(0)
    }

    /// Returns a tile's position on its own board, in a pool that holds several.
    pub fn on_own_board(&self, tile: TilePos) -> TilePos {
        if self.boards > 1 {
            TilePos { y: tile.y % self.down.tiles() as i32, ..tile }
        } else {
            tile
        }
    }

    pub fn last_tile(&self) -> [i32; 2] {
        [self.across, self.down].map(Axis::last_tile)
    }

    pub fn loans(&self) -> [u32; 2] {
        [self.across, self.down].map(Axis::loan)
    }

    pub fn tile_at(&self, cell: CellPos) -> TilePos {
        let offset = cell - self.tiles.anchor;
        TilePos { x: self.across.tile_at(offset.x), y: self.down.tile_at(offset.y) }
    }

    pub fn corner(&self, tile: TilePos) -> CellPos {
        self.tiles.anchor + CellPos::new(self.across.start_of(tile.x), self.down.start_of(tile.y))
    }

    pub fn rect(&self, tile: TilePos) -> CellRect {
        let CellPos { x, y } = self.corner(tile);
        CellRect::new(
            x,
            y,
            self.across.length_of(tile.x).into(),
            self.down.length_of(tile.y).into(),
        )
    }

    /// Returns the board's tiles that `rect` touches.
    pub fn covering(&self, rect: CellRect) -> impl Iterator<Item = TilePos> {
        rect.intersection(self.grid.extent()).into_iter().flat_map(|rect| {
            let first = self.tile_at(rect.top_left());
            let last = self.tile_at(CellPos::new(rect.right() - 1, rect.bottom() - 1));
            (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| TilePos { x, y }))
        })
    }

    fn beside(&self, tile: TilePos, dx: i32, dy: i32) -> Option<TilePos> {
        Some(TilePos { x: self.across.step(tile.x, dx)?, y: self.down.step(tile.y, dy)? })
    }

    /// Returns the tile and its eight neighbours, in reading order.
    pub fn neighbours(&self, tile: TilePos) -> [Option<TilePos>; 9] {
        std::array::from_fn(|index| self.beside(tile, index as i32 % 3 - 1, index as i32 / 3 - 1))
    }

    /// Returns `tiles` with their *rings*: every tile that their cells could reach within `depth`
    /// times [`TILE_WIDTH`] generations.
    pub fn rings(&self, tiles: &FxHashSet<TilePos>, depth: u32) -> FxHashSet<TilePos> {
        // Widening along one axis at a time visits far fewer tiles where they are close together.
        let row = |&tile: &TilePos| {
            self.across.ring(depth).filter_map(move |dx| self.beside(tile, dx, 0))
        };
        let column =
            |tile: TilePos| self.down.ring(depth).filter_map(move |dy| self.beside(tile, 0, dy));
        FxHashSet::from_iter(tiles.iter().flat_map(row)).into_iter().flat_map(column).collect()
    }

    /// Returns the tiles that come within `reach` of `cells`, which must lie in one tile.
    pub fn within_reach(self, cells: CellRect, reach: u32) -> impl Iterator<Item = TilePos> {
        let near = cells.padded(reach.into());
        self.rings(
            &FxHashSet::from_iter([self.tile_at(cells.top_left())]),
            reach.div_ceil(TILE_WIDTH),
        )
        .into_iter()
        .filter(move |&tile| {
            // The cells that a tile has lent count as its own too, since they are drawn with it.
            let mut drawn = self.rect(tile);
            drawn.width += i64::from(self.across.lent_by(tile.x));
            drawn.height += i64::from(self.down.lent_by(tile.y));
            self.grid.overlaps(drawn, near)
        })
    }

    /// Packs four lengths into a byte each: the tile's width and height, the width of the tile to
    /// its left, and the height of the one above.
    pub fn shape(&self, tile: TilePos) -> u32 {
        let lengths = [
            self.across.length_of(tile.x),
            self.down.length_of(tile.y),
            self.across.length_beside(tile.x, -1),
            self.down.length_beside(tile.y, -1),
        ];
        let is_seam = self.grid.wraps()
            && self.grid.is_finite()
            && (self.across.halo_is_irregular(tile.x, self.has_shift_or_twist())
                || self.down.halo_is_irregular(tile.y, self.has_shift_or_twist()));
        u32::from_le_bytes(lengths.map(|length| length as u8)) | if is_seam { SEAM } else { 0 }
    }

    /// Says whether some tiles can be changed by tiles that are not their neighbours in the table.
    /// Nothing would wake those, so they may never sleep.
    pub fn seam_never_sleeps(&self) -> bool {
        self.has_shift_or_twist()
    }

    fn has_shift_or_twist(&self) -> bool {
        self.grid.shift() != CellPos::default() || self.grid.twist().is_some()
    }

    pub fn has_walls(&self) -> bool {
        !self.grid.wraps() && self.grid != Grid::PLANE
    }

    /// Returns the most generations that one pass can advance on this grid. A pass can see only one
    /// cell past a twisted edge. A tube has no seam kernel, so a pass cannot see round one that is
    /// narrower than the halo.
    pub fn max_pass_length(&self) -> u32 {
        if self.grid.twist().is_some() {
            1
        } else if self.grid.wraps() && !self.grid.is_finite() {
            HALO.min(self.across.length_beside(0, -1)).min(self.down.length_beside(0, -1))
        } else {
            HALO
        }
    }
}
