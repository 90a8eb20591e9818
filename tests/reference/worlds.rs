//! A naive stepper for every family and grid. A rule is a closure, and a grid is its suffix.

use teem::{CellPos, Cells, Grid};

/// The state of the cell at an offset.
pub type Surroundings<'a> = &'a dyn Fn(i64, i64) -> u8;

pub struct World {
    pub range: i64,
    pub next: Box<dyn Fn(Surroundings) -> u8>,
    /// Odd cells then see their surroundings upside down.
    pub has_triangles: bool,
}

impl World {
    pub fn new(range: i64, next: impl Fn(Surroundings) -> u8 + 'static) -> Self {
        Self { range, next: Box::new(next), has_triangles: false }
    }

    /// `lives` is asked about the cells in state 1, and only for a middle in state 0 or 1.
    pub fn fading(
        range: i64,
        states: u16,
        lives: impl Fn(&dyn Fn(i64, i64) -> bool) -> bool + 'static,
    ) -> Self {
        let next = move |at: Surroundings| match at(0, 0) {
            0 | 1 if lives(&|x, y| at(x, y) == 1) => 1,
            0 => 0,
            dying => ((u16::from(dying) + 1) % states) as u8,
        };
        Self::new(range, next)
    }

    /// Empty space must stay empty, unless the grid is finite.
    pub fn advance(&self, cells: &Cells, grid: Grid, steps: u64) -> Cells {
        (0..steps).fold(cells.clone(), |cells, _| self.step(&cells, grid))
    }

    fn step(&self, cells: &Cells, grid: Grid) -> Cells {
        let (range, live) = (self.range, cells.bounds().unwrap_or(teem::CellRect::new(0, 0, 0, 0)));
        let span = |side: u32, start: i64, length: i64| match i64::from(side) {
            0 => start - range..start + length + range,
            side => -(side / 2)..side - side / 2,
        };
        let (columns, rows) =
            (span(grid.width(), live.x, live.width), span(grid.height(), live.y, live.height));
        let (suffix, mut padded) = (grid.to_string(), Vec::new());
        for y in rows.start - range..rows.end + range {
            let state = |x| onto_board(grid, &suffix, x, y).map_or(0, |cell| cells.state(cell));
            padded.push(Vec::from_iter((columns.start - range..columns.end + range).map(state)));
        }
        let mut next = Cells::new();
        for (y, row) in rows.zip(range..) {
            for (x, column) in columns.clone().zip(range..) {
                let from_corner =
                    x + i64::from(grid.width() / 2) + y + i64::from(grid.height() / 2);
                let down = if self.has_triangles && from_corner % 2 != 0 { -1 } else { 1 };
                match (self.next)(&|dx, dy| {
                    padded[(row + down * dy) as usize][(column + dx) as usize]
                }) {
                    0 => {}
                    state => next.set_state(CellPos::new(x, y), state),
                }
            }
        }
        next
    }
}

fn onto_board(grid: Grid, suffix: &str, x: i64, y: i64) -> Option<CellPos> {
    if !suffix.contains(['K', 'C', 'S']) {
        return super::onto_board(grid, x, y);
    }
    let (width, height) = (i64::from(grid.width()), i64::from(grid.height()));
    let (x, y, shift) = (x + width / 2, y + height / 2, i64::from(suffix.contains("+1")));
    let (is_beside, is_over) = (x < 0 || x >= width, y < 0 || y >= height);
    let has_starred_width = suffix.split(',').next()?.contains('*');
    let (x, y) = match (&suffix[1..2], is_beside, is_over) {
        ("K", _, true) if has_starred_width => (width - 1 - shift - x, y),
        ("K", true, _) if !has_starred_width => (x, height - 1 - shift - y),
        ("C" | "S", true, true) => (x.clamp(0, width - 1), y.clamp(0, height - 1)),
        ("C", _, true) => (width - 1 - x, y),
        ("C", true, _) => (x, height - 1 - y),
        ("S", _, true) => (if y < 0 { 0 } else { width - 1 }, x),
        ("S", true, _) => (y, if x < 0 { 0 } else { height - 1 }),
        _ => (x, y),
    };
    Some(CellPos::new(x.rem_euclid(width) - width / 2, y.rem_euclid(height) - height / 2))
}
