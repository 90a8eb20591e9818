//! The requests that open, run and read a board. Those that edit it are in [`super::edits`].

use super::autosave::AutosaveEvent;
use super::bookmark::Bookmark;
use super::comparison::{Variant, open_comparison};
use super::journal::Journal;
use super::looking::ReadAround;
use super::origin::Origin;
use super::runner::Request;
use super::state::Session;
use super::timeline::EditVersion;
use super::undo_stack::{UndoDirection, UndoStack};
use crate::engine::BoardError;
use crate::io::format::ReadOptions;
use crate::life::geometry::{CellPos, CellRect, Grid};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use anyhow::{Context, Result, ensure};
use std::path::PathBuf;

/// More cells would make gigabytes of text.
const MAX_COPIED_CELLS: u128 = 200_000_000;

/// A request whose reply says only whether it succeeded.
pub(crate) enum SessionAction {
    /// Opens the first board, which leaves nothing to undo.
    Begin(Origin),
    Open(Origin),
    GoTo(Bookmark),
    /// See [`open_comparison`].
    Compare {
        variants: Vec<Variant>,
        fallback_soup: SoupSpec,
    },
    /// Opens an abandoned journal. The file is removed once the board has a journal of its own.
    Restore(PathBuf, ReadOptions),
    /// Replays a board that was lost with its device, or given up to make room.
    Rebuild,
    /// Adds an undo step, so that undo comes back here from the run that follows.
    BeginRun,
    Advance {
        generations: u64,
        stop_at: Option<u64>,
    },
    StepBack(u64),
    Seek(u64),
    Undo,
    Redo,
    StartButterfly(CellPos),
    EndButterfly,
    /// Tells the autosave that the user has saved this version of the board to a file.
    NoteSaved(EditVersion),
    /// Sends the journal its last entry.
    Close,
    /// Does nothing. Its reply shows that every earlier request has been served.
    Nothing,
}

impl Request for SessionAction {
    type Reply = ();

    fn run(self, session: &mut Session, progress: &Progress) -> Result<()> {
        let now = session.generation();
        match self {
            Self::Begin(origin) => {
                session.open(origin, progress)?;
                session.main.history.undo = UndoStack::default();
            }
            Self::Open(origin) => session.open(origin, progress)?,
            Self::GoTo(bookmark) => session.go_to(&bookmark, progress)?,
            Self::Compare { variants, fallback_soup } => {
                open_comparison(session, variants, fallback_soup, progress)?;
            }
            Self::Restore(path, options) => {
                let options = ReadOptions { progress: progress.clone(), ..options };
                let journal = Journal::load(&path, &options)
                    .with_context(|| format!("cannot restore {}", path.display()))?;
                journal.restore(session, progress)?;
            }
            Self::Rebuild => _ = session.live_board(progress)?,
            Self::BeginRun => session.main.history.push_undo_step(session.main.point(), 0),
            Self::Advance { generations, stop_at } => {
                let target = now.saturating_add(generations).min(stop_at.unwrap_or(u64::MAX));
                session.advance_to(target, progress)?;
            }
            Self::StepBack(steps) => session.seek(now.saturating_sub(steps), progress)?,
            Self::Seek(generation) => {
                progress.check()?;
                session.seek(generation, progress)?;
            }
            Self::Undo => session.undo(UndoDirection::Undo, progress)?,
            Self::Redo => session.undo(UndoDirection::Redo, progress)?,
            Self::StartButterfly(cell) => session.start_butterfly(cell, progress)?,
            Self::EndButterfly => session.followers.butterfly = None,
            Self::NoteSaved(_) | Self::Close | Self::Nothing => {}
        }
        Ok(())
    }

    fn autosave_event(&self) -> Option<AutosaveEvent> {
        match self {
            Self::Restore(path, _) => Some(AutosaveEvent::Restored(path.clone())),
            Self::NoteSaved(version) => Some(AutosaveEvent::Saved(*version)),
            Self::Close => Some(AutosaveEvent::Closing),
            _ => None,
        }
    }
}

/// Replies with the whole board, and the version of the edits that it has had.
pub(crate) struct ReadPattern;

impl Request for ReadPattern {
    type Reply = (Pattern, EditVersion);

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply> {
        Ok((session.read_pattern(progress)?, session.edit_version()))
    }
}

/// Replies with a pattern for the clipboard: the cells of a rectangle, or else the whole board.
pub(crate) struct CopyPattern(pub Option<CellRect>);

impl Request for CopyPattern {
    type Reply = Pattern;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Pattern> {
        let pattern = match self.0 {
            None => session.read_pattern(progress)?,
            Some(rect) => {
                let mut part =
                    Pattern { generation: 0, ..ReadAround(rect).run(session, progress)? };
                if part.rule.is_triangular() {
                    part.grid = session.board().grid();
                    part.place_on(Grid::PLANE)?;
                }
                part
            }
        };
        ensure!(
            pattern.cells.population() <= MAX_COPIED_CELLS && pattern.cells.can_expand(),
            "that is too much for the clipboard; save it as a .mc file"
        );
        Ok(pattern)
    }
}

/// Replies with a separate session that has the same past, or `None` if there is no room for one.
pub(crate) struct Fork;

impl Request for Fork {
    type Reply = Option<Session>;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply> {
        session.live_board(progress)?;
        progress.check()?;
        match session.fork() {
            Err(BoardError::TooLarge { .. }) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }
}
