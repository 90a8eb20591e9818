//! What can be asked of a runner, other than [edits](super::editing).

use super::journal::{EditVersion, Journal};
use super::runner::Request;
use super::{Bookmark, Origin, Session, Variant};
use crate::engine::BoardError;
use crate::io::format::ReadOptions;
use crate::life::geometry::CellPos;
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::life::soup::SoupSpec;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;

/// A request that has nothing to answer.
pub(crate) enum SessionAction {
    /// The first board, with nothing to undo.
    Begin(Origin),
    Open(Origin),
    GoTo(Bookmark),
    /// With the soup to use if the board is none.
    Compare(Vec<Variant>, SoupSpec),
    /// A journal, which goes once the board has one of its own.
    Restore(PathBuf, ReadOptions),
    /// Replays a board that was lost with its device, or given up to make room.
    Rebuild,
    /// Undo will come back to here.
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
    /// The board as it was at this mark is now in a file of the user's.
    NoteSaved(EditVersion),
    /// Sends the journal its last entry.
    Close,
    /// Is answered once all that was asked before it has been.
    Nothing,
}

impl Request for SessionAction {
    type Reply = ();

    fn run(self, session: &mut Session, progress: &Progress) -> Result<()> {
        let now = session.generation();
        match self {
            Self::Begin(origin) => session.restart(origin, progress)?,
            Self::Open(origin) => session.open(origin, progress)?,
            Self::GoTo(bookmark) => session.go_to(&bookmark, progress)?,
            Self::Compare(variants, usual) => session.compare(&variants, usual, progress)?,
            Self::Restore(path, options) => {
                let options = ReadOptions { progress: progress.clone(), ..options };
                let read = || Journal::read(BufReader::new(File::open(&path)?), &options);
                let journal =
                    read().with_context(|| format!("cannot restore {}", path.display()))?;
                session.restore(&journal, progress)?;
                session.supersede(path);
            }
            Self::Rebuild => session.rebuild_if_lost(progress)?,
            Self::BeginRun => session.begin_run(),
            Self::Advance { generations, stop_at } => {
                let target = now.saturating_add(generations).min(stop_at.unwrap_or(u64::MAX));
                session.advance_to(target, progress)?;
            }
            Self::StepBack(generations) => {
                session.seek(now.saturating_sub(generations), progress)?
            }
            Self::Seek(generation) => {
                progress.check()?;
                session.seek(generation, progress)?;
            }
            Self::Undo => session.undo(progress)?,
            Self::Redo => session.redo(progress)?,
            Self::StartButterfly(cell) => {
                session.rebuild_if_lost(progress)?;
                session.start_butterfly(cell)?;
            }
            Self::EndButterfly => drop(session.end_butterfly()),
            Self::NoteSaved(mark) => session.note_saved(mark),
            Self::Close => session.close_autosave(),
            Self::Nothing => {}
        }
        Ok(())
    }
}

/// The whole board, and which edits it has had.
pub(crate) struct ReadPattern;

impl Request for ReadPattern {
    type Reply = (Pattern, EditVersion);

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply> {
        Ok((session.read_pattern(progress)?, session.applied_mark()))
    }
}

/// A session of its own with the same past, or `None` if there is no room for one.
pub(crate) struct Fork;

impl Request for Fork {
    type Reply = Option<Session>;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply> {
        session.rebuild_if_lost(progress)?;
        progress.check()?;
        match session.fork() {
            Err(BoardError::TooLarge { .. }) => Ok(None),
            outcome => Ok(Some(outcome?)),
        }
    }
}

/// Replaces the second future with one that spreads, and answers with its cell, if there is one.
pub(crate) struct SpreadButterfly;

impl Request for SpreadButterfly {
    type Reply = Option<CellPos>;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply> {
        Ok(session.spread_butterfly(progress)?)
    }
}
