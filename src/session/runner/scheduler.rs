//! Schedules the fields of all of a session's boards, so that they show one generation.

use super::fields::{BoardFields, Fields, FieldsMade, Motion, Scenes};
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::session::state::Session;
use parking_lot::Mutex;
use std::sync::mpsc::Sender;
use std::time::Duration;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct NextReplay {
    pub due_in: Duration,
    pub board: usize,
}

/// This has an entry for each board. The main board's comes first.
pub(super) struct FieldScheduler(Vec<BoardFields>);

impl FieldScheduler {
    pub fn new() -> Self {
        Self(vec![BoardFields::new(0)])
    }

    pub fn resize(&mut self, boards: usize, published: &[Mutex<Fields>]) {
        published[boards..].iter().for_each(|fields| *fields.lock() = Fields::default());
        self.0.truncate(boards);
        self.0.extend((self.0.len()..boards).map(BoardFields::new));
    }

    pub fn want(&mut self, scenes: Scenes, waiter: Option<Sender<()>>) {
        self.0.iter_mut().for_each(|fields| fields.want(scenes, waiter.clone()));
    }

    /// While this is so, running the boards would undo the work.
    pub fn is_preparing(&self) -> bool {
        self.0.iter().any(|fields| fields.is_preparing)
    }

    pub fn give_up(&mut self) {
        self.0.iter_mut().for_each(BoardFields::give_up);
    }

    pub fn release_waiter(&mut self) {
        self.0.iter_mut().for_each(BoardFields::release_waiter);
    }

    /// Makes the fields that are due. Those of the other boards are due when the main board's are.
    pub fn make(
        &mut self,
        session: &mut Session,
        motion: Motion,
        published: &[Mutex<Fields>],
    ) -> Result<FieldsMade, BoardError> {
        let mut all = self.0[0].make(session, motion, &published[0])?;
        let is_due = all.has_new_field || motion == Motion::Paused;
        let motion = if is_due { motion } else { Motion::MidStep };
        for (fields, published) in self.0.iter_mut().zip(published).skip(1) {
            let made = fields.make(session, motion, published)?;
            all.has_new_field |= made.has_new_field;
            if is_due || fields.is_preparing {
                all.idle_for = all.idle_for.min(made.idle_for);
            }
        }
        Ok(all)
    }

    pub fn next_replay(&mut self, session: &mut Session, motion: Motion) -> NextReplay {
        let each = self.0.iter_mut().enumerate().map(|(board, fields)| NextReplay {
            due_in: fields.replay_due_in(session.board_at(board), motion),
            board,
        });
        each.min().expect("there is always a main board")
    }

    pub fn replay(
        &mut self,
        board: usize,
        session: &mut Session,
        published: &[Mutex<Fields>],
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.0[board].replay(session, &published[board], progress)
    }
}
