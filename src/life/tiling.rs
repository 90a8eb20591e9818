//! The copies of a torus that tile the plane around it, for drawing and editing across its edges.

use super::geometry::{CellPos, CellRect, Grid};
use super::pattern::Cells;

impl Grid {
    /// Returns the distance between copies on each axis, or 0 for an axis with none. A shifted edge
    /// has no copies beyond it.
    pub(crate) fn periods(self) -> [i64; 2] {
        [(self.width(), self.shift().y), (self.height(), self.shift().x)]
            .map(|(side, shift)| if self.is_torus() && shift == 0 { side.into() } else { 0 })
    }

    /// Says whether a cell is an odd triangle, which points up. Coordinates count from the top left of a
    /// finite board.
    pub(crate) fn is_odd(self, cell: CellPos) -> bool {
        let origin = if self.is_finite() { self.extent().top_left() } else { CellPos::default() };
        (cell.x ^ origin.x ^ cell.y ^ origin.y) & 1 == 1
    }

    /// Says whether each cell of `rect` is a different cell of the board. It may lie over a seam.
    pub(crate) fn holds(self, rect: CellRect) -> bool {
        let extent = self.extent();
        self.unrolled_part(rect) == Some(rect)
            && rect.width <= extent.width
            && rect.height <= extent.height
    }

    /// Returns the part of `rect` that lies on the board or on one of its copies.
    pub(crate) fn unrolled_part(self, rect: CellRect) -> Option<CellRect> {
        let [across, down] = self.periods();
        let mut reach = self.extent();
        if across > 0 {
            reach.x = rect.x;
            reach.width = rect.width;
        }
        if down > 0 {
            reach.y = rect.y;
            reach.height = rect.height;
        }
        reach.intersection(rect)
    }

    /// Says whether `rect`, or a copy of it on a torus, has a cell in `area`.
    pub(crate) fn overlaps(self, rect: CellRect, area: CellRect) -> bool {
        self.copy_offsets(rect, area).next().is_some()
    }

    /// Returns the offsets at which a copy of `rect` touches `area`.
    pub(crate) fn copy_offsets(
        self,
        rect: CellRect,
        area: CellRect,
    ) -> impl Iterator<Item = CellPos> {
        let along = |period: i64, [first, end]: [i64; 2], [start, stop]: [i64; 2]| {
            let copies = match period {
                0 => 0..=0,
                _ => -(stop - 1 - first).div_euclid(period)..=(end - 1 - start).div_euclid(period),
            };
            copies.map(move |copy| copy * period)
        };
        let [across, down] = self.periods();
        let columns = along(across, [area.x, area.right()], [rect.x, rect.right()]);
        along(down, [area.y, area.bottom()], [rect.y, rect.bottom()])
            .flat_map(move |y| columns.clone().map(move |x| CellPos::new(x, y)))
            .filter(move |&offset| rect.translated(offset).intersection(area).is_some())
    }

    /// Returns the parts of the board that `rect` shows, each with the offset of the copy that it
    /// is in.
    pub(crate) fn pieces(self, rect: CellRect) -> impl Iterator<Item = (CellRect, CellPos)> {
        let extent = self.extent();
        self.copy_offsets(extent, rect).filter_map(move |offset| {
            Some((rect.translated(-offset).intersection(extent)?, offset))
        })
    }
}

impl Cells {
    /// Wraps these cells onto the board, and drops those beyond a dead edge. Two cells that land
    /// together must be in the same state.
    pub(crate) fn folded(&self, grid: Grid) -> Self {
        if !grid.is_torus() {
            return self.clipped(grid.extent());
        }
        self.mapped(|set| {
            let mut folded = Self::new();
            for (at, block) in set.blocks() {
                for (piece, offset) in grid.pieces(at.rect()) {
                    let within = piece.translated(offset - at.rect().top_left());
                    let rows = block[within.y as usize..within.bottom() as usize].iter();
                    let rows =
                        rows.map(|&row| u128::from(row >> within.x) & ((1 << within.width) - 1));
                    folded.add_rows(piece.top_left(), &Vec::from_iter(rows));
                }
            }
            folded
        })
    }
}

#[test]
fn folding_agrees_with_wrapping_each_cell() {
    let mut random = fastrand::Rng::with_seed(1);
    let cells: Cells =
        (0..3000).map(|_| CellPos::new(random.i64(-400..400), random.i64(-400..400))).collect();
    let grids =
        [Grid::torus(7, 300), Grid::torus(0, 65), Grid::dead_edges(90, 70), Ok(Grid::PLANE)];
    for grid in grids.map(Result::unwrap) {
        assert_eq!(cells.folded(grid), cells.iter().filter_map(|cell| grid.wrap(cell)).collect());
    }
}
