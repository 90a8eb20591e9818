//! The requests that let the camera find activity, and follow a ship.

use super::editor::read_unrolled;
use super::runner::Request;
use super::state::Session;
use crate::analysis::stability::ShipTrack;
use crate::life::geometry::{CellRect, Point};
use crate::life::pattern::Pattern;
use crate::life::progress::Progress;
use crate::render::{Sighting, find_activity};
use anyhow::Result;
use std::sync::Arc;

/// See [`find_activity`].
pub(crate) struct FindActivity {
    pub from: Point,
    pub seen: Option<CellRect>,
}

impl Request for FindActivity {
    type Reply = Option<Sighting>;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Self::Reply> {
        Ok(find_activity(session.live_board(progress)?, self.from, self.seen, progress)?)
    }
}

/// Replies with the cells in a rectangle, which may run past the edges of a torus, as a pattern on
/// the plane.
pub(crate) struct ReadAround(pub CellRect);

impl Request for ReadAround {
    type Reply = Pattern;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<Pattern> {
        let board = session.live_board(progress)?;
        let cells = read_unrolled(board, self.0, progress)?;
        Ok(Pattern {
            cells,
            rule: board.rule().clone(),
            generation: board.generation(),
            ..Pattern::default()
        })
    }
}

/// Replies whether every cell of a ship is where its track says.
pub(crate) struct CheckShip(pub Arc<ShipTrack>);

impl Request for CheckShip {
    type Reply = bool;

    fn run(self, session: &mut Session, progress: &Progress) -> Result<bool> {
        let board = session.live_board(progress)?;
        let expected = self.0.cells_at(board.generation());
        let Some(bounds) = expected.bounds() else { return Ok(false) };
        let found = read_unrolled(board, bounds, progress)?;
        Ok(expected.iter().all(|cell| found.state(cell) == expected.state(cell)))
    }
}
