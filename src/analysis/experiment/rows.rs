//! Runs a sweep. Small finite boards run in batches on the GPU, and others one at a time.

use super::sweep::{Sweep, SweepRow};
use crate::analysis::stability::{BatchRunner, Outcome};
use crate::engine::{Board, BoardBatch, BoardError, Context, memory_for};
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use std::collections::VecDeque;

/// The rows of a running [`Sweep`], in order of board, then of density, then of seed.
///
/// Soups run as their rows are asked for, many at once if they are small and finite. After a
/// failure or a cancellation, the rows that were already finished still come, so some may be
/// skipped. The error is then the last item.
#[must_use = "a sweep runs only as its rows are read"]
pub struct SweepRows<'a> {
    sweep: &'a Sweep,
    context: Context,
    progress: Progress,
    keeps_cells: bool,
    /// The number of soups that have been put into batches.
    started: u128,
    finished: u64,
    /// The soups of the present batch that have not been returned yet.
    batch: VecDeque<Pending>,
    /// An error that waits until the finished rows of the batch have been returned.
    error: Option<BoardError>,
    has_ended: bool,
}

struct Pending {
    soup: SoupSpec,
    /// This is `None` if the soup must run alone.
    outcome: Option<Outcome>,
}

impl Sweep {
    /// Returns an iterator that runs the soups. It reports the number of finished rows to
    /// `progress`. Soups on an unbounded grid need no GPU if the context's engine needs none.
    pub fn rows(&self, context: impl Into<Context>, progress: &Progress) -> SweepRows<'_> {
        SweepRows {
            sweep: self,
            context: context.into(),
            progress: progress.clone(),
            keeps_cells: false,
            started: 0,
            finished: 0,
            batch: VecDeque::new(),
            error: None,
            has_ended: false,
        }
    }
}

impl SweepRows<'_> {
    /// Keeps the final cells of each soup in its row, which takes more time and memory.
    pub fn with_cells(self) -> Self {
        Self { keeps_cells: true, ..self }
    }

    fn next_row(&mut self) -> Result<Option<SweepRow>, BoardError> {
        let total = u64::try_from(self.sweep.soup_count()).unwrap_or(u64::MAX);
        loop {
            while let Some(Pending { soup, mut outcome }) = self.batch.pop_front() {
                if outcome.is_none() && self.error.is_none() {
                    match self.run_alone(&soup) {
                        Ok(alone) => outcome = Some(alone),
                        Err(error) => self.error = Some(error),
                    }
                }
                if let Some(outcome) = outcome {
                    self.finished += 1;
                    if let Err(cancelled) = self.progress.report(self.finished, total) {
                        self.error.get_or_insert(cancelled.into());
                    }
                    return Ok(Some(SweepRow { board: soup, outcome }));
                }
            }
            if let Some(error) = self.error.take() {
                return Err(error);
            }
            self.progress.report(self.finished, total)?;
            if self.started == self.sweep.soup_count() {
                return Ok(None);
            }
            if self.started == 0 {
                self.check_boards()?;
            }
            self.run_batch()?;
        }
    }

    /// Refuses at once a board that would otherwise fail late in a long sweep.
    fn check_boards(&self) -> Result<(), BoardError> {
        for (index, board) in (0..).zip(&self.sweep.boards) {
            let soup = self.sweep.soup(index * self.sweep.soups_per_board());
            board.rule.check_grid(board.grid)?;
            soup.check().map_err(BoardError::InvalidSoup)?;
            // Only an attempt gives the right error, and it may find that the board does fit.
            if memory_for(board.size[0], board.size[1], &board.rule) > self.context.budget().room()
            {
                Board::fill(&self.context, &soup, &self.progress.without_reports())?;
            }
        }
        Ok(())
    }

    /// Takes the next soups that share a board, and runs them together if there are several.
    fn run_batch(&mut self) -> Result<(), BoardError> {
        let sweep = self.sweep;
        let SoupSpec { grid, rule, .. } = sweep.soup(self.started);
        // Only finite boards share a batch, so a sweep on the plane may never need the GPU.
        let capacity = if grid.is_finite() {
            BoardBatch::capacity(self.context.gpu()?, grid, &rule).max(1)
        } else {
            1
        };
        let end_of_board = (self.started + 1).next_multiple_of(sweep.soups_per_board());
        let end = end_of_board.min(self.started + capacity as u128);
        let soups = Vec::from_iter((self.started..end).map(|row| sweep.soup(row)));
        self.started = end;

        let mut outcomes = vec![None];
        if soups.len() > 1 {
            let progress = &self.progress.without_reports();
            let runner =
                BatchRunner { gpu: self.context.gpu()?, keeps_cells: self.keeps_cells, progress };
            outcomes = if sweep.until_stable {
                runner.run_until_stable(&soups, sweep.limit)?
            } else {
                runner.run_to(&soups, sweep.limit)?
            };
        }
        let pending = soups.into_iter().zip(outcomes);
        self.batch.extend(pending.map(|(soup, outcome)| Pending { soup, outcome }));
        Ok(())
    }

    pub(super) fn run_alone(&self, soup: &SoupSpec) -> Result<Outcome, BoardError> {
        let progress = &self.progress.without_reports();
        let mut board = Board::fill(&self.context, soup, progress)?;
        let period = board.run_to_end(self.sweep.limit, self.sweep.until_stable, progress)?;
        let cells = if self.keeps_cells { Some(board.read(None, progress)?) } else { None };
        Ok(Outcome {
            generation: board.generation(),
            population: board.population()?,
            period,
            cells,
        })
    }
}

impl Iterator for SweepRows<'_> {
    type Item = Result<SweepRow, BoardError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_ended {
            return None;
        }
        let item = self.next_row().transpose();
        self.has_ended = !matches!(item, Some(Ok(_)));
        item
    }
}
