//! Finds the small boxes that lie near a rectangle.

use super::edges;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::BlockPos;

/// Items in the reading order of the block that holds their top left corner.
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

    /// Every item that may meet `rect` once it is moved by the lap that comes with it.
    pub fn candidates(&self, rect: CellRect) -> impl Iterator<Item = (T, CellPos)> + '_ {
        self.laps(rect)
            .into_iter()
            .flat_map(move |lap| self.on_board(rect.translated(-lap)).map(move |item| (item, lap)))
    }

    /// The laps that [`Self::candidates`] tries, in order.
    pub fn laps(&self, rect: CellRect) -> Vec<CellPos> {
        edges::laps(self.grid, rect.grown(self.longest_side))
    }

    fn on_board(&self, rect: CellRect) -> impl Iterator<Item = T> + '_ {
        let first = BlockPos::containing(rect.grown(self.longest_side).top_left());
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
