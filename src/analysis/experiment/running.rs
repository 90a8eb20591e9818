//! Runs a sweep: small boards by the tray, and others one at a time.

use super::{Row, Sweep, World};
use crate::analysis::stability::{Ending, run_until_stable, settle_together};
use crate::engine::{Board, BoardBatch, BoardError, SoupSpec, memory_for};
use crate::gpu::Gpu;
use crate::life::progress::Progress;
use anyhow::Result;

impl Sweep {
    /// Refuses what would only fail later.
    fn check(&self, gpu: &Gpu) -> Result<(), BoardError> {
        self.worlds.iter().try_for_each(|world| world.rule.check_grid(world.grid))?;
        let memory = |world: &World| memory_for(world.size[0], world.size[1], world.rule);
        let too_large = self.worlds.iter().filter(|it| memory(it) > gpu.empty_reservation().room());
        let mut soups = too_large.filter_map(|&world| self.soups_in(world).next());
        soups.try_for_each(|soup| Board::fill(gpu, soup, &Progress::default()).map(drop))
    }

    /// Hands over each row in order. If it is stopped, the rows that are finished still come.
    pub fn run(
        &self,
        gpu: &Gpu,
        wants_cells: bool,
        progress: &Progress,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        self.check(gpu)?;
        let (mut done, total, quiet) = (0, self.boards() as u64, progress.without_reports());
        progress.report(done, total)?;
        for &world in &self.worlds {
            let capacity = BoardBatch::capacity(gpu, world.grid, world.rule);
            let mut soups = self.soups_in(world).peekable();
            while soups.peek().is_some() {
                let batch = Vec::from_iter(soups.by_ref().take(capacity.max(1)));
                let endings = match batch.len() {
                    1 => vec![None],
                    _ => self.run_together(gpu, &batch, wants_cells, &quiet)?,
                };
                let mut fault = None;
                for (board, mut ending) in batch.into_iter().zip(endings) {
                    if ending.is_none() && fault.is_none() {
                        let outcome = self.run_alone(gpu, board, wants_cells, &quiet);
                        ending = outcome.map_err(|error| fault = Some(error)).ok();
                    }
                    if let Some(ending) = ending {
                        take(Row { board, ending })?;
                        done += 1;
                        let _ = progress.report(done, total);
                    }
                }
                fault.map_or(Ok(()), Err)?;
                progress.check()?;
            }
        }
        Ok(())
    }

    fn run_together(
        &self,
        gpu: &Gpu,
        soups: &[SoupSpec],
        wants_cells: bool,
        progress: &Progress,
    ) -> Result<Vec<Option<Ending>>, BoardError> {
        if self.until_stable {
            return settle_together(gpu, soups, self.limit, wants_cells, progress);
        }
        let mut tray = BoardBatch::from_soups(gpu, soups)?;
        tray.run_to(self.limit, progress)?;
        Ok(Ending::of_all(&mut tray, self.limit, wants_cells)?.into_iter().map(Some).collect())
    }

    pub(super) fn run_alone(
        &self,
        gpu: &Gpu,
        soup: SoupSpec,
        wants_cells: bool,
        progress: &Progress,
    ) -> Result<Ending, BoardError> {
        let mut board = Board::fill(gpu, soup, progress)?;
        let period = match self.until_stable {
            true => run_until_stable(&mut board, self.limit, progress)?,
            false => board.step_to(self.limit, progress).map(|()| None)?,
        };
        let cells = wants_cells.then(|| board.engine.read(None, progress)).transpose()?;
        Ok(Ending {
            generation: board.generation(),
            population: board.wide_population()?,
            period,
            cells,
        })
    }
}
