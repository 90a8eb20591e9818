//! Goes back to when an object formed, by a binary search of the timeline.

use super::editor::read_unrolled;
use super::runner::Request;
use super::state::Session;
use crate::analysis::census::{ObjectKind, Trajectory};
use crate::engine::{Board, BoardError};
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use anyhow::{Context, Result};

/// The board is left this many generations before the object formed.
const RUN_UP: u64 = 40;

/// Finds when the object of this kind formed that had these bounds at this generation.
pub(crate) struct FindFormation {
    pub kind: ObjectKind,
    pub bounds: CellRect,
    pub generation: u64,
}

pub(crate) struct Formation {
    /// This is when the object first touched nothing else, or `None` if it was there from the start.
    pub generation: Option<u64>,
    pub place: CellRect,
}

impl Request for FindFormation {
    type Reply = Formation;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Formation> {
        let Self { kind, bounds, generation } = self;
        let quiet = progress.without_reports();
        session.seek(generation, progress)?;
        let board = session.board_mut();
        let cells = read_unrolled(board, bounds, &quiet)?;
        let rule = board.rule().clone();
        let grid = board.grid();
        let seen = Pattern { cells, rule, grid, generation, ..Pattern::default() };
        let trajectory =
            Trajectory::of(&kind, bounds, &seen).context("that object has gone; count again")?;
        // The search counts strides back from the census. The object exists at `there`, and not at `absent`.
        let oldest = (generation - session.origin().generation()) / trajectory.stride();
        let mut there = 0;
        let mut absent = u128::from(oldest) + 1;
        let at = |strides: u128| generation - strides as u64 * trajectory.stride();
        let rounds = absent.ilog2() + 1;
        while absent - there > 1 {
            progress.report((rounds - (absent - there).ilog2()).into(), rounds.into())?;
            let middle = there.midpoint(absent);
            session.seek(at(middle), &quiet)?;
            if stands_clear(session.board_mut(), &trajectory.cells_at(at(middle)), &quiet)? {
                there = middle;
            } else {
                absent = middle;
            }
        }
        session.seek(at(there).saturating_sub(RUN_UP), &quiet)?;
        let place = trajectory.cells_at(at(there)).bounds().unwrap_or(bounds);
        Ok(Formation { generation: (there < oldest.into()).then(|| at(there)), place })
    }
}

/// Says whether these cells are alive, and every cell that touches them is dead.
fn stands_clear(board: &mut Board, cells: &Cells, progress: &Progress) -> Result<bool, BoardError> {
    let Some(bounds) = cells.bounds() else { return Ok(false) };
    let near = cells.iter().flat_map(|cell| CellRect::spanning(cell, cell).padded(1).cells());
    Ok(read_unrolled(board, bounds.padded(1), progress)?.intersection(&near.collect()) == *cells)
}
