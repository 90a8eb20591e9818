//! Boards side by side. Each of the others is a session of its own, which the first one drives.
//!
//! They are always at one generation. Going forward, the first board takes a short slice and the
//! others catch up before anything else happens. Going back, all return to a checkpoint that they
//! share. If either cannot be finished, the session is marked as lost, and must be rebuilt.

use super::timeline::Timeline;
use super::undo::TimelinePoint;
use super::{Origin, Session, Start};
use crate::engine::BoardError;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use crate::life::soup::{Soup, SoupSpec};
use std::time::{Duration, Instant};

/// The first board's slice doubles while the others catch up within the first of these times, and
/// halves when they take longer than the second.
const QUICK_CATCH_UP: Duration = Duration::from_millis(50);
const SLOW_CATCH_UP: Duration = Duration::from_millis(150);

/// Cancelling a catch-up loses the boards, so one is allowed this long to finish first.
const MAX_CATCH_UP: Duration = Duration::from_millis(600);

/// The shortest slice, in generations. It is one whole pass on the GPU.
const MIN_SLICE: u64 = 12;

/// What sets one of the boards apart.
#[derive(Clone, Debug)]
pub(crate) enum Variant {
    Rule(Rule),
    Density(f64),
    Seed(u64),
}

#[derive(Default)]
pub(super) struct Company {
    /// The origin for which they were made. If that failed there are none, and it is not tried again.
    origin: Option<u64>,
    sessions: Vec<Session>,
    /// How many times the first board's slice has been doubled.
    doublings: u32,
}

impl Company {
    pub fn fork(&mut self) -> Result<Self, BoardError> {
        let sessions = self.sessions.iter_mut().map(Session::fork).collect::<Result<_, _>>()?;
        Ok(Self { sessions, ..*self })
    }

    pub fn keep_only_for(&mut self, origin: &Origin) {
        if self.origin != Some(origin.id) {
            *self = Self::default();
        }
    }

    /// The memory that [`Self::keep_only_for`] would give back.
    pub fn memory_not_for(&self, origin: &Origin) -> u64 {
        if self.origin == Some(origin.id) {
            return 0;
        }
        self.sessions.iter().map(|session| session.board.memory_bytes()).sum()
    }
}

impl Session {
    pub fn companions_mut(&mut self) -> &mut [Self] {
        &mut self.company.sessions
    }

    /// Itself, or from 1 on, one of its companions.
    pub fn side(&mut self, board: usize) -> &mut Self {
        match board {
            0 => self,
            _ => &mut self.company.sessions[board - 1],
        }
    }

    pub fn boards(&self) -> usize {
        1 + self.company.sessions.len()
    }

    /// Opens this board once for each of two or four variants. A soup starts again, other cells go
    /// on from where they are, and what has no density or seed is replaced by `usual`.
    pub(super) fn compare(
        &mut self,
        variants: &[Variant],
        usual: SoupSpec,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let base = match (&self.origin().start, variants) {
            (Start::Soup(board), _) if self.timeline.edits.is_empty() => Start::Soup(board.clone()),
            (_, [Variant::Rule(_), ..]) => Start::Pattern(self.read_pattern(progress)?),
            _ => Start::Soup(usual),
        };
        let mut origins = variants.iter().map(|variant| match (base.clone(), variant.clone()) {
            (Start::Pattern(pattern), Variant::Rule(rule)) => Pattern { rule, ..pattern }.into(),
            (Start::Soup(board), Variant::Rule(rule)) => SoupSpec { rule, ..board }.into(),
            (Start::Soup(board), Variant::Density(density)) => {
                SoupSpec { soup: Soup { density, ..board.soup }, ..board }.into()
            }
            (Start::Soup(board), Variant::Seed(seed)) => {
                SoupSpec { soup: Soup { seed, ..board.soup }, ..board }.into()
            }
            (start, _) => Origin::from(start),
        });
        let Some(first) = origins.next() else { return Ok(()) };
        self.open(Origin { beside: origins.map(Into::into).collect(), ..first }, progress)
    }

    /// Runs `work` on each board by itself. It must leave them all at the same generation.
    pub fn for_each_board<E>(
        &mut self,
        mut work: impl FnMut(usize, &mut Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut others = std::mem::take(&mut self.company.sessions);
        let mut boards = std::iter::once(&mut *self).chain(&mut others).enumerate();
        let outcome = boards.try_for_each(|(board, session)| work(board, session));
        self.company.sessions = others;
        self.lose_unless_in_step();
        outcome
    }

    /// A fork that has only this board, and none of those beside it.
    pub(super) fn fork_alone(&mut self) -> Result<Self, BoardError> {
        let others = std::mem::take(&mut self.company.sessions);
        let fork = self.fork();
        self.company.sessions = others;
        fork
    }

    /// Makes the boards that the origin has beside it, and takes all back to one generation.
    pub(super) fn gather_company(&mut self, progress: &Progress) -> Result<(), BoardError> {
        if self.company.origin != Some(self.origin().id) {
            self.build_companions(progress)?;
        }
        let outcome = self.rewind_into_step(progress);
        self.lose_unless_in_step();
        outcome
    }

    fn build_companions(&mut self, progress: &Progress) -> Result<(), BoardError> {
        let origin = self.origin().clone();
        self.company = Company { origin: Some(origin.id), ..Company::default() };
        let companions = origin.beside.iter().map(|origin| {
            let board = origin.build(self.board.context(), progress)?;
            let mut session = Self::with(board, Timeline::new(origin.clone()));
            session.set_history_budget(self.checkpoints.budget / 4);
            Ok(session)
        });
        match companions.collect() {
            Ok(sessions) => self.company.sessions = sessions,
            Err(error) => {
                if matches!(error, BoardError::Cancelled(_)) {
                    self.company.origin = None;
                }
                return Err(error);
            }
        }
        Ok(())
    }

    /// Each round restores checkpoints and replays nothing. The boards take theirs together, so one
    /// round is usually enough, and at worst all go back to their origins.
    fn rewind_into_step(&mut self, progress: &Progress) -> Result<(), BoardError> {
        while !self.is_in_step() {
            let generation = self.earliest_generation();
            for board in 0..self.boards() {
                let session = self.side(board);
                if session.is_lost() || session.generation() > generation {
                    session.enter(&TimelinePoint { generation, ..session.point() }, progress)?;
                }
            }
        }
        Ok(())
    }

    fn is_in_step(&self) -> bool {
        let is_level = |other: &Self| !other.is_lost() && other.generation() == self.generation();
        self.company.sessions.iter().all(is_level)
    }

    fn earliest_generation(&self) -> u64 {
        self.company.sessions.iter().map(Self::generation).fold(self.generation(), u64::min)
    }

    fn lose_unless_in_step(&mut self) {
        if !self.is_in_step() {
            let earliest = self.earliest_generation();
            self.lose_board();
            self.lost_generation = earliest;
        }
    }

    /// The most generations that the first board may run before the others catch up.
    pub(super) fn slice_with_company(&self) -> u64 {
        if self.boards() == 1 { u64::MAX } else { MIN_SLICE << self.company.doublings }
    }

    /// Brings the other boards to the generation that the first has reached.
    pub(super) fn keep_company(&mut self, progress: &Progress) -> Result<(), BoardError> {
        if self.is_in_step() {
            return Ok(());
        }
        let started = Instant::now();
        let slice = self.generation() - self.earliest_generation();
        if let Err(error) = self.catch_up(started, progress) {
            self.company.doublings = 0;
            self.lose_unless_in_step();
            return Err(error);
        }
        let elapsed = started.elapsed();
        self.checkpoints.note_run(elapsed);
        if elapsed > SLOW_CATCH_UP {
            self.company.doublings = (slice / (2 * MIN_SLICE)).max(1).ilog2();
        } else if elapsed < QUICK_CATCH_UP && slice == self.slice_with_company() {
            self.company.doublings = (self.company.doublings + 1).min(59);
        }
        Ok(())
    }

    fn catch_up(&mut self, started: Instant, progress: &Progress) -> Result<(), BoardError> {
        let target = self.generation();
        // A long slice can meet a sudden explosion. The shortest is always finished.
        let can_give_up = self.company.doublings > 0;
        for companion in &mut self.company.sessions {
            while companion.generation() < target {
                if can_give_up && started.elapsed() > MAX_CATCH_UP {
                    progress.check()?;
                }
                companion.advance_own_board(target - companion.generation())?;
            }
        }
        Ok(())
    }
}
