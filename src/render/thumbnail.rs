//! Small pictures of patterns, drawn on the host.

use crate::life::geometry::CellRect;
use crate::life::pattern::Cells;
use crate::life::rule::Rule;

/// A small picture, as rows of opacities.
pub(crate) struct Thumbnail {
    pub size: [usize; 2],
    pub shades: Vec<u8>,
    /// For each pixel, the state of one of its live cells.
    pub states: Vec<u8>,
    /// The rule gives the states their colours, if it has more than two.
    pub rule: Rule,
}

impl Thumbnail {
    /// Returns a square around `bounds` that is large enough for a block not to fill it.
    pub fn square_around(bounds: Option<CellRect>) -> CellRect {
        let CellRect { x, y, width, height } = bounds.unwrap_or(CellRect::centred(1, 1));
        let side = width.max(height).max(6);
        CellRect::new(x - (side - width) / 2, y - (side - height) / 2, side, side)
    }

    /// Draws `frame` with one pixel for each cell, or with as many cells a pixel as keep its sides
    /// within `max_pixels`.
    pub fn of(cells: &Cells, rule: &Rule, frame: CellRect, max_pixels: i64) -> Self {
        let cells_per_pixel = (frame.width.max(frame.height) - 1) / max_pixels + 1;
        let size =
            [frame.width, frame.height].map(|side| ((side - 1) / cells_per_pixel + 1) as usize);
        let mut counts = vec![0f32; size[0] * size[1]];
        let mut states = vec![0; size[0] * size[1]];
        cells.count_squares(frame, cells_per_pixel, |cell, count| {
            let pixel = |at: i64, first: i64, side: usize| {
                ((at.saturating_sub(first).max(0) / cells_per_pixel) as usize).min(side - 1)
            };
            let index = pixel(cell.y, frame.y, size[1]) * size[0] + pixel(cell.x, frame.x, size[0]);
            if counts[index] == 0.0 {
                states[index] = if cells.has_states() { cells.state(cell) } else { 1 };
            }
            counts[index] += count;
        });
        let area = (cells_per_pixel as f32).powi(2);
        let shade = |count: f32| match count {
            0.0 => 0,
            _ => (255.0 * (count / area).sqrt().mul_add(0.7, 0.3)) as u8,
        };
        Self { size, shades: counts.into_iter().map(shade).collect(), states, rule: rule.clone() }
    }
}
