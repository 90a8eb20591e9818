//! The pictures of all of a session's boards, which show one generation.

use super::fields::{Fields, Motion, Pictures, Scenes, Transform};
use crate::engine::BoardError;
use crate::life::progress::Progress;
use crate::session::Session;
use parking_lot::Mutex;
use std::sync::mpsc::Sender;
use std::time::Duration;

/// By board. There is always a first.
pub(super) struct FieldScheduler(Vec<Pictures>);

impl FieldScheduler {
    pub fn new() -> Self {
        Self(vec![Pictures::default()])
    }

    /// Makes it as many as the session has.
    pub fn suit(&mut self, session: &Session, published: &[Mutex<Fields>]) {
        published[session.boards()..].iter().for_each(|fields| *fields.lock() = Fields::default());
        self.0.resize_with(session.boards(), Pictures::following);
    }

    pub fn want(&mut self, scenes: Scenes, waiter: Option<Sender<()>>) {
        self.0.iter_mut().for_each(|pictures| pictures.want(scenes, waiter.clone()));
    }

    pub fn is_preparing(&self) -> bool {
        self.0.iter().any(Pictures::is_preparing)
    }

    pub fn give_up(&mut self) {
        self.0.iter_mut().for_each(Pictures::give_up);
    }

    pub fn release_waiter(&mut self) {
        self.0.iter_mut().for_each(Pictures::release_waiter);
    }

    pub fn work(
        &mut self,
        session: &mut Session,
        motion: Motion,
        published: &[Mutex<Fields>],
    ) -> Result<Transform, BoardError> {
        let mut whole = self.0[0].work(session, motion, &published[0])?;
        let is_due = whole.has_new_field || motion == Motion::Paused;
        for (board, pictures) in self.0.iter_mut().enumerate().skip(1) {
            let motion = if is_due { motion } else { Motion::MidStep };
            let turn = pictures.work(session.side(board), motion, &published[board])?;
            whole.has_new_field |= turn.has_new_field;
            if is_due || pictures.is_preparing() {
                whole.rest = whole.rest.min(turn.rest);
            }
        }
        Ok(whole)
    }

    /// The soonest, and whose it is.
    pub fn recall_due_in(&mut self, session: &mut Session, motion: Motion) -> (Duration, usize) {
        let each = self.0.iter_mut().zip(0..);
        let due = each.map(|(it, board)| (it.recall_due_in(session.side(board), motion), board));
        due.min().unwrap_or((Duration::MAX, 0))
    }

    pub fn recall(
        &mut self,
        board: usize,
        session: &mut Session,
        published: &[Mutex<Fields>],
        progress: &Progress,
    ) -> Result<(), BoardError> {
        self.0[board].recall(session.side(board), &published[board], progress)
    }
}
