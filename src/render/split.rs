//! How a picture is shared between boards that are side by side.

use super::camera::Pixels;

/// One pane, two abreast, or two by two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub boards: usize,
}

impl Split {
    pub const NONE: Self = Self { boards: 1 };
    pub const MAX_BOARDS: usize = 4;

    /// Columns and rows.
    pub fn shape(self) -> [u32; 2] {
        [self.boards.min(2) as u32, self.boards.div_ceil(2) as u32]
    }

    /// Rounded up, so the last may pass the picture's edge by a pixel.
    pub fn pane_of(self, whole: Pixels) -> Pixels {
        let [columns, rows] = self.shape();
        Pixels::new(whole.width.div_ceil(columns), whole.height.div_ceil(rows))
    }

    pub fn whole_of(self, pane: Pixels) -> Pixels {
        let [columns, rows] = self.shape();
        Pixels::new(pane.width * columns, pane.height * rows)
    }

    /// The top left pixel of a board's pane.
    pub fn corner(board: usize, pane: Pixels) -> [u32; 2] {
        [board as u32 % 2 * pane.width, board as u32 / 2 * pane.height]
    }
}
