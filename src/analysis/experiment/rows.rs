//! Runs a sweep. Small boards run many at once: in a batch on the GPU, or one to each thread.

use super::sweep::{Sweep, SweepRow};
use crate::analysis::stability::{BatchRunner, Outcome, PopulationLog};
use crate::engine::{Board, BoardBatch, BoardError, Context, EngineKind, memory_for};
use crate::life::progress::Progress;
use crate::life::soup::{Soup, SoupSpec};
use parking_lot::Mutex;
use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

/// A larger board runs by itself, since its own tiles can keep every thread busy.
const MAX_BYTES_ON_ONE_THREAD: u64 = 2 << 20;

/// A batch on the GPU logs at most this many populations in all.
const MAX_LOGGED: u64 = 1 << 22;

/// Threads start no more soups after this long, so that rows keep coming.
const BATCH_TIME: Duration = Duration::from_millis(250);

/// The rows of a running [`Sweep`], in order of board, then of density, then of seed.
///
/// Soups run as their rows are asked for, many at once if they are small. After a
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
    /// `progress`.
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
                    match self.run_alone(&self.context, &soup) {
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
            for &density in &self.sweep.densities {
                let soup = SoupSpec { soup: Soup { density, ..soup.soup }, ..soup.clone() };
                soup.check().map_err(BoardError::InvalidSoup)?;
            }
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
        let first = sweep.soup(self.started);
        let end_of_board = (self.started + 1).next_multiple_of(sweep.soups_per_board());
        let left = u64::try_from(end_of_board - self.started).unwrap_or(u64::MAX);
        // Only finite boards can share the GPU's dispatches.
        let together = if first.grid.is_finite() { left } else { 1 };
        let outcomes = if self.context.engine_for_soups(&first, together) == EngineKind::Gpu {
            self.run_on_gpu(&first, together)?
        } else {
            self.run_on_threads(&first, left)
        };
        for outcome in outcomes {
            self.batch.push_back(Pending { soup: sweep.soup(self.started), outcome });
            self.started += 1;
        }
        Ok(())
    }

    /// Runs up to `count` of the next soups, which are like `first`. Returns at least one outcome.
    fn run_on_gpu(&self, first: &SoupSpec, count: u64) -> Result<Vec<Option<Outcome>>, BoardError> {
        let gpu = self.context.gpu()?;
        let count = count.min(BoardBatch::capacity(gpu, first.grid, &first.rule) as u64);
        let Sweep { limit, every, until_stable, .. } = *self.sweep;
        let count = count.min(every.map_or(count, |every| MAX_LOGGED / (limit / every).max(1)));
        // A batch that runs until stable keeps no log.
        if count < 2 || (until_stable && every.is_some()) {
            return Ok(vec![None]);
        }
        let rows = self.started..self.started + u128::from(count);
        let soups: Vec<SoupSpec> = rows.map(|row| self.sweep.soup(row)).collect();
        let progress = &self.progress.without_reports();
        let runner = BatchRunner { gpu, keeps_cells: self.keeps_cells, progress };
        if until_stable {
            runner.run_until_stable(&soups, limit)
        } else {
            runner.run_to(&soups, limit, every)
        }
    }

    /// Does as [`Self::run_on_gpu`] does, with each thread running whole boards. These are threads
    /// of its own, because a long run would hold up every other board in the shared pool.
    fn run_on_threads(&self, first: &SoupSpec, count: u64) -> Vec<Option<Outcome>> {
        let memory = memory_for(first.soup.width, first.soup.height, &first.rule);
        // Searching for a cycle takes several copies of a board.
        let fitting = self.context.budget().room() / memory.saturating_mul(64);
        let threads = (self.context.threads() as u64).min(count).min(fitting);
        if threads < 2 || memory > MAX_BYTES_ON_ONE_THREAD {
            return vec![None];
        }
        let context = self.context.with_threads(NonZeroUsize::MIN);
        let deadline = Instant::now() + BATCH_TIME;
        let outcomes: Mutex<Vec<Option<Outcome>>> = Mutex::default();
        let take_next = || {
            let mut outcomes = outcomes.lock();
            let index = outcomes.len();
            if index as u64 == count || (index > 0 && Instant::now() > deadline) {
                return None;
            }
            outcomes.push(None);
            Some(index)
        };
        let work = || {
            while let Some(index) = take_next() {
                match self.run_alone(&context, &self.sweep.soup(self.started + index as u128)) {
                    Ok(outcome) => outcomes.lock()[index] = Some(outcome),
                    // It is run again by itself, which reports the error if it recurs.
                    Err(error) => return log::debug!("a soup of a sweep stopped: {error}"),
                }
            }
        };
        std::thread::scope(|scope| {
            for _ in 1..threads {
                scope.spawn(work);
            }
            work();
        });
        outcomes.into_inner()
    }

    pub(super) fn run_alone(
        &self,
        context: &Context,
        soup: &SoupSpec,
    ) -> Result<Outcome, BoardError> {
        let progress = &self.progress.without_reports();
        let mut board = Board::fill(context, soup, progress)?;
        let mut log = self.sweep.every.map(|every| PopulationLog::new(0, every));
        let period =
            board.run_to_end(self.sweep.limit, self.sweep.until_stable, log.as_mut(), progress)?;
        let cells = if self.keeps_cells { Some(board.read(None, progress)?) } else { None };
        Ok(Outcome {
            generation: board.generation(),
            population: board.population()?,
            period,
            cells,
            log,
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
