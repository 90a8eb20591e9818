//! Proves that an unbounded board is periodic, apart from ships that will never meet anything.
//!
//! The ships are taken out, and the rest of the pattern is run on a second board until it repeats.

use super::cycle::{Cycle, state_fingerprint};
use super::detector::{CycleDetector, Repeat};
use super::other_rules;
use crate::analysis::census::{all_escape, find_ships, remove_escaping_ships};
use crate::engine::{Board, BoardError};
use crate::life::geometry::CellRect;
use crate::life::progress::Progress;

/// The longest period that the rest of the pattern may have.
const MAX_PERIOD: u64 = 4800;

/// The rest is observed at each of this many generations, and then only this far apart. Some later
/// observation then meets an early one within a single period.
const GAP: u64 = 12;

/// Finding the ships takes this many copies of the cells as blocks, and this much for each cell.
const COPIES_OF_CELLS: u128 = 3;
const BYTES_PER_CELL: u128 = 16;

/// Proving that they meet nothing takes about this much more for each ship.
const BYTES_PER_SHIP: u128 = 256;

pub(super) fn prove(board: &mut Board, progress: &Progress) -> Result<Option<Cycle>, BoardError> {
    match try_to_prove(board, &progress.without_reports()) {
        // Without room for a second board there is no proof, but the run can go on.
        Err(BoardError::TooLarge { .. } | BoardError::Outgrown { .. }) => Ok(None),
        outcome => outcome,
    }
}

fn try_to_prove(board: &mut Board, progress: &Progress) -> Result<Option<Cycle>, BoardError> {
    let mut rest = board.read_pattern_with(progress)?;
    let context = board.context();
    let room = u128::from(context.budget().room());
    let search_bytes = (u128::from(rest.cells.expanded_bytes()) * COPIES_OF_CELLS)
        .saturating_add(rest.cells.population().saturating_mul(BYTES_PER_CELL));
    if search_bytes > room || !rest.cells.can_expand() {
        return Ok(None);
    }
    let has_census = rest.rule.transitions().is_some();
    let ships = if has_census {
        find_ships(&rest, progress)?
    } else {
        other_rules::find_ships(context, &rest, progress)?
    };
    if search_bytes + ships.len() as u128 * BYTES_PER_SHIP > room {
        return Ok(None);
    }
    let ships = remove_escaping_ships(&mut rest, ships, progress)?;
    if ships.is_empty()
        || !all_escape(&ships, rest.cells.bounds(), rest.grid, progress)?
        || !(has_census || other_rules::convoys_are_stable(context, &ships, &rest.rule, progress)?)
    {
        return Ok(None);
    }

    let mut rest = Board::load(context, &rest, progress)?;
    rest.pin_engine(true);
    if !returns_to_start(&mut rest, progress)? {
        return Ok(None);
    }
    // One more period, a generation at a time, gives its length and the box that the rest stays in.
    let mut detector = CycleDetector::default();
    let mut reach = None;
    let length = loop {
        if let Some(repeat) = observe(&mut detector, &mut rest)? {
            break repeat.length();
        }
        progress.check()?;
        rest.step(1)?;
        reach = [reach, rest.bounding_box()?].into_iter().flatten().reduce(CellRect::union);
    };
    let is_proved = all_escape(&ships, reach, rest.grid(), progress)?;
    Ok(is_proved.then(|| Cycle { length, ships, noticed_at: board.generation() }))
}

/// Runs the board until it has its present cells again, and says whether that happened soon enough.
fn returns_to_start(board: &mut Board, progress: &Progress) -> Result<bool, BoardError> {
    let start = board.generation();
    let start_fingerprint = board.fingerprint()?;
    let mut detector = CycleDetector::default();
    for elapsed in (0..GAP).chain((GAP..=MAX_PERIOD + GAP).step_by(GAP as usize)) {
        board.step_to(start.saturating_add(elapsed), progress)?;
        if let Some(repeat) = observe(&mut detector, board)? {
            // The board is in a cycle now, but the start may lie before that cycle.
            let whole_cycles = elapsed.next_multiple_of(repeat.length());
            board.step_to(start.saturating_add(whole_cycles), progress)?;
            return Ok(board.fingerprint()? == start_fingerprint);
        }
    }
    Ok(false)
}

fn observe(detector: &mut CycleDetector, board: &mut Board) -> Result<Option<Repeat>, BoardError> {
    let counts = board.counts()?;
    Ok(detector.observe(counts.generation, state_fingerprint(board, counts)))
}
