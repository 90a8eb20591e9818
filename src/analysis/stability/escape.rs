//! Proves that an unbounded board is periodic but for ships that will never meet anything.

use super::cycle::{Cycle, shortest_repeat};
use super::other_rules;
use crate::analysis::census::{all_escape, find_ships, remove_escaping_ships};
use crate::engine::{Board, BoardError};
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;

/// Of what stays behind.
const MAX_PERIOD: u64 = 4800;

const STRIDE: u64 = 12;

/// Finding the ships takes this many copies of the cells as blocks, and this much for each cell.
const COPIES_OF_CELLS: u64 = 3;
const BYTES_PER_CELL: u64 = 16;

/// Proving that they meet nothing takes about this much more for each ship.
const BYTES_PER_SHIP: u64 = 256;

pub(super) fn prove(board: &mut Board, progress: &Progress) -> Result<Option<Cycle>, BoardError> {
    match prove_given_room(board, &progress.without_reports()) {
        // Without room for a second board there is no proof, but the run can go on.
        Err(BoardError::TooLarge { .. } | BoardError::Outgrown { .. }) => Ok(None),
        outcome => outcome,
    }
}

fn prove_given_room(board: &mut Board, progress: &Progress) -> Result<Option<Cycle>, BoardError> {
    let mut rest = board.read_pattern_with(progress)?;
    let room = board.context().budget().room();
    let search_bytes = (rest.cells.expanded_bytes().saturating_mul(COPIES_OF_CELLS))
        .saturating_add(
            u64::try_from(rest.cells.population().saturating_mul(BYTES_PER_CELL.into()))
                .unwrap_or(u64::MAX),
        );
    if search_bytes > room || !rest.cells.can_expand() {
        return Ok(None);
    }
    let (context, has_census) = (board.context(), rest.rule.transitions().is_some());
    let ships = match has_census {
        true => find_ships(&rest, progress)?,
        false => other_rules::find_ships(context, &rest, progress)?,
    };
    if ships.len() as u64 * BYTES_PER_SHIP > room - search_bytes {
        return Ok(None);
    }
    let ships = remove_escaping_ships(&mut rest, ships, progress)?;
    if ships.is_empty()
        || !all_escape(&ships, rest.cells.bounds(), rest.grid, progress)?
        || !(has_census || other_rules::convoys_are_stable(context, &ships, &rest.rule, progress)?)
    {
        return Ok(None);
    }
    match cycle_of(&mut Board::load(context, &rest, progress)?, progress)? {
        Some((length, reach)) if all_escape(&ships, reach, rest.grid, progress)? => {
            Ok(Some(Cycle { length, ships, generation: board.generation() }))
        }
        _ => Ok(None),
    }
}

/// If the board is in a cycle now: its period, and the box that its cells never leave.
fn cycle_of(
    board: &mut Board,
    progress: &Progress,
) -> Result<Option<(u64, Option<CellRect>)>, BoardError> {
    board.pin_engine(true);
    let start = board.fingerprint()?;
    if !comes_back(board, progress)? {
        return Ok(None);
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

/// Runs the board until it is again as it is now, if that is soon enough.
fn comes_back(board: &mut Board, progress: &Progress) -> Result<bool, BoardError> {
    let (start, progress) = (board.generation(), progress.without_reports());
    // With every state of one stride known, some stride lands on one within a period.
    let mut first_states: Vec<(u64, u64)> = Vec::new();
    let mut elapsed = 0;
    while elapsed <= MAX_PERIOD + STRIDE {
        board.step_to(start.saturating_add(elapsed), &progress)?;
        let state = (board.fingerprint()?, elapsed % shortest_repeat(board));
        if let Some(earlier) = first_states.iter().position(|&known| known == state) {
            let length = elapsed - earlier as u64;
            board.step_to(start.saturating_add(elapsed.next_multiple_of(length)), &progress)?;
            return Ok(board.fingerprint()? == first_states[0].0);
        }
        if elapsed < STRIDE {
            first_states.push(state);
        }
        elapsed += if elapsed < STRIDE { 1 } else { STRIDE };
    }
    Ok(false)
}
