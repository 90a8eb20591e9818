//! The boards that stay at the main board's generation: those of a side-by-side comparison, and the
//! butterfly's twin, which differs from the main board by one flipped cell.
//!
//! Going forward, the main board takes a short slice and the followers catch up before anything
//! else happens. Going back, compared boards return to a checkpoint that they share. If they cannot
//! finish either move, the main board is marked as lost, so that all are rebuilt together. A twin
//! has no history of its own, so one that cannot follow ends the butterfly.

use super::rewindable::RewindableBoard;
use super::timeline::Change;
use crate::engine::{Board, BoardError, EngineKind};
use crate::life::geometry::CellPos;
use crate::life::progress::Progress;
use std::time::{Duration, Instant};

/// The main board's slice doubles while the followers catch up within the first of these times, and
/// halves when they take longer than the second.
const QUICK_CATCH_UP: Duration = Duration::from_millis(50);
const SLOW_CATCH_UP: Duration = Duration::from_millis(150);

/// Cancelling a catch-up loses the boards, so one is allowed this long to finish first.
const MAX_CATCH_UP: Duration = Duration::from_millis(600);

/// The shortest slice, in generations. It is one whole pass on the GPU.
const MIN_SLICE: u64 = 12;

/// A twin runs about as fast as the main board, so its slices need never be as short.
const MIN_TWIN_SLICE: u64 = MIN_SLICE << 8;

/// The cell that was flipped to start a butterfly, and the generation at which it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ForkPoint {
    pub cell: CellPos,
    pub generation: u64,
}

pub(super) struct Butterfly {
    pub twin: Board,
    pub fork_point: ForkPoint,
    /// This is as of the last comparison.
    pub differing_cells: u128,
}

/// Copies a board. The copy changes its engine only to follow the main board.
pub(super) fn pinned_copy(board: &mut Board) -> Result<Board, BoardError> {
    let mut twin = board.duplicate()?;
    twin.pin_engine(true);
    Ok(twin)
}

#[derive(Default)]
pub(super) struct Followers {
    pub compared: Vec<RewindableBoard>,
    /// The compared boards were made for this origin. If that failed, it is not tried again.
    pub compared_for: Option<u64>,
    pub butterfly: Option<Butterfly>,
    /// The main board's slice is [`MIN_SLICE`], doubled this many times.
    pub doublings: u32,
}

impl Followers {
    /// Returns the most generations that the main board may run before the followers catch up.
    pub fn max_slice(&self) -> u64 {
        let slice = MIN_SLICE << self.doublings;
        match self.butterfly {
            _ if !self.compared.is_empty() => slice,
            Some(_) => slice.max(MIN_TWIN_SLICE),
            None => u64::MAX,
        }
    }

    /// Brings every follower to the generation that `main` has reached, which is `lead` ahead.
    pub fn catch_up(
        &mut self,
        main: &mut RewindableBoard,
        lead: u64,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let was_whole_slice = lead == self.max_slice();
        let started = Instant::now();
        if let Err(error) = self.advance_to(main, started, progress) {
            self.doublings = 0;
            self.lose_unless_in_step(main);
            return Err(error);
        }
        let elapsed = started.elapsed();
        if !self.compared.is_empty() {
            // Compared boards take their checkpoints when the main board does.
            main.history.checkpoints.run_time += elapsed;
        }
        let doublings = (lead / MIN_SLICE).max(1).ilog2();
        if elapsed > SLOW_CATCH_UP {
            self.doublings = doublings.saturating_sub(1);
        } else if elapsed < QUICK_CATCH_UP && was_whole_slice {
            self.doublings = (doublings + 1).min(59);
        }
        Ok(())
    }

    fn advance_to(
        &mut self,
        main: &RewindableBoard,
        started: Instant,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let target = main.generation();
        if let Some(mut butterfly) = self.butterfly.take() {
            butterfly.twin.switch_to(main.board.engine())?;
            while butterfly.twin.generation() < target {
                butterfly.twin.advance(target - butterfly.twin.generation())?;
            }
            self.butterfly = Some(butterfly);
        }
        for board in &mut self.compared {
            while board.generation() < target {
                // A long slice can meet a sudden explosion. The shortest is always finished.
                if self.doublings > 0 && started.elapsed() > MAX_CATCH_UP {
                    progress.check()?;
                }
                board.advance(target - board.generation())?;
            }
        }
        Ok(())
    }

    /// Gives the twin an edit that the main board has just had on `engine`.
    pub fn repeat_edit(&mut self, change: &Change, engine: EngineKind) {
        let Some(Butterfly { twin, .. }) = &mut self.butterfly else { return };
        // The twin switches first, for an edit that only that engine can take, and again afterwards,
        // in case the edit has moved it.
        let outcome = twin
            .switch_to(engine)
            .and_then(|()| change.apply(twin, &Progress::default()))
            .and_then(|()| twin.switch_to(engine));
        if let Err(error) = outcome {
            log::warn!("the butterfly ends, because its twin cannot take an edit: {error}");
            self.butterfly = None;
        }
    }

    /// Makes the boards that the origin of `main` has beside it, unless they exist, and takes all
    /// the boards back to one generation.
    pub fn align(
        &mut self,
        main: &mut RewindableBoard,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        if self.compared_for != Some(main.timeline().origin.id) {
            self.build_compared(main, progress)?;
        }
        // Each round restores checkpoints and replays nothing. The boards take theirs together, so
        // one round is usually enough, and at worst all go back to their origins.
        while let Some(generation) = self.earliest_if_out_of_step(main) {
            let outcome = std::iter::once(&mut *main)
                .chain(&mut self.compared)
                .filter(|board| board.is_lost() || board.generation() > generation)
                .try_for_each(|it| it.start_towards(&it.timeline().at(generation), progress));
            outcome.inspect_err(|_| self.lose_unless_in_step(main))?;
        }
        Ok(())
    }

    fn build_compared(
        &mut self,
        main: &RewindableBoard,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let origin = &main.timeline().origin;
        self.compared.clear();
        self.doublings = 0;
        let boards = origin.beside.iter().map(|beside| {
            let mut board = RewindableBoard::new(main.board.context(), beside.clone(), progress)?;
            board.history.checkpoints.budget = main.history.checkpoints.budget / 4;
            Ok(board)
        });
        let boards: Result<_, BoardError> = boards.collect();
        let was_cancelled = matches!(boards, Err(BoardError::Cancelled(_)));
        self.compared_for = if was_cancelled { None } else { Some(origin.id) };
        self.compared = boards?;
        Ok(())
    }

    fn earliest_if_out_of_step(&self, main: &RewindableBoard) -> Option<u64> {
        let generation = main.generation();
        if self.compared.iter().all(|board| !board.is_lost() && board.generation() == generation) {
            return None;
        }
        Some(self.compared.iter().map(RewindableBoard::generation).fold(generation, u64::min))
    }

    pub fn lose_unless_in_step(&self, main: &mut RewindableBoard) {
        if let Some(earliest) = self.earliest_if_out_of_step(main) {
            main.lose_at(earliest);
        }
    }
}
