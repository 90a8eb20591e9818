//! Collects runs of live cells into blocks, a word at a time and within the memory budget.

use super::budget::Budget;
use super::error::ReadError;
use crate::life::geometry::{COORDINATE_LIMIT, CellPos};
use crate::life::pattern::{BLOCK_BYTES, BLOCK_SIDE, BlockPos, Cells, set_bits};

/// Runs this long are stored until the end, so that their memory can be checked before it is
/// allocated. So are all runs of a pattern so sparse that its blocks take far more than its file.
const LONG_RUN: i64 = 128;

struct Run {
    start: CellPos,
    length: i64,
}

pub(super) struct CellBuilder<'a> {
    budget: &'a Budget,
    cells: Cells,
    /// The row of a block that is being filled. `word_start` is its first cell.
    word: u64,
    word_start: CellPos,
    waiting_runs: Vec<Run>,
    waiting_cells: u64,
}

impl<'a> CellBuilder<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let cells = Cells::new();
        let word_start = CellPos::default();
        Self { budget, cells, word: 0, word_start, waiting_runs: Vec::new(), waiting_cells: 0 }
    }

    pub fn add_cell(&mut self, cell: CellPos, line: u64) -> Result<(), ReadError> {
        self.add_run(in_range(cell, line)?, 1, line)
    }

    /// Makes `length` cells live, from `start` rightward. `length` is at least 1.
    #[inline]
    pub fn add_run(&mut self, start: CellPos, length: i64, line: u64) -> Result<(), ReadError> {
        let offset = start.x.wrapping_sub(self.word_start.x);
        if start.y == self.word_start.y && offset >= 0 && length <= BLOCK_SIDE - offset {
            self.word |= ones(length) << offset;
            return Ok(());
        }
        self.add_run_elsewhere(Run { start, length }, line)
    }

    fn add_run_elsewhere(&mut self, run: Run, line: u64) -> Result<(), ReadError> {
        if !is_in_range(run.start) || run.length - 1 > COORDINATE_LIMIT - run.start.x {
            return Err(ReadError::out_of_range(line));
        }
        if run.length < LONG_RUN && self.budget.is_under_half(self.memory_bytes()) {
            self.paint(&run);
        } else {
            self.waiting_cells = self.waiting_cells.saturating_add(run.length as u64);
            self.waiting_runs.push(run);
        }
        self.budget.check_planned(self.cells.memory_bytes().max(self.waiting_cells / 8))?;
        self.budget.check_growing(self.memory_bytes())
    }

    fn memory_bytes(&self) -> u64 {
        self.cells.memory_bytes() + size_of_val(&self.waiting_runs[..]) as u64
    }

    fn paint(&mut self, run: &Run) {
        let mut x = run.start.x;
        let end = run.start.x + run.length;
        while x < end {
            let offset = x.rem_euclid(BLOCK_SIDE);
            let word_start = CellPos::new(x - offset, run.start.y);
            if word_start != self.word_start {
                self.flush();
                self.word_start = word_start;
            }
            let length = (end - x).min(BLOCK_SIDE - offset);
            self.word |= ones(length) << offset;
            x += length;
        }
    }

    fn flush(&mut self) {
        let word = std::mem::take(&mut self.word);
        let row = self.word_start.y.rem_euclid(BLOCK_SIDE) as usize;
        if word != 0 {
            let at = BlockPos::containing(self.word_start);
            self.cells.update_block(at, |block| block[row] |= word);
        }
    }

    pub fn finish(mut self) -> Result<Cells, ReadError> {
        self.flush();
        self.check_waiting_runs()?;
        for run in std::mem::take(&mut self.waiting_runs) {
            self.budget.check_cancelled()?;
            self.paint(&run);
        }
        self.flush();
        Ok(self.cells)
    }

    /// Counts the blocks that the waiting runs will add, stopping as soon as they are too many.
    fn check_waiting_runs(&mut self) -> Result<(), ReadError> {
        self.waiting_runs.sort_unstable_by_key(|run| BlockPos::containing(run.start));
        let mut bytes = self.cells.memory_bytes();
        let mut next = BlockPos { x: i64::MIN, y: i64::MIN };
        for run in &self.waiting_runs {
            let last = BlockPos::containing(run.start + CellPos::new(run.length - 1, 0));
            next = next.max(BlockPos::containing(run.start));
            while next <= last {
                bytes += if self.cells.block(next).is_none() { BLOCK_BYTES } else { 0 };
                self.budget.check_planned(bytes)?;
                next.x += 1;
            }
        }
        self.budget.check_planned(bytes)
    }
}

/// Collects cells with states, using one [`CellBuilder`] for each bit of a state.
pub(super) struct StateBuilder<'a> {
    budget: &'a Budget,
    planes: Vec<CellBuilder<'a>>,
    pub highest_state: u8,
    /// The line on which the highest state first appeared.
    pub highest_line: u64,
}

impl<'a> StateBuilder<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        Self { budget, planes: vec![CellBuilder::new(budget)], highest_state: 1, highest_line: 0 }
    }

    /// Puts a run of cells in a state. No cell may be given twice.
    #[inline]
    pub fn add_run(
        &mut self,
        start: CellPos,
        length: i64,
        state: u8,
        line: u64,
    ) -> Result<(), ReadError> {
        if state == 1 {
            return self.planes[0].add_run(start, length, line);
        }
        if state > self.highest_state {
            self.highest_state = state;
            self.highest_line = line;
            self.planes.resize_with(state.ilog2() as usize + 1, || CellBuilder::new(self.budget));
            self.budget.count_planes(self.planes.len());
        }
        set_bits(state.into())
            .try_for_each(|bit| self.planes[bit as usize].add_run(start, length, line))
    }

    pub fn finish(self) -> Result<Cells, ReadError> {
        let planes = self.planes.into_iter().map(CellBuilder::finish);
        Ok(Cells::from_planes(planes.collect::<Result<_, _>>()?))
    }
}

const fn ones(count: i64) -> u64 {
    u64::MAX >> (BLOCK_SIDE - count)
}

/// Returns the cell, unless it lies too far from the origin.
pub(super) fn in_range(cell: CellPos, line: u64) -> Result<CellPos, ReadError> {
    if is_in_range(cell) { Ok(cell) } else { Err(ReadError::out_of_range(line)) }
}

fn is_in_range(cell: CellPos) -> bool {
    (-COORDINATE_LIMIT..=COORDINATE_LIMIT).contains(&cell.x)
        && (-COORDINATE_LIMIT..=COORDINATE_LIMIT).contains(&cell.y)
}

/// The repeat count in front of a symbol.
#[derive(Default)]
pub(super) struct RunCount(Option<i64>);

impl RunCount {
    #[inline]
    pub fn push_digit(&mut self, digit: u8, line: u64) -> Result<(), ReadError> {
        let tens = self.0.unwrap_or(0).checked_mul(10);
        self.0 = tens.and_then(|tens| tens.checked_add(i64::from(digit - b'0')));
        if self.0.is_none() {
            return Err(ReadError::syntax(line, "a run count is too large"));
        }
        Ok(())
    }

    /// Moves `position` on by the count, which is 1 if there is none. It returns the count and
    /// clears it.
    #[inline]
    pub fn advance(&mut self, position: &mut i64, line: u64) -> Result<i64, ReadError> {
        let count = self.0.take().unwrap_or(1);
        *position = position.saturating_add(count);
        match count {
            // Golly reads a count of 0 as 1, but the program that wrote it probably meant no cells.
            0 => Err(ReadError::syntax(line, "a run count of 0 is ambiguous")),
            _ if *position > COORDINATE_LIMIT + (1 << 32) => Err(ReadError::out_of_range(line)),
            _ => Ok(count),
        }
    }

    pub fn expect_none(&self, line: u64) -> Result<(), ReadError> {
        let Some(count) = self.0 else { return Ok(()) };
        let cause = format!("the count {count} has no symbol after it; the file may be truncated");
        Err(ReadError::syntax(line, cause))
    }
}
