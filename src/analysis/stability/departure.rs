//! Proves that an unbounded board is periodic but for ships that will never meet anything.

use super::{Cycle, shortest_repeat};
use crate::analysis::census::{all_leaving, part_from_leaving_ships};
use crate::engine::{Board, BoardError};
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;

/// What stays behind must repeat within this many steps of 12 generations.
const MOST_STRIDES: u64 = 400;

pub(super) fn prove(board: &mut Board, progress: &Progress) -> Result<Option<Cycle>, BoardError> {
    let mut rest = board.read_pattern_with(&progress.without_reports())?;
    let ships = part_from_leaving_ships(&mut rest, progress)?;
    if ships.is_empty() || !all_leaving(&ships, rest.cells.bounds(), rest.grid, progress)? {
        return Ok(None);
    }
    let cycle = Board::load(board.gpu(), &rest, &progress.without_reports())
        .and_then(|mut rest| cycle_of(&mut rest, progress));
    match cycle {
        Ok(Some((length, reach))) if all_leaving(&ships, reach, rest.grid, progress)? => {
            Ok(Some(Cycle { length, ships, generation: board.generation() }))
        }
        // Without room for a second board there is no proof, but the run can go on.
        Ok(_) | Err(BoardError::TooLarge { .. } | BoardError::Outgrown { .. }) => Ok(None),
        Err(error) => Err(error),
    }
}

/// If the board is in a cycle now: its period, and the box that its cells never leave.
fn cycle_of(
    board: &mut Board,
    progress: &Progress,
) -> Result<Option<(u64, Option<CellRect>)>, BoardError> {
    let start = board.fingerprint()?;
    let mut strides = 0;
    while strides == 0 || board.fingerprint()? != start {
        if strides == MOST_STRIDES {
            return Ok(None);
        }
        progress.check()?;
        board.step(12)?;
        strides += 1;
    }
    let (mut period, mut reach) = (0u64, None);
    while period == 0
        || board.fingerprint()? != start
        || !period.is_multiple_of(shortest_repeat(board))
    {
        progress.check()?;
        board.step(1)?;
        period += 1;
        reach = [reach, board.bounding_box()?].into_iter().flatten().reduce(CellRect::union);
    }
    Ok(Some((period, reach)))
}
