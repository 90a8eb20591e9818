//! Looks for a flipped cell whose effect spreads, when the one that the user chose has died out.

use super::checkpoints::Waiting;
use super::editor::read_unrolled;
use super::followers::ForkPoint;
use super::runner::Request;
use super::state::Session;
use crate::engine::BoardError;
use crate::life::geometry::{CellPos, CellRect};
use crate::life::progress::Progress;

/// The two boards are compared this many generations after the flip. The flip has spread if at
/// least [`MIN_SPREAD`] cells differ at the last comparison.
const COMPARE_AFTER: [u64; 3] = [24, 120, 480];
const MIN_SPREAD: u128 = 100;

/// At most this many flips are tried, within [`MAX_DISTANCE`] cells of the user's.
const MAX_TRIES: usize = 48;
const MAX_DISTANCE: i64 = 96;

/// Replaces the butterfly with one nearby that spreads, and replies with its cell if there is one.
pub(crate) struct SpreadButterfly;

impl Request for SpreadButterfly {
    type Reply = Option<CellPos>;

    fn run(self, session: &mut Session, progress: &Progress) -> anyhow::Result<Self::Reply> {
        let Some(ForkPoint { cell: last, .. }) = session.fork_point() else { return Ok(None) };
        session.followers.butterfly = None;
        let now = session.generation();
        let quiet = progress.without_reports();
        let board = session.live_board(progress)?;
        let grid = board.grid();
        let around = CellRect::spanning(last, last).padded(MAX_DISTANCE);
        let mut live = Vec::from_iter(read_unrolled(board, around, &quiet)?.iter());
        live.sort_by_key(|&at| ((at.x - last.x).pow(2) + (at.y - last.y).pow(2), at.y, at.x));
        let beside =
            live.into_iter().step_by(5).filter_map(|at| grid.wrap(at + CellPos::new(1, 1)));
        session.take_checkpoint(Waiting::Allowed)?;
        for (tried, cell) in (0..).zip(beside.take(MAX_TRIES)) {
            progress.report(tried, MAX_TRIES as u64)?;
            let spread = measure_spread(session, cell, &quiet);
            session.followers.butterfly = None;
            session.seek(now, &quiet)?;
            if spread? >= MIN_SPREAD {
                session.start_butterfly(cell, &quiet)?;
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}

fn measure_spread(
    session: &mut Session,
    cell: CellPos,
    progress: &Progress,
) -> Result<u128, BoardError> {
    let first = session.generation();
    session.start_butterfly(cell, progress)?;
    let mut differing = 0;
    for later in COMPARE_AFTER {
        session.advance_to(first.saturating_add(later), progress)?;
        differing = session.compare_with_twin()?.unwrap_or(0);
        if differing == 0 {
            break;
        }
    }
    Ok(differing)
}
