//! A second future that differs by one cell, run in step with the board.

use super::Session;
use super::timeline::Change;
use crate::engine::{Board, BoardError, Contrast};
use crate::life::geometry::{CellPos, CellRect};
use crate::life::progress::Progress;
use std::time::{Duration, Instant};

const MIN_TWIN_SLICE: u64 = 3072;
const MAX_CATCHING_UP: Duration = Duration::from_millis(100);

/// A flip has spread if this many cells differ after the last of these many generations.
const SPREAD: u128 = 100;
const LOOKS: [u64; 3] = [24, 120, 480];

/// So many flips are tried, within this distance of the last.
const MAX_TRIES: usize = 48;
const NEARBY: i64 = 96;

/// Where and when the two futures parted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ForkPoint {
    pub cell: CellPos,
    pub generation: u64,
}

pub(super) struct Butterfly {
    twin: Board,
    parting: ForkPoint,
    differing_cells: u128,
    /// The second future catches up in one go, so the board must not get far ahead.
    longest_slice: u64,
}

/// It changes engine only to follow the board.
fn twin_of(board: &mut Board) -> Result<Board, BoardError> {
    let mut twin = board.duplicate()?;
    twin.pin_engine(true);
    Ok(twin)
}

impl Butterfly {
    pub fn duplicate(&mut self) -> Result<Self, BoardError> {
        Ok(Self { twin: twin_of(&mut self.twin)?, ..*self })
    }
}

impl Session {
    pub fn start_butterfly(&mut self, cell: CellPos) -> Result<(), BoardError> {
        self.end_butterfly();
        let mut twin = twin_of(&mut self.board)?;
        twin.toggle(&[cell].into_iter().collect(), &Progress::default())?;
        let differing_cells = self.board.prepare_twin(&mut twin)?;
        self.butterfly = Some(Butterfly {
            twin,
            parting: ForkPoint { cell, generation: self.generation() },
            differing_cells,
            longest_slice: MIN_TWIN_SLICE,
        });
        Ok(())
    }

    pub fn end_butterfly(&mut self) -> Option<ForkPoint> {
        self.butterfly.take().map(|butterfly| butterfly.parting)
    }

    pub(super) fn parting(&self) -> Option<ForkPoint> {
        self.butterfly.as_ref().map(|butterfly| butterfly.parting)
    }

    /// Ends the second future, and starts one from a cell nearby that has been seen to spread.
    pub(super) fn spread_butterfly(
        &mut self,
        progress: &Progress,
    ) -> Result<Option<CellPos>, BoardError> {
        let Some(ForkPoint { cell: last, .. }) = self.end_butterfly() else { return Ok(None) };
        let (now, grid, quiet) = (self.generation(), self.board.grid(), progress.without_reports());
        let around = CellRect::spanning(last, last).grown(NEARBY);
        let mut live = Vec::from_iter(self.read(around, &quiet)?.iter());
        live.sort_by_key(|&cell| {
            ((cell.x - last.x).pow(2) + (cell.y - last.y).pow(2), cell.y, cell.x)
        });
        let beside =
            live.into_iter().step_by(5).filter_map(|at| grid.wrap(at + CellPos::new(1, 1)));
        self.take_checkpoint()?;
        for (tried, cell) in (0..).zip(beside.take(MAX_TRIES)) {
            progress.report(tried, MAX_TRIES as u64)?;
            let spreads = self.spreads(cell, &quiet);
            self.end_butterfly();
            self.seek(now, &quiet)?;
            if spreads? {
                return self.start_butterfly(cell).map(|()| Some(cell));
            }
        }
        Ok(None)
    }

    fn spreads(&mut self, cell: CellPos, progress: &Progress) -> Result<bool, BoardError> {
        let first = self.generation();
        self.start_butterfly(cell)?;
        for later in LOOKS {
            self.advance_to(first.saturating_add(later), progress)?;
            if self.compare_futures()? == Some(0) {
                break;
            }
        }
        Ok(self.differing_cells().is_some_and(|differing| differing >= SPREAD))
    }

    /// Prepares the board for drawing the difference, if there is a second future, and counts it.
    pub fn compare_futures(&mut self) -> Result<Option<u128>, BoardError> {
        let Some(mut butterfly) = self.butterfly.take() else { return Ok(None) };
        if self.board.contrast() != Some(Contrast::Twin) {
            butterfly.differing_cells = self.board.prepare_twin(&mut butterfly.twin)?;
        }
        Ok(Some(self.butterfly.insert(butterfly).differing_cells))
    }

    /// As of the last comparison.
    pub fn differing_cells(&self) -> Option<u128> {
        self.butterfly.as_ref().map(|butterfly| butterfly.differing_cells)
    }

    /// A second future that cannot keep up ends.
    pub(super) fn keep_butterfly_in_step(&mut self) -> Result<(), BoardError> {
        let Some(mut butterfly) = self.butterfly.take() else { return Ok(()) };
        butterfly.twin.switch_to(self.board.engine())?;
        let (started, lead) = (Instant::now(), self.generation() - butterfly.twin.generation());
        while let behind @ 1.. = self.generation() - butterfly.twin.generation() {
            butterfly.twin.advance(behind)?;
        }
        if started.elapsed() > MAX_CATCHING_UP {
            butterfly.longest_slice = (butterfly.longest_slice / 2).max(MIN_TWIN_SLICE);
        } else if lead == butterfly.longest_slice {
            butterfly.longest_slice = lead.saturating_mul(2);
        }
        self.butterfly = Some(butterfly);
        Ok(())
    }

    pub(super) fn longest_slice(&self) -> u64 {
        self.butterfly.as_ref().map_or(u64::MAX, |butterfly| butterfly.longest_slice)
    }

    pub(super) fn edit_butterfly(&mut self, change: &Change) {
        let kind = self.board.engine();
        self.butterfly.take_if(|Butterfly { twin, .. }| {
            // Before, for an edit that only that kind can take, and after, for one that it can now.
            let follow = |twin: &mut Board| twin.switch_to(kind);
            follow(twin)
                .and_then(|()| change.apply(twin, &Progress::default()))
                .and_then(|()| follow(twin))
                .is_err()
        });
    }
}
