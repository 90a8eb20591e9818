//! The window's end of the runner: it sends requests, and keeps a copy of the board's status.

use super::notices::hint;
use super::tasks::{Activity, Pending, Tasks};
use crate::engine::{BoardError, Context};
use crate::io::format::ReadOptions;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::progress::Progress;
use crate::session::{BoardEdit, Request, Runner, Session, SessionAction, Status};
use anyhow::Result;
use std::path::PathBuf;

pub(crate) struct BoardClient {
    /// This copy stays the same while a frame is laid out.
    pub status: Status,
    pub runner: Runner,
    tasks: Tasks,
}

impl BoardClient {
    pub(super) fn new(
        context: &Context,
        autosaves: Option<PathBuf>,
        tasks: &Tasks,
    ) -> Result<Self, BoardError> {
        let runner = Runner::spawn(Session::new(context)?, autosaves, tasks.waker.clone())?;
        Ok(Self { status: runner.status(), runner, tasks: tasks.clone() })
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        let max_bytes = self.runner.context().budget().largest_pattern_bytes();
        ReadOptions { max_bytes, ..ReadOptions::default() }
    }

    /// Queues a request. Requests run in the order in which they are queued.
    pub(super) fn ask<R: Request>(&self, activity: Activity, request: R) -> Pending<R::Reply> {
        self.tasks.begin(activity, true, |progress| self.runner.submit(request, progress))
    }

    /// Queues a request that has no reply. If it fails, the user is told.
    pub(super) fn order(&self, activity: Activity, request: impl Request<Reply = ()>) {
        self.tasks.detach(self.ask(activity, request));
    }

    /// Blocks until the runner has answered.
    pub fn ask_and_wait<R: Request>(&mut self, request: R) -> Result<R::Reply> {
        let reply = self.runner.handle().call(request, &Progress::default());
        self.refresh_status();
        reply
    }

    pub(super) fn edit(&self, edit: BoardEdit) -> Result<()> {
        self.check_editable()?;
        self.order(Activity::Editing, edit);
        Ok(())
    }

    /// Cancels any earlier seek, so that dragging the timeline leaves no queue.
    pub(super) fn seek(&self, generation: u64) {
        self.tasks.cancel(|task| task.activity == Activity::Seeking);
        self.order(Activity::Seeking, SessionAction::Seek(generation));
    }

    pub(super) fn rebuild(&self) {
        self.order(Activity::Replaying, SessionAction::Rebuild);
    }

    /// Starts a second future in which `cell` is flipped. Returns false if it is off the board.
    pub(super) fn start_butterfly(&self, cell: CellPos) -> Result<bool> {
        let piece = self.status.grid.pieces(CellRect::spanning(cell, cell)).next();
        let Some((piece, _)) = piece else { return Ok(false) };
        self.check_alone()?;
        self.order(Activity::CopyingBoard, SessionAction::StartButterfly(piece.top_left()));
        Ok(true)
    }

    /// Says whether the runner's queue holds edits and no slow work, so the status will soon change.
    pub(super) fn has_quick_edits(&self) -> bool {
        let mut queued = self.tasks.labelled().filter(|task| task.is_on_board()).peekable();
        queued.peek().is_some()
            && queued.all(|task| task.activity == Activity::Editing && !task.is_slow())
    }

    /// Refuses an edit that would wait behind slow work, because a waiting edit is in no journal.
    pub(super) fn check_editable(&self) -> Result<()> {
        let slow = self.tasks.iter().find(|task| task.is_on_board() && task.is_slow());
        if let Some(label) = slow.and_then(|task| task.activity.label()) {
            return Err(hint(format!("{label} is under way. Wait for it, or press Escape.")));
        }
        self.check_alone()
    }

    fn check_alone(&self) -> Result<()> {
        if !self.status.compared.is_empty() {
            return Err(hint("That needs one board. Under What if, open one of these alone."));
        }
        Ok(())
    }

    pub(super) fn refresh_status(&mut self) {
        let before = std::mem::replace(&mut self.status, self.runner.status());
        // A lost board is rebuilt only once, so that the user can cancel the replay.
        if self.status.is_lost && !before.is_lost {
            self.rebuild();
        }
    }
}
