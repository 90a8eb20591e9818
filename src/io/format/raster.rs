//! Collects the cells of an array or a picture, which gives every cell of a rectangle in reading order.

use super::budget::Budget;
use super::builder::StateBuilder;
use super::error::ReadError;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::pattern::Cells;

/// A longer side would be beyond any board.
const MAX_SIDE: u64 = u32::MAX as u64;

pub(super) struct Raster<'a> {
    builder: StateBuilder<'a>,
    /// The rectangle is centred on the origin.
    pub rect: CellRect,
    next: CellPos,
    /// The cells from here to `next` are all in `state`, and are not in the builder yet.
    run_start: i64,
    state: u8,
}

impl<'a> Raster<'a> {
    /// Refuses a size that is too large before any of it has been read.
    pub fn new(width: u64, height: u64, budget: &'a Budget) -> Result<Self, ReadError> {
        if width.max(height) > MAX_SIDE {
            return Err(ReadError::TooLarge(format!("it is {width}x{height}")));
        }
        budget.check_planned(width * height / 8)?;
        let rect = CellRect::centred(width as i64, height as i64);
        Ok(Self {
            builder: StateBuilder::new(budget),
            rect,
            next: rect.top_left(),
            run_start: rect.x,
            state: 0,
        })
    }

    #[inline]
    pub fn push(&mut self, state: u8) -> Result<(), ReadError> {
        if state != self.state {
            self.end_run()?;
            self.state = state;
        }
        self.next.x += 1;
        if self.next.x == self.rect.right() {
            self.end_run()?;
            self.next = CellPos::new(self.rect.x, self.next.y + 1);
            self.run_start = self.rect.x;
        }
        Ok(())
    }

    #[inline]
    fn end_run(&mut self) -> Result<(), ReadError> {
        let start = std::mem::replace(&mut self.run_start, self.next.x);
        if self.state == 0 || start == self.next.x {
            return Ok(());
        }
        self.builder.add_run(CellPos::new(start, self.next.y), self.next.x - start, self.state, 0)
    }

    pub fn finish(self) -> Result<Cells, ReadError> {
        self.builder.finish()
    }
}
