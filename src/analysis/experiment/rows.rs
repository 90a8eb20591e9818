//! Runs a sweep: small boards by the tray, and others one at a time.

use super::sweep::{Row, Sweep, World};
use crate::analysis::stability::{BatchRunner, Outcome};
use crate::engine::{Board, BoardBatch, BoardError, Context, memory_for};
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use anyhow::Result;

impl Sweep {
    /// Refuses what would only fail later.
    fn check(&self, context: &Context) -> Result<(), BoardError> {
        self.worlds.iter().try_for_each(|world| world.rule.check_grid(world.grid))?;
        let memory = |world: &World| memory_for(world.size[0], world.size[1], &world.rule);
        let too_large = self.worlds.iter().filter(|it| memory(it) > context.budget().room());
        let mut soups = too_large.filter_map(|world| self.soups_in(world).next());
        soups.try_for_each(|soup| Board::fill(context, &soup, &Progress::default()).map(drop))
    }

    /// Hands over each row in order. If it is stopped, the rows that are finished still come.
    pub fn run(
        &self,
        context: &Context,
        wants_cells: bool,
        progress: &Progress,
        mut take: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        self.check(context)?;
        let (mut done, total, quiet) = (0, self.boards() as u64, progress.without_reports());
        progress.report(done, total)?;
        for world in &self.worlds {
            // Only finite boards share a batch, so a sweep on the plane may never need the GPU.
            let capacity = if world.grid.is_finite() {
                BoardBatch::capacity(context.gpu()?, world.grid, &world.rule)
            } else {
                1
            };
            let mut soups = self.soups_in(world).peekable();
            while soups.peek().is_some() {
                let batch = Vec::from_iter(soups.by_ref().take(capacity.max(1)));
                let endings = match batch.len() {
                    1 => vec![None],
                    _ => self.run_together(context, &batch, wants_cells, &quiet)?,
                };
                let mut fault = None;
                for (board, mut ending) in batch.into_iter().zip(endings) {
                    if ending.is_none() && fault.is_none() {
                        let outcome = self.run_alone(context, board.clone(), wants_cells, &quiet);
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
        context: &Context,
        soups: &[SoupSpec],
        wants_cells: bool,
        progress: &Progress,
    ) -> Result<Vec<Option<Outcome>>, BoardError> {
        let runner = BatchRunner { gpu: context.gpu()?, keeps_cells: wants_cells, progress };
        if self.until_stable {
            runner.run_until_stable(soups, self.limit)
        } else {
            runner.run_to(soups, self.limit)
        }
    }

    pub(super) fn run_alone(
        &self,
        context: &Context,
        soup: SoupSpec,
        wants_cells: bool,
        progress: &Progress,
    ) -> Result<Outcome, BoardError> {
        let mut board = Board::fill(context, &soup, progress)?;
        let period = board.run_to_end(self.limit, self.until_stable, progress)?;
        let cells = wants_cells.then(|| board.read(None, progress)).transpose()?;
        Ok(Outcome {
            generation: board.generation(),
            population: board.population()?,
            period,
            cells,
        })
    }
}
