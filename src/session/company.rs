//! Boards side by side. Each of the others is a session of its own, which follows the first's clock.

use super::timeline::Timeline;
use super::undo::Moment;
use super::{Origin, Session, Start};
use crate::engine::{BoardError, Soup, SoupBoard};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::rule::Rule;
use std::time::{Duration, Instant};

/// They catch up for this long at a time. The lead that they are given follows from it.
const CATCHING_UP: Duration = Duration::from_millis(30);
const SHORTEST_LEAD: u64 = 96;

/// What sets one of the boards apart.
#[derive(Clone, Copy, Debug)]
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
    /// In doublings of the shortest.
    lead: u32,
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
        usual: SoupBoard,
        progress: &Progress,
    ) -> Result<(), BoardError> {
        let base = match (&self.origin().start, variants) {
            (&Start::Soup(board), _) if self.timeline.edits.is_empty() => Start::Soup(board),
            (_, [Variant::Rule(_), ..]) => Start::Pattern(self.read_pattern(progress)?),
            _ => Start::Soup(usual),
        };
        let mut origins = variants.iter().map(|&variant| match (base.clone(), variant) {
            (Start::Pattern(pattern), Variant::Rule(rule)) => Pattern { rule, ..pattern }.into(),
            (Start::Soup(board), Variant::Rule(rule)) => SoupBoard { rule, ..board }.into(),
            (Start::Soup(board), Variant::Density(density)) => {
                SoupBoard { soup: Soup { density, ..board.soup }, ..board }.into()
            }
            (Start::Soup(board), Variant::Seed(seed)) => {
                SoupBoard { soup: Soup { seed, ..board.soup }, ..board }.into()
            }
            (start, _) => Origin::from(start),
        });
        let Some(first) = origins.next() else { return Ok(()) };
        self.open(Origin { beside: origins.map(Into::into).collect(), ..first }, progress)
    }

    /// Makes the boards that the origin has beside it, and waits until they are at this generation.
    pub fn gather_company(&mut self, progress: &Progress) -> Result<(), BoardError> {
        let (origin, now) = (self.origin().clone(), self.generation());
        if self.company.origin.replace(origin.id) != Some(origin.id) {
            let (gpu, budget) = (self.board.gpu(), self.checkpoints.budget / 4);
            let companions = origin.beside.iter().map(|origin| {
                let board = origin.build(gpu, &Progress::default())?;
                let mut session = Self::with(board, Timeline::new(origin.clone()));
                session.set_history_budget(budget);
                session.pause_checkpoints(self.checkpoints.is_paused);
                Ok(session)
            });
            self.company.sessions = companions.collect::<Result<_, BoardError>>()?;
        }
        let mut astray = self.company.sessions.iter_mut().filter(|it| it.generation() != now);
        astray.try_for_each(|companion| companion.seek(now, progress))
    }

    pub(super) fn is_in_step(&self) -> bool {
        self.company.sessions.iter().all(|companion| companion.generation() == self.generation())
    }

    /// How far the board may run ahead of its companions.
    pub(super) fn lead(&self) -> u64 {
        if self.boards() == 1 { u64::MAX } else { SHORTEST_LEAD << self.company.lead }
    }

    /// Spends a moment on bringing them to this generation. If one cannot get there, all go back.
    pub(super) fn keep_company(&mut self) -> Result<(), BoardError> {
        let (started, now, progress) = (Instant::now(), self.generation(), Progress::default());
        let behind =
            self.company.sessions.iter().map(|it| now.saturating_sub(it.generation())).max();
        while let Some(companion) =
            self.company.sessions.iter_mut().find(|it| it.generation() != now)
        {
            let outcome = match now.checked_sub(companion.generation()) {
                Some(behind) => companion.advance_slice(behind),
                None => {
                    companion.enter(&Moment { generation: now, ..companion.moment() }, &progress)
                }
            };
            if outcome.is_err() {
                let reached = companion.generation();
                return self.seek(reached, &progress).and(outcome);
            } else if started.elapsed() > CATCHING_UP {
                self.company.lead = self.company.lead.saturating_sub(1);
                return Ok(());
            }
        }
        self.company.lead += u32::from(behind == Some(self.lead()) && self.company.lead < 56);
        Ok(())
    }
}
