//! Goes back to when an object formed.

use super::{Request, Session};
use crate::analysis::census::{Kind, Trajectory};
use crate::engine::BoardError;
use crate::life::geometry::CellRect;
use crate::life::pattern::{Cells, Pattern};
use crate::life::progress::Progress;
use anyhow::{Context, Result};

/// The board is left this many generations before the birth.
const RUN_UP: u64 = 40;

/// For the object of this kind that had this box at this generation.
pub(crate) struct FindFormation {
    pub kind: Kind,
    pub bounds: CellRect,
    pub generation: u64,
}

pub(crate) struct Formation {
    /// The first in which it stands clear of all else. `None` if it was there from the start.
    pub generation: Option<u64>,
    pub place: CellRect,
}

impl Request for FindFormation {
    type Reply = Formation;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Formation> {
        let Self { kind, bounds, generation } = self;
        let quiet = progress.without_reports();
        session.seek(generation, progress)?;
        let (rule, grid, cells) =
            (session.board.rule().clone(), session.board.grid(), session.read(bounds, &quiet)?);
        let seen = Pattern { cells, rule, grid, generation, ..Pattern::default() };
        let life =
            Trajectory::of(&kind, bounds, &seen).context("that object has gone; count again")?;
        // In strides back from the census: one at which it is there, and one at which it is not.
        let oldest = (generation - session.origin().generation()) / life.stride();
        let (mut there, mut absent) = (0, u128::from(oldest) + 1);
        let at = |strides: u128| generation - strides as u64 * life.stride();
        let looks = absent.ilog2() + 1;
        while absent - there > 1 {
            progress.report((looks - (absent - there).ilog2()).into(), looks.into())?;
            let middle = there.midpoint(absent);
            session.seek(at(middle), &quiet)?;
            match session.stands_clear(&life.cells_at(at(middle)), &quiet)? {
                true => there = middle,
                false => absent = middle,
            }
        }
        session.seek(at(there).saturating_sub(RUN_UP), &quiet)?;
        let place = life.cells_at(at(there)).bounds().unwrap_or(bounds);
        Ok(Formation { generation: (there < oldest.into()).then(|| at(there)), place })
    }
}

impl Session {
    /// Whether these cells are alive, and none that touches them is.
    fn stands_clear(&mut self, cells: &Cells, progress: &Progress) -> Result<bool, BoardError> {
        let Some(bounds) = cells.bounds() else { return Ok(false) };
        let near = cells.iter().flat_map(|cell| CellRect::spanning(cell, cell).grown(1).cells());
        Ok(self.read(bounds.grown(1), progress)?.shared_with(&near.collect()) == *cells)
    }
}
