//! Small bitmaps that can be hashed, compared and stepped in isolation.

use crate::engine::SquareStepper;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::set_bits;

/// Nothing wider or taller is examined.
pub(super) const MAX_SIDE: i64 = 256;

pub(super) fn is_small(bounds: CellRect) -> bool {
    bounds.width <= MAX_SIDE && bounds.height <= MAX_SIDE
}

/// Cells trimmed to their bounding box, so that equal shapes are translations of each other.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    width: u32,
    height: u32,
    /// The cells are in strips that are 64 wide, from left to right. Each strip has `height` words.
    words: Box<[u64]>,
}

/// A shape, and where its top left corner lies.
#[derive(Clone, Debug, Default)]
pub(super) struct Placed {
    pub corner: CellPos,
    pub shape: Shape,
}

impl Shape {
    pub fn is_empty(&self) -> bool {
        self.words.is_empty()
    }

    pub fn word_count(&self) -> u64 {
        self.words.len() as u64
    }

    pub fn population(&self) -> u64 {
        self.words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn bounds_at(&self, corner: CellPos) -> CellRect {
        CellRect::new(corner.x, corner.y, self.width.into(), self.height.into())
    }

    pub fn cells_at(&self, corner: CellPos) -> impl Iterator<Item = CellPos> + '_ {
        self.strips().zip(0..).flat_map(move |(rows, strip)| {
            rows.iter().zip(0..).flat_map(move |(&row, y)| {
                set_bits(row).map(move |x| corner + CellPos::new(64 * strip + i64::from(x), y))
            })
        })
    }

    /// Returns the 64 cells from (x, y) rightwards. Those outside the shape are dead.
    fn row_from(&self, x: i64, y: i64) -> u64 {
        let height = i64::from(self.height);
        if !(0..height).contains(&y) {
            return 0;
        }
        let word = |strip: i64| {
            let found = usize::try_from(strip * height + y).ok().and_then(|at| self.words.get(at));
            u128::from(found.copied().unwrap_or(0))
        };
        let strip = x.div_euclid(64);
        ((word(strip + 1) << 64 | word(strip)) >> x.rem_euclid(64)) as u64
    }

    fn strips(&self) -> impl Iterator<Item = &[u64]> {
        self.words.chunks(self.height.max(1) as usize)
    }
}

impl FromIterator<CellPos> for Placed {
    fn from_iter<T: IntoIterator<Item = CellPos>>(cells: T) -> Self {
        Self::from_cells(&Vec::from_iter(cells))
    }
}

impl Placed {
    /// This allocates the whole bounding box, which the caller must keep small.
    pub fn from_cells(cells: &[CellPos]) -> Self {
        let boxes = cells.iter().map(|&cell| CellRect::spanning(cell, cell));
        let Some(bounds) = boxes.reduce(CellRect::union) else { return Self::default() };
        let width = bounds.width as usize;
        let height = bounds.height as usize;
        let mut words = vec![0; width.div_ceil(64) * height].into_boxed_slice();
        for cell in cells {
            let x = (cell.x - bounds.x) as usize;
            let y = (cell.y - bounds.y) as usize;
            words[x / 64 * height + y] |= 1 << (x % 64);
        }
        let shape = Shape { width: width as u32, height: height as u32, words };
        Self { corner: bounds.top_left(), shape }
    }

    pub fn bounds(&self) -> CellRect {
        self.shape.bounds_at(self.corner)
    }

    pub fn cells(&self) -> impl Iterator<Item = CellPos> + '_ {
        self.shape.cells_at(self.corner)
    }

    /// Counts the cells that are also in `other`.
    pub fn count_shared(&self, other: &Self) -> u64 {
        let offset = self.corner - other.corner;
        let in_strip = |(rows, strip): (&[u64], i64)| -> u64 {
            let theirs = (0..).map(|y| other.shape.row_from(64 * strip + offset.x, y + offset.y));
            rows.iter()
                .zip(theirs)
                .map(|(ours, theirs)| u64::from((ours & theirs).count_ones()))
                .sum()
        };
        self.shape.strips().zip(0..).map(in_strip).sum()
    }

    /// Returns the next generation on an otherwise empty plane.
    pub fn step(&self, stepper: &mut SquareStepper) -> Self {
        // The stepper's outermost cells come out wrong, so its squares overlap by two.
        const INNER: usize = 62;
        let [width, height] = [self.shape.width, self.shape.height].map(|side| side as usize + 2);
        let mut next = vec![0u64; (width.div_ceil(64) + 1) * height];
        for left in (0..width).step_by(INNER) {
            for top in (0..height).step_by(INNER) {
                let rows = INNER.min(height - top);
                let mut square = [0u64; 64];
                for (y, row) in square[..rows + 2].iter_mut().enumerate() {
                    *row = self.shape.row_from(left as i64 - 2, (top + y) as i64 - 2);
                }
                stepper.step(&mut square);
                for (y, row) in square[1..=rows].iter().enumerate() {
                    let cells = u128::from(row << 1 >> 2) << (left % 64);
                    next[left / 64 * height + top + y] |= cells as u64;
                    next[(left / 64 + 1) * height + top + y] |= (cells >> 64) as u64;
                }
            }
        }
        Self::trimmed(self.corner - CellPos::new(1, 1), &next, height)
    }

    fn trimmed(corner: CellPos, words: &[u64], rows: usize) -> Self {
        let mut left = usize::MAX;
        let mut right = 0;
        let mut top = usize::MAX;
        let mut bottom = 0;
        for (index, strip) in words.chunks(rows).enumerate() {
            let Some(first) = strip.iter().position(|&row| row != 0) else { continue };
            let last = strip.iter().rposition(|&row| row != 0).unwrap_or(first);
            let columns = strip.iter().fold(0, |columns, row| columns | row);
            left = left.min(64 * index + columns.trailing_zeros() as usize);
            right = 64 * index + columns.ilog2() as usize + 1;
            top = top.min(first);
            bottom = bottom.max(last + 1);
        }
        if right == 0 {
            return Self::default();
        }
        let width = right - left;
        let height = bottom - top;
        let mut kept = Vec::with_capacity(width.div_ceil(64) * height);
        for strip in left / 64..left / 64 + width.div_ceil(64) {
            kept.extend((strip * rows + top..strip * rows + bottom).map(|at| {
                let beside = words.get(at + rows).copied().unwrap_or(0);
                ((u128::from(beside) << 64 | u128::from(words[at])) >> (left % 64)) as u64
            }));
        }
        Self {
            corner: corner + CellPos::new(left as i64, top as i64),
            shape: Shape { width: width as u32, height: height as u32, words: kept.into() },
        }
    }
}
