//! Splits the board into clusters: sets of cells that nothing else can affect in one generation.

use super::edges::{self, INTERACTION_RANGE};
use super::shape::{Placed, is_small};
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::{BLOCK_SIDE, Block, BlockPos, Pattern, set_bits};
use crate::life::progress::{Cancelled, Progress};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Calls `found` with each small cluster that has a cell in a block touching `region`.
///
/// A cluster that crosses a seam is unrolled, so it reaches past the board's edge.
pub(super) fn for_each(
    pattern: &Pattern,
    region: Option<CellRect>,
    progress: &Progress,
    mut found: impl FnMut(Placed),
) -> Result<(), Cancelled> {
    let blocks = || pattern.cells.blocks();
    let mut starts: Vec<_> = blocks().map(|(at, _)| at).collect();
    starts.retain(|at| region.is_none_or(|region| region.intersection(at.rect()).is_some()));
    starts.sort_unstable();
    let mut flood = Flood {
        grid: pattern.grid,
        unclaimed: blocks().map(|(at, block)| (at, Box::new(*block))).collect(),
        frontier: VecDeque::new(),
        cells: Vec::new(),
    };
    for (done, at) in starts.iter().enumerate() {
        progress.report(done as u64, starts.len() as u64)?;
        for y in 0..BLOCK_SIDE {
            while let Some(x) = set_bits(flood.unclaimed[at][y as usize]).next() {
                let start = at.rect().top_left() + CellPos::new(x.into(), y);
                progress.check()?;
                if let Some(cluster) = flood.cluster_at(start, progress)? {
                    found(cluster);
                }
            }
        }
    }
    Ok(())
}

/// Cells from one row of one block.
#[derive(Clone, Copy)]
struct Run {
    /// The position of bit 0 on the board.
    start: CellPos,
    bits: u64,
    /// The offset from the board to the unrolled cluster.
    copy_offset: CellPos,
}

impl Run {
    fn single(cell: CellPos, copy_offset: CellPos) -> Self {
        let x = cell.x.rem_euclid(BLOCK_SIDE);
        Self { start: CellPos::new(cell.x - x, cell.y), bits: 1 << x, copy_offset }
    }

    fn cell(self, bit: u32) -> CellPos {
        self.start + CellPos::new(bit.into(), 0)
    }

    fn bounds(self) -> CellRect {
        CellRect::spanning(self.cell(self.bits.trailing_zeros()), self.cell(self.bits.ilog2()))
    }
}

/// A flood fill that moves a row at a time, so that a cluster as big as the board is cheap.
struct Flood {
    grid: Grid,
    unclaimed: FxHashMap<BlockPos, Box<Block>>,
    frontier: VecDeque<Run>,
    cells: Vec<CellPos>,
}

impl Flood {
    /// Claims the whole cluster, and returns it unless it is too large.
    fn cluster_at(
        &mut self,
        start: CellPos,
        progress: &Progress,
    ) -> Result<Option<Placed>, Cancelled> {
        let mut bounds = CellRect::spanning(start, start);
        self.cells.clear();
        self.claim(Run::single(start, CellPos::default()));
        while let Some(run) = self.frontier.pop_front() {
            if is_small(bounds) {
                bounds = bounds.union(run.bounds().translated(run.copy_offset));
                self.cells.extend(set_bits(run.bits).map(|bit| run.cell(bit) + run.copy_offset));
            } else {
                progress.check()?;
            }
            self.spread(run);
            if self.grid.is_torus() && self.is_near_edge(run.bounds()) {
                self.spread_across_seams(run);
            }
        }
        Ok(is_small(bounds).then(|| Placed::from_cells(&self.cells)))
    }

    fn spread(&mut self, run: Run) {
        let level = widened(run.bits);
        let left = run.bits << 62 | run.bits << 63;
        let right = run.bits >> 62 | run.bits >> 63;
        for (dx, bits) in [(0, level), (-BLOCK_SIDE, left), (BLOCK_SIDE, right)] {
            if bits != 0 {
                for dy in -INTERACTION_RANGE..=INTERACTION_RANGE {
                    self.claim(Run { start: run.start + CellPos::new(dx, dy), bits, ..run });
                }
            }
        }
    }

    fn is_near_edge(&self, rect: CellRect) -> bool {
        !edges::is_inside(self.grid, rect.padded(INTERACTION_RANGE))
    }

    fn spread_across_seams(&mut self, run: Run) {
        for cell in set_bits(run.bits).map(|bit| run.cell(bit)) {
            if self.is_near_edge(CellRect::spanning(cell, cell)) {
                for near in CellRect::spanning(cell, cell).padded(INTERACTION_RANGE).cells() {
                    let on_board = edges::wrapped(self.grid, near);
                    self.claim(Run::single(on_board, run.copy_offset + near - on_board));
                }
            }
        }
    }

    /// Moves the unclaimed cells of `wanted` to the frontier, with all they reach along the row.
    fn claim(&mut self, wanted: Run) {
        let Some(block) = self.unclaimed.get_mut(&BlockPos::containing(wanted.start)) else {
            return;
        };
        let row = &mut block[wanted.start.y.rem_euclid(BLOCK_SIDE) as usize];
        let mut bits = *row & wanted.bits;
        if bits != 0 {
            while *row & widened(bits) != bits {
                bits = *row & widened(bits);
            }
            *row &= !bits;
            self.frontier.push_back(Run { bits, ..wanted });
        }
    }
}

const fn widened(bits: u64) -> u64 {
    bits | bits << 1 | bits << 2 | bits >> 1 | bits >> 2
}
