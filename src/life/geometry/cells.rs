//! Cell coordinates and rectangles. As in Golly, y grows downward.

use serde::{Deserialize, Serialize};
use std::ops::{Add, Neg, Sub};

/// Cells may lie up to this far from the origin on either axis, so that any width fits in an `i64`.
pub const COORDINATE_LIMIT: i64 = (1 << 62) - 1;

/// The position of a cell, or an offset in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CellPos {
    /// The column, which grows to the right.
    pub x: i64,
    /// The row, which grows downward.
    pub y: i64,
}

impl CellPos {
    /// Returns the cell in column `x` and row `y`.
    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }
}

impl Add for CellPos {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for CellPos {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for CellPos {
    type Output = Self;
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// A rectangle of cells, given by its top left cell and its size.
// The plane is nearly as wide as an `i64` allows, so arithmetic on rectangles saturates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellRect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: i64,
    /// The number of rows.
    pub height: i64,
}

impl CellRect {
    /// Returns the rectangle of this size whose top left cell is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { x, y, width, height }
    }

    /// Returns a rectangle of this size, centred on the origin as Golly centres a bounded grid.
    pub(crate) const fn centred(width: i64, height: i64) -> Self {
        Self::new(-(width / 2), -(height / 2), width, height)
    }

    /// Returns the smallest rectangle that holds both cells.
    pub(crate) fn spanning(a: CellPos, b: CellPos) -> Self {
        let [width, height] = [(a.x, b.x), (a.y, b.y)]
            .map(|(a, b)| a.max(b).saturating_sub(a.min(b)).saturating_add(1));
        Self::new(a.x.min(b.x), a.y.min(b.y), width, height)
    }

    pub(crate) const fn top_left(self) -> CellPos {
        CellPos::new(self.x, self.y)
    }

    /// Returns the first column past the rectangle.
    pub(crate) const fn right(self) -> i64 {
        self.x.saturating_add(self.width)
    }

    /// Returns the first row past the rectangle.
    pub(crate) const fn bottom(self) -> i64 {
        self.y.saturating_add(self.height)
    }

    pub(crate) const fn middle(self) -> CellPos {
        CellPos::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub(crate) fn contains(self, cell: CellPos) -> bool {
        (self.x..self.right()).contains(&cell.x) && (self.y..self.bottom()).contains(&cell.y)
    }

    /// Returns the cells in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = CellPos> {
        (self.y..self.bottom())
            .flat_map(move |y| (self.x..self.right()).map(move |x| CellPos::new(x, y)))
    }

    pub(crate) fn encloses(self, other: Self) -> bool {
        self.intersection(other) == Some(other)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let right = self.right().max(other.right());
        let bottom = self.bottom().max(other.bottom());
        Self::new(x, y, right.saturating_sub(x), bottom.saturating_sub(y))
    }

    pub(crate) fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let width = self.right().min(other.right()).saturating_sub(x);
        let height = self.bottom().min(other.bottom()).saturating_sub(y);
        (width > 0 && height > 0).then_some(Self::new(x, y, width, height))
    }

    pub(crate) const fn padded(self, margin: i64) -> Self {
        Self::new(
            self.x.saturating_sub(margin),
            self.y.saturating_sub(margin),
            self.width.saturating_add(margin.saturating_mul(2)),
            self.height.saturating_add(margin.saturating_mul(2)),
        )
    }

    pub(crate) const fn translated(self, by: CellPos) -> Self {
        Self::new(self.x.saturating_add(by.x), self.y.saturating_add(by.y), self.width, self.height)
    }
}
