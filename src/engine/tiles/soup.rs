//! Random boards.

use super::layout::{Layout, TILE_HEIGHT, TILE_WIDTH};
use super::pool::{Atlas, slot_ranges};
use super::table::Table;
use super::{Board, BoardError};
use crate::gpu::shaders::Shader;
use crate::gpu::{Gpu, KernelSpec};
use crate::life::geometry::{CellRect, Grid, SIDE_LIMIT};
use crate::life::rule::Rule;
use serde::{Deserialize, Serialize};

/// A random rectangle, centred as a bounded grid is. Its cells are the same on every adapter and
/// in every release.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Soup {
    pub width: u32,
    pub height: u32,
    /// The chance that a cell is alive, from 0 to 1.
    pub density: f64,
    pub seed: u64,
}

impl Soup {
    /// A seed short enough to read out and type in.
    pub(crate) fn fresh_seed() -> u64 {
        fastrand::u64(..1_000_000_000)
    }

    pub(crate) fn rect(&self) -> CellRect {
        CellRect::centred(self.width.into(), self.height.into())
    }

    fn check(&self, grid: Grid) -> Result<(), BoardError> {
        let sides = [(self.width, grid.width()), (self.height, grid.height())];
        let fault = if !(0.0..=1.0).contains(&self.density) {
            "a soup's density must be from 0 to 1"
        } else if sides.iter().any(|(side, _)| !(1..=SIDE_LIMIT).contains(side)) {
            "a soup's sides must be from 1 to 2^30 cells"
        } else if sides.iter().any(|&(side, bound)| bound != 0 && side != bound) {
            "a soup must be the size of its board"
        } else {
            return Ok(());
        };
        Err(BoardError::InvalidSoup(fault))
    }

    /// `Soup` in `soup.wgsl`.
    fn uniform(&self) -> [u32; 6] {
        let threshold = (self.density * 2f64.powi(32)).round() as u64;
        let halves = |value: u64| [value as u32, (value >> 32) as u32];
        let ([seed_low, seed_high], [threshold, is_full]) = (halves(self.seed), halves(threshold));
        [self.width, self.height, seed_low, seed_high, threshold, is_full]
    }
}

impl Board {
    /// Fills a board at random, on the GPU. A bounded side of `grid` must equal the soup's.
    pub fn random(gpu: &Gpu, soup: &Soup, grid: Grid, rule: Rule) -> Result<Self, BoardError> {
        soup.check(grid)?;
        let layout = Layout::new(grid, soup.rect().top_left());
        let mut board = Self::empty(gpu, Table::for_new_board(gpu, layout)?, rule)?;
        if !grid.is_finite() {
            // Refused here, before a list of the tiles is built.
            let tiles = u64::from(soup.width.div_ceil(TILE_WIDTH))
                * u64::from(soup.height.div_ceil(TILE_HEIGHT));
            Atlas::fitting(gpu, tiles, tiles, board.pool.memory.room())?;
            board.allocate_rings(layout.covering(soup.rect()))?;
            board.frontier.changed.extend(layout.covering(soup.rect()));
        }
        for slots in slot_ranges(board.slots()) {
            let (pool, count) = (&board.pool, slots.len() as u32);
            let kernel = gpu.kernel(
                &KernelSpec::new(Shader::Soup, "fill"),
                &[
                    (0, &pool.uniform(gpu, slots, board.revision.next_stamp())),
                    (1, &gpu.uniform("soup", &soup.uniform())),
                    (2, &pool.tiles),
                    (3, &pool.cells[0]),
                    (4, &pool.stamps),
                ],
            );
            let mut encoder = gpu.encoder("fill soup");
            kernel.record(&mut encoder, [count, 1]);
            gpu.submit(encoder);
            gpu.wait()?;
        }
        board.revision.advance();
        Ok(board)
    }
}
