//! Divides a picture into panes, one for each of the boards that are side by side.

use super::camera::Pixels;

/// A layout of one pane, two abreast, or two by two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Split {
    pub boards: usize,
}

impl Split {
    pub const NONE: Self = Self { boards: 1 };
    pub const MAX_BOARDS: usize = 4;

    /// Returns the number of columns and of rows.
    pub fn shape(self) -> [u32; 2] {
        [self.boards.min(2) as u32, self.boards.div_ceil(2) as u32]
    }

    /// Returns the size of a pane. It is rounded up, so the last pane may pass the picture's edge
    /// by a pixel.
    pub fn pane_of(self, whole: Pixels) -> Pixels {
        let [columns, rows] = self.shape();
        Pixels::new(whole.width.div_ceil(columns), whole.height.div_ceil(rows))
    }

    pub fn whole_of(self, pane: Pixels) -> Pixels {
        let [columns, rows] = self.shape();
        Pixels::new(pane.width * columns, pane.height * rows)
    }

    /// Returns the top left pixel of a board's pane.
    pub fn corner(board: usize, pane: Pixels) -> [u32; 2] {
        [board as u32 % 2 * pane.width, board as u32 / 2 * pane.height]
    }
}
