//! Small bitmaps that can be hashed, compared and stepped in isolation.

use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::set_bits;
use crate::life::rule::Rule;
use crate::life::rule::circuit::{Circuit, INPUTS};
use std::sync::Arc;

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

    /// Returns the next generation on an otherwise empty plane.
    pub fn step(&self, evaluator: &mut CircuitEvaluator) -> Self {
        let height = self.shape.height as usize;
        let strips = (self.shape.width as usize + 2).div_ceil(64);
        let strip_rows = |strip: usize| self.shape.words.get(strip * height..(strip + 1) * height);
        let mut grown = Vec::with_capacity(strips * (height + 2));
        for strip in 0..strips {
            let ours = strip_rows(strip).unwrap_or_default();
            let before = strip.checked_sub(1).and_then(strip_rows).unwrap_or_default();
            let mut above = RowSum::default();
            let mut middle = RowSum::default();
            grown.extend((0..height + 2).map(|y| {
                let row = |rows: &[u64]| rows.get(y).copied().unwrap_or(0);
                let below = RowSum::new(row(ours), row(before));
                let next = evaluator.next_row(above, middle, below);
                above = middle;
                middle = below;
                next
            }));
        }
        Self::trimmed(self.corner - CellPos::new(1, 1), &grown, height + 2)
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

/// The horizontal neighbourhood of each cell in a row, moved one cell to the right. `cells` holds
/// the east neighbour, the cell itself and the west neighbour, and the other fields their sum.
#[derive(Clone, Copy, Default)]
struct RowSum {
    cells: [u64; 3],
    ones: u64,
    twos: u64,
}

impl RowSum {
    fn new(row: u64, row_before: u64) -> Self {
        let cells = [row, row << 1 | row_before >> 63, row << 2 | row_before >> 62];
        let (ones, twos) = add_three(cells[0], cells[1], cells[2]);
        Self { cells, ones, twos }
    }
}

const fn add_three(a: u64, b: u64, c: u64) -> (u64, u64) {
    (a ^ b ^ c, a & b | c & (a ^ b))
}

/// Evaluates a rule's logic circuit for 64 cells at once.
pub(super) struct CircuitEvaluator {
    circuit: Arc<Circuit>,
    signals: Vec<u64>,
}

impl CircuitEvaluator {
    /// `rule` must have two states on a 3x3 block, and no B0.
    pub fn new(rule: &Rule) -> Self {
        let circuit = rule.circuit().expect("the census takes only rules on a block");
        Self { signals: vec![0; INPUTS + circuit.gates.len()], circuit }
    }

    fn next_row(&mut self, above: RowSum, middle: RowSum, below: RowSum) -> u64 {
        let (ones, carry) = add_three(above.ones, middle.ones, below.ones);
        let (twos, fours) = add_three(above.twos, middle.twos, below.twos);
        let (twos, carry) = (twos ^ carry, twos & carry);
        let rest = [[ones, twos, fours ^ carry], [fours & carry, 0, u64::MAX]];
        let inputs = [below.cells, middle.cells, above.cells, rest[0], rest[1]];
        self.signals[..INPUTS].copy_from_slice(inputs.as_flattened());
        for (gate, signal) in self.circuit.gates.iter().zip(INPUTS..) {
            self.signals[signal] = gate.apply(|input| self.signals[input]);
        }
        self.signals[self.circuit.output]
    }
}
