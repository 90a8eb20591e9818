//! Streams of gliders, and the guns, eaters and reflectors that are placed along them.
//!
//! Streams run along the two downward diagonals. A stream that flies south-east is a *row*, and one
//! that flies south-west is a *column*. Where a row meets a column, what happens depends only on
//! the difference between their times, and on whether their lanes have the same parity.

use std::collections::BTreeSet;
use teem::{Board, CellPos, Context, EngineKind, GpuOptions, Pattern};

pub type Cell = (i64, i64);
pub type Shape = BTreeSet<Cell>;

#[derive(Clone, Copy)]
pub struct Stream {
    /// This is 1 for a row, and -1 for a column.
    pub direction: i64,
    /// A glider of the stream crosses y = 0 at this x, at this generation.
    pub lane: i64,
    pub time: i64,
}

/// A time and the parity of a lane, which together decide how a stream meets others.
pub type Timing = (i64, i64);

impl Stream {
    pub fn row(row: i64, (time, parity): Timing) -> Self {
        Self { direction: 1, lane: parity - 2 * row, time }
    }

    pub fn column(column: i64, (time, parity): Timing) -> Self {
        Self { direction: -1, lane: parity + 2 * column, time }
    }

    /// Returns the point at which a row meets this column, or a column meets this row.
    pub fn point(self, along: i64) -> Cell {
        let y = along - (self.direction * self.lane).div_euclid(2);
        (self.lane + self.direction * y, y)
    }
}

/// A pattern that works on a row, with the lane and the time of that row at generation 0.
pub struct Part {
    cells: Shape,
    period: i64,
    lane: i64,
    time: i64,
    /// This row of the pattern is put where the part is asked for.
    middle: i64,
}

fn shape_of(pattern: &Pattern, turn: fn(Cell) -> Cell) -> Shape {
    let bounds = pattern.cells.bounds().expect("a part has cells");
    pattern.cells.iter().map(|cell| turn((cell.x - bounds.x, cell.y - bounds.y))).collect()
}

fn built_in(name: &str, turn: fn(Cell) -> Cell) -> Shape {
    shape_of(&Pattern::builtin(name).expect("the library has it"), turn)
}

fn advanced(cells: &Shape, generations: i64) -> Shape {
    let mut pattern = Pattern::default();
    pattern.cells = cells.iter().map(|&(x, y)| CellPos::new(x, y)).collect();
    let run = || {
        let mut board = Board::new(
            Context::new(&GpuOptions::default()).with_engine(EngineKind::Cpu),
            &pattern,
        )?;
        board.step(generations as u64)?;
        board.read_pattern()
    };
    run().expect("a part is tiny").cells.iter().map(|cell| (cell.x, cell.y)).collect()
}

impl Part {
    pub fn gosper_gun() -> Self {
        let cells = built_in("gosper-glider-gun", |cell| cell);
        Self { cells, period: 30, lane: 14, time: -5, middle: 4 }
    }

    pub fn simkin_gun() -> Self {
        let cells = built_in("simkin-glider-gun", |(x, y)| (-x, -y));
        Self { cells, period: 120, lane: -16, time: 118, middle: -10 }
    }

    pub fn eater() -> Self {
        Self { cells: built_in("eater", |cell| cell), period: 1, lane: 0, time: 0, middle: 0 }
    }

    /// This is Dave Buckingham's queen bee shuttle, whose spark turns a glider.
    pub fn buckaroo() -> Self {
        let text =
            "x = 23, y = 9\n10bo$8bobo$7bobo$6bo2bo11b2o$7bobo11b2o$2b2o4bobo$bobo6bo$bo$2o!";
        let cells = shape_of(&text.parse().expect("it is valid RLE"), |(x, y)| (y, x));
        Self { cells, period: 30, lane: -2, time: 4, middle: 3 }
    }

    /// Returns the part's cells, moved onto `stream` and run until they are in step with it.
    pub fn on(&self, stream: Stream, along: i64) -> Shape {
        let down = stream.point(along).1 - self.middle;
        let right = stream.direction * stream.lane - self.lane + down;
        let head_start = (self.time - 4 * down - stream.time).rem_euclid(self.period);
        let cells = advanced(&self.cells, head_start);
        cells.into_iter().map(|(x, y)| (stream.direction * (x + right), y + down)).collect()
    }
}

/// Returns the stream that leaves a buckaroo which is put on `stream`.
pub fn reflected(stream: Stream, along: i64) -> Stream {
    let lane = stream.lane + stream.direction * (1 + 2 * stream.point(along).1);
    Stream { direction: -stream.direction, lane, time: stream.time - 5 }
}
