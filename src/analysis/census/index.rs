//! Finds the small boxes that lie near a rectangle.

use super::edges;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::BlockPos;

/// Items with bounding boxes, sorted by the block that holds the top left corner, row by row.
#[derive(Clone, Debug)]
pub(super) struct BoxIndex<T> {
    grid: Grid,
    entries: Vec<(BlockPos, T)>,
    longest_side: i64,
}

impl<T: Copy + Ord> BoxIndex<T> {
    pub fn new(grid: Grid, items: impl Iterator<Item = (CellRect, T)>) -> Self {
        let mut longest_side = 0;
        let mut entries: Vec<_> = items
            .map(|(bounds, item)| {
                longest_side = longest_side.max(bounds.width).max(bounds.height);
                (BlockPos::containing(bounds.top_left()), item)
            })
            .collect();
        entries.sort_unstable();
        Self { grid, entries, longest_side }
    }

    /// Lists every item that may meet `rect`, with the offset that carries it there across a seam.
    pub fn near(&self, rect: CellRect) -> impl Iterator<Item = (T, CellPos)> + '_ {
        self.copy_offsets(rect).into_iter().flat_map(move |copy_offset| {
            self.on_board(rect.translated(-copy_offset)).map(move |item| (item, copy_offset))
        })
    }

    /// Returns the offsets that [`Self::near`] tries, in order.
    pub fn copy_offsets(&self, rect: CellRect) -> Vec<CellPos> {
        edges::copy_offsets(self.grid, rect.padded(self.longest_side))
    }

    fn on_board(&self, rect: CellRect) -> impl Iterator<Item = T> + '_ {
        let first = BlockPos::containing(rect.padded(self.longest_side).top_left());
        let last = BlockPos::containing(CellPos::new(rect.right() - 1, rect.bottom() - 1));
        let mut rest = self.entries.as_slice();
        // Skipping by binary search makes empty rows free, however tall the rectangle is.
        std::iter::from_fn(move || {
            loop {
                let (&(at, item), after) = rest.split_first()?;
                let resume = match at {
                    BlockPos { y, .. } if y > last.y => return None,
                    BlockPos { y, .. } if y < first.y => first,
                    BlockPos { x, y } if x < first.x => BlockPos { y, ..first },
                    BlockPos { x, y } if x > last.x => BlockPos { y: y + 1, ..first },
                    _ => {
                        rest = after;
                        return Some(item);
                    }
                };
                rest = &rest[rest.partition_point(|(at, _)| *at < resume)..];
            }
        })
    }
}
